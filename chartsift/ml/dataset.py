"""The table that every study ends in and the harness starts from: one row an episode."""

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

Kind = Literal["binary", "count", "measure", "category", "text"]
NUMERIC_KINDS = ("binary", "count", "measure")


@dataclass(frozen=True)
class Feature:
    """One column that models may use."""

    name: str
    kind: Kind = "measure"
    block: str = ""
    description: str = ""
    # Features of one group (the minimum, median and maximum of a lab) are dropped together
    # when too much is missing.
    group: str = ""
    # The module of chartsift.ml.encoders that turns the column into numbers inside each fold, and its
    # settings. By default it follows from the kind.
    encoder: str = ""
    settings: dict[str, object] = field(default_factory=dict, hash=False)


@dataclass
class Dataset:
    """`table` holds `episode_id`, `patient_id`, `time`, a nullable `label`, any other columns that
    describe an episode (`site`, `window_open`), and the features. Only `features` reach a model."""

    table: pd.DataFrame
    features: list[Feature]
    feature_sets: dict[str, list[str]]
    flow: list[tuple[str, int]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    synthetic: bool = False
    # For pages and messages: the study's or file's name, what a row is, and what the label marks.
    name: str = "the table"
    unit: str = "episode"
    outcome: str = "infection"

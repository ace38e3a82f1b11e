"""The table that every study ends in and the harness starts from: one row an episode."""

from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd

Kind = Literal["binary", "count", "measure", "category", "text"]
NUMERIC_KINDS = ("binary", "count", "measure")
IMPLAUSIBLE = 1e-4  # an absence that chance explains this rarely means that data is missing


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
    settings: dict[str, Any] = field(default_factory=dict, hash=False)
    column: str = ""  # set where several features encode one column in different ways

    @property
    def source(self) -> str:
        """The column of the table that holds this feature."""
        return self.column or self.name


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
    extras: dict[str, Any] = field(default_factory=dict)  # for a study's own measures and report sections

    def features_in(self, *feature_sets: str) -> list[Feature]:
        names = {name for feature_set in feature_sets for name in self.feature_sets[feature_set]}
        return [feature for feature in self.features if feature.name in names]


def episodes_of(table: pd.DataFrame, features: list[Feature]) -> pd.DataFrame:
    """The columns that describe the episodes, without any feature and so without note text."""
    return table.drop(columns=[feature.source for feature in features], errors="ignore")

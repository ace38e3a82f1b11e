"""The table that every study ends in and every evaluation starts from, with one row for each episode."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from chartsift.wording import counted

Kind = Literal["binary", "count", "measure", "category", "text"]
NUMERIC_KINDS = ("binary", "count", "measure")
FOLD_GROUP = "fold_group"  # the column that folds keep together, where that is more than one patient
IMPLAUSIBLE = 1e-4  # an absence that chance explains this rarely means that data is missing


@dataclass(frozen=True)
class Feature:
    """One column of a `Dataset` that models may use.

    Args:
        name: The feature's name, which is also that of its column unless `column` is given.
        kind: "binary", "count" or "measure" for numbers, "category" for a few repeated values, or "text".
        block: The block of the study that made the feature. Reports group features by it.
        description: What the feature means, in words for a report.
        group: A name shared by features that are dropped together when too much is missing, such as the
            minimum, median and maximum of one laboratory test.
        encoder: What turns the column into numbers inside each fold, such as "word_pairs". By default it
            follows from `kind`.
        settings: The encoder's settings.
        column: The table's column, where several features encode one column in different ways.

    Example:
        >>> import chartsift
        >>> chartsift.Feature("crp", description="C-reactive protein, in mg/L").kind
        'measure'
    """

    name: str
    kind: Kind = "measure"
    block: str = ""
    description: str = ""
    group: str = ""
    encoder: str = ""
    settings: dict[str, Any] = field(default_factory=dict, hash=False)
    column: str = ""

    @property
    def source(self) -> str:
        """The column of the table that holds this feature."""
        return self.column or self.name


@dataclass
class Dataset:
    """A table with one row for each episode, and the features in it that models may use.

    `build_dataset` makes one from a study file. Make your own to give `evaluate` or `train` features that you
    have computed yourself.

    Args:
        table: The columns `episode_id`, `patient_id` and `label` (1, 0 or missing), the features, and any
            others that describe an episode, such as `time` or `site`. Only the features reach a model.
        features: The description of each feature.
        feature_sets: The names of the features in each set that is to be compared.
        flow: The steps that led to the cohort, each with its number of episodes.
        remarks: Sentences about the data, which the report shows.
        synthetic: Whether the data is made up. Every result is then marked as synthetic.
        name: What reports and messages call the dataset.
        unit: What they call a row, such as "operation".
        outcome: What they call a positive label.
        extras: The settings of a study's own measures and report sections.
        set_titles: What the feature sets with short names hold, in words for a report.

    Example:
        >>> import chartsift, pandas as pd
        >>> table = pd.DataFrame({"episode_id": range(60), "patient_id": range(60), "crp": range(60)})
        >>> table["label"] = (table["crp"] >= 30) & (table["crp"] % 3 > 0)
        >>> dataset = chartsift.Dataset(table, [chartsift.Feature("crp")], {"labs": ["crp"]})
        >>> chartsift.evaluate(dataset, models="logistic").best.feature_set
        'labs'
    """

    table: pd.DataFrame
    features: list[Feature]
    feature_sets: dict[str, list[str]]
    flow: list[tuple[str, int]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    synthetic: bool = False
    name: str = "the table"
    unit: str = "episode"
    outcome: str = "infection"
    extras: dict[str, Any] = field(default_factory=dict)
    set_titles: dict[str, str] = field(default_factory=dict)

    def features_in(self, *feature_sets: str) -> list[Feature]:
        """Return the features that belong to any of these feature sets."""
        names = {name for feature_set in feature_sets for name in self.feature_sets[feature_set]}
        return [feature for feature in self.features if feature.name in names]


def is_blank(column: pd.Series) -> np.ndarray:
    """Mark the cells that hold nothing, or only spaces."""
    if is_numeric_dtype(column):
        return column.isna().to_numpy()
    return column.astype("string").fillna("").str.strip().eq("").to_numpy(dtype=bool)


def missing_texts(table: pd.DataFrame, features: list[Feature], unit: str) -> list[str]:
    """Return a remark for each column of text that is blank in some rows, with their number."""
    sources = dict.fromkeys(feature.source for feature in features if feature.kind == "text")
    return [
        f'{blank:,} of {counted(len(table), unit)} had no text in "{source}"; '
        "a low score there is no sign that all is well."
        for source in sources
        if (blank := is_blank(table[source]).sum())
    ]


def episodes_of(table: pd.DataFrame, features: list[Feature]) -> pd.DataFrame:
    """Return the columns that describe the episodes, without any feature and so without note text."""
    return table.drop(columns=[feature.source for feature in features], errors="ignore")

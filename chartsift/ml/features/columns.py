"""Statistics of the number columns of a table that has a row for each patient and time."""

from typing import Self

import numpy as np
import pandas as pd
from pydantic import Field, model_validator

from chartsift.errors import ChartsiftError
from chartsift.ml.features._summaries import NEED_A_RANGE, Summaries
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns
from chartsift.ml.study.timed_rows import rows_layout, timed_rows
from chartsift.rules.schema import Texts
from chartsift.tables import Column, Layout
from chartsift.tables.layout import name_key

_RESERVED = ("patient_id", "time", "label", "site")


class NumberColumns(Summaries):
    """An empty cell is a measure that was not taken then."""

    table: str = "rows"
    of: Texts = Field(default=[])
    ratios: dict[str, tuple[str, str]] = Field(default={})  # a name for one column divided by another

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys([*self.of, *(name for pair in self.ratios.values() for name in pair)]))

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if not self.sources:
            raise ValueError('name the columns to summarise under "of"')
        if reserved := [name for name in self.sources if name_key(name) in map(name_key, _RESERVED)]:
            raise ValueError(f'the column "{reserved[0]}" describes the episode, and cannot be a feature')
        if ranged := [name for name in self.statistics if name in NEED_A_RANGE]:
            raise ValueError(f'"{ranged[0]}" needs a normal range; use a block of the kind "readings"')
        return self

    def layouts(self) -> dict[str, Layout]:
        numbers = (Column(name, "number", required=True) for name in self.sources if name != "hour")
        return {self.table: rows_layout(numbers)}

    def build(self, cohort: Cohort, columns: Columns) -> None:
        source = cohort.events.tables[self.table]
        if name_key(label := source.spec.columns.get("label", "")) in map(name_key, self.sources):
            raise ChartsiftError(
                f'{source.where}: the column "{label}" is the label, and cannot be a feature'
            )
        rows = timed_rows(cohort.events, self.table)
        moments = pd.DataFrame({"patient_id": rows["patient_id"].astype("category"), "time": rows["time"]})
        series = {name: rows[name] for name in self.of}
        series |= {name: rows[above] / rows[below] for name, (above, below) in self.ratios.items()}
        for name, values in series.items():
            taken = np.isfinite(values)
            self.summarise(moments[taken].assign(value=values[taken]), cohort, columns, name, name)


PART = NumberColumns

"""Blocks of features that summarise the values known at a prediction time."""

from typing import Annotated, Literal, Self

import numpy as np
import pandas as pd
from pydantic import Field, model_validator

from chartsift.ehr.measurements import readings
from chartsift.errors import ChartsiftError
from chartsift.ml.episodes.rows import rows_layout, timed_rows
from chartsift.ml.features.measurements import MeasurementBlock
from chartsift.ml.features.statistics import COUNTS, Summary
from chartsift.ml.protocol import Listed
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Block, Columns
from chartsift.rules.schema import Texts
from chartsift.tables import Column, Layout
from chartsift.tables.layout import name_key
from chartsift.windows import Window, duration
from chartsift.windows.join import WindowJoin

Statistic = Literal[
    "last", "hours_since", "count", "mean", "sd", "min", "max", "change", "step", "high", "low", "normal"
]
NEED_A_RANGE = ("high", "low", "normal")
_WORDS = {
    "last": "Last known {}",
    "hours_since": "Hours since the last {}",
    "count": "Number of readings of {}",
    "mean": "Mean {}",
    "sd": "Standard deviation of {}",
    "min": "Lowest {}",
    "max": "Highest {}",
    "change": "Change in {}",
    "step": "Latest step in {}",
    "high": "Number of high readings of {}",
    "low": "Number of low readings of {}",
    "normal": "Number of normal readings of {}",
}


def _join_for(cohort: Cohort, window: Window, block: str) -> WindowJoin:
    if "known_by" not in cohort.episodes:
        raise ChartsiftError(
            f'the block "{block}" looks back from prediction times; it needs episodes of the kind schedule, '
            "before_onset, positive_tests or rows"
        )
    if window not in cohort.events.made:
        cohort.events.made[window] = WindowJoin(cohort.bounds(window))
    return cohort.events.made[window]


class Summaries(Block):
    """A block that gives the chosen statistics of some measures over the look-back of each prediction."""

    statistics: Annotated[list[Statistic], Listed] = Field(
        default=["last", "mean", "min", "max"], min_length=1
    )

    def summarise(
        self,
        events: pd.DataFrame,
        cohort: Cohort,
        columns: Columns,
        name: str,
        title: str,
        normal: tuple[float, float] | None = None,
    ) -> None:
        """Add a column for each statistic of one measure, whose `events` have a `value` each."""
        window = self.window or cohort.window
        slices = _join_for(cohort, window, columns.block).slices(events, ties="value")
        summary = Summary(events, slices, cohort.episodes["time"], normal)
        span = (
            f"in the last {window.start[1:]}"
            if not duration(window.through)
            else f"from {window.start} through {window.through}"
        )
        for statistic in dict.fromkeys(self.statistics):
            if normal or statistic not in NEED_A_RANGE:
                description = f"{_WORDS[statistic].format(title)} {span}"
                kind: Literal["count", "measure"] = "count" if statistic in COUNTS else "measure"
                columns.add(f"{name}_{statistic}", summary.compute(statistic), kind, description)


class RecentMeasurements(Summaries, MeasurementBlock):
    """Statistics of each lab test or vital sign, over what had been stored by a prediction time."""

    def build(self, cohort: Cohort, columns: Columns) -> None:
        events = cohort.events
        rows = events.query(f"""
            SELECT grouped, patient_id, time, stored_time, number AS value
            FROM {readings(events, self.table).sql} WHERE patient_id IN (FROM {cohort.patients})""")
        positions = rows.groupby("grouped").indices
        for name, title in self.titles(cohort).items():
            own = rows.iloc[positions.get(name, [])]
            self.summarise(own, cohort, columns, name, title, events.groupings.measurements[name].normal)


_RESERVED = ("patient_id", "time", "label", "site")


class NumberColumns(Summaries):
    """Statistics of the number columns of a table that has a row for each patient and time.

    An empty cell is a measure that was not taken then.
    """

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
        for name in dict.fromkeys([*self.of, *self.ratios]):
            values, *below = (pd.Series(rows[own].to_numpy(float)) for own in self.ratios.get(name, [name]))
            values = values / below[0] if below else values
            taken = np.isfinite(values)
            self.summarise(moments[taken].assign(value=values[taken]), cohort, columns, name, name)

"""The minimum, median and maximum of each group of lab tests or vital signs."""

import numpy as np
import pyarrow as pa
from pydantic import Field

from chartsift.ehr.groupings import Groupings
from chartsift.ehr.layouts import measurement_layout
from chartsift.ehr.measurements import readings
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns, TableBlock, unknown_groups
from chartsift.rules.schema import Texts

_SUMMARIES = {"min": "Lowest", "median": "Median", "max": "Highest"}


class MeasurementBlock(TableBlock):
    layout = measurement_layout("measurements")
    groups: Texts = Field(default=[])  # by default, every group that the table holds

    def problems(self, groupings: Groupings) -> list[str]:
        return unknown_groups(self.groups, groupings, "measurements")

    def source(self, cohort: Cohort) -> str:
        sql = readings(cohort.events, self.table).sql
        chosen = cohort.events.add_rows(((name,) for name in self.groups), grouped=pa.string())
        return f"(FROM {sql} SEMI JOIN {chosen} USING (grouped))" if self.groups else sql

    def titles(self, cohort: Cohort) -> dict[str, str]:
        """The groups to summarise, each in words and with its unit."""
        groupings = cohort.events.groupings
        names = self.groups or readings(cohort.events, self.table).groups
        titles, measures = groupings.titles("measurements"), groupings.measurements
        return {name: f"{titles[name]} ({measures[name].unit})".removesuffix(" ()") for name in names}


class Measurements(MeasurementBlock):
    def build(self, cohort: Cohort, columns: Columns) -> None:
        inside = cohort.within(self.source(cohort), self.window)
        summaries = ", ".join(f'{summary}(number) AS "{summary}"' for summary in _SUMMARIES)
        rows = cohort.events.query(f"SELECT episode, grouped, {summaries} FROM {inside} GROUP BY ALL")
        titles = self.titles(cohort)
        values = {summary: cohort.spread(rows, list(titles), summary, empty=np.nan) for summary in _SUMMARIES}
        for name, title in titles.items():
            for summary, word in _SUMMARIES.items():
                group = f"{columns.block}_{name}"
                columns.add(
                    f"{name}_{summary}", values[summary][name], "measure", f"{word} {title}", group=group
                )


PART = Measurements

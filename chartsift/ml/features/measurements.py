"""Blocks of features from the lab results and vital signs in a window."""

import numpy as np
import pyarrow as pa
from pydantic import Field

from chartsift.ehr.groupings import Groupings
from chartsift.ehr.layouts import measurement_layout
from chartsift.ehr.measurements import readings
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import FOLLOW_UP, Columns, StudyWindow, TableBlock, unknown_groups
from chartsift.rules.schema import Texts
from chartsift.windows import Window

_SUMMARIES = {"min": "Lowest", "median": "Median", "max": "Highest"}


class MeasurementBlock(TableBlock):
    """A block that reads a table of lab results or vital signs."""

    layout = measurement_layout("measurements")
    groups: Texts = Field(default=[])  # by default, every group that the table holds

    def problems(self, groupings: Groupings) -> list[str]:
        return unknown_groups(self.groups, groupings, "measurements")

    def source(self, cohort: Cohort) -> str:
        """SQL for the table's values in the chosen groups, as numbers in each group's unit."""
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
    """The minimum, median and maximum of each group of lab tests or vital signs."""

    def build(self, cohort: Cohort, columns: Columns) -> None:
        inside = cohort.within(self.source(cohort), self.window)
        add_summaries(cohort, columns, inside, self.titles(cohort))


def add_summaries(cohort: Cohort, columns: Columns, inside: str, titles: dict[str, str]) -> None:
    """Adds three columns for each titled group, from rows with `episode`, `grouped` and `number`."""
    summaries = ", ".join(f'{summary}(number) AS "{summary}"' for summary in _SUMMARIES)
    rows = cohort.events.query(f"SELECT episode, grouped, {summaries} FROM {inside} GROUP BY ALL")
    values = {summary: cohort.spread(rows, list(titles), summary, empty=np.nan) for summary in _SUMMARIES}
    for name, title in titles.items():
        for summary, word in _SUMMARIES.items():
            group = f"{columns.block}_{name}"
            columns.add(f"{name}_{summary}", values[summary][name], "measure", f"{word} {title}", group=group)


class Trend(MeasurementBlock):
    """Early against late values: fever and white cells rise after any operation, but should then settle.

    `window` is the late period.
    """

    early: Window = Window.model_validate({"from": "0d", "through": "3d"})
    window: StudyWindow = StudyWindow.model_validate({"from": "4d", "through": FOLLOW_UP})

    def build(self, cohort: Cohort, columns: Columns) -> None:
        source, titles = self.source(cohort), self.titles(cohort)
        early, late = (
            cohort.by_group(cohort.within(source, window), list(titles), "max(number)", empty=np.nan)
            for window in (self.early, self.window)
        )
        for name, title in titles.items():
            columns.add(f"{name}_early", early[name], "measure", f"Highest early {title}")
            columns.add(f"{name}_late", late[name], "measure", f"Highest late {title}")
            columns.add(
                f"{name}_change", late[name] - early[name], "measure", f"Late minus early peak of {title}"
            )
            # Most patients are home by then and have no late value, so this flag is never missing.
            if normal := cohort.events.groupings.measurements[name].normal:
                rose = (late[name] > normal[1]) & ~(late[name] <= early[name])
                columns.add(
                    f"{name}_rose", rose, "binary", f"Late {title} above normal and above its early peak"
                )

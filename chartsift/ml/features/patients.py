"""Blocks of features that describe the patient and the period at risk, and so need no window."""

import pandas as pd
from pydantic import Field

from chartsift.ehr.layouts import PATIENT
from chartsift.errors import ChartsiftError
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Block, Columns
from chartsift.rules.schema import Texts
from chartsift.tables import Column, Layout


class Attributes(Block):
    """What stays the same for a patient, such as sex or smoking, from a table with a row for each.

    Attributes have no time, so name only what is known before a patient's first prediction.
    """

    table: str = "patients"
    numbers: Texts = Field(default=[])
    categories: Texts = Field(default=[])

    def layouts(self) -> dict[str, Layout]:
        numbers = [Column(name, "number", required=True) for name in self.numbers]
        categories = [Column(name, "text", required=True) for name in self.categories]
        return {self.table: Layout(self.table, (PATIENT, *numbers, *categories))}

    def build(self, cohort: Cohort, columns: Columns) -> None:
        events, ours = cohort.events, cohort.episodes["patient_id"]
        rows = events.frame(self.table)[["patient_id", *self.numbers, *self.categories]]
        rows, where = rows[rows["patient_id"].isin(ours)].drop_duplicates(), events.tables[self.table].where
        if len(torn := rows["patient_id"][rows["patient_id"].duplicated()]):
            raise ChartsiftError(
                f'{where}: the patient "{torn.iloc[0]}" has rows that differ; keep one for each'
            )
        if absent := ours.nunique() - len(rows):
            events.remarks.append(f"{self.table}: has no row for {absent:,} of the cohort's patients.")
        rows = rows.set_index("patient_id").reindex(ours)
        for name in self.numbers:
            columns.add(name, rows[name], "measure", f"Patient: {name}")
        for name in self.categories:
            columns.add(name, rows[name].to_numpy(object), "category", f"Patient: {name}")


class Elapsed(Block):
    """How long the patient has been at risk, such as the days with a central line so far."""

    def build(self, cohort: Cohort, columns: Columns) -> None:
        if "start" not in cohort.episodes:
            raise ChartsiftError(
                f'the block "{columns.block}" needs episodes of the kind schedule or before_onset'
            )
        days = (cohort.episodes["time"] - cohort.episodes["start"]) / pd.Timedelta(days=1)
        columns.add("days", days, "measure", "Days since the period at risk began")

"""Encounters by kind, readmission, and days in hospital."""

from chartsift.ehr.layouts import ENCOUNTERS
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns, TableBlock


class Encounters(TableBlock):
    layout = ENCOUNTERS
    table: str = "encounters"

    def build(self, cohort: Cohort, columns: Columns) -> None:
        grouped = cohort.events.grouped(self.table, "encounters", ("type", "NULL", "NULL"))
        groups = cohort.events.groupings.titles("encounters")
        begun = cohort.within(grouped, self.window)
        for name, count in cohort.by_group(begun, list(groups), "count(DISTINCT time)").items():
            columns.add(name, count, "count", f"Encounters begun: {groups[name]}")
        readmissions = cohort.total(f"{begun} WHERE grouped = 'inpatient' AND day > 0")
        columns.add("readmission", readmissions > 0, "binary", "Admitted again")
        stays = f"""(
            SELECT * REPLACE (greatest(end_time, time) AS end_time)
            FROM {grouped} WHERE grouped = 'inpatient')"""
        days = cohort.total(cohort.days_within(stays, self.window), "count(DISTINCT day)")
        columns.add("hospital_days", days, "count", "Days in hospital")


PART = Encounters

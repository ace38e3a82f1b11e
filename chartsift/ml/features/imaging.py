"""Counts of imaging orders, by group."""

from chartsift.ehr.layouts import IMAGING
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns, TableBlock


class Imaging(TableBlock):
    layout = IMAGING
    table: str = "imaging"

    def build(self, cohort: Cohort, columns: Columns) -> None:
        cohort.events.need_one_of(self.table, "name", "code")
        orders = cohort.within(cohort.events.grouped(self.table, "imaging"), self.window)
        groups = cohort.events.groupings.titles("imaging")
        for name, count in cohort.by_group(orders, list(groups)).items():
            columns.add(name, count, "count", f"Imaging orders: {groups[name]}")


PART = Imaging

"""Whether the patient had another operation."""

from chartsift.ehr.layouts import OPERATIONS
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns, TableBlock


class Reoperation(TableBlock):
    layout = OPERATIONS
    table: str = "operations"

    def build(self, cohort: Cohort, columns: Columns) -> None:
        others = cohort.within(cohort.events.table(self.table), self.window)
        columns.add("", cohort.total(f"{others} WHERE time > anchor") > 0, "binary", "Operated on again")


PART = Reoperation

"""Days on each class of drug."""

from chartsift.ehr.drugs import courses
from chartsift.ehr.layouts import DRUGS
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns, TableBlock


class Drugs(TableBlock):
    layout = DRUGS
    table: str = "drugs"

    def build(self, cohort: Cohort, columns: Columns) -> None:
        days = cohort.days_within(courses(cohort.events, self.table), self.window)
        classes = cohort.events.groupings.titles("drugs")
        for name, count in cohort.by_group(days, list(classes), "count(DISTINCT day)").items():
            columns.add(f"{name}_days", count, "count", f"Days on {classes[name]}")
        count = cohort.total(f"{days} WHERE antibiotic", "count(DISTINCT day)")
        columns.add("any_antibiotic_days", count, "count", "Days on any antibiotic")


PART = Drugs

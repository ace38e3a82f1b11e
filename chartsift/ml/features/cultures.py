"""Flags for the kinds of culture taken, those that grew something, and the organisms."""

from chartsift.ehr.cultures import growth, specimens
from chartsift.ehr.layouts import CULTURES
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns, TableBlock


class Cultures(TableBlock):
    layout = CULTURES
    table: str = "cultures"

    def build(self, cohort: Cohort, columns: Columns) -> None:
        events = cohort.events
        kinds, organisms = events.groupings.titles("specimens"), events.groupings.titles("organisms")
        taken = cohort.within(specimens(events, self.table), self.window)
        grew = cohort.by_group(f"{taken} WHERE grew", list(kinds))
        for name, count in cohort.by_group(taken, list(kinds)).items():
            columns.add(f"{name}_taken", count > 0, "binary", f"Culture taken: {kinds[name]}")
            columns.add(
                f"{name}_positive", grew[name] > 0, "binary", f"Culture grew an organism: {kinds[name]}"
            )
        for name, count in cohort.by_group(
            cohort.within(growth(events, self.table), self.window), list(organisms)
        ).items():
            columns.add(name, count > 0, "binary", f"Cultured: {organisms[name]}")


PART = Cultures

"""Blocks of features that count coded events: diagnoses, drugs, cultures, imaging and encounters."""

import numpy as np
import pyarrow as pa
from pydantic import Field

from chartsift.ehr import icd
from chartsift.ehr.cultures import growth, specimens
from chartsift.ehr.drugs import courses
from chartsift.ehr.events import key_of
from chartsift.ehr.layouts import CULTURES, DIAGNOSES, DRUGS, ENCOUNTERS, IMAGING, OPERATIONS
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns, TableBlock
from chartsift.windows import duration


class Diagnoses(TableBlock):
    """Diagnoses, as a flag for each AHRQ category and for each group of codes."""

    layout = DIAGNOSES
    table: str = "diagnoses"

    def build(self, cohort: Cohort, columns: Columns) -> None:
        events, key = cohort.events, key_of("code", "version")
        inside = cohort.within(events.table(self.table), self.window)
        mapped, unknown = [], []
        commonest: dict[str, str] = {}
        for found, code, version, count in events.rows(
            f"SELECT {key}, coalesce(code, ''), version, count(*) FROM {inside} "
            "GROUP BY ALL ORDER BY 4 DESC, 1"
        ):
            mapped += [(found, group) for group in events.groupings.match("diagnoses", None, code)]
            if category := icd.ccsr_category(code, version):
                mapped.append((found, category))
                commonest.setdefault(category, code)
            else:
                unknown.append((code or "(empty)", count))
        events.report(self.table, "with a code that has no AHRQ category or needs its ICD version", unknown)

        titles = icd.titles(commonest.values())
        described = events.groupings.titles("diagnoses")
        for category, code in sorted(commonest.items()):
            described[category] = f"AHRQ category {category}, such as {code} {titles.get(code, '')}".strip()
        codes = events.add_rows(mapped, key=pa.string(), grouped=pa.string())
        for name, count in cohort.by_group(f"{inside} JOIN {codes} ON key = {key}", list(described)).items():
            columns.add(name, count > 0, "binary", f"Diagnosis: {described[name]}")


class Drugs(TableBlock):
    """Days on each class of drug."""

    layout = DRUGS
    table: str = "drugs"

    def build(self, cohort: Cohort, columns: Columns) -> None:
        days = cohort.days_within(courses(cohort.events, self.table), self.window)
        classes = cohort.events.groupings.titles("drugs")
        for name, count in cohort.by_group(days, list(classes), "count(DISTINCT day)").items():
            columns.add(f"{name}_days", count, "count", f"Days on {classes[name]}")
        count = cohort.total(f"{days} WHERE antibiotic", "count(DISTINCT day)")
        columns.add("any_antibiotic_days", count, "count", "Days on any antibiotic")


class Restart(TableBlock):
    """Antibiotics begun afresh, which prophylaxis or a course that simply runs on is not."""

    layout = DRUGS
    table: str = "drugs"
    clear_days: int = Field(default=2, ge=1, description="Days without any antibiotic that end a course.")

    def build(self, cohort: Cohort, columns: Columns) -> None:
        window = self.window or cohort.window
        first = duration(window.start).days
        wider = window.model_copy(update={"start": f"{first - self.clear_days}d"})
        days = cohort.days_within(courses(cohort.events, self.table), wider)
        # The day of the operation counts as covered, as prophylaxis is often charted elsewhere.
        starts = f"""(
            SELECT episode, day FROM (SELECT DISTINCT episode, day FROM {days} WHERE antibiotic)
            QUALIFY (day - lag(day) OVER (PARTITION BY episode ORDER BY day) > {self.clear_days}) IS NOT false
                AND day >= {first} AND day NOT BETWEEN 0 AND {self.clear_days})"""
        day = cohort.total(starts, "min(day)", empty=np.nan)
        columns.add(
            "any", ~np.isnan(day), "binary", f"Antibiotics started after {self.clear_days} days without"
        )
        day = np.where(np.isnan(day), cohort.days_to_stop(window), day)
        columns.add(
            "day", day, "measure", "Day on which antibiotics restarted (the day after the window if never)"
        )


class Cultures(TableBlock):
    """Flags for the kinds of culture taken, those that grew something, and the organisms."""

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


class Imaging(TableBlock):
    """Counts of imaging orders, by group."""

    layout = IMAGING
    table: str = "imaging"

    def build(self, cohort: Cohort, columns: Columns) -> None:
        cohort.events.need_one_of(self.table, "name", "code")
        orders = cohort.within(cohort.events.grouped(self.table, "imaging"), self.window)
        groups = cohort.events.groupings.titles("imaging")
        for name, count in cohort.by_group(orders, list(groups)).items():
            columns.add(name, count, "count", f"Imaging orders: {groups[name]}")


class Encounters(TableBlock):
    """Encounters by kind, readmission, and days in hospital."""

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


class Reoperation(TableBlock):
    """Whether the patient had another operation."""

    layout = OPERATIONS
    table: str = "operations"

    def build(self, cohort: Cohort, columns: Columns) -> None:
        others = cohort.within(cohort.events.table(self.table), self.window)
        columns.add("", cohort.total(f"{others} WHERE time > anchor") > 0, "binary", "Operated on again")

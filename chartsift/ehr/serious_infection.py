"""Presumed serious infection, and serious bloodstream infection, from cultures and antimicrobials."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import inf

import pandas as pd
import pyarrow as pa
from pydantic import Field

from chartsift.ehr.cultures import specimens
from chartsift.ehr.definitions import Definition, without_repeats
from chartsift.ehr.drugs import courses
from chartsift.ehr.events import Events, key_of
from chartsift.ehr.groupings import Group
from chartsift.ehr.layouts import event_layout
from chartsift.ehr.phrases import words
from chartsift.errors import ChartsiftError
from chartsift.rules.schema import Texts
from chartsift.tables import Column
from chartsift.windows import Duration, duration

DISCHARGES = event_layout(
    "discharges",
    Column("disposition", required=True, aliases=("discharge_location", "discharge_disposition")),
    times=("discharge_time", "dischtime", "discharge_date", "end_time"),
)
_DAY = "date_diff('day', DATE '1970-01-01', {}::DATE)"


@dataclass
class Course:
    """One drug, from the calendar day on which it was new to its last."""

    drug: str
    first: int
    last: int
    parenteral_from: float  # the first day by such a route; infinite if there is none


class InfectionDefinition(Definition):
    """The criteria of serious infection. `definitions.yaml` explains them and gives their defaults."""

    shipped_as = "serious_infection"
    specimens: Texts
    positive_culture: bool
    other_drugs: Texts
    starts_within_days: int = Field(ge=0)
    days_needed: int = Field(ge=1)
    bridged_days: int = Field(ge=0)
    parenteral_routes: Texts
    cut_short_by: Texts
    not_cut_short_by: Texts
    repeats_after: Duration

    def onsets(self, events: Events) -> pd.DataFrame:
        """Each onset's `patient_id`, the `time` of its culture, and as `evidence` the qualifying drugs."""
        cultures = events.query(f"""
            SELECT patient_id, time, grouped, bool_or(grew) AS grew, {_DAY.format("time")} AS day
            FROM {specimens(events, "cultures")} GROUP BY ALL""")
        cultures = cultures[
            cultures["grouped"].isin(self.specimens) & (cultures["grew"] | (not self.positive_culture))
        ]
        given, endings = self._courses(events), self._endings(events)
        evidence = [
            self._treatment(day, given[patient], endings[patient])
            for patient, day in zip(cultures["patient_id"], cultures["day"], strict=True)
        ]
        found = cultures[["patient_id", "time"]].assign(evidence=pd.array(evidence, dtype="string")).dropna()
        return without_repeats(found, duration(self.repeats_after)).reset_index(drop=True)

    def _treatment(self, day: int, given: list[Course], endings: set[int]) -> str | None:
        """What makes the culture of this day count, in words; None if nothing does."""
        earliest, latest = day - self.starts_within_days, day + self.starts_within_days
        for run in self._runs(course for course in given if course.first >= earliest):
            first, last = run[0].first, max(course.last for course in run)
            if self.parenteral_routes and min(own.parenteral_from for own in run) > latest:
                continue
            stopped = any(first <= ending <= last + 1 for ending in endings)
            if first <= latest and ((enough := last - first + 1 >= self.days_needed) or stopped):
                drugs = ", ".join(
                    dict.fromkeys(own.drug for own in run if own.first < first + self.days_needed)
                )
                days = f"from day {first - day:+d} through {last - day:+d}"
                return f"{drugs} {days}" if enough else f"{drugs} {days}, cut short"
        return None

    def _runs(self, given: Iterable[Course]) -> Iterator[list[Course]]:
        """Courses that overlap or follow each other with no more than the bridged days between."""
        run: list[Course] = []
        for course in sorted(given, key=lambda own: (own.first, own.drug)):
            if run and course.first > max(own.last for own in run) + 1 + self.bridged_days:
                yield run
                run = []
            run.append(course)
        if run:
            yield run

    def _courses(self, events: Events) -> dict[str, list[Course]]:
        source, key = courses(events, "drugs"), key_of("name", "code", "route", "grouped")
        table = events.tables["drugs"]
        if self.parenteral_routes and table.rows and "route" not in table.present:
            raise ChartsiftError(
                f'{table.where}: no column "route", to tell whether treatment began parenterally; '
                'add it, or write "parenteral_routes: []" under "outcome" to count any route'
            )
        routes = Group(terms=self.parenteral_routes)
        kinds = events.rows(f"SELECT DISTINCT {key}, name, code, route, grouped, antibiotic FROM {source}")
        wanted = [
            (found, _ingredient(events, name, code, grouped), routes.has_name(words(route or name or "")))
            for found, name, code, route, grouped, antibiotic in kinds
            if antibiotic or grouped in self.other_drugs
        ]
        named = events.add_rows(wanted, key=pa.string(), drug=pa.string(), parenteral=pa.bool_())
        orders: dict[tuple[str, str], list[Course]] = defaultdict(list)
        for patient, drug, first, last, parenteral in events.rows(f"""
            SELECT DISTINCT patient_id, drug, {_DAY.format("time")}, {_DAY.format("end_time")}, parenteral
            FROM {source} JOIN {named} ON key = {key}"""):
            orders[patient, drug].append(Course(drug, first, last, first if parenteral else inf))
        given = defaultdict(list)
        for (patient, drug), own in orders.items():
            for run in self._runs(own):
                parenteral = min(order.parenteral_from for order in run)
                given[patient].append(
                    Course(drug, run[0].first, max(order.last for order in run), parenteral)
                )
        return given

    def _endings(self, events: Events) -> dict[str, set[int]]:
        """For each patient, the days of death and of the discharges that cut treatment short."""
        endings, day = defaultdict(set), _DAY.format("time")
        if "discharges" in events.tables:
            final = Group(terms=self.cut_short_by, unless=self.not_cut_short_by)
            rows = events.rows(f"SELECT patient_id, {day}, disposition FROM {events.table('discharges')}")
            for patient, ended, disposition in rows:
                if final.has_name(words(disposition or "")):
                    endings[patient].add(ended)
        if "patients" in events.tables:
            dead = events.frame("patients").dropna(subset="death_time")
            for patient, died in zip(dead["patient_id"], dead["death_time"], strict=True):
                endings[patient].add((died - pd.Timestamp(0)).days)
        if not {"discharges", "patients"} & set(events.tables):
            events.remarks.append(
                'Without a table of "discharges" or "patients", treatment cut short by death, hospice or '
                "transfer does not count as serious infection."
            )
        return endings


def _ingredient(events: Events, name: str | None, code: str | None, grouped: str) -> str:
    """The word that put a drug in its class, so that "Ciprofloxacin IV" and "ciprofloxacin HCl" are one."""
    group = events.groupings.drugs[grouped]
    return next((word for word in words(name or "").split() if group.has_name(word)), code or grouped)

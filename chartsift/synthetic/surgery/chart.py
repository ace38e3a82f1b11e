"""Records each surgical course as a hospital's tables would: not completely, and not always correctly."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import Any

from chartsift.synthetic.surgery.course import (
    FOLLOW_UP_DAYS,
    Complication,
    SurgicalCourse,
    draw_courses,
    draw_patient,
)
from chartsift.synthetic.surgery.knowledge import Knowledge, load_knowledge
from chartsift.synthetic.surgery.notes import NoteWriter

FIRST_DAY, EXTRACTED = datetime(2023, 1, 1), datetime(2025, 1, 1)
_MISSED, _OVERCALLED = 0.05, 0.002  # reviewers' errors


def surgical_cohort(patients: int, seed: int = 0) -> dict[str, list[dict[str, Any]]]:
    """Return the rows of each table of the SSI study. About one operation in twenty is labelled SSI."""
    random, knowledge, span = Random(seed), load_knowledge(), (EXTRACTED - FIRST_DAY).days
    writer, tables = NoteWriter(random), defaultdict[str, list[dict[str, Any]]](list)
    for number in range(1, patients + 1):
        patient, day, death = draw_patient(number, knowledge, random), random.randrange(span), None
        while day < span and not death:
            time = FIRST_DAY + timedelta(days=day, minutes=15 * random.randint(30, 64))
            for course in draw_courses(patient, time, knowledge, random):
                _Chart(course, tables, knowledge, random).record(writer)
                death = course.at(course.death_day, 23) if course.death_day else None
            day += random.randint(90, 300) if random.random() < 0.05 else span
        tables["patients"].append(
            {"patient_id": patient.id, "death_time": death if death and death < EXTRACTED else None}
        )
    return tables


@dataclass
class _Chart:
    """Adds the rows of one course to the tables."""

    course: SurgicalCourse
    tables: dict[str, list[dict[str, Any]]]
    knowledge: Knowledge
    random: Random

    def happens(self, chance: float) -> bool:
        return self.random.random() < chance

    def add(self, table: str, day: int, hour: float, time: str = "time", **columns: Any) -> None:
        """Add a row, unless the patient had died by then or the data had been extracted."""
        course, when = self.course, self.course.at(day, hour)
        alive = course.death_day is None or when < course.at(course.death_day + 1, 0)
        if alive and when < EXTRACTED:
            self.tables[table].append({"patient_id": course.patient.id, time: when, **columns})

    def record(self, writer: NoteWriter) -> None:
        course = self.course
        reviewed = course.at(FOLLOW_UP_DAYS + 1, 0) <= EXTRACTED
        label = int(self.happens(1 - _MISSED if course.has_ssi else _OVERCALLED)) if reviewed else ""
        self._operation(0, 0, course.name, reoperation="no", label=label)
        self._routine_care()
        for complication in course.complications:
            if not complication.elsewhere:
                self._work_up(complication)
        visits = self._visits()
        self._measurements(visits)
        for day, kind, text in writer.notes(course, visits):
            note = {"note_id": f"SYN-N{len(self.tables['notes']) + 1:06}", "note_type": kind}
            signed = "no" if self.happens(0.02) else "yes"
            hour = self.random.uniform(9, 17) if day else 4
            self.add("notes", day, hour, "note_time", **note, signed=signed, text=text)

    def _operation(self, day: int, hour: float, name: str, reoperation: str, label: object = "") -> None:
        columns = {
            "operation_id": f"SYN-O{len(self.tables['operations']) + 1:05}",
            "procedure": name.capitalize(),
            "site": self.course.patient.site,
            "reoperation": reoperation,
            "expected_risk": round(self.course.risk, 4),
        }
        self.add("operations", day, hour, "operation_time", **columns, label=label)

    def _diagnosis(self, day: int, code: str) -> None:
        stays, site = self.course.stays, self.course.patient.site
        day = next((last for first, last in stays if first <= day <= last), day)  # coded at discharge
        self.add("diagnoses", day, 12, code=code if site == "North" else code.replace(".", ""))

    def _drug(self, name: str, first: int, last: int) -> None:
        end = self.course.at(last, 20 if last else 1)
        self.add("drugs", first, 8 if first else 0, end_time=end, name=name)

    def _culture(self, day: int, specimen: str, organism: str) -> None:
        hour = 11 if day else 1
        stored = self.course.at(day, hour) + timedelta(days=2)
        self.add("cultures", day, hour, stored_time=stored, specimen=specimen, organism=organism)

    def _routine_care(self) -> None:
        course, procedure, random = self.course, self.course.procedure, self.random
        for first, last in course.stays:
            self.add("encounters", first, 7 if first else -2, end_time=course.at(last, 14), type="Inpatient")
            for drug, chance in self.knowledge.routine_drugs.items():
                if self.happens(chance):
                    self._drug(drug, first, random.randint(first, last))
            for condition in course.patient.conditions:
                self._diagnosis(last, self.knowledge.conditions[condition][2])
            if self.happens(0.04 * (last - first)):
                self.add("imaging", random.randint(first + 1, last), 10, name="XR chest portable")
        self._diagnosis(0, procedure.infected_code if course.infected else procedure.code)
        for drug in procedure.prophylaxis:
            self._drug(drug, 0, random.choice([0, 0, 0, 1, 1, 3]))
        if course.infected:
            gut = self.knowledge.problems["organ_space"]
            for drug in random.choice(gut.drugs):
                self._drug(drug, 0, random.randint(4, 10))
            self._culture(0, "Peritoneal fluid", random.choice(gut.organisms))
            if self.happens(0.35):
                self.add("imaging", random.randint(4, 7), 10, name=procedure.scan)

    def _work_up(self, complication: Complication) -> None:
        course, problem, day, random = self.course, complication.problem, complication.day, self.random
        for drug in complication.drugs if self.happens(0.9) else ():
            self._drug(drug, day, day + complication.days - 1)
        if self.happens(problem.cultured):
            self._culture(day, random.choice(problem.specimens), random.choice(problem.organisms))
        if problem.severity > 0.5 and self.happens(0.4):
            self._culture(day, "Blood culture", "No growth")
        if self.happens(problem.imaged):
            for later, order in enumerate(problem.imaging[: random.randint(1, 2)]):
                self.add("imaging", day + later, 13, name=order.replace("<scan>", course.procedure.scan))
        for place, code in enumerate(problem.codes):
            if self.happens(problem.coded / (place + 1)):
                self._diagnosis(day, code)
        if course.in_hospital(day + 1) and self.happens(problem.reoperated):
            self._operation(day + 1, 9, problem.reoperation, reoperation="yes")

    def _visits(self) -> dict[int, str]:
        """Record routine follow-up, which some patients miss, and a visit for each problem that begins at
        home.
        """
        course, random, visits = self.course, self.random, {}
        if self.happens(0.85):
            visits[course.stays[0][1] + random.randint(8, 18)] = "clinic"
        if self.happens(0.25):
            visits[course.stays[0][1] + random.randint(2, 6)] = "telephone"
        for found in course.complications:
            if not found.elsewhere:
                visits[found.day] = "emergency" if self.happens(0.2 + found.problem.admitted) else "clinic"
            if self.happens(0.65):
                visits[found.day + random.randint(4, 12)] = random.choice(["clinic", "clinic", "telephone"])
        visits = {day: kind for day, kind in visits.items() if not course.in_hospital(day)}
        for day, kind in visits.items():
            self.add("encounters", day, 9, end_time=course.at(day, 10), type=kind.capitalize())
            if kind == "clinic" and self.happens(0.5):
                self._diagnosis(day, "Z48.89")
        return visits

    def _measurements(self, visits: dict[int, str]) -> None:
        course = self.course
        days = {day: (0.9, 1.0) for first, last in course.stays for day in range(max(first, 1), last + 1)}
        days |= {
            day: (0.9, 1.0) if kind == "emergency" else (0.55, 0.95)
            for day, kind in visits.items()
            if kind != "telephone"
        }
        own = {name: self.random.gauss(0, 0.7) for name in self.knowledge.tests}
        for day, (labs, vitals) in sorted(days.items()):
            taken = {"labs": self.happens(labs), "vitals": self.happens(vitals)}
            severity = course.severity(day) * self.random.uniform(0.4, 1.4)
            for name, test in self.knowledge.tests.items():
                if taken[test.table] and self.happens(test.chance):
                    noise = test.spread * (own[name] + self.random.gauss(0, 0.7))
                    value = test.usual + test.surgery * 0.65 ** (day - 1) + test.illness * severity + noise
                    other = test.other if course.patient.site == "South" else None
                    shown, unit, factor, offset = other or (name, test.unit, 1, 0)
                    number = max(value, test.least) * factor + offset
                    result = f"{'<' if value < test.least else ''}{number:.{test.digits}f}"
                    self.add(test.table, day, 8, name=shown, value=result, unit=unit)

"""Records each surgical course as a hospital's tables would: not completely, and not always correctly."""

from collections import defaultdict
from datetime import datetime, timedelta
from random import Random
from typing import Any

from chartsift.synthetic.surgery.course import (
    FOLLOW_UP_DAYS,
    Complication,
    SurgicalCourse,
    draw_course,
    draw_patient,
)
from chartsift.synthetic.surgery.knowledge import load_knowledge
from chartsift.synthetic.surgery.notes import NoteWriter

FIRST_DAY, EXTRACTED = datetime(2023, 1, 1), datetime(2025, 1, 1)
_MISSED, _OVERCALLED = 0.05, 0.002  # reviewers' errors


def surgical_cohort(patients: int, seed: int = 0) -> dict[str, list[dict[str, Any]]]:
    """Return the rows of each table of the SSI study. About one operation in twenty is labelled SSI."""
    chart = _Chart(Random(seed))
    random, span = chart.random, (EXTRACTED - FIRST_DAY).days
    for number in range(1, patients + 1):
        patient, day, death = draw_patient(number, chart.knowledge, random), random.randrange(span), None
        while day < span and not death:
            time = FIRST_DAY + timedelta(days=day, minutes=15 * random.randint(30, 64))
            course = draw_course(patient, time, chart.knowledge, random)
            chart.record(course)
            death = course.at(course.death_day, 23) if course.death_day else None
            day += random.randint(90, 300) if random.random() < 0.05 else span
        chart.tables["patients"].append(
            {"patient_id": patient.id, "death_time": death if death and death < EXTRACTED else None}
        )
    return chart.tables


class _Chart:
    def __init__(self, random: Random) -> None:
        self.random, self.knowledge, self.writer = random, load_knowledge(), NoteWriter(random)
        self.tables: dict[str, list[dict[str, Any]]] = defaultdict(list)

    def happens(self, chance: float) -> bool:
        return self.random.random() < chance

    def add(
        self, table: str, course: SurgicalCourse, when: datetime, time: str = "time", **columns: Any
    ) -> None:
        alive = course.death_day is None or when < course.at(course.death_day + 1, 0)
        if alive and when < EXTRACTED:
            self.tables[table].append({"patient_id": course.patient.id, time: when, **columns})

    def record(self, course: SurgicalCourse) -> None:
        reviewed = course.at(FOLLOW_UP_DAYS + 1, 0) <= EXTRACTED
        label = int(self.happens(1 - _MISSED if course.has_ssi else _OVERCALLED)) if reviewed else None
        self._operation(course, course.time, course.name, "no", label, round(course.risk, 4))
        self._routine_care(course)
        for complication in course.complications:
            if not complication.elsewhere:
                self._work_up(course, complication)
        visits = self._visits(course)
        self._measurements(course, visits)
        for day, kind, text in self.writer.notes(course, visits):
            note = {"note_id": f"SYN-N{len(self.tables['notes']) + 1:06}", "note_type": kind}
            signed = "no" if self.happens(0.02) else "yes"
            time = course.at(day, self.random.uniform(9, 17) if day else 4)
            self.add("notes", course, time, "note_time", **note, signed=signed, text=text)

    def _operation(
        self,
        course: SurgicalCourse,
        time: datetime,
        name: str,
        unplanned: str,
        label: int | None,
        risk: float,
    ) -> None:
        columns = {
            "operation_id": f"SYN-O{len(self.tables['operations']) + 1:05}",
            "procedure": name.capitalize(),
        }
        more = {"site": course.patient.site, "reoperation": unplanned, "expected_risk": risk}
        self.add(
            "operations",
            course,
            time,
            "operation_time",
            **columns,
            **more,
            label="" if label is None else label,
        )

    def _diagnosis(self, course: SurgicalCourse, day: int, code: str) -> None:
        day = next((last for first, last in course.stays if first <= day <= last), day)  # coded at discharge
        self.add(
            "diagnoses",
            course,
            course.at(day, 12),
            code=code if course.patient.site == "North" else code.replace(".", ""),
        )

    def _drug(self, course: SurgicalCourse, name: str, first: int, last: int) -> None:
        self.add(
            "drugs",
            course,
            course.at(first, 8 if first else 0),
            end_time=course.at(last, 20 if last else 1),
            name=name,
        )

    def _culture(self, course: SurgicalCourse, day: int, specimen: str, organism: str) -> None:
        time = course.at(day, 11 if day else 1)
        self.add(
            "cultures",
            course,
            time,
            stored_time=time + timedelta(days=2),
            specimen=specimen,
            organism=organism,
        )

    def _routine_care(self, course: SurgicalCourse) -> None:
        procedure, random = course.procedure, self.random
        for first, last in course.stays:
            start = course.at(first, 7 if first else -2)
            self.add("encounters", course, start, end_time=course.at(last, 14), type="Inpatient")
            for drug, chance in self.knowledge.routine_drugs.items():
                if self.happens(chance):
                    self._drug(course, drug, first, random.randint(first, last))
            for condition in course.patient.conditions:
                self._diagnosis(course, last, self.knowledge.conditions[condition][2])
            if self.happens(0.04 * (last - first)):
                self.add(
                    "imaging",
                    course,
                    course.at(random.randint(first + 1, last), 10),
                    name="XR chest portable",
                )
        self._diagnosis(course, 0, procedure.infected_code if course.infected else procedure.code)
        for drug in procedure.prophylaxis:
            self._drug(course, drug, 0, random.choice([0, 0, 0, 1, 1, 3]))
        if course.infected:
            gut = self.knowledge.problems["organ_space"]
            for drug in random.choice(gut.drugs):
                self._drug(course, drug, 0, random.randint(4, 10))
            self._culture(course, 0, "Peritoneal fluid", random.choice(gut.organisms))
            if self.happens(0.35):
                self.add("imaging", course, course.at(random.randint(4, 7), 10), name=procedure.scan)

    def _work_up(self, course: SurgicalCourse, complication: Complication) -> None:
        problem, day, random = complication.problem, complication.day, self.random
        for drug in complication.drugs if self.happens(0.9) else ():
            self._drug(course, drug, day, day + complication.days - 1)
        if self.happens(problem.cultured):
            self._culture(course, day, random.choice(problem.specimens), random.choice(problem.organisms))
        if problem.severity > 0.5 and self.happens(0.4):
            self._culture(course, day, "Blood culture", "No growth")
        if self.happens(problem.imaged):
            for later, order in enumerate(problem.imaging[: random.randint(1, 2)]):
                self.add(
                    "imaging",
                    course,
                    course.at(day + later, 13),
                    name=order.replace("<scan>", course.procedure.scan),
                )
        for place, code in enumerate(problem.codes):
            if self.happens(problem.coded / (place + 1)):
                self._diagnosis(course, day, code)
        if course.in_hospital(day + 1) and self.happens(problem.reoperated):
            self._operation(
                course, course.at(day + 1, 9), problem.reoperation, "yes", None, round(course.risk, 4)
            )

    def _visits(self, course: SurgicalCourse) -> dict[int, str]:
        """Record routine follow-up, which some patients miss, and a visit for each problem that begins at
        home.
        """
        random, visits = self.random, {}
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
            self.add(
                "encounters", course, course.at(day, 9), end_time=course.at(day, 10), type=kind.capitalize()
            )
            if kind == "clinic" and self.happens(0.5):
                self._diagnosis(course, day, "Z48.89")
        return visits

    def _measurements(self, course: SurgicalCourse, visits: dict[int, str]) -> None:
        days = {day: (0.9, 1.0) for first, last in course.stays for day in range(max(first, 1), last + 1)}
        days |= {
            day: (0.9, 1.0) if kind == "emergency" else (0.55, 0.95)
            for day, kind in visits.items()
            if kind != "telephone"
        }
        own = {name: self.random.gauss(0, 0.7) for name in self.knowledge.tests}
        for day, (labs, vitals) in sorted(days.items()):
            taken = {"labs": self.happens(labs), "vitals": self.happens(vitals)}
            time, severity = course.at(day, 8), course.severity(day) * self.random.uniform(0.4, 1.4)
            for name, test in self.knowledge.tests.items():
                if taken[test.table] and self.happens(test.chance):
                    noise = test.spread * (own[name] + self.random.gauss(0, 0.7))
                    value = test.usual + test.surgery * 0.65 ** (day - 1) + test.illness * severity + noise
                    other = test.other if course.patient.site == "South" else None
                    shown, unit, factor, offset = other or (name, test.unit, 1, 0)
                    number = max(value, test.least) * factor + offset
                    result = f"{'<' if value < test.least else ''}{number:.{test.digits}f}"
                    self.add(test.table, course, time, name=shown, value=result, unit=unit)

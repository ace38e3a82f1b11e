"""Draws what truly happened after one operation, before any of it is charted."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from math import prod
from random import Random

from chartsift.synthetic.surgery.knowledge import Knowledge, Problem, ProcedureFacts

FOLLOW_UP_DAYS = 30
_SECOND_SITE = 0.4  # far more than in life, so that a small cohort has some with an infection


@dataclass
class SurgicalPatient:
    id: str
    age: int
    woman: bool
    site: str
    conditions: list[str]


@dataclass
class Complication:
    name: str
    problem: Problem
    day: int
    days: int  # of treatment
    drugs: list[str]
    elsewhere: bool  # treated at another hospital, so that only a later note can tell of it
    vague: bool  # never named for what it is


@dataclass
class SurgicalCourse:
    """One operation and all that followed it. Days count from the day of the operation."""

    patient: SurgicalPatient
    name: str
    procedure: ProcedureFacts
    time: datetime
    infected: bool  # at the time of surgery
    risk: float
    stays: list[tuple[int, int]]  # first and last day; the first is that of the operation
    complications: list[Complication] = field(default_factory=list)
    death_day: int | None = None
    has_other_wound: bool = False  # of an operation elsewhere on the body, so that notes say which is meant

    @property
    def has_ssi(self) -> bool:
        return any(found.problem.ssi and found.day <= FOLLOW_UP_DAYS for found in self.complications)

    def in_hospital(self, day: int) -> bool:
        return any(first <= day <= last for first, last in self.stays)

    def at(self, day: int, hour: float) -> datetime:
        """Return the time of this day and hour. On the day of the operation, `hour` counts from its start."""
        start = self.time if day == 0 else self.time.replace(hour=0, minute=0)
        return start + timedelta(days=day, minutes=round(hour * 60))

    def severity(self, day: int) -> float:
        """Return how ill the patient is on a day. Illness builds over two days, and fades under treatment."""
        levels = [0.6 * 0.75**day * self.infected]
        levels += [
            found.problem.severity
            * (0.7 ** (day - found.day) if day >= found.day else 0.4 ** (found.day - day))
            for found in self.complications
        ]
        return max(levels)


def draw_patient(number: int, knowledge: Knowledge, random: Random) -> SurgicalPatient:
    conditions = [name for name, (chance, _, _) in knowledge.conditions.items() if random.random() < chance]
    age = round(random.triangular(19, 90, 62))
    return SurgicalPatient(
        f"SYN-P{number:05}",
        age,
        random.random() < 0.54,
        random.choice(["North", "North", "South"]),
        conditions,
    )


def draw_courses(
    patient: SurgicalPatient, time: datetime, knowledge: Knowledge, random: Random
) -> list[SurgicalCourse]:
    """Draw an operation, and sometimes an urgent one elsewhere on the body within its follow-up."""
    possible = {
        name: known for name, known in knowledge.procedures.items() if patient.woman or not known.women
    }
    first = _draw_course(patient, time, possible, knowledge, random)
    region, day = first.procedure.region, first.stays[0][1] + random.randint(2, 8)
    urgent = {name: known for name, known in possible.items() if known.urgent and known.region != region}
    if not urgent or first.death_day or first.in_hospital(day) or random.random() > _SECOND_SITE:
        return [first]
    second = _draw_course(patient, time + timedelta(days=day), urgent, knowledge, random)
    second.death_day = None  # the first course's visits go on
    first.has_other_wound = second.has_other_wound = True
    return [first, second]


def _draw_course(
    patient: SurgicalPatient,
    time: datetime,
    possible: dict[str, ProcedureFacts],
    knowledge: Knowledge,
    random: Random,
) -> SurgicalCourse:
    [name] = random.choices(list(possible), [known.share for known in possible.values()])
    procedure = possible[name]
    infected = random.random() < procedure.infected
    risk = (
        procedure.risk
        * prod(knowledge.conditions[known][1] for known in patient.conditions)
        * (2.5 if infected else 1)
    )
    stay = max(1, round(procedure.stay * random.lognormvariate(0, 0.3))) + 3 * infected
    course = SurgicalCourse(patient, name, procedure, time, infected, risk, [(0, stay)])

    infections = {key: problem for key, problem in knowledge.problems.items() if problem.ssi}
    frailty = 0.6 + procedure.stay / 8
    names = [
        key
        for key, problem in knowledge.problems.items()
        if not problem.ssi and random.random() < problem.chance * frailty
    ]
    if random.random() < risk * 1.08:  # the surplus begins too late to count
        names += random.choices(list(infections), [problem.chance for problem in infections.values()])
    drawn = [_draw_complication(key, knowledge.problems[key], random) for key in names]
    for complication in sorted(drawn, key=lambda found: found.day):
        _add(course, complication, random)
    if random.random() < 0.002 * procedure.stay:
        course.death_day = course.stays[-1][1]
    return course


def _draw_complication(name: str, problem: Problem, random: Random) -> Complication:
    first, last = problem.onset
    day = round(random.triangular(first, last, first + (last - first) / 4))
    if problem.ssi and random.random() < 0.075:
        day = random.randint(FOLLOW_UP_DAYS + 2, FOLLOW_UP_DAYS + 20)
    drugs = random.choice(problem.drugs) if random.random() < problem.treated else []
    vague = problem.ssi and random.random() < 0.14
    return Complication(
        name, problem, day, random.randint(*problem.days), drugs, random.random() < 0.2, vague
    )


def _add(course: SurgicalCourse, complication: Complication, random: Random) -> None:
    admitted, until = random.random() < complication.problem.admitted, complication.day + random.randint(2, 6)
    if course.in_hospital(complication.day):
        complication.elsewhere = False
        first, last = course.stays[-1]
        course.stays[-1] = (first, max(last, until) if admitted else last)
    elif admitted and not complication.elsewhere:
        course.stays.append((complication.day, until))
    course.complications.append(complication)

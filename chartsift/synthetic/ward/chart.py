"""Writes what a ward records about a patient whose illness rises and falls."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from math import exp, inf
from pathlib import Path
from random import Random
from typing import Any

from chartsift.config import Settings, read_yaml
from chartsift.synthetic.prose import Prose

HERE = Path(__file__).parent
RECOVERY = 96  # hours


class WardMeasurement(Settings):
    """How a vital sign or laboratory value varies between patients, within one, and with illness."""

    unit: str
    usual: float
    between: float
    within: float
    ill: float
    log: bool = False
    most: float = inf


class WardMeasurements(Settings):
    vitals: dict[str, WardMeasurement]
    labs: dict[str, WardMeasurement]


@dataclass
class Bout:
    """Illness that builds for `prodrome` hours, is at its `peak` at the `onset`, and then fades."""

    onset: float
    prodrome: float
    peak: float = 1.0

    def at(self, hour: float) -> float:
        distance = (
            (self.onset - hour) / self.prodrome if hour < self.onset else (hour - self.onset) / RECOVERY
        )
        return self.peak * max(0.0, 1 - distance)


@dataclass
class Inpatient:
    """A patient on the ward. Every time in their record is given in hours from `start`."""

    id: str
    start: datetime
    hours: float
    bouts: list[Bout] = field(default_factory=list)

    def time(self, hour: float) -> datetime:
        return self.start + timedelta(minutes=round(60 * hour))

    def illness(self, hour: float) -> float:
        return max((bout.at(hour) for bout in self.bouts), default=0.0)


class Ward:
    """Collects the rows that a ward's tables would hold, as a demo tells it what happens to each patient."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.prose = Prose(HERE / "notes.yaml", self.random)
        self.measures = read_yaml(HERE / "measures.yaml").validate(WardMeasurements)
        self.tables: dict[str, list[dict[str, Any]]] = defaultdict(list)

    def admit(self, number: int, hours: float, years: int) -> Inpatient:
        start = datetime(2025 - years, 1, 1) + timedelta(minutes=self.random.randrange(years * 360 * 24 * 60))
        return Inpatient(f"S{number:05}", start, hours)

    def add(self, table: str, patient: Inpatient, **values: Any) -> None:
        self.tables[table].append({"patient_id": patient.id, **values})

    def period(self, table: str, patient: Inpatient, first: float, last: float) -> None:
        self.add(table, patient, start_time=patient.time(first), end_time=patient.time(last))

    def rounds(self, patient: Inpatient, every: float) -> list[float]:
        """Return times about `every` hours apart, through the whole stay."""
        steps = range(int(patient.hours / every) + 1)
        hours = ((step + self.random.uniform(0.02, 0.25)) * every for step in steps)
        return [hour for hour in hours if hour < patient.hours]

    def result(self, table: str, patient: Inpatient, hour: float, name: str, value: float) -> None:
        """Record one value. A laboratory result is stored a while after its sample is taken."""
        stored = {"stored_time": patient.time(hour + self.random.uniform(0.5, 3))} if table == "labs" else {}
        unit = getattr(self.measures, table)[name].unit
        self.add(
            table, patient, time=patient.time(hour), **stored, name=name, value=round(value, 1), unit=unit
        )

    def measure(self, table: str, patient: Inpatient, every: float, names: Sequence[str] = ()) -> None:
        hours, measures = self.rounds(patient, every), getattr(self.measures, table)
        for name in names or measures:
            measure = measures[name]
            own, reacts = self.random.gauss(0, measure.between), self.random.uniform(0.3, 1.3)
            for hour in hours:
                shift = (
                    own + self.random.gauss(0, measure.within) + reacts * measure.ill * patient.illness(hour)
                )
                value = measure.usual * exp(shift) if measure.log else measure.usual + shift
                self.result(table, patient, hour, name, min(value, measure.most))

    def write_notes(self, patient: Inpatient, every: float) -> None:
        for hour in self.rounds(patient, every):
            chance = 0.15 + 0.75 * patient.illness(hour)
            kinds = ["present" if self.random.random() < chance else "absent" for _ in range(3)] + ["routine"]
            findings = " ".join(self.prose.write(kind, {}) for kind in kinds)
            judgement = self.prose.write("worried" if self.random.random() < chance / 2 else "calm", {})
            text = self.prose.write("note", {"findings": findings, "judgement": judgement})
            signed = patient.time(hour + self.random.uniform(0.2, 3))
            self.add("notes", patient, note_time=patient.time(hour), stored_time=signed, text=text)

    def give(self, patient: Inpatient, drug: str, route: str, hour: float, days: float) -> None:
        times = {"time": patient.time(hour), "end_time": patient.time(hour + 24 * days)}
        self.add("drugs", patient, **times, name=drug, route=route)

    def work_up(self, patient: Inpatient, hour: float, organism: str, days: float) -> None:
        """Record a blood culture, and antibiotics for so many days."""
        times = {"time": patient.time(hour), "stored_time": patient.time(hour + self.random.uniform(24, 72))}
        self.add("cultures", patient, **times, specimen="Blood culture", organism=organism)
        drug = self.random.choice(["Cefepime", "Piperacillin-tazobactam", "Meropenem", "Vancomycin"])
        self.give(patient, drug, "IV", hour + self.random.uniform(0.2, 1), days)

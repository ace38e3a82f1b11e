"""Synthetic hospital stays, with infections brought in, acquired, or only suspected.

As in the paper's data, stays with an acquired infection are the majority and tend to be longer.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

from chartsift.synthetic.prose import Prose

BROUGHT_IN = {"Pneumonia": 5, "UTI": 4, "Sepsis": 2}
ACQUIRED = BROUGHT_IN | {"Line": 2, "Clostridioides": 2, "Wound": 3}
SUBCLASSES = {"Line": "Line infection", "Clostridioides": "C. difficile", "Wound": "Wound infection"}
TREATED_DAYS = 5


@dataclass
class Illness:
    kind: str
    day: int  # of the stay, on which it shows
    real: bool
    drug: str
    named: bool  # some are treated without anyone writing what for


class Hospital:
    """Follows one patient after another through their stays, and collects the rows that these leave."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.prose = Prose(Path(__file__).with_suffix(".yaml"), self.random)
        self.tables: dict[str, list[dict[str, Any]]] = defaultdict(list)

    def add(self, table: str, **values: Any) -> None:
        self.tables[table].append({"patient_id": self.patient, **values})

    def follow(self, patient: str) -> None:
        self.patient = patient
        time = datetime(2024, 1, 1, 8) + timedelta(self.random.randrange(60), hours=self.random.randrange(12))
        for _ in range(self.random.choice([1, 1, 2, 3])):
            time = self.stay(time) + timedelta(self.random.randint(10, 30))

    def illness(self, kinds: dict[str, int], day: int, real: bool = True) -> Illness:
        [kind] = self.random.choices(list(kinds), list(kinds.values()))
        return Illness(kind, day, real, self.prose.write(f"{kind}.drug", {}), self.random.random() < 0.8)

    def stay(self, start: datetime) -> datetime:
        chance, days = self.random.random, self.random.choice([1, 3, 4, 5, 6, 8, 10, 13])
        brought = [self.illness(BROUGHT_IN, 0)] if chance() < 0.3 else []
        acquired, suspected = [], []
        if days > 2 and chance() < 0.65:
            days += self.random.randint(1, 6)
            count = self.random.choice([1, 1, 1, 2])
            acquired = [self.illness(ACQUIRED, self.random.randint(3, days - 1)) for _ in range(count)]
        elif days > 3 and chance() < 0.45:
            suspected = [self.illness(ACQUIRED, self.random.randint(3, days - 1), real=False)]
        kinds = sorted({SUBCLASSES.get(own.kind, own.kind) for own in acquired})
        other = "Community-acquired" if brought else "Suspected only" if suspected else "No infection"
        truth = {"label": int(bool(acquired)), "infection": int(bool(acquired or brought))}

        end = start + timedelta(days, hours=2)
        moved = start + timedelta(days // 2, hours=1) if days > 3 and chance() < 0.25 else None
        for first, last in [(start, moved), (moved + timedelta(hours=3), end)] if moved else [(start, end)]:
            number = f"A{len(self.tables['admissions']) + 1:04}"
            times = {"admit_time": first, "discharge_time": last}
            self.add("admissions", admission_id=number, **times, **truth, subclass="; ".join(kinds) or other)
        illnesses = brought + acquired + suspected
        for day in range(days):
            self.day(start + timedelta(day, hours=1), day, illnesses)
        told = [own for own in illnesses if own.real and own.named]
        course = (
            {"course": "<eventful>", "named": f"<{told[-1].kind}.named>"}
            if told
            else {"course": "<uneventful>"}
        )
        self.note(end + timedelta(hours=self.random.randint(0, 20)), "discharge", course)
        return end

    def day(self, time: datetime, day: int, illnesses: list[Illness]) -> None:
        states, fever = [], 0.0
        for own in illnesses:
            since = day - own.day
            if not 0 <= since < (TREATED_DAYS if own.real else 3):
                continue
            later = "dismissed" if not own.real else "confirmed" if own.named else "unnamed"
            words = {name: f"<{own.kind}.{name}>" for name in ("signs", "named")} | {"drug": own.drug}
            states.append(self.prose.write(later if since else "suspected", words))
            fever = max(fever, (1.8 if own.real else 1.2) - 0.5 * since)
            if own.real or since < 2:
                self.add("drugs", time=time, name=own.drug)
            if not since and self.random.random() < 0.8:
                grew = self.random.random() < (0.6 if own.real else 0.15)
                organism = self.prose.write(f"{own.kind}.organism", {}) if grew else "No growth"
                self.add(
                    "cultures",
                    time=time,
                    specimen=self.prose.write(f"{own.kind}.specimen", {}),
                    organism=organism,
                )
        self.note(time, "progress" if day else "admission", {"state": " ".join(states) or "<well>"})
        self.add("drugs", time=time, name=self.prose.write("routine_drug", {}))
        degrees = round(self.random.gauss(36.9 + fever, 0.4), 1)
        self.add("vitals", time=time, name="Temperature", value=degrees, unit="C")

    def note(self, time: datetime, kind: str, values: dict[str, str]) -> None:
        number = f"N{len(self.tables['notes']) + 1:05}"
        self.add("notes", note_id=number, note_time=time, note_type=kind, text=self.prose.write(kind, values))


def hospital_stays(patients: int, seed: int) -> dict[str, list[dict[str, Any]]]:
    """Return the rows of each table of the hospital-acquired infection study, for so many patients."""
    hospital = Hospital(seed)
    for number in range(1, patients + 1):
        hospital.follow(f"P{number:04}")
    return hospital.tables

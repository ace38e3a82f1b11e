"""One operation's chart: the patient's notes, cultures, antibiotics, imaging and operations, day by day."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

import pandas as pd

from chartsift.surveillance.review.note_index import ChartNote
from chartsift.surveillance.review.opening import Review

# Shown around the window unless the whole record is asked for: what led to the operation, and late letters.
BEFORE, AFTER = timedelta(days=3), timedelta(days=14)


class Event(NamedTuple):
    time: datetime
    end_time: datetime | None
    kind: str  # culture, antibiotic, imaging, encounter, diagnosis, death or operation
    name: str | None
    detail: str | None


@dataclass
class Day:
    date: date
    number: int  # the day of the operation is 0
    notes: list[ChartNote] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)


class Chart(NamedTuple):
    days: list[Day]
    evidence: set[str]  # the ids of the notes behind the rules' verdict
    left_out: int  # notes and events far from the window


def chart_of(review: Review, operation: dict[str, Any], whole: bool = False) -> Chart:
    patient, day_zero = operation["patient_id"], operation["operation_time"].date()
    first, last = day_zero - BEFORE, operation["window_end"].date() + AFTER
    assert review.worklist is not None
    exhibits = review.worklist.casebook.exhibits(operation["operation_id"], operation["case"].moved_from)
    evidence = {own.source_id for own in exhibits if own.is_note and own.decides}
    days: dict[date, Day] = {}
    left_out = 0

    def day_of(time: datetime) -> Day:
        return days.setdefault(time.date(), Day(time.date(), (time.date() - day_zero).days))

    for note in review.notes.of(review.in_notes.get(patient, patient)):
        assert note.note_time is not None  # a run with operations sets such notes aside
        if whole or note.note_id in evidence or first <= note.note_time.date() <= last:
            day_of(note.note_time).notes.append(note)
        else:
            left_out += 1
    for event in _events(review, patient):
        if whole or (event.time.date() <= last and first <= (event.end_time or event.time).date()):
            day_of(event.time).events.append(event)
        else:
            left_out += 1
    return Chart([days[day] for day in sorted(days)], evidence, left_out)


def _events(review: Review, patient: str) -> list[Event]:
    assert review.worklist is not None
    table = review.worklist.table
    own = table.loc[table["patient_id"] == patient, ["operation_time", "procedure"]]
    events = [Event(time, None, "operation", name, None) for time, name in own.to_numpy()]
    if review.timeline:
        found = review.timeline.of(review.in_study.get(patient, patient))
        rows = found[list(Event._fields)].dropna(subset="time").to_numpy()
        events += [Event._make(None if pd.isna(value) else value for value in row) for row in rows]
    return sorted(events, key=lambda event: event.time)

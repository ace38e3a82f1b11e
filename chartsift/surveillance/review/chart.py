"""One operation's chart: the patient's notes, cultures, antibiotics, imaging and operations, day by day."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

import pandas as pd

from chartsift.surveillance.review.case_evidence import Exhibit
from chartsift.surveillance.review.note_index import ChartNote
from chartsift.surveillance.review.sources import Review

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
    left_out: int  # notes and events far from the window
    notes: dict[str, ChartNote]  # all the patient's, by id and in order of time
    exhibits: list[Exhibit]
    set_aside: list[Exhibit]  # the templates and copies in the notes that are shown
    evidence: set[str]  # the ids of the notes behind the rules' verdict
    new: frozenset[str]  # the keys of the exhibits that reopened the case
    unread: list[dict[str, Any]]  # the patient's rows of the run's errors table


def chart_of(review: Review, operation: dict[str, Any], whole: bool = False) -> Chart:
    patient, day_zero = operation["patient_id"], operation["operation_time"].date()
    first, last = day_zero - BEFORE, operation["window_end"].date() + AFTER
    assert review.worklist is not None
    casebook, id_in_notes = review.worklist.casebook, review.ids_in_notes.get(patient, patient)
    case = casebook.case(operation["operation_id"])
    exhibits = casebook.exhibits(operation["operation_id"], case.moved_from)
    notes = {note.note_id: note for note in review.notes.of(id_in_notes)}
    evidence = {own.source_id for own in exhibits if own.is_note and own.decides}
    days: dict[date, Day] = {}
    left_out = 0

    def day_of(time: datetime) -> Day:
        return days.setdefault(time.date(), Day(time.date(), (time.date() - day_zero).days))

    for note in notes.values():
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
    shown = {note.note_id for day in days.values() for note in day.notes}
    set_aside = [own for own in casebook.evidence.set_aside(patient) if own.source_id in shown]
    unread = [row for row in review.check_tables["errors"] if row["patient_id"] in (patient, id_in_notes)]
    in_order = [days[day] for day in sorted(days)]
    return Chart(in_order, left_out, notes, exhibits, set_aside, evidence, case.new, unread)


def _events(review: Review, patient: str) -> list[Event]:
    assert review.worklist is not None
    operations = review.worklist.casebook.operations_of(patient)
    events = [Event(own.operation_time, None, "operation", own.procedure, None) for own in operations]
    if review.timeline:
        found = review.timeline.of(review.ids_in_events.get(patient, patient))
        rows = found[list(Event._fields)].dropna(subset="time").to_numpy()
        events += [Event._make(None if pd.isna(value) else value for value in row) for row in rows]
    return sorted(events, key=lambda event: event.time)

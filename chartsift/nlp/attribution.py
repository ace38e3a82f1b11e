"""Decides which of a patient's operations each piece of evidence belongs to."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

# No infection shows this soon after the operation that causes it.
_TOO_SOON = timedelta(days=1)
# An infection that is first written down this soon after a washout is what led to the washout.
_TREATMENT_LAG = timedelta(days=7)
# An infection from before any operation goes on only while notes keep naming it, or while it is treated.
_STILL_NAMED = timedelta(days=4)


@dataclass(frozen=True, slots=True)
class Operation:
    row: int
    time: datetime
    window_stop: datetime
    is_treatment: bool

    @property
    def day(self) -> date:
        return self.time.date()

    def precedes(self, time: datetime) -> bool:
        """Midnight stands for a date with no time, which may be after an operation on that day."""
        return self.time <= time or time == datetime.combine(self.day, datetime.min.time())


@dataclass(frozen=True, slots=True)
class Note:
    note_id: str
    time: datetime
    label: str
    facts: frozenset[str]  # such as ssi.positive and depth.deep
    onset: datetime | None
    postop_day: int | None
    fingerprint: str


def attribute(
    notes: list[Note], operations: list[Operation], same_infection: timedelta, copied_within: timedelta
) -> Iterator[tuple[Operation, datetime, Note]]:
    """Each new piece of evidence with its operation and its time. Both lists must be in time order."""
    dated = sorted(
        ((_time_of(note, operations), note) for note in _not_copied(notes, copied_within)),
        key=lambda pair: pair[0],
    )
    owner: Operation | None = None
    last_seen: datetime | None = None
    treating: set[Operation] = set()
    for time, note in dated:
        done = [operation for operation in operations if operation.precedes(time)]
        silence = time.date() - last_seen.date() if last_seen else timedelta.max
        if last_seen:
            # An operation done during an infection does not take over what is written about it later.
            for operation in done:
                reach = same_infection if operation.is_treatment else same_infection / 2 if owner else None
                if reach and operation != owner and timedelta(0) <= operation.day - last_seen.date() <= reach:
                    treating.add(operation)
        is_treated = bool(done) and done[-1] in treating and time < done[-1].window_stop
        if silence > (same_infection if owner else _STILL_NAMED) and not is_treated:
            owner, treating = _latest_before(done, time), set()
        if owner:
            treating.update(op for op in done if op.time > owner.time)
            yield owner, time, note
        last_seen = time


def _not_copied(notes: list[Note], copied_within: timedelta) -> Iterator[Note]:
    last_seen: dict[tuple[str, str], datetime] = {}
    for note in notes:
        sentences = [(note.label, sentence) for sentence in note.fingerprint.split()]
        if not sentences or any(
            key not in last_seen or note.time - last_seen[key] > copied_within for key in sentences
        ):
            yield note
        last_seen.update(dict.fromkeys(sentences, note.time))


def _time_of(note: Note, operations: list[Operation]) -> datetime:
    if note.onset:
        return note.onset
    if note.postop_day is not None and note.postop_day > 0:
        for operation in reversed(operations):
            time = operation.time + timedelta(days=note.postop_day)
            if time.date() <= note.time.date():
                # Long after the window, the count is more likely from an operation that is not listed.
                is_recent = note.time - operation.window_stop < operation.window_stop - operation.time
                return min(time, note.time) if is_recent else note.time
    return note.time


def _latest_before(done: list[Operation], time: datetime) -> Operation | None:
    for latest in reversed(done):
        earlier = [operation for operation in done if operation.day < latest.day]
        since = time.date() - latest.day
        if latest.is_treatment:
            gives_way = bool(earlier) and since <= _TREATMENT_LAG
        else:
            gives_way = bool(earlier) and since <= _TOO_SOON and latest.time < earlier[-1].window_stop
        if not gives_way:
            # Once its window has closed, an earlier operation with a longer one has the better claim.
            still_open = (operation for operation in reversed(earlier) if time < operation.window_stop)
            return latest if time < latest.window_stop else next(still_open, latest)
    return None

"""Ties the saved decisions to a run's operations, and says where each case stands.

A decision is about one operation, whatever id it has today, and about the evidence that it had then. So a
decision follows its operation through reruns, and new evidence reopens the case.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

import pandas as pd

from chartsift.episodes.procedures import OTHER
from chartsift.errors import ChartsiftError
from chartsift.runs.folder import MANIFEST, Run, open_run
from chartsift.surveillance.review.case_evidence import CaseEvidence, Exhibit, keys_of
from chartsift.surveillance.review.decisions import (
    DEPTHS,
    DecisionBasis,
    DecisionStore,
    ReviewDecision,
    SavedDecision,
)
from chartsift.surveillance.review.verdicts import episode_topic, with_verdicts

LABEL_TYPES = (
    dict.fromkeys(("operation_id", "patient_id"), "string")
    | {"label": "int64", "depth": "string", "patos": "boolean", "onset": "datetime64[us]"}
    | dict.fromkeys(("comment", "reviewer", "reviewed_at", "specific_site", "organism", "detected"), "string")
    | {"operation_time": "datetime64[us]", "procedure": "string"}
)


class RunOperation(NamedTuple):
    """An operation as the run has it today."""

    operation_id: str
    patient_id: str
    operation_time: datetime
    procedure: str
    nhsn_category: str | None
    window_end: datetime


@dataclass
class CaseFile:
    """All that reviewers have said of one operation."""

    history: list[SavedDecision] = field(default_factory=list)  # in the order of saving
    standing: SavedDecision | None = None  # the latest entry that is no second read
    second_read: SavedDecision | None = None  # of the standing decision
    new: frozenset[str] = frozenset()  # the keys of the evidence that reopened the case
    moved_from: str | None = None  # the ids of the operations that the infection came from, or went to
    moved_to: str | None = None

    @property
    def ssi(self) -> bool | None:
        """The answer that holds. New evidence undoes "No SSI", but an SSI stays one until it is looked at."""
        answer = self.standing.decision.ssi if self.standing else None
        return None if self.new and not answer else answer

    @property
    def is_disputed(self) -> bool:
        """Whether the second reader gave another answer or another depth, and nobody has decided since."""
        if not (self.standing and self.second_read):
            return False
        first, second = self.standing.decision, self.second_read.decision
        return first.ssi != second.ssi or len({first.depth, second.depth} - {None}) > 1


class ConflictError(ChartsiftError):
    """The operation has a decision that the reviewer has not agreed to replace."""

    def __init__(self, operation_id: str, latest: SavedDecision) -> None:
        answer = {True: "SSI", False: "No SSI", None: "Undecided"}[latest.decision.ssi]
        super().__init__(
            f'{latest.reviewer} saved "{answer}" on operation {operation_id} at '
            f"{latest.saved_at:%Y-%m-%d %H:%M} UTC; read that decision, and save again to replace it"
        )
        self.operation_id, self.latest = operation_id, latest


class Casebook:
    """The decisions on a run's operations. Every call first takes in what others have saved."""

    def __init__(self, run: Run) -> None:
        self.run, self.store = run, DecisionStore(run.folder)
        self.verdicts = with_verdicts(run)
        self.topic = episode_topic(run)
        self.evidence = CaseEvidence(run, self.topic)
        table = self.verdicts.reindex(columns=list(RunOperation._fields)).astype(object)
        table["procedure"] = table["procedure"].fillna("").map(str)
        rows = table.where(table.notna(), None).itertuples(index=False)
        self.operations = {row[0]: RunOperation._make(row) for row in rows}
        self._by_patient: dict[str, list[RunOperation]] = defaultdict(list)
        for operation in self.operations.values():
            self._by_patient[operation.patient_id].append(operation)
        self.changes = 0  # rises whenever the cases change
        self._lock = RLock()
        self._forget()

    def operation(self, operation_id: str) -> RunOperation:
        if operation_id not in self.operations:
            raise ChartsiftError(f'this run has no operation "{operation_id}"')
        return self.operations[operation_id]

    def operations_of(self, patient_id: str) -> list[RunOperation]:
        return sorted(self._by_patient.get(patient_id, ()), key=lambda own: own.operation_time)

    def cases(self) -> dict[str, CaseFile]:
        """By today's id, each operation on which anything has been saved."""
        with self._lock:
            self._catch_up()
            return dict(self._cases)

    def case(self, operation_id: str) -> CaseFile:
        with self._lock:
            self._catch_up()
            return self._cases.get(operation_id) or CaseFile()

    def strays(self) -> list[SavedDecision]:
        """The last decision on each operation that has left the run."""
        with self._lock:
            self._catch_up()
            return [entry for entry in self._strays.values() if entry.decision.ssi is not None]

    def exhibits(self, operation_id: str, moved_from: str | None = None) -> list[Exhibit]:
        """An operation's evidence, with that of the operation from which its infection was moved."""
        patient = self.operation(operation_id).patient_id
        found = [
            own for name in (operation_id, moved_from) if name for own in self.evidence.of(patient, name)
        ]
        distinct = {(own.key, own.source_id): own for own in sorted(found, key=lambda own: own.decides)}
        return sorted(
            distinct.values(), key=lambda own: (own.time, own.source_id, min(own.spans, default=()))
        )

    def labels(self) -> pd.DataFrame:
        """A row for each operation whose decision holds, with `label` 1 for an SSI and 0 for none."""
        rows = [
            vars(case.standing.decision)
            | self.operations[operation_id]._asdict()
            | {"label": case.ssi, "reviewer": case.standing.reviewer}
            | {"reviewed_at": case.standing.saved_at.isoformat()}
            for operation_id, case in self.cases().items()
            if case.standing and case.ssi is not None
        ]
        return pd.DataFrame(rows, columns=list(LABEL_TYPES)).astype(LABEL_TYPES)

    def save(
        self,
        decision: ReviewDecision,
        reviewer: str,
        replaces: Collection[int] = (),
        seen: Collection[str] | None = None,
        moved_from: str | None = None,
    ) -> SavedDecision:
        """Save a decision. It replaces another only if that entry's number is among `replaces`.

        `seen` has the keys of the evidence that the reviewer was shown; by default, all that there is.
        `moved_from` is another of the patient's operations, which is saved as having no SSI.
        """
        if seen is None:
            seen = keys_of(self.exhibits(decision.operation_id, moved_from))
        entries = [self.draft(decision, reviewer, seen)]
        if moved_from:
            cleared = ReviewDecision(moved_from, decision.patient_id, False, comment=decision.comment)
            entries.insert(0, self.draft(cleared, reviewer, seen))
        with self._lock, self.store.adding() as add:
            cases = [self.case(entry.decision.operation_id) for entry in entries]
            if all(_repeats(entry, case) for entry, case in zip(entries, cases, strict=True)):
                return cases[-1].history[-1]  # the same form, sent twice
            for entry, case in zip(entries, cases, strict=True):
                if case.standing and case.standing.number not in replaces:
                    raise ConflictError(entry.decision.operation_id, case.standing)
            origin = cases[-1].standing.moved_from if cases[-1].standing and decision.ssi else None
            return add(replace(entries[-1], moved_from=add(entries[0]).number if moved_from else origin))

    def save_second_read(
        self, decision: ReviewDecision, reviewer: str, seen: Collection[str] | None = None
    ) -> SavedDecision:
        """Save a second opinion on a colleague's decision, which stays in force."""
        entry = replace(self.draft(decision, reviewer, seen), second_read=True)
        with self._lock, self.store.adding() as add:
            case = self.case(decision.operation_id)
            if _repeats(entry, case):
                return case.history[-1]
            if decision.ssi is None:
                raise ChartsiftError("a second read needs an answer: SSI or No SSI")
            if not awaits_second_read(case, reviewer):
                raise ChartsiftError("this case does not wait for a second read by you")
            return add(entry)

    def draft(
        self, decision: ReviewDecision, reviewer: str, seen: Collection[str] | None = None
    ) -> SavedDecision:
        """Check a decision against its operation, and make the entry that would save it now."""
        operation = self.operation(decision.operation_id)
        if not reviewer.strip():
            raise ChartsiftError("a decision needs the reviewer's name")
        if decision.patient_id != operation.patient_id:
            raise ChartsiftError("the run has changed, and this operation is now another patient's")
        if onset := decision.onset:
            day, last = operation.operation_time.date(), operation.window_end.date()
            if onset < day:
                raise ChartsiftError(f"the date of the infection is before the operation, on {day}")
            if onset > last:
                raise ChartsiftError(f"the date of the infection is after the window, which ends on {last}")
            if onset > date.today() >= day:  # de-identified dates may lie ahead
                raise ChartsiftError("the date of the infection is in the future")
        basis = self.basis(operation)
        basis = basis if seen is None else basis._replace(seen=frozenset(seen))
        return SavedDecision(0, reviewer, datetime.now(UTC).replace(microsecond=0), decision, basis)

    def basis(self, operation: RunOperation, decided_on: date = date.max) -> DecisionBasis:
        """What a decision made on that day was about. Later evidence cannot have been seen."""
        if decided_on < operation.operation_time.date():  # de-identified dates may lie ahead
            decided_on = date.max
        seen = keys_of(self.exhibits(operation.operation_id), decided_on)
        return DecisionBasis(operation.operation_time, operation.procedure, operation.nhsn_category, seen)

    def find(self, operation_id: str, patient_id: str, basis: DecisionBasis) -> RunOperation | None:
        """Today's operation for the one that is described. An id alone proves nothing, as ids shift."""
        time, name = basis.operation_time, _spelling(basis.procedure)
        own = self._by_patient.get(patient_id, [])
        same = [one for one in own if (one.operation_time, _spelling(one.procedure)) == (time, name)]
        if len(same) == 1:
            return same[0]
        for one in same or own:
            # With its id unchanged, an operation may have had its hour or its wording corrected.
            is_retimed = (one.operation_time.date(), _spelling(one.procedure)) == (time.date(), name)
            is_renamed = one.operation_time == time and one.nhsn_category == basis.category
            if one.operation_id == operation_id and (
                is_retimed or (is_renamed and one.nhsn_category not in (None, OTHER))
            ):
                return one
        return None

    def _forget(self) -> None:
        self.reviewers: frozenset[str] = frozenset()  # all who have saved anything
        self._cases: dict[str, CaseFile] = {}
        self._strays: dict[tuple[Any, ...], SavedDecision] = {}
        self._owners: dict[int, str] = {}  # each entry's operation
        self._last: list[SavedDecision] = []
        self.changes += 1

    def _catch_up(self) -> None:
        entries = self.store.since(self._last[0].number if self._last else 0)
        if entries[: len(self._last)] != self._last:  # the file was replaced, as from a backup
            self._forget()
            entries = self.store.since()
        if fresh := entries[len(self._last) :]:
            for entry in self._completed(fresh):
                self._file(entry)
            self.reviewers |= {entry.reviewer for entry in fresh}
            self._last, self.changes = fresh[-1:], self.changes + 1

    def _completed(self, entries: list[SavedDecision]) -> Iterable[SavedDecision]:
        """Entries of format 1 are tied, once, to the operations that have their ids.

        Where a later release has already replaced their run, ids may have shifted. An entry is then tied
        only if its patient has no other operation.
        """
        bases, is_their_run = {}, self.run.manifest.format == 1
        for entry in entries:
            operation = self.operations.get(entry.decision.operation_id)
            if entry.basis or not operation or operation.patient_id != entry.decision.patient_id:
                continue
            if is_their_run or len(self._by_patient[operation.patient_id]) == 1:
                bases[entry.number] = self.basis(operation, entry.saved_at.astimezone().date())
        if bases:
            with suppress(ChartsiftError):  # a folder that cannot be written to can still be read
                self.store.record_bases(bases)
        return (replace(entry, basis=entry.basis or bases.get(entry.number)) for entry in entries)

    def _file(self, entry: SavedDecision) -> None:
        said, basis = entry.decision, entry.basis
        if not basis or not (operation := self.find(said.operation_id, said.patient_id, basis)):
            if not entry.second_read:
                self._strays[said.patient_id, *(basis[:2] if basis else [said.operation_id])] = entry
            return
        self._owners[entry.number] = name = operation.operation_id
        earlier = self._cases.get(name) or CaseFile()
        history = [*earlier.history, entry]
        if entry.second_read:
            self._cases[name] = replace(earlier, history=history, second_read=entry)
            return
        origin = self._owners.get(entry.moved_from or 0)
        if origin and (left := self._cases[origin]).standing and left.standing.number == entry.moved_from:
            # The rules go on giving that operation the notes on this infection, and those reopen nothing.
            exhibits = self.evidence.of(said.patient_id, origin)
            self._cases[origin] = replace(left, moved_to=name, new=_reopening(said, exhibits, basis.seen))
        new = frozenset[str]()
        if said.ssi is not None:
            new = _reopening(said, self.evidence.of(said.patient_id, name), basis.seen)
        self._cases[name] = CaseFile(history, entry, new=new, moved_from=origin)


def awaits_second_read(case: CaseFile, reviewer: str) -> bool:
    """Whether a colleague has decided the case, and this reviewer can still read it without prejudice."""
    has_read = any(entry.second_read or entry.reviewer == reviewer for entry in case.history)
    return case.ssi is not None and not case.new and not has_read


def migrate_decisions(folder: Path) -> None:
    """Tie decisions of format 1 to their operations and evidence, before the run beside them is replaced."""
    with suppress(ChartsiftError):  # a damaged run may be just what is being replaced
        if (folder / MANIFEST).is_file() and not all(entry.basis for entry in DecisionStore(folder).since()):
            Casebook(open_run(folder)).cases()


def _spelling(procedure: str) -> str:
    return "".join(filter(str.isalnum, procedure.casefold()))


def _repeats(entry: SavedDecision, case: CaseFile) -> bool:
    unsaved = (
        replace(last, number=0, saved_at=entry.saved_at, moved_from=None) for last in case.history[-1:]
    )
    return entry in unsaved


def _reopening(decision: ReviewDecision, exhibits: list[Exhibit], seen: frozenset[str]) -> frozenset[str]:
    """The keys of the evidence that reopens a decision, which are none if it still holds.

    Each day's note on a confirmed infection names it again. That case reopens only for what could change
    its report: a criterion that was not met before, or a deeper level.
    """
    new = [own for own in exhibits if own.decides and not own.is_among(seen)]
    if decision.ssi:
        old = [own for own in exhibits if own.is_among(seen)]
        met = {name for own in old for name in own.criteria}
        levels = {decision.depth, *(own.attributes.get("level") for own in old if own.decides)}
        deeper = DEPTHS[
            max((place + 1 for place, depth in enumerate(DEPTHS) if depth in levels), default=1) :
        ]
        if not any(set(own.criteria) - met or own.attributes.get("level") in deeper for own in new):
            return frozenset()
    return keys_of(new)

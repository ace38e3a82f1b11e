"""A run's operations in the order of review, with what reviewers have decided so far."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import pandas as pd

from chartsift.authoring.watched_files import stamp
from chartsift.errors import ChartsiftError
from chartsift.runs.folder import Run
from chartsift.surveillance.audit import AUDIT_FILE, open_audit
from chartsift.surveillance.review.casebook import Casebook, CaseFile, awaits_second_read
from chartsift.surveillance.review.learned_order import learned_scores
from chartsift.surveillance.review.verdicts import (
    DETAILS,
    FLAGGED,
    UNLABELLED,
    followed_until,
    procedure_titles,
)
from chartsift.tables import Column, Layout, ReadOptions, match_ids, read_table
from chartsift.tables.origin import is_synthetic
from chartsift.tables.spelling import spelt_alike
from chartsift.windows.follow_up import window_states
from chartsift.wording import counted_remarks

_SCORES = Layout(
    "scores",
    (
        Column("episode_id", "id", aliases=("operation_id",), required=True, filled=True, unique=True),
        Column("patient_id", "id"),
        Column("probability", "number", aliases=("score",), required=True),
        Column("flagged", "flag"),
        Column("reasons"),
    ),
)
_COLUMNS = ["operation_id", "patient_id", "operation_time", "procedure", "flag", *DETAILS, "window_end"]
_COLUMNS += ["rule_score", "nhsn_category", "criteria", "organisms", "specific_site", "last_record"]
_BY_RULES = {"rule_score": False, "strength": True, "evidence_count": False}
_BY_RULES |= {"operation_time": False, "operation_id": True}
ORDERS = {  # each column, and whether it ascends
    "score": {"probability": False, **_BY_RULES},
    "rules": _BY_RULES,
    "date": {"operation_time": False, "operation_id": True},
}
SECOND_READ, DISAGREEMENTS, AUDIT = "second_read", "disagreements", "audit"


@dataclass(frozen=True)
class WorklistFilters:
    """An empty value lets every operation through."""

    show: str = ""  # the name of a queue, such as flagged, reopened or ssi
    flag: str = ""  # the rules' label
    procedure: str = ""
    window: str = ""  # open or closed
    search: str = ""  # part of a patient's or an operation's id
    since: date | None = None
    until: date | None = None
    order: str = ""  # one of ORDERS
    reviewer: str = ""  # who is looking; nobody is offered a second read of their own decision


class Worklist:
    """The operations as a table to sort and filter. Operations are known by their rows in it."""

    def __init__(self, run: Run, scores: Path | None, options: ReadOptions | None) -> None:
        self.casebook = casebook = Casebook(run)
        given, self.topic = casebook.verdicts, casebook.topic
        self.synthetic = is_synthetic(given)
        rule = run.pack.episodes[self.topic]
        labels = [*(case.label for case in rule.cases), rule.no_record, rule.default]
        self.flags = list(dict.fromkeys(filter(None, labels)))
        table = given.reindex(columns=_COLUMNS)
        table["procedure"] = spelt_alike(procedure_titles(given)).fillna("")
        notes = casebook.evidence.deciding_notes()
        table["evidence_count"] = [len(notes.get(name, ())) for name in table["operation_id"]]
        table["strength"] = table["flag"].map({flag: place for place, flag in enumerate(self.flags)})
        table["window"] = window_states(table["window_end"], followed_until(run))
        table = table.join(_scores(scores, table, options))
        learned, self.remarks = (None, []) if scores else learned_scores(casebook)
        if learned is not None:  # it orders the list, and flags nothing
            table["probability"] = learned
        table["model_flagged"] = table["flagged"].astype("boolean").fillna(False).astype(bool)
        table["rules_flagged"], table["no_record"] = (given["status"] == own for own in (FLAGGED, UNLABELLED))
        table["flagged"] = table["model_flagged"] | table["rules_flagged"]
        self.table, self.scored = table, scores is not None or learned is not None
        self.procedures = sorted(set(table["procedure"]) - {""})
        unscored = "Operations with no model score, which come last in its order"
        self.remarks += counted_remarks({unscored: self.scored and table["probability"].isna().sum()})

        self._rows = {operation: row for row, operation in enumerate(table["operation_id"])}
        self._orders = {
            name: table.sort_values(list(keys), ascending=list(keys.values())).index.to_numpy()
            for name, keys in ORDERS.items()
        }
        self._known_queues: dict[str, tuple[int, dict[str, np.ndarray]]] = {}
        self._audit: tuple[object, np.ndarray] | None = None
        self._lock = Lock()
        casebook.cases()  # now, so that the first page does not wait for them

    def row_of(self, operation_id: str) -> int:
        return self._rows[self.casebook.operation(operation_id).operation_id]

    def operations(self, rows: Any) -> list[dict[str, Any]]:
        """These rows as records, with None for what is missing and the `case` of each."""
        cases, part = self.casebook.cases(), self.table.take(rows)
        values = part.to_numpy(object, copy=True)
        values[pd.isna(values)] = None
        records = [dict(zip(part.columns, row, strict=True)) for row in values]
        return [record | {"case": cases.get(record["operation_id"]) or CaseFile()} for record in records]

    def counts(self, filters: WorklistFilters) -> dict[str, int]:
        """How many operations of each queue pass the other filters."""
        matching = self._matching(filters)
        return {name: int((mask & matching).sum()) for name, mask in self._queues(filters.reviewer).items()}

    def select(self, filters: WorklistFilters) -> np.ndarray:
        """The rows that pass, in order."""
        order = self._order(filters)
        return order[self._passing(filters)[order]]

    def around(self, row: int, filters: WorklistFilters) -> tuple[np.ndarray, np.ndarray]:
        """The rows that pass before and after this one, which itself may no longer pass."""
        order = self._order(filters)
        passing, place = self._passing(filters)[order], int(np.flatnonzero(order == row)[0])
        return order[:place][passing[:place]], order[place + 1 :][passing[place + 1 :]]

    def next_waiting(self, row: int, filters: WorklistFilters) -> str | None:
        """The id of the next operation that needs an answer, which in the team's queues is every one."""
        _, later = self.around(row, filters)
        if filters.show not in (SECOND_READ, DISAGREEMENTS):
            later = later[self._queues(filters.reviewer)["unreviewed"][later]]
        return self.table["operation_id"].iloc[later[0]] if len(later) else None

    def _order(self, filters: WorklistFilters) -> np.ndarray:
        if filters.show == AUDIT:  # always as drawn, so that what has been read is a random sample
            return self._audit_places().argsort(kind="stable")
        return self._orders.get(filters.order, self._orders["score"])

    def _audit_places(self) -> np.ndarray:
        """Each row's place in the audit sample, or NaN. The sample is read again after any draw."""
        version = stamp([self.casebook.run.folder / AUDIT_FILE])
        if not self._audit or self._audit[0] != version:
            places = open_audit(self.casebook).sample().set_index("operation_id")["place"]
            self._audit = version, self.table["operation_id"].map(places.astype(float)).to_numpy(float)
        return self._audit[1]

    def _queues(self, reviewer: str) -> dict[str, np.ndarray]:
        """For each value of `show`, which rows are in it. They are worked out again after any save."""
        with self._lock:
            changes, cases = self.casebook.changes, self.casebook.cases()
            known = self._known_queues.get(reviewer)
            if not known or known[0] != changes or changes != self.casebook.changes:
                self._known_queues[reviewer] = known = changes, self._sort_into_queues(cases, reviewer)
            return known[1]

    def _sort_into_queues(self, cases: dict[str, CaseFile], reviewer: str) -> dict[str, np.ndarray]:
        rows = np.array([self._rows[name] for name in cases], int)

        def where(holds: Any) -> np.ndarray:
            mask = np.zeros(len(self.table), bool)
            mask[rows] = [bool(holds(case)) for case in cases.values()]
            return mask

        reopened = where(lambda case: case.new)
        waiting = reopened | ~where(lambda case: case.ssi is not None)
        return {
            "": np.ones_like(waiting),
            "flagged": reopened | (waiting & self.table["flagged"].to_numpy(bool)),
            "unreviewed": waiting,
            "reopened": reopened,
            "undecided": where(lambda case: case.standing and case.standing.decision.ssi is None),
            "ssi": where(lambda case: case.ssi),
            "no_ssi": where(lambda case: case.ssi is False),
            SECOND_READ: where(lambda case: awaits_second_read(case, reviewer)),
            DISAGREEMENTS: where(lambda case: case.is_disputed),
        }

    def _passing(self, filters: WorklistFilters) -> np.ndarray:
        queues = self._queues(filters.reviewer)
        if filters.show == AUDIT:
            return ~np.isnan(self._audit_places()) & self._matching(filters)
        return queues.get(filters.show, queues[""]) & self._matching(filters)

    def _matching(self, filters: WorklistFilters) -> np.ndarray:
        table = self.table
        tests: list[Any] = [np.ones(len(table), bool)]
        for name in ("flag", "procedure", "window"):
            if wanted := getattr(filters, name):
                tests.append(table[name] == wanted)
        if part := filters.search.strip():
            patient, operation = (
                table[name].str.contains(part, case=False, regex=False)
                for name in ("patient_id", "operation_id")
            )
            tests.append(patient | operation)
        if filters.since:
            tests.append(table["operation_time"] >= pd.Timestamp(filters.since))
        if filters.until:
            tests.append(table["operation_time"].dt.normalize() <= pd.Timestamp(filters.until))
        return np.logical_and.reduce([np.asarray(test, bool) for test in tests])


def _scores(path: Path | None, operations: pd.DataFrame, options: ReadOptions | None) -> pd.DataFrame:
    """A model's score for each operation. One that has the same id but another patient is left out."""
    columns = ["probability", "flagged", "reasons"]
    if path is None:
        return pd.DataFrame(np.nan, index=operations.index, columns=columns)
    scores, ids = read_table(path, _SCORES, options).set_index("episode_id"), operations["operation_id"]
    scores = scores.rename(match_ids(scores.index, ids)).reindex(ids).set_axis(operations.index)
    if "patient_id" in scores:
        theirs = scores["patient_id"].dropna()
        theirs = theirs.map(match_ids(theirs, operations["patient_id"]).get).fillna(theirs)
        scores = scores.drop(theirs.index[theirs != operations["patient_id"][theirs.index]])
    if scores["probability"].isna().all():
        raise ChartsiftError(f"{path}: has a score for none of the run's operations; check its ids")
    return scores.reindex(index=operations.index, columns=columns)

"""A run's operations in the order of review, with what reviewers have decided so far."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import pandas as pd

from chartsift.errors import ChartsiftError
from chartsift.evidence import NOTES_SOURCE
from chartsift.runs.folder import Run
from chartsift.surveillance.review.decisions import Decision, DecisionStore, Entry
from chartsift.surveillance.review.verdicts import (
    FLAGGED,
    episode_topic,
    followed_until,
    with_verdicts,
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
_COLUMNS = ["operation_id", "patient_id", "operation_time", "procedure", "flag", "depth", "patos", "onset"]
_BY_RULES = {"strength": True, "evidence_count": False, "operation_time": False, "operation_id": True}
ORDERS = {  # each column, and whether it ascends
    "score": {"probability": False, **_BY_RULES},
    "rules": _BY_RULES,
    "date": {"operation_time": False, "operation_id": True},
}
_UNREVIEWED, _NO_SSI, _SSI = -1, 0, 1


@dataclass(frozen=True)
class Filters:
    """An empty value lets every operation through."""

    show: str = ""  # flagged (and unreviewed), unreviewed, ssi or no_ssi
    flag: str = ""  # the rules' label
    procedure: str = ""
    window: str = ""  # open or closed
    search: str = ""  # part of a patient's or an operation's id
    since: date | None = None
    until: date | None = None
    order: str = ""  # one of ORDERS


class Worklist:
    def __init__(self, run: Run, scores: Path | None, options: ReadOptions | None) -> None:
        self.store, self.topic = DecisionStore(run.folder), episode_topic(run)
        given = with_verdicts(run)
        self.synthetic = is_synthetic(given)
        rule = run.pack.episodes[self.topic]
        self.flags = list(
            dict.fromkeys(
                [*(case.label for case in rule.cases), *filter(None, [rule.default, rule.no_record])]
            )
        )
        table = given.reindex(columns=[*_COLUMNS, "window_end"])
        table["procedure"] = spelt_alike(table["procedure"].astype("string")).fillna("")
        counted = run.table(
            "evidence",
            ["operation_id", "source_id", "criteria", "start"],
            topic=[self.topic],
            source=[NOTES_SOURCE],
        )
        notes: dict[str, set[str]] = {}
        for operation, note, criteria, start in counted.to_numpy():
            if pd.isna(start) or len(criteria):  # a note's verdict, or words that meet a criterion
                notes.setdefault(operation, set()).add(note)
        table["evidence"] = [notes.get(operation, set()) for operation in table["operation_id"]]
        table["evidence_count"] = table["evidence"].map(len)
        table["strength"] = table["flag"].map({flag: place for place, flag in enumerate(self.flags)})
        table["window"] = window_states(table["window_end"], followed_until(run))
        table = table.join(_scores(scores, table, options))
        table["flagged"] = table["flagged"].astype("boolean").fillna(False) | (given["status"] == FLAGGED)
        self.table, self.scored = table, scores is not None
        self.procedures = sorted(set(table["procedure"]) - {""})
        unscored = "Operations with no model score, which come last in its order"
        self.remarks = counted_remarks({unscored: self.scored and table["probability"].isna().sum()})

        self._rows = {operation: row for row, operation in enumerate(table["operation_id"])}
        self._patients = table["patient_id"].tolist()
        self._orders = {
            name: table.sort_values(list(keys), ascending=list(keys.values())).index.to_numpy()
            for name, keys in ORDERS.items()
        }
        self._entries: dict[int, Entry] = {}
        self._states = np.full(len(table), _UNREVIEWED)
        self._last_seen: list[Entry] = []
        self._lock = Lock()

    def row_of(self, operation_id: str) -> int:
        if operation_id not in self._rows:
            raise ChartsiftError(f'this run has no operation "{operation_id}"')
        return self._rows[operation_id]

    def operations(self, rows: Any) -> list[dict[str, Any]]:
        """With None for what is missing, and the latest `entry` on each."""
        self._catch_up()
        part = self.table.take(rows)
        records = part.astype(object).where(part.notna(), None).to_dict("records")
        return [record | {"entry": self._entries.get(row)} for row, record in zip(rows, records, strict=True)]

    def counts(self) -> dict[str, int]:
        """For each value of `Filters.show`."""
        return {name: int(mask.sum()) for name, mask in self._shown().items()}

    def select(self, filters: Filters) -> np.ndarray:
        """The rows that pass, in order."""
        order = self._order(filters)
        return order[self._passing(filters)[order]]

    def around(self, row: int, filters: Filters) -> tuple[np.ndarray, np.ndarray]:
        """The rows that pass before and after this one, which itself may no longer pass."""
        order = self._order(filters)
        passing, place = self._passing(filters)[order], int(np.flatnonzero(order == row)[0])
        return order[:place][passing[:place]], order[place + 1 :][passing[place + 1 :]]

    def next_unreviewed(self, row: int, filters: Filters) -> str | None:
        _, later = self.around(row, filters)
        waiting = later[self._states[later] == _UNREVIEWED]
        return self.table["operation_id"].iloc[waiting[0]] if len(waiting) else None

    def save(self, decision: Decision, reviewer: str, replaces: int | None) -> Entry:
        row = self.row_of(decision.operation_id)
        if decision.patient_id != self._patients[row]:
            raise ChartsiftError("the run has changed, and this operation is now another patient's")
        day = self.table["operation_time"].iloc[row].date()
        if decision.onset and decision.onset < day:
            raise ChartsiftError(f"the date of the infection is before the operation, on {day}")
        if decision.onset and decision.onset > date.today() >= day:  # de-identified dates may lie ahead
            raise ChartsiftError("the date of the infection is in the future")
        return self.store.save(decision, reviewer, replaces)

    def _order(self, filters: Filters) -> np.ndarray:
        return self._orders.get(filters.order, self._orders["score"])

    def _shown(self) -> dict[str, np.ndarray]:
        self._catch_up()
        waiting = self._states == _UNREVIEWED
        return {
            "": np.ones_like(waiting),
            "flagged": waiting & self.table["flagged"].to_numpy(bool),
            "unreviewed": waiting,
            "ssi": self._states == _SSI,
            "no_ssi": self._states == _NO_SSI,
        }

    def _passing(self, filters: Filters) -> np.ndarray:
        table, shown = self.table, self._shown()
        tests = [shown.get(filters.show, shown[""])]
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

    def _catch_up(self) -> None:
        """Take in what any tab or process has saved since the last look."""
        with self._lock:
            seen = self._last_seen
            entries = self.store.since(seen[0].number if seen else 0)
            if seen and entries[:1] != seen:  # the file was replaced, as from a backup
                self._entries, self._states = {}, np.full(len(self.table), _UNREVIEWED)
                entries = self.store.since(0)
            for entry in entries:
                decision, row = entry.decision, self._rows.get(entry.decision.operation_id)
                if row is None:
                    continue
                if decision.patient_id == self._patients[row]:
                    self._entries[row] = entry
                    self._states[row] = _UNREVIEWED if decision.ssi is None else decision.ssi
                else:  # made when the id was another patient's
                    self._entries.pop(row, None)
                    self._states[row] = _UNREVIEWED
            self._last_seen = entries[-1:]


def _scores(path: Path | None, operations: pd.DataFrame, options: ReadOptions | None) -> pd.DataFrame:
    """In the order of the operations. A score for another patient's operation of the same id is none."""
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


def reviewed_labels(run: Run) -> tuple[pd.DataFrame, int]:
    """The labels to export, and how many were held back because their id is now another patient's."""
    labels = DecisionStore(run.folder).labels()
    if run.operations is None or labels.empty:
        return labels, 0
    now = labels["operation_id"].map(run.operations.set_index("operation_id")["patient_id"])
    strays = (now.notna() & (now != labels["patient_id"])).astype(bool)
    return labels[~strays], int(strays.sum())

"""Reviewers' decisions, kept in the run folder. Nothing is ever changed: each save adds an entry."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, fields
from datetime import UTC, date, datetime
from pathlib import Path

import pandas as pd
from filelock import FileLock

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.formats import check_format
from chartsift.tables import atomic_file

FILE_NAME = "decisions.sqlite"
FORMAT = 1
DEPTHS = ("superficial", "deep", "organ_space")

_SCHEMA = (
    """CREATE TABLE entries (
        number INTEGER PRIMARY KEY, reviewer TEXT NOT NULL, saved_at TEXT NOT NULL,
        operation_id TEXT NOT NULL, patient_id TEXT NOT NULL,
        ssi INTEGER, depth TEXT, patos INTEGER, onset TEXT, comment TEXT NOT NULL)""",
    "CREATE INDEX entries_by_operation ON entries (operation_id, number)",
    f"PRAGMA user_version = {FORMAT}",
)


@dataclass(frozen=True)
class Decision:
    """What a reviewer says of one operation. `ssi=None` leaves it, or makes it again, unreviewed."""

    operation_id: str
    patient_id: str
    ssi: bool | None
    depth: str | None = None
    patos: bool | None = None
    onset: date | None = None
    comment: str = ""

    def __post_init__(self) -> None:
        if self.depth is not None and self.depth not in DEPTHS:
            raise ChartsiftError(f'the depth cannot be "{self.depth}"{did_you_mean(self.depth, DEPTHS)}')
        if not self.ssi and (self.depth or self.patos or self.onset):
            raise ChartsiftError("only an SSI has a depth, a date or PATOS")


@dataclass(frozen=True)
class Entry:
    """A saved decision. Numbers rise in the order of saving; `saved_at` is in UTC."""

    number: int
    reviewer: str
    saved_at: datetime
    decision: Decision


class ConflictError(ChartsiftError):
    """Someone saved a decision on this operation after the reviewer last looked."""

    def __init__(self, latest: Entry) -> None:
        super().__init__(
            f"{latest.reviewer} saved a decision on operation {latest.decision.operation_id} at "
            f"{latest.saved_at:%Y-%m-%d %H:%M} UTC, after you opened it; read it, then save again"
        )
        self.latest = latest


class DecisionStore:
    """Each call opens its own connection, so threads and processes may share a store."""

    def __init__(self, run_folder: Path | str) -> None:
        self.path = Path(run_folder) / FILE_NAME

    def save(self, decision: Decision, reviewer: str, replaces: int | None = None) -> Entry:
        """Add an entry. `replaces` is the number of the latest entry that the reviewer has seen, if any."""
        if not reviewer.strip():
            raise ChartsiftError("a decision needs the reviewer's name")
        if not self.path.exists():
            self._create()
        with self._connection() as database:
            database.execute("BEGIN IMMEDIATE")  # one writer at a time, from the check to the insert
            rows = database.execute(
                "SELECT * FROM entries WHERE operation_id = ? ORDER BY number DESC", [decision.operation_id]
            ).fetchall()
            latest = _entry(rows[0]) if rows else None
            if latest and (latest.decision, latest.reviewer) == (decision, reviewer):
                return latest  # the same form, sent twice
            if latest and latest.number != replaces:
                raise ConflictError(latest)
            now = datetime.now(UTC).replace(microsecond=0)
            values = vars(decision) | {"onset": decision.onset and f"{decision.onset:%Y-%m-%d}"}
            number = database.execute(
                "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [reviewer, now.isoformat(), *values.values()],
            ).lastrowid
            database.execute("COMMIT")
        assert number is not None
        return Entry(number, reviewer, now, decision)

    def history(self, operation_id: str) -> list[Entry]:
        """Every entry on an operation, the latest first."""
        return self._select("operation_id = ? ORDER BY number DESC", operation_id)

    def current(self) -> dict[str, Entry]:
        """The latest entry on each operation that has one, by operation id."""
        latest = self._select("number IN (SELECT max(number) FROM entries GROUP BY operation_id)")
        return {entry.decision.operation_id: entry for entry in latest}

    def since(self, number: int) -> list[Entry]:
        """The entry with this number and all later ones, in the order of saving."""
        return self._select("number >= ? ORDER BY number", number)

    def labels(self) -> pd.DataFrame:
        """A row for each reviewed operation and for no other, with `label` 1 for an SSI and 0 for none."""
        rows = [
            vars(entry.decision) | {"reviewer": entry.reviewer, "reviewed_at": entry.saved_at.isoformat()}
            for entry in self.current().values()
            if entry.decision.ssi is not None
        ]
        columns = [*(field.name for field in fields(Decision)), "reviewer", "reviewed_at"]
        types = dict.fromkeys(columns, "string") | {"ssi": "int64", "patos": "boolean"}
        table = pd.DataFrame(rows, columns=columns).astype(types | {"onset": "datetime64[us]"})
        return table.rename(columns={"ssi": "label"})

    def _select(self, condition: str, *values: str | int) -> list[Entry]:
        if not self.path.exists():  # reading leaves no file behind
            return []
        with self._connection() as database:
            rows = database.execute(f"SELECT * FROM entries WHERE {condition}", values)
            return [_entry(row) for row in rows]

    def _create(self) -> None:
        """The file appears with its table in it, so an empty one can only be a damaged one."""
        try:
            with FileLock(self.path.with_name(f".{FILE_NAME}.lock")):
                if not self.path.exists():
                    with atomic_file(self.path) as draft, closing(sqlite3.connect(draft)) as database:
                        database.executescript(";".join(_SCHEMA))
        except (OSError, sqlite3.Error) as error:
            raise ChartsiftError(f"{self.path}: the decisions cannot be read or saved: {error}") from None

    def _check(self, database: sqlite3.Connection) -> None:
        (found,) = database.execute("PRAGMA user_version").fetchone()
        if not found:
            raise ChartsiftError(
                f"{self.path}: is damaged: it is empty, or holds no table of decisions; "
                "restore it from a backup, or delete it to start the review again"
            )
        check_format(self.path, found, FORMAT)

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """SQLite's default journal, not WAL: it works on network drives, and a copy of the file is whole."""
        try:
            with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as database:
                self._check(database)
                yield database
        except sqlite3.Error as error:
            raise ChartsiftError(f"{self.path}: the decisions cannot be read or saved: {error}") from None


def _entry(row: tuple) -> Entry:
    number, reviewer, saved_at, operation_id, patient_id, ssi, depth, patos, onset, comment = row
    decision = Decision(
        operation_id,
        patient_id,
        None if ssi is None else bool(ssi),
        depth,
        None if patos is None else bool(patos),
        onset and date.fromisoformat(onset),
        comment,
    )
    return Entry(number, reviewer, datetime.fromisoformat(saved_at), decision)

"""The file of reviewers' decisions in a run's folder. Each save adds an entry, and no answer is ever changed.

The file knows nothing of the run beside it. `casebook` says which operation of that run each entry is about.
"""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.formats import check_format
from chartsift.tables import atomic_file

FILE_NAME = "decisions.sqlite"
FORMAT = 2
DEPTHS = ("superficial", "deep", "organ_space")
DETECTIONS = ("admission", "post_discharge", "readmission", "readmission_elsewhere")
SSI_DETAILS = ("depth", "patos", "onset", "specific_site", "organism", "detected")

_FORMAT_1 = (
    """CREATE TABLE entries (
        number INTEGER PRIMARY KEY, reviewer TEXT NOT NULL, saved_at TEXT NOT NULL,
        operation_id TEXT NOT NULL, patient_id TEXT NOT NULL,
        ssi INTEGER, depth TEXT, patos INTEGER, onset TEXT, comment TEXT NOT NULL)""",
    "PRAGMA user_version = 1",
)
_ADDED_IN_FORMAT_2 = dict.fromkeys(
    ("specific_site", "organism", "detected", "operation_time", "procedure", "category", "seen"), "TEXT"
) | dict.fromkeys(("second_read", "moved_from"), "INTEGER")


@dataclass(frozen=True)
class ReviewDecision:
    """What a reviewer says of one operation. `ssi=None` leaves it, or makes it again, unreviewed."""

    operation_id: str
    patient_id: str
    ssi: bool | None
    depth: str | None = None
    patos: bool | None = None
    onset: date | None = None
    comment: str = ""
    specific_site: str | None = None
    organism: str | None = None  # "" says that there is none, and None that nobody was asked
    detected: str | None = None

    def __post_init__(self) -> None:
        for noun, value, known in (("depth", self.depth, DEPTHS), ("detection", self.detected, DETECTIONS)):
            if value is not None and value not in known:
                raise ChartsiftError(f'the {noun} cannot be "{value}"{did_you_mean(value, known)}')
        if not self.ssi and any(getattr(self, name) for name in SSI_DETAILS):
            raise ChartsiftError("only an SSI has a depth, a date, PATOS, a site, an organism or a detection")


class DecisionBasis(NamedTuple):
    """What a decision was about: the operation itself, and the keys of the evidence that it then had."""

    operation_time: datetime
    procedure: str
    category: str | None
    seen: frozenset[str]


@dataclass(frozen=True)
class SavedDecision:
    """An entry of the file. Numbers rise in the order of saving, and `saved_at` is in UTC."""

    number: int
    reviewer: str
    saved_at: datetime
    decision: ReviewDecision
    basis: DecisionBasis | None  # format 1 recorded none
    second_read: bool = False  # a blind second opinion, which replaces nothing
    moved_from: int | None = None  # the entry that took this infection off another operation


class DecisionStore:
    """Each call opens its own connection, so threads and processes may share a store."""

    def __init__(self, run_folder: Path | str) -> None:
        self.path = Path(run_folder) / FILE_NAME

    def since(self, number: int = 0) -> list[SavedDecision]:
        """The entry with this number and all later ones, in the order of saving."""
        if not self.path.exists():  # reading leaves no file behind
            return []
        with self._connection() as database:
            rows = database.execute("SELECT * FROM entries WHERE number >= ? ORDER BY number", [number])
            names = [column[0] for column in rows.description]
            return [_entry(dict(zip(names, row, strict=True))) for row in rows]

    @contextmanager
    def adding(self) -> Iterator[Callable[[SavedDecision], SavedDecision]]:
        """Give a function that adds an entry, and returns it with its number.

        Nobody else can save until the block ends, so what it checks stays true. All is saved, or nothing.
        """
        with self._transaction() as database:

            def add(entry: SavedDecision) -> SavedDecision:
                row = _row(entry)
                names, places = ", ".join(row), ", ".join("?" * len(row))
                added = database.execute(f"INSERT INTO entries ({names}) VALUES ({places})", [*row.values()])
                assert added.lastrowid is not None
                return replace(entry, number=added.lastrowid)

            yield add

    def record_bases(self, bases: Mapping[int, DecisionBasis]) -> None:
        """Complete entries of format 1, which are given by their numbers."""
        with self._transaction() as database:
            database.executemany(
                "UPDATE entries SET operation_time = :operation_time, procedure = :procedure, "
                "category = :category, seen = :seen WHERE number = :number AND operation_time IS NULL",
                [_basis_row(basis) | {"number": number} for number, basis in bases.items()],
            )

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        """A new file begins as format 1 too, so there is one way to the present format."""
        if not self.path.exists():
            self._create()
        with self._connection() as database:
            database.execute("BEGIN IMMEDIATE")
            if database.execute("PRAGMA user_version").fetchone() == (1,):
                for name, kind in _ADDED_IN_FORMAT_2.items():
                    database.execute(f"ALTER TABLE entries ADD COLUMN {name} {kind}")
                database.execute(f"PRAGMA user_version = {FORMAT}")
                database.execute("COMMIT")  # or a reader inside the block could be kept waiting
                database.execute("BEGIN IMMEDIATE")
            yield database
            database.execute("COMMIT")

    def _create(self) -> None:
        """The file appears with its table in it, so an empty one can only be a damaged one."""
        try:
            with FileLock(self.path.with_name(f".{FILE_NAME}.lock")):
                if not self.path.exists():
                    with atomic_file(self.path) as draft, closing(sqlite3.connect(draft)) as database:
                        database.executescript(";".join(_FORMAT_1))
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


def _basis_row(basis: DecisionBasis) -> dict[str, Any]:
    as_text = {"operation_time": basis.operation_time.isoformat(), "seen": " ".join(sorted(basis.seen))}
    return basis._asdict() | as_text


def _row(entry: SavedDecision) -> dict[str, Any]:
    onset = entry.decision.onset
    row = vars(entry.decision) | {"onset": onset and f"{onset:%Y-%m-%d}"}
    row |= {"reviewer": entry.reviewer, "saved_at": entry.saved_at.isoformat()}
    row |= {"second_read": entry.second_read, "moved_from": entry.moved_from}
    return row | (_basis_row(entry.basis) if entry.basis else {})


def _entry(row: dict[str, Any]) -> SavedDecision:
    """A row of format 1 lacks the later columns."""
    said = {name: row.get(name) for name in ("operation_id", "patient_id", "ssi", "comment", *SSI_DETAILS)}
    said |= {name: bool(row[name]) for name in ("ssi", "patos") if row[name] is not None}
    said["onset"] = row["onset"] and date.fromisoformat(row["onset"])
    basis = None
    if time := row.get("operation_time"):
        seen = frozenset(row["seen"].split())
        basis = DecisionBasis(datetime.fromisoformat(time), row["procedure"], row["category"], seen)
    return SavedDecision(
        row["number"],
        row["reviewer"],
        datetime.fromisoformat(row["saved_at"]),
        ReviewDecision(**said),  # type: ignore[arg-type]
        basis,
        bool(row.get("second_read")),
        row.get("moved_from"),
    )

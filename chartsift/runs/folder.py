"""Opens the folder that `chartsift run` wrote."""

import json
from collections.abc import Collection, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import pyarrow as pa
from pyarrow import parquet
from pydantic import BaseModel

from chartsift.ehr.sources import TableSpec
from chartsift.episodes.procedure_counts import ProcedureCounts
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.formats import check_format
from chartsift.rules.loading import Pack, load_pack
from chartsift.runs.commit import finish_commit
from chartsift.runs.format_1 import evidence_of_format_1
from chartsift.runs.intake import note_batches, notes_layout
from chartsift.runs.latest_notes import NotesGoneError, latest_notes
from chartsift.runs.ledger import KEPT, LEDGER, LEDGER_COLUMNS
from chartsift.tables import ReadOptions, Zones
from chartsift.tables.chunks import BLOCK_SIZE
from chartsift.tables.folders import MANIFEST, RULES, is_run
from chartsift.tables.layout import VerbatimOptions
from chartsift.tables.readers import to_frame
from chartsift.tables.written import part_of, read_written, scan_written

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 2
OPERATIONS_COPY = "run_operations.parquet"


def table_file(name: str, table_format: str) -> str:
    """The file name of a run's table. The evidence has lists in its cells, which only Parquet can hold."""
    return f"{name}.{'parquet' if name == 'evidence' or name.startswith(KEPT) else table_format}"


def table_parts(path: Path) -> list[Path]:
    """A table's files. An update turns a large Parquet table into a folder of parts."""
    return (path.is_dir() and sorted(path.glob("part-*.parquet"))) or [path]


class NoteSource(BaseModel):
    """Where notes were read from, and how."""

    address: str
    options: TableSpec | ReadOptions


class Manifest(BaseModel):
    format: int = FORMAT
    rules: str
    rules_hash: str
    engine: str
    stages: dict[str, str] = {}  # the name and fingerprint of each of the user's; never loaded from here
    versions: dict[str, str]
    notes: str | None  # an absolute path or glob, or a database URL without its password
    notes_hash: str
    options: TableSpec | ReadOptions  # the first where a study filters its notes, or looks up a column
    # Whether offsets index the plain text of each note's latest version. Release 0.1 read notes verbatim.
    plain_text: bool = False
    operations: str | None
    latest_note_time: datetime | None
    latest_event_time: datetime | None = None
    table_format: Literal["parquet", "csv"]
    counts: dict[str, int]
    labels: dict[str, dict[str, dict[str, int]]]  # table, topic, label
    columns: dict[str, dict[str, str]]  # each table's types, which CSV does not keep
    procedures: ProcedureCounts = ProcedureCounts()
    tables: dict[str, str] = {}  # where each further table, such as cultures, was read from
    table_columns: dict[str, str] = {}  # the names that were given for columns which only those tables have
    events: dict[str, int] = {}  # how many events each of those gave, on patients who have operations
    remarks: list[str] = []  # on values of those tables that could not be used
    study: str | None = None  # the study file that the run was made from
    kept: dict[str, int] = {}  # the rows of each table that is kept for updates
    date_orders: dict[str, str] = {}  # for each table whose dates showed one
    updates: int = 0  # how many times `--update` has written the run
    # Updates copy the notes that they read. `notes` and these are where the others were seen, latest first.
    earlier_sources: list[NoteSource] = []


@dataclass
class Run:
    """The folder that `chartsift run` wrote, as `open_run` gives it. Its tables are read on request.

    Attributes:
        folder: Where the run is.
        manifest: How the run was made, with the `counts` of its rows and of its `labels`.
    """

    folder: Path
    manifest: Manifest

    @cached_property
    def pack(self) -> Pack:
        """The rules as they were when the run was made."""
        return load_pack(self.folder / RULES)

    @cached_property
    def operations(self) -> "pd.DataFrame | None":
        """With all the columns of the user's table; None if the run had none."""
        if self.manifest.operations is None:
            return None
        rows = self.manifest.counts.get("operations", 0)
        return to_frame(read_written(self.folder / OPERATIONS_COPY, rows=rows))

    @property
    def sources(self) -> list[NoteSource]:
        """Where to look for the notes of which the run has no copy."""
        if self.manifest.notes is None:
            return []
        first = NoteSource(address=self.manifest.notes, options=self.manifest.options)
        return [first, *self.manifest.earlier_sources]

    def path(self, table: str) -> Path:
        return self.folder / table_file(table, self.manifest.table_format)

    def table(self, name: str, columns: list[str] | None = None, **among: Collection[Any]) -> "pd.DataFrame":
        """Read one of the run's tables, or a part of it, as in `table("mentions", note_id=ids)`.

        Args:
            name: The table's name, such as "mentions", "documents", "episodes", "evidence" or "errors".
            columns: The only columns to read. By default all are read.
            **among: For any column, the values of the rows to keep.

        Returns:
            The table, with the types that it was written with. Its ids are text.
        """
        return to_frame(self.arrow_table(name, columns, **among))

    def arrow_table(self, name: str, columns: list[str] | None = None, **among: Collection[Any]) -> pa.Table:
        """The same as `table`, as an Arrow table."""
        if name == "evidence" and name not in self.manifest.columns:
            return part_of(self._evidence_of_format_1, columns, among)
        if name not in self.manifest.columns and name not in self.manifest.kept:
            raise ChartsiftError(
                f'{self.folder}: no table "{name}"{did_you_mean(name, self.manifest.columns)}'
            )
        types = self.manifest.columns.get(name)
        if types and (unknown := [own for own in [*(columns or ()), *among] if own not in types]):
            raise ChartsiftError(
                f'{self.folder}: "{name}" has no column "{unknown[0]}"{did_you_mean(unknown[0], types)}'
            )
        return pa.concat_tables(
            read_written(path, types, columns, among, rows) for path, rows in self.parts(name).items()
        )

    def parts(self, name: str) -> dict[Path, int]:
        """A table's files, each with the number of rows that it should have."""
        *others, last = table_parts(self.path(name))
        rows = {path: _parquet_rows(path) for path in others}
        total = self.manifest.kept.get(name, self.manifest.counts.get(name, 0))
        if len(others) and sum(rows.values()) + _parquet_rows(last) != total:
            raise ChartsiftError(
                f"{self.path(name)}: is damaged: its parts do not add up to the {total:,} rows that were "
                "written; restore it from a copy"
            )
        return rows | {last: total - sum(rows.values())}

    def scan(self, name: str, columns: list[str] | None = None) -> Iterator[pa.Table]:
        """One of the Parquet tables, a piece at a time."""
        for path, rows in self.parts(name).items():
            yield from scan_written(path, None, columns, rows)

    @cached_property
    def _evidence_of_format_1(self) -> pa.Table:
        return evidence_of_format_1(self.arrow_table("documents"), self.arrow_table("episodes"))

    def note_options(self, source: Any = None, given: ReadOptions | None = None) -> ReadOptions:
        """How to read the run's notes. Another `source` may use our column names, or the `given` options."""
        own = self.manifest.options
        if not self.manifest.plain_text:
            own = VerbatimOptions(**own.model_dump())
        if source is None:
            return own
        changes = given.model_dump(exclude_none=True) if given else {}
        columns = {ours: f"{theirs}|{ours}" for ours, theirs in own.columns.items()}
        return own.model_copy(update=changes | {"columns": columns | changes.get("columns", {})})

    def note_tables(
        self, source: Any = None, given: ReadOptions | None = None, **among: Collection[str]
    ) -> Iterator[pa.Table]:
        """The notes that the run read, streamed again from their source, or from `source` if they moved.

        Of a run that was updated, each note comes in its latest version, from wherever that is.
        """
        layout = notes_layout(self.manifest.operations is not None)
        options = self.note_options(source, given)
        if self.manifest.updates:
            listed = {name: values for name, values in among.items() if name in LEDGER_COLUMNS.names}
            wanted = self.arrow_table(LEDGER, ["digest"], **listed)["digest"].to_numpy()
            found = latest_notes(self, wanted, None if source is None else (source, options))
            # Whoever names a source may need only the notes that it has.
            with nullcontext() if source is None else suppress(NotesGoneError):
                yield from (part_of(table, None, among) for table in found)
            return
        source = self.manifest.notes if source is None else source
        for batch in note_batches(source, layout, options, Zones(), BLOCK_SIZE):
            yield part_of(batch.notes, None, among)

    def notes(self, source: Any = None, **among: Collection[str]) -> "pd.DataFrame":
        """Read the run's notes again, or a part of them, as in `notes(patient_id=ids)`.

        Each call is one pass over the source.

        Args:
            source: Where the notes are, if they have moved since the run.
            **among: For any column, the values of the rows to keep.

        Returns:
            A row for each note. `text` is what the offsets index, so markup is converted as in the run.
        """
        return to_frame(pa.concat_tables(self.note_tables(source, None, **among)))


def _parquet_rows(path: Path) -> int:
    try:
        return parquet.read_metadata(path).num_rows
    except (pa.ArrowInvalid, OSError):
        raise ChartsiftError(f"{path}: is missing or damaged; restore it from a copy") from None


def open_run(folder: Path | str) -> Run:
    r"""Open the folder that the `chartsift run` command wrote.

    Args:
        folder: The folder that was given as `--out`.

    Returns:
        A `Run`, whose `table` and `notes` read what you ask for.

    Raises:
        ChartsiftError: The folder holds no run, or one that is unfinished or damaged.

    Example:
        >>> import chartsift, pathlib, subprocess, sys
        >>> _ = pathlib.Path("notes.csv").write_text("note_id,text\nn1,Pus from the incision.")
        >>> command = [sys.executable, "-m", "chartsift", "run", "notes.csv", "--out", "march"]
        >>> _ = subprocess.run(command, check=True, capture_output=True)
        >>> chartsift.open_run("march").table("documents", ["note_id", "label"])
          note_id     label
        0      n1  positive
    """
    folder = Path(folder)
    finish_commit(folder)
    if not (folder / MANIFEST).is_file():
        if is_run(folder):
            raise ChartsiftError(f"{folder}: the run is not finished; repeat its command to resume it")
        raise ChartsiftError(
            f"{folder}: not a run's folder; make one with: chartsift run NOTES --out {folder}"
        )
    try:
        content = json.loads((folder / MANIFEST).read_bytes())
        check_format(folder, int(content["format"]), FORMAT)
        return Run(folder, Manifest.model_validate(content))
    except ChartsiftError:
        raise
    except (ValueError, LookupError, TypeError):
        raise ChartsiftError(f"{folder / MANIFEST}: not the manifest of a run, or damaged") from None

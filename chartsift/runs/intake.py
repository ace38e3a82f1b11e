"""Cuts a source of notes into batches of even size, setting aside the rows that cannot be read."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.ehr.sources import Table, TableSpec, locate
from chartsift.evidence import note_records
from chartsift.nlp.note_tables import NoteTables
from chartsift.tables import NOTES, Layout, ReadOptions, Zones
from chartsift.tables.chunks import Chunk
from chartsift.tables.readers import missing, stream_chunks, with_all_columns

MAX_NOTE_BYTES = 20_000_000
NOTE_COLUMNS = [column.name for column in NOTES.columns]
ERRORS = pa.schema(
    {
        "note_id": pa.string(),
        "patient_id": pa.string(),
        "file": pa.string(),
        "row": pa.int64(),
        "error": pa.string(),
    }
)
NO_TEXT = missing("text")
_ROW_BYTES = 60  # what a note costs however short it is


@dataclass
class NoteBatch:
    rows: pa.Table  # the columns of notes and of errors; `error` is null in the sound rows
    progress: float | None = None
    # What the reader has counted since the last batch, such as the notes that it converted.
    counts: Counter[str] = field(default_factory=Counter)

    @cached_property
    def notes(self) -> pa.Table:
        """The rows to read. A note that only lacks text is reported, but keeps its place as an empty one."""
        notes, errors = self.rows.select(NOTE_COLUMNS), self.rows["error"]
        if errors.null_count < len(errors):
            notes = notes.filter(pc.equal(errors, NO_TEXT).fill_null(True))
            notes = notes.drop_columns("text").append_column("text", notes["text"].fill_null(""))
        return notes.combine_chunks()

    @cached_property
    def packed(self) -> pa.Buffer:
        """The notes alone. Pickling a slice would copy all that it was cut from."""
        return pack_table(self.notes)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.packed).hexdigest()

    def completed(self, tables: NoteTables, for_episodes: bool) -> NoteTables:
        """The engine's tables with all the batch's errors and, for episodes, a record of each note."""
        records = [note_records(self.notes)] if for_episodes else []
        return tables._replace(
            errors=self.errors(tables.errors), evidence=pa.concat_tables([tables.evidence, *records])
        )

    def errors(self, failures: pa.Table) -> pa.Table:
        """The rows set aside, and those that the engine failed on, in the order of the source."""
        failed = failures["error"].take(pc.index_in(self.rows["note_id"], failures["note_id"]))
        error = pc.coalesce(self.rows["error"], failed)
        return self.rows.select(ERRORS.names[:-1]).append_column("error", error).filter(error.is_valid())


def error_line(row: Mapping[Any, Any]) -> str:
    """A row of the errors table, as a message."""
    return f"{row['file']}: row {row['row']}: {row['error']}"


def pack_table(table: pa.Table, compression: str | None = None) -> pa.Buffer:
    sink, options = (
        pa.BufferOutputStream(),
        pa.ipc.IpcWriteOptions(compression=compression, use_threads=False),
    )
    with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
        writer.write_table(table)
    return sink.getvalue()


def unpack_table(packed: Any) -> pa.Table:
    return pa.ipc.open_stream(packed).read_all()


def joined_cells(table: pa.Table, names: Iterable[str]) -> pa.ChunkedArray:
    """One text for each row, which is the same for rows that agree in these columns."""
    return pc.binary_join_element_wise(*(table[name].cast(pa.string()).fill_null("") for name in names), "\0")


def notes_layout(for_episodes: bool) -> Layout:
    """A note can only count towards an operation if it has a patient and a time."""
    return NOTES.requiring("patient_id", "note_time") if for_episodes else NOTES


def with_repeats(layout: Layout) -> Layout:
    """The layout for a reader that itself chooses among the rows that have one id."""
    return replace(layout, columns=tuple(replace(column, unique=False) for column in layout.columns))


def checked_rows(chunk: Chunk) -> pa.Table:
    """The chunk as the rows of a batch."""
    table = with_all_columns(chunk, NOTES)
    too_long = pc.greater(pc.binary_length(table["text"]), MAX_NOTE_BYTES)
    chunk.report(too_long, f"the note is larger than the limit of {MAX_NOTE_BYTES // 1_000_000} MB")
    table = table.append_column("file", pa.repeat(chunk.file, len(table)))
    return table.append_column("row", pa.array(chunk.rows, pa.int64())).append_column("error", chunk.causes())


def note_batches(
    source: Any, layout: Layout, options: ReadOptions, zones: Zones, size: int
) -> Iterator[NoteBatch]:
    """Cut a source into one or more batches. Each ends with the note that brings it to `size` bytes.

    A `source` of None has no notes. The `options` may be a study's, with its filters and its lookup.
    """
    if source is None:
        source = pa.table({name: pa.array([], pa.string()) for name in NOTE_COLUMNS})
        options = ReadOptions()
    if isinstance(options, TableSpec):
        lookup = options.lookup and locate(options.lookup.file, Path())
        chunks = Table("notes", options, layout, source, lookup, zones).kept_chunks()
    else:
        chunks = stream_chunks(source, layout, options, zones)
    held: list[pa.Table] = []
    filled, progress, counts = 0, 0.0, Counter[str]()
    for chunk in chunks:
        rows = checked_rows(chunk)
        counts.update(chunk.counts)
        ends = np.cumsum(pc.binary_length(rows["text"]).fill_null(0).to_numpy() + _ROW_BYTES)
        start, used = 0, 0
        while (last := int(ends.searchsorted(used + size - filled))) < len(ends):
            share = chunk.progress and progress + (chunk.progress - progress) * (last + 1) / len(ends)
            yield NoteBatch(pa.concat_tables([*held, rows[start : last + 1]]), share, counts)
            counts = Counter()
            held, filled, start, used = [], 0, last + 1, ends[last]
        held.append(rows[start:])
        filled += ends[-1] - used if len(ends) else 0
        progress = chunk.progress or progress
    yield NoteBatch(pa.concat_tables(held), 1, counts)

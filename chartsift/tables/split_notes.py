"""Joins notes that are split over numbered rows, as Epic Clarity exports them, in any order."""

from collections.abc import Iterator
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.scratch import scratch_folder
from chartsift.tables.chunks import Chunk, as_mask
from chartsift.tables.layout import ReadOptions
from chartsift.tables.writers import table_writer

_JOINS = {"nothing": "", "space": " ", "newline": "\n"}
# Pieces that were cut at a fixed width, or that kept the spaces at their edges, fit together as they are.
_CUT_ANYWHERE = """
    SELECT coalesce(bool_or(ends_blank AND NOT last OR starts_blank AND line > 1), false)
        OR coalesce(min(size) FILTER (NOT last) >= max(size) FILTER (line > 1 OR NOT last), true)
    FROM (SELECT line, length(text) AS size, line = max(line) OVER (PARTITION BY note_id) AS last,
                 trim(text[-1:], E' \\t\\r\\n') = '' AS ends_blank,
                 trim(text[:1], E' \\t\\r\\n') = '' AS starts_blank
          FROM pieces)
"""
# Notes keep the order of their first rows. A row without an id is a note of its own, to be reported.
_IN_ORDER = """
    SELECT pieces.*, coalesce(_note, _order) AS _note
    FROM pieces LEFT JOIN (SELECT note_id, min(_order) AS _note FROM pieces GROUP BY note_id) USING (note_id)
    ORDER BY coalesce(_note, _order), line, _order
"""


def join_lines(chunks: Iterator[Chunk], options: ReadOptions) -> Iterator[Chunk]:
    """Sorts on disk, in a private folder, so that memory stays flat."""
    with scratch_folder() as folder:
        files = _spool(chunks, folder)
        with duckdb.connect(
            config={"memory_limit": "1GB", "threads": 2, "temp_directory": str(folder)}
        ) as database:
            database.execute("SET enable_progress_bar = false")
            database.read_parquet(f"{folder}/*.parquet", union_by_name=True).create_view("pieces")
            [(total,)] = database.execute("SELECT count(*) FROM pieces").fetchall()
            if options.line_join:
                join = _JOINS[options.line_join]
            else:
                join = "" if database.execute(_CUT_ANYWHERE).fetchall()[0][0] else "\n"
            batches = pa.RecordBatchReader.from_stream(database.sql(_IN_ORDER).to_arrow_reader(2000))
            done = 0
            for pieces in _whole_notes(batches):
                done += len(pieces)
                for chunk in _joined(pieces, join, files):
                    chunk.progress = done / max(total, 1)
                    yield chunk


def _spool(chunks: Iterator[Chunk], folder: Path) -> list[str]:
    files: dict[str, int] = {}
    count = 0
    for number, chunk in enumerate(chunks):
        length = len(chunk.rows)
        extra = {
            "_file": np.full(length, files.setdefault(chunk.file, len(files))),
            "_row": chunk.rows,
            "_order": np.arange(count, count + length),
            "_problem": chunk.causes(),
        }
        table = pa.table(dict(zip(chunk.table.column_names, chunk.table.columns, strict=True)) | extra)
        with table_writer(folder / f"{number}.parquet", table.schema) as write:
            write(table)
        count += length
    return list(files)


def _whole_notes(batches: pa.RecordBatchReader) -> Iterator[pa.Table]:
    held = batches.schema.empty_table()
    for batch in batches:
        held = pa.concat_tables([held, pa.table(batch)])
        notes = held["_note"].to_numpy()
        if cut := int(notes.searchsorted(notes[-1])):
            yield held[:cut]
            held = held[cut:]
    yield held


def _joined(pieces: pa.Table, join: str, files: list[str]) -> Iterator[Chunk]:
    _, starts, note_of = np.unique(pieces["_note"].to_numpy(), return_index=True, return_inverse=True)
    edges = pa.array([*starts, len(pieces)], pa.int32())
    texts = pc.binary_join(
        pa.ListArray.from_arrays(edges, pieces["text"].fill_null("").combine_chunks()), join
    )
    columns = {"text": texts}
    for name in set(pieces.column_names) - {"text"}:
        # Some exports give the patient and the time on one of a note's rows only.
        filled = np.flatnonzero(as_mask(pieces[name].is_valid()))
        first = np.append(filled, len(pieces))[filled.searchsorted(starts)]
        columns[name] = pieces[name].take(pa.array(first, mask=first >= edges.to_numpy()[1:]))
    table = pa.table({name: columns[name] for name in pieces.column_names if not name.startswith("_")})
    problems = {n: cause for n, cause in enumerate(columns["_problem"].to_pylist()) if cause}
    chunk = Chunk("", table, columns["_row"].to_numpy(), problems)
    lines = pieces["line"].to_numpy()
    wrong = lines != np.minimum(lines[starts], 1)[note_of] + np.arange(len(pieces)) - starts[note_of]
    wrong &= ~(np.isnan(lines) & (np.bincount(note_of) == 1)[note_of])
    cause = "the note's line numbers repeat or have a gap; export one version of each note, whole"
    chunk.report(np.bincount(note_of, wrong, len(starts)) > 0, cause)
    if "patient_id" in columns:
        other = as_mask(pc.not_equal(pieces["patient_id"], columns["patient_id"].take(note_of)))
        chunk.report(np.bincount(note_of, other, len(starts)) > 0, "the note's lines name different patients")
    origins = columns["_file"].to_numpy()
    for origin in np.unique(origins) if len(origins) else [0]:
        part = chunk.keep(origins == origin)
        part.file = files[origin]
        yield part

"""The ways to read a table: whole, as a stream, or as a stream that carries its bad rows along."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from chartsift.errors import ChartsiftError
from chartsift.tables.chunks import Chunk, as_mask
from chartsift.tables.conversion import TYPES, converted_chunks, one_array
from chartsift.tables.ids import SeenIds
from chartsift.tables.inference import infer_types
from chartsift.tables.layout import ANY_TABLE, Column, Layout, ReadOptions, check_columns, match_columns
from chartsift.tables.markup.columns import plain_texts
from chartsift.tables.notes import note_chunks
from chartsift.tables.values import as_text, is_blank
from chartsift.tables.zones import Zones
from chartsift.wording import counted

if TYPE_CHECKING:
    import pandas as pd

_PROBLEMS_SHOWN = 10


def stream_chunks(
    source: Any, layout: Layout, options: ReadOptions | None = None, zones: Zones | None = None
) -> Iterator[Chunk]:
    """Every row of the source, with the problem of each bad one beside it, for jobs that carry on."""
    read = note_chunks if layout.name == "notes" else converted_chunks
    seen = {column.name: SeenIds() for column in layout.columns if column.unique}
    options = options or ReadOptions()
    for chunk in read(source, layout, options, zones or Zones()):
        for column in layout.columns:
            if column.name not in chunk.table.column_names:
                if column.required and column.filled:  # JSON may lack a key in some rows only
                    chunk.report(chunk.sound(), missing(column.name))
                continue
            values = one_array(chunk.table[column.name])
            if column.is_note and options.plain:
                values = _convert_notes(chunk, column, values)
            if column.filled:
                chunk.report(is_blank(values), missing(column.name))
            if column.unique:
                repeated = seen[column.name].repeats(values) & as_mask(values.is_valid())
                chunk.report(repeated, f'"{column.name}": {{}} is a duplicate of an earlier row\'s', values)
        yield chunk


def _convert_notes(chunk: Chunk, column: Column, notes: pa.Array) -> pa.Array:
    """A job that accepts rows without text counts a note that is not text among those, and goes on."""
    texts, converted = plain_texts(notes, chunk.problems if column.filled else {})
    chunk.table = chunk.table.set_column(chunk.table.column_names.index(column.name), column.name, texts)
    chunk.counts["converted"] += converted
    return texts


def missing(name: str) -> str:
    return f'"{name}" is missing'


def with_all_columns(chunk: Chunk, layout: Layout) -> pa.Table:
    """The layout's columns in its order, with nulls for those that the file lacks."""
    names, length = chunk.table.column_names, len(chunk.rows)
    return pa.table(
        {
            c.name: chunk.table[c.name] if c.name in names else pa.nulls(length, TYPES[c.kind])
            for c in layout.columns
        }
    )


def refuse_problems(chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    """The chunks up to the first bad row; then an error that lists the first few and counts the rest."""
    shown: list[str] = []
    count = 0
    for chunk in chunks:
        count += len(chunk.problems)
        for position in sorted(chunk.problems)[: _PROBLEMS_SHOWN - len(shown)]:
            shown.append(f"{chunk.place(position)}: {chunk.problems[position]}")
        if not count:
            yield chunk
    if count:
        raise ChartsiftError(
            *shown, *[f"and {counted(count - len(shown), 'more row')}"] * (count > len(shown))
        )


def stream_table(
    source: Any, layout: Layout, options: ReadOptions | None = None, zones: Zones | None = None
) -> Iterator[pa.RecordBatch]:
    """Read a table in one or more batches of exactly the layout's columns. Those that it lacks are null."""
    layout, empty = replace(layout, keep_others=False), True
    for chunk in refuse_problems(stream_chunks(source, layout, options, zones)):
        if len(chunk.rows):
            empty = False
            yield from with_all_columns(chunk, layout).to_batches()
    if empty:
        yield pa.RecordBatch.from_pylist([], pa.schema([(c.name, TYPES[c.kind]) for c in layout.columns]))


def read_table(
    source: Any, layout: Layout | None = None, options: ReadOptions | None = None, zones: Zones | None = None
) -> "pd.DataFrame":
    """The layout's columns that the source has, then any others, with their types inferred.

    `source` is a file, a folder, a glob, a database URL (with `options.query`) or a DataFrame.
    """
    layout, options, zones = layout or ANY_TABLE, options or ReadOptions(), zones or Zones()
    chunks = list(refuse_problems(stream_chunks(source, layout, options, zones)))
    table = _concatenate(chunks)
    described = [column.name for column in layout.columns if column.name in table.column_names]
    others = [
        name
        for name in table.column_names
        if name not in described
        and not (name.startswith("unnamed_") and table[name].null_count == len(table))
    ]
    columns = {name: table[name] for name in described}
    if others:
        file = chunks[0].file if chunks[0].file == chunks[-1].file else str(source)
        rows = np.concatenate([chunk.rows for chunk in chunks])
        rest = Chunk(file, table.select(others), rows, typed=all(chunk.typed for chunk in chunks))
        [rest] = refuse_problems([infer_types(rest, options, zones)])
        columns |= dict(zip(_renamed(file, others, layout, options), rest.table.columns, strict=True))
    return to_frame(pa.table(columns))


def to_frame(table: pa.Table) -> "pd.DataFrame":
    """Yes-or-no columns with gaps stay yes-or-no, where Arrow would make them Python objects."""
    flags = [
        field.name for field in table.schema if field.type == pa.bool_() and table[field.name].null_count
    ]
    frame = table.to_pandas(maps_as_pydicts="strict")
    return frame.astype(dict.fromkeys(flags, "boolean")) if flags else frame


def _renamed(file: str, names: list[str], layout: Layout, options: ReadOptions) -> list[str]:
    """`options.columns` also names columns that the layout does not describe."""
    extra = [Column(name) for name in options.columns if name not in {c.name for c in layout.columns}]
    check_columns(file, names, Layout(layout.name, extra), options)
    found = match_columns(names, Layout(layout.name, extra), options)
    ours = {places[0]: name for name, places in found.items() if name not in names}
    return [ours.get(place, name) for place, name in enumerate(names)]


def _concatenate(chunks: list[Chunk]) -> pa.Table:
    """A column whose type differs between files becomes text."""
    types: dict[str, set[pa.DataType]] = {}
    for chunk in chunks:
        for field in chunk.table.schema:
            types.setdefault(field.name, set()).update({field.type} - {pa.null()})
    mixed = {name for name, kinds in types.items() if len(kinds) > 1 and kinds != {pa.int64(), pa.float64()}}
    tables = []
    for chunk in chunks:
        table = chunk.table
        for place, name in enumerate(table.column_names):
            if name in mixed:
                table = table.set_column(place, name, as_text(one_array(table[name]), chunk))
        tables.append(table)
    return pa.concat_tables(tables, promote_options="permissive")

"""What only tables of notes need: ids where there are none, withdrawn notes, and notes split over rows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.tables.chunks import Chunk
from chartsift.tables.conversion import converted_chunks
from chartsift.tables.layout import Column, Layout, ReadOptions
from chartsift.tables.zones import Zones

LINE = Column("line", "number", aliases=("line_number", "line_num", "line_no", "note_line"))
_WITHDRAWN = Column("iserror", "flag")  # MIMIC-III


def note_chunks(source: Any, layout: Layout, options: ReadOptions, zones: Zones) -> Iterator[Chunk]:
    wider = replace(layout, columns=(*layout.columns, LINE, _WITHDRAWN))
    chunks: Iterator[Chunk] = map(_report_withdrawn, converted_chunks(source, wider, options, zones))
    first = next(chunks)
    chunks = chain([first], chunks)
    if {"note_id", "line"} <= set(first.table.column_names):
        from chartsift.tables.split_notes import join_lines

        chunks = join_lines(chunks, options)
    count = 0
    for chunk in chunks:
        names = chunk.table.column_names
        if names and "note_id" not in names:
            numbers = pa.array(np.arange(count + 1, count + 1 + len(chunk.rows)))
            chunk.table = chunk.table.add_column(0, "note_id", numbers.cast(pa.string()))
        if "line" in names:
            chunk.table = chunk.table.drop_columns("line")
        count += len(chunk.rows)
        yield chunk


def _report_withdrawn(chunk: Chunk) -> Chunk:
    if "iserror" in chunk.table.column_names:
        chunk.report(pc.equal(chunk.table["iserror"], True), "is marked as entered in error")
        chunk.table = chunk.table.drop_columns("iserror")
    return chunk

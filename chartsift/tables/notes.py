"""What only tables of notes need: ids where there are none, withdrawn notes, versions and split notes."""

from collections import Counter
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
from chartsift.tables.versions import VERSION_COLUMNS, latest_versions
from chartsift.tables.zones import Zones

LINE = Column("line", "number", aliases=("line_number", "line_num", "line_no", "note_line"))
_WITHDRAWN = Column("iserror", "flag")  # MIMIC-III


def note_chunks(source: Any, layout: Layout, options: ReadOptions, zones: Zones) -> Iterator[Chunk]:
    wider = wider_layout(layout, options)
    chunks: Iterator[Chunk] = map(_report_withdrawn, converted_chunks(source, wider, options, zones))
    counts: Counter[str] = Counter()  # kept aside, as joining lines makes new chunks

    def tallied(chunk: Chunk) -> Chunk:
        counts.update(chunk.counts)
        return chunk

    chunks = map(tallied, latest_versions(chunks, source, wider, options))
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
        chunk.counts = counts.copy()
        counts.clear()
        yield chunk


def wider_layout(layout: Layout, options: ReadOptions) -> Layout:
    """The layout with the columns that only serve to put notes together."""
    if options.plain:
        return replace(layout, columns=(*layout.columns, LINE, _WITHDRAWN, *VERSION_COLUMNS))
    own = (replace(c, aliases=[name for name in c.aliases if name != "note_csn_id"]) for c in layout.columns)
    return replace(layout, columns=(*own, LINE, _WITHDRAWN))


def _report_withdrawn(chunk: Chunk) -> Chunk:
    if "iserror" in chunk.table.column_names:
        chunk.report(pc.equal(chunk.table["iserror"], True), "is marked as entered in error")
        chunk.table = chunk.table.drop_columns("iserror")
    return chunk

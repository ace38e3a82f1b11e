"""Gives a source's chunks the names and types of a layout, noting each cell that does not fit."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from chartsift.tables.chunks import Chunk
from chartsift.tables.header import HEADER_ROWS
from chartsift.tables.ids import read_ids
from chartsift.tables.layout import Column, Layout, ReadOptions, match_columns
from chartsift.tables.markup.columns import repaired_cells
from chartsift.tables.numbers import NumberReader
from chartsift.tables.sources import read_source
from chartsift.tables.times import TIME, TimeReader, with_dates
from chartsift.tables.values import as_text, is_blank, read_flags, read_prose, read_text, without_blanks
from chartsift.tables.zones import Zones

TYPES = {"id": pa.string(), "text": pa.string(), "time": TIME, "number": pa.float64(), "flag": pa.bool_()}


def converted_chunks(source: Any, layout: Layout, options: ReadOptions, zones: Zones) -> Iterator[Chunk]:
    """Chunks with the layout's columns that their file has, then the others if the layout keeps them."""
    converter = Converter(layout, options, zones, lambda: read_source(source, layout, options))
    for chunk in read_source(source, layout, options):
        yield converter.convert(chunk if chunk.typed else _data_rows(chunk))


def one_array(column: pa.ChunkedArray) -> pa.Array:
    array = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    return array.dictionary_decode() if pa.types.is_dictionary(array.type) else array


def _data_rows(chunk: Chunk) -> Chunk:
    """Text files and sheets may have empty rows, a row of units at the top and totals at the end."""
    chunk = _without_empty_rows(chunk)
    if not len(chunk.rows) or not chunk.table.num_columns:
        return chunk
    top, bottom = ([str(c[end].as_py() or "").strip() for c in chunk.table.columns] for end in (0, -1))
    units = len(top) > 1 and any(top) and all(re.fullmatch(r"|-|[\[(].{1,12}[)\]]", cell) for cell in top)
    if units and chunk.rows[0] <= HEADER_ROWS:
        chunk.problems[0] = "holds units, not values; remove the row"
    is_count = len(bottom) > 1 and not any(bottom[1:]) and re.match(r"(?i)total[ \w]*: *\d", bottom[0])
    if is_count or re.fullmatch(r"(?i)(grand )?totals?:?", next(filter(None, bottom), "")):
        chunk.problems[len(chunk.rows) - 1] = "holds totals; remove the row"
    return chunk


def _without_empty_rows(chunk: Chunk) -> Chunk:
    empty = chunk.sound()
    for column in chunk.table.columns:
        empty &= is_blank(column)
        if not empty.any():
            return chunk
    return chunk.keep(~empty)


class Converter:
    """Gives the chunks of one source the names and types of a layout.

    `reread` gives the source's chunks again, for when a later row may settle what this one means.
    """

    def __init__(
        self, layout: Layout, options: ReadOptions, zones: Zones, reread: Callable[[], Iterator[Chunk]]
    ) -> None:
        self.layout, self.options, self.reread = layout, options, reread
        times = [column.name for column in layout.columns if column.kind == "time"]
        self.times = TimeReader(options, zones, lambda: self._spellings(times), layout.name)
        self.numbers = NumberReader(options, lambda name: self._spellings([name]))

    def _spellings(self, names: list[str]) -> Iterator[pa.Array]:
        for chunk in self.reread():
            found = match_columns(chunk.table.column_names, self.layout, self.options)
            for place in (place for name in names for place in found.get(name, ())):
                yield (
                    without_blanks(as_text(one_array(chunk.table.column(place)), chunk)).drop_null().unique()
                )

    def convert(self, chunk: Chunk) -> Chunk:
        names = chunk.table.column_names
        found = match_columns(names, self.layout, self.options)
        present = [column for column in self.layout.columns if column.name in found]
        for column in present:
            if column.kind == "number":
                self.numbers.survey(one_array(chunk.table.column(found[column.name][0])), column.name)
        columns = {}
        for column in present:
            first, *fallbacks = (one_array(chunk.table.column(place)) for place in found[column.name])
            if fallbacks and column.kind == "time":
                first = with_dates(first, fallbacks[0], chunk)
            values = self._read(column, first, chunk)
            for fallback in fallbacks if values.null_count else ():
                spare = pc.if_else(values.is_null(), fallback, None)
                values = pc.coalesce(values, self._read(column, spare, chunk))
            columns[column.name] = values
        if self.layout.keep_others:
            used = {place for places in found.values() for place in places}
            columns |= {
                name: one_array(chunk.table.column(place))
                for place, name in enumerate(names)
                if place not in used and name not in columns
            }
        return replace(chunk, table=pa.table(columns))

    def _read(self, column: Column, values: pa.Array, chunk: Chunk) -> pa.Array:
        if column.kind == "time":
            return self.times.read(values, chunk, column.name)
        if column.kind == "number":
            return self.numbers.read(values, chunk, column.name)
        if column.kind == "flag":
            return read_flags(values, chunk, column.name)
        if self.options.plain and not chunk.typed and column.name != "text":
            values = repaired_cells(values)
        if column.kind == "id":
            return read_ids(values, chunk, column.name)
        return read_prose(values, chunk) if column.name == "text" else read_text(values, chunk)

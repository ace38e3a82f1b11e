"""Reads tables that have types of their own: DataFrames, Arrow tables and Parquet files."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from chartsift.errors import ChartsiftError
from chartsift.tables.chunks import BLOCK_SIZE, Chunk, text_array
from chartsift.tables.decoding import decode
from chartsift.tables.layout import Layout, ReadOptions, match_columns

_MOST_ROWS, _FIRST_NOTES = 1 << 17, 1000


def column_from_objects(values: Sequence[Any], problems: dict[int, str]) -> pa.Array:
    """Python values as one column: as text where their types differ, or where they carry time zones."""
    if not any(isinstance(value, datetime) and value.tzinfo for value in values):
        try:
            column = pa.array(values, from_pandas=True)
            if not pa.types.is_binary(column.type) and not isinstance(column.type, pa.BaseExtensionType):
                return column
        except (pa.ArrowException, UnicodeError, OverflowError, TypeError):
            pass
    texts = [
        value if value is None else decode(value) if isinstance(value, bytes) else str(value)
        for value in values
    ]
    return text_array(texts, problems)


def _wanted(names: list[str], layout: Layout, options: ReadOptions) -> list[int]:
    """Only these columns are loaded. All are, if one is missing, for the message to list them."""
    found = match_columns(names, layout, options)
    needed = {column.name for column in layout.columns if column.required or column.name in options.columns}
    if layout.keep_others or not found or needed - set(found):
        return list(range(len(names)))
    return sorted({place for places in found.values() for place in places})


def with_named_index(frame: Any) -> Any:
    """The DataFrame with its index among the columns, if that has a name of its own, such as `note_id`."""
    is_named = any(name and name not in frame.columns for name in frame.index.names)
    return frame.reset_index() if is_named else frame


def read_frame(frame: Any, layout: Layout, options: ReadOptions) -> Iterator[Chunk]:
    """A pandas DataFrame or an Arrow table. Rows are numbered from 1."""
    is_arrow = isinstance(frame, pa.Table | pa.RecordBatch)
    frame = frame if is_arrow else with_named_index(frame)
    names = [str(name) for name in (frame.schema.names if is_arrow else frame.columns)]
    wanted = _wanted(names, layout, options)
    start, step = 0, _FIRST_NOTES if layout.name == "notes" else _MOST_ROWS
    while True:
        problems: dict[int, str] = {}
        columns = [
            frame.column(n)[start : start + step]
            if is_arrow
            else _from_series(frame.iloc[start : start + step, n], problems)
            for n in wanted
        ]
        table = pa.table(columns, names=[names[n] for n in wanted])
        rows, start = np.arange(start + 1, start + 1 + len(table)), start + step
        yield Chunk(layout.name, table, rows, problems, True, min(start / max(len(frame), 1), 1))
        if start >= len(frame):
            return
        if layout.name == "notes":  # they may have 40 characters or a million
            step = min(2 * BLOCK_SIZE * step // max(table.nbytes, 1) + 1, 20 * _FIRST_NOTES)


def _from_series(series: Any, problems: dict[int, str]) -> pa.Array:
    if series.dtype != object:
        with suppress(pa.ArrowException):  # such as categories of several types
            return pa.array(series, from_pandas=True)
    return column_from_objects(series.astype(object).where(series.notna(), None).tolist(), problems)


def read_parquet(path: Path, layout: Layout, options: ReadOptions) -> Iterator[Chunk]:
    from pyarrow import parquet

    try:
        # Buffered, so that a file written as one huge row group is still read a piece at a time.
        with parquet.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
            names = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
            names = [names[place] for place in _wanted(names, layout, options)]
            total, row = file.metadata.num_rows, 1
            size = sum(file.metadata.row_group(n).total_byte_size for n in range(file.num_row_groups))
            # Repeated notes take little room in the file, and their full size once read.
            step = min(
                max(BLOCK_SIZE * total // max(size, 1), 1), 2000 if layout.name == "notes" else _MOST_ROWS
            )
            yield Chunk(str(path), file.schema_arrow.empty_table().select(names), np.arange(0), typed=True)
            for batch in file.iter_batches(step, columns=names, use_threads=False):
                rows = np.arange(row, row + len(batch))
                row += len(batch)
                yield Chunk(str(path), pa.table(batch), rows, typed=True, progress=(row - 1) / total)
    except pa.ArrowException:
        raise ChartsiftError(f"{path}: not a whole Parquet file; was its export or copy cut short?") from None


def as_arrow(frame: Any) -> pa.Table:
    """A DataFrame without its index, or Arrow data, as an Arrow table."""
    if isinstance(frame, pa.Table | pa.RecordBatch):
        return pa.table(frame)
    columns = [_from_series(series, {}) for _, series in frame.items()]
    if not len(frame):  # pandas 2 holds text as Python objects, and with no rows nothing shows their type
        columns = [own.cast(pa.string()) if own.type == pa.null() else own for own in columns]
    return pa.table(columns, names=[str(name) for name in frame.columns])

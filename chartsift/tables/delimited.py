"""Reads CSV and TSV: regular blocks through Arrow, and the rest through the slower, stricter csv module."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from chartsift.errors import ChartsiftError
from chartsift.tables.chunks import BLOCK_SIZE, Chunk
from chartsift.tables.decoding import (
    KEEP_BAD_BYTES,
    MAX_CELL,
    TOO_LARGE,
    CellTooLargeError,
    ReadLines,
    open_utf8,
)
from chartsift.tables.header import HEADER_ROWS, column_names, find_header, grid_chunk
from chartsift.tables.layout import Layout, ReadOptions

SEPARATORS = ",\t;|"
_SAMPLE = 1 << 17  # bytes in which the header is looked for
_LINE_COST = 8  # characters, so that a cell of very short lines does not fill the memory either
_QUOTE = ord('"')


def read_delimited(path: Path, layout: Layout, options: ReadOptions) -> Iterator[Chunk]:
    with open_utf8(path, options.encoding) as (read_lines, progress):
        try:
            top = _lines(read_lines(_SAMPLE).removeprefix(BOM_UTF8))
        except CellTooLargeError as error:
            raise _too_large(
                path, 1, error.before, _find_dialect(_lines(error.before), layout, options)[0]
            ) from None
        separator, position, header = _find_dialect(top, layout, options)
        if not header:
            raise ChartsiftError(f"{path}: the file is empty")
        names, row = column_names(header), position + 2
        records = csv.reader(top, delimiter=separator)
        *_, as_typed = islice(records, position + 1)
        # Where a space follows each separator, it is no part of the cell.
        spaced = len(as_typed) > 1 and all(cell.startswith(" ") for cell in as_typed[1:] if cell)
        dialect = {"delimiter": separator, "skipinitialspace": spaced and as_typed != header}
        yield grid_chunk(str(path), names, [], row)
        begun = "".join(top[records.line_num :]).encode(errors=KEEP_BAD_BYTES)
        while block := _next_rows(begun, read_lines, path, row, separator):
            table = None if dialect["skipinitialspace"] else _parse_regular(block, separator, names)
            if table is not None:
                chunk = Chunk(str(path), table, np.arange(row, row + len(table)))
            else:
                rows: list[list[str] | None] = []
                try:
                    rows.extend(_parse_any(block, read_lines, dialect, len(names)))
                except CellTooLargeError:
                    raise _too_large(path, row + len(rows), b"", separator) from None
                chunk = grid_chunk(str(path), names, rows, row)
            begun, row = b"", row + len(chunk.rows)
            chunk.progress = progress()
            yield chunk


def top_rows(path: Path, layout: Layout, options: ReadOptions) -> list[list[str]]:
    """What would be the header if the file is a table, and the first rows below it that are not empty."""
    with open_utf8(path, options.encoding) as (read_lines, _):
        try:
            lines = _lines(read_lines(_SAMPLE).removeprefix(BOM_UTF8))
        except CellTooLargeError as error:
            lines = _lines(error.before)
    separator, position, header = _find_dialect(lines, layout, options)
    below = islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), position + 1, None)
    return [header, *islice(filter(any, below), HEADER_ROWS)]


def _lines(data: bytes) -> list[str]:
    return io.StringIO(data.decode(errors=KEEP_BAD_BYTES), newline="").readlines()


def _find_dialect(lines: list[str], layout: Layout, options: ReadOptions) -> tuple[str, int, list[str]]:
    """The separator, and the position and cells of the header."""
    csv.field_size_limit(max(csv.field_size_limit(), 4 * MAX_CELL))
    declared = re.match(r'"?sep=(.)', "".join(lines[:1]))
    candidates = []
    for separator in declared[1] if declared else SEPARATORS:
        rows = list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), HEADER_ROWS))
        if declared:
            rows[0] = []
        (known, fits, alike), position = find_header(rows, layout, options)
        header = rows[position] if known >= 0 else []
        candidates.append(((known, fits and alike, -position, len(header)), separator, position, header))
    return max(candidates, key=lambda candidate: candidate[0])[1:]


def _too_large(path: Path, row: int, before: bytes, separator: str) -> ChartsiftError:
    """The error for a huge cell. `before` holds the file from the start of `row` up to that cell."""
    begun = sum(1 for _ in csv.reader(_lines(before + b"x"), delimiter=separator))
    return ChartsiftError(f"{path}: row {row + begun - 1}: {TOO_LARGE}")


def _next_rows(begun: bytes, read_lines: ReadLines, path: Path, row: int, separator: str) -> bytes:
    """The next block, with the rest of a quoted cell in which it ends, unless the quotes are irregular."""
    block, rest = begun, bytearray()
    try:
        block += read_lines(BLOCK_SIZE)
        quotes = np.count_nonzero(np.frombuffer(block, np.uint8) == _QUOTE) if _QUOTE in block else 0
        while quotes % 2 and len(rest) < BLOCK_SIZE and (line := read_lines(0)):
            rest += line
            quotes += line.count(_QUOTE)
    except CellTooLargeError as error:
        raise _too_large(path, row, block + rest + error.before, separator) from None
    return block + rest if rest else block


def _quotes_are_regular(data: bytes, separator: str) -> bool:
    """Whether each quote opens a cell, closes it or is doubled. Arrow would merge rows in silence if not."""
    if _QUOTE not in data:
        return True
    codes = np.frombuffer(data, np.uint8)
    quotes = np.flatnonzero(codes == _QUOTE)
    outside = codes.take(np.concatenate([quotes[::2] - 1, quotes[1::2] + 1]), mode="clip").tobytes()
    return len(quotes) % 2 == 0 and not outside.translate(None, f'"\r\n{separator}'.encode())


def _parse_regular(data: bytes, separator: str, names: list[str]) -> pa.Table | None:
    with suppress(pa.ArrowInvalid):
        if _quotes_are_regular(data, separator):
            return arrow_csv.read_csv(
                pa.BufferReader(data),
                arrow_csv.ReadOptions(column_names=names, block_size=len(data) + 1, use_threads=False),
                arrow_csv.ParseOptions(
                    delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
                ),
                arrow_csv.ConvertOptions(
                    check_utf8=not data.isascii(),
                    column_types=dict.fromkeys(names, pa.string()),
                    null_values=[""],
                    strings_can_be_null=True,
                ),
            )
    return None


def _parse_any(
    block: bytes, read_lines: ReadLines, dialect: dict[str, Any], width: int
) -> Iterator[list[str] | None]:
    """The rows that start in the block; the last may run on into the rest of the file.

    A row with a stray quote is None, and reading starts again at its second line, so that the rows which
    the quote would have swallowed are not lost.
    """
    lines = _lines(block)

    def lines_from(start: int) -> Iterator[str]:
        yield from (lines[number] for number in range(start, len(lines)))
        size = 0
        # A line ends the reading where it can; a cell that goes on and on is read in larger steps.
        while more := _lines(read_lines(0 if size < _SAMPLE else _SAMPLE)):
            lines.extend(more)
            size += sum(map(len, more)) + _LINE_COST * len(more)
            if size > MAX_CELL:
                # Where rows like any others follow, this is no cell but a stray quote.
                alike = {line for line in more if line.count(dialect["delimiter"]) == width - 1}
                raise csv.Error if 2 * len(alike) > len(more) else CellTooLargeError(b"")
            yield from more

    start = 0
    while start < len(lines):
        records, done = csv.reader(lines_from(start), strict=True, **dialect), 0
        try:
            while start + done < len(lines):
                yield next(records)
                done = records.line_num
        except csv.Error:
            yield None
            done += 1
        start += done

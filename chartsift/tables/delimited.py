"""Reads CSV and TSV: regular blocks through Arrow, and the rest through the slower, stricter csv module."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from chartsift.errors import ChartsiftError
from chartsift.tables.chunks import BLOCK_SIZE, Chunk
from chartsift.tables.decoding import open_text
from chartsift.tables.header import HEADER_ROWS, column_names, find_header, grid_chunk
from chartsift.tables.layout import Layout, ReadOptions

SEPARATORS = ",\t;|"
MAX_CELL = 200_000_000  # characters; beyond it, a quote has been left open


def read_delimited(path: Path, layout: Layout, options: ReadOptions) -> Iterator[Chunk]:
    with open_text(path, options.encoding) as (text, progress):
        separator, position, header = find_dialect(text, layout, options)
        if not header:
            raise ChartsiftError(f"{path}: the file is empty")
        names, row = column_names(header), position + 2
        text.seek(0)
        *_, as_typed = islice(csv.reader(iter(text.readline, ""), delimiter=separator), position + 1)
        # Where a space follows each separator, it is no part of the cell.
        spaced = len(as_typed) > 1 and all(cell.startswith(" ") for cell in as_typed[1:] if cell)
        dialect = {"delimiter": separator, "skipinitialspace": spaced and as_typed != header}
        yield grid_chunk(str(path), names, [], row)
        while block := _next_block(text):
            table = None if dialect["skipinitialspace"] else _parse_regular(block, separator, names)
            if table is not None:
                chunk = Chunk(str(path), table, np.arange(row, row + len(table)))
            else:
                chunk = grid_chunk(str(path), names, _parse_any(block, text, dialect), row)
            row += len(chunk.rows)
            chunk.progress = progress()
            yield chunk


def find_dialect(text: TextIO, layout: Layout, options: ReadOptions) -> tuple[str, int, list[str]]:
    """The separator, and the position and cells of the header."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    sample = text.read(1 << 17) + text.readline()
    declared = re.match(r'"?sep=(.)', sample)
    candidates = []
    for separator in declared[1] if declared else SEPARATORS:
        records = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
        rows = list(islice(records, HEADER_ROWS))
        if declared:
            rows[0] = []
        (known, fits, alike), position = find_header(rows, layout, options)
        header = rows[position] if known >= 0 else []
        candidates.append(((known, fits and alike, -position, len(header)), separator, position, header))
    return max(candidates, key=lambda candidate: candidate[0])[1:]


def _next_block(text: TextIO) -> str:
    """Whole lines, and whole rows unless the quotes are irregular."""
    pieces = [text.read(BLOCK_SIZE) + text.readline()]
    quotes, size = pieces[0].count('"') if '"' in pieces[0] else 0, 0
    while quotes % 2 and size < BLOCK_SIZE and (line := text.readline()):
        pieces.append(line)
        quotes, size = quotes + line.count('"'), size + len(line)
    return "".join(pieces)


def _quotes_are_regular(data: bytes, separator: str) -> bool:
    """Whether each quote opens a cell, closes it or is doubled. Arrow would merge rows in silence if not."""
    if b'"' not in data:
        return True
    codes = np.frombuffer(data, np.uint8)
    quotes = np.flatnonzero(codes == ord('"'))
    edge = np.zeros(256, bool)
    edge[list(f'"\r\n{separator}'.encode())] = True
    before, after = codes.take(quotes[::2] - 1, mode="clip"), codes.take(quotes[1::2] + 1, mode="clip")
    return len(quotes) % 2 == 0 and bool(edge[before].all() and edge[after].all())


def _parse_regular(block: str, separator: str, names: list[str]) -> pa.Table | None:
    with suppress(UnicodeError, pa.ArrowInvalid):
        data = block.encode()
        if _quotes_are_regular(data, separator):
            return arrow_csv.read_csv(
                pa.BufferReader(data),
                arrow_csv.ReadOptions(column_names=names, block_size=len(data) + 1, use_threads=False),
                arrow_csv.ParseOptions(
                    delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
                ),
                arrow_csv.ConvertOptions(
                    check_utf8=False,
                    column_types=dict.fromkeys(names, pa.string()),
                    null_values=[""],
                    strings_can_be_null=True,
                ),
            )
    return None


def _parse_any(block: str, rest: TextIO, dialect: dict[str, Any]) -> list[list[str] | None]:
    """The rows that start in the block; the last may run on into the rest of the file.

    A row with a stray quote is None, and reading starts again at its second line, so that the rows which
    the quote would have swallowed are not lost.
    """
    lines = io.StringIO(block, newline="").readlines()

    def lines_from(start: int) -> Iterator[str]:
        yield from (lines[number] for number in range(start, len(lines)))
        for line in iter(rest.readline, ""):
            lines.append(line)
            yield line

    rows: list[list[str] | None] = []
    start = 0
    while start < len(lines):
        records, done = csv.reader(lines_from(start), strict=True, **dialect), 0
        try:
            while start + done < len(lines):
                rows.append(next(records))
                done = records.line_num
        except csv.Error:
            rows.append(None)
            done += 1
        start += done
    return rows

"""Reads CSV and TSV: regular blocks through Arrow, and the rest through the slower, stricter csv module."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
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
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    with open_text(path, options.encoding) as (text, progress):
        separator, position, header = find_dialect(text, layout, options)
        if not header:
            raise ChartsiftError(f"{path}: the file is empty")
        names, row = column_names(header), position + 2
        text.seek(0)
        for _ in islice(_records(iter(text.readline, ""), separator), position + 1):
            pass
        yield grid_chunk(str(path), names, [], row)
        while block := _next_block(text):
            if (table := _parse_regular(block, separator, names)) is not None:
                chunk = Chunk(str(path), table, np.arange(row, row + len(table)))
            else:
                chunk = grid_chunk(str(path), names, _parse_any(block, text, separator, path, row), row)
            row += len(chunk.rows)
            chunk.progress = progress()
            yield chunk


def find_dialect(text: TextIO, layout: Layout, options: ReadOptions) -> tuple[str, int, list[str]]:
    """The separator, and the position and cells of the header."""
    sample = text.read(1 << 17) + text.readline()
    declared = re.match(r'"?sep=(.)', sample)
    candidates = []
    for separator in declared[1] if declared else SEPARATORS:
        rows = list(islice(_records(io.StringIO(sample, newline=""), separator), HEADER_ROWS))
        if declared:
            rows[0] = []
        (known, fits, alike), position = find_header(rows, layout, options)
        header = rows[position] if known >= 0 else []
        candidates.append(((known, fits and alike, -position, len(header)), separator, position, header))
    return max(candidates, key=lambda candidate: candidate[0])[1:]


def _records(lines: Any, separator: str, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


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


def _parse_any(block: str, rest: TextIO, separator: str, path: Path, first_row: int) -> list[list[str]]:
    """The rows that start in the block; the last may run on into the rest of the file."""
    lines = io.StringIO(block, newline="").readlines()
    records = _records(chain(lines, iter(rest.readline, "")), separator, strict=True)
    rows = []
    try:
        while records.line_num < len(lines):
            rows.append(next(records))
    except csv.Error:
        raise ChartsiftError(
            f"{path}: row {first_row + len(rows)}: a quote is left open, so the rows after it cannot be "
            'told apart; within quoted text, write a quote twice ("")'
        ) from None
    return rows

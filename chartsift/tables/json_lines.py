"""Reads JSON Lines, and a JSON list of objects."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import json as arrow_json

from chartsift.errors import ChartsiftError
from chartsift.tables.chunks import BLOCK_SIZE, Chunk, text_chunk
from chartsift.tables.decoding import KEEP_BAD_BYTES, open_utf8
from chartsift.tables.fhir import note_from_resource
from chartsift.tables.layout import Layout, ReadOptions, name_key

# Numbers stay as they are spelled, so that no id loses a digit.
_parse = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False).decode


def read_json(path: Path, layout: Layout, options: ReadOptions) -> Iterator[Chunk]:
    with open_utf8(path, options.encoding) as (read_lines, progress):
        row = 1
        while block := read_lines(BLOCK_SIZE).removeprefix(BOM_UTF8):
            if row == 1 and re.match(rb"\s*(\[|\{\s*\n)", block):
                chunk = _whole_document(path, (block + read_lines(-1)).decode(errors=KEEP_BAD_BYTES))
            elif (table := _parse_regular(block)) is not None:
                chunk = Chunk(str(path), table, np.arange(row, row + len(table)))
            else:
                lines = (line.decode(errors=KEEP_BAD_BYTES) for line in block.splitlines())
                chunk = _chunk(path, [_record(line) for line in lines], row)
            row += len(chunk.rows)
            chunk.progress = progress()
            yield chunk
    if row == 1:
        raise ChartsiftError(f"{path}: the file is empty")


def _whole_document(path: Path, content: str) -> Chunk:
    try:
        document = _parse(content)
    except (ValueError, RecursionError) as error:
        raise ChartsiftError(f"{path}: line {getattr(error, 'lineno', 1)}: not valid JSON") from None
    return _chunk(path, document if isinstance(document, list) else [document], 1)


def _record(line: str) -> Any:
    try:
        return _parse(line.rstrip().removesuffix(",")) if line.strip() else {}
    except (ValueError, RecursionError):
        return None


def _parse_regular(data: bytes) -> pa.Table | None:
    """Through Arrow, where each line is a flat object whose keys keep their spelling and type."""
    with suppress(ValueError, RecursionError, pa.ArrowException):
        first = json.loads(data[: data.find(b"\n") + 1 or None])
        if not isinstance(first, dict) or "resourceType" in first:
            return None
        # Left to itself Arrow would read text as times, and lose their zones.
        schema = pa.schema([(key, pa.string()) for key, value in first.items() if isinstance(value, str)])
        table = arrow_json.read_json(
            pa.BufferReader(data),
            arrow_json.ReadOptions(use_threads=False, block_size=len(data) + 1),
            arrow_json.ParseOptions(explicit_schema=schema),
        )
        table.validate(full=True)
        plain = not any(pa.types.is_nested(kind) or pa.types.is_temporal(kind) for kind in table.schema.types)
        distinct = len(set(map(name_key, table.column_names))) == table.num_columns
        lines = np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")) + (not data.endswith(b"\n"))
        if plain and distinct and len(table) == lines:
            return table.select(list(dict.fromkeys([*first, *table.column_names])))
    return None


def _chunk(path: Path, records: Sequence[Any], first_row: int) -> Chunk:
    columns: dict[str, list[str | None]] = {}
    spellings: dict[str, str] = {}
    problems = {}
    for position, record in enumerate(records):
        if not isinstance(record, dict):
            problems[position] = "is not a JSON object; each line should hold one, as in {...}"
            continue
        if "resourceType" in record:
            record, problem = note_from_resource(record)
            if problem:
                problems[position] = problem
        for key, value in record.items():
            if key not in spellings:
                spellings[key] = next((name for name in columns if name_key(name) == name_key(key)), key)
                columns.setdefault(spellings[key], [None] * len(records))
            columns[spellings[key]][position] = (
                value if value is None or isinstance(value, str) else json.dumps(value)
            )
    return text_chunk(str(path), columns, range(first_row, first_row + len(records)), problems)

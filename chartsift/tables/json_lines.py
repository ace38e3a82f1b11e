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
from chartsift.tables.decoding import KEEP_BAD_BYTES, TOO_LARGE, CellTooLargeError, open_utf8
from chartsift.tables.fhir import FhirExport, is_resource, resources_in
from chartsift.tables.layout import ReadOptions, name_key

# Numbers stay as they are spelled, so that no id loses a digit.
_parse = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False).decode
# A list, or an object that goes on below its first line.
_DOCUMENT = re.compile(rb'\s*(\[|\{\s*\n|\{\s*"resourceType"\s*:\s*"Bundle"[^\n]*[,\[{][ \r]*\n)')
_END_OF_STRING = rb'"(?<!\\")'


def read_json(path: Path, options: ReadOptions, export: FhirExport) -> Iterator[Chunk]:
    row = 1
    for block, is_document, progress in _blocks(path, options):
        if not is_document and (table := _parse_regular(block)) is not None:
            chunk, count = Chunk(str(path), table, np.arange(row, row + len(table))), len(table)
        else:
            records = _records(path, block, is_document)
            chunk, count = _chunk(path, records, row, export), len(records)
        row += count
        chunk.progress = progress
        yield chunk
    if row == 1:
        raise ChartsiftError(f"{path}: the file is empty")


def json_records(path: Path, options: ReadOptions) -> Iterator[list[Any]]:
    """The file's records as Python values, some at a time. A line that is not JSON gives None."""
    return (_records(path, block, is_document) for block, is_document, _ in _blocks(path, options))


def _blocks(path: Path, options: ReadOptions) -> Iterator[tuple[bytes, bool, float]]:
    """Whole lines, whether they are the whole file as one document, and the share read so far."""
    with open_utf8(path, options.encoding, _END_OF_STRING) as (read_lines, progress):
        lines = 0

        def next_block() -> bytes:
            nonlocal lines
            try:
                block = read_lines(BLOCK_SIZE).removeprefix(BOM_UTF8)
            except CellTooLargeError as error:
                line = lines + error.before.count(b"\n") + 1
                raise ChartsiftError(f"{path}: line {line}: {TOO_LARGE}") from None
            lines += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
            return block

        blocks = iter(next_block, b"")
        for number, block in enumerate(blocks):
            is_document = number == 0 and bool(_DOCUMENT.match(block))
            yield b"".join([block, *blocks]) if is_document else block, is_document, progress()


def _records(path: Path, block: bytes, is_document: bool) -> list[Any]:
    if not is_document:
        return [_record(line.decode(errors=KEEP_BAD_BYTES)) for line in block.splitlines()]
    try:
        document = _parse(block.decode(errors=KEEP_BAD_BYTES))
    except (ValueError, RecursionError) as error:
        raise ChartsiftError(f"{path}: line {getattr(error, 'lineno', 1)}: not valid JSON") from None
    return document if isinstance(document, list) else list(resources_in(document))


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


def _chunk(path: Path, records: Sequence[Any], first_row: int, export: FhirExport) -> Chunk:
    """The entries of a Bundle share the row of their line."""
    found = [(row, own) for row, record in enumerate(records, first_row) for own in resources_in(record)]
    kept = [(row, own) for row, own in found if not (is_resource(own) and export.is_replaced(own))]
    columns: dict[str, list[str | None]] = {}
    spellings: dict[str, str] = {}
    problems = {}
    for position, (_, record) in enumerate(kept):
        if not isinstance(record, dict):
            problems[position] = "is not a JSON object; each line should hold one, as in {...}"
            continue
        if is_resource(record):
            record, problem = export.note(record)
            if problem:
                problems[position] = problem
        for key, value in record.items():
            if key not in spellings:
                spellings[key] = next((name for name in columns if name_key(name) == name_key(key)), key)
                columns.setdefault(spellings[key], [None] * len(kept))
            columns[spellings[key]][position] = (
                value if value is None or isinstance(value, str) else json.dumps(value)
            )
    chunk = text_chunk(str(path), columns, (row for row, _ in kept), problems)
    chunk.counts["earlier_versions"] = len(found) - len(kept)
    return chunk

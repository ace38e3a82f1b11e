"""Reads back the tables that chartsift wrote, exactly as they were."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv, parquet

from chartsift.errors import ChartsiftError
from chartsift.inputs import as_input
from chartsift.tables.writers import unguarded
from chartsift.wording import counted


def column_types(schema: pa.Schema) -> dict[str, str]:
    """What `read_written` needs to know of a CSV file."""
    return {field.name: str(field.type) for field in schema}


def scan_parquet(path: Path, columns: list[str] | None = None) -> Iterator[pa.Table]:
    """A row group at a time, after a first table without rows."""
    with parquet.ParquetFile(path) as file:
        yield file.schema_arrow.empty_table().select(columns or file.schema_arrow.names)
        for number in range(file.num_row_groups):
            yield file.read_row_group(number, columns)


def read_written(
    path: Path,
    types: Mapping[str, str] | None = None,
    columns: list[str] | None = None,
    among: Mapping[str, Collection[Any]] | None = None,
    rows: int = 0,
) -> pa.Table:
    """The rows whose value in each column of `among` is one of those listed there.

    `rows` is how many were written. A file that was cut at the end of a row shows no other sign of it.
    """
    among = among or {}
    needed = list(dict.fromkeys([*columns, *among])) if columns else None
    return pa.concat_tables(
        part_of(table, columns, among) for table in scan_written(path, types, needed, rows)
    )


def scan_written(
    path: Path, types: Mapping[str, str] | None, columns: list[str] | None, rows: int
) -> Iterator[pa.Table]:
    """The table a piece at a time, with the checks of `read_written`."""
    path, found = as_input(path), 0
    try:
        is_csv = path.suffix == ".csv"
        for table in _scan_csv(path, types or {}, columns) if is_csv else scan_parquet(path, columns):
            found += len(table)
            yield table
    except (pa.ArrowInvalid, pa.ArrowKeyError, FileNotFoundError):
        raise ChartsiftError(
            f"{path}: is missing or damaged, or was changed after chartsift wrote it"
        ) from None
    if found < rows:
        raise ChartsiftError(
            f"{path}: is damaged: it has {found:,} of the {counted(rows, 'row')} that were written; "
            "restore it from a copy, or delete it and repeat the command with --overwrite"
        )


def part_of(table: pa.Table, columns: list[str] | None, among: Mapping[str, Collection[Any]]) -> pa.Table:
    """These columns, of the rows whose value in each column of `among` is one of those listed there."""
    for name, values in among.items():
        wanted = list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
        if pa.types.is_string(kind := table[name].type) or pa.types.is_large_string(kind):
            wanted = [str(own) if isinstance(own, Integral) else own for own in wanted]  # ids are text
        table = table.filter(pc.is_in(table[name], pa.array(wanted, kind)))
    return table.select(columns) if columns else table


def _scan_csv(path: Path, types: Mapping[str, str], columns: list[str] | None) -> Iterator[pa.Table]:
    converting = csv.ConvertOptions(
        column_types={name: pa.type_for_alias(kind) for name, kind in types.items()},
        include_columns=columns or list(types),
        null_values=[""],
        strings_can_be_null=True,
        quoted_strings_can_be_null=False,
    )
    parsing = csv.ParseOptions(newlines_in_values=True)
    with csv.open_csv(path, csv.ReadOptions(block_size=4 << 20), parsing, converting) as reader:
        yield reader.schema.empty_table()
        for batch in reader:
            arrays = [
                unguarded(a) if a.type in (pa.string(), pa.large_string()) else a for a in batch.columns
            ]
            yield pa.table(arrays, schema=batch.schema)

"""Writes tables as CSV, Parquet or Excel, with no cell that a spreadsheet would run as a formula."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from chartsift.errors import ChartsiftError
from chartsift.tables.conversion import one_array
from chartsift.tables.folders import atomic_file
from chartsift.tables.frames import as_arrow

_FORMULA = r"^('*(?:[\t\r]|\s*[-=+@]))"
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH = 1_048_575, 16_384, 32_767
_ROW_GROUP_BYTES = 16 << 20


def write_table(table: Any, path: Path | str) -> None:
    """Write a DataFrame, without its index, or an Arrow table, in the format that the suffix names."""
    with atomic_file(Path(path)) as draft:
        write_draft(table, draft, Path(path))


def write_draft(table: Any, draft: Path, path: Path) -> None:
    """Write the file that is to become `path`, which messages name."""
    table = as_arrow(table)
    if path.suffix.lower() not in (".csv", ".parquet", ".xlsx"):
        raise ChartsiftError(f'{path}: cannot write "{path.suffix}" files; choose .csv, .parquet or .xlsx')
    if path.suffix.lower() == ".xlsx":
        _write_workbook(table, draft, path)
    else:
        with table_writer(draft, table.schema) as write:
            write(table)


@contextmanager
def table_writer(path: Path, schema: pa.Schema) -> Iterator[Callable[[pa.Table], None]]:
    """A function that adds rows to a CSV or Parquet file."""
    if path.suffix.lower() == ".csv":
        from pyarrow import csv

        with path.open("wb") as file:
            file.write(_csv_header(schema))
            yield lambda table: csv.write_csv(_for_csv(table), file, csv.WriteOptions(include_header=False))
        return
    from pyarrow import parquet

    waiting: list[pa.Table] = []
    size = 0
    with parquet.ParquetWriter(path, schema) as writer:

        def write(table: pa.Table) -> None:
            nonlocal size
            waiting.append(table)
            size += table.nbytes
            if size >= _ROW_GROUP_BYTES:
                writer.write_table(pa.concat_tables(waiting))
                waiting.clear()
                size = 0

        yield write
        if waiting:
            writer.write_table(pa.concat_tables(waiting))


def _csv_header(schema: pa.Schema) -> bytes:
    names = _guarded(pa.array(schema.names, pa.string())).to_pylist()
    cells = [
        '"{}"'.format(name.replace('"', '""')) if set(name) & set('",;\t\r\n') else name for name in names
    ]
    return f"{','.join(cells)}\n".encode()


def _guarded(texts: pa.Array) -> pa.Array:
    """With an apostrophe before what a spreadsheet would run. A negative number is harmless."""
    encoded = texts.dictionary_encode()
    distinct = encoded.dictionary
    guarded = pc.replace_substring_regex(distinct, _FORMULA, r"'\1", max_replacements=1)
    return pc.if_else(pc.match_substring_regex(distinct, r"^-\d+(\.\d+)?$"), distinct, guarded).take(
        encoded.indices
    )


def unguarded(texts: pa.Array) -> pa.Array:
    """The text that was written, from a CSV file of ours."""
    return pc.replace_substring_regex(texts, f"^'{_FORMULA[1:]}", r"\1", max_replacements=1)


def _flat(column: pa.ChunkedArray) -> pa.Array:
    """A list becomes one cell."""
    values = one_array(column)
    if pa.types.is_list(values.type) or pa.types.is_large_list(values.type):
        return pc.binary_join(values.cast(pa.list_(pa.string())), "; ")
    return values


def _for_csv(table: pa.Table) -> pa.Table:
    columns = []
    for values in map(_flat, table.columns):
        if pa.types.is_string(values.type) or pa.types.is_large_string(values.type):
            values = _guarded(values)
        elif pa.types.is_timestamp(values.type):
            with suppress(pa.ArrowInvalid):  # it has fractions of a second
                values = values.cast(pa.timestamp("s", values.type.tz))
        columns.append(values)
    return pa.table(columns, names=table.column_names)


def _write_workbook(table: pa.Table, draft: Path, path: Path) -> None:
    import xlsxwriter

    too_much = f"{path}: more rows, columns or text in a cell than Excel can hold; write .csv or .parquet"
    if len(table) > _SHEET_ROWS or table.num_columns > _SHEET_COLUMNS:
        raise ChartsiftError(too_much)
    settings = {"in_memory": True, "nan_inf_to_errors": True, "remove_timezone": True}
    with xlsxwriter.Workbook(draft, settings | {"default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for place, (name, column) in enumerate(zip(table.column_names, table.columns, strict=True)):
            sheet.set_column(place, place, max(len(name) + 2, 17))
            for row, value in enumerate([name, *_flat(column).to_pylist()]):
                if isinstance(value, str) and len(value) > _CELL_LENGTH:
                    raise ChartsiftError(too_much)
                (sheet.write_string if isinstance(value, str) else sheet.write)(row, place, value)

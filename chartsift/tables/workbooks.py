"""Reads a sheet of an Excel workbook."""

from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.tables.chunks import Chunk
from chartsift.tables.header import HEADER_ROWS, column_names, find_header, grid_chunk
from chartsift.tables.layout import Layout, ReadOptions, how_to_set


def read_workbook(path: Path, layout: Layout, options: ReadOptions) -> Iterator[Chunk]:
    try:
        with CalamineWorkbook.from_path(str(path)) as book:
            sheet, position = _choose_sheet(path, book, layout, options)
            rows = _cells(sheet)
    except CalamineError as error:
        raise ChartsiftError(f"{path}: not a workbook that can be read: {error}") from None
    chunk = grid_chunk(str(path), column_names(rows[position]), rows[position + 1 :], position + 2)
    chunk.progress = 1
    yield chunk


def _cells(sheet: CalamineSheet, limit: int | None = None) -> list[list[str]]:
    """As text, because one column of a sheet may hold cells of every type."""
    rows = sheet.to_python(skip_empty_area=False, nrows=limit)
    return [[str(c).removesuffix(".0") if isinstance(c, float) else str(c) for c in row] for row in rows]


def _choose_sheet(
    path: Path, book: CalamineWorkbook, layout: Layout, options: ReadOptions
) -> tuple[CalamineSheet, int]:
    """The one sheet that best fits the layout, and the position of its header."""
    sheets = book.sheet_names
    if options.sheet is not None:
        sheets = [sheet for sheet in sheets if sheet.casefold() == options.sheet.casefold()]
        if not sheets:
            raise ChartsiftError(
                f'{path}: no sheet "{options.sheet}"{did_you_mean(options.sheet, book.sheet_names)}'
            )
    loaded = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in sheets}
    found = {name: find_header(_cells(sheet, HEADER_ROWS), layout, options) for name, sheet in loaded.items()}
    merit = {sheet: (known, alike > 1) for sheet, ((known, _, alike), _) in found.items() if known >= 0}
    if not merit:
        raise ChartsiftError(f"{path}: the workbook is empty")
    best = [sheet for sheet in merit if merit[sheet] == max(merit.values())]
    if len(best) > 1:
        raise ChartsiftError(
            f"{path}: several sheets could hold the {layout.name} ({', '.join(best)}); "
            f"name that table's columns with --column, or choose its sheet with {how_to_set('sheet', 'NAME')}"
        )
    return loaded[best[0]], found[best[0]][1]

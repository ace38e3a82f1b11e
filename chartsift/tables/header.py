"""Finds the header among a sheet's first rows, and makes chunks of the rows below it."""

from collections.abc import Sequence

from chartsift.tables.chunks import Chunk, text_chunk
from chartsift.tables.layout import Layout, ReadOptions, match_columns, name_key
from chartsift.wording import counted

HEADER_ROWS = 40  # how far down the header is looked for
_LONGEST_NAME = 200

Rows = Sequence[Sequence[str]]


def find_header(rows: Rows, layout: Layout, options: ReadOptions) -> tuple[tuple[int, bool, int], int]:
    """How good the best candidate is, for comparing separators or sheets, and its position.

    The header names the most columns of the layout. Among equals it is the first row that has a name
    above the cells of most rows below it, which a title or an export's details do not.
    """
    filled = [{place for place, cell in enumerate(row) if cell.strip()} for row in rows]
    best, position = (-1, False, 0), 0
    spellings = layout.spellings(options)
    for number, named in enumerate(filled):
        if not named or (len(layout.columns), True) <= best[:2]:
            continue
        cells = [cell.strip() for cell in rows[number] if len(cell) <= _LONGEST_NAME]
        unknown = not spellings or spellings.isdisjoint(map(name_key, cells))
        known = 0 if unknown else len(match_columns(cells, layout, options))
        if (known, True) <= best[:2]:
            continue
        # pandas and R leave the name of their first column empty.
        covered = named | {0}
        below = [cells for cells in filled[number + 1 :] if cells]
        fits = 2 * sum(cells <= covered for cells in below) > len(below) or not below
        if (known, fits) > best[:2]:
            width = len(rows[number])
            alike = sum(len(row) == width for row in rows[number:]) if width > 1 else 0
            best, position = (known, fits, alike), number
    return best, position


def column_names(header: Sequence[str]) -> list[str]:
    return [cell.strip(" \t\r\n\xa0\ufeff") or f"unnamed_{n}" for n, cell in enumerate(header, 1)]


def grid_chunk(
    file: str, names: Sequence[str], rows: Sequence[Sequence[str] | None], first_row: int
) -> Chunk:
    """Rows of cells as a chunk. A row that is not as wide as the header cannot be trusted."""
    width, problems = len(names), {}
    even = [row or [""] * width for row in rows]
    needed = max((n for n, name in enumerate(names, 1) if name != f"unnamed_{n}"), default=0)
    for position, row in enumerate(rows):
        if row is None:
            problems[position] = 'a quote is left open; within quoted text, write a quote twice ("")'
        if not row or len(row) == width:
            continue
        even[position] = [*row, *[""] * width][:width]
        if "".join(row if len(row) < needed else row[width:]).strip():
            even[position] = [""] * width
            problems[position] = (
                f"has {counted(len(row), 'cell')}, but the header has {width}; "
                "text that holds the separator or a line break must be in quotes"
            )
    columns = {str(place): [row[place] or None for row in even] for place in range(width)}
    chunk = text_chunk(file, columns, range(first_row, first_row + len(rows)), problems)
    chunk.table = chunk.table.rename_columns(list(names))
    return chunk

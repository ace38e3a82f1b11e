"""Counts, lists and small tables, as messages give them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun, as in "2 rows". `many` is for other plurals, such as "rows have"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(names: Sequence[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def counted_remarks(counts: Mapping[str, Any]) -> list[str]:
    """A sentence for each count that is not zero."""
    return [f"{remark}: {count:,}." for remark, count in counts.items() if count]


def aligned(rows: Sequence[Sequence[str]], numbers: Sequence[int] = (), limit: int = 0) -> Iterator[str]:
    """The first `limit` rows, or all, as indented lines. The columns in `numbers` keep to the right."""
    shown = rows[: limit or None]
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    for row in shown:
        cells = (
            cell.rjust(widths[at]) if at in numbers else cell.ljust(widths[at]) for at, cell in enumerate(row)
        )
        yield f"  {'  '.join(cells)}".rstrip()
    if len(shown) < len(rows):
        yield f"  and {len(rows) - len(shown):,} more"

"""Counts and lists, as messages give them."""

from collections.abc import Mapping, Sequence
from typing import Any


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun, as in "2 rows". `many` is for other plurals, such as "rows have"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(names: Sequence[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def counted_remarks(counts: Mapping[str, Any]) -> list[str]:
    """A sentence for each count that is not zero."""
    return [f"{remark}: {count:,}." for remark, count in counts.items() if count]

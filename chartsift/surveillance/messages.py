"""Wording that the surveillance commands share."""

from typing import Any

import pandas as pd


def name_of(source: Any) -> str:
    """How messages refer to a table. A database's address may hold a password."""
    return "the table" if isinstance(source, pd.DataFrame) or "://" in str(source) else str(source)


def counted_remarks(counts: dict[str, Any]) -> list[str]:
    """A sentence for each count that is not zero."""
    return [f"{remark}: {count:,}." for remark, count in counts.items() if count]

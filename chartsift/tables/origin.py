"""Where a table came from: its name in messages, and the mark that synthetic data carries."""

from pathlib import Path
from typing import Any

import pandas as pd

MARK = "data"  # the column
SYNTHETIC = "synthetic"


def name_of(source: Any) -> str:
    """How messages and pages refer to a table. Never a database's address, which may hold a password."""
    is_path = isinstance(source, str | Path) and "://" not in str(source)
    return (Path(source).name or str(source)) if is_path else "the table"


def marked_synthetic(table: pd.DataFrame, synthetic: bool = True) -> pd.DataFrame:
    """The mark is a column, so that it stays with rows that are copied elsewhere."""
    return table.assign(**{MARK: SYNTHETIC}) if synthetic else table


def is_synthetic(table: pd.DataFrame) -> bool:
    return MARK in table and bool(table[MARK].isin([SYNTHETIC]).any())

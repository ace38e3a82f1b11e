"""Writes a generator's rows as tables that say what they are."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from chartsift.tables import write_table
from chartsift.tables.origin import marked_synthetic


def write_tables(tables: Mapping[str, Any], folder: Path) -> None:
    """Each DataFrame or list of rows as `data/NAME.csv`, with a `data` column that says "synthetic"."""
    for name, rows in tables.items():
        write_table(marked_synthetic(pd.DataFrame(rows)), folder / "data" / f"{name}.csv")

"""Writes the tables that stand beside a surveillance report."""

from pathlib import Path

import pandas as pd

from chartsift.tables import write_table
from chartsift.tables.origin import marked_synthetic


def write_result_tables(tables: dict[str, pd.DataFrame], synthetic: bool, folder: Path) -> None:
    """Under these file names, with dates as 2024-03-09, without a time of day."""
    for name, table in tables.items():
        dated = table.astype(dict.fromkeys(table.select_dtypes("datetime").columns, "date32[pyarrow]"))
        write_table(marked_synthetic(dated, synthetic), folder / name)

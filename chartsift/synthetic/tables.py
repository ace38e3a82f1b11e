"""Writes a generator's rows as tables that are marked as synthetic, and a study file that names them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from chartsift.tables import write_table
from chartsift.tables.origin import marked_synthetic


def write_tables(tables: Mapping[str, Any], folder: Path) -> None:
    """Write each DataFrame or list of rows as `data/NAME.csv`, with a `data` column that says "synthetic"."""
    for name, rows in tables.items():
        write_table(marked_synthetic(pd.DataFrame(rows)), folder / "data" / f"{name}.csv")


def write_study(tables: Mapping[str, Any], folder: Path, extends: str, name: str, more: str = "") -> None:
    """Write the tables, and a `study.yaml` that names them and ends with the text `more`."""
    write_tables(tables, folder)
    lines = [
        "# A study of synthetic patients. Run it again with: chartsift evaluate study.yaml --out results",
        f"extends: {extends}\nname: {name}\nsynthetic: true\ntables:",
        *(f"  {table}: data/{table}.csv" for table in sorted(tables)),
    ]
    (folder / "study.yaml").write_text("\n".join([*lines, more]), "utf-8")

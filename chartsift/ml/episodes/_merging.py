"""For the rows that are merged into one episode."""

import pandas as pd


def all_named(values: pd.Series) -> str | None:
    """Each name in the cells once, as in "colectomy; ileostomy"."""
    return "; ".join(sorted({own.strip() for value in values.dropna() for own in value.split(";")})) or None

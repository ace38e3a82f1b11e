"""Dates that lie far from the rest: a system's placeholder such as 1900-01-01, or a mistyped year."""

import pandas as pd

_GAP, _FAR = pd.Timedelta(days=60), pd.Timedelta(days=5 * 365)
_FEW_DAYS = 3


def stray_dates(times: pd.Series) -> pd.Series:
    """Marks the rows of up to three days that a long gap cuts off, if they are years away or hold few rows.

    So a feed that has just come back after months is kept, and so are the lone cases of a rare disease.
    """
    dates = times.dt.normalize()
    rows = dates.value_counts().sort_index()
    days = rows.index.to_series()
    stretches = rows.groupby((days.diff() > _GAP).cumsum())
    lengths = stretches.transform("size")
    solid = (lengths > _FEW_DAYS) | (lengths == lengths.max())
    if solid.all() or solid.mean() <= 0.5:  # scattered dates have no "rest"
        return pd.Series(False, times.index)
    far = (days < days[solid].min() - _FAR) | (days > days[solid].max() + _FAR)
    thin = stretches.transform("max") < rows[solid].median() / 4
    return dates.isin(days[~solid & (far | thin)])


def stray_remarks(strays: pd.Series, rows: str, fate: str) -> list[str]:
    if strays.empty:
        return []
    return [f"{rows} dated far from the rest, such as {strays.iloc[0]:%Y-%m-%d}, {fate}: {len(strays):,}."]

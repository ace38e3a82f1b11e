"""Which dates are stray, where the data ends, and so which windows are still open.

A stray date lies far from the rest: a system's placeholder such as 1900-01-01, or a mistyped year. One such
date must neither stretch a calendar nor close every window.
"""

from datetime import date, datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

_GAP, _FAR = pd.Timedelta(days=60), pd.Timedelta(days=5 * 365)
_FEW, _MANY_ROWS = 3, 200


def stray_dates(times: pd.Series, counts: pd.Series | None = None) -> pd.Series:
    """Marks the rows of up to three days that a long gap cuts off, if they are years away or hold few rows.

    So a feed that has just come back after months is kept, and so are the lone cases of a rare disease.
    `counts` gives the number of rows that each time stands for, where that is not one.
    """
    dates = times.dt.normalize()
    rows = dates.value_counts().sort_index() if counts is None else counts.groupby(dates).sum()
    days = rows.index.to_series()
    stretches = rows.groupby((days.diff() > _GAP).cumsum())
    lengths = stretches.transform("size")
    solid = (lengths > _FEW) | (lengths == lengths.max())
    if solid.all() or solid.mean() <= 0.5:  # scattered dates have no "rest"
        return pd.Series(False, times.index)
    far = (days < days[solid].min() - _FAR) | (days > days[solid].max() + _FAR)
    thin = stretches.transform("max") < rows[solid].median() / 4
    return dates.isin(days[~solid & (far | thin)])


def stray_remarks(strays: pd.Series, rows: str, fate: str) -> list[str]:
    """A remark that counts the stray dates, if there are any, and says what became of their rows."""
    if strays.empty:
        return []
    return [f"{rows} dated far from the rest, such as {strays.iloc[0]:%Y-%m-%d}, {fate}: {len(strays):,}."]


def by_day(times: pa.ChunkedArray | pd.Series, earlier: pa.Table | None = None) -> pa.Table:
    """A tally of these times and of an `earlier` tally: each day's last `time`, and its number of `rows`."""
    tally = pa.table({"time": times, "rows": np.ones(len(times), np.int64)}).drop_null()
    tally = pa.concat_tables([earlier, tally]) if earlier else tally
    days = tally.append_column("day", pc.floor_temporal(tally["time"], unit="day")).group_by("day", False)
    totals = days.aggregate([("time", "max"), ("rows", "sum")])
    return pa.table({"time": totals["time_max"], "rows": totals["rows_sum"]})


def end_of_data(tally: pa.Table, reached: datetime | None = None) -> pd.Timestamp | None:
    """The last time that can be believed in a tally such as `by_day` makes, or None if it has none.

    Stray dates are set aside. So are the last three of many rows if they lie far beyond the others, since
    a window that is wrongly closed does more harm than one left open. `reached` is a time that the data is
    known to cover, such as the last operation. Unless that is itself in the future, as in an extract that
    was shifted to hide identities, times in the future are errors.
    """
    days = tally.to_pandas().sort_values("time", ascending=False)
    if reached and reached <= datetime.now():
        days = days[days["time"] <= datetime.now()]
    times, rows = days["time"], days["rows"]
    believed = ~stray_dates(times, rows)
    if rows.sum() >= _MANY_ROWS:
        believed &= times - times[rows.cumsum() > _FEW].max() <= _GAP
    return max(filter(None, [reached, *times[believed][:1]]), default=None)


def window_states(last_days: pd.Series, until: date) -> np.ndarray:
    """For each window, "open" if its last day is after the day on which the data ends, or else "closed"."""
    return np.where(last_days > pd.Timestamp(until).normalize(), "open", "closed")


def mondays(times: pd.Series) -> pd.Series:
    """The Monday of each time's week."""
    return times.dt.normalize() - pd.to_timedelta(times.dt.day_of_week, "D")

"""Sums up the alerts for a reader: first by day, then as runs of days at one site."""

from typing import Any

import numpy as np
import pandas as pd

from chartsift.surveillance.syndromic.daily_alerts import ALL_SITES, ALL_WORDS, SURGE, ComplaintMonitoring

LONGEST_GAP = 8  # days between the alerts of one run
# Detectors that are seldom wrong count for more.
_WEIGHTS = {"c1": 0.5, "c2": 0.5, "c3": 0.25, "cusum": 3, SURGE: 4}
_SHIFT_WEIGHT = 2
_STRONG = _WEIGHTS["cusum"]  # the least weight of a day that starts or prolongs a run
_MARGIN = pd.Timedelta(days=2)  # the total may alarm a little before or after the site that drives it
_SERIES = ["site", "signal"]
_DAY = ["date", *_SERIES]


def alerted_days(watched: ComplaintMonitoring) -> pd.DataFrame:
    """A row for each day, site and signal with an alert.

    It has the `detectors`, their summed `weight`, the `words`, the `count` and what was `expected`.
    `limit` is the count above which the weightiest detector of counts, `limit_of`, alarms.
    """
    alerts = watched.alerts.assign(weight=watched.alerts["detector"].map(_WEIGHTS).fillna(_SHIFT_WEIGHT))
    alerts = alerts.sort_values("weight", kind="stable")
    days = alerts.groupby(_DAY, as_index=False).agg(
        detectors=("detector", list), weight=("weight", "sum"), words=("words", "last")
    )
    # A lexical shift's limit is in bits, so it cannot stand beside a count.
    limits = alerts[alerts["detector"].isin(_WEIGHTS)].drop_duplicates(_DAY, keep="last")
    limits = limits[[*_DAY, "value"]].assign(limit=limits["upper"], limit_of=limits["detector"])
    counts = watched.counts.rename(columns={"syndrome": "signal"})[[*_DAY, "count", "expected"]]
    types = counts[_DAY].dtypes
    days = days.astype(types).merge(counts, how="left", on=_DAY)
    days = days.merge(limits.astype(types), how="left", on=_DAY)
    days["count"] = days["count"].astype(float).fillna(days.pop("value"))
    return days


def outbreaks(watched: ComplaintMonitoring) -> pd.DataFrame:
    """Each run of alerts on a signal at a site, as its peak day with `since` and `until`; strongest first."""
    days = alerted_days(watched)
    together = days["site"] == ALL_SITES
    local = _runs(days[~together])
    unexplained = [day.Index for day in days[together].itertuples() if not _is_local(day, local, watched)]
    runs = pd.concat([local, _runs(days.loc[unexplained])])
    return runs.sort_values(["total", "date"], ascending=False)


def _runs(days: pd.DataFrame) -> pd.DataFrame:
    days = days[days["weight"] >= _STRONG].sort_values([*_SERIES, "date"])
    run = (days.groupby(_SERIES)["date"].diff().dt.days.fillna(np.inf) > LONGEST_GAP).cumsum()
    days = days.assign(
        run=run,
        since=days["date"].groupby(run).transform("min"),
        until=days["date"].groupby(run).transform("max"),
        total=days["weight"].groupby(run).transform("sum"),
    )
    peaks_first = days.sort_values(["count", "weight"], ascending=False, kind="stable")
    return peaks_first.drop_duplicates("run").drop(columns="run")


def _is_local(day: Any, local: pd.DataFrame, watched: ComplaintMonitoring) -> bool:
    """Whether the runs at single sites account for an alert on all sites together."""
    is_open = (local["since"] - _MARGIN <= day.date) & (day.date <= local["until"] + _MARGIN)
    runs = local[is_open & (local["signal"] == day.signal)]
    if runs.empty:
        return False
    if day.signal == ALL_WORDS:
        return any(_named(day.words)[0] in _named(words) for words in runs["words"])
    counts = watched.counts[(watched.counts["date"] == day.date) & (watched.counts["syndrome"] == day.signal)]
    counts = counts[counts["site"].isin(runs["site"])]
    return bool((counts["count"] - counts["expected"]).sum() >= (day.count - day.expected) / 2)


def _named(words: str) -> list[str]:
    """The words of a list such as "rash (9, usually 0), fever (7, usually 2)"."""
    return [entry.partition(" (")[0] for entry in str(words).split("), ")]

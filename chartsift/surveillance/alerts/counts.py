"""Reads a user's series of counts, and lays it on a calendar of days or weeks."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from chartsift.errors import ChartsiftError
from chartsift.surveillance.alerts import Limits, weeks
from chartsift.surveillance.alerts.detectors import detect
from chartsift.tables import Column, Layout, ReadOptions, read_table
from chartsift.tables.origin import MARK, is_synthetic, name_of
from chartsift.tables.spelling import spelt_alike
from chartsift.windows.follow_up import stray_dates, stray_remarks

SITE = Column(
    "site", "id", aliases=("hospital", "hospcode", "facility", "site_id", "hospital_id", "facility_id")
)
_DATE_NAMES = ("day", "week_start", "week_ending", "period")
_OTHERS = (
    Column("count", "number", required=True, aliases=("counts", "cases", "visits", "n")),
    SITE,
    Column(MARK),
)
_BY_WEEK = Layout("counts", (Column("date", aliases=_DATE_NAMES), *weeks.COLUMNS, *_OTHERS))
_BY_DATE = Layout("counts", (Column("date", "time", aliases=(*_DATE_NAMES, "week")), *_OTHERS)).requiring(
    "date"
)


@dataclass(frozen=True)
class CountSeries:
    """Each site's counts by date, NaN where missing. A table without sites has the one site ""."""

    series: dict[str, pd.Series]
    weekly: bool
    remarks: list[str]
    synthetic: bool = False

    @property
    def unit(self) -> str:
        return "week" if self.weekly else "day"

    def alerts(self, limits: Limits) -> pd.DataFrame:
        """A row for each period and site, with every detector's statistic, limit and alarm."""
        tables = {
            site: detect(counts, self.weekly, limits).join(counts) for site, counts in self.series.items()
        }
        table = pd.concat(tables, names=["site"]).set_index("count", append=True).reset_index()
        table.insert(0, "date", table.pop("date"))
        return table.drop(columns="site") if list(tables) == [""] else table


def read_counts(source: Any, options: ReadOptions | None = None, absent_is_zero: bool = False) -> CountSeries:
    table, name = read_table(source, _BY_WEEK, options), name_of(source)
    if table.empty or table["count"].isna().all():
        raise ChartsiftError(f"{name}: holds no counts")
    if numbered := weeks.week_starts(table, name):
        table["date"], remarks = numbered[0], [numbered[1]]
    else:
        table, remarks = read_table(source, _BY_DATE, options), []
    strays = stray_dates(table["date"])
    remarks += stray_remarks(table["date"][strays], "Rows", "which are left out")
    table = table.assign(date=table["date"].dt.normalize())[~strays].copy()
    table["site"] = spelt_alike(table["site"]).fillna("") if "site" in table else ""
    faults = {
        "has a count that is negative": table["count"] < 0,
        "has a count that is not whole; add --decimal comma if 1.200 means 1200, or else --decimal point": (
            (table["count"] % 1 > 0) & (options is None or options.decimal is None)
        ),
        "has several rows; add them up, or name the column that tells them apart with --column site=NAME": (
            table.duplicated(["site", "date"])
        ),
    }
    for fault, rows in faults.items():
        if rows.any():
            raise ChartsiftError(f"{name}: {table['date'][rows].iloc[0]:%Y-%m-%d} {fault}")

    weekly = bool(numbered) or _is_weekly(table["date"].drop_duplicates().sort_values(), name)
    calendar = pd.date_range(
        table["date"].min(), table["date"].max(), freq="7D" if weekly else "D", name="date"
    )
    series = {
        str(site): rows.set_index("date")["count"].reindex(
            calendar, fill_value=0 if absent_is_zero else np.nan
        )
        for site, rows in table.groupby("site")
    }
    if missing := sum(counts.isna().sum() for counts in series.values()):
        remarks.append(f"Periods with no count, which are missing and not zero: {missing:,}.")
        if missing > table["count"].isna().sum():
            remarks.append("If the table leaves out periods without cases, add --absent-is-zero.")
    return CountSeries(series, weekly, remarks, is_synthetic(table))


def _is_weekly(dates: pd.Series, name: str) -> bool:
    steps = dates.diff().dt.days.dropna()
    on_the_week = dates.dt.day_of_week == dates.dt.day_of_week.mode()[0]
    if on_the_week.all():
        return len(dates) > 1
    if len(steps) > 1 and steps.min() >= 28 and steps.median() <= 31:
        raise ChartsiftError(
            f"{name}: the dates are a month apart; the detectors need daily or weekly counts"
        )
    if (steps == 7).mean() > 0.5:
        raise ChartsiftError(
            f"{name}: the counts are weekly, but {dates[~on_the_week].iloc[0]:%Y-%m-%d} is not a "
            f"{dates[on_the_week].iloc[0]:%A} like most dates; date every week by the same weekday"
        )
    return False

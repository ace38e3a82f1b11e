"""Dates the rows of a table that numbers its weeks: 2024-W05, 202405, or a year beside a week."""

import pandas as pd

from chartsift.errors import ChartsiftError
from chartsift.tables import Column

COLUMNS = (
    Column("year", "id", aliases=("iso_year", "mmwr_year", "epi_year", "yr")),
    Column("week", "id", aliases=("iso_week", "epi_week", "year_week", "week_number", "week_no", "wk")),
    Column("mmwr_week", "id"),
)
_YEAR, _WEEK, _WORD = r"(?P<year>[12]\d{3})", r"(?P<week>\d\d?)", r"(?:w|wk|week|cw|kw)[ .]*"
_SPELT = (rf"{_YEAR}[-/_, ]*{_WORD}{_WEEK}(?:-1)?", rf"{_WORD}{_WEEK}[-/_, ]+{_YEAR}")
_BARE = (rf"{_YEAR}[-/_ ]?{_WEEK}", rf"{_WEEK}[-/_ ]{_YEAR}")  # these could also be months
# In both numberings, week 1 is the one that holds 4 January.
_FIRST_DAYS = {"ISO": 0, "MMWR": 6}


def week_starts(table: pd.DataFrame, name: str) -> tuple[pd.Series, str] | None:
    """The first day of each row's week, and a remark on the numbering. None if the table has dates."""
    column = next((column for column in ("date", "week", "mmwr_week") if column in table), None)
    if column is None:
        return None
    given = table[column].astype("string").fillna("").str.strip()
    if "year" in table and column != "date":
        is_alone = given.str.fullmatch(rf"(?i)(?:{_WORD})?\d\d?")
        given = given.mask(is_alone, table["year"].astype("string").fillna("") + " " + given)
    weeks = _numbers(given, _SPELT + _BARE)
    if weeks["week"].notna().mean() < 0.5:
        if column != "date" and given.str.fullmatch(r"\d\d?").any():
            raise ChartsiftError(f"{name}: the weeks have no year; add a column year, or write 2024-W05")
        return None
    if column == "date" and weeks["week"].max() <= 12 and _numbers(given, _SPELT)["week"].isna().all():
        raise ChartsiftError(
            f"{name}: {given.iloc[0]} may be a month, and the detectors need daily or weekly counts; "
            "if it is a week, name the column week"
        )
    # The numberings differ in which years have a week 53, so the weeks themselves may show which is meant.
    systems = ["MMWR"] if column == "mmwr_week" else list(_FIRST_DAYS)
    dated = {system: _starts(weeks, _FIRST_DAYS[system]) for system in systems}
    system = min(dated, key=lambda key: (dated[key].isna().sum(), dated[key].max() - dated[key].min()))
    starts = dated[system]
    if starts.isna().any():
        raise ChartsiftError(
            f'{name}: "{given[starts.isna()].iloc[0][:20]}" is no week of the calendar; write it as 2024-W05'
        )
    return starts, f"Weeks are read as {system} weeks, and dated by their {starts.iloc[0]:%A}."


def _numbers(given: pd.Series, spellings: tuple[str, ...]) -> pd.DataFrame:
    distinct = given.drop_duplicates()
    found = pd.concat([distinct.str.extract(f"(?i)^{spelling}$").dropna() for spelling in spellings])
    return found.astype(float).set_axis(distinct[found.index].to_numpy()).reindex(given).set_axis(given.index)


def _starts(weeks: pd.DataFrame, first_day: int) -> pd.Series:
    fourth = pd.to_datetime(weeks.assign(month=1, day=4)[["year", "month", "day"]], errors="coerce")
    offsets = 7 * (weeks["week"] - 1) - (fourth.dt.day_of_week - first_day) % 7
    starts = fourth + pd.to_timedelta(offsets, "D")
    return starts.where((starts + pd.Timedelta(days=3)).dt.year == weeks["year"])

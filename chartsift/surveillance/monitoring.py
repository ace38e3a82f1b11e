"""Counts a run's notes, events and operations by week, to show where a feed may have broken."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betainc

from chartsift.evidence import NOTES_SOURCE
from chartsift.runs.folder import Run
from chartsift.surveillance.rates.intervals import control_limits
from chartsift.surveillance.review.verdicts import (
    FLAGGED,
    NO_OPERATION,
    UNLABELLED,
    followed_until,
)
from chartsift.tables.spelling import spelt_alike
from chartsift.windows.follow_up import mondays, stray_dates, window_states

ALL_NOTES, OPERATIONS = "all notes", "operations"
NOTE_TYPE = "notes: "  # before the name of a type
_TAIL = 0.001  # the chance of a false warning for one count in one week
_BASELINE, _LEAST_BASELINE = 8, 3  # weeks
_FALL = 0.5  # a count is remarked on only at this share of the usual or less
_MAD_TO_SD = 1.4826
LATE_DAY = 7  # a record from this day on shows that the patient was followed


class FeedWarning(NamedTuple):
    """Weeks in a row in which one series was unusual. Weeks are named by their Mondays."""

    series: str
    first_week: pd.Timestamp
    last_week: pd.Timestamp
    finding: str

    def __str__(self) -> str:
        first, last = (f"{week:%Y-%m-%d}" for week in (self.first_week, self.last_week))
        weeks = f"week of {first}" if first == last else f"weeks of {first} to {last}"
        return f"{self.finding}, in the {weeks}."


@dataclass(frozen=True)
class Monitoring:
    """A run's counts by week. `unusual` says for each week and series whether it lies out of bounds."""

    feeds: pd.DataFrame  # counts of all notes, of each type of note, of each table's rows and of operations
    verdicts: pd.DataFrame  # by week of operation: flagged, closed, no_record, followed and their shares
    templates: pd.DataFrame  # each learned template, with the week in which it first appeared
    unusual: pd.DataFrame
    warnings: list[FeedWarning]  # the latest first
    data_until: pd.Timestamp

    def table(self) -> pd.DataFrame:
        """Everything that is counted by week."""
        new = self.templates["first_week"].value_counts().reindex(self.feeds.index, fill_value=0)
        return self.feeds.join(self.verdicts).assign(new_templates=new).reset_index()


def monitor(run: Run, operations: pd.DataFrame, as_of: date | None = None) -> Monitoring:
    """Count a run's feeds and verdicts by week, and find the unusual weeks.

    `operations` are the run's, with their verdicts. `as_of` is the day by which windows must close.
    """
    operations = operations[operations["status"] != NO_OPERATION]
    until = pd.Timestamp(followed_until(run))
    series = _note_times(run) | _event_times(run) | {OPERATIONS: operations["operation_time"]}
    times = pd.concat([series[ALL_NOTES], series[OPERATIONS]], ignore_index=True).dropna()
    times = times[~stray_dates(times)]
    last_day = max(until, times.max()).normalize()
    weeks = pd.date_range(mondays(times).min(), last_day, freq="7D", name="week")
    feeds = pd.DataFrame(
        {name: mondays(own).value_counts().reindex(weeks, fill_value=0) for name, own in series.items()}
    )
    elapsed = (((last_day - weeks).days + 1) / 7).to_numpy().clip(max=1)  # the last week may be a part of one
    usual = feeds.apply(lambda counts: _usual_where_low(counts.to_numpy(), elapsed))
    verdicts, odd = _verdicts(operations, pd.Timestamp(as_of or until), weeks)

    warnings, all_fell = [], usual[ALL_NOTES].notna()
    for name in map(str, feeds):
        for first, last in _stretches(usual[name].notna()):
            if not (name.startswith(NOTE_TYPE) and all_fell[first:last].mean() > 0.5):  # or that says it all
                level, now = usual[name][first], feeds[name][first:last].mean()
                finding = f"{name[0].upper()}{name[1:]} fell from about {level:,.0f} a week to {now:,.0f}"
                warnings.append(FeedWarning(name, first, last, finding))
    words = {"share_flagged": "The share flagged", "share_followed": "The share followed up"}
    for name in words:
        for first, last in _stretches(odd[name].notna()):
            level, now = odd[name][first], verdicts[name][first:last].mean()
            finding = f"{words[name]} was {now:.0%}, against a usual {level:.0%}"
            warnings.append(FeedWarning(name, first, last, finding))
    warnings.sort(key=lambda warning: warning.last_week, reverse=True)
    return Monitoring(feeds, verdicts, _templates(run), usual.join(odd).notna(), warnings, until)


def _note_times(run: Run) -> dict[str, pd.Series]:
    """The times of all notes, and of each type, the commonest first."""
    names: list[str] = [
        name for name in ("note_time", "note_type") if name in run.manifest.columns["documents"]
    ]
    notes = run.table("documents", names, topic=list(run.pack.documents)[:1])
    found = {ALL_NOTES: notes["note_time"]}
    if "note_type" in notes and notes["note_type"].notna().any():
        types = spelt_alike(notes["note_type"].astype("string")).fillna("(no type)")
        groups = sorted(notes["note_time"].groupby(types), key=lambda group: -len(group[1]))
        found |= {f"{NOTE_TYPE}{kind}": times for kind, times in groups}
    return found


def _event_times(run: Run) -> dict[str, pd.Series]:
    if not (tables := list(run.manifest.tables)):
        return {}
    events = run.table("evidence", ["source", "time"], source=tables, number=[0])
    return {f"table: {name}": events.loc[events["source"] == name, "time"] for name in tables}


def _usual_where_low(counts: np.ndarray, elapsed: np.ndarray) -> np.ndarray:
    """For each week with far too few, the usual count; otherwise NaN.

    Such weeks never join the baseline, so a feed that stays broken is not taken to be normal.
    """
    usual = np.full(len(counts), np.nan)
    sound: list[int] = []
    first_low = 0  # low weeks in a row are judged together, as one week says little of a thin feed
    for week, count in enumerate(counts):
        baseline, low = np.array(sound[-_BASELINE:]), slice(first_low, week + 1)
        level = np.median(baseline) if len(baseline) >= _LEAST_BASELINE else 0
        if not level or count > _FALL * level * elapsed[week]:
            sound += counts[low][np.isnan(usual[low])].tolist()
            first_low = week + 1
            continue
        # Notes come in clusters, so they are counted in units of the spread so far.
        spread = max((_MAD_TO_SD * np.median(np.abs(baseline - level))) ** 2 / level, 1)
        # The level is only an estimate, so this asks how likely the baseline was to get such a share of all.
        share = len(baseline) / (len(baseline) + elapsed[low].sum())
        chance = betainc(level * len(baseline) / spread, counts[low].sum() / spread + 1, share)
        if chance < _TAIL or not np.isnan(usual[first_low]):
            usual[low] = level
    return usual


def _verdicts(
    operations: pd.DataFrame, until: pd.Timestamp, weeks: pd.DatetimeIndex
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The counts and shares by week of operation, and the usual share wherever a week is far from it."""
    day, status = operations["operation_time"].dt.normalize(), operations["status"]
    is_closed = pd.Series(window_states(operations["window_end"], until) == "closed", operations.index)
    # Follow-up is judged once three more weeks have passed, and so without waiting out a 90-day window.
    is_due = is_closed | (day + pd.Timedelta(days=LATE_DAY + 21) <= until)
    last = operations.get("last_record")  # a run of format 1 has none
    tallies = {"all": status.notna(), "flagged": status == FLAGGED, "closed": is_closed}
    tallies |= {"no_record": status == UNLABELLED, "due": is_due & (last is not None)}
    tallies["followed"] = tallies["due"] & (last is not None and last - day >= pd.Timedelta(days=LATE_DAY))
    table = pd.DataFrame(tallies).groupby(mondays(day)).sum().reindex(weeks, fill_value=0)
    odd = {}
    for part, whole in (("flagged", "all"), ("followed", "due")):
        level, share = table[part].sum() / max(table[whole].sum(), 1), table[part] / table[whole]
        lower, upper = control_limits(level, table[whole].to_numpy(), _TAIL)
        is_odd = share < lower - 1e-12
        if part == "flagged":  # few flags are to be expected while windows are open
            is_odd = (is_odd & (table["closed"] == table["all"])) | (share > upper + 1e-12)
        table[f"share_{part}"], odd[f"share_{part}"] = share, np.where(is_odd, level, np.nan)
    return table.drop(columns="all"), pd.DataFrame(odd, weeks)


def _stretches(marked: pd.Series) -> list[tuple[pd.Timestamp, pd.Timestamp]]:
    """The first and last week of each run of marked weeks."""
    weeks = marked.index.to_series()[marked]
    return [(own.iloc[0], own.iloc[-1]) for _, own in weeks.groupby((~marked).cumsum()[marked])]


def _templates(run: Run) -> pd.DataFrame:
    rows = run.table("evidence", ["passage", "patient_id", "time"], source=[NOTES_SOURCE], template=[True])
    listed = run.table("passages")["passage"] if "passages" in run.manifest.columns else []
    rows = rows[rows["passage"].isin(listed)]  # what few patients share is their own words
    rows = rows.assign(week=mondays(rows["time"]))
    found = rows.groupby("passage").agg(first_week=("week", "min"), patients=("patient_id", "nunique"))
    return found.reset_index().sort_values(["first_week", "patients"], ascending=False)

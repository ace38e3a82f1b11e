"""Periods at risk, such as hospital stays and the days with a central line."""

from collections.abc import Sequence
from functools import reduce

import pandas as pd

from chartsift.ehr.events import Events
from chartsift.ehr.layouts import PATIENT, SITE
from chartsift.tables import Column, Layout
from chartsift.wording import counted

_STARTS = (
    "admit_time",
    "admittime",
    "admission_time",
    "insertion_time",
    "inserted",
    "intime",
    "start",
    "time",
)
_ENDS = ("discharge_time", "dischtime", "removal_time", "removed", "outtime", "end")
PERIODS = Layout(
    "periods",
    (
        PATIENT,
        Column("start_time", "time", aliases=_STARTS, fallbacks=("start_date", "admission_date")),
        Column("end_time", "time", required=True, aliases=_ENDS, fallbacks=("end_date", "discharge_date")),
        SITE,
    ),
).requiring("patient_id", "start_time")


def read_periods(events: Events, names: Sequence[str]) -> pd.DataFrame:
    """The times at which a patient is in a period of every one of these tables, by patient and start.

    Has `patient_id`, `start`, `end`, `ongoing`, and `site` if a table gives one. A period that has no end,
    or a planned one, is ongoing and ends with the data.
    """
    tables = [_read(events, name) for name in names]
    if any(table.empty for table in tables):
        return tables[0].iloc[:0].assign(ongoing=False)
    known = pd.concat([table["start"] for table in tables]).max()
    ends = pd.concat([table["end"] for table in tables])
    now = pd.Timestamp.now()
    last = max(known, ends.max() if known > now else ends[ends <= now].max())  # see `Events.last_time`
    if not (ends <= last).all():
        last = events.last_time(last, every_table=True)
    bounded = [
        table.assign(end=table["end"].clip(upper=last).fillna(last), ongoing=~(table["end"] <= last))
        for table in tables
    ]
    return reduce(_shared, map(_merged, bounded)).sort_values(["patient_id", "start"], ignore_index=True)


def _read(events: Events, name: str) -> pd.DataFrame:
    table = events.frame(name).rename(columns={"start_time": "start", "end_time": "end"})
    ends = table["end"].dropna()
    if ends.eq(ends.dt.normalize()).all():  # dates without hours: the last day counts in full
        table["end"] += pd.Timedelta(days=1, seconds=-1)
    if backwards := int((table["end"] < table["start"]).sum()):
        events.remarks.append(f"{name}: left out {counted(backwards, 'row')} ending before the start.")
    columns = ["patient_id", "start", "end", *({"site"} & set(events.tables[name].present))]
    return table.loc[~(table["end"] < table["start"]), columns].sort_values(columns, ignore_index=True)


def _merged(table: pd.DataFrame) -> pd.DataFrame:
    """Periods that overlap or touch, such as those of two lines, are one."""
    reached = table.groupby("patient_id")["end"].cummax().groupby(table["patient_id"]).shift()
    merging = dict.fromkeys(table.columns, "first") | {"end": "max", "ongoing": "max"}
    return table.groupby((~(table["start"] <= reached)).cumsum()).agg(merging)


def _shared(ours: pd.DataFrame, theirs: pd.DataFrame) -> pd.DataFrame:
    pairs = ours.merge(theirs, on="patient_id", suffixes=("", "_other"))
    pairs["start"], pairs["end"] = (
        pairs[["start", "start_other"]].max(axis=1),
        pairs[["end", "end_other"]].min(axis=1),
    )
    pairs["ongoing"] &= pairs["ongoing_other"]
    return pairs.loc[pairs["start"] <= pairs["end"], ~pairs.columns.str.endswith("_other")]

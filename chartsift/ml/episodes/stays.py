"""One episode for each hospital stay: admissions that follow each other closely are one stay."""

import pandas as pd

from chartsift.ehr.events import Events
from chartsift.ehr.layouts import PATIENT, SITE
from chartsift.errors import ChartsiftError
from chartsift.ml.study.parts import Episodes, Unit, all_named, any_within
from chartsift.tables import Column, Layout
from chartsift.windows import Duration, Window, duration

ADMISSIONS = Layout(
    "admissions",
    (
        Column("admission_id", "id", aliases=("hadm_id", "encounter_id", "visit_id", "stay_id"), unique=True),
        PATIENT,
        Column("admit_time", "time", aliases=("admittime", "admission_time", "admission_date", "start_time")),
        Column("discharge_time", "time", required=True, aliases=("dischtime", "discharge_date", "end_time")),
        Column("label", "flag"),
        Column("infection", "flag"),  # any infection, wherever it was acquired
        Column("subclass"),
        SITE,
    ),
).requiring("patient_id", "admit_time")


class Stays(Unit):
    """One episode for each hospital stay: admissions that follow each other closely are one stay."""

    noun = "stay"
    # From the day of admission, so that notes which have a date but no hour are not lost.
    window: Window = Window.model_validate({"from": "0d", "through": "24h"})
    merge_within: Duration = "24h"
    shortest: Duration = "48h"

    def layouts(self) -> dict[str, Layout]:
        return {"admissions": ADMISSIONS}

    def build(self, events: Events, onsets: pd.DataFrame | None) -> Episodes:
        admissions, source = _read(events), events.tables["admissions"]
        reached = (
            admissions.groupby("patient_id")["end_time"].cummax().groupby(admissions["patient_id"]).shift()
        )
        continues = admissions["time"] - reached <= duration(self.merge_within)
        merging = {"episode_id": "first", "patient_id": "first", "time": "min", "end_time": "max"}
        merging |= {"label": "max", "window_open": "max"}
        optional = {"infection": "max", "subclass": all_named, "site": "first"}
        given = {name: how for name, how in optional.items() if name in source.present}
        table = admissions.groupby((~continues).cumsum()).agg(merging | given).reset_index(drop=True)
        if onsets is not None:
            table["label"] = any_within(table, onsets, self.window)
        merged = (f"Stays, after merging admissions within {self.merge_within}", len(table))
        episodes = Episodes(table.astype({"label": "Int8"}), [("Admissions", len(admissions)), merged])
        episodes.keep(table["end_time"] - table["time"] >= duration(self.shortest), f"under {self.shortest}")
        return episodes


def _read(events: Events) -> pd.DataFrame:
    table = events.frame("admissions").astype({"label": "boolean", "infection": "boolean"})
    table = table.sort_values(
        ["patient_id", "admit_time", "discharge_time", "admission_id"], ignore_index=True
    )
    admitted, discharged = table["admit_time"], table["discharge_time"]
    ids = table["admission_id"].fillna(table["patient_id"] + admitted.dt.strftime("-%Y-%m-%dT%H:%M"))
    problems = {
        "end on a day before they start": discharged < admitted.dt.normalize(),
        "have no discharge_time, although the patient was admitted again": discharged.isna()
        & table["patient_id"].duplicated(keep="last"),
    }
    for problem, rows in problems.items():
        if rows.any():
            where = events.tables["admissions"].where
            raise ChartsiftError(
                f'{where}: admissions ({rows.sum():,}) {problem}, such as "{ids[rows].iloc[0]}"'
            )
    # A patient who is still in hospital has all events up to now, or to the end of an extract shifted beyond.
    latest = pd.concat([admitted, discharged, pd.Series([pd.Timestamp.now().ceil("h")])]).max()
    ends = discharged.fillna(latest).clip(lower=admitted)
    return table.assign(episode_id=ids, time=admitted, end_time=ends, window_open=discharged.isna())

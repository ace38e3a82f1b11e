"""What every early-warning unit shares: an episode is a prediction time, with a look-back and a horizon."""

from datetime import timedelta
from typing import Annotated

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pydantic import AfterValidator, Field, field_validator

from chartsift.ehr.events import Events
from chartsift.ehr.periods import PERIODS, read_periods
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.study.parts import Episodes, Unit, any_within
from chartsift.rules.schema import Texts
from chartsift.tables import Layout
from chartsift.windows import Duration, Window, duration
from chartsift.windows.join import NEVER, TICK, WindowJoin
from chartsift.wording import counted

KEYS = ["patient_id", "time"]


def _longer_than_nothing(text: str) -> str:
    if duration(text) <= timedelta(0):
        raise ValueError(f'"{text}" should be a length of time above zero, such as 24h')
    return text


Length = Annotated[Duration, AfterValidator(_longer_than_nothing)]


class Prediction(Unit):
    """`window` is the look-back. `exclude_empty` names kinds of data, each with the tables that hold it."""

    noun = "prediction"
    window: Window = Window.model_validate({"from": "-168h", "through": "0h"})
    exclude_empty: dict[str, Annotated[Texts, Field(min_length=1)]] = Field(default={})
    ill_for: Length = "14d"  # so long after an onset, the patient is not at risk of another

    @field_validator("window")
    @classmethod
    def _looks_back(cls, window: Window) -> Window:
        if duration(window.through) > timedelta(0):
            raise ValueError(f"a look-back cannot run past the prediction time, as {window.through} does")
        return window

    def label(self, table: pd.DataFrame, onsets: pd.DataFrame | None, horizon: str) -> pd.DataFrame:
        """Adds the next `onset`, and `label`: whether that lies within the horizon.

        Where `table` has `followed_until`, a horizon that runs past it has no label.
        """
        if onsets is None:
            return table.assign(label=pd.NA)
        stop = Window.model_validate({"from": "0h", "through": horizon}).bounds(table["time"])[1]
        table = table.join(next_onset(table, onsets))
        found = table["onset"] < stop
        unknown = stop > table["followed_until"] - onsets.attrs.get("settles", timedelta(0))
        return table.assign(label=found.astype("Int8").mask(unknown & ~found))

    def finish(self, episodes: Episodes, events: Events, onsets: pd.DataFrame | None) -> Episodes:
        """Put the predictions in order, name them, and exclude those of the ill and those without data."""
        table = episodes.table.drop(columns="followed_until", errors="ignore")
        table = table.sort_values(KEYS, kind="stable", ignore_index=True)
        if "episode_id" not in table:
            table["episode_id"] = named(table["patient_id"], table["time"])
        table.insert(0, "episode_id", table.pop("episode_id"))
        episodes.table = table.assign(
            label=table["label"].astype("Int8"), known_by=table["time"], window_open=False
        )
        episodes.flow.append((f"{self.noun.capitalize()}s", len(table)))
        if onsets is not None:
            stop = table["time"] + TICK
            recently = table[["patient_id"]].assign(start=stop - duration(self.ill_for), stop=stop)
            episodes.keep(~WindowJoin(recently).slices(onsets).filled, self.already_ill)
        for kind, tables in self.exclude_empty.items():
            filled = self._has_events(episodes.table, events, tables)
            episodes.keep(filled, f"no {kind} in the window")
            if not filled.all():
                events.remarks.append(
                    f"Left out {counted((~filled).sum(), self.noun)} with no {kind} to look back on."
                )
        return episodes

    @property
    def already_ill(self) -> str:
        return f"within {self.ill_for} after an onset"

    def _has_events(self, table: pd.DataFrame, events: Events, names: list[str]) -> np.ndarray:
        known = events.event_tables()
        if not (given := [name for name in names if name in known]):
            raise ChartsiftError(
                f'"exclude_empty" names no table of events: "{names[0]}"{did_you_mean(names[0], known)}'
            )
        filled = np.zeros(len(table), dtype=bool)
        for name in given:
            times = events.query(f"SELECT DISTINCT patient_id, time, stored_time FROM {events.table(name)}")
            filled |= any_within(table, times, self.window).to_numpy()
        return filled


class DuringPeriods(Prediction):
    """Predictions for the times at which a patient is in a period of each of the tables under `during`."""

    during: Texts = Field(default=["stays"], min_length=1)
    every: Length = "24h"

    def layouts(self) -> dict[str, Layout]:
        return dict.fromkeys(self.during, PERIODS)

    def periods(self, events: Events, onsets: pd.DataFrame | None) -> Episodes:
        """The periods at risk, each with a `stay_id`, and the first steps of the cohort's flow."""
        table = read_periods(events, self.during)
        table["stay_id"] = named(table["patient_id"], table["start"])
        flow = [
            ("Patients", table["patient_id"].nunique()),
            (f"Periods in {' and '.join(self.during)}", len(table)),
        ]
        periods = Episodes(table, flow)
        if onsets is not None and "coded" in onsets:
            # Such a patient is no negative, but the hours before discharge show treatment, not early signs.
            first = next_onset(table, onsets, "start")["onset"]
            coded = next_onset(table, onsets[onsets["coded"]], "start")["onset"]
            undated = (
                (first == coded) & (coded.dt.normalize() == table["end"].dt.normalize()) & ~table["ongoing"]
            )
            periods.keep(~undated, "the onset is known only from a code dated at discharge")
        return periods

    def regular(self, periods: pd.DataFrame, first: timedelta) -> pd.DataFrame:
        """A row for each prediction: `first` after each period's start, then at each step through its end."""
        step = duration(self.every)
        counts = ((periods["end"] - periods["start"] - first) // step + 1).clip(lower=0)
        rows = periods.loc[periods.index.repeat(counts)]
        steps = rows.groupby(level=0).cumcount().to_numpy()
        rows = rows.reset_index(drop=True)
        return rows.assign(time=rows["start"] + first + steps * np.timedelta64(step))


def next_onset(table: pd.DataFrame, onsets: pd.DataFrame, since: str = "time") -> pd.DataFrame:
    """For each row, its patient's first `onset` at or after the column `since`, and any `onset_evidence`."""
    slices = WindowJoin(table[["patient_id"]].assign(start=table[since], stop=NEVER)).slices(onsets)
    found = slices.pick(onsets.filter(["evidence", "time"]).astype({"time": "datetime64[us]"}))
    return found.set_axis(table.index).rename(columns={"time": "onset", "evidence": "onset_evidence"})


def named(patients: pd.Series, moments: pd.Series) -> pd.Series:
    """Ids such as `p7-2024-03-01T08:00`, or `p7-12` for an hour's number."""
    texts = pa.array(moments).cast(pa.string())
    texts = pc.replace_substring_regex(texts, r" (\d\d:\d\d)(?::00\.0+$|(:\d\d)\.0+$)?", r"T\1\2")
    return patients + "-" + pd.Series(texts.to_pandas().array, index=patients.index).astype(patients.dtype)

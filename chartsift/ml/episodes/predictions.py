"""What every early-warning unit shares: an episode is a prediction time, with a look-back and a horizon."""

from datetime import timedelta
from typing import Annotated

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pydantic import AfterValidator, Field, field_validator

from chartsift.ehr.events import Events
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.study.parts import Episodes, Unit, any_within
from chartsift.rules.schema import Texts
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
    """A unit whose episodes are prediction times.

    `window` is the look-back. `exclude_empty` names kinds of data, each with the tables that hold it; a
    prediction is left out if its look-back lacks one of them.
    """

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

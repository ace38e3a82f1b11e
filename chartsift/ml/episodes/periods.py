"""Units that make predictions while a patient is in a period at risk, such as a stay."""

from datetime import timedelta
from hashlib import sha256
from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import Field

from chartsift.ehr.events import Events
from chartsift.ehr.periods import PERIODS, read_periods
from chartsift.ml.episodes.predictions import Length, Prediction, named, next_onset
from chartsift.ml.measures import monitored
from chartsift.ml.protocol import Listed
from chartsift.ml.study.parts import Episodes
from chartsift.rules.schema import Texts
from chartsift.tables import Layout
from chartsift.windows import Duration, duration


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


class Schedule(DuringPeriods):
    """A prediction at regular steps through each period at risk, such as daily with a central line."""

    horizon: Length = "48h"
    first: Duration | None = None  # after the period's start; one step by default
    snooze: Length = "48h"  # after an alert, further flags raise no new one for so long

    def build(self, events: Events, onsets: pd.DataFrame | None) -> Episodes:
        periods = self.periods(events, onsets)
        table, flow = self.regular(periods.table, duration(self.first or self.every)), periods.flow
        flow.append(("Periods long enough for a prediction", table["stay_id"].nunique()))
        table["followed_until"] = table["end"].where(table["ongoing"])
        table = self.label(table, onsets, self.horizon).drop(columns=["end", "ongoing"])
        extras = monitored(self.every, self.snooze, self.horizon)
        return self.finish(Episodes(table, flow, extras), events, onsets)


class BeforeOnset(DuringPeriods):
    """Windows that end a set time before each stay's onset, or before a random time in stays without one.

    New patients have no onset to count back from: they are scored at each step, and at the data's end.
    """

    noun = "window"
    ahead: Annotated[list[Length], Listed] = Field(default=["4h", "8h", "24h"], min_length=1)
    seed: int = 0

    def build(self, events: Events, onsets: pd.DataFrame | None) -> Episodes:
        periods = self.periods(events, onsets)
        stays, flow = periods.table, periods.flow
        if onsets is None:
            latest = stays.assign(time=stays["end"])[stays["ongoing"]]
            table = pd.concat([self.regular(stays, duration(self.every)), latest]).assign(label=pd.NA)
            table = table.drop_duplicates(["stay_id", "time"])
        else:
            stays = self._anchored(stays, onsets)
            flow.append(("Periods with an onset", int(stays["label"].sum())))
            leads = {duration(ahead): ahead for ahead in self.ahead}
            table = pd.concat(
                stays.assign(ahead=name, time=stays["time"] - lead) for lead, name in sorted(leads.items())
            )
            early = table["time"] < table["start"]
            flow.append(("Windows that would end before their period starts, left out", int(early.sum())))
            table = table[~early]
        return self.finish(Episodes(table.drop(columns=["end", "ongoing"]), flow), events, onsets)

    def _anchored(self, stays: pd.DataFrame, onsets: pd.DataFrame) -> pd.DataFrame:
        """Each stay with its `label`, and as `time` its first onset or a random minute."""
        found = next_onset(stays, onsets, "start")
        stays = stays.join(found[found["onset"] <= stays["end"]])
        # Drawn from the stay's own id, so that neither other stays nor their order can move it.
        digests = (sha256(f"{self.seed} {stay}".encode()).digest() for stay in stays["stay_id"])
        shares = np.array([int.from_bytes(digest[:6]) / 2**48 for digest in digests])
        minutes = ((stays["end"] - stays["start"]) / timedelta(minutes=1) * shares).astype(int)
        drawn = stays["start"] + minutes * timedelta(minutes=1)
        return stays.assign(label=stays["onset"].notna(), time=stays["onset"].fillna(drawn))

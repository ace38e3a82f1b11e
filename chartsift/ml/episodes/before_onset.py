"""Windows that end a set time before each stay's onset, and as long before a random time in the others."""

from datetime import timedelta
from hashlib import sha256
from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import Field

from chartsift.ehr.events import Events
from chartsift.ml.episodes._prediction import DuringPeriods, Length, next_onset
from chartsift.ml.protocol import Listed
from chartsift.ml.study.parts import Episodes
from chartsift.windows import duration


class BeforeOnset(DuringPeriods):
    """New patients have no onset to count back from: they are scored at each step, and at the data's end."""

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


PART = BeforeOnset

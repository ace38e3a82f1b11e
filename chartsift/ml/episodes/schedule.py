"""A prediction at regular steps through each period at risk, such as every 24 hours with a central line."""

import pandas as pd

from chartsift.ehr.events import Events
from chartsift.ml.episodes._prediction import DuringPeriods, Length
from chartsift.ml.measures import monitored
from chartsift.ml.study.parts import Episodes
from chartsift.windows import Duration, duration


class Schedule(DuringPeriods):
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


PART = Schedule

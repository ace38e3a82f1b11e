"""Presumed serious infection or, with `positive_culture`, serious bloodstream infection."""

from datetime import timedelta

import pandas as pd

from chartsift.ehr.events import Events
from chartsift.ehr.groupings import Groupings
from chartsift.ehr.layouts import CULTURES, DRUGS, PATIENTS
from chartsift.ehr.serious_infection import DISCHARGES, InfectionDefinition
from chartsift.ml.study.parts import Outcome, unknown_groups
from chartsift.tables import Layout


class SeriousInfection(InfectionDefinition, Outcome):
    def layouts(self) -> dict[str, Layout]:
        return {"cultures": CULTURES, "drugs": DRUGS}

    def optional_layouts(self) -> dict[str, Layout]:
        return {"discharges": DISCHARGES, "patients": PATIENTS}

    def problems(self, groupings: Groupings) -> list[str]:
        return [
            *unknown_groups(self.specimens, groupings, "specimens"),
            *unknown_groups(self.other_drugs, groupings, "drugs"),
        ]

    def find(self, events: Events) -> pd.DataFrame:
        onsets = self.onsets(events)
        # Only after this long does the data show whether a culture was an onset.
        onsets.attrs["settles"] = timedelta(days=self.starts_within_days + self.days_needed)
        return onsets


PART = SeriousInfection

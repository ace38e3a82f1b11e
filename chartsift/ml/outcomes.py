"""Outcomes that a study finds in its events. Each gives the onsets from which episodes are labelled."""

from datetime import timedelta

import pandas as pd

from chartsift.ehr.events import Events
from chartsift.ehr.groupings import Groupings
from chartsift.ehr.layouts import CULTURES, DRUGS, PATIENTS, STANDARD, event_layout
from chartsift.ehr.sepsis import SepsisDefinition
from chartsift.ehr.serious_infection import DISCHARGES, InfectionDefinition
from chartsift.ml.study.parts import StudyOutcome, unknown_groups
from chartsift.tables import Layout

# An onset that could not be placed would turn its patient into a negative.
ONSETS = event_layout("onsets", times=("onset", "onset_time", "onset_date")).requiring("patient_id", "time")


class Onsets(StudyOutcome):
    """Onsets that a site has established itself, such as by chart review: a patient and a time each."""

    table: str = "onsets"

    def layouts(self) -> dict[str, Layout]:
        return {self.table: ONSETS}

    def find(self, events: Events) -> pd.DataFrame:
        return events.query(f"SELECT DISTINCT patient_id, time FROM {events.table(self.table)} ORDER BY ALL")


class SeriousInfection(InfectionDefinition, StudyOutcome):
    """Presumed serious infection or, with `positive_culture`, serious bloodstream infection."""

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


class SevereSepsis(SepsisDefinition, StudyOutcome):
    """Severe sepsis, at the earliest time that its definition is met."""

    def layouts(self) -> dict[str, Layout]:
        return {name: STANDARD[name] for name in ("labs", "vitals", "cultures", "drugs")}

    def optional_layouts(self) -> dict[str, Layout]:
        return {"diagnoses": STANDARD["diagnoses"]}

    def problems(self, groupings: Groupings) -> list[str]:
        return [
            *unknown_groups(self.measures, groupings, "measurements"),
            *unknown_groups(self.specimens, groupings, "specimens"),
        ]

    def find(self, events: Events) -> pd.DataFrame:
        return self.onsets(events)

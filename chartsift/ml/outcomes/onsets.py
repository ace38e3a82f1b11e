"""Onsets that a site has established itself, such as by chart review: a patient and a time each."""

import pandas as pd

from chartsift.ehr.events import Events
from chartsift.ehr.layouts import event_layout
from chartsift.ml.study.parts import Outcome
from chartsift.tables import Layout

# An onset that could not be placed would turn its patient into a negative.
ONSETS = event_layout("onsets", times=("onset", "onset_time", "onset_date")).requiring("patient_id", "time")


class Onsets(Outcome):
    table: str = "onsets"

    def layouts(self) -> dict[str, Layout]:
        return {self.table: ONSETS}

    def find(self, events: Events) -> pd.DataFrame:
        return events.query(f"SELECT DISTINCT patient_id, time FROM {events.table(self.table)} ORDER BY ALL")


PART = Onsets

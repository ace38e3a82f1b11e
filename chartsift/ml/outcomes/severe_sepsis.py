"""Severe sepsis, at the earliest time that its definition is met."""

import pandas as pd

from chartsift.ehr.events import Events
from chartsift.ehr.groupings import Groupings
from chartsift.ehr.layouts import STANDARD
from chartsift.ehr.sepsis import SepsisDefinition
from chartsift.ml.study.parts import Outcome, unknown_groups
from chartsift.tables import Layout


class SevereSepsis(SepsisDefinition, Outcome):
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


PART = SevereSepsis

"""A patient's cultures, antibiotics and imaging, for showing beside the notes."""

from pathlib import Path

import pandas as pd

from chartsift.ehr.drugs import courses
from chartsift.ehr.events import Events
from chartsift.ml.study.loading import load_study
from chartsift.ml.study.schema import Study

_NO_EVENTS = """SELECT '' AS patient_id, NULL::TIMESTAMP AS time, NULL::TIMESTAMP AS end_time,
                       '' AS kind, '' AS name, '' AS detail WHERE false"""


class Timeline:
    """Reads whichever of those three tables the study names, once."""

    def __init__(self, study: str | Path | Study) -> None:
        loaded = load_study(study)
        with Events(loaded.open_tables(), loaded.groups) as events:
            if "operations" in events.tables:
                events.table("operations")  # the first table read decides how patients' ids are spelled
            parts, start = [_NO_EVENTS], "SELECT patient_id, time"
            if "cultures" in events.tables:
                parts.append(f"{start}, NULL, 'culture', specimen, organism FROM {events.table('cultures')}")
            if "drugs" in events.tables:
                antibiotics = f"{courses(events, 'drugs')} WHERE antibiotic"
                parts.append(
                    f"{start}, end_time, 'antibiotic', coalesce(name, grouped), route FROM {antibiotics}"
                )
            if "imaging" in events.tables:
                parts.append(
                    f"{start}, NULL, 'imaging', coalesce(name, code), NULL FROM {events.table('imaging')}"
                )
            self._events = events.query(f"{' UNION '.join(parts)} ORDER BY ALL")
        self._rows = self._events.groupby("patient_id").indices
        self.patients = list(self._rows)  # those with any event

    def of(self, patient_id: str) -> pd.DataFrame:
        """In order of time: `time`, `end_time`, `kind` (culture, antibiotic or imaging), `name` and
        `detail` (the organism or the route)."""
        return (
            self._events.take(self._rows.get(patient_id, []))
            .drop(columns="patient_id")
            .reset_index(drop=True)
        )

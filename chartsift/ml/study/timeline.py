"""A patient's cultures, antibiotics and imaging, for showing beside the notes."""

from pathlib import Path

import pandas as pd

from chartsift.ehr.events import Events
from chartsift.ehr.evidence_rows import event_evidence
from chartsift.ml.study.schema import Study
from chartsift.ml.study.study_file import load_study

_KINDS = {"cultures": "culture", "drugs": "antibiotic", "imaging": "imaging"}


class Timeline:
    """The cultures, drugs and imaging of a study, whichever it names, read once for all patients."""

    def __init__(self, study: str | Path | Study) -> None:
        loaded = load_study(study)
        with Events(loaded.open_tables(), loaded.groups) as events:
            if "operations" in events.tables:
                events.table("operations")  # the first table read decides how patients' ids are spelled
            rows = event_evidence(events, _KINDS).to_pandas()
        rows = rows[rows["number"] == 0].sort_values(["patient_id", "time", "source"], kind="stable")
        self._events = rows[["patient_id", "time", "end_time"]].assign(
            kind=rows["source"].map(_KINDS),
            name=rows["text"],
            detail=[own and own[0][1] for own in rows["attributes"]],
        )
        self._rows = self._events.groupby("patient_id").indices
        self.patients = list(self._rows)  # those with any event

    def of(self, patient_id: str) -> pd.DataFrame:
        """A patient's events in order of time.

        The columns are `time`, `end_time`, `kind` (culture, antibiotic or imaging), `name` and `detail` (the
        organism or the route).
        """
        return (
            self._events.take(self._rows.get(patient_id, []))
            .drop(columns="patient_id")
            .reset_index(drop=True)
        )

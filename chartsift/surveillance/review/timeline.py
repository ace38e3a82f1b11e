"""A patient's cultures, antibiotics, imaging and other events, for showing beside the notes."""

from collections import defaultdict
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
import pyarrow as pa

from chartsift.runs.folder import Run

if TYPE_CHECKING:
    from chartsift.ml.study.schema import Study

_STUDY_KINDS = {"cultures": "culture", "drugs": "antibiotic", "imaging": "imaging"}
_RUN_KINDS = _STUDY_KINDS | {"encounters": "encounter", "diagnoses": "diagnosis", "patients": "death"}
_COLUMNS = ["patient_id", "source", "number", "time", "end_time", "concept", "text", "attributes"]


class Timeline:
    """Events by patient, from their rows of evidence."""

    def __init__(self, evidence: pa.Table) -> None:
        rows = evidence.select(_COLUMNS).to_pandas()
        # By patient, the first and last day of each stay in hospital. One with no end is still going on.
        self.stays: dict[str, list[tuple[date, date]]] = defaultdict(list)
        stays = rows[rows["concept"] == "encounters.inpatient"].dropna(subset="time").sort_values("time")
        for patient, first, last in stays[["patient_id", "time", "end_time"]].to_numpy():
            self.stays[patient].append((first.date(), date.max if pd.isna(last) else last.date()))
        rows = rows[rows["number"] == 0].sort_values(["patient_id", "time", "source"], kind="stable")
        self._events = rows[["patient_id", "time", "end_time"]].assign(
            kind=rows["source"].map(_RUN_KINDS),
            name=rows["text"],
            detail=[own[0][1] if own else None for own in rows["attributes"]],
        )
        self._rows = self._events.groupby("patient_id").indices
        self.patients = list(self._rows)  # those with any event

    def of(self, patient_id: str) -> pd.DataFrame:
        """A patient's events in order of time.

        The columns are `time`, `end_time`, `kind` (such as culture or antibiotic), `name` and `detail` (the
        organism, the route or what a diagnosis code stands for).
        """
        return (
            self._events.take(self._rows.get(patient_id, []))
            .drop(columns="patient_id")
            .reset_index(drop=True)
        )


def run_timeline(run: Run) -> Timeline:
    """The events that the run read from its own tables."""
    return Timeline(run.arrow_table("evidence", _COLUMNS, source=list(_RUN_KINDS)))


def study_timeline(study: "str | Path | Study") -> Timeline:
    """The cultures, drugs and imaging of a study, whichever it names."""
    # Studies take a third of the workbench's time to start, and most runs have none.
    from chartsift.ehr.events import Events
    from chartsift.ehr.evidence_rows import event_evidence
    from chartsift.ml.study.study_file import load_study

    loaded = load_study(study)
    with Events(loaded.open_tables(), loaded.groups) as events:
        if "operations" in events.tables:
            events.table("operations")  # the first table read decides how patients' ids are spelled
        return Timeline(event_evidence(events, _STUDY_KINDS))

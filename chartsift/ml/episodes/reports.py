"""One episode for each report, such as that of a CT scan. Results are also given for each patient."""

from dataclasses import replace

import pandas as pd
from pydantic import Field

from chartsift import tables
from chartsift.ehr.events import Events
from chartsift.ehr.layouts import PATIENT, SITE
from chartsift.errors import ChartsiftError
from chartsift.ml.study.parts import Episodes, Unit
from chartsift.tables import Column, Layout
from chartsift.windows import Window
from chartsift.wording import counted

REPORTS = Layout(
    "reports",
    (
        *(own for own in tables.NOTES.columns if own.name != "note_type"),
        Column("scan_type", aliases=("note_type", "exam", "exam_type", "examination", "category", "type")),
        Column("label", "flag"),
        Column("subclass"),
        SITE,
    ),
).requiring("note_id", "patient_id", "note_time")
PATIENTS = Layout(
    "patients",
    (
        replace(PATIENT, filled=True, unique=True),
        Column("label", "flag", required=True),
        Column("diagnosis_time", "time", aliases=("diagnosis_date",)),
    ),
)


def read_reports(events: Events) -> pd.DataFrame:
    """The reports with their text, in the order of the episodes."""
    if "reports" not in events.made:
        events.made["reports"] = events.frame("reports").sort_values(
            ["note_time", "note_id"], ignore_index=True
        )
    return events.made["reports"]


class Reports(Unit):
    """One episode for each report, such as that of a CT scan. Results are also given for each patient."""

    noun = "report"
    answer_tables = ("patients",)
    window: Window = Window.model_validate({"from": "-7d", "through": "0h"})
    highly_likely: float = Field(default=0.8, gt=0, le=1)  # from this probability, a flagged report alerts
    unlikely: float = Field(default=0.2, ge=0, lt=1)  # below it, a report that is not flagged is cleared

    def layouts(self) -> dict[str, Layout]:
        return {"reports": REPORTS}

    def optional_layouts(self) -> dict[str, Layout]:
        return {"patients": PATIENTS}

    def build(self, events: Events, onsets: pd.DataFrame | None) -> Episodes:
        if onsets is not None:
            raise ChartsiftError('a study of reports takes its labels from its tables; remove "outcome"')
        reports = read_reports(events).rename(columns={"note_id": "episode_id", "note_time": "time"})
        described = [name for name in ("subclass", "site") if name in events.tables["reports"].present]
        table = reports[["episode_id", "patient_id", "time", *described]].assign(
            label=reports["label"].astype("boolean").astype("Int8"), window_open=False
        )
        if "patients" in events.tables:
            patients = events.frame("patients").astype({"label": "boolean"}).astype({"label": "Int8"})
            if strays := int((~patients["patient_id"].isin(table["patient_id"])).sum()):
                events.remarks.append(f"patients: left out {counted(strays, 'patient')} with no report.")
            table = table.merge(patients.rename(columns={"label": "patient_label"}), "left", on="patient_id")
        flow = [("Patients", table["patient_id"].nunique()), ("Reports", len(table))]
        return Episodes(table, flow, {"tiers": (self.unlikely, self.highly_likely)})

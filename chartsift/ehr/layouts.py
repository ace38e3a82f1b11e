"""The columns of event tables. Each event has a patient, a time and, optionally, a time of storing."""

from dataclasses import replace

from chartsift import tables
from chartsift.tables import Column, Layout
from chartsift.tables.layout import PATIENT_ALIASES

PATIENT = Column("patient_id", "id", required=True, aliases=PATIENT_ALIASES)
SITE = Column("site", "id", aliases=("hospital", "facility"))
STORED = Column("stored_time", "time", aliases=("storetime", "result_time", "filed_time"))


def event_layout(name: str, *columns: Column, times: tuple[str, ...] = ()) -> Layout:
    """A table of events with these further columns. `times` are more names for its `time` column."""
    aliases = (*times, "event_time", "charttime", "datetime", "timestamp")
    time = Column("time", "time", required=True, aliases=aliases, fallbacks=("date", "chartdate"))
    return Layout(name, (PATIENT, time, STORED, *columns))


def measurement_layout(name: str) -> Layout:
    return event_layout(
        name,
        Column(
            "name", "text", aliases=("test", "test_name", "component", "component_name", "measure", "label")
        ),
        Column("code", "id", aliases=("loinc", "loinc_code")),
        # Text, because results such as "<0.5" are no plain numbers.
        Column("value", "text", required=True, aliases=("result", "result_value", "valuenum")),
        Column("unit", "text", aliases=("units", "valueuom", "uom")),
        Column("specimen", "text", aliases=("specimen_type", "fluid")),
        times=("collected_time", "collection_time", "recorded_time"),
    )


OPERATIONS = Layout(
    "operations",
    (
        *(replace(c, required=False) if c.name == "operation_id" else c for c in tables.OPERATIONS.columns),
        SITE,
    ),
)
# A note without a patient, a time or text is counted and set aside, like any such event.
NOTES = Layout(
    "notes",
    (
        *(
            replace(c, required=True, filled=False) if c.name in ("patient_id", "note_time", "text") else c
            for c in tables.NOTES.columns
        ),
        STORED,
    ),
)
LABELS = Layout(
    "labels", (Column("operation_id", "id", required=True), Column("label", "flag", required=True))
)
PATIENTS = Layout(
    "patients",
    (PATIENT, Column("death_time", "time", aliases=("death_date", "date_of_death", "dod"), expected=True)),
)
DIAGNOSES = event_layout(
    "diagnoses",
    Column("code", "text", required=True, aliases=("icd_code", "icd", "diagnosis_code", "dx_code")),
    Column("version", "id", aliases=("icd_version", "code_system")),
    times=("diagnosis_time", "diagnosis_date"),
)
DRUGS = event_layout(
    "drugs",
    Column("name", "text", aliases=("drug", "drug_name", "medication", "medication_name"), expected=True),
    Column("code", "id", aliases=("rxnorm", "rxcui", "rxnorm_code")),
    Column("route", "text", expected=True),
    Column("end_time", "time", aliases=("stoptime", "stop_time", "end_date"), expected=True),
    times=("start_time", "starttime", "start_date", "administration_time"),
)
IMAGING = event_layout(
    "imaging",
    Column("name", "text", aliases=("order", "order_name", "exam", "description"), expected=True),
    Column("code", "id", aliases=("cpt", "cpt_code")),
    times=("order_time", "ordertime"),
)
ENCOUNTERS = event_layout(
    "encounters",
    Column(
        "type", "text", required=True, aliases=("encounter_type", "class", "patient_class", "admission_type")
    ),
    Column("end_time", "time", aliases=("discharge_time", "dischtime", "discharge_date"), expected=True),
    times=("start_time", "admit_time", "admittime", "admission_time", "admission_date"),
)
CULTURES = event_layout(
    "cultures",
    Column("specimen", "text", required=True, aliases=("specimen_type", "source", "spec_type_desc")),
    # Laboratories often keep "Abscess" and "Breast, right" apart. Either may have been named as the specimen.
    Column(
        "specimen_detail",
        "text",
        aliases=(
            "specimen_source",
            "body_site",
            "specimen_site",
            "collection_site",
            "source",
            "specimen_type",
        ),
    ),
    Column("organism", "text", required=True, aliases=("org_name", "organism_name")),
    times=("collected_time", "collection_time"),
)

# The tables that episode rules take evidence from.
EVENT_TABLES = ("cultures", "drugs", "imaging", "encounters", "diagnoses", "patients")
STANDARD = {
    layout.name: layout
    for layout in (
        *(OPERATIONS, NOTES, LABELS, PATIENTS, DIAGNOSES, DRUGS, IMAGING, ENCOUNTERS, CULTURES),
        *(measurement_layout(name) for name in ("labs", "vitals")),
    )
}

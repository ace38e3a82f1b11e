"""A finding counts whatever routine lines stand elsewhere in its note."""

import itertools

import pandas as pd

import chartsift

FINDINGS = [
    "Purulent drainage from the lower end of the incision.",
    "Superficial SSI.",
    "The incision is discharging pus.",
    "Incision red and tender, opened at the bedside and packed. Started Keflex for 7 days.",
    "JP drain output is purulent.",
    "CT shows a 5 cm pelvic abscess.",
]
ROUTINE = [
    "PMH: diabetes, venous ulcer, gout, recurrent UTI, pneumonia 2019.",
    "Pressure injury risk: low. Sacrum intact.",
    "Counselled on smoking cessation.",
    "[x] SSI prevention handout",
    "Patient wishes to proceed with rehab.",
    "EBL 200 mL at the index operation.",
    "Wound class II.",
    "Small hematoma at the IV site.",
    "Influenza vaccine given.",
    "Consent obtained.",
    "Leaflet given.",
    "Operative note reviewed.",
]
BETWEEN = "\n\nVitals are stable. He is eating well. He walks in the hall. Pain is controlled.\n\n"


def test_routine_lines_silence_no_finding():
    pairs = [*itertools.product(FINDINGS, ROUTINE), *itertools.product(ROUTINE, FINDINGS)]
    # One patient to a row, and every sentence counted, so that no template is learned from the repeats.
    notes = pd.DataFrame({"text": map(BETWEEN.join, pairs), "note_time": "2025-01-11"})
    notes["patient_id"] = notes.index
    operations = notes[["patient_id"]].assign(
        operation_id=notes.index, operation_time="2025-01-01", procedure="colectomy"
    )
    pack = {
        "extends": ["ssi-nhsn"],
        "templates": {"count": ["purulent", "superficial", "incision", "bedside", "abscess"]},
    }
    episodes = chartsift.run(notes, pack, operations).episodes.set_index("operation_id")
    assert [pairs[row] for row in episodes.index[episodes["label"] == "negative"]] == []

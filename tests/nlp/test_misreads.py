"""Wording that looks like a cue and is none, or the other way round. All of it is invented."""

from datetime import datetime

import pandas as pd
import pytest

import chartsift

FLAGS = ("negated", "uncertain", "historical", "hypothetical", "family")
NOTE_TIME = datetime(2025, 3, 11)

# The span stands between « and ».
MASKS_AND_BLANKS = {
    "": [
        "Mr. ___ developed a «wound infection».",
        "___ year old man with an «abscess».",
        "___ is a ___ yo F with «cellulitis»",
        "Seen by Dr. ___ for «pus» at the incision.",
        "Discharge Diagnosis:\n___ «wound infection»",
        "___ «Wound infection»",
        "___ CT: pelvic «abscess»\n___ CXR: clear",
        "___ drained the «abscess»\n___ went home",
        "Procedures:\n___ Colectomy\n___ Drainage of «abscess»\n\nMs. ___ came back with pain.",
        "Transferred from ___ ___ with «sepsis».",
        "A ___ x ___ cm «abscess» was drained by ___ today.",
        "The ______ showed «pus».",
        "_x_ Hematoma  ___ Seroma\n\n___ has a «wound infection».",
        "_x_ Hematoma  ___ Seroma\nMs. ___ has «cellulitis».",
        "___ Seroma  _x_ «Abscess»",
        "___ Seroma\n_✓_ «Abscess»",
        "«Fever»: _x_ Yes ___ No",
        "«Fever»: Yes _x_ No ___",
        "Mr. [**Known lastname 12**] developed a «wound infection».",
        "«Abscess», no [**Hospital1 18**] records yet.",
        "«Wound infection» likely [**1-2**] diabetes.",
        "«Pus» seen on [**2025-3-9**].",
    ],
    "negated": [
        "___ denies «fever».",
        "No ___ «abscess».",
        "___ «Cellulitis»  _x_ Hematoma",
        "_x_ Hematoma ___ «cellulitis» ___ seroma",
        "__X__ Seroma\n_____ «Wound infection»",
        "X___ Seroma\n____ «Abscess»",
        "Complications:\n___ «Wound infection»\n___ Seroma",
        "Complications:\n___ Seroma\n___ «Wound infection»",
        "___ Seroma ___ «Abscess» ___ Ileus",
        "___ «wound infection»\n___ seroma\n___ hematoma",
        "___ «Wound infection», superficial\n___ Pus from the incision",
        "«Wound infection»: Yes ___ No ___",
        "____ «Wound infection»",
        "«Fever»: ___ Yes _x_ No",
        "«Fever»  ___ Yes  _x_ No",
        "«Fever»: Yes ___ No _x_",
        "[ ] «Abscess»",
        "[__] «Abscess»",
        "No [**Month (only) 3**] «abscess».",
    ],
    "hypothetical": ["If Mr. [**Known lastname 12**] has «fever», call.", "Call Dr. ___ if «pus» appears."],
    "historical": ["History of ___ «abscess».", "«Abscess» ___ years ago.", "«Abscess» in [**2011**]."],
}
DATES = {
    "": [
        "«Wound infection», recheck on 3/14.",
        "«Wound infection», antibiotics end on 4/20.",
        "«Wound infection», follow up on 9/15.",
        "«Wound infection», clinic on 14/3.",
        "«Wound infection», clinic 3/14/25.",
        "«Wound infection», CT 9/14/25.",
        "«Abscess» packed, on 1/2 strength Dakin's.",
        "«Abscess», on 7/10 pain.",
        "«Pus», BP in the 70s.",
        "«Pus» and a heart rate mostly in the 90s.",
        "Sats in the 80's with «empyema».",
        "«Abscess», sugars running in the nineties.",
        "«Sepsis», in the 80s systolic.",
        "«Sepsis», in the 90s on room air.",
        "Woman in her 30s with a «wound infection».",
        "«Abscess», drain put out 2000 overnight.",
        "«Abscess», CK 1980.",
        "«Pus» seen 3/10/2025 1930.",
        "«Nodule», unchanged from the examination 7 years ago.",
        "Compared with the CT of 3/4/2019, the «abscess» is larger.",
        "«Effusion», larger than in 2021.",
        "«Atelectasis» similar to last year.",
        "«Granuloma», also seen on the film from March 2018.",
    ],
    "historical": [
        "«Wound infection» on 9/15.",
        "«Wound infection» on 3/14/24.",
        "«Wound infection» on 3/14/98.",
        "«Mesh infection» in the 90s.",
        "«Osteomyelitis» in the late 1980s.",
        "She had an «abscess» in her 30s.",
        "Stable, had an «abscess» 7 years ago.",
    ],
}
SCOPES = {
    "": [
        "No fever, definite «abscess» on CT.",
        "Possible ileus with a definite «abscess».",
        "No fever, confirmed «wound infection».",
        "JP no 2 with «purulent fluid».",
        "Drain no. 3 has «pus».",
        "«Pus» from drain no. 2.",
        "No 1 drain contains «pus».",
        "Specimen No 4 grew «MRSA».",
        "Without significant interval change of «atelectasis».",
        "No appreciable interval increase in the «effusion».",
        "No evidence of significant change in the «abscess».",
        "There has not been any significant change in the «abscess».",
        "«Hernia without obstruction».",
        "Complains of a «rapid heart rate».",
        "«Non-Hodgkin lymphoma» is treated.",
        "«No change in the abscess».",
        "IMPRESSION:\n1. «Emphysema».",
        "FINDINGS:\nClear lungs. «Osteoporosis».",
        "Final impression:\n- «COPD»",
        "DISCHARGE DIAGNOSES:\n1. Ileus.\n2. «Atrial fibrillation».",
        "The donor site has «cellulitis».",
        "«Pus» in the donor site.",
        "She is a kidney donor with a «wound infection».",
        "Her caregiver has noticed «pus».",
    ],
    "negated": [
        "No erythema or definite «purulent drainage».",
        "No free air, definite «abscess» or leak.",
        "No evidence of definite «abscess».",
        "Without a definite «abscess».",
        "No suspected or confirmed «infection».",
        "Neither fever nor proven «infection».",
        "No 2 cm «abscess» is seen.",
        "«Fever»? No. 2 drains remain.",
        "Wound check: «no erythema» today.",
        "She «denies fever».",
        "CT is «negative for abscess».",
        "«Abscess ruled out».",
        "«Drainage: none»",
    ],
    "uncertain": ["CT shows a «possible abscess».", "«Leak cannot be excluded»."],
    "historical": ["He has a «history of MRSA».", "PMH:\n1. «Emphysema».", "«Emphysema»."],
    "hypothetical": ["Anti-«MRSA» cover was added.", "Tylenol as needed for «fever»."],
    "family": [
        "The donor had a «wound infection».",
        "Another patient on the ward has «MRSA».",
        "The patient in the next bed developed «cellulitis».",
        "A classmate was diagnosed with «impetigo».",
        "«Bacteremia» in the organ donor.",
        "The donor's culture grew «MRSA».",
    ],
}


@pytest.mark.parametrize(
    ("expected", "marked"),
    [(key, case) for kind in (MASKS_AND_BLANKS, DATES, SCOPES) for key in kind for case in kind[key]],
)
def test_flags(expected, marked):
    text, span = marked.replace("«", "").replace("»", ""), (marked.index("«"), marked.index("»") - 1)
    [context] = chartsift.qualify(text, [span], note_time=NOTE_TIME)
    assert " ".join(flag for flag in FLAGS if getattr(context, flag)) == expected


FLAGGED = [
    "Mr. ___ developed a wound infection.",
    "On ___ purulent drainage from the incision was noted.",
    "___ year old man with a surgical site infection.",
    "On [**2025-3-9**] Dr. [**Last Name (STitle) 4**] drained pus from the incision.",
    "Wound infection, recheck on 3/14.",
    "POD 6. Pus from the incision, BP in the 70s.",
    "POD 9. JP no 2 with purulent fluid from the pelvis.",
    "POD 9. Purulent fluid from JP no. 2.",
    "The incision is the source of infection.",
    "The incision cannot be excluded as the source of infection.",
    "The drain is not the cause of the wound infection.",
    "POD 5. Urine is not the source of infection. Pus from the incision.",
    "POD 5. Wound infection, so anti-infection treatment was given.",
]
NOT_FLAGGED = [
    "_x_ Seroma  ___ Wound infection",
    "POD 5. No erythema or definite purulent drainage from the incision.",
    "POD 7 after colectomy. CT: no free air or definite abscess.",
    "Incision not the source of infection.",
    "The wound is unlikely to be the source of his infection.",
    "POD 4. The incision is not a likely focus of infection.",
    "POD 4. The source of infection is not the incision.",
    "POD 4. Infection is not from the wound.",
    "POD 3. Postoperative anti-infection treatment was given.",
    "POD 3. Postoperative infection indicators were normal.",
    "POD 3. Non-infected incision.",
    "After the operation she received anti infection therapy.",
]


def test_verdicts():
    notes = pd.DataFrame({"text": FLAGGED + NOT_FLAGGED, "note_time": NOTE_TIME})
    labels = chartsift.run(notes).documents["label"]
    assert notes["text"][labels != "negative"].tolist() == FLAGGED


@pytest.mark.parametrize(
    ("text", "note_time", "onset"),
    [
        ("Wound infection, recheck on 4/2.", NOTE_TIME, None),
        ("Wound infection, recheck on March 14.", NOTE_TIME, None),
        ("Wound infection, clinic on 1/3.", datetime(2024, 12, 28), None),
        ("Wound infection, CT 12/1/2025.", datetime(2025, 11, 25), None),
        ("Wound infection on 3/4.", datetime(2025, 4, 1), datetime(2025, 3, 4)),
        ("Wound infection since 12/28.", datetime(2025, 1, 3), datetime(2024, 12, 28)),
        ("Wound infection on [**2150-3-9**].", datetime(2150, 3, 11), datetime(2150, 3, 9)),
    ],
)
def test_only_a_date_in_the_past_is_an_onset(text, note_time, onset):
    [verdict] = chartsift.explain(text, note_time=note_time).verdicts
    assert (verdict.label, verdict.onset) == ("positive", onset)

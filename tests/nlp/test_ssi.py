"""Each kind of SSI evidence, and each kind of thing that only looks like it."""

import pandas as pd
import pytest

import chartsift

CASES = {
    ("positive", "superficial"): [
        "Superfical wound infxn, on keflex.",
        "POD 6. Thick green fluid from the lower midline.",
        "Surgical wound:\n- edges apart\n- site color red\n- purulent",
        "The port site is hot and indurated. Prescribed cephalexin for 7 days.",
        "Stitch abscess at one end, and a separate abscess under the incision.",
    ],
    ("positive", "deep"): [
        "Her hernia mesh is infected.",
        "POD 9. Pus tracks below the fascia of the incision.",
    ],
    ("positive", "organ_space"): [
        "She had a sigmoid resection on Monday. She feels worse. CT shows a pelvic abscess.",
        "Day 5 after cesarean. Uterus tender. Endometritis.",
        "Acute PJI of the left knee.",
    ],
    ("probable", "superficial"): ["POD 4. Cannot exclude early incisional cellulitis."],
    ("negative", None): [
        "Small stitch abscess at the end of the incision, knot removed.",
        "Perianal abscess. An incision was made and pus released. EBL 5 mL.",
        "Dog bite of the calf. The wound is infected.",
        "POD 3. Pus at the IV site. Incision clean.",
        "POD 1 after Hartmann for diverticulitis with purulent peritonitis.",
        "CT shows a liver abscess. He then underwent hepatectomy.",
        "POD 5 colectomy. Abdomen soft. Treating pneumonia. The infection is responding.",
        "POD 5. Incision dry. E. coli UTI. Infection improving on ceftriaxone.",
        "POD 2. Glucose 210, continue SSI.",
        "Queried wound infection yesterday; this is now excluded.",
        "POSTOPERATIVE DIAGNOSIS: Lung abscess.",
        "Hernia repair in 2012. The mesh became infected. No problems since.",
        "Risks of wound infection were explained.",
    ],
}


@pytest.fixture(scope="module")
def verdicts():
    texts = [text for cases in CASES.values() for text in cases]
    documents = chartsift.run(pd.DataFrame({"note_id": texts, "text": texts})).documents
    return {
        row.note_id: (row.label, None if pd.isna(row.depth) else row.depth) for row in documents.itertuples()
    }


@pytest.mark.parametrize(
    ("expected", "text"), [(key, text) for key, cases in CASES.items() for text in cases]
)
def test_verdict(verdicts, expected, text):
    assert verdicts[text] == expected


def test_mentions_and_verdicts_record_their_rule_and_cue():
    result = chartsift.run(pd.DataFrame({"text": ["No fever. Pus from the incision."]}))
    fever = result.mentions.set_index("concept").loc["fever"]
    assert (fever["negated"], fever["rule"], fever["cue"]) == (True, "concepts.fever", "absent: No")
    assert result.documents[["rule", "evidence"]].values.tolist() == [
        ["documents.ssi.case1", "ssi_evidence[10:13]"]
    ]
    assert chartsift.load_pack("ssi").internal.isdisjoint(result.mentions["concept"])


HISTORY = "She was 61 and had gout. Her vital signs were stable and her lungs were clear. " * 2


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("A colectomy was done. On POD 6 she had a fever. A scan showed a pelvic abscess.", "positive"),
        ("A scan showed a pelvic abscess. A colectomy was done. On POD 6 the abscess was small.", "negative"),
        ("A colectomy was done. She went home. Her gout was quiet. She had a liver abscess.", "negative"),
        ("A colectomy was done. She was treated for a surgical site infection.", "positive"),
    ],
)
def test_a_long_narrative_must_tie_the_infection_to_the_operation(story, expected):
    assert chartsift.run([HISTORY + story]).documents["label"].item() == expected

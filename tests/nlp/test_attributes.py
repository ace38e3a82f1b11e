import random

import pandas as pd
import pytest

import chartsift
from chartsift.errors import ChartsiftError
from chartsift.nlp.engine import engine_for
from chartsift.rules.loading import load_pack, pack_from_yaml

RULES = """
extends: [core]
attributes:
  side: {left: [left, lt], right: [right, rt]}
  site:
    values:
      knee: [knee]
      hip: {terms: [hip], unless: [hip hop]}
      leg: [leg]
      calf: [lower leg]
      spine: {regex: ['\\bL[1-5]\\b']}
    look_back: 1
    fields: [location]
  level: {deep: [deep], superficial: [superficial], organ: []}
  approach: {open: [open], keyhole: [laparoscopic], whole_note: true}
sections:
  theatre: {terms: [theatre findings], with: {level: organ}}
cues:
  worse: {terms: [worsening], with: {trend: worse}}
  better: {terms: [improving], with: {trend: better}}
concepts:
  finding: {terms: [opacity, effusion, atelectasis, erythema], takes: [side, site]}
  pus: {terms: [pus]}
  abscess: {terms: [abscess], with: {level: deep}}
  infection: {terms: [infection], takes: [level, approach]}
  incision: {terms: [incision], takes: [side]}
  blood: {terms: [blood]}
  urine: {terms: [urine]}
  organism: {terms: [mrsa, e. coli, klebsiella], takes: [specimen from name of specimens]}
conditions:
  specimens: {any: [blood, urine]}
mentions:
  sited_pus: {from: pus, takes: [site, side, level]}
  wound_pus: {from: pus, takes: [side from incision, place from words of incision]}
  bacteraemia: {from: organism, about: blood, rivals: urine}
  collection:
    from: [pus, abscess]
    with: {kind: fluid}
    cases: [{name: walled off, is: abscess, with: {kind: walled}}, {name: free}]
documents:
  left_pus: {cases: [{name: on the left, label: positive, any: [sited_pus with side=left]}]}
"""
PACK = pack_from_yaml(RULES)


def found(text, concept, *columns, pack=PACK):
    mentions = chartsift.run(pd.DataFrame({"text": [text]}), pack).mentions
    rows = mentions.loc[mentions["concept"] == concept, list(columns)].fillna("-")
    return ", ".join(" ".join(row) for row in rows.to_numpy().tolist())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Opacity on the left and effusion on the right.", "left -, right -"),
        ("Left opacity and right effusion.", "left -, right -"),
        ("Opacity on the left and effusion and atelectasis on the right.", "left -, right -, right -"),
        ("Left opacity and effusion and right atelectasis.", "left -, left -, right -"),
        ("Effusion of the left and right knee.", "left knee, right knee"),
        ("Effusion of the left hip and right knee.", "left hip, right knee"),
        ("Erythema of the hip, knee and leg.", "- hip, - knee, - leg"),
        ("Effusion of the left knee, right knee clear.", "left knee"),
        ("There is effusion of the left knee and the right knee is clear.", "left knee"),
        ("Effusion of the right knee, not the left.", "right knee"),
        ("Not the left but the right has an effusion.", "right -"),
        ("No effusion of the left knee.", "left knee"),
        ("No erythema of the left knee, but an effusion.", "left knee, left knee"),
        ("Erythema of the lower leg.", "- calf"),
        ("Erythema at L4.", "- spine"),
        ("Erythema after hip hop.", "- -"),
        ("The left knee is sore. There is an effusion.", "- knee"),
        ("The left knee is sore. He sleeps. There is an effusion.", "- -"),
        ("The left side shows:\n- opacity\n- effusion", "left -, left -"),
        ("Left knee:\nSkin: dry\nJoint: effusion\nRight hip:\nSkin: erythema", "left knee, right hip"),
        ("Right knee\nSkin: dry\nPain: none\nJoint: effusion", "right knee"),
        ("Left knee:\nSkin: dry\nPain: none\n\nChest: effusion", "- -"),
        ("Location: knee\nSkin: dry\nPain: none\nJoint: effusion", "- knee"),
        ("Right knee: swollen. It is warm. There is erythema.", "right knee"),
    ],
)
def test_a_concept_takes_the_values_that_belong_to_it(text, expected):
    assert found(text, "finding", "side", "site") == expected


@pytest.mark.parametrize(
    ("text", "concept", "columns", "expected"),
    [
        ("Infection, no deep extension.", "infection", ["level"], "-"),
        ("No deep infection.", "infection", ["level"], "deep"),
        ("Open repair. All went well. Infection.", "infection", ["approach"], "open"),
        ("Laparoscopic, then open. Infection.", "infection", ["approach"], "-"),
        ("Pus at the left and right knee.", "sited_pus", ["side", "site"], "left knee, right knee"),
        ("Left incision dry; pus at the right Incision.", "wound_pus", ["side", "place"], "right Incision"),
        ("Blood grew MRSA; urine grew E. coli.", "organism", ["specimen"], "blood, urine"),
        (
            "Blood grew MRSA and Klebsiella, urine grew E. coli.",
            "organism",
            ["specimen"],
            "blood, blood, urine",
        ),
        ("MRSA in the blood and E. coli in the urine.", "organism", ["specimen"], "blood, urine"),
        ("Blood and urine grew MRSA.", "organism", ["specimen"], "blood, urine"),
        ("Blood grew MRSA; urine grew E. coli.", "bacteraemia", ["text", "specimen"], "MRSA blood"),
        ("Worsening erythema but no pus.", "finding", ["trend"], "worse"),
        ("Worsening erythema but no pus.", "pus", ["trend"], "-"),
        ("Worsening erythema, improving effusion.", "finding", ["trend"], "worse, better"),
        ("Theatre findings: pus.", "sited_pus", ["level"], "organ"),
        ("Theatre findings: superficial pus.", "sited_pus", ["level"], "superficial"),
        ("Theatre findings: abscess and pus.", "collection", ["level", "kind"], "deep walled, organ fluid"),
    ],
)
def test_attributes_come_from_words_partners_cues_sections_and_rules(text, concept, columns, expected):
    assert found(text, concept, *columns) == expected


def test_a_document_rule_tests_attributes_and_the_evidence_names_its_case():
    texts = ["Pus on the left.", "Pus on the right.", "Pus on the right and the left."]
    result = chartsift.run(pd.DataFrame({"text": texts}), PACK)
    assert result.documents["label"].tolist() == ["positive", "negative", "positive"]
    assert result.evidence["case"].dropna().tolist() == ["on the left"] * 2


def test_an_attribute_is_extended_by_name(tmp_path):
    (tmp_path / "base.yaml").write_text(RULES)
    (tmp_path / "site.yaml").write_text(
        "extends: [base.yaml]\nattributes:\n"
        "  side: {add: {left: [sinister], both: [bilateral]}, remove: {right: [rt]}}\n"
        "  site: {remove: [hip], replace: {look_back: 0}}\n"
    )
    pack = load_pack(tmp_path / "site.yaml")
    text = "Sinister opacity. Left opacity. Bilateral opacity. Rt hip opacity. Knee. Opacity."
    for own in (pack, pack_from_yaml(pack.to_yaml())):
        assert found(text, "finding", "side", "site", pack=own) == "left -, left -, both -, - -, - -"


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("{from: pus, takes: [sied]}", 'unknown attribute "sied"'),
        ("{from: pus, takes: [side from incison]}", 'unknown concept "incison"'),
        ("{from: pus, takes: [trend]}", 'no value of "trend" has terms'),
        ("{from: pus, takes: [side from new]}", "in a circle"),
        ("{from: pus, with: {side: lft}}", '"side" has no value "lft"'),
        ("{from: pus, with: {text: x}}", "already a column"),
        ("{from: pus with side=lft}", '"side" has no value "lft"'),
        ("{from: pus with side}", "cannot read the condition"),
        ("{from: 2 of pus}", "a count only works"),
        ("{from: pus, all: [note_type.x]}", "unknown note type"),
        ("{from: pus, cases: [{name: a, all: [blood]}, {name: a}]}", 'already named "a"'),
    ],
)
def test_a_slip_is_named_with_its_line(rule, message):
    with pytest.raises(ChartsiftError, match=rf"rules.yaml:\d+: .*{message}"):
        pack_from_yaml(RULES.replace("mentions:\n", f"mentions:\n  new: {rule}\n"))


def test_a_batch_a_single_note_and_spacy_give_the_same_attributes():
    words = "left|right|knee|hip|effusion|pus|incision|infection|deep|no|and|but|,|;|.|:|\n|blood|urine|mrsa"
    chance = random.Random(1)
    texts = [" ".join(["Seen", *chance.choices(words.split("|"), k=20)]) for _ in range(40)]
    rows = chartsift.run(pd.DataFrame({"note_id": range(len(texts)), "text": texts}), PACK).mentions
    rows = rows.fillna(dict.fromkeys(PACK.mention_attributes, ""))

    def listed(mentions):
        return sorted((name, [own.get(key, "") for key in PACK.mention_attributes]) for name, own in mentions)

    for note, doc in enumerate(chartsift.load(PACK).pipe(texts)):
        alone = listed((m.concept, m.details.attributes) for m in engine_for(PACK).read(doc.text).mentions)
        in_batch = rows[rows["note_id"] == note].to_dict("records")
        assert listed((row["concept"], row) for row in in_batch) == alone
        assert listed((span.label_, span._.attributes) for span in doc.spans["mentions"]) == alone


MUTUAL = pack_from_yaml("""
extends: [core]
attributes:
  side: {left: [left], right: [right]}
  site: {values: {hip: [hip], knee: [knee]}, look_back: 1}
concepts:
  pus: {terms: [pus], takes: [side, side from incision@note]}
  incision: {terms: [incision], takes: [side, side from pus@note]}
  rash: {terms: [rash], takes: [side, side from rash@note]}
""")


@pytest.mark.parametrize(
    "text", ["Left pus. The incision.", "Pus. The left incision.", "Left rash. A rash.", "A rash. Left rash."]
)
@pytest.mark.parametrize("others", [[], ["Pus.", "The incision."]])
def test_concepts_may_take_from_each_other_and_from_their_like(text, others):
    mentions = chartsift.run([text, *others], MUTUAL).mentions
    assert mentions.loc[mentions["note_id"] == 0, "side"].tolist() == ["left", "left"]


def test_a_value_from_a_circle_is_explained_and_reaches_spacy():
    text = "Pus. The left incision."
    assert 'side left, from incision "incision"' in str(chartsift.explain(text, rules=MUTUAL))
    assert [span._.attributes for span in chartsift.load(MUTUAL)(text).ents] == [{"side": "left"}] * 2


def test_a_value_gives_way_only_to_one_that_stays():
    pack = pack_from_yaml("""
    attributes:
      site: {a: [upper outer left], b: [left thigh], c: [thigh]}
    concepts:
      pus: {terms: [pus], takes: [site]}
    """)
    assert found("Upper outer left thigh pus", "pus", "site", pack=pack) == "c"

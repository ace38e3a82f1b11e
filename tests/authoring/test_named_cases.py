"""Named cases, named sets of conditions, `is` and the note's type, wherever a pack is used."""

import pandas as pd
import pytest
from spacy.tokens import DocBin

import chartsift
from chartsift.authoring.examples import run_examples
from chartsift.errors import ChartsiftError
from chartsift.nlp.engine import engine_for
from chartsift.rules.loading import pack_from_yaml

RULES = """
extends: [core]
note_types: {radiology: [radiology, imaging], nursing: [nurs*]}
attributes:
  side: {left: [left], right: [right]}
conditions:
  signs: {any: [red, hot, swollen]}
  unexplained: {none: [gout]}
  inflamed: {all: [2 of signs, unexplained]}
concepts:
  red: {terms: [red]}
  hot: {terms: [hot]}
  swollen: {terms: [swollen]}
  gout: {terms: [gout]}
  knee: {terms: [knee], takes: [side]}
  fluid: {terms: [collection, abscess]}
  abscess: {terms: [abscess]}
mentions:
  sign: {from: signs, is_not: swollen}
  bad_knee: {from: knee, all: [inflamed]}
  watched_knee: {from: knee, any: [signs@nearby]}
  deep:
    from: fluid
    cases:
      - {name: called an abscess, is: abscess}
      - {name: seen on a scan, all: [note_type.radiology]}
documents:
  joint:
    cases:
      - {name: deep infection, label: positive, any: [deep]}
      - {name: left knee, label: probable, any: [bad_knee with side=left]}
      - {name: two signs, label: possible, all: [inflamed]}
      - {label: unread, all: [note_type.nursing, unexplained]}
"""
PACK = pack_from_yaml(RULES)
NOTES = pd.DataFrame(
    [
        ("A collection.", "CT Imaging Report", "positive"),
        ("A collection.", "RADIOLOGY_RESULT", "positive"),
        ("A collection.", "Progress", "negative"),
        ("A collection.", None, "negative"),
        ("An abscess.", None, "positive"),
        ("Red and hot left knee.", None, "probable"),
        ("Red and hot right and left knee.", None, "probable"),
        ("Red and hot left knee from gout.", None, "negative"),
        ("Red left knee. Red again.", None, "negative"),
        ("Red left knee. It is hot.", None, "possible"),
        ("Slept well.", "Nursing note", "unread"),
        ("Has gout.", "Nursing note", "negative"),
    ],
    columns=["text", "note_type", "label"],
).assign(note_id=lambda notes: notes.index.astype(str))


def test_a_run_reads_types_sets_and_is():
    assert chartsift.run(NOTES, PACK).documents["label"].tolist() == NOTES["label"].tolist()


def test_a_set_hands_down_its_place_and_stands_in_from():
    mentions = chartsift.explain("The knee. Not red. Swollen. Hot.", PACK).mentions
    assert [(m.concept, m.negated) for m in mentions if m.support] == [
        ("watched_knee", False),
        ("sign", True),
        ("sign", False),
    ]


def test_the_spacy_pipeline_agrees_and_keeps_both_sides():
    nlp = chartsift.load(PACK)
    docs = [nlp.make_doc(text) for text in NOTES["text"]]
    for doc, note_type in zip(docs, NOTES["note_type"], strict=True):
        doc._.note_type = note_type if pd.notna(note_type) else None
    saved = DocBin(store_user_data=True, docs=nlp.pipe(docs)).to_bytes()
    docs = list(DocBin().from_bytes(saved).get_docs(nlp.vocab))
    assert [doc._.verdicts["joint"]["label"] for doc in docs] == NOTES["label"].tolist()
    knees = [span._.attributes for span in docs[6].spans["mentions"] if span.label_ == "knee"]
    assert knees == [{"side": "right"}, {"side": "left"}]


def test_score_reads_the_type_and_compares_attributes():
    assert chartsift.score(NOTES, rules=PACK, probable="apart").errors.empty
    notes = pd.DataFrame({"note_id": ["1", "2", "3"], "text": ["Left knee", "Left knee", "Sore knee"]})
    gold = notes[["note_id"]].assign(start=5, end=9, label="knee", side=["left", "right", "left"])
    errors = chartsift.score(gold, rules=PACK, notes=notes).errors
    assert errors[["note_id", "name", "found"]].to_numpy().tolist() == [
        ["2", "side", "left"],
        ["3", "side", "none"],
    ]


def test_features_count_by_value_and_count_a_span_once():
    features = chartsift.NoteFeatures(PACK, levels=["mentions", "attributes"], forms=["fre"])
    [row] = (
        features.set_output(transform="pandas")
        .fit_transform(["Left and right knee. Left knee."])
        .to_dict("records")
    )
    assert (row["nm_knee_fre"], row["na_knee_side_left_fre"], row["na_knee_side_right_fre"]) == (2, 2, 1)


@pytest.mark.parametrize(
    ("text", "question", "said"),
    [
        ("An abscess.", None, 'by its case "called an abscess"'),
        ("An abscess.", None, 'documents.joint.case1 "deep infection": positive'),
        ("Left knee.", None, 'side left, from "Left"'),
        ("A collection.", "deep", 'case "called an abscess" needs these words to be abscess'),
        ("A collection.", "seen on a scan", "the note has no type"),
        ("Red, hot right knee.", "left knee", "has side right, and left is wanted"),
        ("Red knee.", "bad_knee", "signs needs one of hot, swollen"),
        ("Red, hot, from gout.", "two signs", "unexplained is ruled out by gout"),
        ("Swollen.", "sign", "these words are swollen"),
    ],
)
def test_explain_says_names_and_reasons(text, question, said):
    assert said in repr(chartsift.explain(text, PACK, why_not=question))


def test_explain_and_diff_take_the_type_from_a_table(cli, tmp_path):
    (old := tmp_path / "old.yaml").write_text(RULES)
    (new := tmp_path / "new.yaml").write_text(
        RULES.replace("imaging]", "progress]").replace("[right]", "[rt]")
    )
    NOTES.to_csv(notes := tmp_path / "notes.csv", index=False)
    assert "joint: positive" in cli("explain", notes, "--note", "0", "--rules", old).out
    assert "joint: positive" in cli("explain", "A collection.", "--note-type", "Imaging", "--rules", old).out
    changes = cli("rules", "diff", old, new, notes).out
    assert "2 with another label" in changes and "side right -> affirmed, side left" in changes


@pytest.mark.parametrize(
    ("case", "example", "failure"),
    [
        ("seen on a scan", "{text: A collection., note_type: Imaging, expect: deep}", None),
        ("seen on a scan", "{text: An abscess., note_type: Imaging, expect: deep}", "case called an abscess"),
        ("seen on a scan", "{text: An abscess., expect: []}", None),
        ("called an abscess", "{text: An abscess., expect: []}", "false alarm"),
        ("left knee", "{text: Red hot left knee., expect: [probable, knee with side=left]}", None),
        ("left knee", "{text: Red hot left knee., expect: [knee with side=right]}", "knee with side=left"),
        ("two signs", "{text: Red hot left knee., expect: possible}", "missed joint.possible"),
    ],
)
def test_an_example_is_held_to_its_own_case(case, example, failure):
    pack = pack_from_yaml(RULES.replace(f"name: {case},", f"name: {case}, examples: [{example}],"))
    [outcome] = [own for own in run_examples(engine_for(pack)) if case in own.rule]
    assert outcome.failure is None if failure is None else failure in outcome.failure


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("none: [gout]", "none: [inflamed]", "in a circle"),
        ("none: [gout]", "none: [gut]", 'unknown concept "gut"'),
        ("none: [gout]", "none: [gout@nearby]", "only works under all, any or none in a mention rule"),
        ("from: signs", "from: inflamed", 'nothing but "any"'),
        ("2 of signs", "4 of signs", "which has fewer"),
    ],
)
def test_a_faulty_set_is_refused(old, new, message):
    with pytest.raises(ChartsiftError, match=message):
        pack_from_yaml(RULES.replace(old, new))

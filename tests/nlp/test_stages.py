import json
import pickle
import re

import pandas as pd
import pytest
import spacy
from spacy.tokens import DocBin, Span

import chartsift
from chartsift.nlp.stages import UserStage
from chartsift.runs import workers
from chartsift.tables.folders import MANIFEST

PACK = """
extends: [core]
attributes: {source: {}}
concepts: {germ: {terms: []}, pus: {terms: [pus]}, wound: {terms: [wound]}}
mentions: {wound_germ: {from: germ, all: ["wound:any"]}}
documents: {infection: {cases: [{label: positive, any: [wound_germ]}]}}
episodes:
  infection: {window: {from: 0d, through: 30d}, cases: [{label: positive, any: [infection.positive]}]}
"""
CODE = """
import re
PATTERN = r"\\w+coccus"
def stage(notes):
    for note in notes:
        for found in re.finditer(PATTERN, note.text):
            note.add(*found.span(), "germ", attributes={"source": "model"}, value=0.5)
"""
TEXTS = ["The wound grew Enterococcus.", "No Streptococcus in the wound.", "Pus only."]
NOTES = pd.DataFrame(
    {"note_id": list("abc"), "patient_id": list("123"), "note_time": "2024-03-05", "text": TEXTS}
)
OPERATIONS = pd.DataFrame(
    {"operation_id": list("xyz"), "patient_id": list("123"), "operation_time": "2024-03-01"}
)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "pack.yaml").write_text(PACK)
    (tmp_path / "germs.py").write_text(CODE)
    NOTES.to_csv("notes.csv", index=False)


def rows(mentions):
    return sorted(zip(mentions["text"], mentions["concept"], mentions["negated"], strict=True))


def test_added_mentions_get_context_and_reach_every_kind_of_rule():
    result = chartsift.run(NOTES, "pack.yaml", OPERATIONS, stages=["germs.py"])
    germs = result.mentions[result.mentions["concept"] == "wound_germ"]
    assert rows(germs) == [("Enterococcus", "wound_germ", False), ("Streptococcus", "wound_germ", True)]
    assert list(germs["source"]) == ["model"] * 2 and list(germs["value"]) == [0.5] * 2
    assert (
        list(result.documents["label"])
        == list(result.episodes["label"])
        == ["positive", "negative", "negative"]
    )


def test_a_stage_that_does_nothing_changes_nothing():
    texts = [
        "  PMH: wound infection.\nPOD 6. No fever. Pus from the incision.",
        "Denies:\n- pus\n- fever",
        "x",
    ]
    notes = NOTES.assign(text=texts)
    plain, staged = chartsift.run(notes), chartsift.run(notes, stages=[lambda notes: None])
    for table in ("mentions", "documents", "evidence"):
        pd.testing.assert_frame_equal(getattr(plain, table), getattr(staged, table))


def editor(notes):
    for note in notes:
        note.mentions = [mention for mention in note.mentions if mention.concept != "pus"]
        for mention in note.mentions:
            if mention.concept == "germ":
                mention.negated = not mention.negated
            else:
                mention.start -= 4


def test_every_interface_shows_what_stages_changed_and_removed():
    stages = ["germs:stage", editor]
    result = chartsift.run(NOTES, "pack.yaml", stages=stages)
    assert list(result.documents["label"]) == ["negative", "positive", "negative"]
    assert ("the wound", "wound", True) in rows(result.mentions) and "pus" not in set(
        result.mentions["concept"]
    )
    assert result.mentions["cue"][result.mentions["text"] == "Streptococcus"].isna().all()
    nlp = pickle.loads(pickle.dumps(chartsift.load("pack.yaml", stages=stages)))
    spans = [span for doc in nlp.pipe(TEXTS) for span in doc.spans["mentions"]]
    assert sorted((span.text, span.label_, span._.is_negated) for span in spans) == rows(result.mentions)
    explanation = chartsift.explain(TEXTS[1], "pack.yaml", stages=stages)
    assert explanation.verdicts[0].label == "positive" and 'germ "Streptococcus"' in str(explanation)


@pytest.mark.slow
def test_workers_run_files_classes_and_closures(monkeypatch):
    class Model:
        def __call__(self, notes):
            for note in notes:
                note.add(0, 2, "germ", code=note.note_id)

    monkeypatch.setattr(workers, "_worker_count", lambda *_: 2)
    stages = ["germs.py:stage", Model, lambda notes: None]
    mentions = chartsift.run(NOTES, "pack.yaml", jobs=2, stages=stages).mentions
    assert set(mentions["code"].dropna()) == set("abc") and "Enterococcus" in set(mentions["text"])


@pytest.mark.parametrize(
    ("stage", "message"),
    [
        (lambda notes: int(notes[0].text), r"failed: ValueError at test_stages.py:\d+"),
        (
            lambda notes: notes[0].add(4, 99, "germ") and None,
            r"note a: .* \(4, 99\), which is empty or not within",
        ),
        (lambda notes: notes[0].add(1.5, 4, "germ") and None, "not whole numbers"),
        (lambda notes: notes[0].add(0, 3, "gem") and None, 'unknown concept "gem"'),
        (lambda notes: notes[0].add(0, 3, "Enterococcus") and None, "an unknown concept"),
        (lambda notes: notes[0].add(0, 3, "germ", attributes={"side": "x"}) and None, 'attribute "side"'),
        (lambda notes: notes[0].mentions.append((0, 3, "germ")), "use note.add"),
        (lambda notes: [[(0, 3, "germ")]], "should return nothing"),
        ("germs.py:stag", 'no function or class "stag"'),
        ("absent.py", "no such file"),
        ("absent:stage", "No module named 'absent'"),
    ],
)
def test_faults_are_told_without_the_note(stage, message):
    with pytest.raises(chartsift.ChartsiftError, match=message) as caught:
        chartsift.run(NOTES, "pack.yaml", stages=[stage])
    assert "Enterococcus" not in str(caught.value) and caught.value.__context__ is None


def test_a_run_resumes_only_with_the_same_stage(cli, tmp_path, monkeypatch):
    def attempt(stops):
        with monkeypatch.context() as patch:
            if stops:
                patch.setattr(
                    "chartsift.runs.writer.publish", lambda *_, **__: exec("raise KeyboardInterrupt")
                )
            return cli(
                "run",
                "notes.csv",
                "--rules",
                "pack.yaml",
                "--stage",
                "germs.py",
                "--out",
                "out",
                "--overwrite",
            )

    assert attempt(stops=True).status == 130 and "3 resumed" in attempt(stops=False).out
    assert list(json.loads((tmp_path / "out" / MANIFEST).read_text())["stages"]) == ["germs.py"]
    attempt(stops=True)
    (tmp_path / "germs.py").write_text(CODE.replace("coccus", "bacter"))
    said = attempt(stops=False).out
    assert "resumed" not in said and "positive" not in said


def test_what_a_stage_has_loaded_is_part_of_its_fingerprint(tmp_path):
    (tmp_path / "germs.py").write_text(re.sub("PATTERN = .*", "PATTERN = open('model.txt').read()", CODE))
    prints = []
    for model in ("a", "a", "b"):
        (tmp_path / "model.txt").write_text(model)
        prints.append(UserStage("germs.py").fingerprint)
    assert prints[0] == prints[1] != prints[2]


def test_a_saved_pipeline_runs_no_code_until_it_is_given_again(tmp_path):
    chartsift.load("pack.yaml", stages=["germs.py"]).to_disk("saved")
    nlp = spacy.load("saved")
    with pytest.raises(chartsift.ChartsiftError, match="not saved"):
        nlp(TEXTS[0])
    nlp.get_pipe("chartsift_stages").stages = ["germs.py"]
    assert nlp(TEXTS[0])._.verdicts["infection"]["label"] == "positive"


@pytest.mark.parametrize("group", ["ruler", "mentions"])
def test_context_qualifies_span_groups(group):
    chartsift.load("core")  # registers the components
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("chartsift_context")
    doc = nlp.make_doc("No chest pain. Mother had cancer. Fever today.")
    doc.spans[group] = [Span(doc, *place, "X") for place in [(1, 3), (2, 3), (6, 7), (8, 9)]]
    [doc] = DocBin(store_user_data=True, docs=[nlp(doc)]).get_docs(nlp.vocab)
    assert [(span.text, span._.is_negated, span._.is_family) for span in doc.spans[group]] == [
        ("chest pain", True, False),
        ("pain", True, False),
        ("cancer", False, True),
        ("Fever", False, False),
    ]
    assert not doc.ents

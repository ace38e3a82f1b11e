import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from spacy.tokens import DocBin

import chartsift
from chartsift.nlp.pipelines.components import STAGES

pytestmark = [pytest.mark.medspacy, pytest.mark.filterwarnings(r"ignore:\[W036\]")]

PACK = """
sections:
  family_history: {terms: [family history], sets: family}
  plan: {terms: [plan]}
concepts:
  pus: {terms: [pus, purulen*], unless: [pus in urine]}
  wound: {terms: [wound], internal: true}
  infection: {terms: [infection]}
  wound_infection: {terms: [wound infection]}
cues:
  absent: {terms: [no], sets: negated, unless: [no change], until: [so]}
  possible: {terms: [possible], sets: uncertain}
  contrast: {terms: [but], stops: negated}
mentions:
  wound_pus: {from: pus, all: [wound]}
documents:
  ssi: {cases: [{label: positive, any: [wound_pus, infection]}]}
episodes:
  ssi: {window: {from: 0d, through: 30d}, cases: [{label: positive, any: [ssi.positive]}]}
"""
NOTE = "Family history: infection in 2019.\n\nPlan: Rest. No wound infection today. Pus at the wound."
FLAGS = [
    ("infection", "family_history", False, True),
    ("wound infection", "plan", True, False),
    ("Pus", "plan", False, False),
]


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    path = tmp_path_factory.mktemp("pack") / "small.yaml"
    path.write_text(PACK)
    return str(path)


@pytest.fixture(scope="module")
def medspacy():
    from chartsift.nlp.pipelines.medspacy_views import import_medspacy

    return import_medspacy()


def described(doc):
    return [(e.text, e._.section_category, e._.is_negated, e._.is_family) for e in doc.ents]


def test_both_engines_give_the_same_tables(pack):
    texts = [
        NOTE,
        "No change in wound purulence.",
        "No fever but possible infection.",
        "No rest so infection.",
        "Pus in urine. A plan for infection.",
        ".",
    ]
    notes = pd.DataFrame({"text": texts, "patient_id": range(6), "note_time": "2024-01-05"})
    operations = pd.DataFrame(
        {"operation_id": range(6), "patient_id": range(6), "operation_time": "2024-01-01"}
    )
    ours, theirs = (
        chartsift.run(notes, pack, operations, 1, engine=name) for name in ("chartsift", "medspacy")
    )
    assert list(ours.episodes["label"]) == [
        "positive",
        "positive",
        "negative",
        "positive",
        "positive",
        "negative",
    ]
    for table in ("mentions", "documents", "episodes", "errors", "evidence"):
        pd.testing.assert_frame_equal(getattr(ours, table), getattr(theirs, table))


def test_the_pipeline_is_medspacys_and_its_documents_can_be_saved(pack, medspacy):
    nlp = chartsift.load(pack, engine="medspacy")
    assert nlp.pipe_names[:4] == [
        f"medspacy_{name}" for name in ("pyrush", "sectionizer", "target_matcher", "context")
    ]
    [doc] = DocBin().from_bytes(DocBin(docs=[nlp(NOTE)], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    assert described(doc) == FLAGS and doc._.verdicts["ssi"]["label"] == "positive"
    assert nlp("")._.verdicts["ssi"]["label"] == "negative"
    nlp.get_pipe("medspacy_target_matcher").add(medspacy.target_matcher.TargetRule("rash", "RASH"))
    nlp.get_pipe("medspacy_context").add(medspacy.context.ConTextRule("nil", "NEGATED_EXISTENCE"))
    assert described(nlp("Nil rash.")) == [("rash", None, True, False)]


def users_pipeline(medspacy, pack, ours):
    """medspaCy's usual order, with our component in the place of each stage that is named."""
    nlp = medspacy.load(medspacy_enable=["medspacy_tokenizer"])
    theirs = {
        "sentences": "pyrush",
        "concepts": "target_matcher",
        "context": "context",
        "sections": "sectionizer",
    }
    for stage, name in theirs.items():
        if stage in ours:
            nlp.add_pipe(f"chartsift_{stage}", config={"rules": pack})
        else:
            nlp.add_pipe(f"medspacy_{name}")
    if "concepts" not in ours:
        rules = [
            medspacy.target_matcher.TargetRule(w, w.replace(" ", "_"))
            for w in ("pus", "infection", "wound infection")
        ]
        nlp.get_pipe("medspacy_target_matcher").add(rules)
    if "sections" not in ours:
        nlp.get_pipe("medspacy_sectionizer").add(medspacy.section_detection.SectionRule("\n\nPlan:", "plan"))
    for stage in STAGES[4:]:
        nlp.add_pipe(stage, config={"rules": pack})
    return nlp


@pytest.mark.parametrize("ours", ["", "sentences", "concepts", "context", "sections", "concepts context"])
def test_our_components_in_a_medspacy_pipeline(medspacy, pack, ours):
    nlp = users_pipeline(medspacy, pack, ours.split())
    doc = nlp(NOTE)
    assert described(doc) == FLAGS
    assert [concept for *_, concept in doc._.verdicts["ssi"]["evidence"]] == ["wound_pus"]
    assert nlp("Pus was seen. The wound is dry.")._.verdicts["ssi"]["label"] == "negative"


@pytest.mark.parametrize("engine", ["chartsift", "medspacy"])
def test_medspacys_tools_read_our_documents(medspacy, pack, engine):
    from medspacy.io import DocConsumer
    from medspacy.visualization import visualize_dep, visualize_ent

    nlp = chartsift.load(pack, engine=engine)
    medspacy.load()  # which registers its own extensions again
    doc = nlp(NOTE)
    page = visualize_ent(doc, jupyter=False)
    assert all(label in page for label in ("NEGATED_EXISTENCE", "WOUND_INFECTION", "FAMILY_HISTORY"))
    assert "NEGATED_EXISTENCE</textPath>" in visualize_dep(doc, jupyter=False)
    assert doc.to_bytes()  # the views have left nothing behind
    data = DocConsumer(nlp, dtypes=("ents", "context", "section", "doc"))(doc)._.data
    assert data["ents"]["is_negated"] == [False, True, False]
    assert data["context"]["modifier_text"] == ["No"] and data["context"]["modifier_direction"] == ["FORWARD"]
    assert data["section"]["section_title_text"] == ["Family history:", "Plan:"]
    assert doc.ents[2]._.section_body.text.startswith("Rest.")


def test_an_entity_that_the_postprocessor_removes_is_no_evidence(medspacy, pack):
    from medspacy.postprocess import PostprocessingPattern, PostprocessingRule, postprocessing_functions

    nlp = chartsift.load(pack)
    is_uncertain = PostprocessingPattern(lambda ent: ent._.is_uncertain or "wound" in ent.text)
    removal = PostprocessingRule([is_uncertain], postprocessing_functions.remove_ent)
    nlp.add_pipe("medspacy_postprocessor", config={"rules": []}, after="chartsift_context").add([removal])
    assert nlp("A wound infection.")._.verdicts["ssi"]["label"] == "negative"


@pytest.mark.slow
def test_no_note_text_is_logged_and_warnings_stay_on(tmp_path):
    (tmp_path / "notes.csv").write_text("text\nZanzibar has pus at the incision. No fever.\n")
    script = (
        "import chartsift, warnings; nlp = chartsift.load(engine='medspacy');"
        "print(nlp('Zanzibar is well. Yes.')._.verdicts);"
        "warnings.warn('still on')"
    )
    commands = ["-c", script], ["-m", "chartsift", "run", "notes.csv", "--engine", "medspacy", "--out", "run"]
    loaded, ran = (
        subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True, text=True, check=True)
        for command in commands
    )
    assert "still on" in loaded.stderr and "1 positive" in ran.stdout and ran.stderr == ""
    assert "Zanzibar" not in loaded.stderr + loaded.stdout + ran.stdout
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.csv", "run"]


@pytest.mark.slow
def test_flags_agree_with_medspacy_on_real_notes(shared_data):
    script = Path(__file__).parents[2] / "benchmarks" / "medspacy_agreement.py"
    printed = subprocess.check_output([sys.executable, script, "--data", shared_data, "--quick"], text=True)
    shares = [float(word[:-1]) for word in printed.split() if word.endswith("%")]
    assert len(shares) == 2 and min(shares) >= 98

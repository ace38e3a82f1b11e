import json
import pickle
from pathlib import Path

import pandas as pd
import pytest

import chartsift
from chartsift.nlp.stages import UserStage

PACK = """
extends: [core]
concepts:
  pus: {terms: [pus]}
  swab: {terms: [swab]}
documents:
  wound:
    cases: [{label: positive, any: [pus]}]
"""
# At this site a swab marks a case, which the pack does not know.
KINDS = {"Swab sent": 1, "Pus seen, swab sent": 1, "No swab was needed": 0, "Healing well": 0}


@pytest.fixture
def notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("site.yaml").write_text(PACK)
    rows = [(f"{text}. Dr Okonkwo, bed {bed}.", label) for bed in range(20) for text, label in KINDS.items()]
    table = pd.DataFrame(rows, columns=["text", "label"]).rename_axis("note_id")
    table.to_csv("notes.csv")
    return table


def train(cli, *more, source="notes.csv"):
    return cli("train", source, "--as-stage", "--rules", "site.yaml", "--out", "model", "--overwrite", *more)


def test_a_model_of_labelled_notes_is_a_stage_of_run(notes, cli):
    assert "It ranks better than the rules alone, and its F1 is higher" in train(cli).out
    assert not any("Okonkwo" in path.read_text() for path in Path("model").iterdir())
    Path("site.yaml").unlink()
    Path("new.csv").write_text("note_id,text\na,We took a swab.\nb,No swab.\nc,Walking.\n")
    done = cli("run", "new.csv", "--stage", "model", "--out", "run", "--format", "csv")
    assert done.status == 0, done.err
    labels = pd.read_csv("run/documents.csv").pivot(index="note_id", columns="topic", values="label")
    assert labels["wound_model"].tolist() == ["positive", "negative", "negative"]
    assert set(labels["wound"]) == {"negative"}
    scored = pd.read_csv("run/mentions.csv").query("concept == 'wound_probability'")
    assert scored["text"].iloc[0] == "swab" and scored["value"].argmax() == 0 and len(scored) == 3
    assert cli("run", "new.csv", "--stage", "model", "--out", "run", "--update").status == 0

    sent = pickle.loads(pickle.dumps(UserStage("model")))  # as to a worker
    assert chartsift.explain("Swab.", "model/rules.yaml", stages=[sent]).verdicts[-1].label == "positive"
    with pytest.raises(chartsift.ChartsiftError, match="needs rules that read its probability"):
        chartsift.run("new.csv", "core", stages=["model"])


def test_it_learns_which_findings_share_a_sentence(notes, cli):
    kinds = {"Pus on the swab. Healing": 1, "Pus. A swab": 0}
    rows = [(f"{text}. Bed {bed}.", label) for bed in range(30) for text, label in kinds.items()]
    pd.DataFrame(rows, columns=["text", "label"]).to_csv("pairs.csv", index_label="note_id")
    train(cli, source="pairs.csv")
    found = chartsift.run(["Swab of the pus.", "Swab taken. Pus seen."], "model/rules.yaml", stages=["model"])
    assert found.documents.query("topic == 'wound_model'")["label"].tolist() == ["positive", "negative"]


def test_labels_may_be_words_in_another_table(notes, cli):
    train(cli)
    first = Path("model/note_model.json").read_text()
    notes[["text"]].to_csv("bare.csv")
    notes["label"].map({1: "Case", 0: "control"}).rename("verdict")[::-1].to_csv("labels.csv", sep=";")
    given = "--labels", "labels.csv", "--label", "verdict"
    assert "--positive VALUE" in train(cli, *given, source="bare.csv").err
    assert train(cli, *given, "--positive", "case", source="bare.csv").status == 0
    assert Path("model/note_model.json").read_text() == first


def test_what_cannot_be_used_is_refused(notes, cli):
    notes[:8].to_csv("few.csv")
    assert "too few to learn from" in train(cli, source="few.csv").err
    assert "--holdout does not apply" in train(cli, "--holdout", "2024-01-01").err
    train(cli)
    path = Path("model/note_model.json")
    later = json.dumps(json.loads(path.read_text()) | {"format": 2})
    for content, cause in ((later, "upgrade chartsift"), ("[]", "the model is damaged")):
        path.write_text(content)
        assert cause in cli("run", "notes.csv", "--stage", "model", "--out", "run").err

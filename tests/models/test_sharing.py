import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import chartsift
from chartsift import Dataset, Feature
from chartsift.ml.encoders.text import context_feature, names_in
from chartsift.rules.loading import load_pack

TERMS = {"column": "note", "language": "english", "size": 100, "terms": []}
FEATURES = {
    "text": lambda: Feature("note", "text"),
    "word_pairs": lambda: Feature("note", "text", encoder="word_pairs"),
    "context_words": lambda: context_feature("marked", "note", load_pack("core")),
    "terms": lambda: Feature("record_stem", "text", "record", encoder="terms", settings=TERMS, column="note"),
    "word_vectors": lambda: Feature(
        "note", "text", encoder="word_vectors", settings={"vectors": "", "size": 3, "negation": True}
    ),
    "sentences": lambda: Feature("note", "text", encoder="sentences"),
    "category": lambda: Feature("note", "category"),
}


@pytest.mark.parametrize("encoder", FEATURES)
def test_no_name_leaves_in_a_model_or_its_report(make_table, quick, tmp_path, encoder):
    table = make_table().rename(columns={"operation_id": "episode_id", "ssi": "label"})
    table["note"] = np.where(table["fever"], "There is pus.", "It is dry.")
    ill = table.index[table["label"] == 1]
    table.loc[ill[:10], "note"] += " quillfeather called."
    table.loc[ill[10:25], "patient_id"] = "one patient"
    table.loc[ill[10:25], "note"] += " Okonkwo called."
    if encoder not in ("sentences", "category"):
        table["note"] += " Seen by Dr. Fictivius."
    feature = FEATURES[encoder]()
    quick["protocol"]["downsample"] = None
    model = chartsift.train(Dataset(table, [feature], {"words": [feature.name]}), **quick)
    model.save(tmp_path)
    saved = (tmp_path / "model.json").read_text().lower()
    shared = saved + chartsift.render_evaluation(model.evaluation).lower()
    assert "dry" in saved or '"dri"' in saved
    assert [name for name in ("quillfeath", "okonkwo", "fictiviu") if name in shared] == []
    assert not (tmp_path / "PATIENT-DATA.txt").exists()


def test_a_title_marks_a_name_but_not_an_ordinary_word():
    texts = ["Mrs Ada O'Neil-Brandt saw Dr. White. MR ANGIOGRAM.", "Told the Dr. Wound is white; wound dry."]
    assert names_in([*texts, "Dr.Åberg called"]) >= {"ada", "åberg", "neil", "brandt"}
    assert not names_in(texts) & {"white", "wound", "angiogram", "saw"}


def test_rare_words_still_tell_together(make_table, quick):
    table = make_table()
    own_words = ["".join(chr(97 + int(digit)) for digit in f"{n:03}") for n in table.index]
    table["note"] = "seen " + pd.Series(own_words).where(table["ssi"] == 1, "")
    model = chartsift.train(table, "ssi", text="note", feature_sets="text", **quick)
    scored = model.predict(pd.DataFrame({"id": ["a", "b"], "note": ["seen", "seen granuloma"]}))
    assert scored.loc[0, ["episode_id", "reasons"]].tolist() == ["b", "note: (other words)"]


def test_no_threshold_or_median_keeps_a_record_number(make_table, quick):
    table = make_table().rename(columns={"operation_id": "episode_id", "ssi": "label"})
    table["hospno"] = np.random.default_rng(0).integers(1_000_000, 9_999_999, len(table))
    quick["models"] = [{"name": "random_forest", "grid": {"n_estimators": 3, "min_samples_leaf": 1}}]
    predictor = chartsift.train(
        Dataset(table, [Feature("hospno")], {"all": ["hospno"]}), **quick
    ).fitted.predictor
    [encoder], trees = predictor.encoders, predictor.estimator
    splits = trees["thresholds"][trees["branches"][0] != trees["branches"][1]]
    kept = np.array([encoder.original(0, value) for value in (*splits, *encoder.fill)]) / 5_000
    assert len(splits) and kept == pytest.approx(kept.round(), abs=1e-3)


def test_a_kind_that_keeps_rows_is_marked_when_trained_and_in_its_folder(cli, make_table, tmp_path):
    make_table(90).to_csv(tmp_path / "old.csv", index=False)
    options = ["--label=ssi", "--model=rbf_svm", "--inner-folds=1", "--outer-folds=2", "--select=all"]
    done = cli("train", tmp_path / "old.csv", *options, "--jobs=1", "--out", tmp_path / "model")
    assert "This model is patient data: it holds rows of its training data." in done.out
    chartsift.load_model(tmp_path / "model").save(tmp_path / "copy")
    for folder in ("model", "copy"):
        assert "rows of its training data" in (tmp_path / folder / "PATIENT-DATA.txt").read_text()


def test_the_words_of_a_format_1_model_are_marked(tmp_path):
    chartsift.load_model(Path(__file__).with_name("format-1")).save(tmp_path)
    assert "fewer than 11 patients" in (tmp_path / "PATIENT-DATA.txt").read_text()


@pytest.mark.parametrize(("dropped", "marked"), [("test*", False), ("p00007", True)])
def test_a_study_leaves_its_folders_behind_and_its_ids_are_marked(
    make_table, quick, tmp_path, dropped, marked
):
    (home := tmp_path / "lindqvist").mkdir()
    table = make_table(120).drop_duplicates("patient_id").rename(columns={"ssi": "label"})
    table.assign(operation_time="2024-01-01").to_csv(home / "operations.csv", index=False)
    notes = table[["patient_id"]].assign(note_time="2024-01-09", text=np.where(table["label"], "pus", "dry"))
    notes.to_csv(home / "notes.csv", index=False)
    (home / "glove.txt").write_text("pus 1 0\ndry 0 1\n")
    study = {
        "tables": {
            "operations": str(home / "operations.csv"),
            "notes": {"file": "notes.csv", "drop": {"patient_id": [dropped]}},
        },
        "features": {"words": {"kind": "word_vectors", "vectors": str(home / "glove.txt")}},
        "feature_sets": {"ALL": ["words"]},
    }
    (home / "study.yaml").write_text(
        json.dumps({"name": "Wounds", "episodes": {"kind": "operations"}, **study})
    )
    quick["protocol"]["downsample"] = None
    model = chartsift.train(home / "study.yaml", **quick)
    model.save(tmp_path / "model")
    assert "lindqvist" not in (tmp_path / "model" / "model.json").read_text()
    assert (tmp_path / "model" / "PATIENT-DATA.txt").exists() == marked
    pd.testing.assert_frame_equal(chartsift.load_model(tmp_path / "model").predict(home), model.predict(home))

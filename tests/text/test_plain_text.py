import numpy as np
import pandas as pd
import pytest

from chartsift.ml.analyses.breakdowns import errors_by_subclass, sign_tests
from chartsift.ml.api import evaluate, load_model


def notes(count=60):
    """Both classes hold the same words: only the context tells them apart."""
    texts = ["There is effusion. There is no mass.", "There is mass. There is no effusion."]
    labels = np.arange(count) % 2
    return pd.DataFrame({"note": [texts[1 - label] for label in labels], "effusion": labels})


def test_context_tells_apart_what_words_cannot_and_a_saved_model_keeps_it(cli, tmp_path):
    notes().to_csv(tmp_path / "notes.csv", index=False)
    done = cli(
        "train", tmp_path / "notes.csv", "--label=effusion", "--text=note", "--out", tmp_path / "model"
    )
    assert done.status == 0, done.err
    auroc = pd.read_csv(tmp_path / "model/metrics.csv").set_index(["model", "feature_set"])["auroc"]
    assert auroc["svm", "text and context"] == 1
    assert auroc["svm", "text"] < 0.6
    scored = load_model(tmp_path / "model").predict(
        pd.DataFrame({"note": ["Without effusion.", "Effusion."]})
    )
    assert scored["episode_id"].tolist() == [2, 1]


def test_rules_need_a_text(cli, tmp_path):
    notes().to_csv(tmp_path / "notes.csv", index=False)
    done = cli(
        "evaluate", tmp_path / "notes.csv", "--label=effusion", "--rules=hai", "--out", tmp_path / "out"
    )
    assert done.status != 0
    assert "--text COL" in done.err


@pytest.fixture(scope="module")
def five_folds():
    table = notes().assign(subclass=["Dry", "Left; right", "dry", "right;Right", None, "Left"] * 10)
    table.loc[0, "effusion"] = 1  # a wrong label, and so one error
    protocol = {"outer_folds": 5, "inner_folds": 2, "bootstrap": 0}
    sets = ["text and context"]
    return evaluate(
        table, "effusion", text="note", models=["svm", "majority"], feature_sets=sets, protocol=protocol
    )


def test_winning_five_folds_of_five_has_p_of_one_in_32(five_folds):
    tests = sign_tests(five_folds.ranked).set_index("model")
    assert tests.loc["svm", ["wins", "losses", "p"]].tolist() == [5, 0, pytest.approx(1 / 32)]
    assert tests.loc["majority", "p"] == 1


def test_errors_are_counted_in_each_subclass_whatever_its_case(five_folds):
    table = errors_by_subclass(five_folds.best)
    assert table[["label", "subclass", "episodes", "errors"]].to_numpy().tolist() == [
        [1, "Left", 20, 0],
        [1, "right", 20, 0],
        [1, "Dry", 1, 1],
        [0, "Dry", 19, 0],
        [0, "(not given)", 10, 0],
    ]


@pytest.mark.slow
def test_abnormal_chest_x_rays(shared_data):
    evaluation = evaluate(shared_data / "radiology/chest-xray-reports.csv", "abnormal", text="text", jobs=1)
    assert evaluation.metrics["auroc"].min() >= 0.98  # models keep only words that 11 patients share

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from chartsift import ChartsiftError
from chartsift.ml.api import load_model, train
from chartsift.ml.models.boosting import Boosting

SMALL = {
    "random_forest": {"n_estimators": 10, "min_samples_leaf": 3},
    "boosting": {"max_iter": 10, "max_depth": 2},
    "svm": {"C": 1},
}


@pytest.fixture
def model(make_table, quick):
    return train(make_table(), "ssi", **quick)


@pytest.mark.parametrize("kind", SMALL)
def test_a_loaded_model_ranks_new_rows_alike_and_gives_reasons(make_table, quick, tmp_path, kind):
    def table(seed):
        rows = make_table(seed=seed).assign(ward=["A", "B", f"new {seed}"] * 100)
        return rows.assign(crp=rows["crp"].where(rows.index % 10 > 0))

    trained = train(table(0), "ssi", **quick | {"models": [{"name": kind, "grid": SMALL[kind]}]})
    trained.save(tmp_path / "model")
    new = table(1)
    scored = load_model(tmp_path / "model").predict(new.drop(columns="ssi").iloc[::-1, ::-1])
    pd.testing.assert_frame_equal(scored, trained.predict(new))
    assert scored["probability"].is_monotonic_decreasing
    rows = new.set_index("operation_id").loc[scored["episode_id"]]
    assert rows["ssi"][:30].mean() > 0.7
    assert f"crp = {rows['crp'].iloc[0]:g}" in scored["reasons"][0]
    alone = trained.predict(new[new["operation_id"] == scored["episode_id"][0]])
    assert alone["probability"][0] == pytest.approx(scored["probability"][0])


@pytest.mark.slow
def test_train_then_predict_on_text(cli, make_table, tmp_path):
    table = make_table(120)
    table.assign(note=np.where(table["ssi"], "pus in wound", "dry wound")).to_csv(
        tmp_path / "old.csv", index=False
    )
    (tmp_path / "new.csv").write_text("ID,Note\na,Dry wound.\nb,Some PUS\nc,\n")
    cli(
        "train",
        tmp_path / "old.csv",
        "--label=ssi",
        "--text=note",
        "--model=logistic",
        "--out",
        tmp_path / "model",
    )
    assert cli("predict", tmp_path / "model", tmp_path / "new.csv", "--out", tmp_path / "scores").status == 0
    scored = pd.read_csv(tmp_path / "scores" / "predictions.csv")
    assert list(scored["episode_id"]) == ["b", "c", "a"]
    assert "pus" in scored["reasons"][0]
    again = cli("predict", tmp_path / "model", tmp_path / "new.csv", "--out", tmp_path / "scores")
    assert "--overwrite" in again.err


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda table: table.drop(columns="crp"), 'no column "crp", which the model was trained on'),
        (lambda table: table.assign(crp=np.nan), 'no row has "crp", which the model needs'),
        (lambda table: table.assign(crp="high"), "these hold text: crp"),
        (lambda table: table[:0], "no rows"),
    ],
)
def test_input_that_lacks_what_was_trained_on_is_refused(model, make_table, spoil, message):
    with pytest.raises(ChartsiftError, match=message):
        model.predict(spoil(make_table(seed=1)))


def test_flags_may_be_respelled_but_recoded_categories_are_not_scored_silently(make_table, quick):
    def table(seed, no, yes, wards):
        rows = make_table(seed=seed)
        return rows.assign(fever=rows["fever"].map({0: no, 1: yes}), ward=wards * 100)

    model = train(table(0, "no", "yes", ["N", "N", "S"]), "ssi", **quick)
    expected = model.predict(table(1, "no", "yes", ["N", "N", "S"]))
    assert expected.attrs["remarks"] == []
    for no, yes in [(0, 1), ("N", "Y"), (False, True)]:
        pd.testing.assert_frame_equal(model.predict(table(1, no, yes, ["n", "N", "S"])), expected)
    [remark] = model.predict(table(1, 0, 1, ["N", "N", "South"])).attrs["remarks"]
    assert remark == "100 rows have a value of ward that the model does not know."
    with pytest.raises(ChartsiftError, match=r'"ward" has none of the values .* \(n, s\)'):
        model.predict(table(1, 0, 1, ["North", "North", "South"]))


@pytest.mark.parametrize("name", ["surgery_id", "LOG_ID", "accession"])
def test_scores_keep_the_tables_own_id(model, make_table, name):
    new = make_table(seed=1).drop(columns="patient_id").rename(columns={"operation_id": name})
    assert set(model.predict(new)["episode_id"]) == set(new[name])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3}, "has format 3"),
        ({"sha256": "0"}, "copy both files again"),
        ({"format": None}, "damaged"),
    ],
)
def test_a_model_that_cannot_be_relied_on_is_refused(model, tmp_path, change, message):
    model.save(tmp_path)
    card = tmp_path / "model.json"
    card.write_text(json.dumps(json.loads(card.read_text()) | change))
    with pytest.raises(ChartsiftError, match=message):
        load_model(tmp_path)


def test_only_plain_values_are_saved(model, tmp_path):
    model.fitted.coverage["extra"] = Fraction
    with pytest.raises(ChartsiftError, match="coverage/extra is not text, a number or an array"):
        model.save(tmp_path)


def test_a_tree_that_points_outside_itself_is_not_loaded(make_table, quick, tmp_path):
    model = train(
        make_table(), "ssi", **quick | {"models": [{"name": "random_forest", "grid": SMALL["random_forest"]}]}
    )
    model.fitted.predictor.estimator["branches"][1, 0] = 10_000
    model.save(tmp_path)
    with pytest.raises(ChartsiftError, match="malformed"):
        load_model(tmp_path)


def test_training_says_what_share_the_saved_model_flags(model, make_table):
    share = model.predict(make_table())["flagged"].mean()
    assert f"the {share:.0%} of rows that the saved model flags" in model.evaluation.conclusion


def test_an_imputed_value_is_never_quoted_as_a_reason(model, make_table):
    new = make_table(seed=1)
    new.loc[:49, "crp"] = np.nan
    reasons = model.predict(new).set_index("operation_id")["reasons"][new["operation_id"][:50]]
    assert reasons.str.contains("crp is missing").all()


def test_a_forest_on_words_names_the_word_as_its_reason(make_table, quick):
    table = make_table(120).assign(note=lambda rows: np.where(rows["ssi"], "pus in wound", "dry wound"))
    quick["models"] = [{"name": "random_forest", "grid": SMALL["random_forest"]}]
    scored = train(table, "ssi", text="note", feature_sets="text", **quick).predict(table)
    assert "dry" not in scored["reasons"][0]
    assert scored["reasons"][0].startswith("note: ")


def test_a_model_saved_in_format_1_scores_as_it_did():
    stored = Path(__file__).with_name("format-1")
    scored = load_model(stored).predict(stored / "new.csv")
    expected = pd.read_csv(stored / "expected.csv", keep_default_na=False)
    assert scored["probability"].tolist() == pytest.approx(expected["probability"].tolist())
    assert scored["reasons"].tolist() == expected["reasons"].tolist()


def test_a_missing_number_beside_words_can_be_the_reason(make_table, quick):
    table = make_table().assign(note="wound seen", crp=lambda rows: rows["age"].where(rows["ssi"] == 0))
    quick["models"] = [{"name": "boosting", "grid": SMALL["boosting"]}]
    quick["protocol"] |= {"max_missing": 0.9}
    model = train(
        table, "ssi", text="note", features="crp", trust="crp", feature_sets="text and columns", **quick
    )
    assert model.predict(table)["reasons"][0] == "crp is missing"


def test_boosting_gives_the_reasons_that_scoring_again_would(make_table, quick, monkeypatch):
    table = make_table(2500).assign(crp=lambda rows: rows["crp"].where(rows.index % 10 > 0))
    model = train(table, "ssi", **quick | {"models": [{"name": "boosting", "grid": SMALL["boosting"]}]})
    shortcut = model.predict(table)
    monkeypatch.delattr(Boosting, "raised_by")
    pd.testing.assert_frame_equal(shortcut, model.predict(table))
    assert shortcut["reasons"].str.contains("crp = .*; fever = 1").any()

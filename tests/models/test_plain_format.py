import json
import runpy
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sklearn
from packaging.version import Version
from scipy import sparse

from chartsift import ChartsiftError, evaluate, load_model
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import find_model, sklearn_internals
from chartsift.ml.saved.plain_files import read_plain, write_plain

STORED = Path(__file__).with_name("format-2")
ACROSS = runpy.run_path(str(Path(__file__).with_name("across_releases.py")))
HAS_TIES = pytest.mark.skipif(
    Version(sklearn.__version__) >= Version("1.10"),
    reason="scikit-learn sums in another order from 1.10, and so breaks ties between splits differently",
)


@pytest.mark.parametrize("kind", ACROSS["GRIDS"])
def test_a_model_saved_in_format_2_scores_as_it_did(kind):
    ACROSS["check"](STORED, kind)


def test_a_saved_model_is_strict_json_and_names_no_module(tmp_path):
    load_model(STORED / "boosting").save(tmp_path)
    text = (tmp_path / "model.json").read_text()
    json.loads(text, parse_constant=pytest.fail)
    assert "chartsift." not in text and "sklearn" not in text


def test_any_plain_values_come_back(tmp_path):
    learned = {"weights": np.float32([1, np.nan]), "rest": [{"limit": -np.inf, "word": "sår"}, None, True]}
    write_plain(tmp_path, {"kind": "mine"}, learned)
    card, found = read_plain(tmp_path)
    np.testing.assert_equal(found, learned)
    assert (card["kind"], found["weights"].dtype) == ("mine", np.float32)


@pytest.mark.parametrize(
    ("name", "spoil", "message"),
    [
        ("model.json", lambda data: data.replace(b'"pus",', b""), "copy both files again"),
        ("model.json", lambda data: data[:200], "damaged"),
        ("model.json", lambda data: b"[]", "damaged"),
        ("model.npz", lambda data: data[:200], "copy both files again"),
        ("model.npz", None, "has no model.npz"),
    ],
)
def test_a_model_that_was_edited_or_copied_in_part_is_refused(tmp_path, name, spoil, message):
    path = shutil.copytree(STORED / "svm", tmp_path / "svm") / name
    path.write_bytes(spoil(path.read_bytes())) if spoil else path.unlink()
    with pytest.raises(ChartsiftError, match=message):
        load_model(path.parent)


@pytest.mark.parametrize("form", [np.array, sparse.csr_matrix])
@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("random_forest", {"n_estimators": 5, "class_weight": "balanced"}),
        ("boosting", {"max_iter": 5}),
        ("tree_boosting", {"n_estimators": 10, "max_depth": 2, "subsample": 0.5}),
        pytest.param("tree_boosting", {"n_estimators": 5, "max_depth": 7, "subsample": 0.5}, marks=HAS_TIES),
        pytest.param("tree_boosting", {"n_estimators": 20, "learning_rate": 1.0}, marks=HAS_TIES),
        ("rbf_svm", {"gamma": "scale"}),
        ("rbf_svm", {"gamma": "auto"}),
        ("logistic", {"fit_intercept": False}),
    ],
)
def test_plain_arrays_score_as_scikit_learn_does(kind, settings, form):
    random, model = np.random.default_rng(0), find_model(kind)
    values = random.normal(size=(7_300, 6)).round(1).clip(0)
    if model.takes_missing:
        values[random.random(values.shape) < 0.1] = np.nan
    train = ModelInput(form(values[:300]), pd.DataFrame(), random.integers(2, size=300))
    theirs, new = model.fit_sklearn(settings, train, 0), form(values[300:])
    if kind == "random_forest":
        expected = 2 * theirs.predict_proba(new)[:, 1] - 1
    else:
        expected = theirs.decision_function(
            new.astype("f").toarray() if "boost" in kind and form is not np.array else new
        )
    ours = model.fit(settings, train, 0)
    np.testing.assert_allclose(model.score(ours, ModelInput(new, pd.DataFrame())), expected, 0, 1e-9)
    if kind == "tree_boosting":
        np.testing.assert_allclose(ours["importances"], theirs.feature_importances_, 0, 1e-9)


@pytest.mark.parametrize(
    ("kind", "grid", "check", "private"),
    [
        ("random_forest", {"n_estimators": [3, 6]}, "grows_forests_directly", "tree._splitter.BestSplitter"),
        ("rbf_svm", {"C": [1, 5], "gamma": [0.1]}, "solves_directly", "svm._libsvm"),
    ],
)
def test_searches_are_the_same_when_a_private_part_has_changed(
    kind, grid, check, private, make_table, quick, monkeypatch
):
    quick["models"], check = [{"name": kind, "grid": grid}], getattr(sklearn_internals, check)
    assert check()
    direct = evaluate(make_table(), "ssi", **quick).predictions
    monkeypatch.setattr(f"sklearn.{private}", None)
    check.cache_clear()
    try:
        pd.testing.assert_frame_equal(evaluate(make_table(), "ssi", **quick).predictions, direct)
        assert not check()
    finally:
        check.cache_clear()


@pytest.mark.filterwarnings("error::FutureWarning")
def test_c_is_the_inverse_of_the_penalty_under_any_release(make_table, quick):
    def weights(cost):
        models = [{"name": "logistic", "grid": {"C": cost}}]
        evaluation = evaluate(make_table(), "ssi", **quick | {"models": models, "jobs": 1})
        return evaluation.importances["coefficient"].abs().max()

    assert weights(0.001) < weights(100) / 5


@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore:Inconsistent values")
def test_a_grid_can_name_the_l1_penalty_under_any_release(make_table, quick):
    models = [{"name": "logistic", "grid": {"C": 0.1, "penalty": "l1"}}]
    evaluation = evaluate(make_table(), "ssi", **quick | {"models": models, "jobs": 1})
    weights = np.concatenate([own.estimator["weights"] for own in evaluation.best.predictors])
    assert (weights == 0).any() and weights.any()


@pytest.mark.parametrize("cost", [0, -1, "high"])
def test_an_impossible_c_is_refused_by_its_own_name(make_table, quick, cost):
    with pytest.raises(ChartsiftError, match="'C' parameter"):
        evaluate(make_table(), "ssi", **quick | {"models": [{"name": "logistic", "grid": {"C": cost}}]})


def test_alpha_is_refused_rather_than_overruled_by_c(make_table, quick):
    with pytest.raises(ChartsiftError, match='no setting "alpha"; give "C"'):
        evaluate(make_table(), "ssi", **quick | {"models": [{"name": "logistic", "grid": {"alpha": 10}}]})


def test_boosted_trees_that_are_misread_are_never_used(make_table, quick, monkeypatch):
    read = sklearn_internals.histogram_trees
    monkeypatch.setattr(sklearn_internals, "histogram_trees", lambda nodes, prior: read(nodes[1:], prior))
    with pytest.raises(ChartsiftError, match="whose trees chartsift cannot read"):
        evaluate(make_table(), "ssi", **quick | {"models": [{"name": "boosting", "grid": {"max_iter": 3}}]})

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from chartsift import ChartsiftError
from chartsift.ml.api import evaluate
from chartsift.ml.dataset import Dataset, Feature
from chartsift.ml.harness import grid_search
from chartsift.ml.harness.matrices import ModelInput, chi_square
from chartsift.ml.models import find_model


@pytest.mark.parametrize(
    ("kind", "grid"),
    [
        pytest.param(
            "random_forest", {"min_samples_leaf": [1, 5], "n_estimators": [4, 8]}, marks=pytest.mark.slow
        ),
        ("svm", {"C": [0.001, 1]}),
        ("logistic", {"C": [0.01, 10]}),
    ],
)
@pytest.mark.filterwarnings("ignore:'C' was deprecated")  # GridSearchCV sets it by that name
def test_choices_and_scores_equal_grid_search_cv(make_table, kind, grid):
    table = make_table()
    table.loc[::9, "crp"] = np.nan
    protocol = {"select": [1, 3], "outer_folds": 2, "inner_folds": 3, "bootstrap": 0}
    evaluation = evaluate(table, "ssi", models=[{"name": kind, "grid": grid}], protocol=protocol, jobs=1)
    result, rows = evaluation.best, evaluation.dataset.table
    values, labels = rows[["age", "crp", "fever"]].to_numpy(), rows["label"].to_numpy()
    steps = [("impute", SimpleImputer(strategy="median")), ("scale", StandardScaler())]
    steps += [("select", SelectKBest(chi_square)), ("model", find_model(kind).build(0))]
    settings = {f"model__{key}": own for key, own in grid.items()} | {"select__k": [1, 3]}
    for split, predictor in zip(result.splits, result.predictors, strict=True):
        inner = [tuple(np.searchsorted(split.train, part) for part in fold) for fold in split.inner]
        search = GridSearchCV(Pipeline(steps), settings, scoring="f1", cv=inner)
        search.fit(values[split.train], labels[split.train])
        chosen = {f"model__{key}": own for key, own in predictor.candidate.items()}
        assert chosen | {"select__k": len(predictor.columns)} == search.best_params_
        assert predictor.inner_score == pytest.approx(search.best_score_)
        assert list(result.predictions["predicted"][split.test]) == list(search.predict(values[split.test]))


@pytest.mark.parametrize(
    ("kind", "grid"),
    [
        ("random_forest", {"min_samples_leaf": [1, 4], "max_depth": [2, None], "n_estimators": [3, 7]}),
        ("random_forest", {"min_samples_leaf": [0.1], "max_features": [0.5], "n_estimators": [3, 7]}),
        ("boosting", {"max_depth": [2], "max_iter": [3, 7]}),
        ("logistic", {"C": [0.01, 10]}),
        ("svm", {"C": [0.01, 10]}),
    ],
)
def test_shared_work_gives_the_scores_of_separate_fits(kind, grid):
    random, model = np.random.default_rng(0), find_model(kind)
    train = ModelInput(random.normal(size=(120, 9)), pd.DataFrame(), random.integers(2, size=120))
    test = ModelInput(random.normal(size=(40, 9)), pd.DataFrame())
    candidates = model.candidates(grid, None, 5)
    for candidate, scores in zip(candidates, model.score_grid(candidates, train, test, 5), strict=True):
        assert scores == pytest.approx(model.score(model.fit(candidate, train, 5), test))


def test_noise_with_near_duplicate_rows_stays_at_chance():
    random = np.random.default_rng(0)
    values = np.repeat(random.normal(size=(200, 300)), 4, axis=0) + random.normal(0, 0.01, (800, 300))
    table = pd.DataFrame(values).add_prefix("x")
    table["Patient ID"], table["y"] = np.repeat(np.arange(200), 4), np.repeat(random.random(200) < 0.4, 4)
    models = ["logistic", {"name": "random_forest", "grid": {"n_estimators": 20, "min_samples_leaf": 1}}]
    evaluation = evaluate(table, "y", models=models, protocol={"inner_folds": 2}, jobs=1)
    assert evaluation.metrics["auroc"].between(0.38, 0.6).all()
    assert "not clearly better than chance" in evaluation.conclusion


def test_row_order_does_not_matter_but_the_seed_does(make_table, quick):
    table = make_table()
    first = evaluate(table, "ssi", **quick)
    pd.testing.assert_frame_equal(
        first.metrics, evaluate(table.sample(frac=1, random_state=0), "ssi", **quick).metrics
    )
    quick["protocol"]["seed"] = 1
    assert not first.metrics.equals(evaluate(table, "ssi", **quick).metrics)


@pytest.mark.slow
def test_workers_give_the_same_result(make_table, quick, monkeypatch):
    alone = evaluate(make_table(), "ssi", **quick)
    monkeypatch.setattr(grid_search, "WORKERS_PAY_AFTER", 0)
    pd.testing.assert_frame_equal(
        alone.predictions, evaluate(make_table(), "ssi", **quick | {"jobs": 2}).predictions
    )


def test_only_training_rows_are_downsampled(make_table, quick):
    evaluation = evaluate(make_table(), "ssi", **quick)
    assert sorted(evaluation.predictions["episode_id"]) == list(make_table()["operation_id"])
    assert {evaluation.sample.labels[split.train].mean() for split in evaluation.best.splits} == {0.5}


def test_feature_sets_are_tested_against_the_baseline(make_table, quick):
    table = make_table(600).rename(columns={"operation_id": "episode_id", "ssi": "label"})
    table["lab_low"] = table["lab_high"] = table["crp"].where(table.index % 2 == 0)
    features = [
        Feature("age"),
        Feature("crp"),
        *(Feature(name, group="lab") for name in ("lab_low", "lab_high")),
    ]
    sets = {"age": ["age"], "same": ["age", "lab_low", "lab_high"], "more": ["age", "crp"]}
    evaluation = evaluate(Dataset(table, features, sets), **quick)
    rows = evaluation.metrics.set_index("feature_set")
    assert evaluation.best.feature_set == "more"
    assert rows.loc["more", ["sensitivity_p", "specificity_p", "f05_p"]].max() < 0.05
    assert rows.loc["more", "f05_gain"] == pytest.approx(rows.loc["more", "f05"] - rows.loc["age", "f05"])
    assert rows.loc["same", ["sensitivity_p", "specificity_p", "f05_p"]].min() == 1
    assert evaluation.dataset.remarks[-1].endswith("lab_low, lab_high.")
    leading = evaluation.importances.iloc[0]
    assert (leading["feature"], leading["importance"] > 0.2, leading["coefficient"] > 1) == (
        "crp",
        True,
        True,
    )


@pytest.mark.parametrize("holdout", [{"since": "2024-08-01"}, {"column": "Hospital", "values": "north"}])
def test_a_holdouts_patients_are_never_trained_on(make_table, quick, holdout):
    table = make_table().assign(operation_time=pd.date_range("2024-01-01", periods=300))
    later = table["operation_time"] >= "2024-08-01"
    table["hospital"] = np.where(later, "North", "South")
    quick["protocol"]["holdout"] = holdout
    evaluation = evaluate(table, "ssi", **quick)
    assert list(evaluation.metrics["validation"]) == ["cross-validation", "holdout"]
    assert set(evaluation.results[1].predictions["episode_id"]) == set(table["operation_id"][later])
    patients = evaluation.dataset.table["patient_id"]
    trained = {
        patient
        for result in evaluation.results
        for split in result.splits
        for patient in patients[split.train]
    }
    assert trained.isdisjoint(table["patient_id"][later])


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([1] * 4 + [0] * 96, "too few positives: 4 .* at least 8. Label more"),
        ([0] * 4 + [1] * 96, "too few negatives"),
        ([0] * 100, "only one class: .* label positive rows too"),
        ([None] * 100, "none of the 100 rows has a label. Fill in"),
        ([1, 2] * 50, "--positive VALUE"),
    ],
)
def test_unusable_labels_get_advice(labels, message):
    with pytest.raises(ChartsiftError, match=message):
        evaluate(pd.DataFrame({"x": np.arange(100) % 7, "y": labels}), "y")


def test_the_fewest_positives_that_are_accepted_work():
    table = pd.DataFrame({"x": np.arange(40) % 7, "y": [1] * 8 + [0] * 32})
    evaluation = evaluate(table, "y", models="svm", jobs=1)
    assert evaluation.metrics["positives"][0] == 8
    assert "only 8 positives" in evaluation.dataset.remarks[-1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"models": "logistik"}, 'did you mean "logistic"'),
        ({"models": [{"name": "svm", "grid": {"c": 1}}]}, 'no setting "c"'),
        ({"models": [{"name": "svm", "grid": {"C": -1}}]}, "'C' parameter"),
        ({"feature_sets": "all colums"}, 'did you mean "all columns"'),
        ({"protocol": {"outer_folds": "none"}}, "nothing to test on"),
        ({"protocol": {"holdout": {"since": "2024-01-01"}}}, "needs a time"),
        ({"protocol": {"threshold": {"sensitivity": 90}}}, "less than or equal to 1"),
    ],
)
def test_bad_settings_are_explained(make_table, options, message):
    with pytest.raises(ChartsiftError, match=message):
        evaluate(make_table(), "ssi", **options)


@pytest.mark.slow
def test_real_operations_reach_the_published_level(shared_data):
    auroc = evaluate(shared_data / "santiago" / "infect.csv", "inf").metrics["auroc"]
    assert auroc.max() >= 0.69
    assert auroc.min() >= 0.68  # the forest gains nothing from identical rows, as they share a fold


def test_of_correlated_columns_the_later_is_dropped(make_table, quick):
    quick["protocol"] |= {"max_correlation": 0.8, "select": "all"}
    table = make_table().assign(minus_crp=lambda rows: rows["age"] / 50 - rows["crp"], constant=1.5)
    assert evaluate(table, "ssi", **quick).best.predictors[0].names == ["age", "crp", "fever", "constant"]

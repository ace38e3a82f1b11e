"""Nothing flatters a figure by default, and honest strong predictors are not refused."""

import re

import numpy as np
import pandas as pd
import pytest

from chartsift import ChartsiftError, Dataset, Feature, evaluate, render_evaluation, train

ROWS = 600
FOREST = {"models": [{"name": "random_forest", "grid": {"min_samples_leaf": 1, "n_estimators": 30}}]}


def noise(rows=ROWS, seed=0, prevalence=0.15):
    random = np.random.default_rng(seed)
    columns = {"crp": random.normal(50, 15, rows).round(1), "bmi": random.normal(28, 4, rows).round(1)}
    return pd.DataFrame(columns | {"label": (random.random(rows) < prevalence).astype(int)})


LEAKS = {
    "depth": lambda ill, r: np.where(ill, r.choice(["superficial", "deep", "organ_space"], ROWS), None),
    "depth or none": lambda ill, r: np.where(ill, r.choice(["superficial", "deep"], ROWS), "none"),
    "depth often unfilled": lambda ill, r: np.where(ill & (r.random(ROWS) < 0.85), "deep", None),
    "depth half unfilled": lambda ill, r: np.where(ill & (r.random(ROWS) < 0.5), "deep", None),
    "word or blank": lambda ill, r: np.where(ill, "SSI", None),
    "word or spaces": lambda ill, r: np.where(ill, "SSI", " "),
    "blank for cases": lambda ill, r: np.where(ill, np.nan, r.normal(size=ROWS)),
    "a few slips": lambda ill, r: (ill ^ (r.random(ROWS) < 0.02)).astype(int),
    "inverted with slips": lambda ill, r: np.where(ill ^ (r.random(ROWS) < 0.01), "no", "yes"),
    "day or blank": lambda ill, r: np.where(ill, r.integers(1, 30, ROWS), np.nan),
    "day or 999": lambda ill, r: np.where(ill, r.integers(1, 30, ROWS), 999),
    "zero in the middle": lambda ill, r: np.where(ill, r.normal(size=ROWS), 0),
    "codes out of order": lambda ill, r: np.where(ill, r.choice([1, 3], ROWS), r.choice([0, 2, 4], ROWS)),
    "a score from the label": lambda ill, r: ill + r.normal(0, 0.15, ROWS),
    "rare organisms": lambda ill, r: np.where(
        ill, np.char.add(r.integers(45, size=ROWS).astype(str), "x"), "no growth"
    ),
}


@pytest.mark.parametrize("kind", LEAKS)
def test_a_column_that_gives_the_label_stops_the_evaluation(kind, quick):
    table = noise()
    table["extra"] = LEAKS[kind](table["label"].to_numpy(bool), np.random.default_rng(1))
    with pytest.raises(ChartsiftError, match=r'"extra" alone .*--ignore extra.*--trust extra'):
        evaluate(table, features=["crp", "extra"], **quick)


def test_the_options_in_the_message_drop_and_keep_it(cli, tmp_path):
    table = noise()
    table.assign(depth=table["label"].map({1: "deep"})).to_csv(source := tmp_path / "t.csv", index=False)
    common = [source, "--model=logistic", "--inner-folds=1", "--jobs=1", "--out"]
    refused = cli("train", *common, tmp_path / "refused")
    assert (refused.status, (tmp_path / "refused").exists()) == (2, False)
    assert "not clearly better than chance" in cli("evaluate", *common, tmp_path / "a", "--ignore=depth").out
    kept = cli("evaluate", *common, tmp_path / "b", "--trust=Depth").out
    assert "AUROC 1.00" in kept
    assert "all but give the label: depth" in kept


def test_flags_that_share_the_label_out_and_a_text_only_for_cases_are_refused(quick):
    table = noise()
    flags = {f"depth_{n}": table["label"] * (table.index % 3 == n) for n in range(3)}
    with pytest.raises(ChartsiftError, match="depth_0, depth_1, depth_2 together"):
        evaluate(table.assign(**flags), **quick)
    with pytest.raises(ChartsiftError, match="by where it is blank"):
        evaluate(table.assign(comment=table["label"].map({1: "seen in clinic"})), text="comment", **quick)


def test_the_weights_of_exported_labels_are_no_feature(quick):
    table = noise().assign(sample_weight=lambda own: np.where(own["label"] | (own.index % 5 == 0), 1, 9.5))
    assert evaluate(table, **quick).dataset.feature_sets == {"all columns": ["crp", "bmi"]}


def test_a_dataset_is_checked_too_and_can_drop_a_feature(quick):
    table = noise().assign(episode_id=range(ROWS), patient_id=range(ROWS), coded=lambda own: own["label"])
    dataset = Dataset(table, [Feature("crp"), Feature("coded", "binary")], {"all": ["crp", "coded"]})
    with pytest.raises(ChartsiftError, match='"coded" alone'):
        evaluate(dataset, **quick)
    assert evaluate(dataset, ignore="coded", **quick).metrics["auroc"][0] < 0.6
    with pytest.raises(ChartsiftError, match='did you mean "coded"'):
        evaluate(dataset, trust="codded", **quick)


@pytest.mark.parametrize("seed", range(5))
def test_strong_honest_predictors_are_used(seed, quick):
    table, random = noise(seed=seed), np.random.default_rng(100 + seed)
    ill = table["label"].to_numpy(bool)
    honest = {
        "marker": random.normal(2.6 * ill),  # an AUROC of 0.97
        "score": random.normal(50 + 25 * ill, 14).round(),
        "pus": random.random(ROWS) < np.where(ill, 0.8, 0.03),
        "antibiotics": ill | (random.random(ROWS) < 0.2),
        "reopened": ill & (random.random(ROWS) < 0.4),
        "culture": np.where(random.random(ROWS) < np.where(ill, 0.9, 0.2), "taken", None),
        "platelets": random.integers(150, 400, ROWS) * 1000,
        "cpt": random.choice(random.integers(10_000, 70_000, 60), ROWS),
    }
    evaluation = evaluate(table.assign(**honest), **quick)
    assert {feature.name for feature in evaluation.dataset.features} == {"crp", "bmi", *honest}
    assert evaluation.metrics["auroc"][0] > 0.97


@pytest.mark.parametrize("ids", [{}, {"patient_id": range(ROWS)}, {"operation_id": range(ROWS)}])
@pytest.mark.parametrize("times", [3, 15])
def test_identical_rows_never_cross_folds(ids, times, quick):
    table = pd.concat([noise(ROWS // times, prevalence=0.4)] * times, ignore_index=True).assign(**ids)
    evaluation = evaluate(table, **quick)
    rows = evaluation.dataset.table.assign(fold=evaluation.best.predictions["fold"])
    assert rows.groupby(["crp", "bmi"])["fold"].nunique().max() == 1
    assert "600 rows are each identical" in " ".join(evaluation.dataset.remarks)


def test_a_copy_of_a_held_out_row_is_not_trained_on(quick):
    table = pd.concat([noise(300).assign(site="A"), noise(300)[:100].assign(site="B")], ignore_index=True)
    evaluation = evaluate(table, **quick | {"protocol": {"holdout": {"values": "B"}, "bootstrap": 0}})
    assert evaluation.metrics["episodes"][0] <= 200


def test_repeated_texts_stay_together_but_standard_phrases_do_not(quick):
    random, table = np.random.default_rng(0), noise(200, prevalence=0.4)
    words = ["".join(random.choice(list("abcdefgh"), 6)) for _ in range(300)]
    table["note"] = [" ".join(random.choice(words, 20)) for _ in table.index]
    table = pd.concat([table, table.assign(note=table["note"].str.upper(), crp=1)], ignore_index=True)
    options = quick | {"text": "note", "feature_sets": "text"}
    assert evaluate(table, features="crp", **options).metrics["auroc"][0] < 0.65
    table["note"] = table["label"].map({1: "pus seen", 0: "wound dry"})
    assert evaluate(table, **options).metrics["auroc"][0] == 1


@pytest.mark.parametrize(
    ("name", "spell"),
    [
        ("Hosp No", int),
        ("Fall", lambda n: 1_000_003 + n * 7919),
        ("URN", "H{:05}".format),
        ("animal", int),
        ("Name", "Ann Smith {}".format),
    ],
)
def test_an_unknown_id_groups_rows_that_are_only_alike(name, spell, quick):
    table = noise(200, prevalence=0.4).assign(**{name: [spell(n) for n in range(200)]})
    table = pd.concat([table.assign(crp=table["crp"] + n / 10) for n in range(3)], ignore_index=True)
    evaluation = evaluate(table, **quick | FOREST)
    assert f"grouped by {name}" in evaluation.dataset.remarks[0]
    assert evaluation.dataset.feature_sets == {"all columns": ["crp", "bmi"]}
    assert evaluation.metrics["auroc"][0] < 0.65


def test_the_conclusion_says_whether_the_best_is_really_ahead(make_table, quick):
    def said(*models, bootstrap=100):
        protocol = {"inner_folds": 2, "bootstrap": bootstrap}
        return evaluate(make_table(), "ssi", models=models, protocol=protocol, jobs=1).conclusion

    assert "It is clearly ahead of the next" in said("logistic", "majority")
    assert "It is not clearly ahead of the next" in said("logistic", "svm")
    assert "was not tested" in said("logistic", "svm", bootstrap=0)


def test_finding_every_case_still_has_an_interval(quick):
    table = noise(200).assign(extra=lambda own: own["label"] * 5 + own["bmi"] / 100)
    evaluation = evaluate(table, trust="extra", **quick)
    evaluation.saved_share = 0.5
    low = 0.025 ** (1 / table["label"].sum())
    assert f"(95% interval {low:.0%} to 100%)" in evaluation.conclusion
    assert f"found ({low:.0%}–100%)" in render_evaluation(evaluation)


def test_train_gives_one_share_flagged_and_it_is_the_saved_models(make_table, quick):
    model = train(table := make_table(), "ssi", **quick)
    flagged = model.predict(table)["flagged"]
    said = " ".join([*model.evaluation.dataset.remarks, model.evaluation.conclusion])
    assert said.count("flags") == 1
    assert re.search(r"the (\d+%) of rows that the saved model flags", said)[1] == f"{flagged.mean():.0%}"
    assert f"<b>{flagged.sum()}</b>charts to review" in render_evaluation(model.evaluation)


def test_predict_counts_the_rows_without_text(make_table, quick):
    table = make_table(120).assign(note=lambda own: own["ssi"].map({1: "pus seen", 0: "wound dry"}))
    model = train(table, "ssi", text="note", **quick)
    table.loc[:2, "note"] = [None, "", " \n"]
    assert '3 of 120 rows had no text in "note"' in " ".join(model.predict(table).attrs["remarks"])

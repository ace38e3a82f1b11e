import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar as reference_mcnemar

from chartsift.bootstrap import estimate
from chartsift.ml.api import evaluate
from chartsift.ml.harness.folds import patient_folds
from chartsift.ml.harness.matrices import chi_square
from chartsift.ml.harness.statistics import Tally, bootstrap, mcnemar, measure
from chartsift.ml.predictor import choose_threshold
from chartsift.ml.protocol import Protocol, Target

seeds = st.integers(0, 10_000)


def predictions(random, rows):
    labels = np.append([0, 1], random.integers(2, size=rows - 2))
    probability = (labels * 0.3 + random.random(rows)).round(1)  # with many ties
    flags = {"predicted": probability > 0.6, "flagged": probability > 0.3}
    return pd.DataFrame({"label": labels, "probability": probability, **flags})


@given(seeds)
def test_weighted_measures_equal_scikit_learns(seed):
    random = np.random.default_rng(seed)
    table, patients = predictions(random, 60), np.arange(60) // 2
    weights = np.append(1, random.integers(4, size=29)).astype(float)
    found = Tally(table, patients).measures(weights[:, None])
    truth, weighted = table["label"], {"sample_weight": weights[patients]}
    expected = {
        "auroc": metrics.roc_auc_score(truth, table["probability"], **weighted),
        "auprc": metrics.average_precision_score(truth, table["probability"], **weighted),
        "f05": metrics.fbeta_score(truth, table["predicted"], beta=0.5, **weighted),
        "specificity": metrics.recall_score(truth, table["predicted"], pos_label=0, **weighted),
        "review_npv": metrics.precision_score(truth, table["flagged"], pos_label=0, **weighted),
    }
    assert {name: found[name].item() for name in expected} == pytest.approx(expected)


@given(seeds)
def test_the_auroc_of_many_series_equals_scikit_learns(seed):
    random = np.random.default_rng(seed)
    labels, scores = predictions(random, 30)["label"].to_numpy(), random.integers(5, size=(3, 30))
    assert measure("auroc", labels, scores) == pytest.approx(
        [metrics.roc_auc_score(labels, own) for own in scores]
    )


@given(seeds)
def test_mcnemar_equals_statsmodels(seed):
    first, second = np.random.default_rng(seed).random((2, 80)) < [[0.5], [0.65]]
    expected = reference_mcnemar(pd.crosstab(first, second).to_numpy(), exact=True).pvalue
    assert mcnemar(first, second, np.arange(80)) == pytest.approx(expected)


def test_repeating_a_patients_rows_adds_no_evidence():
    first, second = np.random.default_rng(1).random((2, 80)) < [[0.5], [0.65]]
    once = reference_mcnemar(pd.crosstab(first, second).to_numpy(), exact=False, correction=False).pvalue
    assert mcnemar(*(np.repeat(own, 5) for own in (first, second, np.arange(80)))) == pytest.approx(once)


def test_bootstrap_resamples_patients_and_agrees_with_scipy():
    table = predictions(np.random.default_rng(2), 200)
    repeated = table.loc[table.index.repeat(5)]
    [measured] = bootstrap([repeated.assign(patient_id=repeated.index)], Protocol(bootstrap=10_000))
    expected = stats.bootstrap(
        (table["label"], table["predicted"]),
        lambda label, flag, axis: (label * flag).sum(axis) / flag.sum(axis),
        paired=True,
        method="percentile",
        n_resamples=10_000,
        random_state=0,
    )
    assert estimate(measured["ppv"])[1:] == pytest.approx(tuple(expected.confidence_interval), abs=0.01)


def test_chi_square_is_pearsons_and_ignores_units():
    random = np.random.default_rng(3)
    labels = random.integers(2, size=200)
    flag = (random.random(200) < 0.2 + 0.3 * labels).astype(float)
    expected = stats.chi2_contingency(pd.crosstab(flag, labels), correction=False).statistic
    values = np.column_stack([flag, 37 - 2 * flag, np.ones(200)])
    for matrix in (values, sparse.csr_matrix(values)):
        assert chi_square(matrix, labels) == pytest.approx([expected, expected, 0])


@given(seeds, st.integers(2, 10))
def test_folds_cover_every_row_and_never_split_a_patient(seed, count):
    random = np.random.default_rng(seed)
    patients, labels = random.integers(150, size=300), (random.random(300) < 0.15).astype(int)
    folds = list(patient_folds(patients, labels, count, seed))
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(300))
    assert all(set(patients[train]).isdisjoint(patients[test]) for train, test in folds)
    assert np.ptp([labels[test].sum() for _, test in folds]) <= np.bincount(patients, labels).max()


def test_npv_threshold_counts_the_negatives_that_downsampling_removed():
    scores, labels = np.arange(6.0), np.array([0, 0, 1, 0, 1, 1])
    assert choose_threshold(scores, labels, 1.0, Target(npv=0.95)) == 2
    assert choose_threshold(scores, labels, 0.1, Target(npv=0.95)) == 4


@pytest.mark.parametrize("target", [{"sensitivity": 0.8}, {"npv": 0.99}])
def test_probabilities_and_thresholds_hold_at_the_true_prevalence(make_table, quick, target):
    quick["protocol"]["threshold"] = target
    evaluation = evaluate(make_table(6000, prevalence=0.05), "ssi", **quick)
    [(name, wanted)] = target.items()
    assert evaluation.metrics[f"review_{name}"][0] == pytest.approx(wanted, abs=(1 - wanted) / 3)
    found = evaluation.predictions
    assert found["probability"].mean() == pytest.approx(found["label"].mean(), abs=0.01)

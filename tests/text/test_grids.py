import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import find_model


def counts(seed):
    """Few distinct values, so that many splits tie, as with words."""
    random = np.random.default_rng(seed)
    values = random.poisson(0.8, (70, 12)).astype(float)
    labels = (values[:, 0] + values[:, 1] + random.normal(0, 1, 70) > 1.5).astype(int)
    return values, labels


def rows(values, labels=None):
    return ModelInput(sparse.csr_matrix(values), pd.DataFrame(index=range(len(values))), labels)


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("tree_boosting", {"n_estimators": [3, 20]}),
        (
            "tree_boosting",
            {"n_estimators": [10], "max_depth": [3], "subsample": [1.0], "learning_rate": [0.1]},
        ),
        ("tree_boosting", {"n_estimators": [2, 6], "max_depth": [None]}),
        ("rbf_svm", {"C": [1, 9.5]}),
        ("rbf_svm", {"C": [1], "gamma": ["scale"]}),
    ],
)
def test_shared_work_gives_the_scores_of_separate_fits(kind, changes, seed):
    model, (values, labels) = find_model(kind), counts(seed)
    candidates = model.candidates(model.grid | changes, None, seed)
    train, test = rows(values[:50], labels[:50]), rows(values[50:])
    for candidate, scores in zip(candidates, model.score_grid(candidates, train, test, seed), strict=True):
        plain = model.build(seed).set_params(**candidate).fit(values[:50], labels[:50])
        assert scores == pytest.approx(plain.decision_function(values[50:]), abs=1e-8)
    assert model.score(model.fit(candidate, train, seed), test) == pytest.approx(scores, abs=1e-8)


def test_the_default_grids_are_the_papers():
    sizes = {
        kind: len(find_model(kind).candidates(find_model(kind).grid, None, 0))
        for kind in ("rbf_svm", "tree_boosting")
    }
    assert sizes == {"rbf_svm": 19 * 7, "tree_boosting": 4 * 6}


@pytest.mark.parametrize("knows_infection", [True, False])
def test_two_steps_call_only_an_infection_of_late_onset(knows_infection):
    episodes = pd.DataFrame({"onset": ["late", "early", "none"] * 20, "infection": [True, True, False] * 20})
    signs, labels = episodes[["infection"]].to_numpy(float), np.array([1, 0, 0] * 20)
    model = find_model("two_step")
    train = ModelInput(signs, episodes if knows_infection else episodes[["onset"]], labels)
    fitted = model.fit({"C": 10}, train, 0)
    new = ModelInput(np.array([[1.0], [1.0], [0.0]]), pd.DataFrame({"onset": ["late", "early", "late"]}))
    assert (model.score(fitted, new) > 0).tolist() == [True, False, False]
    assert model.score_grid([{"C": 10}], train, new, 0)[0] == pytest.approx(model.score(fitted, new))

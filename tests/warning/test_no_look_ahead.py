"""Changing anything after a prediction time changes neither its features nor its score."""

import numpy as np
import pandas as pd
import pytest

from chartsift.ml.api import load_model, train
from chartsift.ml.study.feature_table import build_dataset
from chartsift.ml.study.frozen_study import thaw_study

QUICK = "protocol: {outer_folds: 2, inner_folds: 1, bootstrap: 0, holdout: remove}\n"
STUDIES = {
    "sepsis": QUICK + "models: [{name: ridge, grid: {alpha: 100}, feature_sets: BOTH WITH NEGATION}]",
    "bloodstream": QUICK
    + "models: [{name: boosting, grid: {max_iter: 10, max_depth: 2}, feature_sets: STRUCTURED + TF-IDF}]",
    "biomarker": "protocol: {outer_folds: 2, inner_folds: 1, bootstrap: 0}\n"
    "models: [{name: random_forest, grid: {n_estimators: 10, min_samples_leaf: 3}}]",
    "bilstm": QUICK + "models: [{name: bilstm, grid: {trials: 2, hidden: 8, epochs: 2}, "
    "feature_sets: STRUCTURED + EMBEDDINGS}]",
}
CASES = [
    *((name, 1) for name in ("sepsis", "bloodstream")),
    *(pytest.param(name, 6, marks=pytest.mark.slow) for name in ("sepsis", "bloodstream", "biomarker")),
    pytest.param("bilstm", 2, marks=pytest.mark.deep),
]


@pytest.mark.parametrize(("name", "cuts"), CASES)
def test_the_future_changes_no_feature_and_no_score(name, cuts, cohort, rewrite_future, tmp_path):
    study = cohort(name.replace("bilstm", "bloodstream"), 50, STUDIES[name])
    train(study, jobs=1).save(tmp_path / "model")
    model, random = load_model(tmp_path / "model"), np.random.default_rng(cuts)

    def scored(tables):
        dataset = build_dataset(thaw_study(model.card.study, study.parent, tables))
        scores = model.predict(dataset).set_index("episode_id")["probability"]
        columns = ["time", *(feature.source for feature in dataset.features)]
        return dataset.table.set_index("episode_id")[columns].join(scores)

    before = scored({})
    assert before["probability"].nunique() > 5
    # Each cut is itself a prediction time, so that its patient's next events lie just beyond it.
    for cut in before["time"].sort_values().iloc[len(before) // 3 : -20].sample(cuts, random_state=random):
        tables = rewrite_future(study.parent, cut, random)
        after = scored({name: table for name, table in tables.items() if name not in ("cultures", "onsets")})
        past = [table[table["time"] <= cut].sort_index() for table in (before, after)]
        # Matrix products round differently when there are other rows; all else is equal to the bit.
        rounded = [column for column in before if column.startswith(("embeddings", "probability"))]
        pd.testing.assert_frame_equal(*(table.drop(columns=rounded) for table in past), check_exact=True)
        limit = 1e-5 if name == "bilstm" else 1e-12
        np.testing.assert_allclose(*(table[rounded] for table in past), atol=limit, rtol=0)
        assert not before.equals(after)

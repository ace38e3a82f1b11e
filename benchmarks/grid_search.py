"""The SSI study's 42 rows with chartsift and with a plain loop of GridSearchCV, on one core, in CPU seconds.

Both get the same synthetic cohort, grids, downsampled rows and folds. chartsift's time also covers
calibration, thresholds, the bootstrap and McNemar's tests, which the loop does not do.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, ParameterGrid
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from chartsift.ml.evaluation import evaluate_dataset
from chartsift.ml.harness.matrices import chi_square
from chartsift.ml.models import find_model
from chartsift.ml.study.feature_table import build_dataset
from chartsift.synthetic.demos.ssi import STUDY
from chartsift.synthetic.surgery.chart import surgical_cohort
from chartsift.synthetic.tables import write_tables

OPERATIONS = 5795


class DropSparseGroups(TransformerMixin, BaseEstimator):
    def __init__(self, groups, limit):
        self.groups, self.limit = groups, limit

    def fit(self, values, labels):
        missing = pd.Series(np.isnan(values).mean(axis=0))
        self.kept_ = (missing.groupby(self.groups).transform("min") <= self.limit) & (missing < 1)
        return self

    def transform(self, values):
        return values[:, self.kept_]


def in_pipeline(model, candidate):
    """A candidate's settings as the pipeline takes them under the installed scikit-learn."""
    return {f"model__{key}": own for key, own in model.for_sklearn(candidate).items()}


def plain_loop(evaluation):
    """For each search: whether it chose as chartsift did, the gap in inner score, and differing verdicts."""
    dataset, protocol = evaluation.dataset, evaluation.protocol
    labels = dataset.table["label"].to_numpy()
    for result in evaluation.results:
        model, features = find_model(result.model), dataset.features_in(result.feature_set)
        values = dataset.table[[feature.name for feature in features]].to_numpy(dtype=float)
        groups = np.array([feature.group or feature.name for feature in features])
        pipeline = Pipeline(
            [
                ("drop", DropSparseGroups(groups, protocol.max_missing)),
                ("impute", SimpleImputer(strategy="median")),
                ("scale", StandardScaler()),
                ("select", SelectKBest(chi_square)),
                ("model", model.build(protocol.seed)),
            ]
        )
        grid = [
            {key: [own] for key, own in in_pipeline(model, candidate).items()}
            | {"select__k": protocol.select}
            for candidate in ParameterGrid(model.grid)
        ]
        for split, ours in zip(result.splits, result.predictors, strict=True):
            folds = [tuple(np.searchsorted(split.train, part) for part in fold) for fold in split.inner]
            search = GridSearchCV(pipeline, grid, scoring=protocol.scoring, cv=folds)
            theirs = search.fit(values[split.train], labels[split.train]).predict(values[split.test])
            chosen = in_pipeline(model, ours.candidate) | {"select__k": len(ours.columns)}
            differing = (theirs != result.predictions["predicted"][split.test]).sum()
            yield chosen == search.best_params_, abs(ours.inner_score - search.best_score_), differing


def cohort(size):
    with tempfile.TemporaryDirectory() as folder:
        write_tables(surgical_cohort(round(size * 1.05), 1), Path(folder))  # the study excludes a few
        Path(folder, "study.yaml").write_text(STUDY, "utf-8")
        dataset = build_dataset(Path(folder, "study.yaml"))
    dataset.table = dataset.table[dataset.table["label"].notna()].head(size)
    return dataset


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not used")
    parser.add_argument("--quick", action="store_true", help="500 operations and one feature set")
    quick = parser.parse_args().quick
    dataset = cohort(500 if quick else OPERATIONS)
    if quick:
        dataset.feature_sets = {"ND BIN": dataset.feature_sets["ND BIN"]}

    with threadpool_limits(1):
        started = time.process_time()
        evaluation = evaluate_dataset(dataset, jobs=1)
        ours = time.process_time() - started
        same, gaps, differing = zip(*plain_loop(evaluation), strict=True)
        theirs = time.process_time() - started - ours

    rows, positives = len(evaluation.metrics), evaluation.metrics["positives"][0]
    print(f"{len(dataset.table):,} synthetic operations, {positives} with SSI; {rows} rows")
    print(f"GridSearchCV {theirs:7.1f} s\nchartsift    {ours:7.1f} s  ({theirs / ours:.1f}x)")
    print(f"same choice in {sum(same)} of {len(same)} searches; largest gap in inner F1 {max(gaps):.1g}")
    print(f"differing predictions: {sum(differing):,} of {rows * len(dataset.table):,}")


if __name__ == "__main__":
    main()

"""The tables of an early-warning study: who the patients were, and how far ahead their onsets were seen."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from chartsift.ml.dataset import Dataset
from chartsift.ml.encoders import FEWEST_PATIENTS
from chartsift.ml.encoders.columns import Category
from chartsift.ml.evaluation import Evaluation
from chartsift.ml.harness.statistics import bootstrap, with_intervals
from chartsift.ml.measures import top_yield
from chartsift.windows import duration


def baseline_table(dataset: Dataset) -> pd.DataFrame:
    """Compare patients with and without the outcome, as they were at their first prediction.

    There is a row for each number and each value of a category. A patient counts once, as the tests assume.
    """
    table = dataset.table
    first = table.drop_duplicates("patient_id")
    ill = first["patient_id"].isin(table.loc[table["label"] == 1, "patient_id"]).to_numpy()
    rows: list[dict[str, Any]] = []
    for feature in dataset.features:
        if feature.kind == "text" or feature.encoder:
            continue
        if feature.kind in ("category", "binary"):
            found = _chi_square(pd.Series(Category.prepare(first, [feature])), ill)
        else:
            found = _rank_sum(first[feature.source].to_numpy(float, na_value=np.nan), ill)
        rows += [
            {"feature": feature.name, "block": feature.block, "description": feature.description, **own}
            for own in found
        ]
    return pd.DataFrame(rows).assign(patients_with=ill.sum(), patients_without=(~ill).sum())


def _rank_sum(values: np.ndarray, ill: np.ndarray) -> Iterator[dict[str, Any]]:
    sides = [values[np.isfinite(values) & side] for side in (ill, ~ill)]
    if min(map(len, sides)) and np.ptp(np.concatenate(sides)) > 0:
        shown = ["{1:.4g} ({0:.4g} to {2:.4g})".format(*np.percentile(side, [25, 50, 75])) for side in sides]
        p = stats.mannwhitneyu(*sides).pvalue
        yield {
            "value": "median (quartiles)",
            "with": shown[0],
            "without": shown[1],
            "test": "rank-sum",
            "p": p,
        }


def _chi_square(values: pd.Series, ill: np.ndarray) -> Iterator[dict[str, Any]]:
    counts = pd.crosstab(values.where(values.map(values.value_counts()) >= FEWEST_PATIENTS, "(other)"), ill)
    if min(counts.shape) > 1:
        p = stats.chi2_contingency(counts).pvalue
        for value, row in counts.iterrows():
            shown = [f"{row[side]:,} ({row[side] / counts[side].sum():.1%})" for side in (True, False)]
            yield {"value": value, "with": shown[0], "without": shown[1], "test": "chi-square", "p": p}


def by_lead(evaluation: Evaluation) -> pd.DataFrame:
    """Tabulate the AUROC and the top yields of each result, for each length of warning (`ahead`)."""
    rows = []
    for validation in evaluation.metrics["validation"].unique():
        results = [result for result in evaluation.results if result.validation == validation]
        for ahead, places in results[0].predictions.groupby("ahead").indices.items():
            tested = [result.predictions.iloc[places] for result in results]
            measured = bootstrap(tested, evaluation.protocol)
            rows += [
                {
                    "validation": validation,
                    "ahead": ahead,
                    "model": result.model,
                    "feature_set": result.feature_set,
                }
                | {"windows": len(own), "positives": own["label"].sum()}
                | with_intervals(measures, ["auroc"])
                | top_yield(own)
                for result, own, measures in zip(results, tested, measured, strict=True)
            ]
    return pd.DataFrame(rows).sort_values("ahead", key=lambda leads: leads.map(duration), kind="stable")

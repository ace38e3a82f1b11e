"""Results for each length of warning, where windows end at several times before the onset."""

import pandas as pd

from chartsift.ml.evaluation import Evaluation
from chartsift.ml.harness.statistics import bootstrap, with_intervals
from chartsift.ml.measures.top_yield import top_yield
from chartsift.windows import duration


def by_lead(evaluation: Evaluation) -> pd.DataFrame:
    """A row for each result and each value of `ahead`: AUROC with its interval, and the top yields."""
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

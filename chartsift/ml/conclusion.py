"""Puts an evaluation into a few sentences: which model leads, how surely, and what using it would mean."""

from typing import TYPE_CHECKING

import pandas as pd

from chartsift.bootstrap import estimate
from chartsift.ml.harness.comparison import ModelResult
from chartsift.ml.harness.statistics import share_interval

if TYPE_CHECKING:
    from chartsift.ml.evaluation import Evaluation

MEASURE_NAMES = {"f05": "F0.5", "f1": "F1", "auroc": "AUROC", "auprc": "AUPRC", "accuracy": "accuracy"}


def conclusion(evaluation: "Evaluation") -> str:
    """Return the conclusion that opens the report."""
    row, dataset, best = evaluation.headline, evaluation.dataset, evaluation.best
    measures = dict.fromkeys(["auroc", evaluation.protocol.rank_by])
    figures = ", ".join(f"{MEASURE_NAMES[name]} {row[name]:.2f}" for name in measures)
    verb = "did best" if len(evaluation.ranked) > 1 else "was tested"
    sentences = [f"{evaluation.title(best)} {verb} ({figures})."]
    if title := dataset.set_titles.get(best.feature_set):
        sentences.append(f"{best.feature_set} stands for {title}.")
    sentences.append(dataset.extras.get("conclude", _workload)(evaluation))
    if len(evaluation.ranked) > 1:
        sentences.append(_lead(evaluation, evaluation.ranked[1]))
    if row["auroc_low"] <= 0.5:
        sentences.insert(0, "The leading model is not clearly better than chance.")
    return " ".join(["On synthetic data:"] * dataset.synthetic + sentences)


def found_interval(row: pd.Series) -> tuple[float, float]:
    """Return the 95% interval for the share of cases that the flags find, for a row of metrics."""
    cases, resampled = int(row["positives"]), (row["review_sensitivity_low"], row["review_sensitivity_high"])
    return share_interval(round(row["review_sensitivity"] * cases), cases, resampled)


def _workload(evaluation: "Evaluation") -> str:
    """Say how much review the best model would save. A study may put `extras["conclude"]` in its place."""
    row, dataset = evaluation.headline, evaluation.dataset
    low, high = found_interval(row)
    who, share = ("it", row["review_share"])
    if evaluation.saved_share is not None:
        who, share = "the saved model", evaluation.saved_share
    return (
        f"Reviewing the {share:.0%} of {dataset.unit}s that {who} flags would find "
        f"{row['review_sensitivity']:.0%} of the {row['positives']:,} with {dataset.outcome} "
        f"(95% interval {low:.0%} to {high:.0%})."
    )


def _lead(evaluation: "Evaluation", rival: ModelResult) -> str:
    """Say whether the best result is really ahead of another, by a paired bootstrap of what ranked them."""
    measure, name = evaluation.protocol.rank_by, evaluation.title(rival)
    title = evaluation.dataset.set_titles.get(rival.feature_set)
    if title and rival.feature_set != evaluation.best.feature_set:
        name += f" ({title})"
    lead = estimate(evaluation.best.replicates[measure] - rival.replicates[measure])
    if pd.isna(lead.low):
        return f"Whether it is really ahead of the next, {name}, was not tested."
    figures = (
        f"the difference in {MEASURE_NAMES[measure]} is {lead.value:.3f} "
        f"(95% interval {lead.low:.3f} to {lead.high:.3f})"
    )
    if lead.low > 0:
        return f"It is clearly ahead of the next, {name}: {figures}."
    if lead.high < 0:  # the inner folds ranked them, as there is only a holdout
        return f"On the holdout it is clearly behind the next, {name}: {figures}."
    return f"It is not clearly ahead of the next, {name}: {figures}, which could be chance."

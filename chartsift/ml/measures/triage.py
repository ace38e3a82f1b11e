"""For triage: the treatments that could be withheld, and how safely."""

from typing import TYPE_CHECKING

import pandas as pd
from scipy import stats

from chartsift.ml.dataset import Dataset

if TYPE_CHECKING:
    from chartsift.ml.evaluation import Evaluation


def measure(predictions: pd.DataFrame, dataset: Dataset) -> dict[str, float]:
    """The NPV's interval is exact: without a missed case, every bootstrap sample would claim 100%."""
    if not dataset.extras.get("triage"):
        return {}
    withheld = predictions.loc[~predictions["flagged"], "label"]
    cleared, missed = int((withheld == 0).sum()), int(withheld.sum())
    low, high = (
        stats.binomtest(cleared, len(withheld)).proportion_ci() if len(withheld) else [float("nan")] * 2
    )
    found = {"avoidable": cleared, "avoidable_share": cleared / len(predictions), "missed": missed}
    return found | {"review_npv_exact_low": low, "review_npv_exact_high": high}


def npv_interval(row: pd.Series) -> tuple[float, float]:
    """From a row of metrics: the wider of the exact interval and the bootstrap's, which knows of patients."""
    lows, highs = (
        row[[f"review_npv_{end}", f"review_npv_exact_{end}"]].astype(float) for end in ("low", "high")
    )
    return lows.min(), highs.max()


def conclude(evaluation: "Evaluation") -> str:
    row = evaluation.row(evaluation.best)
    if not row["avoidable"] + row["missed"]:
        return "No threshold below which treatment could be withheld reaches the target."
    low, high = npv_interval(row)
    return (
        f"Withholding treatment below its threshold would avoid {row['avoidable']:,} of {row['episodes']:,} "
        f"treatments ({row['avoidable_share']:.0%}) and miss {row['missed']:,} of the {row['positives']:,} "
        f"tests followed by {evaluation.dataset.outcome}: an NPV of {row['review_npv']:.1%} "
        f"(95% interval {low:.1%} to {high:.1%})."
    )

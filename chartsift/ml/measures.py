"""The columns of `metrics.csv` beyond the standard ones: alerts, calibration, top yields and triage."""

from datetime import timedelta
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from chartsift.ehr.definitions import without_repeats
from chartsift.ml.dataset import Dataset
from chartsift.windows import duration

if TYPE_CHECKING:
    from chartsift.ml.evaluation import Evaluation

PERCENTS = (1, 5, 10)


class AlertSchedule(NamedTuple):
    """How often patients are scored, how long an alert silences the next, and how far ahead it may warn."""

    every: timedelta
    snooze: timedelta
    warns_within: timedelta


def monitored(every: str, snooze: str, horizon: str) -> dict[str, Any]:
    """Return the `Dataset.extras` of a study that scores patients again and again, and so counts alerts."""
    return {
        "monitoring": AlertSchedule(*map(duration, (every, snooze, horizon))),
        "conclude": _alert_conclusion,
    }


def _alert_conclusion(evaluation: "Evaluation") -> str:
    row = evaluation.headline
    text = f"It raises {row['alerts_per_100_patient_days']:.1f} alerts per 100 patient-days"
    if not row.get("warned_share", 0) > 0:
        return f"{text}."
    from chartsift.ml.harness.statistics import share_interval  # slow to import

    low, high = share_interval(round(row["warned_share"] * row["onsets"]), int(row["onsets"]))
    return (
        f"{text}, and warns of {row['warned_share']:.0%} of {row['onsets']:,} onsets of "
        f"{evaluation.dataset.outcome} (95% interval {low:.0%} to {high:.0%}), "
        f"a median of {row['lead_hours']:.0f} hours ahead."
    )


def alert_measures(predictions: pd.DataFrame, schedule: AlertSchedule) -> dict[str, float]:
    """Count the alerts that staff would get, and how long before each onset they would come.

    An onset counts as warned of if any flag lies within the horizon before it. The first such flag gives the
    lead time.
    """
    alerts = without_repeats(predictions.loc[predictions["flagged"], ["patient_id", "time"]], schedule.snooze)
    days = len(predictions) * (schedule.every / timedelta(days=1))
    found = {
        "alerts": len(alerts),
        "patient_days": days,
        "alerts_per_100_patient_days": 100 * len(alerts) / days,
    }
    if "onset" not in predictions or predictions["onset"].isna().all():
        return found
    lead = predictions["onset"] - predictions["time"]
    ahead = predictions.assign(lead=lead)[(lead > timedelta(0)) & (lead <= schedule.warns_within)]
    onsets = len(ahead.drop_duplicates(["patient_id", "onset"]))
    hours = ahead[ahead["flagged"]].groupby(["patient_id", "onset"])["lead"].max() / timedelta(hours=1)
    found |= {"onsets": onsets, "warned_share": len(hours) / onsets if onsets else float("nan")}
    return found | dict(
        zip(("lead_hours_q1", "lead_hours", "lead_hours_q3"), hours.quantile([0.25, 0.5, 0.75]), strict=True)
    )


def top_yield(predictions: pd.DataFrame) -> dict[str, float]:
    """Count the positives among the highest-scoring 1%, 5% and 10% of the predictions.

    Equal scores at the edge share their positives, so that the order of the rows does not decide.
    """
    scores, labels = predictions["probability"].to_numpy(), predictions["label"].to_numpy(dtype=float)
    ranked = np.sort(scores)[::-1]
    found: dict[str, float] = {}
    for percent in PERCENTS:
        size = max(1, round(len(scores) * percent / 100))
        above, level = scores > ranked[size - 1], scores == ranked[size - 1]
        hits = labels[above].sum() + labels[level].mean() * (size - above.sum())
        found |= {f"top{percent}_size": size, f"top{percent}_found": hits, f"top{percent}_ppv": hits / size}
        found[f"top{percent}_sensitivity"] = hits / labels.sum() if labels.any() else np.nan
    return found


def triage_measures(predictions: pd.DataFrame) -> dict[str, float]:
    """Count the treatments that could be withheld below the threshold, and the cases that this would miss.

    The NPV's interval is exact: without a missed case, every bootstrap sample would claim 100%.
    """
    from scipy import stats  # slow to import, and reading a study file needs none of it

    withheld = predictions.loc[~predictions["flagged"], "label"]
    cleared, missed = int((withheld == 0).sum()), int(withheld.sum())
    low, high = (
        stats.binomtest(cleared, len(withheld)).proportion_ci() if len(withheld) else [float("nan")] * 2
    )
    found = {"avoidable": cleared, "avoidable_share": cleared / len(predictions), "missed": missed}
    return found | {"review_npv_exact_low": low, "review_npv_exact_high": high}


def npv_interval(row: pd.Series) -> tuple[float, float]:
    """Return the NPV's interval for a row of metrics, wide enough to hold the exact and the bootstrap one.

    Only the bootstrap allows for a patient having several rows.
    """
    lows, highs = (
        row[[f"review_npv_{end}", f"review_npv_exact_{end}"]].astype(float) for end in ("low", "high")
    )
    return lows.min(), highs.max()


def triage_conclusion(evaluation: "Evaluation") -> str:
    """Say in one sentence how many treatments the best model would avoid, and how safely."""
    row = evaluation.headline
    if not row["avoidable"] + row["missed"]:
        return "No threshold below which treatment could be withheld reaches the target."
    low, high = npv_interval(row)
    return (
        f"Withholding treatment below its threshold would avoid {row['avoidable']:,} of {row['episodes']:,} "
        f"treatments ({row['avoidable_share']:.0%}) and miss {row['missed']:,} of the {row['positives']:,} "
        f"tests followed by {evaluation.dataset.outcome}: an NPV of {row['review_npv']:.1%} "
        f"(95% interval {low:.1%} to {high:.1%})."
    )


def study_measures(predictions: pd.DataFrame, dataset: Dataset) -> dict[str, float]:
    """Return the further measures that apply to this dataset, for one model's predictions."""
    schedule = dataset.extras.get("monitoring")
    return {
        **(alert_measures(predictions, schedule) if schedule else {}),
        "brier": float(((predictions["probability"] - predictions["label"]) ** 2).mean()),
        **(top_yield(predictions) if "known_by" in predictions else {}),
        **(triage_measures(predictions) if dataset.extras.get("triage") else {}),
    }

"""Where patients are scored again and again: how many alerts staff would get, and how early."""

from datetime import timedelta
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from chartsift.ehr.definitions import without_repeats
from chartsift.ml.dataset import Dataset
from chartsift.windows import duration

if TYPE_CHECKING:
    from chartsift.ml.evaluation import Evaluation


class Monitoring(NamedTuple):
    every: timedelta
    snooze: timedelta
    warns_within: timedelta


def monitored(every: str, snooze: str, horizon: str) -> dict[str, Any]:
    """The `Dataset.extras` that turn this measure on."""
    return {"monitoring": Monitoring(*map(duration, (every, snooze, horizon))), "conclude": _conclude}


def _conclude(evaluation: "Evaluation") -> str:
    row = evaluation.row(evaluation.best)
    text = f"It raises {row['alerts_per_100_patient_days']:.1f} alerts per 100 patient-days"
    if not row.get("warned_share", 0) > 0:
        return f"{text}."
    return (
        f"{text}, and warns of {row['warned_share']:.0%} of {row['onsets']:,} onsets of "
        f"{evaluation.dataset.outcome}, a median of {row['lead_hours']:.0f} hours ahead."
    )


def measure(predictions: pd.DataFrame, dataset: Dataset) -> dict[str, float]:
    """An onset is warned of by any flag within the horizon before it; the first gives the lead."""
    monitoring = dataset.extras.get("monitoring")
    if monitoring is None:
        return {}
    alerts = without_repeats(
        predictions.loc[predictions["flagged"], ["patient_id", "time"]], monitoring.snooze
    )
    days = len(predictions) * (monitoring.every / timedelta(days=1))
    found = {
        "alerts": len(alerts),
        "patient_days": days,
        "alerts_per_100_patient_days": 100 * len(alerts) / days,
    }
    if "onset" not in predictions or predictions["onset"].isna().all():
        return found
    lead = predictions["onset"] - predictions["time"]
    ahead = predictions.assign(lead=lead)[(lead > timedelta(0)) & (lead <= monitoring.warns_within)]
    onsets = len(ahead.drop_duplicates(["patient_id", "onset"]))
    hours = ahead[ahead["flagged"]].groupby(["patient_id", "onset"])["lead"].max() / timedelta(hours=1)
    found |= {"onsets": onsets, "warned_share": len(hours) / onsets if onsets else float("nan")}
    return found | dict(
        zip(("lead_hours_q1", "lead_hours", "lead_hours_q3"), hours.quantile([0.25, 0.5, 0.75]), strict=True)
    )

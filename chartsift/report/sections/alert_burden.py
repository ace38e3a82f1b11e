"""Alerts and lead times, where patients are scored again and again."""

from chartsift.ml.evaluation import Evaluation
from chartsift.report.sections import Section, fragment

ORDER = 5


def section(evaluation: Evaluation) -> Section | None:
    if "alerts" not in evaluation.metrics:
        return None
    return fragment(
        "alert_burden.html", evaluation=evaluation, monitoring=evaluation.dataset.extras["monitoring"]
    )

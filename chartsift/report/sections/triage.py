"""The treatments that triage would avoid, and the NPV that it reached."""

from chartsift.ml.evaluation import Evaluation
from chartsift.ml.measures.triage import npv_interval
from chartsift.report.sections import Section, fragment

ORDER = 5


def section(evaluation: Evaluation) -> Section | None:
    if "avoidable" not in evaluation.metrics:
        return None
    return fragment("triage.html", evaluation=evaluation, npv_interval=npv_interval)

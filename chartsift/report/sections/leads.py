"""AUROC and the yield of the top scores, for each length of warning."""

from chartsift.ml.analyses.leads import by_lead
from chartsift.ml.evaluation import Evaluation
from chartsift.ml.measures.top_yield import PERCENTS
from chartsift.report.sections import Section, fragment

ORDER = 5


def section(evaluation: Evaluation) -> Section | None:
    if "ahead" not in evaluation.sample.episodes:
        return None
    table = by_lead(evaluation)
    rows = table.to_dict("records")
    return fragment(
        "leads.html", {"yield.csv": table}, rows=rows, percents=PERCENTS, dataset=evaluation.dataset
    )

"""AUROC and the yield of the top scores, for each length of warning."""

import pandas as pd
from markupsafe import Markup

from chartsift.ml.analyses.leads import by_lead
from chartsift.ml.evaluation import Evaluation
from chartsift.ml.measures.top_yield import PERCENTS
from chartsift.report.sections import fragment

ORDER = 5


def tables(evaluation: Evaluation) -> dict[str, pd.DataFrame]:
    return {"yield.csv": by_lead(evaluation)} if "ahead" in evaluation.sample.episodes else {}


def section(evaluation: Evaluation) -> Markup | None:
    if "ahead" not in evaluation.sample.episodes:
        return None
    rows = by_lead(evaluation).to_dict("records")
    return fragment("leads.html", rows=rows, percents=PERCENTS, dataset=evaluation.dataset)

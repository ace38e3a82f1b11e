"""The best model's errors by subclass, where a column gives one."""

import pandas as pd
from markupsafe import Markup

from chartsift.ml.analyses.subclasses import errors_by_subclass
from chartsift.ml.evaluation import Evaluation
from chartsift.report.sections import fragment

ORDER = 14
SHOWN = 15  # of each class


def tables(evaluation: Evaluation) -> dict[str, pd.DataFrame]:
    given = "subclass" in evaluation.best.predictions
    return {"subclass_errors.csv": errors_by_subclass(evaluation.best)} if given else {}


def section(evaluation: Evaluation) -> Markup | None:
    if "subclass" not in evaluation.best.predictions:
        return None
    rows = errors_by_subclass(evaluation.best).groupby("label").head(SHOWN).to_dict("records")
    return fragment(
        "subclasses.html", rows=rows, title=evaluation.title(evaluation.best), dataset=evaluation.dataset
    )

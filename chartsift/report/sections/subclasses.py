"""The best model's errors by subclass, where a column gives one."""

from chartsift.ml.analyses.subclasses import errors_by_subclass
from chartsift.ml.evaluation import Evaluation
from chartsift.report.sections import Section, fragment

ORDER = 14
SHOWN = 15  # of each class


def section(evaluation: Evaluation) -> Section | None:
    if "subclass" not in evaluation.best.predictions:
        return None
    table = errors_by_subclass(evaluation.best)
    rows = table.groupby("label").head(SHOWN).to_dict("records")
    return fragment(
        "subclasses.html",
        {"subclass_errors.csv": table},
        rows=rows,
        title=evaluation.title(evaluation.best),
        dataset=evaluation.dataset,
    )

"""Makes the evaluation report, and the tables that are written beside it."""

from pathlib import Path

from chartsift.ml.conclusion import MEASURE_NAMES, found_interval
from chartsift.ml.evaluation import Evaluation
from chartsift.ml.harness.comparison import ModelResult
from chartsift.ml.harness.folds import HOLDOUT
from chartsift.report.curves import plots
from chartsift.report.frame import render
from chartsift.report.sections import SECTIONS, ReportSection
from chartsift.tables import write_table
from chartsift.tables.origin import marked_synthetic

PLOTTED_MODELS = 5
MOST_CSV_PREDICTIONS = 1_000_000  # what a spreadsheet can open


def write_evaluation(evaluation: Evaluation, folder: Path) -> None:
    """Write the report and its tables into a folder that `result_folder` has made."""
    predictions, sections = evaluation.predictions, _sections(evaluation)
    tables = {
        "metrics.csv": evaluation.metrics,
        "importances.csv": evaluation.importances,
        f"predictions.{'csv' if len(predictions) <= MOST_CSV_PREDICTIONS else 'parquet'}": predictions,
    }
    for section in sections:
        tables |= section.files
    for name, table in tables.items():
        write_table(marked_synthetic(table, evaluation.dataset.synthetic), folder / name)
    (folder / "report.html").write_text(_page(evaluation, sections), encoding="utf-8")


def render_evaluation(evaluation: Evaluation) -> str:
    """Make the report on an evaluation, which `chartsift evaluate` writes as `report.html`.

    Args:
        evaluation: What `evaluate` returned, or the `evaluation` of a model that `train` returned.

    Returns:
        The HTML of one page, which needs no other file and holds no note text.

    Example:
        >>> import chartsift, pandas as pd
        >>> table = pd.DataFrame({"crp": [10, 25, 140, 140] * 15, "ssi": [0, 0, 0, 1] * 15})
        >>> page = chartsift.render_evaluation(chartsift.evaluate(table, "ssi", models="logistic"))
        >>> "Logistic regression" in page
        True
    """
    return _page(evaluation, _sections(evaluation))


def _page(evaluation: Evaluation, sections: list[ReportSection]) -> str:
    best, leaders = evaluation.best, evaluation.leaders[:PLOTTED_MODELS]
    baseline = _find(evaluation, best.model, evaluation.baseline, best.validation)
    holdout = _find(evaluation, best.model, best.feature_set, HOLDOUT)
    return render(
        "evaluation.html",
        title=f"Evaluation: {evaluation.dataset.name}",
        synthetic=evaluation.dataset.synthetic,
        evaluation=evaluation,
        dataset=evaluation.dataset,
        protocol=evaluation.protocol,
        names=MEASURE_NAMES,
        best=evaluation.headline,
        found=found_interval,
        holdout=evaluation.row(holdout) if holdout and holdout is not best else None,
        plots=list(plots(evaluation, [*leaders, baseline] if baseline and baseline is not best else leaders)),
        sections=[section.html(evaluation) for section in sections],
    )


def _sections(evaluation: Evaluation) -> list[ReportSection]:
    return [section for make in SECTIONS if (section := make(evaluation))]


def _find(evaluation: Evaluation, *key: str) -> ModelResult | None:
    """Return the result with this model, feature set and way of validating, if there is one."""
    return next(
        (own for own in evaluation.results if (own.model, own.feature_set, own.validation) == key), None
    )

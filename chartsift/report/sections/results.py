"""The sections of the evaluation report that say more about how well the models did."""

import pandas as pd

from chartsift.ml.analyses.breakdowns import FEWEST_FOLDS, errors_by_subclass, sign_tests
from chartsift.ml.analyses.early_warning import by_lead
from chartsift.ml.analyses.levels import TIERS, evaluate_levels
from chartsift.ml.evaluation import Evaluation
from chartsift.ml.measures import PERCENTS, npv_interval
from chartsift.report.sections import ReportSection

SUBCLASSES_SHOWN = 15  # of each class


def alert_burden(evaluation: Evaluation) -> ReportSection | None:
    """Show the alerts and lead times of a study that scores patients again and again."""
    if "alerts" not in evaluation.metrics:
        return None
    return ReportSection("alert_burden.html", monitoring=evaluation.dataset.extras["monitoring"])


def leads(evaluation: Evaluation) -> ReportSection | None:
    """Show the AUROC and the yield of the top scores, for each length of warning."""
    if "ahead" not in evaluation.sample.episodes:
        return None
    table = by_lead(evaluation)
    rows = table.to_dict("records")
    return ReportSection("leads.html", {"yield.csv": table}, rows=rows, percents=PERCENTS)


def triage(evaluation: Evaluation) -> ReportSection | None:
    """Show the treatments that triage would avoid, and the NPV that it reached."""
    if "avoidable" not in evaluation.metrics:
        return None
    return ReportSection("triage.html", npv_interval=npv_interval)


def _by_tier(rows: pd.DataFrame) -> pd.DataFrame:
    counts = rows.groupby("tier")["label"].agg(cases="size", labelled="count", positives="sum")
    return counts.reindex(TIERS, fill_value=0)


def levels(evaluation: Evaluation) -> ReportSection | None:
    """Show the results for sentences, reports and patients, with the tiers and the first alerts."""
    if "tiers" not in evaluation.dataset.extras:
        return None
    measures, reports, patients = evaluate_levels(evaluation)
    ill = patients[patients["label"].eq(1).fillna(False)]
    return ReportSection(
        "levels.html",
        {"levels.csv": measures, "reports.csv": reports, "patients.csv": patients},
        measures=measures.to_dict("records"),
        tiers={"Reports": _by_tier(reports), "Patients": _by_tier(patients)},
        ill=len(ill),
        alerted=ill["first_alert"].count(),
        ahead=ill.get("days_before_diagnosis", pd.Series(dtype=float)).dropna(),
    )


def sign_test(evaluation: Evaluation) -> ReportSection | None:
    """Show every model's precision, recall and F1 on every feature set, and sign tests among the leaders."""
    if len(evaluation.best.splits) < FEWEST_FOLDS or len(evaluation.ranked) < 2:
        return None
    ranked, leaders = evaluation.ranked, evaluation.leaders
    baselines = [own for own in ranked if own.feature_set == evaluation.baseline][:1]
    compared = list({(own.model, own.feature_set): own for own in leaders + baselines}.values())
    table = sign_tests(ranked)
    pairs = table.set_index(["model", "feature_set", "against_model", "against_feature_set"])
    return ReportSection(
        "sign_test.html",
        {"sign_test.csv": table},
        models={own.model: own.model_title for own in evaluation.results},
        feature_sets=list(dict.fromkeys(own.feature_set for own in evaluation.results)),
        rows={(own.model, own.feature_set): evaluation.row(own) for own in ranked},
        compared=compared,
        pairs=pairs.to_dict("index"),
    )


def subclasses(evaluation: Evaluation) -> ReportSection | None:
    """Show the best model's errors by subclass, where a column gives one."""
    if "subclass" not in evaluation.best.predictions:
        return None
    table = errors_by_subclass(evaluation.best)
    rows = table.groupby("label").head(SUBCLASSES_SHOWN).to_dict("records")
    return ReportSection("subclasses.html", {"subclass_errors.csv": table}, rows=rows)


SECTIONS = (alert_burden, leads, triage, levels, sign_test, subclasses)

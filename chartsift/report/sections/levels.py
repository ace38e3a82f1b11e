"""Results for sentences, reports and patients, with the tiers and the first alerts."""

import pandas as pd

from chartsift.ml.analyses.levels import evaluate_levels
from chartsift.ml.analyses.tiers import TIERS
from chartsift.ml.evaluation import Evaluation
from chartsift.report.sections import Section, fragment

ORDER = 10


def _by_tier(rows: pd.DataFrame) -> pd.DataFrame:
    counts = rows.groupby("tier")["label"].agg(cases="size", labelled="count", positives="sum")
    return counts.reindex(TIERS, fill_value=0)


def section(evaluation: Evaluation) -> Section | None:
    if "tiers" not in evaluation.dataset.extras:
        return None
    measures, reports, patients = evaluate_levels(evaluation)
    ill = patients[patients["label"].eq(1).fillna(False)]
    return fragment(
        "levels.html",
        {"levels.csv": measures, "reports.csv": reports, "patients.csv": patients},
        dataset=evaluation.dataset,
        measures=measures.to_dict("records"),
        tiers={"Reports": _by_tier(reports), "Patients": _by_tier(patients)},
        ill=len(ill),
        alerted=ill["first_alert"].count(),
        ahead=ill.get("days_before_diagnosis", pd.Series(dtype=float)).dropna(),
    )

"""Judges a classifier of reports at three levels, the sentence, the report and the patient, and in tiers."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from chartsift.ml.dataset import episodes_of
from chartsift.ml.encoders.sentences import UNKNOWN, SentenceClassifier, annotated_labels
from chartsift.ml.evaluation import Evaluation
from chartsift.ml.harness.statistics import bootstrap, with_intervals

TIERS = HIGHLY_LIKELY, UNCERTAIN, UNLIKELY = ("highly likely", "uncertain", "unlikely")
MEASURES = ("sensitivity", "specificity", "ppv", "npv", "f1", "auroc")
RULES_ALONE = "Rules alone"


def tiers_of(reports: pd.DataFrame, unlikely: float, highly_likely: float) -> np.ndarray:
    """Sort scored reports into highly likely, uncertain and unlikely.

    A report gets an outer tier only if both its probability and the model's threshold put it on that side.
    """
    flagged, probability = reports["flagged"].to_numpy(dtype=bool), reports["probability"].to_numpy()
    outer = [flagged & (probability >= highly_likely), ~flagged & (probability < unlikely)]
    return np.select(outer, [HIGHLY_LIKELY, UNLIKELY], UNCERTAIN)


def patients_of(reports: pd.DataFrame) -> pd.DataFrame:
    """Sum up scored reports in a row for each patient, the most likely first.

    A patient is flagged when any of their reports is. An alert is a report that is highly likely.
    """
    by_patient = reports.assign(
        rank=reports["tier"].map(TIERS.index),
        first_flagged=reports["time"].where(reports["flagged"]),
        first_alert=reports["time"].where(reports["tier"] == HIGHLY_LIKELY),
    ).groupby("patient_id")
    patients = by_patient.agg(
        reports=("rank", "size"),
        flagged=("flagged", "any"),
        tier=("rank", "min"),
        probability=("probability", "max"),
        first_flagged=("first_flagged", "min"),
        first_alert=("first_alert", "min"),
    )
    patients["tier"] = np.take(TIERS, patients["tier"])
    return patients.sort_values("probability", ascending=False, kind="stable").reset_index()


class Levels(NamedTuple):
    """The measures at each level, and the reports and patients with their tiers."""

    measures: pd.DataFrame
    reports: pd.DataFrame
    patients: pd.DataFrame


def evaluate_levels(evaluation: Evaluation) -> Levels:
    """Measure the best model at each level, and beside it the rules without any training."""
    title = evaluation.title(evaluation.best)
    reports = pd.concat([evaluation.best.predictions, *_unlabelled(evaluation)], ignore_index=True)
    reports["label"] = reports["label"].astype("Int8")
    reports["tier"] = tiers_of(reports, *evaluation.dataset.extras["tiers"])
    patients = patients_of(reports).join(_known_of_patients(reports), on="patient_id")
    if "diagnosis_time" in patients:
        ahead = pd.to_datetime(patients["diagnosis_time"]) - patients["first_alert"]
        patients["days_before_diagnosis"] = (ahead / pd.Timedelta(days=1)).round(1)

    tested = [("sentence", "Sentence classifier", _sentences(evaluation))]
    for level, rows in (("report", reports), ("patient", patients)):
        tested.append((level, title, rows))
        if "rule_positive" in rows:
            tested.append((level, RULES_ALONE, rows.assign(flagged=rows["rule_positive"], probability=0.0)))
    measures = [
        {"level": level, "classifier": name} | _measures(rows.dropna(subset="label"), evaluation)
        for level, name, rows in tested
        if rows["label"].notna().any()
    ]
    table = pd.DataFrame(measures)
    table.loc[table["classifier"] == RULES_ALONE, ["auroc", "auroc_low", "auroc_high"]] = np.nan
    shown = ["episode_id", "patient_id", "time", "label", "fold", "probability", "flagged", "tier"]
    return Levels(table, reports.sort_values(["patient_id", "time", "episode_id"])[shown], patients)


def _unlabelled(evaluation: Evaluation) -> list[pd.DataFrame]:
    """Score the reports without a label, which still count for their patient.

    Each is scored by a model that has not seen that patient: the one that tested the patient's other reports
    or, without any, the next in turn.
    """
    best, table = evaluation.best, evaluation.unlabelled
    folds = table["patient_id"].map(best.predictions.groupby("patient_id")["fold"].first())
    turns = pd.factorize(table["patient_id"], sort=True)[0] % len(best.predictors) + 1
    folds = folds.where(table["patient_id"].isin(evaluation.dataset.table["patient_id"]), turns)
    parts = []
    for fold, rows in table.groupby(folds):
        predictor, rows = best.predictors[int(fold) - 1], rows.reset_index(drop=True)
        episodes = episodes_of(rows, evaluation.dataset.features)
        verdicts = predictor.verdicts(predictor.score(predictor.rows(predictor.sample(rows, episodes))))
        parts.append(episodes.join(verdicts).assign(fold=int(fold)))
    return parts


def _known_of_patients(reports: pd.DataFrame) -> pd.DataFrame:
    """Return each patient's label, the verdict of the rules and the time of diagnosis, where known.

    Without a label of their own, a patient is positive if any report is, and negative only if all are.
    """
    by_patient = reports.groupby("patient_id")
    highest = by_patient["label"].max()
    label = highest.where(highest.eq(1).fillna(False) | (by_patient["label"].count() == by_patient.size()))
    if "patient_label" in reports:
        label = by_patient["patient_label"].first().astype("Int8").fillna(label)
    others = {name: by_patient[name].max() for name in ("rule_positive", "diagnosis_time") if name in reports}
    return pd.DataFrame({"label": label, **others})


def _sentences(evaluation: Evaluation) -> pd.DataFrame:
    """Score the sentences of annotated reports, each with the model that tested its patient."""
    parts = [pd.DataFrame({"label": []})]
    for split, predictor in zip(evaluation.best.splits, evaluation.best.predictors, strict=True):
        tested = evaluation.sample[split.test]
        for encoder, reports in zip(predictor.encoders, tested.prepared, strict=True):
            if isinstance(encoder, SentenceClassifier):
                scores, labels = encoder.sentence_scores(reports), annotated_labels(reports, tested.episodes)
                patients = tested.episodes["patient_id"].to_numpy()[reports.owners]
                rows = {"patient_id": patients, "label": labels, "probability": scores, "flagged": scores > 0}
                parts.append(pd.DataFrame(rows)[labels != UNKNOWN])
    return pd.concat(parts[1:] or parts)


def _measures(rows: pd.DataFrame, evaluation: Evaluation) -> dict[str, Any]:
    [measured] = bootstrap([rows.assign(predicted=rows["flagged"])], evaluation.protocol)
    return {"cases": len(rows), "positives": int(rows["label"].sum())} | with_intervals(measured, MEASURES)

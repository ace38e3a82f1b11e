"""Makes the table that compares models: measures, intervals, and tests against the baseline feature set."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from chartsift.bootstrap import p_value
from chartsift.ml.dataset import Dataset
from chartsift.ml.harness.folds import Split
from chartsift.ml.harness.statistics import Measures, bootstrap, mcnemar, patient_numbers, with_intervals
from chartsift.ml.measures import study_measures
from chartsift.ml.predictor import Predictor
from chartsift.ml.protocol import Protocol

COMPARED = ("f05", "auroc", "auprc")


@dataclass
class ModelResult:
    """The fits and predictions of a model on a feature set, under cross-validation or on the holdout."""

    model: str
    feature_set: str
    validation: str
    splits: list[Split]
    predictors: list[Predictor]  # one for each split
    # The tested episodes' descriptive columns, and fold, score, probability, predicted and flagged.
    predictions: pd.DataFrame
    # Set by `compare`: each measure in the data, and then in each replicate of the bootstrap.
    replicates: Measures = field(default_factory=dict, repr=False)

    @property
    def model_title(self) -> str:
        predictor = self.predictors[0]
        return predictor.model.title if self.model == predictor.kind else self.model


def compare(results: list[ModelResult], baseline: str, dataset: Dataset, protocol: Protocol) -> pd.DataFrame:
    """Return a row of metrics for each result. All must have been tested on the same episodes."""
    measured = bootstrap([result.predictions for result in results], protocol)
    patients = patient_numbers(results[0].predictions)
    baselines = {result.model: n for n, result in enumerate(results) if result.feature_set == baseline}

    rows = []
    for n, result in enumerate(results):
        predictions, result.replicates = result.predictions, measured[n]
        row: dict[str, Any] = {"model": result.model, "feature_set": result.feature_set}
        row |= {name: values[0] for name, values in measured[n].items()}
        row |= {"review_charts": predictions["flagged"].sum(), "validation": result.validation}
        row |= {"episodes": len(predictions), "positives": predictions["label"].sum()}
        row["inner_score"] = np.mean([predictor.inner_score for predictor in result.predictors])
        row |= study_measures(predictions, dataset)
        row |= with_intervals(measured[n], measured[n])
        if (base := baselines.get(result.model, n)) != n:
            row |= _paired_tests(predictions, results[base].predictions, patients)
            for name in COMPARED:
                gain = measured[n][name] - measured[base][name]
                row |= with_intervals({f"{name}_gain": gain}, [f"{name}_gain"])
                row[f"{name}_p"] = p_value(gain)
        rows.append(row)
    return pd.DataFrame(rows)


def _paired_tests(
    predictions: pd.DataFrame, baseline: pd.DataFrame, patients: np.ndarray
) -> dict[str, float]:
    ours, theirs = predictions["predicted"].to_numpy(), baseline["predicted"].to_numpy()
    positive = predictions["label"].to_numpy() == 1
    classes = {"sensitivity_p": positive, "specificity_p": ~positive}
    return {name: mcnemar(ours[rows], theirs[rows], patients[rows]) for name, rows in classes.items()}

"""The comparison table: measures, intervals, and tests against the baseline feature set."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from chartsift.ml.dataset import Dataset
from chartsift.ml.harness.folds import Split
from chartsift.ml.harness.statistics import Tally, bootstrap, bootstrap_p, interval, mcnemar
from chartsift.ml.predictor import Predictor
from chartsift.ml.protocol import Protocol
from chartsift.plugins import modules_in

COMPARED = ("f05", "auroc", "auprc")


@dataclass
class Result:
    """A model on a feature set, under one way of validating."""

    model: str
    feature_set: str
    validation: str
    splits: list[Split]
    predictors: list[Predictor]  # one for each split
    # The tested episodes' descriptive columns, and fold, score, probability, predicted and flagged.
    predictions: pd.DataFrame

    @property
    def model_title(self) -> str:
        predictor = self.predictors[0]
        return predictor.model.title if self.model == predictor.kind else self.model


def compare(results: list[Result], baseline: str, dataset: Dataset, protocol: Protocol) -> pd.DataFrame:
    """A row for each result; all were tested on the same episodes."""
    patients = pd.factorize(results[0].predictions["patient_id"], sort=True)[0]
    tallies = [Tally(result.predictions, patients) for result in results]
    estimates = [tally.measures(np.ones((patients.max() + 1, 1))) for tally in tallies]
    replicates = bootstrap(tallies, protocol.bootstrap, protocol.seed)
    extras = [module.measure for module in modules_in("ml.measures")]
    baselines = {result.model: n for n, result in enumerate(results) if result.feature_set == baseline}

    rows = []
    for n, result in enumerate(results):
        predictions = result.predictions
        row: dict[str, Any] = {"model": result.model, "feature_set": result.feature_set}
        row |= {name: value.item() for name, value in estimates[n].items()}
        row |= {"review_charts": predictions["flagged"].sum(), "validation": result.validation}
        row |= {"episodes": len(predictions), "positives": predictions["label"].sum()}
        row["inner_score"] = np.mean([predictor.inner_score for predictor in result.predictors])
        for extra in extras:
            row |= extra(predictions, dataset)
        for name in estimates[n]:
            row[f"{name}_low"], row[f"{name}_high"] = interval(replicates[n].get(name, np.empty(0)))
        if (base := baselines.get(result.model, n)) != n:
            row |= _paired_tests(predictions, results[base].predictions, patients)
            for name in COMPARED:
                row[f"{name}_gain"] = (estimates[n][name] - estimates[base][name]).item()
                if protocol.bootstrap:
                    gains = replicates[n][name] - replicates[base][name]
                    row[f"{name}_gain_low"], row[f"{name}_gain_high"] = interval(gains)
                    row[f"{name}_p"] = bootstrap_p(gains)
        rows.append(row)
    return pd.DataFrame(rows)


def _paired_tests(
    predictions: pd.DataFrame, baseline: pd.DataFrame, patients: np.ndarray
) -> dict[str, float]:
    ours, theirs = predictions["predicted"].to_numpy(), baseline["predicted"].to_numpy()
    positive = predictions["label"].to_numpy() == 1
    classes = {"sensitivity_p": positive, "specificity_p": ~positive}
    return {name: mcnemar(ours[rows], theirs[rows], patients[rows]) for name, rows in classes.items()}

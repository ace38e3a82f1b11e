"""Results for each length of warning, where windows end at several times before the onset."""

import numpy as np
import pandas as pd

from chartsift.ml.evaluation import Evaluation
from chartsift.ml.harness.statistics import Tally, bootstrap, interval
from chartsift.ml.measures.top_yield import top_yield
from chartsift.windows import duration


def by_lead(evaluation: Evaluation) -> pd.DataFrame:
    """A row for each result and each value of `ahead`: AUROC with its interval, and the top yields."""
    protocol, rows = evaluation.protocol, []
    for result in evaluation.results:
        for ahead in sorted(result.predictions["ahead"].unique(), key=duration):
            own = result.predictions[result.predictions["ahead"] == ahead]
            patients = pd.factorize(own["patient_id"], sort=True)[0]
            tally = Tally(own, patients)
            [replicates] = bootstrap([tally], protocol.bootstrap, protocol.seed)
            low, high = interval(replicates.get("auroc", np.empty(0)))
            row = {
                "validation": result.validation,
                "ahead": ahead,
                "model": result.model,
                "feature_set": result.feature_set,
            }
            row |= {"windows": len(own), "positives": own["label"].sum()}
            row["auroc"] = tally.measures(np.ones((patients.max() + 1, 1)))["auroc"].item()
            rows.append(row | {"auroc_low": low, "auroc_high": high} | top_yield(own))
    return pd.DataFrame(rows).sort_values("ahead", key=lambda leads: leads.map(duration), kind="stable")

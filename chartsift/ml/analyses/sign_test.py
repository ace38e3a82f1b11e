"""The sign test: does one classifier have the higher F1 in more of the folds than chance explains?"""

from itertools import permutations

import numpy as np
import pandas as pd
from scipy import stats

from chartsift.ml.harness.comparison import Result
from chartsift.ml.harness.statistics import measure

FEWEST_FOLDS = 5  # with fewer, not even winning them all reaches p < 0.05


def _f1_by_fold(result: Result) -> np.ndarray:
    folds = [rows for _, rows in result.predictions.groupby("fold")]
    return np.array([measure("f1", rows["label"].to_numpy(), rows["score"].to_numpy()) for rows in folds])


def sign_tests(results: list[Result]) -> pd.DataFrame:
    """One-tailed, for each ordered pair of results on the same folds. Tied folds are left out."""
    scores = [(result, _f1_by_fold(result)) for result in results]
    pairs = pd.DataFrame(
        {
            "model": first.model,
            "feature_set": first.feature_set,
            "against_model": second.model,
            "against_feature_set": second.feature_set,
            "wins": int((ours > theirs).sum()),
            "losses": int((ours < theirs).sum()),
        }
        for (first, ours), (second, theirs) in permutations(scores, 2)
    )
    return pairs.assign(p=stats.binom.sf(pairs["wins"] - 1, pairs["wins"] + pairs["losses"], 0.5))

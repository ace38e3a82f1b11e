"""Breaks results down by fold, for the sign test, and by subclass, to show where a model errs."""

from itertools import permutations

import numpy as np
import pandas as pd
from scipy import stats

from chartsift.ml.harness.comparison import ModelResult
from chartsift.ml.harness.statistics import measure

FEWEST_FOLDS = 5  # with fewer, not even winning them all reaches p < 0.05
NOT_GIVEN = "(not given)"


def _f1_by_fold(result: ModelResult) -> np.ndarray:
    folds = [rows for _, rows in result.predictions.groupby("fold")]
    return np.array([measure("f1", rows["label"].to_numpy(), rows["score"].to_numpy()) for rows in folds])


def sign_tests(results: list[ModelResult]) -> pd.DataFrame:
    """Test for each ordered pair of results whether the first has the higher F1 in more folds than chance.

    The test is one-tailed, and tied folds are left out.
    """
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


def errors_by_subclass(result: ModelResult) -> pd.DataFrame:
    """Count the errors at the model's own cut-off in each subclass, such as the kind of infection.

    An episode with several subclasses, parted by ";", counts in each.
    """
    rows = result.predictions
    names = rows["subclass"].astype("string").fillna("").str.split(";").explode().str.strip()
    each = rows.loc[names.index].assign(written=names.where(names != "", NOT_GIVEN).to_numpy())
    each = each.assign(key=each["written"].str.casefold(), wrong=each["predicted"] != (each["label"] == 1))
    table = (
        each.drop_duplicates(["episode_id", "key"])
        .groupby(["label", "key"])
        .agg(subclass=("written", "min"), episodes=("wrong", "size"), errors=("wrong", "sum"))
        .reset_index("label")
    )
    table["error_rate"] = table["errors"] / table["episodes"]
    return table.sort_values(["label", "episodes"], ascending=False, kind="stable", ignore_index=True)

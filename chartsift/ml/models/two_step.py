"""Hospital-acquired infection in two steps: is there an infection at all, and where was it acquired?

The first step is a logistic regression on the features. The second reads `onset`, which the onset
block gives each episode, and learns how often an infection with such an onset was hospital-acquired.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from chartsift.errors import ChartsiftError
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import Candidate, Estimator
from chartsift.ml.models.linear import Logistic

EARLY, LATE, NO_ONSET = "early", "late", "none"
_EXPECTED = {EARLY: 0.0, LATE: 1.0, NO_ONSET: 0.5}  # counts as one more training stay


def _onsets(rows: ModelInput) -> pd.Series:
    if "onset" not in rows.episodes:
        raise ChartsiftError('the model "two_step" needs a study of stays with an "onset" block')
    return rows.episodes["onset"]


class TwoStep(Logistic):
    title = "Two steps"

    def fit(self, candidate: Candidate, train: ModelInput, seed: int) -> Estimator:
        onsets, acquired = _onsets(train), np.asarray(train.labels) == 1
        # Where nobody has said whether a stay had any infection, evidence on admission stands in.
        said = train.episodes.get("infection", pd.Series(pd.NA, onsets.index)).astype("boolean")
        infected = acquired | said.fillna(onsets == EARLY).to_numpy(dtype=bool)
        if infected.all():  # then the first step has nothing to tell apart but the label itself
            infected = acquired
        shares = {}
        for onset, expected in _EXPECTED.items():
            own = infected & (onsets == onset).to_numpy()
            shares[onset] = float((acquired[own].sum() + expected) / (own.sum() + 1))
        first = replace(train, labels=infected.astype(int))
        return {"infection": super().fit(candidate, first, seed), "acquired": shares}

    def score(self, estimator: Estimator, rows: ModelInput) -> np.ndarray:
        infected = expit(super().score(estimator["infection"], rows))
        acquired = _onsets(rows).map(estimator["acquired"]).to_numpy(dtype=float)
        return logit(np.clip(infected * acquired, 1e-3, 1 - 1e-3))

    def coefficients(self, estimator: Estimator) -> np.ndarray:
        return super().coefficients(estimator["infection"])

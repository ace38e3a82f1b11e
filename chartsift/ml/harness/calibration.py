"""What the inner folds' scores say about probabilities and thresholds."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from chartsift.ml.protocol import Target


def calibrate(scores: np.ndarray, labels: np.ndarray, kept_negatives: float) -> tuple[float, float]:
    """Slope and intercept of Platt's curve, moved back to the prevalence from before downsampling."""
    positives = labels.sum()
    targets = np.where(labels == 1, (positives + 1) / (positives + 2), 1 / (len(labels) - positives + 2))
    centre, spread = scores.mean(), scores.std() if np.ptp(scores) > 1e-9 else 1.0
    standard = (scores - centre) / spread

    def loss(line: np.ndarray) -> tuple[float, np.ndarray]:
        logits = line[0] * standard + line[1]
        errors = expit(logits) - targets
        gradient = np.array([np.mean(errors * standard), errors.mean()])
        return np.mean(np.logaddexp(0, logits) - targets * logits), gradient

    # The slope stays positive: calibration must never turn a ranking round.
    slope, intercept = minimize(loss, [1.0, 0.0], jac=True, bounds=[(1e-3, None), (None, None)]).x
    return float(slope / spread), float(intercept - slope * centre / spread + np.log(kept_negatives))


def choose_threshold(scores: np.ndarray, labels: np.ndarray, kept_negatives: float, target: Target) -> float:
    """The highest score at which flagging that score and above meets the target."""
    if target.sensitivity is not None:
        positives = np.sort(scores[labels == 1])[::-1]
        # A new positive lies above the k-th highest of n with probability k / (n + 1), not k / n.
        needed = int(np.ceil(target.sensitivity * (len(positives) + 1) - 1e-9))
        return float(positives[min(needed, len(positives)) - 1])
    levels, level_of = np.unique(scores, return_inverse=True)
    missed = np.bincount(level_of, weights=labels).cumsum()[:-1]
    cleared = np.bincount(level_of, weights=1 - labels).cumsum()[:-1] / kept_negatives
    enough = np.flatnonzero(cleared / (cleared + missed) >= target.npv)
    return float(levels[enough[-1] + 1] if len(enough) else levels[0])

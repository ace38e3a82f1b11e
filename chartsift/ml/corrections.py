"""Learns corrections to the rules' own log-odds, and measures by cross-validation whether they help.

The model is a logistic regression whose prior is the rules. With no labels it gives the rules' order, and a
weight moves only as far as the labels insist. Nothing is tuned, since a few dozen labels cannot settle that.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import optimize, sparse
from scipy.special import expit

from chartsift.bootstrap import Estimate, estimate, resampled
from chartsift.ml.harness.folds import patient_folds
from chartsift.ml.harness.statistics import Ranking, over_replicates

FOLDS = 5
FEWEST = FOLDS  # patients of each class, so that every fold has both
_ROUNDS, _REPLICATES = 4, 1000
_SHIFT_SPREAD = 3.0  # the shift that all rows share changes no order, so it is left nearly free


@dataclass(frozen=True)
class LabelledRows:
    """What is learned from. Each field has an entry for each row."""

    signs: Sequence[Collection[str]]  # the names of what the rules found
    start: np.ndarray  # the rules' log-odds
    labels: np.ndarray  # 1 or 0
    patients: np.ndarray  # numbered from 0; the rows of one never stand on both sides of a fold
    weights: np.ndarray  # how many rows of the population each stands for

    def are_enough(self) -> bool:
        """Whether each class has the patients that cross-validation needs."""
        return all(len(set(self.patients[self.labels == label])) >= FEWEST for label in (0, 1))


class Corrector:
    """Fits corrections to some of the rows. `spread` is the SD of the prior on each, in log-odds."""

    def __init__(self, rows: LabelledRows, spread: float) -> None:
        self.rows, self.names = rows, sorted(set[str]().union(*rows.signs))
        column = {name: at for at, name in enumerate(self.names, 1)}  # column 0 is the shift
        cells = [(row, at) for row, own in enumerate(rows.signs) for at in (0, *map(column.get, sorted(own)))]
        self._matrix = sparse.csr_array((np.ones(len(cells)), tuple(np.array(cells).T)))
        self._spreads = np.array([_SHIFT_SPREAD, *[spread] * len(self.names)])

    def corrections(self) -> tuple[float, dict[str, float]]:
        """The shift, and each sign's correction, as fitted to all the rows."""
        shift, *others = self._fit(np.arange(len(self.rows.labels))).round(4).tolist()
        return shift, dict(zip(self.names, others, strict=True))

    def folds(self, seed: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The training and test rows of each fold."""
        return patient_folds(self.rows.patients, self.rows.labels, FOLDS, seed)

    def held_out(self, seed: int) -> np.ndarray:
        """Each row's log-odds from fits that never saw its patient, averaged over several dealings."""
        moves = np.zeros(len(self.rows.labels))
        for turn in range(_ROUNDS):
            for train, test in self.folds(seed * _ROUNDS + turn):
                moves[test] += self._matrix[test] @ self._fit(train) / _ROUNDS
        return self.rows.start + moves

    def _fit(self, chosen: np.ndarray) -> np.ndarray:
        matrix, rows = self._matrix[chosen], self.rows
        start, labels, weights = rows.start[chosen], rows.labels[chosen], rows.weights[chosen]
        # A chart that stands for 80 operations is still one observation. So each sign's prior is tightened
        # by the weight that its rows typically carry, which leaves signs of fully read strata as they are.
        carried = matrix.T @ weights
        typical = np.divide(matrix.T @ weights**2, carried, out=np.ones_like(carried), where=carried > 0)
        scale, across = self._spreads / np.sqrt(typical), matrix.T.tocsr()

        def loss(standard: np.ndarray) -> tuple[float, np.ndarray]:
            odds = start + matrix @ (scale * standard)
            misfit = weights @ (np.logaddexp(0, odds) - labels * odds)
            slope = scale * (across @ (weights * (expit(odds) - labels)))
            return misfit + standard @ standard / 2, slope + standard

        return scale * optimize.minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B").x


@dataclass(frozen=True)
class RankingTrial:
    """How the rules and the corrected scores rank the same rows. Each mapping has `auprc` and `auroc`."""

    rules: Mapping[str, float]
    learned: Mapping[str, float]
    gain: Mapping[str, Estimate]

    @property
    def is_better(self) -> bool:
        """Whether the average precision is higher beyond chance, with no loss of AUROC."""
        return self.gain["auprc"].low > 0 and self.gain["auroc"].value >= 0

    def lines(self) -> list[str]:
        """The figures as a small table."""
        table = [f"{'':<20}{'Rules':>7}{'Learned':>9}  Gain (95% interval)"]
        for name, title in (("auprc", "Average precision"), ("auroc", "AUROC")):
            gain = "{:+.3f} ({:+.3f} to {:+.3f})".format(*self.gain[name])
            table.append(f"  {title:<18}{self.rules[name]:>7.3f}{self.learned[name]:>9.3f}  {gain}")
        return table


def ranking_trial(rows: LabelledRows, held_out: np.ndarray, seed: int) -> RankingTrial:
    """Compare held-out scores with the rules' under the rows' weights, on the same resampled patients."""
    rankings = [Ranking(rows.labels, own, np.arange(len(own))) for own in (rows.start, held_out)]
    draws = resampled(rows.patients.max() + 1, _REPLICATES, np.random.default_rng(seed))
    rules, learned = over_replicates(
        [own.measures(draw[rows.patients] * rows.weights[:, None]) for own in rankings] for draw in draws
    )
    return RankingTrial(
        {name: float(own[0]) for name, own in rules.items()},
        {name: float(own[0]) for name, own in learned.items()},
        # Rounded, so that two equal orders never differ by the error of a sum.
        {name: estimate((learned[name] - rules[name]).round(9) + 0.0) for name in rules},
    )

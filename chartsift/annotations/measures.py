"""Precision, recall, F1 and kappa from pairs of labels, with intervals.

The intervals come from a Bayesian bootstrap over patients, or over notes where patients are unknown, with
Jeffreys' prior. Unlike the plain bootstrap it does not claim certainty after ten right answers in ten.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from scipy import sparse

from chartsift.bootstrap import Estimate, estimate, ratio, reweighted

NOTHING = "(nothing)"  # stands opposite a span that has no partner
MEASURES = ("precision", "recall", "f1")
_REPLICATES = 2000

Cell = tuple[str, str]  # the gold label and the other side's


class Counts:
    """How often each pair of labels occurs, in the data and in each replicate."""

    def __init__(self, groups: Iterable[Counter[Cell]], heaviest: Mapping[str, float] | None = None) -> None:
        """In a weighted sample, `heaviest` has the greatest weight under each of the other side's labels.

        The prior's half case weighs as much, since an error that the sample did not meet would.
        """
        self._heaviest = heaviest or {}
        # Groups with the same counts are weighted together, so a million labels cost as little as ten.
        alike = Counter(tuple(sorted(group.items())) for group in groups if group)
        self.cells = sorted({cell for group in alike for cell, _ in group})
        self.labels = sorted(
            {label for cell in self.cells for label in cell}, key=lambda x: (x == NOTHING, x)
        )
        place = {cell: at for at, cell in enumerate(self.cells)}
        entries = [(count, place[cell], at) for at, group in enumerate(alike) for cell, count in group]
        counts, rows, columns = zip(*entries, strict=True)
        matrix, sizes = sparse.csr_matrix((counts, (rows, columns))), np.array(list(alike.values()))
        self._random = np.random.default_rng(0)
        # A row for each cell. The first column holds the data, and the others the replicates.
        self._counts = np.hstack([matrix @ part for part in reweighted(sizes, _REPLICATES, self._random)])

    def _prior(self, weight: float, rows: int = 1) -> np.ndarray:
        return np.column_stack([np.zeros(rows), self._random.standard_gamma(weight, (rows, _REPLICATES))])

    def _margins(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each label: how often both sides, the gold side and the other side gave it."""
        place = {label: at for at, label in enumerate(self.labels)}
        both, gold, found = np.zeros((3, len(place), _REPLICATES + 1))
        for (first, second), counts in zip(self.cells, self._counts, strict=True):
            gold[place[first]] += counts
            found[place[second]] += counts
            both[place[first]] += counts * (first == second)
        return both, gold, found

    def confusion(self) -> pd.DataFrame:
        """The gold labels go down, and the other side's across."""
        table = pd.DataFrame(0, self.labels, self.labels)
        for (first, second), count in zip(self.cells, self._counts[:, 0], strict=True):
            table.loc[first, second] = round(count)
        return table

    def table(self) -> pd.DataFrame:
        """A row for each class, then the micro and the macro average."""
        classes = [label for label in self.labels if label != NOTHING]
        both, gold, found = (margin[: len(classes)] for margin in self._margins())
        both, gold, found = (np.vstack([margin, margin.sum(axis=0)]) for margin in (both, gold, found))
        right, wrong = self._prior(0.5, len(both)), self._prior(0.5, len(both))
        wholes = {"precision": found, "recall": gold, "f1": (gold + found) / 2}
        counts = {"gold": gold, "found": found, "tp": both, "fp": found - both, "fn": gold - both}
        table = {"class": [*classes, "micro", "macro"]}
        table |= {
            name: pd.array([*values[:, 0].round().astype(int), None], "Int64")
            for name, values in counts.items()
        }
        heaviest = max(self._heaviest.values(), default=1)
        own = np.array([*(self._heaviest.get(label, 1) for label in classes), heaviest])[:, None]
        for name, whole in wholes.items():
            unseen = wrong * (own if name == "precision" else heaviest)
            values = ratio(both + right * own, whole + right * own + unseen)
            values[whole[:, 0] == 0] = np.nan
            # What is undefined counts as 0, as in scikit-learn.
            macro = np.nan_to_num(values[:-1]).mean(axis=0)
            estimates = [estimate(row) for row in (*values, macro)]
            columns = (name, f"{name}_low", f"{name}_high")
            table |= dict(zip(columns, map(list, zip(*estimates, strict=True)), strict=True))
        return pd.DataFrame(table)

    def kappa(self) -> Estimate:
        """Cohen's; undefined where both sides only ever give one and the same label."""
        both, gold, found = self._margins()
        size = len(self.labels)
        # Half a case of agreement and half a case of each kind of disagreement, for two labels.
        agreeing, differing = self._prior(1 / size, size), self._prior(1 / size, size)
        differing *= max(self._heaviest.values(), default=1)
        both, gold, found = (
            both + agreeing,
            gold + agreeing + differing,
            found + agreeing + np.roll(differing, 1, 0),
        )
        total = gold.sum(axis=0)
        chance = (gold * found).sum(axis=0) / total**2
        return estimate(ratio(both.sum(axis=0) / total - chance, 1 - chance))

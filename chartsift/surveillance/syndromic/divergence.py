"""The Jensen-Shannon divergence between two frames' words, and how large chance alone would make it.

By chance, each use of a word could as well have fallen in the other frame, so its count in the newer one is
binomial. That gives each word's share of the divergence an exact mean, variance and skew, however few the
complaints are.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import gammaln

from chartsift.surveillance.syndromic.terms import at

REACH = 5  # SDs; a binomial count is too seldom further from its mean to matter


@dataclass(frozen=True)
class Divergence:
    """Arrays with an entry for each pair of frames. `cells` and `excess` have one for each of its words."""

    bits: np.ndarray
    mean: np.ndarray
    variance: np.ndarray
    third_moment: np.ndarray
    cells: sparse.coo_array
    excess: np.ndarray


def divergence(new: sparse.csr_array, old: sparse.csr_array, shared: sparse.csr_array) -> Divergence:
    """Compare `new + shared` with `old + shared`, row by row. Each row of `new` and of `old` holds a word."""
    new_size, old_size, shared_size = new.sum(axis=1), old.sum(axis=1), shared.sum(axis=1)
    cells = (new + old).tocoo()
    pair, uses, both = cells.row, cells.data.astype(np.int64), at(shared, cells)

    def share(pair: np.ndarray, newer: np.ndarray, older: np.ndarray) -> np.ndarray:
        # A trace in place of zero makes 0 log 0 come out as 0.
        p, q = (
            newer / (new_size + shared_size)[pair] + 1e-300,
            older / (old_size + shared_size)[pair] + 1e-300,
        )
        middle = (p + q) / 2
        return (p * np.log2(p / middle) + q * np.log2(q / middle)) / 2

    def by_pair(values: np.ndarray) -> np.ndarray:
        return np.bincount(pair, values, len(new_size))

    # Words with the same counts have the same moments, and most words are rare.
    key = (pair * (uses.max(initial=0) + 1) + uses) * (int(both.max(initial=0)) + 1) + both
    _, example, kind = np.unique(key, return_index=True, return_inverse=True)
    owner, newer, chance = _binomial_outcomes(
        uses[example], (new_size / (new_size + old_size))[pair[example]]
    )
    cell = example[owner]
    outcomes = share(pair[cell], both[cell] + newer, both[cell] + uses[cell] - newer)
    mean = np.bincount(owner, chance * outcomes)
    deviation = outcomes - mean[owner]
    weighted = chance * deviation * deviation
    variance, third = np.bincount(owner, weighted), np.bincount(owner, weighted * deviation)

    newer = at(new, cells)
    observed = share(pair, both + newer, both + uses - newer)
    unchanged = shared_size - by_pair(both)  # words of the shared days alone; their shares add up as one
    fixed = share(np.arange(len(new_size)), unchanged, unchanged)
    return Divergence(
        np.maximum(by_pair(observed) + fixed, 0),
        by_pair(mean[kind]) + fixed,
        by_pair(variance[kind]),
        by_pair(third[kind]),
        cells,
        observed - mean[kind],
    )


def _binomial_outcomes(trials: np.ndarray, chance: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The likely outcomes of many binomials, end to end: whose each is, its count and its probability."""
    reach = REACH * (np.sqrt(trials * chance * (1 - chance)) + 1)
    lowest = np.maximum(trials * chance - reach, 0).astype(int)
    sizes = np.minimum(trials * chance + reach, trials).astype(int) - lowest + 1
    owner = np.repeat(np.arange(len(trials)), sizes)
    hits = np.arange(len(owner)) - (np.cumsum(sizes) - sizes - lowest)[owner]
    misses = trials[owner] - hits
    log_factorial = gammaln(np.arange(trials.max(initial=0) + 1) + 1)
    ways = log_factorial[hits + misses] - log_factorial[hits] - log_factorial[misses]
    return owner, hits, np.exp(ways + hits * np.log(chance)[owner] + misses * np.log1p(-chance)[owner])

"""The count to expect in each period, and its variance, from earlier periods only.

The expectation is a shape times a level. The shape (weekday, and season once a year has been seen) comes from
a Poisson regression that is refitted as time passes. The level follows the latest weeks.
"""

from dataclasses import dataclass

import numpy as np

YEAR = 365.25
MEMORY = 4 * YEAR  # days that the regression looks back
HARMONICS = 3
OUTLIER = 3.0  # SDs; a count further above its expectation is cut back before anything is learnt from it


@dataclass(frozen=True)
class Spans:
    """The lengths of the forecast's stretches of history, each as a number of periods with data."""

    warm_up: int
    level: int
    guard: int
    spread: int
    refit: int


DAILY = Spans(warm_up=21, level=28, guard=7, spread=182, refit=28)
WEEKLY = Spans(warm_up=10, level=8, guard=2, spread=52, refit=8)


def forecast(days: np.ndarray, counts: np.ndarray, weekly: bool) -> tuple[np.ndarray, np.ndarray]:
    """The expected count and the variance-to-mean ratio. `days` numbers each period's date."""
    spans = WEEKLY if weekly else DAILY
    weekdays = np.eye(7)[days % 7][:, : 0 if weekly else 7]
    angles = np.outer(2 * np.pi * days / YEAR, np.arange(1, HARMONICS + 1))
    plain = np.column_stack([np.ones(len(days)), weekdays])
    # Column by column in memory, which makes the regression's products faster.
    seasonal = np.asfortranarray(np.column_stack([plain, np.sin(angles), np.cos(angles)]))

    months = (days % YEAR // (YEAR / 12)).astype(int)

    expected, dispersion = np.full((2, len(counts)), np.nan)
    usual = counts.copy()  # with outbreaks cut back, so that last year's is not learnt as a season
    now = spans.warm_up
    while now < len(counts):
        first = int(np.searchsorted(days, days[now] - MEMORY))
        first = min(first, now - spans.warm_up)
        stop = min(now + min(max(now // 8, 1), spans.refit), len(counts))
        spans_the_year = (
            days[now - 1] - days[first] >= YEAR and np.bincount(months[first:now], minlength=12).all()
        )
        design = seasonal if spans_the_year else plain
        shape = _shape(design[first:stop], days[first:stop], usual[first:now])
        fitted = shape * _level(counts[first:stop], shape, spans)
        past = slice(max(now - first - spans.spread, 0), now - first)
        ratio = _dispersion(counts[first:now][past], fitted[past], design.shape[1] / (now - first))
        expected[now:stop], dispersion[now:stop] = fitted[now - first :], ratio
        ceiling = expected[now:stop] + OUTLIER * np.sqrt(ratio * np.maximum(expected[now:stop], 1))
        usual[now:stop] = np.minimum(counts[now:stop], ceiling)
        now = stop
    return expected, dispersion


def _shape(design: np.ndarray, days: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Fit a Poisson regression to `counts`; give its curve for them and the later rows of `design`."""
    known = design[: len(counts)]
    if days[len(counts) - 1] - days[0] >= 2 * YEAR:  # growth can be told from season only once both repeat
        known = np.column_stack([known, (days[: len(counts)] - days[len(counts) - 1]) / YEAR])
    # A mild penalty keeps effects near zero where counts are too few to show them.
    penalty = np.diag([1e-6] + [10.0] * (known.shape[1] - 1))
    mean = (counts + counts.mean()) / 2 + 0.1
    for _ in range(4):
        working = mean * np.log(mean) + counts - mean
        effects = np.linalg.solve(known.T * mean @ known + penalty, known.T @ working)
        mean = np.exp(known @ effects)
    return np.exp(design[:, 1:] @ effects[1 : design.shape[1]])


def _level(counts: np.ndarray, shape: np.ndarray, spans: Spans) -> np.ndarray:
    """The level at each period. The first few, having no baseline of their own, share the earliest one."""
    end = np.maximum(np.arange(len(counts)) - spans.guard, spans.warm_up - spans.guard)
    start = np.maximum(end - spans.level, 0)
    seen, due = np.append(0, counts).cumsum(), np.append(0, shape).cumsum()
    return (seen[end] - seen[start]) / (due[end] - due[start])


def _dispersion(counts: np.ndarray, fitted: np.ndarray, share_fitted: float) -> float:
    """Pearson's estimate, not below Poisson's 1, with outliers cut back."""
    squares = (counts - fitted) ** 2 / np.maximum(fitted, 1) / (1 - min(share_fitted, 0.5))
    # A first guess from the lower quartile (0.1 for a squared normal), which even a long outbreak leaves be.
    quartile = np.interp((len(squares) - 1) / 4, np.arange(len(squares)), np.sort(squares))
    ratio = max(float(quartile) / 0.1, 1.0)
    return max(float(np.minimum(squares, OUTLIER**2 * ratio).mean()), 1.0)

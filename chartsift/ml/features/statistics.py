"""Statistics of the values that were known at each prediction time.

The window join gives each prediction a slice of the events. Each statistic is reduced from its slice
alone, never from running totals, so not even its rounding depends on later events or on other patients.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pandas as pd

from chartsift.windows.join import Slices, microseconds, reduce_slices

HOUR = 3_600_000_000  # microseconds


class Summary:
    """Statistics of a measure in one window. Neighbouring episodes that see the same values share them."""

    def __init__(
        self, events: pd.DataFrame, slices: Slices, now: pd.Series, normal: tuple[float, float] | None = None
    ) -> None:
        self.values = events["value"].to_numpy(dtype=float)[slices.rows]
        self.times, self.now, self.range = microseconds(events["time"])[slices.rows], now, normal
        filled = slices.filled
        new = filled.copy()
        new[1:] &= (slices.first[1:] != slices.first[:-1]) | (slices.end[1:] != slices.end[:-1])
        # In order of their start, as `reduceat` also works through the gap from each slice to the next.
        distinct = np.flatnonzero(new)
        order = np.argsort(slices.first[distinct], kind="stable")
        self.first, self.end = slices.first[distinct[order]], slices.end[distinct[order]]
        self.slice_of = np.append(-1, np.argsort(order, kind="stable"))[new.cumsum() * filled]

    def compute(self, statistic: str) -> np.ndarray:
        """A value for each episode. Where its window is empty a count is zero, and all else is missing."""
        if statistic == "hours_since":
            return (
                microseconds(self.now) - np.append(self.times[self.end - 1], np.nan)[self.slice_of]
            ) / HOUR
        empty = 0 if statistic in COUNTS else np.nan
        return np.append(_STATISTICS[statistic](self), empty)[self.slice_of]

    def reduce(self, function: np.ufunc, values: np.ndarray) -> np.ndarray:
        """Reduce the values of each distinct slice to one number."""
        return reduce_slices(function, values, self.first, self.end)

    @cached_property
    def count(self) -> np.ndarray:
        return self.end - self.first

    @cached_property
    def last(self) -> np.ndarray:
        return self.values[self.end - 1]

    @cached_property
    def lowest(self) -> np.ndarray:
        return self.reduce(np.minimum, self.values)

    @cached_property
    def highest(self) -> np.ndarray:
        return self.reduce(np.maximum, self.values)

    @cached_property
    def mean(self) -> np.ndarray:
        return self.reduce(np.add, self.values) / self.count

    def deviation(self) -> np.ndarray:
        """Each slice's sample standard deviation; missing with fewer than two values."""
        squares = self.reduce(np.add, self.values**2) - self.count * self.mean**2
        squares[(squares < 0) | (self.lowest == self.highest)] = 0  # only rounding is left
        return np.sqrt(squares / np.where(self.count > 1, self.count - 1, np.nan))

    def since(self, earlier: np.ndarray) -> np.ndarray:
        """Each slice's last value less the one at the position `earlier`; missing with fewer than two."""
        return np.where(self.count > 1, self.last - self.values[earlier], np.nan)

    def outside(self, side: int) -> np.ndarray:
        """The number of values above (1), below (-1) or within (0) the normal range."""
        assert self.range is not None
        sides = (self.values > self.range[1]).astype(int) - (self.values < self.range[0])
        return self.reduce(np.add, (sides == side).astype(float))


_STATISTICS: dict[str, Callable[[Summary], np.ndarray]] = {
    "last": lambda own: own.last,
    "mean": lambda own: own.mean,
    "sd": lambda own: own.deviation(),
    "min": lambda own: own.lowest,
    "max": lambda own: own.highest,
    "change": lambda own: own.since(own.first),
    "step": lambda own: own.since(own.end - 2),
    "count": lambda own: own.count,
    "high": lambda own: own.outside(1),
    "low": lambda own: own.outside(-1),
    "normal": lambda own: own.outside(0),
}
COUNTS = ("count", "high", "low", "normal")

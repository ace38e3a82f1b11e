"""What was known at each prediction time, and statistics of it.

Once events are sorted by patient and time, a window is a slice. Each statistic is reduced from its slice
alone, never from running totals, so not even its rounding depends on later events or on other patients.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from chartsift.windows import Window

HOUR = 3_600_000_000  # microseconds


def _microseconds(times: pd.Series) -> np.ndarray:
    return times.to_numpy(dtype="datetime64[us]").astype(np.int64)


def _keys(patients: np.ndarray, times: np.ndarray) -> np.ndarray:
    """NumPy orders complex numbers by their real, then their imaginary part: by patient, then time."""
    return patients + 1j * times


def known_at(events: pd.DataFrame) -> pd.Series:
    """When each event could first be seen: when it was stored, where that is given and later."""
    if "stored_time" not in events:
        return events["time"]
    return events["time"].mask(events["stored_time"] > events["time"], events["stored_time"])


@dataclass
class Slices:
    """The events of episode `n` are `rows[first[n]:end[n]]`, the oldest first."""

    rows: np.ndarray
    first: np.ndarray
    end: np.ndarray


def _reduce(function: np.ufunc, values: np.ndarray, first: np.ndarray, end: np.ndarray) -> np.ndarray:
    """The result for an empty slice is arbitrary."""
    return function.reduceat(np.append(values, 0), np.column_stack([first, end]).ravel())[::2]


class Lookback:
    """Prediction times, which must be sorted by `patient_id` and `time`."""

    def __init__(self, episodes: pd.DataFrame) -> None:
        self.episodes = episodes
        self.codes, self.patients = pd.factorize(episodes["patient_id"])
        self.now = _microseconds(episodes["time"])
        self._bounds: dict[Window, list[np.ndarray]] = {}

    def bounds(self, window: Window) -> list[np.ndarray]:
        if window not in self._bounds:
            start, stop = map(_microseconds, window.bounds(self.episodes["time"]))
            stop = np.minimum(stop, self.now + 1)  # a calendar day ends after the prediction
            self._bounds[window] = [_keys(self.codes, ends) for ends in (np.minimum(start, stop), stop)]
        return self._bounds[window]


class History:
    """One kind of event, such as the readings of one measure, in order of patient and time.

    `ties` is the column that orders events of one moment, so that the input's order does not.
    """

    def __init__(self, lookback: Lookback, events: pd.DataFrame, ties: str) -> None:
        self.lookback = lookback
        found, patients = pd.factorize(events["patient_id"])
        codes = lookback.patients.get_indexer(patients)[found]
        keys = _keys(codes, _microseconds(events["time"]))
        if not (keys[1:] > keys[:-1]).all():
            order = np.lexsort((pd.factorize(events[ties], sort=True)[0], keys.imag, codes))
            events, keys = events.iloc[order], keys[order]
        self.events, self.keys = events, keys
        self.known = _microseconds(known_at(events))
        self.any_late = bool((self.known > keys.imag).any())
        self._positions: dict[str, np.ndarray] = {}

    def _before(self, bounds: np.ndarray) -> np.ndarray:
        """For each bound, the number of events before it. Most measures have fewer events than episodes."""
        passed = np.searchsorted(bounds, self.keys, side="right")
        return np.bincount(passed, minlength=len(bounds) + 1)[:-1].cumsum()

    def slices(self, window: Window) -> Slices:
        """The events that happened in each episode's window and had been stored by its time."""
        first, end = map(self._before, self.lookback.bounds(window))
        rows, now = np.arange(len(self.keys)), self.lookback.now
        if not self.any_late:
            return Slices(rows, first, end)
        # A window that holds an event not yet stored gets a slice of its own, without that event.
        waiting = np.flatnonzero((end > first) & (_reduce(np.maximum, self.known, first, end) > now))
        sizes = (end - first)[waiting]
        owners = np.repeat(np.arange(len(waiting)), sizes)
        members = np.arange(sizes.sum()) + (first[waiting] - (sizes.cumsum() - sizes))[owners]
        stored = self.known[members] <= now[waiting][owners]
        sizes = np.bincount(owners[stored], minlength=len(waiting))
        end[waiting] = len(rows) + sizes.cumsum()
        first[waiting] = end[waiting] - sizes
        return Slices(np.concatenate([rows, members[stored]]), first, end)


class Summary:
    """Statistics of a measure in one window. Neighbouring episodes that see the same readings share them."""

    def __init__(self, history: History, window: Window, normal: tuple[float, float] | None = None) -> None:
        slices = history.slices(window)
        self.values = history.events["value"].to_numpy(dtype=float)[slices.rows]
        self.times, self.now, self.range = history.keys.imag[slices.rows], history.lookback.now, normal
        filled = slices.end > slices.first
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
            return (self.now - np.append(self.times[self.end - 1], np.nan)[self.slice_of]) / HOUR
        empty = 0 if statistic in COUNTS else np.nan
        return np.append(_STATISTICS[statistic](self), empty)[self.slice_of]

    def reduce(self, function: np.ufunc, values: np.ndarray) -> np.ndarray:
        return _reduce(function, values, self.first, self.end)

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
        squares = self.reduce(np.add, self.values**2) - self.count * self.mean**2
        squares[(squares < 0) | (self.lowest == self.highest)] = 0  # only rounding is left
        return np.sqrt(squares / np.where(self.count > 1, self.count - 1, np.nan))

    def since(self, earlier: np.ndarray) -> np.ndarray:
        return np.where(self.count > 1, self.last - self.values[earlier], np.nan)

    def outside(self, side: int) -> np.ndarray:
        """The number of readings above (1), below (-1) or within (0) the normal range."""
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

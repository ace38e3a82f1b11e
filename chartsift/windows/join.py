"""The window join: which of a patient's events count for each of the patient's windows.

A table of windows has `patient_id`, `start`, `stop` and, optionally, `known_by`. A table of events has
`patient_id`, `time` and, optionally, `stored_time`. An event counts for a window of its patient when

    start <= time < stop   and   known_at < known_by

where `known_at` is the later of `time` and `stored_time`.

This one definition has two executors, which a property test holds equal. `join_sql` lists the pairs in
DuckDB, which spills to disk, so it serves tables of any size. `WindowJoin` works in memory and gives each
window a slice of the sorted events. It lists no pairs, so it stays quick where windows overlap heavily, as
those of hourly predictions do.
"""

from dataclasses import dataclass
from datetime import timedelta

import numpy as np
import pandas as pd

TICK = timedelta(microseconds=1)  # the least step in time: add it to a limit that should itself count
NEVER = np.datetime64("9999-12-31", "us")  # for a limit that every time lies before


def known_at(events: pd.DataFrame) -> pd.Series:
    """When each event could first be seen: when it was stored, where that is given and later."""
    if "stored_time" not in events:
        return events["time"]
    return events["time"].mask(events["stored_time"] > events["time"], events["stored_time"])


def join_sql(events: str, windows: str, last: str = "time") -> str:
    """SQL that joins the events, as `e`, to the windows, as `w`. Both need their optional column.

    For events that last, `last` names the column at which they end; any overlap with a window then counts.
    """
    return f"""{events} e JOIN {windows} w
        ON e.patient_id = w.patient_id AND e.{last} >= w.start AND e.time < w.stop
        AND greatest(e.time, e.stored_time) < w.known_by"""


@dataclass
class Slices:
    """The events of window `n` are those at the positions `rows[first[n]:end[n]]`, the oldest first."""

    rows: np.ndarray
    first: np.ndarray
    end: np.ndarray

    @property
    def filled(self) -> np.ndarray:
        """Whether each window holds any event."""
        return self.end > self.first

    def pick(self, events: pd.DataFrame, latest: bool = False) -> pd.DataFrame:
        """Each window's earliest or latest event, or a row of missing values where it holds none."""
        at = np.where(self.filled, self.end - 1 if latest else self.first, -1)
        return events.reset_index(drop=True).reindex(np.append(self.rows, -1)[at])


class WindowJoin:
    """A table of windows, prepared once for joining to any number of tables of events."""

    def __init__(self, windows: pd.DataFrame) -> None:
        codes, self._patients = pd.factorize(windows["patient_id"])
        start, stop = microseconds(windows["start"]), microseconds(windows["stop"])
        self._known_by = microseconds(windows["known_by"]) if "known_by" in windows else None
        stop = stop if self._known_by is None else np.minimum(stop, self._known_by)
        self._bounds = [_keys(codes, np.minimum(start, stop)), _keys(codes, stop)]
        self._in_order = all((own[1:] >= own[:-1]).all() for own in self._bounds)

    def slices(self, events: pd.DataFrame, ties: str = "time") -> Slices:
        """The events that count for each window. The column `ties` orders the events of one moment."""
        found, patients = pd.factorize(events["patient_id"])
        codes = np.append(self._patients.get_indexer(patients), -1)[found]
        times, rows = microseconds(events["time"]), np.arange(len(events))
        keys = _keys(codes, times)
        if not (keys[1:] > keys[:-1]).all():
            rows = np.lexsort((pd.factorize(events[ties], sort=True)[0], times, codes))
            keys = keys[rows]
        first, end = (self._before(keys, bounds) for bounds in self._bounds)
        known, limit = microseconds(known_at(events)), self._known_by
        if limit is None or not (known > times).any():
            return Slices(rows, first, end)
        # A window that holds an event not yet stored gets a slice of its own, without that event.
        known = known[rows]
        waiting = np.flatnonzero((end > first) & (reduce_slices(np.maximum, known, first, end) >= limit))
        sizes = (end - first)[waiting]
        owners = np.repeat(np.arange(len(waiting)), sizes)
        members = np.arange(sizes.sum()) + (first[waiting] - (sizes.cumsum() - sizes))[owners]
        stored = known[members] < limit[waiting][owners]
        sizes = np.bincount(owners[stored], minlength=len(waiting))
        end[waiting] = len(rows) + sizes.cumsum()
        first[waiting] = end[waiting] - sizes
        return Slices(np.concatenate([rows, rows[members[stored]]]), first, end)

    def _before(self, keys: np.ndarray, bounds: np.ndarray) -> np.ndarray:
        """For each bound, the number of events before it."""
        if not self._in_order:
            return np.searchsorted(keys, bounds)
        # The other way round is quicker, as most measures have fewer events than there are predictions.
        passed = np.searchsorted(bounds, keys, side="right")
        return np.bincount(passed, minlength=len(bounds) + 1)[:-1].cumsum()


def reduce_slices(function: np.ufunc, values: np.ndarray, first: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Reduce each `values[first[n]:end[n]]` to one number, which is arbitrary for an empty slice."""
    return function.reduceat(np.append(values, 0), np.column_stack([first, end]).ravel())[::2]


def microseconds(times: pd.Series) -> np.ndarray:
    """Times as whole microseconds since 1970."""
    return times.to_numpy(dtype="datetime64[us]").astype(np.int64)


def _keys(patients: np.ndarray, times: np.ndarray) -> np.ndarray:
    """NumPy orders complex numbers by their real, then their imaginary part: by patient, then time."""
    return patients + 1j * times

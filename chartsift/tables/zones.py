"""Keeps all times on one clock: the local time of the place of care, without a zone."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.errors import ChartsiftError
from chartsift.tables.layout import how_to_set

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_FIVE_CENTURIES = 500 * 365 * 86400


class Zones:
    """The offsets from UTC seen so far. Share one between tables whose times will be compared.

    Times are taken as written while one place could have written them all, summer time included.
    """

    def __init__(self, earlier_date_orders: dict[str, str] | None = None) -> None:
        # By table, whether the day or the month came first. One night's rows often cannot show it, so an
        # update falls back on what the same table showed before.
        self.earlier_date_orders = earlier_date_orders or {}
        self.date_orders = dict(self.earlier_date_orders)
        self._places: dict[int | None, str] = {}  # where each offset, in seconds, was first seen
        self._samples: set[tuple[int, int]] = set()  # seconds since 1970, and the offset then
        self._candidates: list[ZoneInfo] | None = None

    def see_unzoned(self, place: str) -> None:
        self._places.setdefault(None, place)
        self._check()

    def see(self, instants: np.ndarray, offsets: np.ndarray, place: str) -> None:
        for offset in np.unique(offsets).tolist():
            seconds = np.sort(instants[offsets == offset].astype("datetime64[s]").astype(np.int64))
            seconds = seconds[np.abs(seconds) < _FIVE_CENTURIES]  # the rest stand for "none"
            if len(seconds):
                self._places.setdefault(offset, place)
            self._samples |= {(second, offset) for second in seconds[:: len(seconds) // 10 + 1].tolist()}
        self._check()

    def _check(self) -> None:
        if len(self._places) < 2:
            return
        if self._candidates is None:
            self._candidates = [ZoneInfo(name) for name in available_timezones()]
        for second, offset in self._samples:
            instant, gap = _EPOCH + timedelta(seconds=second), timedelta(seconds=offset)
            self._candidates = [
                zone for zone in self._candidates if instant.astimezone(zone).utcoffset() == gap
            ]
        self._samples.clear()
        if None in self._places or not self._candidates:
            seen = "; ".join(f"{_spell(offset)} in {place}" for offset, place in self._places.items())
            raise ChartsiftError(
                f"{next(reversed(self._places.values()))}: mixed time zones ({seen}); name the local one, "
                f"as in {how_to_set('timezone', 'America/Denver')}"
            )


def _spell(offset: int | None) -> str:
    if offset is None:
        return "no zone"
    return f"{'-' if offset < 0 else '+'}{abs(offset) // 3600:02}:{abs(offset) // 60 % 60:02}"


def local_times(instants: pa.Array, zone: str) -> pa.Array:
    """Times in UTC as a clock in the zone shows them."""
    return pc.local_timestamp(instants.cast(pa.timestamp("us", zone)))

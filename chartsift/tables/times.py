"""Reads columns of times, settling the order of day and month, and the time zone."""

import re
from collections.abc import Callable, Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.errors import ChartsiftError
from chartsift.tables.chunks import Chunk, quoted
from chartsift.tables.date_parts import DateParts
from chartsift.tables.layout import ReadOptions, how_to_set
from chartsift.tables.values import as_text, distinct_values, plainly_cast, without_blanks
from chartsift.tables.zones import Zones, local_times

TIME = pa.timestamp("us")


def with_dates(times: pa.Array, dates: pa.Array, chunk: Chunk) -> pa.Array:
    """Where a column holds only the time of day, it with the date from another; else the column as it is."""
    first = times[:1000].drop_null()[:1].to_pylist()
    if not first or not re.fullmatch(r"(?i)\s*\d\d?:\d\d[:.\d]* ?([ap]m)?\s*", str(first[0])):
        return times
    days = pc.replace_substring_regex(without_blanks(as_text(dates, chunk)), r"[ T]00:00[:.0]*$", "")
    return pc.binary_join_element_wise(days, without_blanks(as_text(times, chunk)), " ")


class TimeReader:
    """Reads the time columns of one source, whose rows must agree on the order of day and month."""

    def __init__(
        self, options: ReadOptions, zones: Zones, all_times: Callable[[], Iterable[pa.Array]], table: str = ""
    ) -> None:
        self.options, self.zones, self.all_times, self.table = options, zones, all_times, table
        self.proofs: dict[str, str] = {}

    def read(self, values: pa.Array, chunk: Chunk, name: str) -> pa.Array:
        times = self._read(values, chunk, name)
        clock = times.to_numpy(zero_copy_only=False)
        early, late = clock < np.datetime64("1000-01-01"), clock >= np.datetime64("9000-01-01")
        # The first and the last year of the calendar are how databases say "none".
        chunk.report(
            early & (clock >= np.datetime64("0001-01-03")), f'"{name}": the year has a digit missing'
        )
        return pc.if_else(early | late, None, times) if (early | late).any() else times

    def _read(self, values: pa.Array, chunk: Chunk, name: str) -> pa.Array:
        place = f'{chunk.file}, column "{name}"'
        if pa.types.is_timestamp(values.type) and values.type.tz:
            instants = values.cast(pa.timestamp("us", values.type.tz), safe=False).cast(TIME)
            wall = local_times(instants, self.options.timezone or values.type.tz)
            if not self.options.timezone:
                utc, local = (times.drop_null().to_numpy() for times in (instants, wall))
                self.zones.see(utc, (local - utc).astype("timedelta64[s]").astype(np.int64), place)
            return wall
        if pa.types.is_timestamp(values.type) or pa.types.is_date(values.type):
            return self._unzoned(values.cast(TIME, safe=False), place)
        texts = as_text(values, chunk)
        if (times := plainly_cast(texts, TIME)) is not None:
            return self._unzoned(times, place)
        texts = distinct_values(texts)
        if not len(texts.dictionary):
            return pa.nulls(len(texts), TIME)
        times = self._spelled(DateParts(texts.dictionary), texts, chunk, place).take(texts.indices)
        cause = f'"{name}": {{}} is not a date; write it as in 2024-03-31 or 2024-03-31 14:30'
        chunk.report(pc.and_(times.is_null(), texts.is_valid()), cause, texts)
        return times

    def _unzoned(self, times: pa.Array, place: str) -> pa.Array:
        # A date without a time of day belongs to no zone.
        if (
            not self.options.timezone
            and (times.drop_null().cast(pa.int64()).to_numpy() % 86_400_000_000).any()
        ):
            self.zones.see_unzoned(place)
        return times

    def _spelled(self, parts: DateParts, texts: pa.Array, chunk: Chunk, place: str) -> pa.Array:
        wall, offsets = parts.wall_clock(self._order(parts, texts, chunk)), parts.offsets()
        if parts.any_unmatched:
            counted, in_utc = parts.counted()
            wall, offsets = np.where(np.isnat(wall), counted, wall), np.where(in_utc, 0, offsets)
        zoned = ~np.isnan(offsets) & ~np.isnat(wall)
        self._unzoned(pa.array(wall[~zoned], TIME), place)
        if zoned.any():
            seconds = offsets[zoned].astype(np.int64)
            instants = wall[zoned] - seconds.astype("timedelta64[s]")
            if self.options.timezone:
                wall[zoned] = local_times(pa.array(instants), self.options.timezone).to_numpy()
            else:
                self.zones.see(instants, seconds, place)
        return pa.array(wall, TIME)

    def _order(self, parts: DateParts, texts: pa.Array, chunk: Chunk) -> str | None:
        if self.options.date_order or not parts.either_order.any():
            return self.options.date_order
        self.proofs = parts.evidence() | self.proofs
        doubtful = (
            parts.either_order & (parts.first != parts.second) & (np.maximum(parts.first, parts.second) <= 12)
        )
        if doubtful.any() and not self.proofs:
            # A later row or another column may settle it.
            later = (DateParts(values).evidence() for values in self.all_times() if len(values))
            self.proofs = next(filter(None, later), {})
        remedy = f"add --date-order dmy or {how_to_set('date_order', 'mdy')}"
        if len(self.proofs) > 1:
            raise ChartsiftError(
                f"{chunk.file}: some dates have the day first ({quoted(self.proofs['dmy'])}) and some the "
                f"month ({quoted(self.proofs['mdy'])}); correct them, or {remedy}"
            )
        if self.proofs:
            self.zones.date_orders[self.table] = next(iter(self.proofs))
        elif self.table in self.zones.earlier_date_orders:
            return self.zones.earlier_date_orders[self.table]
        if doubtful.any() and not self.proofs:
            example = int(doubtful.argmax())
            raise ChartsiftError(
                f"{chunk.place(pc.index(texts.indices, example).as_py())}: "
                f"the date {quoted(texts.dictionary[example].as_py())} is ambiguous: "
                f"nothing shows whether the day or the month comes first; {remedy}"
            )
        return next(iter(self.proofs), None)

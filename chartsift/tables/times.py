"""Reads dates and times in the spellings that exports use, a whole column at a time."""

import re
from collections.abc import Callable, Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.errors import ChartsiftError
from chartsift.tables.chunks import Chunk, as_mask, quoted
from chartsift.tables.layout import ReadOptions, how_to_set
from chartsift.tables.values import as_text, plainly_cast, without_blanks
from chartsift.tables.zones import Zones, local_times

TIME = pa.timestamp("us")
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:length]: n for n, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, 9)}
# Three parts of a date in any order, then perhaps a time and a zone. Matched against lower case.
SPELLING = (
    r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]? +)?"
    r"(?P<first>\d{4}|\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?(?P<mark>[-/., ]+)"
    r"(?P<second>\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]+(?P<third>\d{4}|\d\d?)"
    r"(?:(?:[t:_]|,? +(?:at )?)(?P<hour>\d\d?)[:.h](?P<minute>\d\d)"
    r"(?:[:.](?P<seconds>\d\d(?:\.\d+)?))? *(?:(?P<half>[ap])\.?m\.?)?"
    r" *(?P<utc>z|utc|gmt)?(?:(?P<zone_hour>[-+]\d\d?):?(?P<zone_minute>\d\d)?)?)?$"
)
_UNSEPARATED = (
    (r"^((?:19|2[0-2])\d\d)(\d\d)(\d\d)[t ]?(\d\d)(\d\d)(\d\d)([-+z].*)?$", r"\1-\2-\3 \4:\5:\6\7"),
    (r"^((?:19|2[0-2])\d\d)(\d\d)(\d\d)[t ]?(\d\d)(\d\d)$", r"\1-\2-\3 \4:\5"),
    (r"^(\d{4})(\d\d)(\d\d)( |$)", r"\1-\2-\3\4"),
    (r"^(\d\d?)([a-z]{3})(\d\d)", r"\1-\2-\3"),  # SAS
    (r"(:\d\d:\d\d),(\d)", r"\1.\2"),
    (r"[\x{a0}\x{202f}]", " "),
)
_NOT_A_TIME = np.datetime64("NaT", "us")


class _Parts:
    """The numbers in each spelling, -1 where it has none."""

    def __init__(self, spellings: pa.Array) -> None:
        self.spellings = pc.utf8_lower(spellings)
        self.fields = pc.extract_regex(self.spellings, SPELLING)
        if self.fields.null_count:
            for pattern, replacement in _UNSEPARATED:
                self.spellings = pc.replace_substring_regex(self.spellings, pattern, replacement)
            self.fields = pc.extract_regex(self.spellings, SPELLING)
        self.first, self.second, self.third = map(self.number, ("first", "second", "third"))
        self.year_first = as_mask(pc.equal(pc.binary_length(self.text("first")), 4))
        self.first_named, self.second_named = (
            as_mask(pc.ascii_is_alpha(self.text(n))) for n in ("first", "second")
        )
        self.short_year = ~self.year_first & as_mask(pc.less(pc.binary_length(self.text("third")), 4))
        numeric = ~(self.year_first | self.first_named | self.second_named) & (self.first > 0)
        # 24-03-04 may start with its year.
        self.unclear = numeric & self.short_year & as_mask(pc.equal(self.text("mark"), "-"))
        self.either_order = numeric & ~self.unclear

    def text(self, name: str) -> pa.Array:
        return pc.struct_field(self.fields, name)

    def number(self, name: str, default: int = -1, kind: Callable[[str], float] = int) -> np.ndarray:
        encoded = self.text(name).fill_null("").dictionary_encode()
        numbers = [
            _MONTH_NUMBERS.get(text, default) if text.isalpha() or not text else kind(text)
            for text in encoded.dictionary.to_pylist()
        ]
        return np.array(numbers)[encoded.indices.to_numpy()]

    def evidence(self) -> dict[str, str]:
        """For each order of day and month that some spelling proves, that spelling."""
        low, high = np.minimum(self.first, self.second), np.maximum(self.first, self.second)
        telling = self.either_order & (low <= 12) & (high > 12) & (high <= 31)
        proofs = {"dmy": telling & (self.first > 12), "mdy": telling & (self.second > 12)}
        return {order: self.spellings[int(at.argmax())].as_py() for order, at in proofs.items() if at.any()}

    def wall_clock(self, order: str | None) -> np.ndarray:
        month_first = self.first_named | (self.either_order & (order == "mdy"))
        year = np.where(self.year_first, self.first, self.third)
        year = year + self.short_year * np.where(year < 69, 2000, 1900)
        month = np.where(month_first, self.first, self.second)
        day = np.select([self.year_first, month_first], [self.third, self.second], self.first)
        hour, minute, seconds = (
            self.number("hour", 0),
            self.number("minute", 0),
            self.number("seconds", 0, float),
        )
        morning, evening = (as_mask(pc.equal(self.text("half"), half)) for half in "ap")
        hour = hour + 12 * (evening & (hour < 12)) - 12 * (morning & (hour == 12))
        months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
        days = months.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
        valid = (year > 0) & (month >= 1) & (month <= 12) & (days.astype("datetime64[M]") == months)
        valid &= (hour * 60 + minute <= 24 * 60) & (minute < 60) & (seconds < 61) & ~self.unclear
        clock = np.round((hour * 3600 + minute * 60 + seconds) * 1e6).astype("timedelta64[us]")
        return np.where(valid, days + clock, _NOT_A_TIME)

    def offsets(self) -> np.ndarray:
        """Seconds ahead of UTC, NaN where no zone is given."""
        hours = self.number("zone_hour", 0)
        minutes = self.number("zone_minute", 0) * np.where(hours < 0, -1, 1)
        named = pc.binary_join_element_wise(self.text("utc"), self.text("zone_hour"), "")
        return np.where(as_mask(pc.not_equal(named, "")), hours * 3600 + minutes * 60, np.nan)

    def counted(self) -> tuple[np.ndarray, np.ndarray]:
        """Bare numbers as a spreadsheet's days, or as seconds or milliseconds since 1970, which are UTC."""
        bare = pc.match_substring_regex(self.spellings, r"^(\d{5}([.,]\d+)?|1\d{9}(\.\d+)?|1\d{12})$")
        texts = pc.replace_substring(pc.if_else(bare, self.spellings, "nan"), ",", ".")
        count = texts.cast(pa.float64()).to_numpy(zero_copy_only=False)
        seconds = np.select(
            [count < 1e5, count < 1e10], [np.round((count - 25569) * 86400), count], count / 1e3
        )
        times = (np.nan_to_num(seconds) * 1e6).astype("datetime64[us]")
        return np.where(np.isnan(count), _NOT_A_TIME, times), count >= 1e5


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
        self, options: ReadOptions, zones: Zones, all_times: Callable[[], Iterable[pa.Array]]
    ) -> None:
        self.options, self.zones, self.all_times = options, zones, all_times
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
        texts = without_blanks(texts)
        encoded = texts.dictionary_encode()
        if not len(encoded.dictionary):
            return pa.nulls(len(texts), TIME)
        times = self._spelled(_Parts(encoded.dictionary), texts, chunk, place).take(encoded.indices)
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

    def _spelled(self, parts: _Parts, texts: pa.Array, chunk: Chunk, place: str) -> pa.Array:
        wall, offsets = parts.wall_clock(self._order(parts, texts, chunk)), parts.offsets()
        if parts.fields.null_count:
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

    def _order(self, parts: _Parts, texts: pa.Array, chunk: Chunk) -> str | None:
        if self.options.date_order or not parts.either_order.any():
            return self.options.date_order
        self.proofs = parts.evidence() | self.proofs
        doubtful = (
            parts.either_order & (parts.first != parts.second) & (np.maximum(parts.first, parts.second) <= 12)
        )
        if doubtful.any() and not self.proofs:
            # A later row or another column may settle it.
            later = (_Parts(values).evidence() for values in self.all_times() if len(values))
            self.proofs = next(filter(None, later), {})
        remedy = f"add --date-order dmy or {how_to_set('date_order', 'mdy')}"
        if len(self.proofs) > 1:
            raise ChartsiftError(
                f"{chunk.file}: some dates have the day first ({quoted(self.proofs['dmy'])}) and some the "
                f"month ({quoted(self.proofs['mdy'])}); correct them, or {remedy}"
            )
        if doubtful.any() and not self.proofs:
            example = texts.dictionary_encode().dictionary[int(doubtful.argmax())]
            raise ChartsiftError(
                f"{chunk.place(pc.index(texts, example).as_py())}: the date {quoted(example.as_py())} is "
                f"ambiguous: nothing shows whether the day or the month comes first; {remedy}"
            )
        return next(iter(self.proofs), None)

"""Takes apart dates and times in the spellings that exports use, a whole column at a time."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.tables.chunks import raw_text

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:length]: n for n, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, 9)}
# Three parts of a date in any order, then perhaps a time and a zone. Matched against lower case.
SPELLING = (
    r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]? +)?"
    r"(?P<first>\d{4}|\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?(?P<mark>[-/., ]+)"
    r"(?P<second>\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]+(?P<third>\d{4}|\d\d?)"
    r"(?:(?:[t:_]|,? +(?:at )?)(?P<hour>\d\d?)[:.h](?P<minute>\d\d)"
    r"(?:[:.](?P<seconds>\d\d)(?:\.(?P<fraction>\d{1,9})\d*)?)? *(?:(?P<half>[ap])\.?m\.?)?"
    r" *(?P<utc>z|utc|gmt)?(?:(?P<sign>[-+])(?P<zone_hour>\d\d?):?(?P<zone_minute>\d\d)?)?)?$"
)
_UNSEPARATED = (
    (r"^((?:19|2[0-2])\d\d)(\d\d)(\d\d)[t ]?(\d\d)(\d\d)(\d\d)([-+z].*)?$", r"\1-\2-\3 \4:\5:\6\7"),
    (r"^((?:19|2[0-2])\d\d)(\d\d)(\d\d)[t ]?(\d\d)(\d\d)$", r"\1-\2-\3 \4:\5"),
    (r"^(\d{4})(\d\d)(\d\d)( |$)", r"\1-\2-\3\4"),
    (r"^(\d\d?)([a-z]{3})(\d\d)", r"\1-\2-\3"),  # SAS
    (r"(:\d\d:\d\d),(\d)", r"\1.\2"),
    (r"[\x{a0}\x{202f}]", " "),
)
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_NOT_A_TIME = np.datetime64("NaT", "us")


class DateParts:
    """The numbers in each spelling, -1 where it has none."""

    def __init__(self, spellings: pa.Array) -> None:
        self._match(pc.ascii_lower(spellings))
        if self.any_unmatched:
            separated = self.spellings
            for pattern, replacement in _UNSEPARATED:
                separated = pc.replace_substring_regex(separated, pattern, replacement)
            self._match(separated)
        self.first, self.second, self.third = map(self._number, ("first", "second", "third"))
        self.year_first = self._each("first", lambda text: len(text) == 4 and text.isdigit())
        self.first_named, second_named = (self._each(name, str.isalpha) for name in ("first", "second"))
        self.short_year = ~self.year_first & self._each("third", lambda text: 0 < len(text) < 4)
        numeric = ~(self.year_first | self.first_named | second_named) & (self.first > 0)
        # 24-03-04 may start with its year.
        self.unclear = numeric & self.short_year & self._each("mark", "-".__eq__)
        self.either_order = numeric & ~self.unclear

    def _match(self, spellings: pa.Array) -> None:
        """With every digit as 0, a column has only a few shapes, and the regex need see only those."""
        self.spellings = spellings
        self._bytes, edges = raw_text(spellings)
        zeroed = pa.py_buffer(self._bytes.tobytes().translate(_ZEROS))
        shapes = pa.StringArray.from_buffers(len(spellings), pa.py_buffer(edges), zeroed).dictionary_encode()
        self._starts, self._shapes = edges[:-1].astype(np.intp), shapes.indices.to_numpy().astype(np.intp)
        self._matches = [re.fullmatch(SPELLING, shape, re.ASCII) for shape in shapes.dictionary.to_pylist()]
        self.any_unmatched = not all(self._matches)

    def _each(self, name: str, read: Callable[[str], Any]) -> np.ndarray:
        """For each spelling, what `read` makes of this part of its shape."""
        return np.array([read((match and match[name]) or "") for match in self._matches]).take(self._shapes)

    def _number(self, name: str, default: int = -1) -> np.ndarray:
        numbers = self._each(name, lambda text: 0 if text.isdigit() else _MONTH_NUMBERS.get(text, default))
        widths = self._each(name, lambda text: text.count("0"))
        starts = self._starts + np.take(
            [match.start(name) if match else 0 for match in self._matches], self._shapes
        )
        for place in range(widths.max()):
            digits = self._bytes.take(starts + place, mode="clip") - ord("0")
            numbers = np.where(place < widths, numbers * 10 + digits, numbers)
        return numbers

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
        hour, minute, seconds, fraction = (
            self._number(n, 0) for n in ("hour", "minute", "seconds", "fraction")
        )
        seconds = seconds + fraction * self._each("fraction", lambda text: 0.1 ** len(text))
        morning, evening = (self._each("half", half.__eq__) for half in "ap")
        hour = hour + 12 * (evening & (hour < 12)) - 12 * (morning & (hour == 12))
        months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
        days = months.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
        valid = (year > 0) & (month >= 1) & (month <= 12) & (days.astype("datetime64[M]") == months)
        valid &= (hour * 60 + minute <= 24 * 60) & (minute < 60) & (seconds < 61) & ~self.unclear
        clock = np.round((hour * 3600 + minute * 60 + seconds) * 1e6).astype("timedelta64[us]")
        return np.where(valid, days + clock, _NOT_A_TIME)

    def offsets(self) -> np.ndarray:
        """Seconds ahead of UTC, NaN where no zone is given."""
        seconds = self._number("zone_hour", 0) * 3600 + self._number("zone_minute", 0) * 60
        signs = self._each("sign", lambda sign: -1 if sign == "-" else 1)
        return np.where(self._each("utc", bool) | self._each("sign", bool), signs * seconds, np.nan)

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

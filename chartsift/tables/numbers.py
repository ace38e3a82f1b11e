"""Reads numbers with either decimal mark, and with marks between their thousands."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import pyarrow as pa
import pyarrow.compute as pc

from chartsift.errors import ChartsiftError
from chartsift.tables.chunks import Chunk, as_mask, holds, quoted
from chartsift.tables.layout import ReadOptions, how_to_set
from chartsift.tables.values import as_text, distinct_values, null_where, plainly_cast, without_blanks

_TIDYING = (
    (r"(\d)[ '’\x{a0}\x{202f}](\d{3})", r"\1\2"),
    (r"(\d)[ '’\x{a0}\x{202f}](\d{3})", r"\1\2"),  # twice, as neighbouring groups share a digit
    (r"^[−–]", "-"),
    (r"^\(([\d.,]+)\)$|^([\d.,]+)-$", r"-\1\2"),
    (r"^\+", ""),
)
_SPELLINGS = {
    mark: rf"(?i)^-?(([1-9]\d{{0,2}}(\{other}\d{{3}})+|\d+)(\{sign}\d*)?|\{sign}\d+)(e[-+]?\d+)?$"
    for mark, sign, other in (("point", ".", ","), ("comma", ",", "."))
}


def spelled_numbers(texts: pa.Array) -> tuple[pa.Array, dict[str, pa.Array]]:
    """The texts without spaces between digits, and for each decimal mark whether they are numbers with it."""
    for pattern, replacement in _TIDYING:
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    return texts, {mark: pc.match_substring_regex(texts, pattern) for mark, pattern in _SPELLINGS.items()}


def _marks(texts: pa.Array) -> set[str]:
    """The decimal marks that some value proves: 12,5 does, and 1,234 does not."""
    point, comma = map(as_mask, spelled_numbers(texts.unique())[1].values())
    return {mark for mark, only in (("point", point & ~comma), ("comma", comma & ~point)) if only.any()}


class NumberReader:
    """Reads the number columns of one source."""

    def __init__(self, options: ReadOptions, all_values: Callable[[str], Iterable[pa.Array]]) -> None:
        self.options, self.all_values = options, all_values
        self.marks: dict[str, set[str]] = defaultdict(set)

    def survey(self, values: pa.Array, name: str) -> None:
        """Look at each column before reading any: one decimal comma puts 1.234 in doubt in the others."""
        if pa.types.is_string(values.type) and holds(values, b","):
            self.marks[name] |= _marks(without_blanks(values.unique()))

    def read(self, values: pa.Array, chunk: Chunk, name: str) -> pa.Array:
        kind = values.type
        if pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_boolean(kind):
            numbers = values.cast(pa.float64(), safe=False)
        else:
            numbers = self._from_text(as_text(values, chunk), chunk, name)
        chunk.report(pc.is_inf(numbers), f'"{name}": the number is infinite')
        return null_where(numbers, pc.invert(pc.is_finite(numbers)))

    def _from_text(self, texts: pa.Array, chunk: Chunk, name: str) -> pa.Array:
        seen = set().union(*self.marks.values())
        has_point = self.options.decimal == "point" or not (self.options.decimal or "comma" in seen)
        if has_point and (plain := plainly_cast(texts, pa.float64())) is not None:
            return plain
        encoded = distinct_values(texts)
        spellings, fits = spelled_numbers(encoded.dictionary)
        mark = self.options.decimal or self._mark(spellings, fits, encoded, chunk, name)
        numbers = {
            "point": pc.replace_substring(spellings, ",", ""),
            "comma": pc.replace_substring(pc.replace_substring(spellings, ".", ""), ",", "."),
        }
        other = "comma" if mark == "point" else "point"
        chosen = pc.if_else(fits[mark], numbers[mark], pc.if_else(fits[other], numbers[other], None))
        read = chosen.cast(pa.float64()).take(encoded.indices)
        chunk.report(pc.and_(read.is_null(), encoded.is_valid()), f'"{name}": {{}} is not a number', encoded)
        return read

    def _mark(
        self, spellings: pa.Array, fits: dict[str, pa.Array], encoded: pa.Array, chunk: Chunk, name: str
    ) -> str:
        """The decimal mark for values that could have either."""
        commas = any("comma" in marks for marks in self.marks.values())
        doubtful = as_mask(pc.match_substring_regex(spellings, "[.,]" if commas else ","))
        doubtful = doubtful & as_mask(fits["point"]) & as_mask(fits["comma"])
        if not doubtful.any():
            return "point"
        if not self.marks[name]:
            self.marks[name] = next(filter(None, map(_marks, self.all_values(name))), set())
        marks = self.marks[name] or set().union(*self.marks.values())
        if len(marks) == 1:
            return next(iter(marks))
        example = int(doubtful.argmax())
        raise ChartsiftError(
            f'{chunk.place(pc.index(encoded.indices, example).as_py())}: "{name}": '
            f"{quoted(encoded.dictionary[example].as_py())} is ambiguous: its mark may part thousands or "
            f"decimals; add --decimal point or {how_to_set('decimal', 'comma')}"
        )

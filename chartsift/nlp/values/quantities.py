"""Reads a number as notes write it, with its unit, and converts it to the scale of a measure."""

import re
from collections.abc import Container
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from chartsift.rules.schema import PLAIN_NUMBER, PackFile, PackMeasure
from chartsift.rules.units import Units, in_ordinary_characters

_NUMBER = (
    r"(?:[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?!\d)|[1-9]\d{0,2}(?: \d{3})+(?= ?(?:/ ?[a-zµμ]|cells))"
    r"|\d+(?:[.·]\d+|,\d\d?(?![\d/]|[.,]\d))?|\.\d+)"
)
_TO = r" ?(?:-|–|~) ?"
_LENGTH = r"(?: ?-?[cm]m)?"
# "x 10^9" is often printed as "x 109", once its superscript is lost.
_POWER = (
    r" ?(?:[x×*∗·] ?10 ?(?:\^|\*\*?|e\+?|\(|˄|∧|\.(?=[369]/))?| 10(?:\^|\*|e))"
    r" ?(?P<power>1\d|[2-9²³⁴⁵⁶⁹])\)?(?!\.?\d)"
)
_QUANTITY = re.compile(
    rf"(?P<first>{_NUMBER})(?:{_TO}(?P<last>{_NUMBER}))?"
    rf"(?:(?: ?/ ?| over )(?P<second>{_NUMBER})(?:{_TO}(?P<second_last>{_NUMBER})(?![\d/]))?)?",
    re.IGNORECASE | re.ASCII,
)
_SCALED = re.compile(
    rf"{_POWER}(?! ?-?[cm]m\b)|(?P<thousand>k\b| thousand\b| ?[x×] ?1,?000\b)", re.IGNORECASE | re.ASCII
)
_SIDE = re.compile(rf"({_LENGTH}) ?(?:[x×*]|by) ?({_NUMBER})", re.IGNORECASE | re.ASCII)
_UNIT_TEXT = re.compile(r"(?:-(?=[a-z]))?[^\S\n]{0,2}([^\n,;:=<>]{1,32})", re.IGNORECASE)
_UNIT_PART = re.compile(r"[^\W\d_]+[23]?|\d+|[%°º℃℉³¹)]")
_COMPOUND = re.compile(r"(?:[^\W\d_]{1,7} ?)?(?:/ ?|per )[^\W\d_]+[23]?(?:/\w+)*", re.IGNORECASE)
_LEADS_TO_NUMBER = re.compile(r"\+? ?(?:[:=]|of |was |is )? *\d")
_FEW_CELLS = 20  # a whole number up to this may well be the count of another fluid
_PER = re.compile(r" ?[ .·]?\b(dl|l|ml|[uµμ]l|min|h|mm) ?[-⁻][1¹3³]$", re.IGNORECASE)  # as in "g dl-1"
_NO_UNIT = PackMeasure()


class Quantity(NamedTuple):
    """A number as written. "120-130/80" has two `numbers` and one in `after_slash`."""

    start: int
    end: int
    numbers: tuple[float, ...]
    after_slash: tuple[float, ...]
    sides: tuple[float, ...]  # the other dimensions of "3 x 2 cm"
    power: int  # of ten
    unit: str
    is_time: bool
    has_decimals: bool


def _number(text: str) -> float:
    if "," in text[-3:]:  # a decimal comma, as thousands have three digits
        return float(text.replace(",", "."))
    return float(text.replace(",", "").replace(" ", "").replace("·", "."))


def _ends(first: str, last: str | None) -> tuple[float, ...]:
    return (_number(first), _number(last)) if last else (_number(first),)


def _with_slash(unit: str) -> str:
    return _PER.sub(lambda per: f"/{per[1]}{'3' if per[1] == 'mm' else ''}", unit)


class QuantityReader:
    """Knows the measures of one pack, and every spelling of their units."""

    def __init__(self, pack: PackFile) -> None:
        used = {rule.value for rule in pack.concepts.values()}
        self.measures = {name: scale for name, scale in pack.measures.items() if name in used}
        self.measures.setdefault(PLAIN_NUMBER, _NO_UNIT)
        self._units = Units(pack.unit_words)
        self._times, self._others, self._names = (
            {word.lower() for word in pack.value_words.get(role, ())}
            for role in ("time_units", "other_units", "other_names")
        )
        self._spellings = {
            self._units.spelling(unit)
            for scale in self.measures.values()
            for unit in ("", scale.unit, *scale.units, *scale.slips)
        }
        self._spellings |= {re.sub(r"^10\d", "", unit) for unit in self._spellings}  # a power is read apart
        self._ways = lru_cache(maxsize=50_000)(self._find_ways)
        self._is_known = lru_cache(maxsize=50_000)(self._fits_a_measure)

    def read(self, text: str, start: int, names: Container[int] = ()) -> Quantity | None:
        """The quantity that starts at this offset. `names` holds the offsets at which names start."""
        if not (found := _QUANTITY.match(text, start)):
            return None
        first, last, second, second_last = found.groups()
        numbers, after_slash = _ends(first, last), _ends(second, second_last) if second else ()
        end, power, sides = found.end(), 0, list[float]()
        if scaled := _SCALED.match(text, end):
            end, power = scaled.end(), int(in_ordinary_characters(scaled["power"] or "3"))
        while not power and len(sides) < 2 and (side := _SIDE.match(text, end)):
            unit = self._unit(text, side.end(), names)
            if unit[2] or not (unit[0] or _SIDE.match(text, side.end())):  # as in "101 x 2 days"
                break
            end = side.end()
            sides.append(_number(side[2]))
        unit_text, end, is_time = self._unit(text, end, names)
        return Quantity(
            start, end, numbers, after_slash, tuple(sides), power, unit_text, is_time, "." in found[0]
        )

    def captured(self, text: str, start: int, end: int, unit: str | None) -> Quantity | None:
        """The quantity in a regex's `value` group, with its `unit` group or else the unit after it."""
        sign = -1 if text[start] == "-" else 1
        whole, own = (self.read(piece, start + (sign < 0)) for piece in (text, text[:end]))
        if not whole or not own:
            return None
        found = whole if (whole.numbers, whole.after_slash) == (own.numbers, own.after_slash) else own
        numbers = (sign * found.numbers[0], *found.numbers[1:])
        return found._replace(numbers=numbers, unit=unit or found.unit, is_time=False)

    def in_any_unit(self, measure: str, number: float) -> list[float]:
        """The plausible values that a number has in the measure's units."""
        scale = self.measures[measure]
        lowest, highest = scale.plausible or (-1e300, 1e300)
        values = (round((number - zero) * factor, 6) for zero, factor in self._ways(measure, "", 0))
        return [value for value in values if lowest <= value <= highest]

    def _unit(self, text: str, start: int, names: Container[int]) -> tuple[str, int, bool]:
        """The longest unit that follows, where it ends, and whether it is one of time."""
        if not (ahead := _UNIT_TEXT.match(text, start)):
            return "", start, False
        first, words = ahead.start(1), ahead[1].replace("˚", "°").replace("⁰", "°")
        ends = list(map(re.Match.end, islice(_UNIT_PART.finditer(words), 7)))
        if not ends or words[0].isdigit():
            return "", start, False
        opening = words[: ends[0]]
        is_name = first in names or (opening.lower() in self._names and not opening.islower())
        if is_name and _LEADS_TO_NUMBER.match(text, first + ends[0]):  # as in "Na 140 K 4.1"
            return "", start, False
        compound = _COMPOUND.match(words)
        for end in reversed(ends):
            unit = words[:end]
            if compound and "/" in compound[0] and end < compound.end():
                break
            if unit.count("(") == unit.count(")") and self._is_known(unit):
                return unit, first + end, unit.lower() in self._times
        if compound:
            return compound[0], first + compound.end(), False
        for end in reversed(ends[:2]):
            unit = words[:end].lower()
            if unit in self._others or (unit in self._times and words[:end] not in ("H", "HR")):
                return unit, first + end, unit in self._times
        return "", start, False

    def _fits_a_measure(self, unit: str) -> bool:
        if unit[0] in "([" and unit[-1] not in ")]":
            return False
        if self._units.spelling(_with_slash(unit)) not in self._spellings:
            return False
        return any(self._ways(name, unit, power) for name in self.measures for power in (0, 3))

    def _find_ways(self, measure: str, unit: str, power: int) -> list[tuple[float, float]]:
        """Each zero and factor that leads from this unit to the measure's own."""
        scale = self.measures[measure]
        if unit and not self._units.spelling(unit):  # "degrees" or "cells", which several units share
            is_degree = unit.lower().startswith(("deg", "°", "º"))
            if scale is _NO_UNIT or is_degree != bool(scale.zero_at):
                return []
            unit = ""
        unit = _with_slash(unit)
        if unit and self._units.spelling(unit) in map(self._units.spelling, scale.slips):
            unit = ""
        if not unit:
            tries = [("", 0 if power % 3 == 0 else power)]
        else:
            tries = [
                (f"10^{own}{unit}" if own else unit, power - own)
                for own in (power, 0, 3, 9)[: 4 if power else 1]
            ]
        for stated, shift in tries:
            if ways := self._units.scales(scale, stated):
                return [(way["zero"], way["factor"] * 10.0**shift) for way in ways]
        return []

    def has_unit_of(self, measure: str, quantity: Quantity) -> bool:
        """Whether a unit is written, and is one of this measure."""
        stated = quantity.unit or (quantity.power and self.measures[measure].unit.startswith("10"))
        return bool(stated and self._ways(measure, quantity.unit, quantity.power))

    def values(self, measure: str, quantity: Quantity, own_unit_only: bool = False) -> list[float]:
        """The quantity in the measure's unit: one value, both ends of a range, or none if it cannot be one.

        Without a unit it is taken in the measure's own, or else in the first that makes it plausible.
        """
        scale, numbers = self.measures[measure], quantity.numbers
        if scale is _NO_UNIT:
            return [number * 10.0**quantity.power for number in numbers]
        if scale.is_size:
            numbers = (max(*numbers, *quantity.sides),) if quantity.sides else numbers
            if not quantity.unit:
                return []
        elif quantity.sides:
            return []
        ways = self._ways(measure, quantity.unit, quantity.power)
        lowest, highest = scale.plausible or (-1e300, 1e300)
        for zero, factor in ways[:1] if own_unit_only else ways:
            # Rounded, so that 100.4 Fahrenheit is exactly 38.
            values = [round((number - zero) * factor, 6) for number in numbers]
            if all(lowest <= value <= highest for value in values):
                if not (scale.unit.startswith("10") and scale.normal and values[0] < scale.normal[0] / 100):
                    return values
                if factor == 1:
                    return values
                # A count this low has lost its power of ten, as in "12.5/uL", or is not from the blood.
                is_slip = quantity.has_decimals or numbers[0] > scale.normal[0] / 3 > _FEW_CELLS
                return list(numbers) if is_slip and max(numbers) <= highest else []
        return []

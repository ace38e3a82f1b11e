"""The scale of a measure, and the way to it from a unit however spelt. Notes and tables share both."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Self

from pydantic import Field, model_validator

from chartsift.config import Settings

_ANNOTATION = re.compile(r"\{[^}]*\}")  # in UCUM, a comment that does not change the unit


class Scale(Settings):
    """The unit in which something is measured, the other units that convert to it, and its ranges."""

    unit: str = ""
    units: dict[str, float] = Field(default={}, description="Other units, with the factor that gives `unit`.")
    zero_at: dict[str, float] = Field(default={}, description="Subtracted first, as 32 for Fahrenheit.")
    plausible: tuple[float, float] | None = Field(default=None, description="Other values are errors.")
    normal: tuple[float, float] | None = None
    after_slash: bool = Field(default=False, description='Takes the 80 of "120/80".')

    @model_validator(mode="after")
    def _ranges_rise(self) -> Self:
        if any(ends and ends[0] > ends[1] for ends in (self.plausible, self.normal)):
            raise ValueError("a range is written [lowest, highest]")
        return self


def in_ordinary_characters(text: str) -> str:
    """A result or unit without superscripts and other special forms, as in "10^3" for "10³"."""
    text = re.sub(r"(?<=\d)(?=[⁰¹²³⁴-⁹])", "^", text.replace("º", "°"))  # or 10³ would become 103
    return unicodedata.normalize("NFKC", text).strip()


class Units:
    """Compares units after writing each of their words one way, as `unit_words` say."""

    def __init__(self, unit_words: Mapping[str, Sequence[str]]) -> None:
        self._usual = {
            _without_marks(other).replace(" ", ""): _without_marks(usual)
            for usual, others in unit_words.items()
            for other in others
        }
        spellings = (_without_marks(other) for others in unit_words.values() for other in others)
        patterns = [" *".join(map(re.escape, text.split())) for text in sorted(spellings, key=len)[::-1]]
        self._words = re.compile(rf"(?<![a-z])(?:{'|'.join(filter(None, patterns)) or '(?!)'})(?![a-z\d])")
        self.spelling = lru_cache(maxsize=50_000)(self._spelling)

    def scales(self, measure: Scale, *stated: str | None) -> list[dict[str, float]]:
        """The ways to the measure's own unit that agree with each stated unit. Its own comes first."""
        readings = [
            {self.spelling(unit), self.spelling(_ANNOTATION.sub("", unit))}
            for unit in stated
            if unit and self.spelling(unit)
        ]
        ways = [
            (measure.zero_at.get(name, 0), factor)
            for name, factor in {measure.unit: 1.0, **measure.units}.items()
            if all(self.spelling(name) in reading for reading in readings)
        ]
        return [{"zero": zero, "factor": factor} for zero, factor in dict.fromkeys(ways)]

    def _spelling(self, unit: str) -> str:
        """The one form of all the ways to write this unit."""
        usual = self._words.sub(lambda word: self._usual[word[0].replace(" ", "")], _without_marks(unit))
        return "".join(usual.split())


def _without_marks(unit: str) -> str:
    """The unit in lower case, without the signs that only spell a power or a degree."""
    unit = in_ordinary_characters(unit).casefold().replace("μ", "u")
    unit = re.sub(r"mc(?=[lg]|mol)", "u", unit)
    unit = re.sub(r"^[x×]|degrees?|deg|[°^*()\[\]{}]|(?<=10)e\+?(?=\d)|(?<=[a-z])\.", "", unit)
    return " ".join(unit.split())

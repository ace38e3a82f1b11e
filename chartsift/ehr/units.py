"""Finds the factor from the unit of a result, however it is spelt, to the unit of its group."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from chartsift.ehr.groupings import Measure

_ANNOTATION = re.compile(r"\{[^}]*\}")  # in UCUM, a comment that does not change the unit


def plain_text(text: str) -> str:
    """A result or unit in ordinary characters."""
    text = re.sub(r"(?<=\d)(?=[⁰¹²³⁴-⁹])", "^", text.replace("º", "°"))  # or 10³ would become 103
    return unicodedata.normalize("NFKC", text).strip()


class Units:
    """Compares units after writing each of their words one way, as the groupings' `unit_words` say."""

    def __init__(self, unit_words: Mapping[str, Sequence[str]]) -> None:
        self._usual = {
            _without_marks(other).replace(" ", ""): _without_marks(usual)
            for usual, others in unit_words.items()
            for other in others
        }
        spellings = (_without_marks(other) for others in unit_words.values() for other in others)
        patterns = [" *".join(map(re.escape, text.split())) for text in sorted(spellings, key=len)[::-1]]
        self._words = re.compile(rf"(?<![a-z])(?:{'|'.join(filter(None, patterns)) or '(?!)'})(?![a-z\d])")

    def scales(self, measure: Measure, *stated: str | None) -> list[dict[str, float]]:
        """The ways to the measure's own unit that agree with each stated unit. Its own comes first."""
        readings = [
            {self._spelling(unit), self._spelling(_ANNOTATION.sub("", unit))}
            for unit in stated
            if unit and self._spelling(unit)
        ]
        ways = [
            (measure.zero_at.get(name, 0), factor)
            for name, factor in {measure.unit: 1.0, **measure.units}.items()
            if all(self._spelling(name) in reading for reading in readings)
        ]
        return [{"zero": zero, "factor": factor} for zero, factor in dict.fromkeys(ways)]

    def _spelling(self, unit: str) -> str:
        usual = self._words.sub(lambda word: self._usual[word[0].replace(" ", "")], _without_marks(unit))
        return "".join(usual.split())


def _without_marks(unit: str) -> str:
    """The unit in lower case, without the signs that only spell a power or a degree."""
    unit = plain_text(unit).casefold().replace("μ", "u")
    unit = re.sub(r"mc(?=[lg]|mol)", "u", unit)
    unit = re.sub(r"^[x×]|degrees?|deg|[°^*()\[\]{}]|(?<=10)e\+?(?=\d)|(?<=[a-z])\.", "", unit)
    return " ".join(unit.split())

"""Cuts a passage into the pieces that pairing walks along: names, quantities, and words with their roles."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from chartsift.nlp.values.quantities import Quantity, QuantityReader
from chartsift.rules.schema import PackFile

_PIECE = re.compile(
    r"""(?P<date>\d{1,4}([/.-])\d\d?\2\d{2,4}(?![\d.]\d)|\d\d?:\d\d(?::\d\d)?|\d0'?s\b|\d+(?:st|nd|rd|th)\b)
    |(?P<number>[0-9]|(?<![\w.])\.[0-9])
    |(?P<word>[^\W\d_]\w*(?:'s\b)?)
    |(?P<sign>-+>|=>|[<>]/?=?|\n|\S)""",
    re.VERBOSE,
)
_SIGNS = {
    sign: frozenset(roles.split())
    for signs, roles in {
        ": = ≈": "links",
        "- + ⁺ ⁻ ~ * ↑ ↓ . ' \" |": "fillers",
        "-> --> => →": "links series",
        ", & /": "comma",
        "; \n": "stop",
        "( [": "open",
        ") ]": "close",
        "< <= </= ≤ ⩽ ＜": "upper_bounds",
        "> >= >/= ≥ ⩾ ＞": "lower_bounds",
        "# ±": "labels",
        "@": "links",
    }.items()
    for sign in signs.split(" ")
}
_NONE: frozenset[str] = frozenset()
_NAME, _QUANTITY, _DATE = frozenset({"name"}), frozenset({"quantity"}), frozenset({"date"})


@dataclass(slots=True)
class Name:
    """A mention of a concept that takes a value, and the values that pairing gives it."""

    start: int
    end: int
    concept: int
    measure: str
    in_blood: bool
    own: Quantity | None = None  # captured by its regex
    values: list[tuple[float, Quantity, str]] = field(default_factory=list)  # each with its kind of bound


@dataclass(slots=True)
class Piece:
    """A word that the pack does not know has no roles."""

    start: int
    end: int
    roles: frozenset[str]
    names: list[Name] = field(default_factory=list)  # several where one term names two measures, as "BP"
    quantity: Quantity | None = None
    is_taken: bool = False


class PieceCutter:
    """Knows the `value_words` of one pack."""

    def __init__(self, pack: PackFile, quantities: QuantityReader) -> None:
        self._quantities = quantities
        roles = defaultdict(set)
        for role, phrases in pack.value_words.items():
            if not role.endswith("_units"):
                for phrase in phrases:
                    roles[phrase.lower()].add(role)
        self._roles = {phrase: frozenset(own) for phrase, own in roles.items()}
        self._phrases: dict[str, list[str]] = defaultdict(list)  # by their first word, the longest first
        for phrase in sorted(roles, key=len, reverse=True):
            if (first := re.match(r"\w+", phrase)) and first[0] != phrase:
                self._phrases[first[0]].append(phrase)

    def roles_in(self, text: str) -> set[str]:
        """The roles of a name and of its first word, such as `blood` for "serum sodium"."""
        words = text.lower().split()
        return {role for own in (" ".join(words), *words[:1]) for role in self._roles.get(own, ())}

    def cut(self, text: str, names: Sequence[Name]) -> list[Piece]:
        """The names are in order, the longest first. One that lies inside another gets no piece."""
        by_start: Mapping[int, list[Name]] = defaultdict(list)
        captured: Mapping[int, list[Name]] = defaultdict(list)
        for name in names:
            if name.own:
                captured[name.own.start].append(name)
            elif not by_start[name.start] or by_start[name.start][0].end == name.end:
                by_start[name.start].append(name)
        pieces, at, marked = [], 0, sorted({*by_start, *captured}, reverse=True)
        while found := _PIECE.search(text, at):
            start, kind = found.start(), found.lastgroup
            while marked and marked[-1] < start:
                marked.pop()
            if marked and marked[-1] < found.end() and (kind == "word" or marked[-1] in captured):
                start = marked[-1]  # it starts inside a word, as the number of "EF55" does
            if start in by_start and start not in captured:
                piece = Piece(start, by_start[start][0].end, _NAME, by_start[start])
            elif start in captured:
                own = captured[start][0].own
                piece = Piece(start, own.end if own else start + 1, _QUANTITY, captured[start], own)
            elif kind == "number" and (quantity := self._quantities.read(text, start, by_start)):
                is_code = text[quantity.end : quantity.end + 1].isalpha() and not quantity.unit
                if is_code and quantity.end not in by_start:
                    piece = Piece(start, quantity.end, _DATE)
                else:
                    roles = _DATE if quantity.is_time else _QUANTITY
                    piece = Piece(start, quantity.end, roles, quantity=quantity)
            elif kind == "word":
                piece = self._word(text, start, found.end(), by_start)
            elif kind == "sign":
                is_wrap = found[0] == "\n" and not text[found.end() :].lstrip(" \t")[:1].isupper()
                piece = Piece(start, found.end(), _SIGNS["-"] if is_wrap else _SIGNS.get(found[0], _NONE))
            else:
                piece = Piece(start, found.end(), _DATE)
            pieces.append(piece)
            at = piece.end
        return pieces

    def _word(self, text: str, start: int, end: int, names: Mapping[int, list[Name]]) -> Piece:
        word = text[start:end].lower()
        for phrase in self._phrases.get(word, ()):
            last = start + len(phrase)
            is_there = (
                text[start:last].lower().replace("\n", " ") == phrase and not text[last : last + 1].isalpha()
            )
            if is_there and not any(offset in names for offset in range(end, last)):
                return Piece(start, last, self._roles[phrase])
        adverb = _SIGNS["-"] if word.endswith("ly") else _NONE
        return Piece(start, end, self._roles.get(word, adverb))

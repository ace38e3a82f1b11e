"""Cuts a passage into the pieces that pairing walks along: names, quantities, and words with their roles."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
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
# A line break that is a stop whatever stands around it: a capital follows, and no phrase can wrap over it.
SURE_STOP = re.compile(r"\n(?:[ \t]+|(?<![A-Za-z.]\n))[A-Z]")
_FILLER = _SIGNS["-"]
BOUNDS = frozenset({"upper_bounds", "lower_bounds"})
SEPARATORS = frozenset({"comma", "conjunctions", "stop"})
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
    shares_term: bool = False  # one term names two measures, as "BP" does
    values: list[tuple[float, Quantity, str]] = field(default_factory=list)  # each with its kind of bound


@dataclass(slots=True)
class Piece:
    """A word, sign, name or quantity of a passage. A word that the pack does not know has no roles."""

    start: int
    end: int
    word: str  # its text in lower case
    roles: frozenset[str]
    names: Sequence[Name] = ()  # several where they share a term
    quantity: Quantity | None = None
    is_taken: bool = False


EDGE = Piece(0, 0, "", frozenset({"stop"}))  # what lies beyond either end of a passage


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
        # No walk goes past a sure stop, or from one number past the name of another result with its own.
        others = "|".join(map(re.escape, pack.value_words.get("other_names", ()))) or "(?!)"
        next_result = rf"\d(?<![A-Za-z]\d)[^\d\n]{{0,3}} (?i:{others}):? \d"
        self.end_of_result = re.compile(f"{SURE_STOP.pattern}|{next_result}")

    def roles_in(self, text: str) -> set[str]:
        """The roles of a name and of its first word, such as `blood` for "serum sodium"."""
        words = text.lower().split()
        return {role for own in (" ".join(words), *words[:1]) for role in self._roles.get(own, ())}

    def cut(self, text: str, names: Sequence[Name], at: int) -> Iterator[Piece]:
        """The pieces from this offset on, each cut only when it is asked for.

        The names are in order, the longest first. One that lies inside another gets no piece.
        """
        by_start: dict[int, list[Name]] = {}
        captured: dict[int, list[Name]] = {}
        for name in names:
            if name.own:
                captured.setdefault(name.own.start, []).append(name)
            elif (same := by_start.setdefault(name.start, [name]))[0].end == name.end and same[0] is not name:
                same.append(name)
        marked = [len(text), *sorted({*by_start, *captured}, reverse=True)]
        while found := _PIECE.search(text, at):
            (start, at), kind = found.span(), found.lastgroup
            while marked[-1] < start:
                marked.pop()
            # A mark may lie inside a word, as the number of "EF55" does.
            if (mark := marked[-1]) < at and (mark == start or kind == "word" or mark in captured):
                piece = _named(text, mark, captured.get(mark) or by_start[mark])
            elif kind == "word":
                piece = self._word(text, start, at, by_start)
            elif kind == "sign":
                sign = found[0]
                is_wrap = sign == "\n" and not text[at:].lstrip(" \t")[:1].isupper()
                piece = Piece(start, at, sign, _FILLER if is_wrap else _SIGNS.get(sign, _NONE))
            elif kind == "number" and (quantity := self._quantities.read(text, start, by_start)):
                at = quantity.end
                if not quantity.unit and text[at : at + 1].isalpha() and at not in by_start:  # a code
                    quantity = None
                roles = _QUANTITY if quantity and not quantity.is_time else _DATE
                piece = Piece(start, at, text[start:at].lower(), roles, (), quantity)
            else:
                piece = Piece(start, at, found[0].lower(), _DATE)
            yield piece
            at = piece.end

    def _word(self, text: str, start: int, end: int, names: Container[int]) -> Piece:
        word = text[start:end].lower()
        for phrase in self._phrases.get(word, ()):
            last = start + len(phrase)
            written = text[start:last].lower()
            is_there = written.replace("\n", " ") == phrase and not text[last : last + 1].isalpha()
            if is_there and not any(offset in names for offset in range(end, last)):
                return Piece(start, last, written, self._roles[phrase])
        return Piece(start, end, word, self._roles.get(word) or (_FILLER if word[-2:] == "ly" else _NONE))


def _named(text: str, start: int, names: list[Name]) -> Piece:
    """The piece of some names that share a term, or of the quantity that their regex has captured."""
    for name in names:
        name.shares_term = len(names) > 1
    own = names[0].own
    end = own.end if own else names[0].end
    return Piece(start, end, text[start:end].lower(), _QUANTITY if own else _NAME, names, own)

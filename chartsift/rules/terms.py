"""The term syntax: `$list`, `(a|b)`, `stem*`, `*ending`, `~misspelled`, optional hyphens and gaps (`..3`)."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple
from unicodedata import category, normalize

from chartsift.errors import did_you_mean

MAX_PHRASES = 500_000  # in a pack, with lists and alternatives written out
MAX_CHARACTERS = 20_000_000  # likewise
MAX_LENGTH = 2_000
MAX_GAP = 30
MAX_GAPS = 3
MAX_NESTING = 20
MAX_PARTS = 10  # matching may try each choice of one part with each of the next
_PART_SIZE = 120  # phrases

REST_OF_WORD = "\uf8ff"  # what `*` becomes in a phrase

_PLAIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9 ]{,200}+")  # as most terms of a large lexicon are
_SYNTAX = re.compile(r"[$(|*~\\-]|\.\.")
_LIST = re.compile(r"\$[^\W\d]\w*")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_GAP = re.compile(r"(?<!\S)\.\.(\d+)(?!\S)")
_MISPLACED_WILDCARD = re.compile(rf"^{REST_OF_WORD}(?![^\W_])|[\W_]{REST_OF_WORD}|.{REST_OF_WORD}[^\W_]")
# Most brackets hold only plain choices, and are taken whole.
_TOKEN = re.compile(r"\([\w ]*+(?:\|[\w ]*+)++\)|\\.|\$[^\W\d]\w*|~[^\W\d]{7,40}\b|\w+|.", re.DOTALL)


class TermError(ValueError):
    """A term that cannot be read; the message says how to write it."""


class Term(NamedTuple):
    parts: list[list[str]]  # for each literal part, the phrases that it stands for; "" if optional
    gaps: list[int]  # the most words allowed between one part and the next


Expansions = dict[str, list[Term]]


def without_invisible(text: str) -> str:
    """The text with each accent joined to its letter, and without the characters that take no room."""
    if text.isascii():
        return text
    return "".join(letter for letter in normalize("NFC", text) if category(letter) not in ("Cf", "Mn"))


def _visible(term: str) -> str:
    """Without what matching ignores, such as the zero-width space in pasted text."""
    if len(term) > MAX_LENGTH:
        raise TermError(f"a term is longer than the limit of {MAX_LENGTH:,} characters")
    if _CONTROL.search(term):
        raise TermError(
            f"{str(term)!r} holds a control character; a regex goes under regex, in single quotes"
        )
    if not (term := without_invisible(term)).strip():
        raise TermError("an empty term; remove it")
    return term


def _top_level_words(piece: str) -> list[list[str]]:
    """The tokens of each stretch between spaces that lie outside brackets."""
    words: list[list[str]] = [[]]
    depth = 0
    for token in _TOKEN.findall(piece):
        depth = max(depth + (token == "(") - (token == ")"), 0)
        if token.isspace() and not depth:
            words.append([])
        else:
            words[-1].append(token)
    return [word for word in words if word]


def _slips(word: str) -> list[str]:
    """The word, and each way to write it with one letter dropped, doubled or swapped, or a stray space."""
    cuts = [(word[:at], word[at:]) for at in range(1, len(word))]
    slips = (
        head + slip
        for head, tail in cuts
        for slip in (
            tail[1:],
            tail[0] + tail,
            tail[1:2] + tail[0] + tail[2:],
            f" {tail}" if len(head) > 1 < len(tail) else tail,
        )
    )
    return list(dict.fromkeys([word, *slips]))


def loose_words(term: str) -> list[str]:
    """The words of a term that is matched in any order, each a term itself. Brackets keep words together."""
    words = ["".join(word) for word in _top_level_words(term)]
    return [word[1:-1] if re.fullmatch(r"\([^|]+\)", word) else word for word in words]


class Expander:
    """Writes terms out as phrases, within limits that hold for the whole pack."""

    def __init__(self, lists: Mapping[str, Sequence[str]], known: Expansions | None = None) -> None:
        """`known` has terms that were written out when the pack was checked, and so are within its limits."""
        self._lists, self._known = lists, known or {}
        self._expanded: dict[str, list[Term]] = {}
        self._listed: dict[str, list[str]] = {}  # the phrases of each list that stands within a term
        self._written: Expansions = {}
        self._open: list[str] = []
        self._phrases = self._characters = 0

    @property
    def exhausted(self) -> bool:
        return self._phrases > MAX_PHRASES or self._characters > MAX_CHARACTERS

    def expand(self, term: str) -> list[Term]:
        """One `Term`, or as many as a list holds when the term is only its name."""
        if term in self._known:
            return self._known[term]
        if _PLAIN.fullmatch(term) or not _SYNTAX.search(term := _visible(term)):
            self._spend(1, len(term))
            return [Term([[term]], [])]
        if term in self._written or _LIST.fullmatch(term):
            terms = self._written.get(term) or self._list(term[1:])
            self._spend(sum(len(part) for listed in terms for part in listed.parts), 0)
            return terms
        pieces = _GAP.split(term)
        gaps = [int(size[:9]) for size in pieces[1::2]]
        if len(gaps) > MAX_GAPS or any(size > MAX_GAP for size in gaps):
            raise TermError(f'"{term}": the limit is {MAX_GAPS} gaps of {MAX_GAP} words; use a mention rule')
        if re.search(r"(?<!\.)\.\.\d", "".join(pieces[::2])):
            raise TermError(f'"{term}": a gap needs a space on each side, as in "opened ..3 wound"')
        found = Term([], [])
        for gap, piece in zip([0, *gaps], pieces[::2], strict=True):
            parts = self._parts(piece, term)
            if all(not all(part) for part in parts):
                raise TermError(f'"{term}" can be empty, or start or end with a gap; add a word')
            found.gaps.extend([gap] * bool(found.parts) + [0] * (len(parts) - 1))
            found.parts.extend(parts)
        if len(found.parts) > MAX_PARTS:
            raise TermError(f"a term has more than the limit of {MAX_PARTS} large parts; use a mention rule")
        if any(phrase[:1] == REST_OF_WORD for part in found.parts[1:] for phrase in part):
            raise TermError(f'"{term}": * can only start the first word of a term')
        return self._written.setdefault(term, [found])

    def expand_all(self, terms: Iterable[str]) -> list[Term]:
        return [found for term in terms for found in self.expand(term)]

    def phrases(self, terms: Sequence[str]) -> list[str]:
        """Every phrase of terms that have no gap."""
        return self._gapless(self.expand_all(terms), "this list")

    def _list(self, name: str) -> list[Term]:
        if name not in self._lists:
            raise TermError(f'unknown list "{name}"{did_you_mean(name, self._lists)}')
        if name in self._open:
            raise TermError(f'list "{name}" contains itself: {" > ".join([*self._open, name])}')
        if len(self._open) >= MAX_NESTING:
            raise TermError(f"lists are nested deeper than the limit of {MAX_NESTING}")
        if name not in self._expanded:
            self._open.append(name)
            try:
                self._expanded[name] = self.expand_all(self._lists[name])
            finally:
                self._open.pop()
        return self._expanded[name]

    def _gapless(self, terms: list[Term], owner: str) -> list[str]:
        if any(any(term.gaps) for term in terms):
            raise TermError(f"{owner} has a term with a gap, which cannot be used here")
        return [phrase for term in terms for phrase in self._spaced(term.parts)]

    def _spaced(self, words: list[list[str]]) -> list[str]:
        if len(words) == 1:
            return words[0]
        return list(map(" ".join, map(str.split, self._join(words, " "))))

    def _parts(self, piece: str, term: str) -> list[list[str]]:
        """Its phrases; where they would be too many, cut into parts that follow each other directly."""
        groups: list[list[list[str]]] = [[]]
        for text in _top_level_words(piece):
            choices, _ = self._choices(iter(text), term, depth=0)
            if len(choices) > 1:
                raise TermError(
                    f'"{term}": put alternatives in brackets with no gap inside, as in (pus|purulence)'
                )
            word = list(map(str.strip, choices[0]))
            if "*" in piece and any(map(_MISPLACED_WILDCARD.search, word)):
                raise TermError(
                    f'"{term}": * can only end a word or start a term; for an asterisk, write \\*'
                )
            group = groups[-1]
            if prod(map(len, [*group, word])) > _PART_SIZE and len(word) > 1 and any(map(all, group)):
                groups.append([])
            groups[-1].append(word)
        return [self._spaced(group or [[""]]) for group in groups]

    def _choices(self, tokens: Iterator[str], term: str, depth: int) -> tuple[list[list[str]], bool]:
        """The phrases of each choice up to the closing bracket, and whether that bracket came."""
        if depth > MAX_NESTING:
            raise TermError(f"brackets are nested deeper than the limit of {MAX_NESTING}")
        choices: list[list[list[str]]] = [[]]
        previous = ""
        for token in tokens:
            if token == ")" and depth:
                return [self._join(slots) for slots in choices], True
            if token == "|":
                choices.append([])
            elif token == "(":
                inner, closed = self._choices(tokens, term, depth + 1)
                if len(inner) == 1:  # brackets with no choice in them are text, as in "(-)"
                    choices[-1] += [["("], inner[0], [")" if closed else ""]]
                elif closed:
                    choices[-1].append([phrase for choice in inner for phrase in choice])
                else:
                    raise TermError(f'"{term}": close the bracket; it cannot hold a gap')
            elif token[0] == "(":
                choices[-1].append(token[1:-1].split("|"))
            elif token[0] == "$" and len(token) > 1:
                if token not in self._listed:
                    self._listed[token] = self._gapless(self._list(token[1:]), f'list "{token[1:]}"')
                choices[-1].append(self._listed[token])
            elif token[0] == "~" and len(token) > 1:
                choices[-1].append(_slips(token[1:]))
            elif token == "*":
                choices[-1].append(["", REST_OF_WORD])
            elif token == "-" and previous[-1:].isalpha():
                choices[-1].append(["-", ""])
            else:
                choices[-1].append([token[-1] if token[0] == "\\" else token])
            previous = token
        return [self._join(slots) for slots in choices], False

    def _join(self, slots: list[list[str]], between: str = "") -> list[str]:
        if len(slots) == 1:
            self._spend(len(slots[0]), 0)
            return slots[0]
        count = prod(map(len, slots))
        self._spend(count, count * sum([max(map(len, slot), default=0) for slot in slots]) // 4)
        return list(map(between.join, product(*slots)))

    def _spend(self, phrases: int, characters: int) -> None:
        self._phrases += phrases
        self._characters += characters
        if self.exhausted:
            raise TermError(
                f"the pack's terms stand for more than the limit of {MAX_PHRASES:,} phrases "
                f"or {MAX_CHARACTERS:,} characters; shorten the lists"
            )

"""Finds the terms and regexes of any number of rules in one pass over a note."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ahocorasick_rs import AhoCorasick, BytesAhoCorasick, Implementation

from chartsift.nlp import folding
from chartsift.rules.regexes import compile_regex, required_literal, required_sign
from chartsift.rules.terms import REST_OF_WORD, Term

# start, minus the end (so that sorting puts the longest first), the pattern's key, start of its last part
Hit = tuple[int, int, int, int]
# the number of a term's first literal, and its start and end in the folded stream
Literal = tuple[int, int, int]

_SHORT_WORD = 4  # letters
_MAX_JOINED = 60  # phrases


class Pattern(NamedTuple):
    channel: int  # which list of hits it goes to
    key: int
    terms: Sequence[Term]
    regexes: Sequence[str] = ()


class FoldedText:
    __slots__ = ("offsets", "plain", "stream", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = folding.simplify(text)
        self.stream, self.offsets = folding.fold(self.plain)

    def between(self, start: int, end: int) -> "FoldedText":
        """The same text, with only this stretch of it in the stream."""
        part = FoldedText.__new__(FoldedText)
        first = bisect_left(self.offsets, start, 0, min(start, len(self.stream)))
        last = bisect_left(self.offsets, end, first, min(first + end - start, len(self.stream)))
        part.text, part.plain = self.text, self.plain
        part.stream, part.offsets = self.stream[first:last], self.offsets[first:last]
        return part


class _Tail:
    """What must follow a term's first literal: the rest of a word, or gaps and further parts."""

    def __init__(self, branches: Iterable[bytes]) -> None:
        self._branches = sorted(branches, key=len, reverse=True)

    @cached_property
    def regex(self) -> re.Pattern[bytes]:  # most are never needed, and compiling is slow
        return re.compile(b"|".join(self._branches))


def _as_regex(stream: bytes) -> bytes:
    return folding.WORD_END.join(map(re.escape, stream.split(folding.WILDCARD)))


def _later_parts(term: Term, streams: dict[str, bytes]) -> bytes:
    source = b""
    for gap, part in zip(term.gaps, term.parts[1:], strict=True):
        choices = sorted({streams[phrase] for phrase in part}, key=lambda stream: (-len(stream), stream))
        if gap:
            source += b"(?:%b*+%b){0,%d}?%b*?" % (folding.SIGN_IN_GAP, folding.WORD, gap, folding.SIGN_IN_GAP)
        source += (b"(%b)" if gap else b"(?:%b)") % b"|".join(map(_as_regex, choices))
    return source


def _well_anchored(term: Term) -> list[Term]:
    """The same matches, with a short first word such as "was" joined to what follows, as it is everywhere."""
    if term.gaps[:1] != [0] or len(term.parts[1]) > _MAX_JOINED:
        return [term]
    short = [phrase for phrase in term.parts[0] if len(phrase) <= _SHORT_WORD]
    if not short or len(short) > _MAX_JOINED:
        return [term]
    joined = [f"{first} {second}".strip() for first in short for second in term.parts[1]]
    others = [phrase for phrase in term.parts[0] if len(phrase) > _SHORT_WORD]
    return [
        Term([others, *term.parts[1:]], term.gaps),
        *_well_anchored(Term([joined, *term.parts[2:]], term.gaps[1:])),
    ]


class Matcher:
    def __init__(self, patterns: Sequence[Pattern], channels: int = 1) -> None:
        terms = [
            (pattern, whole)
            for pattern in patterns
            for term in pattern.terms
            for whole in _well_anchored(term)
        ]
        phrases = list({phrase: None for _, term in terms for part in term.parts for phrase in part})
        streams = dict(zip(phrases, folding.fold_phrases(phrases), strict=True))
        # For each first literal and each pattern that has it: the tails that may follow, b"" for none.
        found: dict[bytes, dict[tuple[int, int, str], set[bytes]]] = defaultdict(dict)
        for pattern, term in terms:
            later = _later_parts(term, streams)
            for phrase in term.parts[0]:
                literal, wildcard, rest = (
                    streams[phrase].removeprefix(folding.LEADING_WILDCARD).partition(folding.WILDCARD)
                )
                first = phrase.removeprefix(REST_OF_WORD).partition(REST_OF_WORD)[0]
                exact = folding.exact_form(first) if folding.needs_confirming(first) else ""
                tail = _as_regex(wildcard + rest) + later if wildcard else later
                found[literal].setdefault((pattern.channel, pattern.key, exact), set()).add(tail)
        found.pop(b"", None)
        self._steps = _steps_for(found, channels)
        shared: dict[tuple[int, ...], tuple[int, ...]] = {}
        used_by = (
            tuple(channel for channel, own in enumerate(steps) if own)
            for steps in zip(*self._steps, strict=True)
        )
        self._channels = [shared.setdefault(channels, channels) for channels in used_by]
        self._automaton = BytesAhoCorasick(list(found), implementation=Implementation.ContiguousNFA)
        self._regexes = [
            _Regexes(own) if (own := [p for p in patterns if p.regexes and p.channel == channel]) else None
            for channel in range(channels)
        ]

    def find(self, folded: FoldedText) -> list[list[Hit]]:
        """The hits of each channel, unsorted."""
        return [
            self.hits(folded, literals, channel)
            for channel, literals in enumerate(self.literals(folded.stream))
        ]

    def literals(self, stream: bytes) -> list[list[Literal]]:
        """The one pass over the text. Making hits of literals costs more, so callers choose which."""
        by_channel: list[list[Literal]] = [[] for _ in self._steps]
        channels = self._channels
        for literal in self._automaton.find_matches_as_indexes(stream, True):
            for channel in channels[literal[0]]:
                by_channel[channel].append(literal)
        return by_channel

    def hits(self, folded: FoldedText, literals: list[Literal], channel: int) -> list[Hit]:
        """The hits that start with these literals, and those of the channel's regexes."""
        stream, offsets, steps, regexes = (
            folded.stream,
            folded.offsets,
            self._steps[channel],
            self._regexes[channel],
        )
        hits = regexes.find(folded.text) if regexes else []
        for literal, start, end in literals:
            for key, more in steps[literal]:
                if more is None:
                    at = offsets[start]
                    hits.append((at, ~offsets[end - 1], key, at))
                    continue
                tail, mid_word, exact = more
                rest = tail and tail.regex.match(stream, end)
                if tail and not rest:
                    continue
                if exact and exact != folding.exact_form(folded.text[offsets[start] : offsets[end - 1] + 1]):
                    continue
                at = offsets[folding.word_start(stream, start) if mid_word else start]
                head = offsets[rest.start(rest.lastindex)] if rest and rest.lastindex else at
                hits.append((at, ~offsets[(rest.end() if rest else end) - 1], key, head))
        return hits


def _steps_for(uses: dict[bytes, dict[tuple[int, int, str], set[bytes]]], channels: int) -> list[list[Any]]:
    """For each channel and literal: the keys that it can give, each with what is still to check."""
    tails: dict[frozenset[bytes], _Tail] = {}
    shared: dict[tuple[Any, ...], tuple[Any, ...]] = {}  # few distinct steps stay in the processor's cache
    steps: list[list[Any]] = [[None] * len(uses) for _ in range(channels)]
    for position, (literal, use) in enumerate(uses.items()):
        mid_word = folding.starts_mid_word(literal)
        for (channel, key, exact), branches in use.items():
            own = steps[channel][position] or ()
            if b"" in branches:
                own += ((key, (None, mid_word, exact) if exact or mid_word else None),)
            if longer := frozenset(branches - {b""}):
                if longer not in tails:
                    tails[longer] = _Tail(sorted(longer))
                own += ((key, (tails[longer], mid_word, exact)),)
            steps[channel][position] = shared.setdefault(own, own)
    return steps


class _Regexes:
    """Runs a regex only on notes that hold the literal text which it requires."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        by_literal = defaultdict(list)
        for pattern in patterns:
            for source in pattern.regexes:
                by_literal[required_literal(source)].append(
                    (compile_regex(source), required_sign(source), pattern.key)
                )
        self._always = by_literal.pop("", [])
        self._guarded = list(by_literal.values())
        self._literals = AhoCorasick(list(by_literal))

    def find(self, text: str) -> list[Hit]:
        text = folding.for_regex(text)
        regexes = self._always
        if self._guarded:
            searchable = text.lower().encode("ascii", "replace").decode()
            present = {index for index, _, _ in self._literals.find_matches_as_indexes(searchable, True)}
            regexes = regexes + [regex for index in present for regex in self._guarded[index]]
        hits = []
        for regex, sign, key in regexes:
            for found in regex.finditer(text) if sign in text else ():
                if words := found[0].strip():
                    start = text.index(words, found.start())
                    hits.append((start, -start - len(words), key, start))
        return hits

"""Tells whether a regex can take exponential time, without running it.

It can when one stretch of text leads from a place in the pattern back to that place by two different routes:
n such stretches then have 2^n routes, and a match that fails tries them all.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from chartsift.rules.regexes import parse_regex

_parser, _compiler = re._parser, re._compiler  # type: ignore[attr-defined]  # there is no public parser

_UNROLLED = 8  # a repeat that allows more than this is as bad as an endless one
_MAX_STEPS = 300_000
_ALPHABET = "".join(map(chr, range(128))) + "é°中\u2003"
_CHARACTERS = (_parser.LITERAL, _parser.NOT_LITERAL, _parser.ANY, _parser.IN)


class TooComplex(ValueError):
    """The pattern is too large to be judged in a moment."""


class _Part(NamedTuple):
    """In how many ways a part of a pattern matches no text, starts at each place, and ends at each."""

    empty: int
    first: dict[int, int]
    last: dict[int, int]


_NOTHING = _Part(1, {}, {})


def can_explode(pattern: str) -> bool:
    if not re.search(r"\)\s*[*+{]|\(\?\w*x", pattern):  # only a repeated group has two routes
        return False
    alphabet = _ALPHABET + "".join(set(pattern) - set(_ALPHABET))
    places = _Places(alphabet)
    places.sequence(parse_regex(pattern))
    return places.has_two_routes()


def _sum(*weighted: tuple[dict[int, int], int]) -> dict[int, int]:
    """Two ways are as many as matter."""
    total: Counter[int] = Counter()
    for ways, times in weighted:
        total.update({place: count * times for place, count in ways.items() if times})
    return {place: min(count, 2) for place, count in total.items()}


class _Places:
    """A place for each character of the pattern, and the ways in which one follows another."""

    def __init__(self, alphabet: str) -> None:
        self.alphabet = alphabet
        self.accepts: list[frozenset[str]] = []
        self.follows: dict[int, Counter[int]] = defaultdict(Counter)
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > _MAX_STEPS:
            raise TooComplex

    def place(self, characters: Iterable[str]) -> _Part:
        self.spend(20)
        self.accepts.append(frozenset(characters))
        here = {len(self.accepts) - 1: 1}
        return _Part(0, here, here)

    def link(self, before: _Part, after: _Part) -> None:
        self.spend(1 + len(before.last) * len(after.first))
        for (end, ways), (start, more) in product(before.last.items(), after.first.items()):
            self.follows[end][start] += ways * more

    def then(self, before: _Part, after: _Part) -> _Part:
        self.link(before, after)
        return _Part(
            min(before.empty * after.empty, 2),
            _sum((before.first, 1), (after.first, before.empty)),
            _sum((after.last, 1), (before.last, after.empty)),
        )

    def sequence(self, items: Any) -> _Part:
        whole = _NOTHING
        for kind, value in items:
            whole = self.then(whole, self.item(kind, value, items.state))
        return whole

    def either(self, choices: Iterable[Any]) -> _Part:
        parts = [self.sequence(choice) if choice else _NOTHING for choice in choices]
        return _Part(
            min(sum(part.empty for part in parts), 2),
            _sum(*((part.first, 1) for part in parts)),
            _sum(*((part.last, 1) for part in parts)),
        )

    def item(self, kind: Any, value: Any, state: Any) -> _Part:
        if kind in _CHARACTERS:
            one = _compiler.compile(_parser.SubPattern(state, [(kind, value)]), re.IGNORECASE)
            return self.place(found[0] for found in one.finditer(self.alphabet))
        if kind is _parser.BRANCH:
            return self.either(value[1])
        if kind is _parser.GROUPREF_EXISTS:
            return self.either(value[1:])
        if kind is _parser.SUBPATTERN:
            return self.sequence(value[-1])
        if kind in (_parser.MAX_REPEAT, _parser.MIN_REPEAT):
            return self.repeat(*value)
        if kind in (_parser.ASSERT, _parser.ASSERT_NOT):
            self.sequence(value[1])  # its own loops count, but it takes no text
        if kind in (_parser.ATOMIC_GROUP, _parser.POSSESSIVE_REPEAT):
            # Nothing backtracks into it, so from outside it is one step.
            inner = self.sequence(value if kind is _parser.ATOMIC_GROUP else value[2])
            step = self.place(letter for place in inner.first for letter in self.accepts[place])
            return step._replace(
                empty=int(inner.empty or (kind is _parser.POSSESSIVE_REPEAT and not value[0]))
            )
        return _NOTHING

    def repeat(self, least: int, most: int, body: Any) -> _Part:
        if most > _UNROLLED and not (least == most <= 100 and len(set(body.getwidth())) == 1):
            once = self.sequence(body)
            self.link(once, once)
            return once._replace(empty=int(bool(once.empty or not least)))
        whole = _NOTHING
        for position in reversed(range(most)):
            whole = self.then(self.sequence(body), whole)
            if position >= least:
                whole = whole._replace(empty=max(whole.empty, 1))
        return whole

    def has_two_routes(self) -> bool:
        """Walks two routes at once over the same text, from where they part until they meet again."""

        @cache
        def ahead(place: int) -> set[int]:
            return _reachable([place], lambda at: self.follows[at], self.spend)

        def step(pair: tuple[int, int]) -> list[tuple[int, int]]:
            self.spend(len(self.follows[pair[0]]) * len(self.follows[pair[1]]))
            return [
                (one, other)
                for one, other in product(self.follows[pair[0]], self.follows[pair[1]])
                if not self.accepts[one].isdisjoint(self.accepts[other])
            ]

        for fork in [place for place, after in self.follows.items() if after.total() > 1]:
            parted = [
                (one, other)
                for one, other in step((fork, fork))
                if (one < other or (one == other and self.follows[fork][one] > 1)) and fork in ahead(one)
            ]
            if (fork, fork) in _reachable(parted, step, self.spend):
                return True
        return False


def _reachable(
    starts: Iterable[Hashable], step: Callable[[Any], Iterable[Any]], spend: Callable[[int], None]
) -> set[Any]:
    seen = set(starts)
    waiting = list(seen)
    while waiting:
        spend(1)
        new = set(step(waiting.pop())) - seen
        seen |= new
        waiting += new
    return seen

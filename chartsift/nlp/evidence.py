"""Looks up a note's mentions by name, state and place, for the two inferencers."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from chartsift.nlp.results import Mention
from chartsift.rules.references import STATES, Reference

Wanted = TypeVar("Wanted")
Fact = TypeVar("Fact")


class Query(NamedTuple):
    name: str
    required: int
    allowed: int
    place: str

    @classmethod
    def parse(cls, text: str, default_state: str = "") -> "Query":
        name, state, place = Reference.parse(text)
        return cls(name, *STATES[state or default_state], place or "sentence")


def parse_all(texts: list[str], default_state: str = "") -> list[Query]:
    return [Query.parse(text, default_state) for text in texts]


class Evidence:
    def __init__(self, mentions: Iterable[Mention]) -> None:
        self.by_name: dict[str, list[Mention]] = {}
        self._selected: dict[tuple[str, int, int], tuple[list[int], list[Mention]]] = {}
        for mention in mentions:
            self.by_name.setdefault(mention.concept, []).append(mention)

    def named(self, name: str) -> list[Mention]:
        return self.by_name.get(name, [])

    def select(self, query: Query, also_allowed: int = 0) -> tuple[list[int], list[Mention]]:
        """The starts of the mentions that answer a query, and those mentions, in order."""
        name, required, allowed, _ = query
        key = (name, required, allowed | also_allowed)
        if key not in self._selected:
            barred = ~key[2]
            chosen = [
                mention
                for mention in self.named(name)
                if mention.flags & required == required and not mention.flags & barred
            ]
            self._selected[key] = [mention.start for mention in chosen], chosen
        return self._selected[key]

    def around(self, query: Query, source: Mention, start: int, end: int) -> list[Mention]:
        """Within these offsets, the matches next to the source. They may share the source's flags."""
        starts, mentions = self.select(query, source.flags)
        at = source.start
        middle = bisect_left(starts, start if at < start else end if at > end else at)
        return [
            mention
            for mention in mentions[middle and middle - 1 : middle + 2]
            if start <= mention.start < end and (mention is not source or query.place == "here")
        ]


def satisfy(
    every: Sequence[Wanted],
    some: Sequence[Wanted],
    none: Sequence[Wanted],
    find: Callable[[Wanted], Sequence[Fact] | None],
) -> list[Fact] | None:
    """The facts that meet `all`, `any` and `none`, or None. `find` gives None where nothing answers."""
    facts: list[Fact] = []
    for wanted in every:
        if (found := find(wanted)) is None:
            return None
        facts += found
    if some:
        answers = [found for wanted in some if (found := find(wanted)) is not None]
        if not answers:
            return None
        facts += [fact for found in answers for fact in found]
    for wanted in none:
        if find(wanted) is not None:
            return None
    return facts


def distance(one: Mention, start: int, end: int) -> int:
    return max(one.start - end, start - one.end, 0)

"""Decides conditions and cases. Mention, document and episode rules are all decided by this.

What a condition is asked of differs: the words around a mention, a whole note, or an operation's
evidence. So the caller brings a `find` function, which gives the facts that answer one condition, or None.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from chartsift.rules import schema
from chartsift.rules.references import STATES, Reference, Requirements

AnyFact = TypeVar("AnyFact")
ANYTHING = -1  # a mask with every bit set


class Query(NamedTuple):
    """One condition: a name, the flags that a fact must have and may have, and where it is sought."""

    name: str
    required: int
    allowed: int
    place: str
    bit: int = ANYTHING  # set in the mask of what may be found, wherever this may be
    requirements: Requirements | None = None
    at_least: int = 1  # so many facts must answer it; of a named set, so many of its `any`
    members: "Members | None" = None  # of a named set

    @classmethod
    def parse(cls, text: str, default_state: str = "") -> "Query":
        name, state, place, requirements, at_least = Reference.parse(text)
        members = None
        if isinstance(text, schema.SetName):
            own = text.members
            members = parse_all(own.all), parse_all(own.any), parse_all(own.none)
        flags = STATES[state or default_state]
        return cls(name, *flags, place or "sentence", ANYTHING, requirements, at_least, members)

    def accepts(self, flags: int, value: float | None, attributes: Mapping[str, str]) -> bool:
        """Whether a fact of the right name, with these flags and details, answers it."""
        is_in_state = flags & (self.required | ~self.allowed) == self.required
        return is_in_state and (not self.requirements or self.requirements.are_met(value, attributes))

    @property
    def may_hold_unaided(self) -> bool:
        """Whether it can hold where nothing at all is found, as a set with only `none` does."""
        return self.members is not None and _may_hold_unaided(*self.members[:2])


Members = tuple[list[Query], list[Query], list[Query]]  # all, any and none


def _may_hold_unaided(every: list[Query], some: list[Query]) -> bool:
    return all(own.may_hold_unaided for own in every) and (
        not some or any(own.may_hold_unaided for own in some)
    )


def plain_queries(queries: Iterable[Query]) -> Iterator[Query]:
    """These queries, with each named set giving way to all that is in it."""
    for query in queries:
        if query.members is None:
            yield query
        else:
            yield from plain_queries(own for part in query.members for own in part)


def parse_all(texts: list[str], default_state: str = "") -> list[Query]:
    return [Query.parse(text, default_state) for text in texts]


def satisfy(
    every: Sequence[Query],
    some: Sequence[Query],
    none: Sequence[Query],
    find: Callable[[Query], Sequence[AnyFact] | None],
    possible: int = ANYTHING,
    at_least: int = 1,
) -> list[AnyFact] | None:
    """The facts that meet a case's `all`, `any` and `none`, or None if the case does not hold."""
    facts: list[AnyFact] = []
    for query in every:
        if (found := answer(query, find, possible) if query.members else find(query)) is None:
            return None
        facts += found
    for query in some:
        if query.bit & possible and (found := answer(query, find, possible)) is not None:
            facts += found
            at_least -= 1
    if some and at_least > 0:
        return None
    for query in none:
        if query.bit & possible and answer(query, find, possible) is not None:
            return None
    return facts


def answer(
    query: Query, find: Callable[[Query], Sequence[AnyFact] | None], possible: int = ANYTHING
) -> Sequence[AnyFact] | None:
    """The facts that meet one condition, which may be a named set. `find` is never asked for a set."""
    return satisfy(*query.members, find, possible, query.at_least) if query.members else find(query)


class Ruling(NamedTuple):
    """A label, the position of the case that gave it (None for the default), and the facts that met it."""

    label: str | None
    case: int | None
    facts: list[Any]


class Decider:
    """Gives a topic, an episode or one of their attributes its label. The first case that holds wins."""

    def __init__(self, name: str, rule: schema.Decision) -> None:
        self.name, self.rule, self._is_boolean = name, rule, rule.is_boolean
        self.cases = [(parse_all(case.all), parse_all(case.any), parse_all(case.none)) for case in rule.cases]
        self.reads = {query.name for case in self.cases for own in case for query in plain_queries(own)}
        self.by_default = Ruling(rule.default, None, [])
        # The names of which one must be present for any case to hold; None if a case needs nothing.
        self.needs = (
            None
            if any(_may_hold_unaided(every, some) for every, some, _ in self.cases)
            else {query.name for every, some, _ in self.cases for query in plain_queries(every + some)}
        )

    def decide(self, find: Callable[[Query], Sequence[Any] | None]) -> Ruling:
        for position, case in enumerate(self.cases):
            if (facts := satisfy(*case, find)) is not None:
                return Ruling(self.rule.cases[position].label, position, facts)
        return self.by_default

    def value(self, label: str | None) -> str | bool | None:
        """The label as a table holds it: a boolean where the labels are true and false."""
        return label == "true" if self._is_boolean else label


def case_name(kind: str, topic: str, case: int | None) -> str:
    """What the `rule` column calls a case, as in `documents.ssi.case1`."""
    return f"{kind}.{topic}.{'default' if case is None else f'case{case + 1}'}"

"""Decides conditions and cases. Mention, document and episode rules are all decided by this.

What a condition is asked of differs: the words around a mention, a whole note, or an operation's
evidence. So the caller brings a `find` function, which gives the facts that answer one condition, or None.
"""

from collections.abc import Callable, Sequence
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
    at_least: int = 1  # so many facts must answer it

    @classmethod
    def parse(cls, text: str, default_state: str = "") -> "Query":
        name, state, place, requirements, at_least = Reference.parse(text)
        return cls(
            name, *STATES[state or default_state], place or "sentence", ANYTHING, requirements, at_least
        )


def parse_all(texts: list[str], default_state: str = "") -> list[Query]:
    return [Query.parse(text, default_state) for text in texts]


def satisfy(
    every: Sequence[Query],
    some: Sequence[Query],
    none: Sequence[Query],
    find: Callable[[Query], Sequence[AnyFact] | None],
    possible: int = ANYTHING,
) -> list[AnyFact] | None:
    """The facts that meet a case's `all`, `any` and `none`, or None if the case does not hold."""
    facts: list[AnyFact] = []
    for query in every:
        if (found := find(query)) is None:
            return None
        facts += found
    is_met = not some
    for query in some:
        if query.bit & possible and (found := find(query)) is not None:
            facts += found
            is_met = True
    if not is_met:
        return None
    for query in none:
        if query.bit & possible and find(query) is not None:
            return None
    return facts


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
        self.reads = {query.name for case in self.cases for queries in case for query in queries}
        self.by_default = Ruling(rule.default, None, [])
        # The names of which one must be present for any case to hold; None if a case needs nothing.
        self.needs = (
            {query.name for every, some, _ in self.cases for query in every + some}
            if all(every or some for every, some, _ in self.cases)
            else None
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

"""Decides conditions and cases. Mention, document and episode rules are all decided by this.

What a condition is asked of differs: the words around a mention, a whole note, or an operation's
evidence. So the caller brings a `find` function, which answers one condition. Notes ask for all the
mentions or notes of a batch at once. A set of such askers is a number with one bit for each, so a case is
a few operations on sets. Episodes ask for one operation at a time, which is a set of one.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from chartsift.rules import schema
from chartsift.rules.references import STATES, Reference, Requirements

AnyFact = TypeVar("AnyFact")
# What `find` gave for each condition that was met, with the askers that it serves.
Facts = list[tuple[int, Any]]


class Query(NamedTuple):
    """One condition: a name, the flags that a fact must have and may have, and where it is sought."""

    name: str
    required: int
    allowed: int
    place: str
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
        return cls(name, *flags, place or "sentence", requirements, at_least, members)

    def accepts(self, flags: int, value: float | None, attributes: Mapping[str, str]) -> bool:
        """Whether a fact of the right name, with these flags and details, answers it."""
        is_in_state = flags & (self.required | ~self.allowed) == self.required
        return is_in_state and (not self.requirements or self.requirements.are_met(value, attributes))


Members = tuple[list[Query], list[Query], list[Query]]  # all, any and none


def plain_queries(queries: Iterable[Query]) -> Iterator[Query]:
    """These queries, with each named set giving way to all that is in it."""
    for query in queries:
        if query.members is None:
            yield query
        else:
            yield from plain_queries(own for part in query.members for own in part)


def parse_all(texts: list[str], default_state: str = "") -> list[Query]:
    return [Query.parse(text, default_state) for text in texts]


# For one condition and some askers, it gives at least those of them for which it holds, and their facts.
FindEach = Callable[[Query, int], tuple[int, Any]]


def satisfy_each(case: Members, find: FindEach, askers: int, at_least: int = 1) -> tuple[int, Facts]:
    """The askers for which a case's `all`, `any` and `none` hold, and the facts that meet them.

    `find` is never asked for a named set.
    """
    facts: Facts = []

    def ask(query: Query, facts: Facts) -> int:
        if query.members:
            met, found = satisfy_each(query.members, find, askers, query.at_least)
            facts += found
            return met
        met, fact = find(query, askers)
        if met := met & askers:
            facts.append((met, fact))
        return met

    every, some, none = case
    for query in every:
        askers = askers and ask(query, facts)
    if some and askers:
        enough = [askers] + [0] * at_least  # at each position, the askers that meet so many
        for query in some:
            met = ask(query, facts)
            for count in range(at_least if met else 0, 0, -1):
                enough[count] |= enough[count - 1] & met
        askers = enough[-1]
    for query in none:
        askers = askers and askers & ~ask(query, [])
    return askers, [(met & askers, fact) for met, fact in facts if met & askers]


def first_cases(cases: Sequence[Members], find: FindEach, askers: int) -> Iterator[tuple[int, int, Facts]]:
    """The position of each case that is the first to hold for some askers, with those and their facts."""
    for position, case in enumerate(cases):
        if not askers:
            return
        met, facts = satisfy_each(case, find, askers)
        if met:
            askers &= ~met
            yield position, met, facts


def _for_one(find: Callable[[Query], Sequence[Any] | None]) -> FindEach:
    return lambda query, _: ((found := find(query)) is not None, found)


def satisfy(
    every: list[Query],
    some: list[Query],
    none: list[Query],
    find: Callable[[Query], Sequence[AnyFact] | None],
) -> list[AnyFact] | None:
    """For one asker, the facts that meet a case, or None. `find` gives those of one condition, or None."""
    holds, facts = satisfy_each((every, some, none), _for_one(find), 1)
    return [fact for _, found in facts for fact in found] if holds else None


def answer(query: Query, find: Callable[[Query], Sequence[AnyFact] | None]) -> list[AnyFact] | None:
    """For one asker, the facts that meet one condition, which may be a named set."""
    return satisfy([query], [], [], find)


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
        self.labels = [*(case.label for case in rule.cases), rule.default]  # so that -1 gives the default

    def decide(self, find: Callable[[Query], Sequence[Any] | None]) -> Ruling:
        """For one asker."""
        for position, _, facts in first_cases(self.cases, _for_one(find), 1):
            return Ruling(self.labels[position], position, [fact for _, found in facts for fact in found])
        return Ruling(self.rule.default, None, [])

    def value(self, label: str | None) -> str | bool | None:
        """The label as a table holds it: a boolean where the labels are true and false."""
        return label == "true" if self._is_boolean else label


def case_name(kind: str, topic: str, case: int | None) -> str:
    """What the `rule` column calls a case, as in `documents.ssi.case1`."""
    return f"{kind}.{topic}.{'default' if case is None else f'case{case + 1}'}"

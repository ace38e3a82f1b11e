"""How a condition is spelled: `2 of name:state@place >= 38 with side=left`, of which only the name is needed.

The name is a concept, a mention rule, a set of conditions, `section.NAME`, `note_type.NAME` or a verdict
such as `ssi.positive`.
"""

import operator
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from chartsift.rules.schema import FLAGS

BITS = {flag: 1 << position for position, flag in enumerate(FLAGS)}
NEGATED, UNCERTAIN, HISTORICAL, HYPOTHETICAL, FAMILY = BITS.values()
EVERY_FLAG = sum(BITS.values())

# For each state: the flags that a mention must have, and those that it may have.
STATES = {
    "": (0, 0),
    "negated": (NEGATED, NEGATED | UNCERTAIN),
    "uncertain": (UNCERTAIN, UNCERTAIN),
    "historical": (HISTORICAL, HISTORICAL),
    "hypothetical": (HYPOTHETICAL, EVERY_FLAG),
    "family": (FAMILY, EVERY_FLAG),
    "possible": (0, UNCERTAIN),
    "ever": (0, HISTORICAL),
    "actual": (0, NEGATED | UNCERTAIN | HISTORICAL),
    "any": (0, EVERY_FLAG),
}
PLACES = ("here", "phrase", "before", "sentence", "nearby", "section", "earlier", "later", "note")

NOTE_TYPE = "note_type."  # the start of a name that stands for a type of note
NO_VALUE = "none"  # what a test calls an attribute that is not set
_COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_COMPARISON = rf"\s*({'|'.join(_COMPARISONS)})\s*(-?\d+(?:\.\d+)?)"
_ATTRIBUTE = r"(\w+)\s*(!?=)\s*([^\s|]+(?:\|[^\s|]+)*)"
_CONDITION = re.compile(
    rf"(?:(?P<count>\d{{1,4}}) of )?(?P<named>[\w.:@]+)(?P<comparisons>(?:{_COMPARISON})*)"
    rf"(?P<attributes> with {_ATTRIBUTE}(?: and {_ATTRIBUTE})*)?"
)


class Requirements(NamedTuple):
    """What a condition asks of a fact's value and attributes."""

    comparisons: tuple[tuple[str, float], ...]  # each a sign and a number
    attributes: tuple[tuple[str, bool, frozenset[str]], ...]  # the name, whether it is among them, the values

    def are_met(self, value: float | None, attributes: Mapping[str, str], codes: Sequence[str] = ()) -> bool:
        """A fact without a value meets no comparison. One with several codes has each of them."""
        return all(
            value is not None and _COMPARISONS[sign](value, number) for sign, number in self.comparisons
        ) and all(
            values.isdisjoint(codes if codes and name == "code" else [attributes.get(name, NO_VALUE)])
            != wanted
            for name, wanted, values in self.attributes
        )


class Reference(NamedTuple):
    """The parts of a condition. What cannot be read stays in the name, where checking reports it."""

    name: str
    state: str
    place: str
    requirements: Requirements | None = None
    at_least: int = 1

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(text: str) -> "Reference":
        parts = _CONDITION.fullmatch(text)
        named, _, place = (parts["named"] if parts else text).partition("@")
        name, _, state = named.partition(":")
        if not parts:
            return Reference(name, state, place)
        comparisons = [
            (sign, float(number)) for sign, number in re.findall(_COMPARISON, parts["comparisons"])
        ]
        attributes = [
            (attribute, sign == "=", frozenset(values.split("|")))
            for attribute, sign, values in re.findall(_ATTRIBUTE, parts["attributes"] or "")
        ]
        asked = Requirements(tuple(comparisons), tuple(attributes)) if comparisons or attributes else None
        return Reference(name, state, place, asked, max(int(parts["count"] or 1), 1))


def handed_down(outer: str, member: str) -> str:
    """A member of a named set, with the state, place and tests that stand after the set's name.

    The member's own state and place win, and the tests of both must be met.
    """
    theirs, own = _CONDITION.fullmatch(outer), _CONDITION.fullmatch(member)
    if not theirs or not own or "." in own["named"]:  # a section, a type or a verdict has none of these
        return member
    wider, (name, state, place, *_) = Reference.parse(outer), Reference.parse(member)
    state, place = state or wider.state, place or wider.place
    tests = " and ".join(
        parts["attributes"].removeprefix(" with ") for parts in (own, theirs) if parts["attributes"]
    )
    named = name + (state and f":{state}") + (place and f"@{place}")
    count = member[: own.start("named")]
    return count + named + own["comparisons"] + theirs["comparisons"] + (tests and f" with {tests}")


def bits_of(flags: list) -> int:
    return sum({BITS[flag] for flag in flags})

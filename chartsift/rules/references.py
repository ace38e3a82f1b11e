"""How a condition names evidence: `name`, `name:state`, `name@place`, `section.name` or `topic.label`."""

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


class Reference(NamedTuple):
    name: str
    state: str
    place: str

    @classmethod
    def parse(cls, text: str) -> "Reference":
        named, _, place = text.partition("@")
        name, _, state = named.partition(":")
        return cls(name, state, place)


def bits_of(flags: list) -> int:
    return sum({BITS[flag] for flag in flags})

"""The words that several kinds of rule share: flags, examples, conditions and cases."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field

from chartsift.config import Settings

Flag = Literal["negated", "uncertain", "historical", "hypothetical", "family"]
FLAGS: tuple[Flag, ...] = get_args(Flag)


def as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def as_word(value: Any) -> Any:
    """A truth value in any of YAML's spellings, as "true" or "false"."""
    word = str(value).lower() if isinstance(value, str | bool) else value
    return "true" if word in ("yes", "on") else "false" if word in ("no", "off") else word


# One value may stand without brackets.
Texts = Annotated[list[str], BeforeValidator(as_list)]
Flags = Annotated[list[Flag], BeforeValidator(as_list)]
Day = Annotated[int, Field(ge=-36_500, le=36_500)]


class Example(Settings):
    text: str
    expect: Texts = Field(description="What the text must give; [] means that this rule does not fire.")
    target: str | None = Field(
        default=None, description="For a cue or section: the words whose flags are expected."
    )
    note_time: datetime | None = None
    note_type: str | None = None


class Rule(Settings):
    description: str = ""
    examples: list[Example] = []


class Conditions(Settings):
    all: Texts = []
    any: Texts = []
    none: Texts = []


class NamedConditions(Conditions):
    description: str = ""


class SetName(str):
    """A condition that names a set under `conditions`. A loaded pack has these in place of plain text."""

    members: Conditions


def plain_conditions(texts: list[str], with_none: bool = True) -> Iterator[str]:
    """These conditions, with each named set giving way to all that is in it."""
    for text in texts:
        if isinstance(text, SetName):
            own = text.members
            yield from plain_conditions(own.all + own.any + (own.none if with_none else []), with_none)
        else:
            yield text


def names_in_conditions(conditions: Iterable[str]) -> list[str]:
    return [name for text in conditions for name in re.findall(r"^(?:\d+ of )?([\w.]+)", text)]


class Case(Conditions):
    name: str | None = Field(default=None, description="What explanations and the evidence call this case.")
    label: str


class Decision(Settings):
    cases: list[Case]
    default: str | None = None

    @property
    def labels(self) -> list[str]:
        named = [case.label for case in self.cases] + ([self.default] if self.default else [])
        return list(dict.fromkeys(named))

    @property
    def wanted(self) -> list[str]:
        """The conditions that speak for one of its cases, with named sets written out."""
        texts = [text for case in self.cases for text in case.all + case.any]
        return list(plain_conditions(texts, with_none=False))

    def name_of(self, case: int | None) -> str | None:
        """The name of the case at this position, if it has one. The default has none."""
        return None if case is None else self.cases[case].name

    @property
    def is_boolean(self) -> bool:
        return set(self.labels) <= {"true", "false"}

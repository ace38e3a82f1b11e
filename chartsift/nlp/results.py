"""What the stages find in a note. All offsets index the original text."""

from bisect import bisect_right
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from chartsift.rules.conditions import Ruling, case_name
from chartsift.rules.references import (
    BITS,
    FAMILY,
    HISTORICAL,
    HYPOTHETICAL,
    NEGATED,
    UNCERTAIN,
    Requirements,
)


class Section(NamedTuple):
    start: int
    heading_end: int
    name: str | None  # None under a heading that the pack does not know, or under none


class Modifier(NamedTuple):
    """A cue, or a section heading, that changed a mention's flags; and how far it reaches."""

    kind: str  # "cues" or "sections", as in the pack
    rule: str
    start: int
    end: int
    scope_start: int
    scope_end: int
    sets: int
    clears: int


class Details(NamedTuple):
    """What a mention says beyond its concept and flags: how much, which code, where and so on."""

    value: float | None = None
    unit: str | None = None
    code: str | None = None
    attributes: Mapping[str, str] = {}  # shared between mentions, so replaced and never changed
    concept_id: int | None = None  # OMOP's id for `code`
    more_codes: tuple[tuple[str, int | None], ...] = ()  # a term's further codes, each with its id

    @property
    def codes(self) -> list[str]:
        """Every code, `code` first."""
        return list(dict.fromkeys([self.code, *(code for code, _ in self.more_codes)])) if self.code else []

    def meet(self, requirements: Requirements) -> bool:
        return requirements.are_met(self.value, self.attributes, self.codes)

    def with_code_of(self, other: "Details") -> "Details":
        """These details with the code of others as well, unless they have it."""
        new = other.code, other.concept_id
        if not other.code or new == (self.code, self.concept_id) or new in self.more_codes:
            return self
        return self._replace(more_codes=(*self.more_codes, (other.code, other.concept_id)))

    def further_rows(self) -> list["Details"]:
        """A mention has a row for each code in a table. These are the details of all but its first row."""
        return [self._replace(code=code, concept_id=own, more_codes=()) for code, own in self.more_codes]


NO_DETAILS = Details()


class Dating(NamedTuple):
    """What an episode rule needs to place a finding in time."""

    onset: datetime | None = None  # the date that the note gives for the finding
    postop_day: int | None = None  # the postoperative day that the note gives for it
    fingerprint: str | None = None  # of its sentence, by which copied text is known
    sentence: str | None = None
    passage: str | None = None  # the words around it, by which templates are known


@dataclass(slots=True)
class Mention:
    """A span of a note that names a concept, or from which a mention rule concluded one."""

    start: int
    end: int
    concept: str
    head: int  # where the last part of a gapped term starts, so that a cue in the gap counts
    flags: int = 0
    sentence: int = 0
    section: str | None = None
    modifiers: tuple[Modifier, ...] = ()
    support: tuple["Mention", ...] = ()  # if inferred: its source, then what met the conditions
    case: int | None = None  # if inferred by a rule with cases: the position of the one that held
    details: Details = NO_DETAILS
    dating: Dating = Dating()  # noqa: RUF009 (it is a tuple)
    taken: tuple[tuple[str, "Mention"], ...] = ()  # each attribute that `takes` filled, and what gave it
    twin: int = 0  # a mention is repeated for each further value in "left and right"; these count from 1

    negated = property(lambda self: bool(self.flags & NEGATED))
    uncertain = property(lambda self: bool(self.flags & UNCERTAIN))
    historical = property(lambda self: bool(self.flags & HISTORICAL))
    hypothetical = property(lambda self: bool(self.flags & HYPOTHETICAL))
    family = property(lambda self: bool(self.flags & FAMILY))

    @property
    def flag_names(self) -> list[str]:
        return [name for name, bit in BITS.items() if self.flags & bit]

    @property
    def rule(self) -> str:
        return f"{'mentions' if self.support else 'concepts'}.{self.concept}"

    def grounds(self, listed: Container[int]) -> list["Mention"]:
        """The mentions that this one came from. One whose `id` is not listed gives way to its own grounds."""
        return [
            found for own in self.support for found in ([own] if id(own) in listed else own.grounds(listed))
        ]

    def cue(self, text: str) -> str | None:
        """The rule and the words behind each flag, as in `absent: no`. `text` is that of the note."""
        if not self.modifiers:
            return None
        return "; ".join(
            f"{cue.rule}: {' '.join(text[cue.start : cue.end].split())}" for cue in self.modifiers
        )


def in_order(mention: Mention) -> tuple[int, int]:
    return mention.start, -mention.end


@dataclass(slots=True)
class Verdict:
    """A note's label for one topic."""

    topic: str
    label: str
    evidence: list[Mention]
    attributes: dict[str, str | bool | None]
    rulings: dict[str, Ruling]  # how the topic, and then each of its attributes, was decided
    dating: Dating = Dating()  # noqa: RUF009 (it is a tuple)

    @property
    def case(self) -> int | None:
        """The position of the case that held; None for the default."""
        return self.rulings[self.topic].case

    @property
    def onset(self) -> datetime | None:
        return self.dating.onset

    @property
    def rule(self) -> str:
        return case_name("documents", self.topic, self.case)


@dataclass(slots=True)
class ParsedNote:
    """A note and all that the stages have found in it so far."""

    text: str
    note_time: datetime | None = None
    sections: list[Section] = field(default_factory=lambda: [Section(0, 0, None)])  # each runs to the next
    sentence_starts: list[int] = field(default_factory=lambda: [0])
    lead_ins: dict[int, int] = field(default_factory=dict)  # from a list item's sentence to its lead-in's
    mentions: list[Mention] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    note_type: str | None = None
    types: frozenset[str] = frozenset()  # the pack's names for that type, as in note_type.radiology

    @property
    def sentences(self) -> list[tuple[int, int]]:
        return [self.sentence_span(index) for index in range(len(self.sentence_starts))]

    def sentence_span(self, index: int) -> tuple[int, int]:
        """With the white space that follows the sentence."""
        starts = self.sentence_starts
        return starts[index], starts[index + 1] if index + 1 < len(starts) else len(self.text)

    def section_span(self, offset: int) -> tuple[int, int]:
        sections = self.sections
        after = bisect_right(sections, offset, key=lambda section: section.start)
        return sections[after - 1].start, sections[after].start if after < len(sections) else len(self.text)

"""The rules that read one note: sections, concepts, cues, attributes, mention rules and topics."""

import re
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from chartsift.config import Settings
from chartsift.rules.schema.common import (
    Case,
    Conditions,
    Decision,
    Example,
    Flags,
    Rule,
    Texts,
    as_word,
)
from chartsift.rules.units import Scale
from chartsift.windows import Duration

PLAIN_NUMBER = "number"  # the `value` of a concept that takes its number as written


class Patterns(Rule):
    terms: Texts = Field(default=[], description="Phrases, with $list, (a|b), stem* and ..3 for a gap.")
    regex: Texts = Field(default=[], description="Regular expressions; letter case is ignored.")
    unless: Texts = Field(default=[], description="Phrases within which this rule does not match.")


class Take(NamedTuple):
    """An entry of `takes`: `side`, `side from incision` or `specimen from words of culture`."""

    attribute: str
    part: str | None  # words, code or name; None for the partner's own value of the attribute
    partner: str | None

    @classmethod
    def parse(cls, text: str) -> "Take":
        parts = re.fullmatch(r"(\w+) from (?:(words|code|name) of )?(.+)", text)
        return cls(*parts.groups()) if parts else cls(text, None, None)


class AttributeValue(Settings):
    description: str = ""
    terms: Texts = []
    regex: Texts = []
    unless: Texts = []


class Attribute(Settings):
    """Something that a mention can have, such as a side, and the words for each of its values."""

    description: str = ""
    values: dict[str, AttributeValue] = {}
    look_back: int = Field(
        default=0, ge=0, le=100, description="Earlier sentences to search when the sentence has no value."
    )
    whole_note: bool = Field(
        default=False, description="As a last resort, the note's value if the whole note names only one."
    )
    ignores: Flags = Field(
        default=[], description="A value with one of these flags only counts for a mention that shares it."
    )
    fields: Texts = Field(
        default=[], description="Labels, such as Location, whose row gives the value of the rows below it."
    )


class Giving(Settings):
    constants: dict[str, str] = Field(
        default={}, alias="with", description="Attributes to set, as in {level: deep}."
    )


class Taking(Giving):
    takes: Texts = Field(
        default=[],
        description='Attributes to fill from the text (side) or from a partner ("side from incision").',
    )


class Concept(Patterns, Taking):
    dictionary: Texts = Field(
        default=[], description="Tables of literal terms, with the columns term, code and perhaps concept_id."
    )
    case_sensitive: Annotated[Literal["true", "false", "acronyms"], BeforeValidator(as_word)] = Field(
        default="false", description="Whether the terms' letter case counts; acronyms: only in ALL or pH."
    )
    accent_sensitive: bool = Field(default=False, description="Whether the terms' accents count.")
    sets: Flags = Field(default=[], description="Flags that every mention of the concept has.")
    internal: bool = Field(
        default=False, description="Only mention rules read it: it has no context and no rows."
    )
    exclusive: bool = Field(
        default=False, description="Where mentions of exclusive concepts overlap, only the longest stays."
    )
    counts_as: str | None = Field(
        default=None, description="Its mentions are reported under this other concept's name."
    )
    value: str | None = Field(default=None, description='The measure whose number it takes, or "number".')
    needs_value: bool = Field(default=False, description="A match without a value is no mention.")
    in_blood: bool = Field(default=False, description="A result from another fluid is no value.")
    includes: Texts = Field(default=[], description='Values of other concepts that count, as "temp > 38".')

    @property
    def own_matching(self) -> dict[str, bool]:
        """Whether it uses each of the settings that only chartsift's matcher knows."""
        keys = ("dictionary", "case_sensitive", "accent_sensitive")
        return {key: getattr(self, key) not in ([], "false", False) for key in keys}


class PackMeasure(Scale):
    description: str = ""
    slips: Texts = Field(default=[], description="Units written by mistake; the number is read without them.")
    is_size: bool = Field(default=False, description='Needs a unit, and takes the 3 of "a 2 x 3 cm mass".')


ValueRole = Literal[
    "fillers", "links", "series", "conjunctions", "asides", "labels", "upper_bounds", "lower_bounds",
    "references", "weak_references", "instructions", "thresholds", "other_names", "time_units",
    "other_units", "other_specimens", "blood", "not_patient", "distances", "in_order",
]  # fmt: skip


class SectionRule(Patterns, Giving):
    sets: Flags = Field(default=[], description="Flags for every mention in the section.")
    keeps: Texts = Field(default=[], description="Sub-headings that do not end the section.")
    until: Texts = Field(default=[], description="Phrases that end the section before the next heading.")
    anywhere: bool = Field(
        default=False,
        description="As in medspaCy: a heading even in running text, which only a known heading ends.",
    )


class Cue(Patterns, Giving):
    """Without `sets`, `clears`, `with` or `stops` it is a pseudo cue, which hides the cues inside it."""

    sets: Flags = []
    clears: Flags = Field(default=[], description="Flags that do not hold where this cue applies.")
    stops: Flags = Field(default=[], description="Ends the scope of cues that set or clear these flags.")
    until: Texts = Field(default=[], description="Phrases that end the scope of this cue alone.")
    direction: Literal["forward", "backward", "both", "between"] | None = Field(
        default=None, description="By default a cue acts forward, and a terminator stops both directions."
    )
    scope: Literal["phrase", "list", "sentence", "passage", "note"] = "list"
    reach: int | None = Field(
        default=None, ge=1, le=1000, description="A target starts within this many words."
    )
    at: Literal["start", "end", "both", "item"] | None = Field(
        default=None,
        description="Only at this edge of a phrase; both: a whole sentence; item: before a checklist's item.",
    )
    inside: bool = Field(default=False, description="Also applies to mentions within its own words.")
    outside_sections: bool = Field(default=False, description="Only where no known section is open.")
    only: Texts = Field(default=[], description="The only concepts that the cue applies to.")
    skips: Texts = Field(default=[], description="Concepts that the cue does not apply to.")
    older_than: Duration | None = Field(
        default=None, description="Matches dates more than this before the note."
    )
    newer_than: Duration | None = Field(
        default=None, description="Matches dates at most this before the note."
    )

    @property
    def acts(self) -> bool:
        """Whether it changes mentions itself, as a terminator or a pseudo cue does not."""
        return bool(self.sets or self.clears or self.constants)


class MentionConditions(Conditions, Giving):
    is_: Texts = Field(default=[], alias="is", description="The source's words are also one of these.")
    is_not: Texts = Field(default=[], description="The source's words are none of these.")
    about: Texts = Field(default=[], description="The nearest of these and the rivals must be one of these.")
    rivals: Texts = []
    look_back: int = Field(
        default=0, ge=0, le=100, description="Earlier sentences in which `about` also looks."
    )

    @model_validator(mode="after")
    def _rivals_need_about(self) -> Self:
        if (self.rivals or self.look_back) and not self.about:
            raise ValueError('"rivals" and "look_back" only qualify "about"; add it')
        return self


class MentionCase(MentionConditions):
    name: str | None = Field(default=None, description="What explanations and the evidence call this case.")
    examples: list[Example] = []


class MentionRule(Rule, MentionConditions, Taking):
    source: Texts = Field(alias="from", min_length=1)
    cases: list[MentionCase] = Field(default=[], description="If given, one of these must hold as well.")
    sets: Flags = Field(default=[], description="Flags added to those of the source mention.")
    internal: bool = Field(default=False, description="Only other mention rules read it: it has no rows.")


class DocumentCase(Case):
    examples: list[Example] = []


class DocumentDecision(Decision):
    cases: list[DocumentCase]  # type: ignore[assignment]


class Topic(Rule, DocumentDecision):
    default: str = "negative"
    attributes: dict[str, DocumentDecision] = {}
    not_onset: Texts = Field(
        default=[], description="A date that is nearer to one of these does not date the onset."
    )
    onset_wording: Texts = Field(
        default=[], description="If given, a date in another phrase than the evidence needs one of these."
    )


class LayoutWords(Settings):
    """The words of a language that show where its sentences, clauses and lists end."""

    abbreviations: Texts = Field(default=[], description="A full stop after these ends no sentence.")
    continues: Texts = Field(default=[], description="A line that ends in one of these runs on.")
    resumes: Texts = Field(
        default=[], description="A line that starts with one of these carries on the last."
    )
    answers: Texts = Field(default=[], description="These stay with the question or field before them.")
    verbs: Texts = Field(default=[], description="A list item that holds one of these is a new clause.")
    openers: Texts = Field(
        default=[], description="So is one that starts with these, unless an 'or' follows."
    )
    conjunctions: Texts = Field(default=[], description="Like a comma, these part list items.")
    alternatives: Texts = Field(default=[], description="These close a list, as 'or' does.")
    contrasts: Texts = Field(default=[], description="Like a semicolon, these part clauses, as 'but' does.")
    rows: Texts = Field(default=[], description="Labels of flowsheet rows, which stay with their values.")
    subject_rows: Texts = Field(default=[], description="Labels of rows that say what later rows describe.")
    blocks: Texts = Field(default=[], description="A line that starts with one of these heads its rows.")
    block_marks: Texts = Field(default=[], description="So does a line that ends with one of these.")

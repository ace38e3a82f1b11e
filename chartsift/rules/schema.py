"""What a rule pack may say. docs/rules.md is the reference for authors."""

import re
from collections.abc import Container, Iterable, Iterator
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from chartsift.config import Settings
from chartsift.formats import known_format
from chartsift.rules.units import Scale
from chartsift.windows import Duration, Window

FORMAT = 1
PLAIN_NUMBER = "number"  # the `value` of a concept that takes its number as written
# What conditions in an episode rule can name besides the pack's own rules.
EVENT_SOURCES = ("cultures", "drugs", "imaging", "encounters", "diagnoses", "patients", "operations")
THIS_OPERATION, BASELINE = "this_operation", "baseline"
FOLLOWED_UP, OPENS_NOTE = "followed_up", "opens_note"  # attributes that only an episode rule knows

Flag = Literal["negated", "uncertain", "historical", "hypothetical", "family"]
FLAGS: tuple[Flag, ...] = get_args(Flag)


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _as_word(value: Any) -> Any:
    """A truth value in any of YAML's spellings, as "true" or "false"."""
    word = str(value).lower() if isinstance(value, str | bool) else value
    return "true" if word in ("yes", "on") else "false" if word in ("no", "off") else word


# One value may stand without brackets.
Texts = Annotated[list[str], BeforeValidator(_as_list)]
Flags = Annotated[list[Flag], BeforeValidator(_as_list)]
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
    case_sensitive: Annotated[Literal["true", "false", "acronyms"], BeforeValidator(_as_word)] = Field(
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


def _names(conditions: Iterable[str]) -> list[str]:
    return [name for text in conditions for name in re.findall(r"^(?:\d+ of )?([\w.]+)", text)]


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


class EpisodeAttribute(Decision):
    window: Window | None = Field(default=None, description="Also reads the notes in this window.")


class OtherWindow(Conditions):
    """A window that replaces the usual one for some procedures and some evidence."""

    categories: Texts = Field(default=[], description="The operation's category is one of these, or")
    procedures: Texts = Field(default=[], description="its name holds one of these phrases")
    unless: Texts = Field(default=[], description="and none of these.")
    window: Window


class EpisodeFinding(Settings):
    """Evidence as it bears on an operation: which rows, from when on, and in which role."""

    description: str = ""
    source: Texts = Field(alias="from", min_length=1, description="Mention rules, verdicts or events.")
    role: Literal["infection", "support", "background"] = Field(
        default="infection",
        description="An infection belongs to one operation. Support goes with it, but opens none. "
        "Background counts for every operation whose window holds it.",
    )
    after: Duration | None = Field(default=None, description="It counts from this long after the operation.")
    window: Window | None = Field(default=None, description="In place of the operation's own window.")
    unless: Texts = Field(default=[], description="Phrases that rule an event out by its name or specimen.")
    measure: Literal["days", "course", "consecutive"] | None = Field(
        default=None, description="Gives events a value: all their days in the window, or each run's length."
    )
    heralds: Duration | None = Field(
        default=None, description="It dates the onset of an infection that follows this soon."
    )
    bears_out: bool = Field(default=False, description="Near a shared passage, it shows that someone acted.")
    filled_in: bool = Field(default=False, description="Its words are results, and so never a template.")
    dismissed_by: Texts = Field(default=[], description="Findings that cancel this one if they soon follow.")
    dismissed_within: Duration | None = Field(default=None, description="By default, `same_infection`.")


class ExampleNote(Settings):
    day: Day
    text: str
    note_type: str | None = None


class ExampleOperation(Settings):
    day: Day
    procedure: str | None = None


class ExampleEvent(Settings):
    day: Day
    concept: str = Field(description="A table and a group, such as imaging.ct.")
    text: str = Field(default="", description="Its name, or a culture's specimen.")
    days: int = Field(default=1, ge=1, le=1000, description="How many days it lasts.")


class EpisodeExample(Settings):
    operations: list[Day | ExampleOperation] = Field(
        default=[0], min_length=1, description="The day of each operation, or its day and procedure."
    )
    procedure: str | None = None
    notes: list[ExampleNote] = []
    events: list[ExampleEvent] = []
    expect: Texts = Field(description="The label of each operation, and attributes such as depth.deep.")


class EpisodeCase(Case):
    within: Duration | None = Field(default=None, description="Its evidence lies this close together.")
    examples: list[EpisodeExample] = []


class EpisodeRule(Decision):
    description: str = ""
    default: str = "negative"
    cases: list[EpisodeCase]  # type: ignore[assignment]
    no_record: str | None = Field(default=None, description="The label where the window holds no record.")
    window: Window
    other_windows: list[OtherWindow] = []
    findings: dict[str, EpisodeFinding] = {}
    weights: dict[str, float] = Field(
        default={}, description="What the baseline, each label and each finding add to the score's log-odds."
    )
    same_infection: Duration = Field(
        default="14d", description="Evidence this close together is one infection."
    )
    copied_within: Duration = Field(default="180d", description="A sentence seen again this soon was copied.")
    copied_across: Duration | None = Field(
        default=None, description="In place of `copied_within`, where an operation was done in between."
    )
    treatments: Texts = Field(default=[], description="Procedures that treat an infection.")
    too_soon: Duration = Field(default="1d", description="No infection shows this soon after its operation.")
    treatment_lag: Duration = Field(
        default="7d", description="An infection first named this soon after a treatment is what led to it."
    )
    still_named: Duration = Field(
        default="4d",
        description="An infection from before any operation goes on while it is named this often.",
    )
    attributes: dict[str, EpisodeAttribute] = {}
    examples: list[EpisodeExample] = []

    def all_findings(
        self, topic: str, labels: list[str], mentions: Container[str]
    ) -> dict[str, EpisodeFinding]:
        """Its `findings`, and one for each mention, verdict or event that its conditions name directly."""
        holders = [
            *self.cases,
            *self.other_windows,
            *(c for own in self.attributes.values() for c in own.cases),
        ]
        texts = plain_conditions([text for own in holders for text in own.all + own.any + own.none])
        findings = dict(self.findings)
        for name in [*_names(texts), *([] if self.findings else [f"{topic}.{label}" for label in labels])]:
            is_event = name.partition(".")[0] in EVENT_SOURCES
            if name not in findings and (is_event or name in mentions or name.startswith(f"{topic}.")):
                role = "background" if is_event else "infection"
                findings[name] = EpisodeFinding.model_validate(
                    {"from": name, "role": role, "heralds": None if self.findings else self.same_infection}
                )
        return findings


BodySite = Literal[
    "head", "meninges", "eye", "neck", "chest", "breast", "abdomen", "groin",
    "spine", "hip", "knee", "shoulder", "arm", "leg"
]  # fmt: skip
BodySites = Annotated[list[BodySite], BeforeValidator(_as_list)]


class ProcedureExample(Settings):
    name: str = Field(description="A procedure's name or code.")
    expect: Texts = Field(description="Any of: a category, no_category, no_operation, left, right, no_side.")
    sites: BodySites | None = None


class ProcedureRule(Settings):
    """Names and codes of procedures, and what they tell. docs/operations.md is the reference."""

    description: str = ""
    terms: Texts = Field(default=[], description="Words in any order; those in brackets stay together.")
    hints: Texts = Field(default=[], description="Terms that count only if the name has none of `unless`.")
    starts: Texts = Field(default=[], description="Hints that settle a name which starts with them.")
    unless: Texts = []
    icd10pcs: Texts = Field(default=[], description="How codes start, with ? and [A-C] for a character.")
    icd9: Texts = Field(default=[], description="How procedure codes start, with ? and [1-3] for a digit.")
    cpt: Texts = Field(default=[], description="Codes, and ranges such as 44140-44160.")
    codes: dict[str, str] | str = Field(
        default={}, description="Your own codes or names, each with a category or entry; or a CSV of them."
    )
    category: str | None = None
    rank: int | None = Field(default=None, description="Of several procedures on one trip, the lowest wins.")
    sites: BodySites = Field(default=[], description="Where an infection can show, the main incision first.")
    secondary_sites: BodySites = Field(default=[], description="Those of a donor or second incision.")
    organ_space_site: str | None = None
    side: Literal["left", "right", "both"] | None = None
    ignores_side: bool | None = Field(default=None, description="The side says nothing of the incision.")
    operation: bool = Field(default=True, description="False for what is no operation, such as imaging.")
    examples: list[ProcedureExample] = []


class TemplateRules(Settings):
    """Guides and overrules what a run learns about text that many patients share."""

    ignore: Texts = Field(default=[], description="A sentence that holds one of these is a template.")
    count: Texts = Field(default=[], description="A sentence that holds one of these never is.")
    specific: Texts = Field(
        default=[], description="Words that make a shared passage more likely to be true."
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


class PackFile(Settings):
    format: Annotated[int, known_format("pack", FORMAT)] = FORMAT
    name: str = ""
    description: str = ""
    extends: Texts = []
    lists: dict[str, Texts] = {}
    layout: LayoutWords = LayoutWords()
    note_types: dict[str, Texts] = {}
    attributes: dict[str, Attribute] = {}
    conditions: dict[str, NamedConditions] = {}
    sections: dict[str, SectionRule] = {}
    measures: dict[str, PackMeasure] = {}
    unit_words: dict[str, Texts] = Field(default={}, description="Other spellings of each word of a unit.")
    value_words: dict[ValueRole, Texts] = {}
    concepts: dict[str, Concept] = {}
    cues: dict[str, Cue] = {}
    mentions: dict[str, MentionRule] = {}
    documents: dict[str, Topic] = {}
    episodes: dict[str, EpisodeRule] = {}
    procedures: dict[str, ProcedureRule] = {}
    templates: TemplateRules = TemplateRules()
    examples: list[Example] = Field(default=[], description="Examples for the pack as a whole.")

    @cached_property
    def mention_attributes(self) -> list[str]:
        """The names of the attributes that a mention can have. Each is a column of the mentions table."""
        taking: list[Taking] = [*self.concepts.values(), *self.mentions.values()]
        cases = [case for rule in self.mentions.values() for case in rule.cases]
        giving: list[Giving] = [*self.sections.values(), *self.cues.values(), *taking, *cases]
        given = [name for rule in giving for name in rule.constants]
        taken = [Take.parse(text).attribute for rule in taking for text in rule.takes]
        return list(dict.fromkeys([*self.attributes, *given, *taken]))

    @cached_property
    def episode_findings(self) -> dict[str, dict[str, EpisodeFinding]]:
        """For each episode rule, all that it reads of the evidence."""
        mentions = {*self.concepts, *self.mentions}
        return {
            topic: rule.all_findings(topic, self.documents[topic].labels, mentions)
            for topic, rule in self.episodes.items()
        }

    @cached_property
    def internal(self) -> frozenset[str]:
        """The concepts and mention rules that results leave out. None is evidence for a verdict."""
        decisions = [
            rule for topic in self.documents.values() for rule in (topic, *topic.attributes.values())
        ]
        read = [text for rule in decisions for case in rule.cases for text in case.all + case.any + case.none]
        rules: dict[str, Concept | MentionRule] = {**self.concepts, **self.mentions}
        marked = frozenset(name for name, rule in rules.items() if rule.internal)
        read += [
            text
            for own in self.episode_findings.values()
            for finding in own.values()
            for text in finding.source
        ]
        return marked.difference(_names(plain_conditions(read)))


# The keys of a pack whose entries have names, by which an extending pack changes them.
KINDS = (
    *("lists", "templates", "layout", "note_types", "attributes", "conditions", "measures", "value_words"),
    *("sections", "concepts", "cues", "mentions", "documents", "episodes", "procedures"),
)

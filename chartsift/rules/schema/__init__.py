"""What a rule pack may say. docs/rules.md is the reference for authors.

This module has the pack as a whole, and offers the rules of `notes` and `episodes` to other packages.
"""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from chartsift.config import Settings
from chartsift.formats import known_format
from chartsift.rules.schema.common import (
    FLAGS,
    Conditions,
    Decision,
    Example,
    Flag,
    Flags,
    NamedConditions,
    SetName,
    Texts,
    names_in_conditions,
    plain_conditions,
)
from chartsift.rules.schema.episodes import (
    BASELINE,
    EVENT_SOURCES,
    FOLLOWED_UP,
    OPENS_NOTE,
    THIS_OPERATION,
    WORDING,
    EpisodeExample,
    EpisodeFinding,
    EpisodeRule,
    ExampleOperation,
    ProcedureExample,
    ProcedureRule,
    TemplateRules,
)
from chartsift.rules.schema.notes import (
    PLAIN_NUMBER,
    Attribute,
    AttributeValue,
    Concept,
    Cue,
    Giving,
    LayoutWords,
    MentionConditions,
    MentionRule,
    PackMeasure,
    Patterns,
    SectionRule,
    Take,
    Taking,
    Topic,
    ValueRole,
)

__all__ = [
    "BASELINE",
    "EVENT_SOURCES",
    "FLAGS",
    "FOLLOWED_UP",
    "FORMAT",
    "KINDS",
    "OPENS_NOTE",
    "PLAIN_NUMBER",
    "THIS_OPERATION",
    "WORDING",
    "Attribute",
    "AttributeValue",
    "Concept",
    "Conditions",
    "Cue",
    "Decision",
    "EpisodeExample",
    "EpisodeFinding",
    "EpisodeRule",
    "Example",
    "ExampleOperation",
    "Flag",
    "Flags",
    "Giving",
    "LayoutWords",
    "MentionConditions",
    "MentionRule",
    "PackFile",
    "PackMeasure",
    "Patterns",
    "ProcedureExample",
    "ProcedureRule",
    "SetName",
    "Take",
    "Taking",
    "Texts",
    "Topic",
    "plain_conditions",
]

FORMAT = 1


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
        return marked.difference(names_in_conditions(plain_conditions(read)))


# The keys of a pack whose entries have names, by which an extending pack changes them.
KINDS = (
    *("lists", "templates", "layout", "note_types", "attributes", "conditions", "measures", "value_words"),
    *("sections", "concepts", "cues", "mentions", "documents", "episodes", "procedures"),
)

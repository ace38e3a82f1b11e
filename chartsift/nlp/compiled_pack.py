"""Compiles a pack into what the first four stages look things up in."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import TYPE_CHECKING

import numpy as np

from chartsift.nlp.arrays import Array, integers
from chartsift.nlp.attributes.constants import Constants
from chartsift.nlp.dates import DATE_ANCHORS
from chartsift.nlp.layout.vocabulary import Vocabulary
from chartsift.nlp.matching.exactness import exactness_of
from chartsift.nlp.matching.folding import spelling
from chartsift.nlp.matching.lexicon import Lexicon
from chartsift.nlp.matching.matcher import Matcher, Pattern
from chartsift.nlp.overlaps import Overlaps
from chartsift.nlp.values.mentions import ValueTaker
from chartsift.rules import schema
from chartsift.rules.loading import Pack
from chartsift.rules.references import EVERY_FLAG, NEGATED, bits_of
from chartsift.rules.terms import Expander, Term
from chartsift.windows import duration

if TYPE_CHECKING:
    from chartsift.nlp.matching.coded_terms import CodedTerms

# The words that lists and dates need are sought with the cues, under keys that come before theirs.
COMMA, CONJUNCTION, ALTERNATIVE, VERB, OPENER, BRACKET, DATE, FIRST_CUE = range(8)
AT_START, AT_END, AT_BOTH, AT_ITEM = range(1, 5)  # where a cue may have to stand
_EDGES = {None: 0, "start": AT_START, "end": AT_END, "both": AT_BOTH, "item": AT_ITEM}
_GIVES = EVERY_FLAG + 1  # the bit by which terminators know a cue that only sets attributes


class CompiledCue:
    """A cue rule, with its flags as bits."""

    def __init__(self, name: str, rule: schema.Cue) -> None:
        self.name, self.rule = name, rule
        self.sets, self.clears, self.stops = bits_of(rule.sets), bits_of(rule.clears), bits_of(rule.stops)
        # The flags by which a terminator knows it.
        self.acts = self.sets or self.clears or (_GIVES if rule.constants else 0)
        self.stops |= _GIVES if self.stops & NEGATED else 0  # such a cue ends where a negation would
        self.only_stops = bool(self.stops and not self.acts)
        direction = rule.direction or ("both" if self.only_stops else "forward")
        self.forward, self.backward = direction in ("forward", "both"), direction in ("backward", "both")
        self.scope, self.reach = rule.scope, rule.reach
        self.is_wide = rule.scope in ("passage", "note")
        self.older_than = duration(rule.older_than) if rule.older_than else None
        self.newer_than = duration(rule.newer_than) if rule.newer_than else None
        self.only, self.skips = frozenset(rule.only), frozenset(rule.skips)

    def applies_to(self, concept: str) -> bool:
        return concept not in self.skips and (not self.only or concept in self.only)

    def own_terminator(self, bit: int) -> "CompiledCue":
        """A terminator for the `until` phrases, which knows this cue by a bit that no other has."""
        terminator = CompiledCue(
            self.name, schema.Cue(terms=self.rule.until, direction="both", scope=self.scope)
        )
        terminator.stops, terminator.only_stops = bit, True
        self.acts |= bit
        return terminator


class CueTable:
    """The settings of the cues as columns, which a cue's position indexes."""

    def __init__(self, cues: list[CompiledCue]) -> None:
        def mask(holds: Callable[[CompiledCue], object]) -> Array:
            return np.array([bool(holds(cue)) for cue in cues], bool)

        self.sets, self.clears = integers([cue.sets for cue in cues]), integers([cue.clears for cue in cues])
        self.reach = integers([cue.reach or 0 for cue in cues])
        self.acts, self.stops = mask(lambda cue: cue.acts), mask(lambda cue: cue.stops)
        self.forward, self.backward = mask(lambda cue: cue.forward), mask(lambda cue: cue.backward)
        self.directed = self.forward | self.backward
        self.covers_itself = ~self.directed | mask(lambda cue: cue.rule.inside)
        self.outside_sections = mask(lambda cue: cue.rule.outside_sections)
        self.is_choosy = mask(lambda cue: cue.only or cue.skips)
        scope = np.array([cue.scope for cue in cues], str)
        self.in_phrase, self.in_sentence, self.in_note = (
            scope == "phrase",
            scope == "sentence",
            scope == "note",
        )
        self.edge = integers([_EDGES[cue.rule.at] for cue in cues])
        # By a terminator and a cue: whether the one ends the other's scope.
        stops, acts = (
            np.array(bits, object) for bits in ([cue.stops for cue in cues], [cue.acts for cue in cues])
        )
        self.ends = (stops[:, None] & acts).astype(bool)
        self.ends_forward = self.ends & (self.forward | self.acts)[:, None]
        self.ends_backward = self.ends & (self.backward | self.acts)[:, None]


class Scanner:
    """A pack's matchers and tables for the first four stages. A hit's key is the position of its rule."""

    def __init__(self, pack: Pack) -> None:
        expander = pack.expander()
        self.vocabulary = Vocabulary(pack.layout, expander)
        self.concept_names = np.array(list(pack.concepts), object)
        self.worded_concepts = {name for name, rule in pack.concepts.items() if rule.terms or rule.regex}
        self.concept_flags = integers([bits_of(rule.sets) for rule in pack.concepts.values()])
        valued = {name for name, rule in pack.concepts.items() if rule.value}  # read even if internal
        captures = any("(?P<" in regex for rule in pack.concepts.values() for regex in rule.regex)
        self.values = ValueTaker(pack) if valued or captures else None

        self.coded_terms = _coded_terms(pack, pack.concepts.keys() - pack.internal | valued)
        self.internal_coded_terms = _coded_terms(pack, pack.internal - valued)

        self.constants = Constants(pack)
        self.overlaps = Overlaps(pack)

        sections = pack.sections
        self.section_names = list(sections)
        self.section_flags = {name: bits_of(rule.sets) for name, rule in sections.items()}
        self.loose_sections = {name for name, rule in sections.items() if rule.anywhere}
        self.bounded_sections = {name for name, rule in sections.items() if rule.sets or rule.until}
        self.holding_sections = self.loose_sections | {name for name, rule in sections.items() if rule.keeps}
        self.sub_headings = {
            name: set(map(spelling, expander.phrases(rule.keeps))) for name, rule in sections.items()
        }

        self.cues = [CompiledCue(name, rule) for name, rule in pack.cues.items()]
        for position, cue in enumerate([cue for cue in self.cues if cue.rule.until]):
            self.cues.append(cue.own_terminator(bit=_GIVES << position + 1))
        # The rules that a table of modifiers refers to: the cues by their positions, and then the sections.
        self.modifying = [("cues", cue.name) for cue in self.cues] + [("sections", name) for name in sections]
        self.section_keys = {name: key for key, name in enumerate(sections, len(self.cues))}
        self.date_cues = [
            key for key, cue in enumerate(self.cues) if cue.rule.older_than or cue.rule.newer_than
        ]
        self.cue_table = CueTable(self.cues)

        cues = [(key, cue) for key, cue in enumerate(self.cues, FIRST_CUE) if not cue.is_wide]
        wide = [(key, cue) for key, cue in enumerate(self.cues, FIRST_CUE) if cue.is_wide]
        kinds = [
            _chosen(pack.concepts, pack.concepts.keys() - pack.internal | valued, expander),
            _chosen(pack.concepts, pack.internal - valued, expander),
            _chosen(sections, sections.keys() - self.loose_sections, expander),
            _chosen(sections, self.loose_sections, expander),
            [Pattern(key, expander.expand_all(rule.until)) for key, rule in enumerate(sections.values())],
            [
                Pattern(DATE, expander.expand_all(DATE_ANCHORS if self.date_cues else [])),
                *patterns_of(((key, cue.rule) for key, cue in cues if not cue.only_stops), expander),
            ],
            # Terminators and the words of lists are everywhere, and only matter where a scope runs.
            [
                *_list_words(pack.layout, expander),
                *patterns_of(((key, cue.rule) for key, cue in cues if cue.only_stops), expander),
            ],
        ]
        values = [own for attribute in pack.attributes.values() for own in attribute.values.values()]
        value_patterns = patterns_of(enumerate(values), expander)
        # What carries a passage on, or ends it, is sought only in the notes that have its signs.
        passages = [
            patterns_of(((key, cue.rule) for key, cue in wide if bool(cue.acts) == acts), expander)
            for acts in (True, False)
        ]
        contrasts = [Pattern(0, expander.expand_all([";", *pack.layout.contrasts]))]  # which clauses look up
        self.lexicon = lexicon = Lexicon(
            term
            for patterns in [*kinds, *passages, value_patterns, contrasts]
            for pattern in patterns
            for term in pattern.terms
        )
        self.passage_words, self.passage_edges = (Matcher(patterns, lexicon) for patterns in passages)
        matchers = [Matcher(patterns, lexicon) for patterns in kinds]
        self.concepts, self.internal_concepts, self.headings, self.loose_headings = matchers[:4]
        denying = [(key, cue.rule) for key, cue in enumerate(self.cues) if cue.sets & NEGATED and cue.forward]
        self.denials = Matcher([own for own in patterns_of(denying, expander) if own.key >= 0], lexicon)
        self.denying_sections = {name for name, flags in self.section_flags.items() if flags & NEGATED}
        self.attribute_words = Matcher(value_patterns, lexicon)
        self.section_edges, self.cue_words, self.scope_words = matchers[4:]


def _coded_terms(pack: Pack, names: Set[str]) -> "CodedTerms | None":
    if not (coded := [name for name, rule in pack.concepts.items() if rule.dictionary and name in names]):
        return None
    from chartsift.nlp.matching.coded_terms import CodedTerms  # a pack without one need not wait for Arrow

    return CodedTerms(pack, coded)


def _list_words(layout: schema.LayoutWords, expander: Expander) -> list[Pattern]:
    words = [[","], layout.conjunctions, layout.alternatives, layout.verbs]
    # An opener only counts after a separator, and is far rarer there.
    opening = Term([expander.phrases([",", *layout.conjunctions]), expander.phrases(layout.openers)], [0])
    return [
        *(Pattern(key, expander.expand_all(terms)) for key, terms in enumerate(words)),
        Pattern(OPENER, [opening]),
        Pattern(BRACKET, [Term([["(", ")"]], [])]),
    ]


def _chosen(rules: Mapping[str, schema.Patterns], names: Set[str], expander: Expander) -> list[Pattern]:
    return patterns_of(((key, rules[name]) for key, name in enumerate(rules) if name in names), expander)


def patterns_of(
    rules: Iterable[tuple[int, schema.Patterns | schema.AttributeValue]], expander: Expander
) -> list[Pattern]:
    """The patterns of these rules, each given with its key. `unless` phrases get the key's complement."""
    return [
        Pattern(own, expander.expand_all(terms), regexes, exactness_of(rule))
        for key, rule in rules
        for own, terms, regexes in ((key, rule.terms, rule.regex), (~key, rule.unless, []))
    ]

"""Carries out `takes`: fills a mention's attributes from the words around it, or from a partner."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from chartsift.nlp.attributes.constants import Constants
from chartsift.nlp.attributes.headings import headings_above
from chartsift.nlp.attributes.words import AttributeWords, between, value_of
from chartsift.nlp.clauses import ClauseWords
from chartsift.nlp.mention_index import MentionIndex, distance
from chartsift.nlp.results import Mention, ParsedNote, in_order
from chartsift.nlp.surroundings import Surroundings
from chartsift.rules import schema
from chartsift.rules.condition_sets import alternatives
from chartsift.rules.conditions import Query, parse_all
from chartsift.rules.loading import Pack
from chartsift.rules.references import NEGATED, Reference, bits_of

_REACH = 300  # characters on each side of a mention that count as its sentence
_MOST_TWINS = 8  # of one mention
_LONGEST_JOINT = 60  # characters between two values that are named together
_JOINING_WORDS = 2  # besides a conjunction, as in "on the left and on the right"
_DENYING_WORDS = 2  # between a cue and the value that it denies, as in "not on the left"

Choice = tuple[str, Mention]  # a value, and the words or the partner that gave it


class AttributeSource(NamedTuple):
    """Where one entry of `takes` looks."""

    attribute: str
    part: str | None
    partners: list[Query]  # none if it looks at the attribute's own words
    look_back: int
    settled: set[str]  # the partners that the rule's `about` has chosen among already


class Taker(dict[str, list[AttributeSource]]):
    """The sources of each concept and mention rule that has `takes`."""

    def __init__(self, pack: Pack, constants: Constants, clause_words: ClauseWords) -> None:
        self.attributes, self.constants, self.clause_words = pack.attributes, constants, clause_words
        self.internal = pack.internal
        self.ignored = {name: bits_of(own.ignores) for name, own in pack.attributes.items()}
        self.fields = {name: {label.lower() for label in own.fields} for name, own in pack.attributes.items()}
        rules: dict[str, schema.Taking] = {**pack.concepts, **pack.mentions}
        for name, rule in rules.items():
            if rule.takes:
                self[name] = [_source(schema.Take.parse(text), rule, pack) for text in rule.takes]


def _source(take: schema.Take, rule: schema.Taking, pack: Pack) -> AttributeSource:
    partners = parse_all(alternatives([take.partner], pack)) if take.partner else []
    declared = pack.attributes.get(take.attribute)
    cases = [rule, *rule.cases] if isinstance(rule, schema.MentionRule) else []
    about = {Reference.parse(text).name for case in cases for text in case.about}
    settled = about & {query.name for query in partners}
    return AttributeSource(
        take.attribute, take.part, partners, declared.look_back if declared else 0, settled
    )


class NoteTaker:
    """Does the taking within one note."""

    def __init__(self, taker: Taker, parsed: ParsedNote, words: AttributeWords, note: int) -> None:
        self._taker, self._reading, self._found, self._note = taker, parsed, words, note
        self._listed = parsed.mentions
        self._whole_note: dict[tuple[str, int], list[Mention]] = {}

    @cached_property
    def _words(self) -> dict[str, list[Mention]]:
        return self._found.of_note(self._note)

    def fill(self, name: str, mentions: list[Mention], evidence: MentionIndex) -> list[Mention]:
        """Gives a rule's mentions their attributes. The list gains a twin for each further value."""
        if name in self._taker.internal and (constants := self._taker.constants.concepts.get(name)):
            for mention in mentions:  # those of an internal concept pass no earlier stage
                mention.give(constants)
        if sources := self._taker.get(name):
            self._found.require(self._note)  # before any mention changes, as the note may be put off
            mentions[:] = [twin for own in mentions for twin in self._filled(own, sources, evidence)]
        return _numbered(mentions) if len(mentions) > 1 else mentions

    def _filled(
        self, mention: Mention, sources: list[AttributeSource], evidence: MentionIndex
    ) -> list[Mention]:
        chosen: dict[str, list[Choice]] = {}
        for source in sources:
            name = source.attribute
            if name in chosen or not self._taker.constants.is_open(mention, name):
                continue
            if source.partners:
                choices = self._from_partner(mention, source, evidence)
            else:
                choices = [(value_of(word), word) for word in self._from_words(mention, source, evidence)]
            if choices:
                chosen[name] = choices
        if not chosen:
            return [mention]
        ways = _combinations(chosen)
        twins = [mention, *(replace(mention) for _ in ways[1:])]
        for twin, way in zip(twins, ways, strict=True):
            twin.give({name: value for name, (value, _) in way.items()})
            twin.taken = tuple((name, origin) for name, (_, origin) in way.items())
        return twins

    def _from_partner(
        self, mention: Mention, source: AttributeSource, evidence: MentionIndex
    ) -> list[Choice]:
        parsed = self._reading
        origin = mention.support[0] if mention.support else mention
        partner = next((own for own in mention.support[1:] if own.concept in source.settled), None)
        partner = partner or Surroundings(parsed, evidence, origin).subject(
            source.partners, [], source.look_back, self._taker.clause_words
        )
        if partner is None:
            return []
        span = self._sentence_of(partner)
        others = [own for query in source.partners for own in evidence.around(query, origin, *span)]
        beside = {in_order(own): own for own in [*others, partner]}
        choices = []
        for named in self._named_with(partner, sorted(beside.values(), key=in_order), mention):
            for twin in between(evidence[named.concept], named.start, named.start + 1):
                value = {
                    None: twin.details.attributes.get(source.attribute),
                    "words": " ".join(parsed.text[twin.start : twin.end].split()),
                    "name": twin.concept,
                }.get(source.part)
                values = twin.details.codes if source.part == "code" else [value] if value else []
                choices += [(own, twin) for own in values]
        return choices

    def _from_words(self, mention: Mention, source: AttributeSource, evidence: MentionIndex) -> list[Mention]:
        """The words that give the value, from the nearest place that has any."""
        if not (words := self._words.get(source.attribute)):
            return []

        def counting(start: int, end: int) -> list[Mention]:
            return [own for own in between(words, start, end) if self._counts(own, mention, source.attribute)]

        if near := counting(*self._sentence_of(mention)):
            if own := [word for word in near if word.start < mention.end and mention.start < word.end]:
                return self._named_with(max(own, key=lambda word: word.end - word.start), near, mention)
            if len(near) == 1:
                return near
            remoteness = Surroundings(self._reading, evidence, mention).remoteness(self._taker.clause_words)
            return self._named_with(min(near, key=remoteness), near, mention)
        for start, end in self._places_before(mention, source):
            if earlier := counting(max(start, end - _REACH), end):
                return self._named_with(earlier[-1], earlier, mention)
        # A section that sets the attribute says more about this mention than the rest of the note does.
        attribute = self._taker.attributes[source.attribute]
        if not attribute.whole_note or source.attribute in mention.details.attributes:
            return []
        if (key := (source.attribute, mention.flags)) not in self._whole_note:
            everywhere = counting(0, len(self._reading.text))
            self._whole_note[key] = everywhere[:1] if len({own.concept for own in everywhere}) == 1 else []
        return self._whole_note[key]

    def _sentence_of(self, mention: Mention) -> tuple[int, int]:
        start, end = self._reading.sentence_span(mention.sentence)
        return max(start, mention.start - _REACH), min(max(end, mention.end), mention.end + _REACH)

    def _places_before(self, mention: Mention, source: AttributeSource) -> Iterator[tuple[int, int]]:
        """The list's lead-in, the headings of the row, earlier sentences, and the section's heading."""
        parsed, sentence = self._reading, mention.sentence
        yield from map(parsed.sentence_span, parsed.lead_ins_of(sentence))
        yield from headings_above(parsed, sentence, self._taker.fields[source.attribute])
        section = parsed.section_at(mention.start)
        for earlier in range(sentence - 1, max(sentence - source.look_back, 0) - 1, -1):
            start, end = parsed.sentence_span(earlier)
            if end <= section.start:
                break
            yield start, end
        if section.name:
            yield section.start, section.heading_end

    def _counts(self, word: Mention, mention: Mention, attribute: str) -> bool:
        """Not if it has an ignored flag that the mention lacks, or is itself what a cue denies."""
        unshared = word.flags & ~mention.flags
        if not unshared or distance(word, mention.start, mention.end) == 0:
            return True
        if unshared & self._taker.ignored[attribute]:
            return False
        # In "no erythema of the left knee" it is the erythema that is denied, and the knee is still named.
        return not unshared & NEGATED or not any(
            cue.sets & NEGATED
            and 0 <= word.start - cue.end < _LONGEST_JOINT
            and len(self._without_values(cue.end, word.start).split()) <= _DENYING_WORDS
            and not between(self._listed, cue.end, word.start)
            for cue in word.modifiers
        )

    def _named_with(self, first: Mention, beside: list[Mention], mention: Mention) -> list[Mention]:
        """It and those that are named in one list with it, as in "left and right" or "hip, knee and foot"."""
        if len(beside) == 1:
            return [first]
        words, clauses = self._taker.clause_words, self._taker.clause_words.around(self._reading, first)
        run, closed = [beside[0]], 1  # the list so far, and its length up to its last conjunction
        for following in beside[1:]:
            last = run[-1]
            has_conjunction = has_comma = False
            is_across = last.end <= mention.start and mention.end <= following.start
            if 0 <= following.start - last.end <= _LONGEST_JOINT and not is_across:
                has_conjunction, has_comma, others = words.joining(
                    self._without_values(last.end, following.start)
                )
                if (
                    others > _JOINING_WORDS
                    or clauses.separation(last, following)[0]
                    or self._parted(last, following)
                ):
                    has_conjunction = has_comma = False
            if has_conjunction or has_comma:
                run.append(following)
                closed = len(run) if has_conjunction else closed
            elif any(own is first for own in run):
                break
            else:
                run, closed = [following], 1
        return run[:closed] if any(own is first for own in run[:closed]) else [first]

    def _parted(self, one: Mention, other: Mention) -> bool:
        """Whether a finding of its own stands between two values, as in "left opacity and right effusion"."""
        values = [word for own in self._words.values() for word in between(own, one.start, other.end)]
        return any(
            found.end <= other.start
            and not any(word.start < found.end and found.start < word.end for word in values)
            for found in between(self._listed, one.end, other.start)
        )

    def _without_values(self, start: int, end: int) -> str:
        """The text less the words of any attribute, which leaves "and" of "left hip and right"."""
        letters = list(self._reading.text[start:end])
        for own in self._words.values():
            for word in between(own, start, end):
                letters[word.start - start : word.end - start] = " " * (min(word.end, end) - word.start)
        return "".join(letters)


def _combinations(chosen: Mapping[str, list[Choice]]) -> list[dict[str, Choice]]:
    """One for each twin. Lists of one length go in step, as in "left hip and right knee"."""
    by_length: dict[int, list[dict[str, Choice]]] = {}
    for name, choices in chosen.items():
        steps = by_length.setdefault(len(choices), [{} for _ in choices])
        for step, choice in zip(steps, choices, strict=True):
            step[name] = choice
    ways = (
        {name: choice for step in steps for name, choice in step.items()}
        for steps in islice(product(*by_length.values()), _MOST_TWINS)
    )
    return list({tuple(value for value, _ in way.values()): way for way in ways}.values())


def _numbered(mentions: list[Mention]) -> list[Mention]:
    """Numbers the twins among a rule's mentions, and drops any that say nothing new."""
    kept = mentions[:1]
    for mention in mentions[1:]:
        last = kept[-1]
        if mention.start == last.start:
            if any(mention.details == own.details for own in kept[-1 - last.twin :]):
                continue
            mention.twin = last.twin + 1
        kept.append(mention)
    mentions[:] = kept
    return mentions

"""Carries out `takes`: fills mentions' attributes from the words around them, or from a partner."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import (
    NOTHING,
    Array,
    changes,
    distinct,
    first_of_each,
    integers,
    mask_of,
    merged,
    ranks,
    rows,
    spread,
    where,
    within,
)
from chartsift.nlp.attributes.headings import RowHeadings
from chartsift.nlp.attributes.words import AttributeWords
from chartsift.nlp.clauses import ClauseWords
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.mention_table import MentionTable, Numbering
from chartsift.nlp.surroundings import Surroundings
from chartsift.rules import schema
from chartsift.rules.condition_sets import alternatives
from chartsift.rules.conditions import Query, parse_all
from chartsift.rules.loading import Pack
from chartsift.rules.references import EVERY_FLAG, Reference

_REACH = 300  # characters on each side of a mention that count as its sentence
_MOST_TWINS = 8  # of one mention


class AttributeSource(NamedTuple):
    """Where one entry of `takes` looks."""

    attribute: str
    part: str | None  # the partner's words, code or name; None for its own value of the attribute
    partners: list[Query]  # none if it looks at the attribute's own words
    look_back: int
    settled: set[str]  # the partners that the rule's `about` has chosen among already


class Choices(NamedTuple):
    """The values that one source offers, mention after mention."""

    asker: Array  # the mention's position
    giver: Array  # the row of the words or the partner
    value: Array  # its position in `values`
    values: list[str]


_NO_CHOICES = Choices(NOTHING, NOTHING, NOTHING, [])


class _Candidates(NamedTuple):
    """The words that a search finds, as pairs with mentions. Each mention's stand together and in order."""

    asker: Array  # the mention's position
    word: Array  # the row of the words
    chosen: Array  # for each mention that has any, the position of its best pair


_NO_CANDIDATES = _Candidates(NOTHING, NOTHING, NOTHING)


class Taker(dict[str, list[AttributeSource]]):
    """The sources of each concept and mention rule that has `takes`.

    `turns` has the concepts among those, each after its partners. Concepts that take from each other, in a
    circle, share a turn.
    """

    def __init__(self, pack: Pack, scanner: Scanner, clause_words: ClauseWords) -> None:
        self.attributes, self.scanner, self.clause_words = pack.attributes, scanner, clause_words
        self.fields = {name: {label.lower() for label in own.fields} for name, own in pack.attributes.items()}
        rules: dict[str, schema.Taking] = {**pack.concepts, **pack.mentions}
        for name, rule in rules.items():
            if rule.takes:
                self[name] = [_source(schema.Take.parse(text), rule, pack) for text in rule.takes]
        turns = defaultdict(list)
        for name in pack.concepts:
            if name in self:
                turns[self._needed_by(name)].append(name)
        self.turns = [turns[needed] for needed in sorted(turns, key=len)]

    def _needed_by(self, name: str) -> frozenset[str]:
        """A concept, its partners, their partners, and so on."""
        needed, new = set[str](), {name}
        while new:
            needed |= new
            new = {query.name for own in new for source in self.get(own, ()) for query in source.partners}
            new -= needed
        return frozenset(needed)


def _source(take: schema.Take, rule: schema.Taking, pack: Pack) -> AttributeSource:
    partners = parse_all(alternatives([take.partner], pack)) if take.partner else []
    declared = pack.attributes.get(take.attribute)
    cases = [rule, *rule.cases] if isinstance(rule, schema.MentionRule) else []
    about = {Reference.parse(text).name for case in cases for text in case.about}
    settled = about & {query.name for query in partners}
    return AttributeSource(
        take.attribute, take.part, partners, declared.look_back if declared else 0, settled
    )


class BatchTaker:
    """Does the taking within one table, for mentions that lie in the given notes."""

    def __init__(self, taker: Taker, table: MentionTable, notes: Array) -> None:
        self._taker, self._table, self._notes = taker, table, notes

    @cached_property
    def _words(self) -> AttributeWords:
        return AttributeWords(self._taker.scanner, self._taker.attributes, self._table, self._notes)

    @cached_property
    def _headings(self) -> RowHeadings:
        return RowHeadings(self._table)

    def fill_concepts(self) -> None:
        """Give the mentions of every concept with `takes` their attributes.

        A partner in a circle cannot be filled first. A draft stands in for it, which has what its other
        sources give, so the result depends neither on the order of the concepts nor on other notes.
        """
        table = self._table
        for turn in self._taker.turns:
            found = {name: own for name in turn if len(own := table.named(name))}
            for name, mentions in found.items():
                sources = self._taker[name]
                others = [own for own in sources if not any(query.name in turn for query in own.partners)]
                if len(others) < len(sources):
                    table.set_named(name, self.fill(table.copy(mentions), others))
            filled = {name: self.fill(mentions, self._taker[name]) for name, mentions in found.items()}
            for name, mentions in filled.items():
                table.set_named(name, mentions)

    def fill(self, mentions: Array, sources: Iterable[AttributeSource]) -> Array:
        """Give one rule's mentions their attributes. The result has a twin for each further value."""
        table, offers, is_open = self._table, [], dict[str, Array]()
        for source in sources:
            if source.attribute not in is_open:
                is_open[source.attribute] = self._is_open(mentions, source.attribute)
            if len(asking := where(is_open[source.attribute])):
                find = self._from_partner if source.partners else self._from_words
                if len((own := find(mentions.take(asking), source)).asker):
                    offers.append((source.attribute, own._replace(asker=asking.take(own.asker))))
                    is_open[source.attribute][offers[-1][1].asker] = False
        return _numbered(table, self._take(mentions, offers) if offers else mentions)

    def _take(self, mentions: Array, offers: list[tuple[str, Choices]]) -> Array:
        """Give the mentions the values on offer for each attribute, and add the twins that this needs."""
        table = self._table
        counts = np.array([np.bincount(own.asker, minlength=len(mentions)) for _, own in offers])
        asker, way, steps = _combinations(counts)
        mentions = mentions.take(asker)
        mentions[way > 0] = table.copy(mentions[way > 0])
        for (attribute, own), count, step in zip(offers, counts, steps, strict=True):
            taking = where(count.take(asker) > 0)
            chosen = own.asker.searchsorted(asker.take(taking)) + step.take(taking)
            takers = mentions.take(taking)
            table.give(takers, own.value.take(chosen), [{attribute: value} for value in own.values])
            table.taken.append((attribute, takers, own.giver.take(chosen)))
        return mentions

    def _lacks(self, mentions: Array, attribute: str) -> Array:
        return self._table.have(mentions, lambda details: attribute not in details.attributes)

    def _is_open(self, mentions: Array, attribute: str) -> Array:
        """Whether `takes` may fill it: the mention has no value, or only that of its section."""
        table, constants = self._table, self._taker.scanner.constants
        is_open = self._lacks(mentions, attribute)
        if any(attribute in own for own in constants.sections.values()):
            made = table.objects(given := mentions[~is_open])
            is_open[~is_open] = [
                constants.origin(made[row], attribute) == ("sections", made[row].section)
                for row in given.tolist()
            ]
        return is_open

    def _from_partner(self, mentions: Array, source: AttributeSource) -> Choices:
        """The values of each mention's partner, of those named in one list with it, and of their twins."""
        table, partners = self._table, self._partners(mentions, source)
        if not len(asking := where(partners >= 0)):
            return _NO_CHOICES
        asker, named = self._named_with_partners(mentions.take(asking), partners.take(asking), source)
        values, offered = Numbering(), []
        for concept in merged(table.concept.take(named)).tolist():
            of_concept = where(table.concept.take(named) == concept)
            like, start = table.named(table.names.things[concept]), table.start.take(named.take(of_concept))
            owner, twins = within(table.start.take(like), start, start + 1)
            offered += [
                (position, twin, values[value])
                for position, twin in rows(of_concept.take(owner), like.take(twins))
                for value in self._values_of(twin, source)
                if value
            ]
        positions, givers, value = integers(sorted(offered, key=lambda own: own[0])).reshape(-1, 3).T
        return Choices(asking.take(asker.take(positions)), givers, value, values.things)

    def _partners(self, mentions: Array, source: AttributeSource) -> Array:
        """The row of each mention's partner, or -1: the one that the mention rests on, or the closest."""
        table = self._table
        partners = Surroundings(table, table.source.take(mentions)).subjects(
            source.partners, [], source.look_back, self._taker.clause_words
        )
        if source.settled:
            owner, grounds = table.support_of(mentions)
            settled = [table.names[name] for name in source.settled]
            is_settled = ~changes(owner) & np.isin(table.concept.take(grounds), settled)
            partners[owner[is_settled][::-1]] = grounds[is_settled][::-1]  # so that the first stays
        return partners

    def _named_with_partners(
        self, mentions: Array, partners: Array, source: AttributeSource
    ) -> tuple[Array, Array]:
        """Pair mentions with their partners and those in one list with them, as in "blood and urine"."""
        table, every = self._table, np.arange(len(mentions))
        around, span = Surroundings(table, table.source.take(mentions)), self._sentence_of(partners)
        others = [around.pairs(around.within(query, every, *span), every) for query in source.partners]
        asker, beside = map(np.concatenate, zip((every, partners), *others, strict=True))
        order = np.lexsort((-table.end.take(beside), table.start.take(beside), asker))
        asker, beside = asker.take(order), beside.take(order)
        is_new = changes(asker) | changes(table.start.take(beside)) | changes(table.end.take(beside))
        asker, beside = asker[is_new], beside[is_new]
        chosen = where(beside == partners.take(asker))
        named = self._words.named_with(chosen, mentions.take(asker), beside, self._taker.clause_words)
        return asker.take(named), beside.take(named)

    def _values_of(self, partner: int, source: AttributeSource) -> list[str]:
        """What one partner offers. An empty text stands for no value."""
        table, own = self._table, slice(partner, partner + 1)
        match source.part:
            case "words":
                return [" ".join(table.sheet.written(table.start[own], table.end[own])[0].split())]
            case "name":
                return [table.names.things[table.concept[partner]]]
        details = table.distinct_details[table.details[partner]]
        return details.codes if source.part == "code" else [details.attributes.get(source.attribute, "")]

    def _from_words(self, mentions: Array, source: AttributeSource) -> Choices:
        """The words that give the value, from the nearest place that has any."""
        table, words, attribute = self._table, self._words, source.attribute
        if not len(words.starts(attribute)):
            return _NO_CHOICES
        parts, lacking = [], np.arange(len(mentions))
        for search in (self._in_sentence, self._before, self._in_whole_note):
            asker, beside, chosen = search(own := mentions.take(lacking), source)
            if len(chosen):
                named = words.named_with(chosen, own.take(asker), beside, self._taker.clause_words)
                parts.append((lacking.take(asker.take(named)), beside.take(named)))
                if not len(lacking := np.delete(lacking, asker.take(chosen))):
                    break
        asker, givers = map(np.concatenate, zip((NOTHING, NOTHING), *parts, strict=True))
        order = asker.argsort(kind="stable")
        concepts, value = distinct(table.concept.take(givers.take(order)))
        values = [table.names.things[concept].partition(".")[2] for concept in concepts]
        return Choices(asker.take(order), givers.take(order), value, values)

    def _in_sentence(self, mentions: Array, source: AttributeSource) -> _Candidates:
        """The words in each mention's sentence, of which the closest by clause and distance is chosen."""
        asker, near = self._words.counting(source.attribute, mentions, *self._sentence_of(mentions))
        closest = Surroundings(self._table, mentions).closest(asker, near, self._taker.clause_words)
        return _Candidates(asker, near, closest)

    def _before(self, mentions: Array, source: AttributeSource) -> _Candidates:
        """The words in the first of `_places_before` that has any, of which the last is chosen."""
        table, starts = self._table, self._words.starts(source.attribute)
        note_starts, _ = table.note_spans(mentions)
        asking = where(starts.searchsorted(note_starts) < starts.searchsorted(table.end.take(mentions)))
        if not len(asking):
            return _NO_CANDIDATES
        places = self._places_before(mentions := mentions.take(asking), source)
        owner, low, high = map(np.concatenate, zip(*places, strict=True))
        order = owner.argsort(kind="stable")
        owner, low, high = owner.take(order), low.take(order), high.take(order)
        place, earlier = self._words.counting(
            source.attribute, mentions.take(owner), np.maximum(low, high - _REACH), high
        )
        is_nearest = mask_of(place[changes(owner.take(place))], len(owner)).take(place)
        asker = asking.take(owner.take(place[is_nearest]))
        return _Candidates(asker, earlier[is_nearest], where(changes(asker[::-1])[::-1]))

    def _places_before(
        self, mentions: Array, source: AttributeSource
    ) -> Iterator[tuple[Array, Array, Array]]:
        """The list's lead-in, the headings of the row, earlier sentences, and the section's heading.

        Each place has the positions of the mentions that have one, and its start and end for each.
        """
        table, sections = self._table, self._table.batch.sections
        sentences, section = table.sentence.take(mentions), table.section.take(mentions)
        for items, leads in table.lead_ins_of(sentences):
            yield items, *table.sentence_spans(leads)
        yield self._headings.above(mentions, self._taker.fields[source.attribute])
        opening, heading_end = sections.start.take(section), sections.heading_end.take(section)
        floor = np.maximum(opening, table.note_spans(mentions)[0])
        for step in range(1, source.look_back + 1):
            own = where(table.sentence_edges.take(sentences - step + 1, mode="clip") > floor)
            yield own, *table.sentence_spans(sentences.take(own) - step)
        own = where(np.array([bool(sections.names[at]) for at in section.tolist()]))
        yield own, opening.take(own), heading_end.take(own)

    def _in_whole_note(self, mentions: Array, source: AttributeSource) -> _Candidates:
        """The note's first word, if all that count give one value."""
        table, attribute = self._table, source.attribute
        if not self._taker.attributes[attribute].whole_note:
            return _NO_CANDIDATES
        # A section that sets the attribute says more about a mention than the rest of the note does.
        asking = where(self._lacks(mentions, attribute))
        # Mentions of one note with the same flags get the same answer, so one example asks for them all.
        kinds = (table.note * (EVERY_FLAG + 1) + table.flags).take(mentions.take(asking))
        _, firsts, alike = np.unique(kinds, return_index=True, return_inverse=True)
        examples = mentions.take(asking.take(firsts))
        owner, found = self._words.counting(attribute, examples, *table.note_spans(examples))
        word, opens = np.full(len(examples), -1), changes(owner)
        word[owner[opens]] = found[opens]
        word[owner[changes(table.concept.take(found)) & ~opens]] = -1
        has_one = word.take(alike) >= 0
        return _Candidates(asking[has_one], word.take(alike)[has_one], np.arange(has_one.sum()))

    def _sentence_of(self, mentions: Array) -> tuple[Array, Array]:
        low, high = self._table.sentence_around(mentions, _REACH)
        return low, np.maximum(high, self._table.end.take(mentions))


def _numbered(table: MentionTable, mentions: Array) -> Array:
    """Number the twins among a rule's mentions, and leave out any that say nothing new."""
    if len(mentions) == 1 or (opens := changes(table.start.take(mentions))).all():
        return mentions
    said = opens.cumsum() * len(table.distinct_details) + table.details.take(mentions)
    mentions = mentions.take(first_of_each(said))
    table.twin[mentions] = ranks(table.start.take(mentions))
    return mentions


def _combinations(counts: Array) -> tuple[Array, Array, Array]:
    """The twins of mentions to which each source offers so many values, a source being a row of `counts`.

    For each twin it gives its mention's position, its own number, and which value it takes from each source.
    Lists of one length go in step, as in "left hip and right knee", and the others combine in every way.
    """
    lengths = np.maximum(counts, 1)
    leaders = (lengths[:, None] == lengths).argmax(axis=1)  # the first source with a list of that length
    sizes = np.where(leaders == np.arange(len(counts))[:, None], lengths, 1)
    ways = sizes[::-1].cumprod(axis=0)[::-1]
    asker, way = spread(np.zeros_like(ways[0]), np.minimum(ways[0], _MOST_TWINS))
    strides = np.take_along_axis(ways // sizes, leaders, axis=0)
    return asker, way, way // strides[:, asker] % lengths[:, asker]

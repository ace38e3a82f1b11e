"""Answers the conditions of a mention rule for all its sources at once, from where each stands."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import (
    NOTHING,
    Array,
    as_bits,
    changes,
    gaps,
    integers,
    mask_of,
    members,
    merged,
    ranks,
    spread,
    where,
)
from chartsift.nlp.clauses import Clauses, ClauseWords
from chartsift.nlp.mention_table import MentionTable
from chartsift.rules.conditions import Facts, Query
from chartsift.rules.references import NOTE_TYPE

_SECTION = "section."  # the start of a name that stands for the source's own section

_LONGEST_PHRASE = 200  # characters on each side
_NEARBY = 2  # sentences on each side
_PER_COMMA = 25  # a mention beyond a comma counts as this many characters further away
_SPARE = 4  # further mentions on each side, as the nearest may be in another clause
_OFFSET_BITS, _LENGTH_BITS = 36, 16  # the room for an offset, and a mention's length, in a key that has more


class Matches(NamedTuple):
    """The mentions that answer one condition. Each source has a run of them, from `first` up to `last`."""

    query: Query
    mentions: Array
    keys: Array  # their starts in order, shifted as the sources' offsets are
    shift: Array | None  # for each source, where the mentions with the flags that it accepts lie in `keys`
    first: Array
    last: Array

    def before(self, asking: Array, offsets: Array) -> Array:
        """For each of these sources, how many of the mentions start before its offset."""
        return self.keys.searchsorted(offsets if self.shift is None else offsets + self.shift.take(asking))


class Surroundings:
    """What stands around some mentions, the `sources`, which are rows of the table.

    A source is known by its position among them. `asking` is an array of such positions, `askers` is a set
    of them as the bits of one number, and `asker` has one for each pair of a source and a mention.
    """

    def __init__(self, table: MentionTable, sources: Array) -> None:
        self.table, self.sources = table, sources
        self.start, self.end = table.start.take(sources), table.end.take(sources)
        self._sentences, self._flags = table.sentence.take(sources), table.flags.take(sources)
        self._spans = {"sentence": table.sentence_spans(self._sentences)}
        self._found: dict[Query, tuple[int, int, Matches]] = {}  # the askers so far, and the answer
        self._asking = 0, NOTHING  # the latest askers, and their positions

    def find(self, query: Query, askers: int) -> tuple[int, Matches | None]:
        """Those of the askers at which a condition holds, and the mentions by which it does."""
        if len(self.table.answering(query)):
            if askers & ~self._found.get(query, (0,))[0]:
                if askers != self._asking[0]:
                    self._asking = askers, members(askers)
                matches = self.within(query, self._asking[1], *self.span(query.place))
                if query.place == "sentence" and self._lead_ins:
                    self._add_lead_ins(matches, self._asking[1])
                self._found[query] = askers, as_bits(matches.first < matches.last), matches
            return self._found[query][1:]
        if query.name.startswith(_SECTION):
            names, name = self.table.batch.sections.names, query.name.removeprefix(_SECTION)
            sections = self.table.section.take(self.sources).tolist()
            return as_bits([names[own] == name for own in sections]), None
        if query.name.startswith(NOTE_TYPE):
            return as_bits(self.table.has_type(query.name).take(self.table.note.take(self.sources))), None
        return 0, None

    def within(self, query: Query, asking: Array, low: Array, high: Array) -> Matches:
        """For these sources, the matches that start within their offsets. Those may share their flags."""
        mentions, keys, flags = self.table.placed(query)
        shift = None
        if flags is not None and np.count_nonzero(unallowed := flags & ~query.allowed):
            # Sources with other flags see other mentions, so each set of flags gets a stretch of its own.
            kinds, shift = self._kinds
            kind, seen = (unallowed & ~kinds[:, None] == 0).nonzero()
            mentions, keys = mentions.take(seen), keys.take(seen) + (kind << _OFFSET_BITS)
        matches = Matches(query, mentions, keys, shift, *np.zeros((2, len(self.sources)), np.int64))
        self._seek(matches, asking, low.take(asking), high.take(asking))
        return matches

    def _seek(self, matches: Matches, asking: Array, low: Array, high: Array) -> None:
        """Set these sources' runs to the mentions that start within their offsets.

        For `@here` a run keeps only those that reach the source. A run with too few for a count is emptied.
        """
        table, (query, mentions, keys, _, first, last) = self.table, matches
        first[asking], last[asking] = matches.before(asking, low), matches.before(asking, high)
        if query.place == "here":
            reach = np.maximum.accumulate(keys + table.end.take(mentions) - table.start.take(mentions))
            passed = matches._replace(keys=reach).before(asking, self.start.take(asking) + 1)
            first[asking] = np.maximum(first.take(asking), passed)
        if query.at_least > 1 or self._asks_itself(query):
            asker, _ = self.pairs(matches, asking)
            few = asking[np.bincount(asker, minlength=len(first)).take(asking) < query.at_least]
            last[few] = first.take(few)

    def _add_lead_ins(self, matches: Matches, asking: Array) -> None:
        """A source whose sentence has no match looks at its lead-ins, the nearest first."""
        is_asking = mask_of(asking, len(self.sources))
        for items, low, high in self._lead_ins:
            lacking = where(is_asking.take(items) & (matches.first.take(items) >= matches.last.take(items)))
            if not len(lacking):
                return
            self._seek(matches, items.take(lacking), low.take(lacking), high.take(lacking))

    def pairs(self, matches: Matches, asking: Array) -> tuple[Array, Array]:
        """Pair each of these sources with the rows of its nearest few matches, itself left out.

        Only for `@here` does a source, or its twin, answer its own condition.
        """
        query, mentions, _, _, first, last = matches
        asking = asking[first.take(asking) < last.take(asking)]
        if not len(asking):
            return NOTHING, NOTHING
        first, last = first.take(asking), last.take(asking)
        if np.count_nonzero(last - first > (spare := query.at_least + _SPARE)):
            middle = np.minimum(np.maximum(matches.before(asking, self.start.take(asking)), first), last)
            first, last = np.maximum(first, middle - spare), np.minimum(last, middle + spare + 1)
        owner, positions = spread(first, last - first)
        asker, found = asking.take(owner), mentions.take(positions)
        if self._asks_itself(query):
            is_other = self.table.start.take(found) != self.start.take(asker)
            is_other |= self.table.concept.take(found) != self.table.concept.take(self.sources.take(asker))
            return asker[is_other], found[is_other]
        return asker, found

    def support(self, facts: Facts) -> tuple[Array, Array]:
        """The rows that the facts' sources rest on, source after source, and how many each has.

        A fact is a row for each source, or `Matches`, of which the nearest count.
        """
        pairs, counted = [], []
        for askers, fact in facts:
            if askers and fact is not None:
                asking, is_run = members(askers), isinstance(fact, Matches)
                pairs.append(self.pairs(fact, asking) if is_run else (asking, fact.take(asking)))
                counted.append(fact.query.at_least if is_run else 1)
        asker, found = map(np.concatenate, zip(*pairs, strict=True))
        nth = np.arange(len(pairs)).repeat([len(own) for own, _ in pairs])
        order = np.lexsort((self.distance(asker, found), asker * len(pairs) + nth))
        asker, nth = asker.take(order), nth.take(order)
        is_near = ranks(asker * len(pairs) + nth) < integers(counted).take(nth)
        counts = np.bincount(asker[is_near])
        return found.take(order[is_near]), counts[counts > 0]

    def subjects(self, about: list[Query], rivals: list[Query], look_back: int, words: ClauseWords) -> Array:
        """For each source, the row of the closest match, or -1 if there is none or a rival is as close.

        It is sought in the sentence, then in its lead-ins, and then in the sentences before.
        """
        subjects, is_open = np.full(len(self.sources), -1), np.ones(len(self.sources), bool)
        about, rivals = (
            [own for own in queries if len(self.table.answering(own))] for queries in (about, rivals)
        )
        for span in self._places(look_back) if about else ():
            if not len(asking := where(is_open)):
                break
            pairs = [
                self.pairs(self.within(own, asking, *(span or self.span(own.place))), asking)
                for own in rivals + about
            ]
            asker, found = map(np.concatenate, zip(*pairs, strict=True))
            is_ours = np.arange(len(asker)) >= sum(len(own) for own, _ in pairs[: len(rivals)])
            is_open[asker] = False
            kept = where(mask_of(asker[is_ours], len(self.sources)).take(asker))
            asker, found = asker.take(kept), found.take(kept)
            closest = self.closest(asker, found, None if span else words, by_peers=True)
            closest = closest[is_ours.take(kept.take(closest))]
            subjects[asker.take(closest)] = found.take(closest)
        return subjects

    def closest(self, asker: Array, found: Array, words: ClauseWords | None, by_peers: bool = False) -> Array:
        """Of these pairs of a source and a row, the position of each source's closest. Ties go to the first.

        With `words`, the clause and the list item count before the distance, as `Clauses.separation` says.
        """
        if not len(rivalled := where(np.bincount(asker).take(asker) > 1)):
            return np.arange(len(asker))
        keys = [self.distance(asker, found)]
        if words:
            sources = self.sources.take(asker.take(rivalled))
            clauses = Clauses(words, self.table, self.table.sentence.take(sources))
            keys.append(np.zeros(len(asker), np.int64))
            keys[1][rivalled] = clauses.separation(sources, found.take(rivalled), by_peers)
        order = np.lexsort((*keys, asker))
        return order[changes(asker.take(order))]

    def distance(self, asker: Array, found: Array) -> Array:
        """A rank for each pair of a source and a row: the nearer first, and then the longer mention."""
        table, own_end = self.table, self.end.take(asker)
        start, end = table.start.take(found), table.end.take(found)
        gap, edge = gaps(start, end, self.start.take(asker), own_end), np.minimum(end, own_end)
        far_edge = edge + np.minimum(gap, _LONGEST_PHRASE)
        commas = table.commas.searchsorted(far_edge) - table.commas.searchsorted(edge)
        return ((gap + commas * _PER_COMMA) << _LENGTH_BITS) - (end - start)

    def span(self, place: str) -> tuple[Array, Array]:
        """For each source, the offsets within which a match at this place starts."""
        if place not in self._spans:
            self._spans[place] = self._span(place)
        return self._spans[place]

    def _span(self, place: str) -> tuple[Array, Array]:
        table, (low, high) = self.table, self._spans["sentence"]
        match place:
            case "before":
                return low, self.start
            case "here":
                return low, self.end
            case "phrase":
                low, high = table.sentence_around(self.sources, _LONGEST_PHRASE)
                return table.phrase_around(self.start, self.end, low, high)
            case "nearby":
                return self._in_note(
                    table.sentence_edges, self._sentences - _NEARBY, self._sentences + _NEARBY + 1
                )
            case "section":
                sections = table.section.take(self.sources)
                return self._in_note(
                    np.append(table.batch.sections.start, len(table.sheet.codes)), sections, sections + 1
                )
            case "earlier":
                return self.span("note")[0], self.start
            case "later":
                return self.end, self.span("note")[1]
        return table.note_spans(self.sources)

    def _in_note(self, edges: Array, first: Array, last: Array) -> tuple[Array, Array]:
        """For each source, the offsets of its `first` and `last` edge, but none outside its note."""
        low, high = self.span("note")
        start, end = edges.take(first, mode="clip"), edges.take(last, mode="clip")
        return np.maximum(start, low), np.minimum(end, high)

    def _places(self, look_back: int) -> Iterator[tuple[Array, Array] | None]:
        """Where a subject is sought. None stands for each condition's own place."""
        yield None
        for items, *edges in self._lead_ins:
            low, high = span = np.zeros((2, len(self.sources)), np.int64)
            span[:, items] = edges
            yield low, high
        if look_back:
            yield self._in_note(self.table.sentence_edges, self._sentences - look_back, self._sentences)

    def _asks_itself(self, query: Query) -> bool:
        """Whether a source could be among its own matches, and must be left out."""
        return query.place != "here" and self.table.names.get(query.name) in self._concepts

    @cached_property
    def _concepts(self) -> set[int]:
        return set(merged(self.table.concept.take(self.sources)).tolist())

    @cached_property
    def _kinds(self) -> tuple[Array, Array]:
        """The sources' distinct flags, and for each source how far its offsets are shifted."""
        kinds = merged(self._flags)
        return kinds, kinds.searchsorted(self._flags) << _OFFSET_BITS

    @cached_property
    def _lead_ins(self) -> list[tuple[Array, Array, Array]]:
        """For each step up, the sources that have such a lead-in, and its offsets."""
        return [
            (items, *self.table.sentence_spans(leads))
            for items, leads in self.table.lead_ins_of(self._sentences)
        ]

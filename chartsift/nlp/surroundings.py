"""Answers the conditions of a mention rule for all its sources at once, from where each stands."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import Array, as_bits, changes, gaps, integers, members, merged, spread, where
from chartsift.nlp.clauses import Clauses, ClauseWords
from chartsift.nlp.mention_table import MentionTable
from chartsift.rules.conditions import Facts, Query
from chartsift.rules.references import NOTE_TYPE

SECTION = "section."  # the start of a name that stands for the source's own section

_LONGEST_PHRASE = 200  # characters on each side
_NEARBY = 2  # sentences on each side
_PER_COMMA = 25  # a mention beyond a comma counts as this many characters further away
_SPARE = 4  # further mentions on each side, as the nearest may be a twin or in another clause
_OFFSET_BITS, _LENGTH_BITS = 36, 16


class Matches(NamedTuple):
    """The mentions that answer one condition. Each source has a run of them, from `first` up to `last`."""

    query: Query
    mentions: Array
    keys: Array  # their starts, shifted as the sources' offsets are
    shift: Array
    first: Array
    last: Array


class Surroundings:
    """A source is known by its position among `sources`, which are rows of the table."""

    def __init__(self, table: MentionTable, sources: Array) -> None:
        self.table, self.sources = table, sources
        self.start, self.end = table.start.take(sources), table.end.take(sources)
        self._sentences, self._flags = table.sentence.take(sources), table.flags.take(sources)
        self._spans = {"sentence": table.sentence_spans(self._sentences)}
        self._found: dict[Query, tuple[int, Matches | None]] = {}

    def find(self, query: Query) -> tuple[int, Matches | None]:
        """The sources at which a condition holds, as bits, and the mentions by which it does."""
        if len(self.table.answering(query)):
            if query not in self._found:
                matches = self.within(query, *self.span(query.place))
                if query.place == "sentence":
                    self._add_lead_ins(matches)
                self._found[query] = as_bits(matches.first < matches.last), matches
            return self._found[query]
        if query.name.startswith(SECTION):
            names, name = self.table.batch.sections.names, query.name.removeprefix(SECTION)
            return as_bits(
                [names[own] == name for own in self.table.section.take(self.sources).tolist()]
            ), None
        if query.name.startswith(NOTE_TYPE):
            return as_bits([query.name in self.table.types[own] for own in self._notes.tolist()]), None
        return 0, None

    def within(self, query: Query, low: Array, high: Array) -> Matches:
        """The matches that start within each source's offsets. A match may share its source's flags."""
        table, mentions = self.table, self.table.answering(query)
        keys, shift = table.start.take(mentions), self._no_shift
        if np.count_nonzero(unallowed := table.flags.take(mentions) & ~query.allowed):
            # Sources with other flags see other mentions, so each set of flags gets a stretch of its own.
            kinds, shift = self._kinds
            kind, seen = (unallowed & ~kinds[:, None] == 0).nonzero()
            mentions, keys = mentions.take(seen), keys.take(seen) + (kind << _OFFSET_BITS)
        matches = Matches(
            query, mentions, keys, shift, keys.searchsorted(low + shift), keys.searchsorted(high + shift)
        )
        return self._settled(matches, slice(None))

    def _settled(self, matches: Matches, own: slice | Array) -> Matches:
        """Narrows these sources' runs to the same words if asked, and empties those that hold too few."""
        table, (query, mentions, keys, shift, first, last) = self.table, matches
        if query.place == "here":
            reach = np.maximum.accumulate(keys + table.end.take(mentions) - table.start.take(mentions))
            first[own] = np.maximum(first[own], reach.searchsorted((self.start + shift)[own], "right"))
        if query.at_least > 1 or self._asks_itself(query):
            asking = np.arange(len(first))[own]
            asker, found = self.pairs(matches, asking)
            is_new = changes(asker) | changes(table.start.take(found))  # twins count once
            few = asking[np.bincount(asker[is_new], minlength=len(first)).take(asking) < query.at_least]
            last[few] = first.take(few)
        return matches

    def _add_lead_ins(self, matches: Matches) -> None:
        """A source whose sentence has no match looks at its lead-ins, the nearest first."""
        _, _, keys, shift, first, last = matches
        for items, low, high in self._lead_ins:
            lacking = first.take(items) >= last.take(items)
            own, by = items[lacking], shift.take(items)
            first[own], last[own] = (
                keys.searchsorted((low + by)[lacking]),
                keys.searchsorted((high + by)[lacking]),
            )
            self._settled(matches, own)

    def pairs(self, matches: Matches, asking: Array) -> tuple[Array, Array]:
        """Each of these sources with each of its nearest few matches, which are rows. It is not its own."""
        query, mentions, keys, shift, first, last = matches
        first, last = first.take(asking), last.take(asking)
        if np.count_nonzero(last - first > (spare := query.at_least + _SPARE)):
            middle = np.minimum(np.maximum(keys.searchsorted((self.start + shift).take(asking)), first), last)
            first, last = np.maximum(first, middle - spare), np.minimum(last, middle + spare + 1)
        owner, positions = spread(first, np.maximum(last - first, 0))
        asker, found = asking.take(owner), mentions.take(positions)
        if self._asks_itself(query):
            is_other = found != self.sources.take(asker)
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
        opens = changes(asker) | changes(nth)
        is_near = np.arange(len(order)) - where(opens).take(opens.cumsum() - 1) < integers(counted).take(nth)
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
                self.pairs(self.within(own, *(span or self.span(own.place))), asking)
                for own in rivals + about
            ]
            asker, found = map(np.concatenate, zip(*pairs, strict=True))
            is_ours = np.arange(len(asker)) >= sum(len(own) for own, _ in pairs[: len(rivals)])
            is_open[asker] = False
            has_ours = np.zeros(len(self.sources), bool)
            has_ours[asker[is_ours]] = True
            kept = where(has_ours.take(asker))
            asker, found = asker.take(kept), found.take(kept)
            closest = self.closest(asker, found, None if span else words, by_peers=True)
            closest = closest[is_ours.take(kept.take(closest))]
            subjects[asker.take(closest)] = found.take(closest)
        return subjects

    def closest(self, asker: Array, found: Array, words: ClauseWords | None, by_peers: bool = False) -> Array:
        """The position of each source's closest pair: given `words` by clause and item, and by distance."""
        if not len(rivalled := where(np.bincount(asker).take(asker) > 1)):
            return np.arange(len(asker))
        ranks = [self.distance(asker, found)]
        if words:
            sources = self.sources.take(asker.take(rivalled))
            clauses = Clauses(words, self.table, self.table.sentence.take(sources))
            ranks.append(np.zeros(len(asker), np.int64))
            ranks[1][rivalled] = clauses.separation(sources, found.take(rivalled), by_peers)
        order = np.lexsort((*ranks, asker))
        return order[changes(asker.take(order))]

    def distance(self, asker: Array, found: Array) -> Array:
        """A rank for each pair. Of mentions equally near, the longer is the more specific."""
        table, own_end = self.table, self.end.take(asker)
        start, end = table.start.take(found), table.end.take(found)
        gap, edge = gaps(start, end, self.start.take(asker), own_end), np.minimum(end, own_end)
        commas = table.commas.searchsorted(
            edge + np.minimum(gap, _LONGEST_PHRASE)
        ) - table.commas.searchsorted(edge)
        return (gap + commas * _PER_COMMA << _LENGTH_BITS) + start - end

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
                edges = table.phrase_edges
                before, after = (
                    edges.take(edges.searchsorted(self.start) - 1),
                    edges.take(edges.searchsorted(self.end)),
                )
                return np.maximum(low, before + 1), np.minimum(high, after)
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
        return table.sheet.starts.take(self._notes), table.sheet.ends.take(self._notes)

    def _in_note(self, edges: Array, first: Array, last: Array) -> tuple[Array, Array]:
        low, high = self.span("note")
        return np.maximum(edges.take(first, mode="clip"), low), np.minimum(
            edges.take(last, mode="clip"), high
        )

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
        return query.place != "here" and self.table.names.get(query.name) in self._concepts

    @cached_property
    def _concepts(self) -> set[int]:
        return set(merged(self.table.concept.take(self.sources)).tolist())

    @cached_property
    def _notes(self) -> Array:
        return self.table.note.take(self.sources)

    @cached_property
    def _no_shift(self) -> Array:
        return np.zeros(len(self.sources), np.int64)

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

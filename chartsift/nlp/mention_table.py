"""All the mentions of a batch in one table, which the inferencers ask and add to."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from types import SimpleNamespace
from typing import Any

import numpy as np

from chartsift.nlp.arrays import (
    NOTHING,
    Array,
    changes,
    distinct,
    holder,
    integers,
    merged,
    rows,
    spread,
    where,
)
from chartsift.nlp.batch import Batch, Mentions
from chartsift.nlp.results import NO_DETAILS, Dating, Details, Mention, Modifier
from chartsift.rules.conditions import Query
from chartsift.rules.references import EVERY_FLAG

_COLUMNS = (
    *("start", "end", "head", "flags", "sentence", "section", "note", "concept", "details"),
    *("root", "source", "case", "twin", "dating", "first_support", "supports"),
)


class Numbering(dict[Any, int]):
    """Numbers things as they are first asked for. `things` has each at its number."""

    def __init__(self) -> None:
        self.things: list[Any] = []

    def __missing__(self, thing: Any) -> int:
        number = self[thing] = len(self.things)
        self.things.append(thing)
        return number


class MentionTable:
    """The mentions of a batch as columns of numbers, in which a mention is known by its row.

    The batch's own mentions, whose rows are `listed`, come first and keep their positions. Internal concepts,
    the words of attributes and inferred mentions are added after them. Adding rows replaces the columns, and
    `named` may add rows, so look a column up anew after any call that can reach it.

    The columns are those of `Mention`, but offsets, sentences and sections are counted through the batch.
    """

    start: Array
    end: Array
    head: Array
    flags: Array
    sentence: Array
    section: Array
    note: Array
    concept: Array  # its number in `names`
    details: Array  # its position in `distinct_details`
    root: Array  # the row of the dictionary's mention that it goes back to
    source: Array  # the row that it was concluded from, or its own
    case: Array  # the position of the rule's case that held, or -1
    twin: Array  # 0, or its number among the copies that hold further values, as for "left and right"
    dating: Array  # its position in `datings`
    first_support: Array  # where the rows that it rests on start in `_support`, its source first
    supports: Array  # how many those are

    def __init__(self, batch: Batch, types: Sequence[frozenset[str]]) -> None:
        self.batch, self.sheet, self.types = batch, batch.sheet, types  # each note's names for its type
        self.note_count = len(types)
        self.first_sentences = batch.first_sentences()
        counts = np.diff(self.first_sentences, append=len(batch.sentence_starts))
        self._note_of_sentence = np.arange(len(counts)).repeat(counts)
        self.names, self.distinct_details, self.datings = Numbering(), list[Details](), [Dating()]
        self.taken: list[tuple[str, Array, Array]] = []  # an attribute, its takers and their givers
        # Gives the rows of a name when it is first asked for, from those that the table has.
        self.complete: Callable[[str, Array], Array] | None = None
        self._details_at: dict[object, int] = {}
        self._number_details(NO_DETAILS)
        self._cells, self._size = np.empty((len(_COLUMNS), len(batch.mentions.start) + 256), np.int64), 0
        self._support, self._support_size = [NOTHING], 0
        self._named: dict[str, Array] = {}
        self._completed: set[str] = set()
        # What `answering` and `placed` gave, by what a condition requires.
        self._answering: dict[tuple[object, ...], Array] = {}
        self._placed: dict[tuple[object, ...], tuple[Array, Array, Array | None]] = {}
        self._typed: dict[str, Array] = {}
        self.listed = self.add(batch.mentions)
        self.index(self.listed)

    def __len__(self) -> int:
        return self._size

    def close(self) -> None:
        """Run no more rules. That also frees the table without the garbage collector, as they refer to it."""
        self.complete = None
        self._answering.clear()
        self._placed.clear()

    def _grow(self, count: int) -> Array:
        """The rows of so many new mentions, whose cells are yet to be filled."""
        size = self._size + count
        if size > self._cells.shape[1]:
            room = size + size // 2 + 4 * len(self.batch.mentions.start)
            cells, self._cells = self._cells, np.empty((len(_COLUMNS), room), np.int64)
            self._cells[:, : self._size] = cells[:, : self._size]
        if count or not size:
            vars(self).update(zip(_COLUMNS, self._cells[:, :size], strict=True))
        added, self._size = np.arange(self._size, size), size
        return added

    def add(self, found: Mentions) -> Array:
        """Add mentions that rest on no others, and give their rows."""
        new, added = slice(self._size, None), self._grow(len(found.start))
        if not len(added):
            return added
        self.start[new], self.end[new], self.head[new] = found.start, found.end, found.head
        self.flags[new], self.sentence[new] = found.flags, found.sentence
        self.section[new] = holder(self.batch.sections.start, found.start)
        self.note[new] = self._note_of_sentence.take(found.sentence)
        self.concept[new] = integers([self.names[name] for name in found.names.tolist()]).take(found.concept)
        self.root[new], self.source[new], self.case[new] = added, added, -1
        for column in (self.details, self.twin, self.dating, self.first_support, self.supports):
            column[new] = 0
        if found.details:
            shared = {id(own): own for own in found.details.values()}  # as a term's mentions share its code
            positions = {key: self._number_details(own) for key, own in shared.items()}
            self.details[added.take(list(found.details))] = [
                positions[id(own)] for own in found.details.values()
            ]
        return added

    def copy(self, originals: Array) -> Array:
        """Add a copy of each of these rows, and give the rows of the copies."""
        cells, first = self._cells.take(originals, axis=1), self._size
        added = self._grow(len(originals))
        self._cells[:, first : self._size] = cells
        return added

    def conclude(self, name: str, sources: Array, cases: Array, support: Array, counts: Array) -> Array:
        """Add a rule's mentions, each with its source's span, context and details, and give their rows.

        `support` has the rows that they rest on, mention after mention, and `counts` how many each has.
        """
        new, added = slice(self._size, None), self.copy(sources)
        self.concept[new], self.twin[new] = self.names[name], 0
        self.source[new], self.case[new] = sources, cases
        self.first_support[new], self.supports[new] = self._support_size + counts.cumsum() - counts, counts
        self._support.append(support)
        self._support_size += len(support)
        return added

    def support_of(self, mentions: Array) -> tuple[Array, Array]:
        """Pair these mentions with those that they rest on: a position in `mentions`, and a row."""
        if len(self._support) > 1:
            self._support = [np.concatenate(self._support)]
        owners, positions = spread(self.first_support.take(mentions), self.supports.take(mentions))
        return owners, self._support[0].take(positions)

    def index(self, mentions: Array) -> None:
        """Let conditions find these rows, which are in order, by their names."""
        concepts = self.concept.take(mentions)
        order = concepts.astype(np.min_scalar_type(len(self.names))).argsort(kind="stable")
        mentions, concepts = mentions.take(order), concepts.take(order)
        firsts = where(changes(concepts))
        for concept, first, last in rows(concepts.take(firsts), firsts, np.append(firsts, len(order))[1:]):
            self._named[self.names.things[concept]] = mentions[first:last]

    def named(self, name: str) -> Array:
        """The rows of a concept or a rule, in order."""
        if self.complete and name not in self._completed:
            self._completed.add(name)
            self._named[name] = self.complete(name, self._named.get(name, NOTHING))
        return self._named.get(name, NOTHING)

    def set_named(self, name: str, mentions: Array) -> None:
        """Let conditions find these rows, which are in order, in place of those that had the name."""
        self._named[name] = mentions
        self._answering.clear()
        self._placed.clear()

    def answering(self, query: Query) -> Array:
        """The rows that have what a condition requires. They may have flags that it does not allow."""
        found = self.named(query.name)
        if not len(found) or not (query.required or query.requirements):
            return found
        if (key := (query.name, query.required, query.requirements)) not in self._answering:
            found = found[self.flags.take(found) & query.required == query.required]
            if asked := query.requirements:
                found = found[self.have(found, lambda own: own.meet(asked))]
            self._answering[key] = found
        return self._answering[key]

    def placed(self, query: Query) -> tuple[Array, Array, Array | None]:
        """What `answering` gives less the twins, with their starts, and their flags if any has one."""
        if (known := self._placed.get(key := (query.name, query.required, query.requirements))) is None:
            found = self._without_twins(self.answering(query))
            flags = self.flags.take(found)
            known = self._placed[key] = found, self.start.take(found), flags if flags.any() else None
        return known

    def _without_twins(self, mentions: Array) -> Array:
        """Of ordered rows with one name, only the first of those that stand for one mention."""
        if len(mentions) < 2:
            return mentions
        return mentions[changes(self.start.take(mentions) * (EVERY_FLAG + 1) + self.flags.take(mentions))]

    def has_type(self, name: str) -> Array:
        """Whether each note is of the type with this name, such as `note_type.radiology`."""
        if name not in self._typed:
            self._typed[name] = np.array([name in own for own in self.types], bool)
        return self._typed[name]

    def select(self, query: Query) -> Array:
        """The rows that answer a condition, in the notes that have enough of them."""
        if len(found := self.answering(query)):
            found = found[self.flags.take(found) & ~query.allowed == 0]
        if query.at_least > 1:
            counts = np.bincount(self.note.take(self._without_twins(found)), minlength=self.note_count)
            found = found[counts.take(self.note.take(found)) >= query.at_least]
        return found

    def in_order(self, mentions: Array) -> Array:
        """These rows by their starts, and the longest first of those that start together."""
        places = (self.start.take(mentions) << 31) - self.end.take(mentions)
        return mentions.take(places.argsort(kind="stable"))

    def _number_details(self, details: Details) -> int:
        """The position of these details in `distinct_details`, where attributes stand in order of name."""
        if len(details.attributes) > 1:
            details = details._replace(attributes=dict(sorted(details.attributes.items())))
        key = details[:3], details[4:], *details.attributes.items()
        if (position := self._details_at.setdefault(key, len(self.distinct_details))) == len(
            self.distinct_details
        ):
            self.distinct_details.append(details)
        return position

    def have(self, mentions: Array, test: Callable[[Details], bool]) -> Array:
        """Whether each mention's details pass a test, which is called only once for equal details."""
        kinds, kind = distinct(self.details.take(mentions))
        return np.array([test(self.distinct_details[own]) for own in kinds], bool).take(kind)

    def give(self, mentions: Array, choices: Array, attributes: Sequence[Mapping[str, str]]) -> None:
        """Give each mention one of these sets of attributes: the one at the position of its choice."""
        pairs, pair = distinct(self.details.take(mentions) * len(attributes) + choices)
        given = []
        for own in pairs:
            details, more = self.distinct_details[own // len(attributes)], attributes[own % len(attributes)]
            given.append(self._number_details(details._replace(attributes={**details.attributes, **more})))
        self.details[mentions] = integers(given).take(pair)

    def note_spans(self, mentions: Array) -> tuple[Array, Array]:
        """The start and the end of each mention's note."""
        notes = self.note.take(mentions)
        return self.sheet.starts.take(notes), self.sheet.ends.take(notes)

    @cached_property
    def sentence_edges(self) -> Array:
        """Where each sentence starts. A note's first takes in any white space before it."""
        edges = self.batch.sentence_starts.copy()
        edges[self.first_sentences] = self.sheet.starts
        return edges

    def sentence_spans(self, sentences: Array) -> tuple[Array, Array]:
        """The start and the end of each of these sentences, with the white space after it."""
        return self.sentence_edges.take(sentences), self.sentence_edges.take(sentences + 1)

    def lead_ins_of(self, sentences: Array) -> Iterator[tuple[Array, Array]]:
        """The lead-ins above these sentences, level by level and the nearest first.

        Each level has the positions of the sentences that have a lead-in so far up, and those lead-ins.
        """
        above = self.batch.lead_ins_above()
        items, leads = np.arange(len(sentences)), above.take(sentences)
        while len(kept := where(leads >= 0)):
            items, leads = items.take(kept), leads.take(kept)
            yield items, leads
            leads = above.take(leads)

    def sentence_around(self, mentions: Array, reach: int) -> tuple[Array, Array]:
        """Each mention's sentence, but no more than so many characters on each side of the mention."""
        low, high = self.sentence_spans(self.sentence.take(mentions))
        start, end = self.start.take(mentions), self.end.take(mentions)
        return np.maximum(low, start - reach), np.minimum(high, end + reach)

    def phrase_around(self, start: Array, end: Array, low: Array, high: Array) -> tuple[Array, Array]:
        """Widen each span to the nearest comma or semicolon on each side, but not beyond `low` and `high`."""
        edges = self.phrase_edges
        before, after = edges.take(edges.searchsorted(start) - 1), edges.take(edges.searchsorted(end))
        return np.maximum(low, before + 1), np.minimum(high, after)

    @cached_property
    def commas(self) -> Array:
        """The offsets of the commas."""
        return self.batch.tokens.find(",")

    @cached_property
    def phrase_edges(self) -> Array:
        """The offsets of the commas and semicolons, between two that lie outside every note."""
        return merged(self.commas, self.batch.tokens.find(";"), integers([0, len(self.sheet.codes)]))

    def _with_origins(self, mentions: Array) -> Array:
        """In order, these rows and all that they rest on or took from, directly or through others."""
        is_wanted, new = np.zeros(len(self), bool), mentions
        while len(new):
            is_wanted[new] = True
            givers = [own[is_wanted[takers]] for _, takers, own in self.taken]
            new = np.concatenate([self.support_of(new)[1], *givers])
            new = merged(new[~is_wanted.take(new)])
        return where(is_wanted)

    def _bare_objects(self, mentions: Array) -> list[Mention]:
        """A `Mention` for each row, as yet without its `support` and `taken`."""
        own = SimpleNamespace(**dict(zip(_COLUMNS, self._cells.take(mentions, axis=1), strict=True)))
        base, sections, names = self.sheet.starts.take(own.note), self.batch.sections.names, self.names.things
        modifiers: list[tuple[Modifier, ...]] = [()] * len(mentions)
        listed = where(own.root < len(self.listed))  # an internal concept has no modifiers
        found = self.batch.mentions.modifiers.of(own.root.take(listed), base.take(listed))
        for position, cues in zip(listed.tolist(), found, strict=True):
            modifiers[position] = cues
        numbers = rows(
            *(own.start - base, own.end - base, own.concept, own.head - base, own.flags),
            own.sentence - self.first_sentences.take(own.note),
            *(own.section, own.case, own.details, own.dating, own.twin),
        )
        said, datings = self.distinct_details, self.datings
        return [
            Mention(
                *(start, end, names[name], head, flags, sentence, sections[section], cues, ()),
                *(None if case < 0 else case, said[details], datings[dating], (), twin),
            )
            for cues, (start, end, name, head, flags, sentence, section, case, details, dating, twin) in zip(
                modifiers, numbers, strict=True
            )
        ]

    def objects(self, mentions: Array) -> dict[int, Mention]:
        """By their rows, these mentions and all that they rest on or took from. Offsets index their notes."""
        wanted = self._with_origins(mentions)
        made = dict(zip(wanted.tolist(), self._bare_objects(wanted), strict=True))
        support = defaultdict(list)
        owners, grounds = self.support_of(wanted)
        for row, ground in rows(wanted.take(owners), grounds):
            support[row].append(made[ground])
        for row, own_support in support.items():
            made[row].support = tuple(own_support)
        for attribute, takers, givers in self.taken:
            for row, giver in rows(takers, givers):
                if row in made:
                    made[row].taken += ((attribute, made[giver]),)
        return made

    def by_note(self, mentions: Array, made: dict[int, Mention]) -> list[list[Mention]]:
        """The objects of these rows, which are in order, in a list for each note."""
        found = [made[row] for row in mentions.tolist()]
        edges = self.note.take(mentions).searchsorted(np.arange(self.note_count + 1)).tolist()
        return [found[first:last] for first, last in pairwise(edges)]

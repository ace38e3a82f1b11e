"""All the mentions of a batch in one table, which the inferencers ask and add to."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, changes, holder, integers, merged, rows, spread, where
from chartsift.nlp.batch import Batch, Mentions
from chartsift.nlp.results import NO_DETAILS, Dating, Details, Mention, Modifier
from chartsift.rules.conditions import Query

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
    """A mention is known by its row. The batch's own mentions come first, and each keeps its position.

    The columns are those of `Mention`, as numbers. Adding rows replaces them, so none is kept over that.
    """

    start: Array
    end: Array
    head: Array
    flags: Array
    sentence: Array
    section: Array
    note: Array
    concept: Array  # its number in `names`
    details: Array  # its position in `said`
    root: Array  # the row of the dictionary's mention that it goes back to
    source: Array  # the row that it was concluded from, or its own
    case: Array  # or -1
    twin: Array
    dating: Array  # its position in `datings`
    first_support: Array  # where the rows that it rests on start in `_support`, its source first
    supports: Array  # how many those are

    def __init__(self, batch: Batch, types: Sequence[frozenset[str]]) -> None:
        self.batch, self.sheet, self.types = batch, batch.sheet, types  # each note's names for its type
        self.first_sentences = batch.first_sentences()
        counts = np.diff(self.first_sentences, append=len(batch.sentence_starts))
        self._note_of_sentence = np.arange(len(counts)).repeat(counts)
        self.names, self.said, self.datings = Numbering(), list[Details](), [Dating()]
        self.taken: list[tuple[str, Array, Array]] = []  # an attribute, its takers and their givers
        # Gives the rows of a name when it is first asked for, from those that the table has.
        self.complete: Callable[[str, Array], Array] | None = None
        self._said_at: dict[object, int] = {}
        self._position(NO_DETAILS)
        self._cells, self._size = np.empty((len(_COLUMNS), len(batch.mentions.start) + 256), np.int64), 0
        self._support, self._support_size = [NOTHING], 0
        self._named: dict[str, Array] = {}
        self._completed: set[str] = set()
        self._answering: dict[tuple[object, ...], Array] = {}
        self._placed: dict[int, tuple[Array, Array, Array | None]] = {}  # by the identity of the rows
        self._typed: dict[str, Array] = {}
        self.listed = self.add(batch.mentions)
        self.index(self.listed)

    def __len__(self) -> int:
        return self._size

    def close(self) -> None:
        """Run no more rules. That also frees the table without the garbage collector, as they refer to it."""
        self.complete = None

    def _grow(self, count: int) -> Array:
        """The rows of so many new mentions, whose cells are yet to be filled."""
        size = self._size + count
        if size > self._cells.shape[1]:
            cells, self._cells = (
                self._cells,
                np.empty((len(_COLUMNS), size + size // 2 + 4 * len(self.batch.mentions.start)), np.int64),
            )
            self._cells[:, : self._size] = cells[:, : self._size]
        if count or not size:
            vars(self).update(zip(_COLUMNS, self._cells[:, :size], strict=True))
        added, self._size = np.arange(self._size, size), size
        return added

    def add(self, found: Mentions) -> Array:
        """Add mentions that rest on no others."""
        new, added = slice(self._size, None), self._grow(len(found.start))
        if not len(added):
            return added
        self.start[new], self.end[new], self.head[new] = found.start, found.end, found.head
        self.flags[new], self.sentence[new] = found.flags, found.sentence
        self.section[new] = holder(self.batch.sections.start, found.start)
        self.note[new] = self._note_of_sentence.take(found.sentence)
        self.concept[new] = integers([self.names[name] for name in found.names.tolist()]).take(found.concept)
        self.root[new], self.source[new], self.case[new] = added, added, -1
        self.details[new] = self.twin[new] = self.dating[new] = self.first_support[new] = self.supports[
            new
        ] = 0
        if found.details:
            shared = {id(own): own for own in found.details.values()}  # as a term's mentions share its code
            positions = {key: self._position(own) for key, own in shared.items()}
            self.details[added.take(list(found.details))] = [
                positions[id(own)] for own in found.details.values()
            ]
        return added

    def copy(self, originals: Array) -> Array:
        """Add a copy of each of these rows."""
        cells, first = self._cells.take(originals, axis=1), self._size
        added = self._grow(len(originals))
        self._cells[:, first : self._size] = cells
        return added

    def conclude(self, name: str, sources: Array, cases: Array, support: Array, counts: Array) -> Array:
        """Add inferred mentions, each with its source's span, context and details, and its own support."""
        new, added = slice(self._size, None), self.copy(sources)
        self.concept[new], self.source[new], self.case[new], self.twin[new] = (
            self.names[name],
            sources,
            cases,
            0,
        )
        self.first_support[new], self.supports[new] = self._support_size + counts.cumsum() - counts, counts
        self._support.append(support)
        self._support_size += len(support)
        return added

    def support_of(self, mentions: Array) -> tuple[Array, Array]:
        """For each mention that one of these rests on: that one's position among them, and its own row."""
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
            if self._answering and name in self.names:  # a concept that takes from its like was asked early
                self._answering = {key: own for key, own in self._answering.items() if key[0] != name}
        return self._named.get(name, NOTHING)

    def answering(self, query: Query) -> Array:
        """The rows that have what a condition requires. They may have flags that it does not allow."""
        found = self.named(query.name)
        if not len(found) or not (query.required or query.requirements):
            return found
        if (key := (query.name, query.required, query.requirements)) not in self._answering:
            found = found[self.flags.take(found) & query.required == query.required]
            if asked := query.requirements:
                found = found[self.each_said(found, lambda own: own.meet(asked), bool)]
            self._answering[key] = found
        return self._answering[key]

    def placed(self, query: Query) -> tuple[Array, Array, Array | None]:
        """What `answering` gives, with their starts, and their flags if any has one."""
        found = self.answering(query)
        if (known := self._placed.get(id(found))) is None:
            flags = self.flags.take(found)
            known = self._placed[id(found)] = found, self.start.take(found), flags if flags.any() else None
        return known

    def has_type(self, name: str) -> Array:
        """Whether each note is of the type with this name, such as `note_type.radiology`."""
        if name not in self._typed:
            self._typed[name] = np.array([name in own for own in self.types], bool)
        return self._typed[name]

    def select(self, query: Query) -> Array:
        """The rows that answer a condition, in the notes that have enough of them."""
        if len(found := self.answering(query)):
            found = found[self.flags.take(found) & ~query.allowed == 0]
        if query.at_least > 1:  # twins count once
            notes = self.note.take(found)
            counts = np.bincount(notes[changes(self.start.take(found))], minlength=len(self.types))
            found = found[counts.take(notes) >= query.at_least]
        return found

    def in_order(self, mentions: Array) -> Array:
        """These rows by their starts, and the longest first of those that start together."""
        places = (self.start.take(mentions) << 31) - self.end.take(mentions)
        return mentions.take(places.argsort(kind="stable"))

    def _position(self, details: Details) -> int:
        """Equal details share a position, and have their attributes in the order of their names."""
        if len(details.attributes) > 1:
            details = details._replace(attributes=dict(sorted(details.attributes.items())))
        key = details[:3], details[4:], *details.attributes.items()
        if (position := self._said_at.setdefault(key, len(self.said))) == len(self.said):
            self.said.append(details)
        return position

    def each_said(self, mentions: Array, read: Callable[[Details], Any], kind: type) -> Array:
        """What a function gives for each mention's details. It is called once for equal ones."""
        details = self.details.take(mentions)
        distinct = merged(details)
        return np.array([read(self.said[own]) for own in distinct.tolist()], kind).take(
            distinct.searchsorted(details)
        )

    def give(self, mentions: Array, choices: Array, attributes: Sequence[Mapping[str, str]]) -> None:
        """Give each mention one of these sets of attributes: the one at the position of its choice."""
        keys = self.details.take(mentions) * len(attributes) + choices
        distinct, given = merged(keys), []
        for key in distinct.tolist():
            details = self.said[key // len(attributes)]
            more = attributes[key % len(attributes)]
            given.append(self._position(details._replace(attributes={**details.attributes, **more})))
        self.details[mentions] = integers(given).take(distinct.searchsorted(keys))

    @cached_property
    def sentence_edges(self) -> Array:
        """Where each sentence starts. A note's first takes in any white space before it."""
        edges = self.batch.sentence_starts.copy()
        edges[self.first_sentences] = self.sheet.starts
        return edges

    def sentence_spans(self, sentences: Array) -> tuple[Array, Array]:
        return self.sentence_edges.take(sentences), self.sentence_edges.take(sentences + 1)

    def lead_ins_of(self, sentences: Array) -> Iterator[tuple[Array, Array]]:
        """For each step up: the positions of the sentences that have such a lead-in, and its sentence."""
        above = self.batch.lead_ins_above()
        items, leads = np.arange(len(sentences)), above.take(sentences)
        while len(kept := where(leads >= 0)):
            items, leads = items.take(kept), leads.take(kept)
            yield items, leads
            leads = above.take(leads)

    def sentence_around(self, mentions: Array, reach: int) -> tuple[Array, Array]:
        """Each mention's sentence, but no more than so many characters on each side of the mention."""
        low, high = self.sentence_spans(self.sentence.take(mentions))
        return np.maximum(low, self.start.take(mentions) - reach), np.minimum(
            high, self.end.take(mentions) + reach
        )

    @cached_property
    def commas(self) -> Array:
        return self.batch.tokens.find(",")

    @cached_property
    def phrase_edges(self) -> Array:
        """The offsets of the commas and semicolons, between two that lie outside every note."""
        return merged(self.commas, self.batch.tokens.find(";"), integers([0, len(self.sheet.codes)]))

    def objects(self, mentions: Array) -> dict[int, Mention]:
        """By their rows, these mentions and all that they rest on or took from. Offsets index their notes."""
        is_wanted, new = np.zeros(len(self), bool), mentions
        while len(new):
            is_wanted[new] = True
            new = np.concatenate(
                [self.support_of(new)[1], *(own[is_wanted[to]] for _, to, own in self.taken)]
            )
            new = merged(new[~is_wanted.take(new)])
        wanted = where(is_wanted)
        (
            start,
            end,
            head,
            flags,
            sentence,
            section,
            note,
            concept,
            details,
            root,
            _,
            case,
            twin,
            dating,
            *_,
        ) = self._cells.take(wanted, axis=1)
        base, sections, names = self.sheet.starts.take(note), self.batch.sections.names, self.names.things
        modifiers: list[tuple[Modifier, ...]] = [()] * len(wanted)
        listed = where(root < len(self.listed))
        found = self.batch.mentions.modifiers.of(root.take(listed), base.take(listed))
        for at, own in zip(listed.tolist(), found, strict=True):
            modifiers[at] = own
        made = {
            row: Mention(
                *(first, last, names[name], top, bits, nth, sections[part], cues, ()),
                *(None if held < 0 else held, self.said[said], self.datings[dated], (), repeat),
            )
            for cues, (row, first, last, name, top, bits, nth, part, held, said, dated, repeat) in zip(
                modifiers,
                rows(
                    *(wanted, start - base, end - base, concept, head - base, flags),
                    *(sentence - self.first_sentences.take(note), section, case, details, dating, twin),
                ),
                strict=True,
            )
        }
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
        edges = self.note.take(mentions).searchsorted(np.arange(len(self.types) + 1)).tolist()
        return [found[first:last] for first, last in pairwise(edges)]

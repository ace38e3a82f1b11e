"""The cues and headings that bear on the mentions of a batch, as a table, and the flags that they leave."""

from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from chartsift.nlp.arrays import Array, changes, integers, spread, where
from chartsift.nlp.results import Modifier

if TYPE_CHECKING:
    import pyarrow as pa

    from chartsift.nlp.batch import Batch


class Modifiers:
    """A row for each `Modifier` of each mention, in the order of the mentions.

    `mention` is a position among the batch's mentions, and `rule` is one in `rules`, which has the kind and
    the name of each. The offsets index the sheet.
    """

    def __init__(self, rules: list[tuple[str, str]], columns: Array) -> None:
        self.rules, self._columns = rules, columns
        self.mention, self.rule, self.start, self.end = columns[0], columns[1], columns[2], columns[3]
        self.scope_start, self.scope_end = columns[4], columns[5]
        self.sets, self.clears = columns[6], columns[7]

    @classmethod
    def listed(cls, mentions: Iterable[tuple[int, tuple[Modifier, ...]]]) -> "Modifiers":
        """The table for mentions that each come as the offset of their note and their modifiers."""
        rules: dict[tuple[str, str], int] = {}
        listed = [
            (at, rules.setdefault(own[:2], len(rules)), *(base + offset for offset in own[2:6]), *own[6:])
            for at, (base, modifiers) in enumerate(mentions)
            for own in modifiers
        ]
        return cls(list(rules), integers(listed).T) if listed else NO_MODIFIERS

    def __len__(self) -> int:
        return len(self.mention)

    def take(self, chosen: Array) -> "Modifiers":
        """The rows at these positions."""
        return Modifiers(self.rules, self._columns.take(chosen, axis=1))

    def plus(self, later: "Modifiers") -> "Modifiers":
        """The rows of both tables, in the order of the mentions. The later table need not be in order."""
        rules, columns = later.rules, later._columns
        if len(self):
            columns = np.concatenate([self._columns, columns], axis=1)
            if self.rules is not rules:
                columns[1, : len(self)] += len(rules)
                rules = rules + self.rules
        return Modifiers(rules, columns.take(columns[0].argsort(kind="stable"), axis=1))

    def of(self, positions: Array, bases: Array) -> list[tuple[Modifier, ...]]:
        """The modifiers of the mentions at these positions, with offsets that count from each one's base."""
        if not len(self):
            return [()] * len(positions)
        firsts = self.mention.searchsorted(positions)
        counts = self.mention.searchsorted(positions, "right") - firsts
        owner, chosen = spread(firsts, counts)
        columns, rules = self._columns[1:].take(chosen, axis=1), self.rules
        columns[1:5] -= bases.take(owner)
        made = tuple([Modifier(*rules[rule], *rest) for rule, *rest in columns.T.tolist()])
        return [made[first:last] for first, last in pairwise([0, *counts.cumsum().tolist()])]

    def described(self, batch: "Batch") -> "pa.Array":
        """For each mention of the batch, the text that `Mention.cue` gives, or null if it has no modifier."""
        import pyarrow as pa  # a single note need not wait for Arrow
        import pyarrow.compute as pc

        written = batch.sheet.written_column(self.start, self.end).dictionary_encode()
        words = pc.binary_join(pc.utf8_split_whitespace(pc.utf8_trim_whitespace(written.dictionary)), " ")
        names = pa.array([name for _, name in self.rules], pa.string())
        each = pc.binary_join_element_wise(names.take(self.rule), words.take(written.indices), ": ")
        counts = np.bincount(self.mention, minlength=len(batch.mentions.start))
        edges = pa.array(np.append(0, counts.cumsum()), pa.int32())
        return pc.binary_join(pa.ListArray.from_arrays(edges, each, mask=pa.array(counts == 0)), "; ")

    def settled(self, flags: Array) -> tuple[Array, "Modifiers"]:
        """The flags of the mentions under their modifiers, and the modifiers that had a say in them."""
        if not len(self):
            return flags, self
        sets, clears = np.zeros(len(flags), np.int64), np.zeros(len(flags), np.int64)
        # Each round takes one modifier of every mention, from left to right in the text.
        waiting = ((self.mention << 32) + self.start).argsort(kind="stable")
        while len(waiting):
            is_next = changes(self.mention.take(waiting))
            due = waiting[is_next]
            mention, own_sets, own_clears = self.mention.take(due), self.sets.take(due), self.clears.take(due)
            counts = (own_sets & ~clears.take(mention) > 0) | (own_sets == 0)
            sets[mention] |= own_sets * counts  # of two that clear each other, the first wins
            clears[mention] |= own_clears * counts
            waiting = waiting[~is_next]
        before = flags | sets
        flags = before & ~clears
        has_say = (self.sets & flags.take(self.mention) | self.clears & before.take(self.mention)) > 0
        # One with no flags is there for the attributes that it gives.
        return flags, self.take(where(has_say | (self.sets | self.clears == 0)))


NO_MODIFIERS = Modifiers([], np.empty((8, 0), np.int64))

"""Holds matches as columns, and decides which stay where the matches of one rule overlap."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, changes, integers, merged, rows, where

_FEW = 24  # hits; up to so many, a plain loop is quicker than arrays


class Hits(NamedTuple):
    """Matches of terms or regexes, with a row for each. The offsets index the sheet."""

    start: Array
    end: Array
    key: Array  # of the pattern; the complement (~) of a rule's key marks one of its `unless` phrases
    head: Array  # where the part after the last gap starts

    @classmethod
    def of(cls, hits: list[tuple[int, int, int, int]]) -> "Hits":
        return cls(*integers(hits).T) if hits else NO_HITS

    def take(self, chosen: Array) -> "Hits":
        """The hits at these positions."""
        return Hits(*[column.take(chosen) for column in self])

    def only(self, mask: Array) -> "Hits":
        """The hits for which the mask is true."""
        return self.take(where(mask))

    def plus(self, other: "Hits") -> "Hits":
        if not len(self.key) or not len(other.key):
            return self if len(self.key) else other
        return Hits(*map(np.concatenate, zip(self, other, strict=True)))

    def in_order(self) -> "Hits":
        """These hits by their starts, and the longest first of those that start together."""
        if len(self.key) < 2:
            return self
        # Hits come in a few ordered runs, which are quickly merged. Few of them have the same span.
        order = (spans := (self.start << 32) - self.end).argsort(kind="stable")
        if len(tied := where(~changes(spans := spans.take(order)))):
            own = order.take(tied := merged(tied - 1, tied))
            ranks = (self.key.take(own) << 32) + self.head.take(own)
            order[tied] = own.take(np.lexsort((ranks, spans.take(tied))))
        return self.take(order)


NO_HITS = Hits(NOTHING, NOTHING, NOTHING, NOTHING)


def longest_per_rule(hits: Hits) -> Hits:
    """The hits that overlap no earlier hit of their rule and none of its `unless` phrases, in order."""
    hits = hits.in_order()
    if len(hits.key) <= _FEW:
        kept = prevailing(rows(hits.start, hits.end, hits.key))
        return hits if len(kept) == len(hits.key) else hits.take(integers(kept))
    # Most hits overlap nothing of their rule, and need no closer look.
    rule = np.maximum(hits.key, ~hits.key)
    order = rule.astype(np.min_scalar_type(rule.max())).argsort(kind="stable")
    base = rule.take(order) << 32
    start, end, is_term = (
        base + hits.start.take(order),
        base + hits.end.take(order),
        hits.key.take(order) >= 0,
    )
    # A term that starts within the first of some overlapping hits always loses.
    leads = _starts_apart(start, end)
    own = where(leads | ~is_term | (start >= np.maximum.accumulate(end * leads)))
    order, is_term, overlaps = (
        order.take(own),
        is_term.take(own),
        ~_starts_apart(start.take(own), end.take(own)),
    )
    overlaps[:-1] |= overlaps[1:]
    stays, doubtful = np.zeros(len(rule), bool), order[overlaps]
    stays[order[is_term & ~overlaps]] = True
    stays[doubtful.take(integers(prevailing(rows(*hits.take(doubtful)[:3]))))] = True
    return hits.only(stays)


def _starts_apart(starts: Array, ends: Array) -> Array:
    """Whether each of these ordered spans starts after all those before it have ended."""
    return np.concatenate([[True], starts[1:] >= np.maximum.accumulate(ends)[:-1]])


def prevailing(hits: Iterable[tuple[int, ...]]) -> list[int]:
    """The positions of the hits that stay, by the rule of `longest_per_rule`.

    Each hit is its start, end and key. Those of one rule must come in order, the longest first.
    """
    kept: dict[int, None] = {}
    latest: dict[int, tuple[int, int]] = {}  # for each rule, the end and position of what reaches furthest
    for position, (start, end, key) in enumerate(hits):
        rule = key if key >= 0 else ~key
        reach, earlier = latest.get(rule, (0, -1))
        if key >= 0:
            if start >= reach:
                latest[rule], kept[position] = (end, position), None
            continue
        if reach > start:
            kept.pop(earlier, None)
        if end > reach:
            latest[rule] = end, position
    return list(kept)

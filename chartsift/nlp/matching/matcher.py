"""Finds the terms and regexes of any number of rules in one pass."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import Array, integers, rows
from chartsift.nlp.matching.hits import NO_HITS, Hits
from chartsift.nlp.matching.regexes import Regexes
from chartsift.nlp.matching.sheet import Sheet
from chartsift.nlp.matching.tokens import Tokens, tokenize
from chartsift.nlp.matching.trie import Trie
from chartsift.rules.terms import Term


class Pattern(NamedTuple):
    key: int
    terms: Sequence[Term]
    regexes: Sequence[str] = ()


class Matcher:
    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._terms = [term for pattern in patterns for term in pattern.terms]
        self._keys = integers([pattern.key for pattern in patterns for _ in pattern.terms])
        sources = [(source, pattern.key) for pattern in patterns for source in pattern.regexes]
        self._regexes = Regexes(sources) if sources else None

    @cached_property
    def _trie(self) -> Trie:  # a short text seldom needs every matcher
        return Trie(self._terms)

    def may_start(self, tokens: Tokens, offsets: Array) -> Array:
        """False where no hit can start, which is far quicker to tell."""
        if self._regexes or not self._terms:
            return np.full(len(offsets), bool(self._regexes))
        return self._trie.may_start(tokens, tokens.starts.searchsorted(offsets))

    def find(self, tokens: Tokens, within: tuple[Array, Array] | None = None) -> Hits:
        """Unsorted. `within` has the starts and ends of the stretches to search, in order; a hit may run
        from one of them on into the next, so callers check where it ends."""
        sheet, hits = tokens.sheet, NO_HITS
        if self._terms:
            term, first, last, head = self._trie.walk(tokens, tokens.between(*within) if within else None)
            if len(term):
                starts = tokens.starts
                hits = Hits(
                    starts.take(first), tokens.ends.take(last), self._keys.take(term), starts.take(head)
                )
        if self._regexes:
            hits = hits.plus(self._regexes.find(tokens, *(within or (sheet.starts, sheet.ends))))
        return hits


def by_text(sheet: Sheet, hits: Hits) -> list[list[tuple[int, int, int]]]:
    """The start, end and key of the hits in each text, with offsets into that text."""
    found: list[list[tuple[int, int, int]]] = [[] for _ in sheet.texts]
    notes = sheet.note_at(hits.start)
    bases = sheet.starts.take(notes)
    for note, start, end, key in rows(notes, hits.start - bases, hits.end - bases, hits.key):
        found[note].append((start, end, key))
    return found


def tokens_of(texts: Sequence[str]) -> Tokens:
    return tokenize(Sheet(texts))

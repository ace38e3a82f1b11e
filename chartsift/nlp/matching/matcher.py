"""Finds the terms and regexes of any number of rules in one pass."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import Array, holder, integers, rows, where
from chartsift.nlp.matching.exactness import Exactness, with_last_accents
from chartsift.nlp.matching.hits import NO_HITS, Hits
from chartsift.nlp.matching.lexicon import Lexicon
from chartsift.nlp.matching.regexes import Regexes
from chartsift.nlp.matching.sheet import Sheet
from chartsift.nlp.matching.tokens import Tokens, tokenize
from chartsift.nlp.matching.trie import Trie
from chartsift.rules.terms import Term


class Pattern(NamedTuple):
    """The terms and regexes of one rule, and the key by which their hits are known."""

    key: int
    terms: Sequence[Term]
    regexes: Sequence[str] = ()
    exactness: Exactness | None = None


class Matcher:
    """Finds some patterns in the tokens of a sheet."""

    def __init__(self, patterns: Sequence[Pattern], lexicon: Lexicon | None = None) -> None:
        """Matchers that share a lexicon of all their terms look up each token once between them."""
        self._lexicon = lexicon
        self._terms = [term for pattern in patterns for term in pattern.terms]
        self._keys = integers([pattern.key for pattern in patterns for _ in pattern.terms])
        self._exactness = [pattern.exactness for pattern in patterns for _ in pattern.terms]
        self._is_exact = np.array([own is not None for own in self._exactness], bool)
        sources = [(source, pattern.key) for pattern in patterns for source in pattern.regexes]
        self._regexes = Regexes(sources) if sources else None

    @cached_property
    def _trie(self) -> Trie:  # a short text seldom needs every matcher
        return Trie(self._terms, self._lexicon or Lexicon(self._terms))

    def find(self, tokens: Tokens, within: tuple[Array, Array] | None = None) -> Hits:
        """Every hit, in no order.

        `within` limits the search to some stretches: their starts and their ends, in order and apart.
        """
        hits = self._find_terms(tokens, within)
        if self._regexes:
            hits = hits.plus(
                self._regexes.find(tokens.sheet, *within or (tokens.sheet.starts, tokens.sheet.ends))
            )
        return _inside(hits, *within) if within else hits

    def find_in_notes(self, tokens: Tokens, notes: Array) -> Hits:
        """Every hit in the notes at these positions, which are in order."""
        sheet = tokens.sheet
        if len(notes) == len(sheet.starts):
            return self.find(tokens)
        return self.find(tokens, (sheet.starts.take(notes), sheet.ends.take(notes) + 1))

    def find_each(self, tokens: Tokens, starts: Array, ends: Array) -> Hits:
        """The hits in stretches that may overlap. A regex sees each as if it were the whole text."""
        if not len(starts):
            return NO_HITS
        order = starts.argsort(kind="stable")
        starts, ends = starts.take(order), ends.take(order)
        # Those that overlap are searched as one, or a term could leap from the end of one into the other.
        reach = np.maximum.accumulate(ends)
        apart = where(starts[1:] >= reach[:-1])
        joined = starts.take(np.append(0, apart + 1)), reach.take(np.append(apart, -1))
        hits = _inside(self._find_terms(tokens, joined), *joined)
        return hits.plus(self._regexes.find_each(tokens.sheet, starts, ends)) if self._regexes else hits

    def may_start(self, tokens: Tokens, chosen: Array) -> Array:
        """For each of these tokens: false if no hit starts with it, true if one may."""
        if self._regexes or not self._terms:
            return np.full(len(chosen), bool(self._regexes))
        return self._trie.opens(tokens, chosen)

    def _find_terms(self, tokens: Tokens, within: tuple[Array, Array] | None) -> Hits:
        if not self._terms:
            return NO_HITS
        term, first, last, head = self._trie.walk(tokens, tokens.between(*within) if within else None)
        if not len(term):
            return NO_HITS
        hits = Hits(
            tokens.starts.take(first), tokens.ends.take(last), self._keys.take(term), tokens.starts.take(head)
        )
        if not len(checked := where(self._is_exact.take(term))):
            return hits
        stays = np.ones(len(term), bool)
        written = with_last_accents(tokens.sheet, hits.start.take(checked), hits.end.take(checked))
        pairs = list(zip(term.take(checked).tolist(), written, strict=True))
        allowed = {pair: self._allows(*pair) for pair in set(pairs)}
        stays[checked] = [allowed[pair] for pair in pairs]
        return hits.only(stays)

    def _allows(self, term: int, written: str) -> bool:
        exactness = self._exactness[term]
        return exactness is None or exactness.allows(self._terms[term], written)


def _inside(hits: Hits, starts: Array, ends: Array) -> Hits:
    """The hits that lie wholly within one of these stretches."""
    if not len(hits.key):
        return hits
    stretch = holder(starts, hits.start)
    fits = (stretch >= 0) & (hits.end <= ends.take(stretch))
    return hits if np.count_nonzero(fits) == len(fits) else hits.only(fits)


def by_text(sheet: Sheet, hits: Hits) -> list[list[tuple[int, int, int]]]:
    """The start, end and key of the hits in each text, with offsets into that text."""
    found: list[list[tuple[int, int, int]]] = [[] for _ in sheet.texts]
    notes = sheet.note_at(hits.start)
    bases = sheet.starts.take(notes)
    for note, start, end, key in rows(notes, hits.start - bases, hits.end - bases, hits.key):
        found[note].append((start, end, key))
    return found


def tokens_of(texts: Sequence[str]) -> Tokens:
    """Lay these texts on a sheet, and split it into tokens."""
    return tokenize(Sheet(texts))

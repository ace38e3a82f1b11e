"""Finds the terms of a pack's dictionaries, and gives their codes.

A dictionary may hold a million terms, which the `Trie` would take too long to take in one by one. But its
terms are plain rows of words, with no gaps or choices, so their tree can be built with arrays: all the first
words at once, then all the second words, and so on.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.nlp.arrays import Array, rows, spread, where
from chartsift.nlp.matching.exactness import Exactness, exactness_of, with_last_accents
from chartsift.nlp.matching.hits import NO_HITS, Hits
from chartsift.nlp.matching.lexicon import WILDCARD, Lexicon
from chartsift.nlp.matching.sheet import DIGITS, LETTERS, Sheet
from chartsift.nlp.matching.tokens import Tokens
from chartsift.nlp.results import Details
from chartsift.rules.loading import Pack
from chartsift.rules.terms import REST_OF_WORD, Term


class CodedTerms:
    """The dictionaries of some concepts, as one list of entries. An entry is a term with one of its codes."""

    def __init__(self, pack: Pack, names: Iterable[str]) -> None:
        keys = {name: key for key, name in enumerate(pack.concepts)}
        named = [(name, label) for name in names for label in pack.concepts[name].dictionary]
        self._dictionaries = [pack.dictionaries[label] for _, label in named]
        self._entries = pa.concat_tables(own.table for own in self._dictionaries).combine_chunks()
        sizes = [len(own.table) for own in self._dictionaries]
        self._dictionary_ends = np.cumsum(sizes)
        self.concepts = np.repeat([keys[name] for name, _ in named], sizes)  # the key of each entry's concept
        self._exactness = {
            keys[name]: own for name, _ in named if (own := exactness_of(pack.concepts[name])) is not None
        }
        self._details: dict[int, Details] = {}

        terms = self._entries["term"].combine_chunks()
        self._ends_in_hyphen = pc.ends_with(terms, "-").to_numpy(zero_copy_only=False)
        for wildcard in (REST_OF_WORD, WILDCARD):  # which the lexicon would read as `*`
            terms = pc.replace_substring(terms, wildcard, " ")
        distinct = terms.dictionary_encode()
        self._lexicon = Lexicon([Term([distinct.dictionary.to_pylist()], [])])
        last_nodes = self._grow_tree().take(distinct.indices.to_numpy())
        # The entries whose terms end at a node stand together in `_by_node`.
        self._by_node = last_nodes.argsort(kind="stable")
        self._counts = np.bincount(last_nodes, minlength=len(self._lexicon) + len(self._steps))
        self._firsts = self._counts.cumsum() - self._counts

    def _grow_tree(self) -> Array:
        """Fill `_steps`, and give the node at which each of the lexicon's phrases ends.

        After one word, the node is that word's symbol. A further step is its node and its word in one number,
        and leads to the node that is numbered by the step's own position, counted on from the symbols.
        """
        symbols, edges = self._lexicon.phrase_symbols, self._lexicon.phrase_edges
        lengths, steps, used = np.diff(edges), [], len(self._lexicon)
        nodes = np.where(lengths > 0, symbols.take(edges[:-1], mode="clip"), 0)
        self._opens = np.zeros(used, bool)
        self._opens[nodes] = nodes > 0
        growing, depth = where(lengths > 1), 1
        while len(growing):
            wanted = nodes.take(growing) << 32 | symbols.take(edges.take(growing) + depth)
            new, step = np.unique(wanted, return_inverse=True)
            nodes[growing] = used + step
            steps.append(new)
            used, depth = used + len(new), depth + 1
            growing = growing[lengths.take(growing) > depth]
        # Deeper nodes have higher numbers, so the steps are in order. The last is beyond any that is sought.
        self._steps = np.concatenate([*steps, [np.iinfo(np.int64).max]])
        return nodes

    def find(self, tokens: Tokens) -> Hits:
        """Every match, in no order. A hit's key is the position of its entry."""
        symbols, _ = self._lexicon.look_up(tokens)
        first = last = where(self._opens.take(symbols))
        nodes, found = symbols.take(first), []
        while len(first):
            walker, place = spread(self._firsts.take(nodes), self._counts.take(nodes))
            found.append((first.take(walker), last.take(walker), self._by_node.take(place)))
            wanted = nodes << 32 | symbols.take(last + 1)  # no term holds the last token, a note's end
            step = self._steps.searchsorted(wanted)
            alive = where(self._steps.take(step) == wanted)
            first, last, nodes = (
                first.take(alive),
                last.take(alive) + 1,
                step.take(alive) + len(self._lexicon),
            )
        if not found:
            return NO_HITS
        first, last, entries = map(np.concatenate, zip(*found, strict=True))
        starts = tokens.starts.take(first)
        hits = self._with_hyphens(tokens.sheet, Hits(starts, tokens.ends.take(last), entries, starts))
        return self._exact(tokens.sheet, hits) if self._exactness else hits

    def _with_hyphens(self, sheet: Sheet, hits: Hits) -> Hits:
        """A hyphen after a word is no token, but "HER2-" must not give its code to "HER2"."""
        lacks = self._ends_in_hyphen.take(hits.key) & (sheet.codes.take(hits.end - 1) != ord("-"))
        if not lacks.any():
            return hits
        follows = (sheet.codes.take(hits.end) == ord("-")) & ~sheet.has(LETTERS | DIGITS, hits.end + 1)
        return hits._replace(end=hits.end + lacks).only(~lacks | follows)

    def _exact(self, sheet: Sheet, hits: Hits) -> Hits:
        """The hits that have the case and accents of their terms, where those count."""
        stays, concepts = np.ones(len(hits.key), bool), self.concepts.take(hits.key)
        for key, exactness in self._exactness.items():
            own = hits.take(chosen := where(concepts == key))
            terms = self._entries["term"].take(own.key).to_pylist()
            stays[chosen] = [
                term == written or _allows(exactness, term, written)
                for term, written in zip(terms, with_last_accents(sheet, own.start, own.end), strict=True)
            ]
        return hits.only(stays)

    def codes(self, hits: Hits, mentions: Hits) -> dict[int, Details]:
        """By position, the codes of each mention that has the span and concept of some of these hits."""
        hits = hits.take(hits.key.argsort(kind="stable"))  # so that codes come in the order of their file
        details: dict[int, Details] = {}
        concepts = self.concepts.take(hits.key)
        for key in np.bincount(concepts).nonzero()[0]:
            own, candidates = hits.only(concepts == key), where(mentions.key == key)
            if not len(candidates):
                continue
            places = candidates.take(mentions.start.take(candidates).searchsorted(own.start), mode="clip")
            same = (mentions.start.take(places) == own.start) & (mentions.end.take(places) == own.end)
            self._fetch(entries := own.key[same])
            for place, entry in rows(places[same], entries):
                new = self._details[entry]
                details[place] = details[place].with_code_of(new) if place in details else new
        return details

    def _fetch(self, entries: Array) -> None:
        if new := list(set(entries.tolist()).difference(self._details)):
            codes, ids = (self._entries[name].take(new).to_pylist() for name in ("code", "concept_id"))
            for entry, code, concept_id in zip(new, codes, ids, strict=True):
                self._details[entry] = Details(code=code, concept_id=concept_id)

    def source_of(self, entry: int) -> tuple[str, str]:
        """An entry's term, and its place as `file:row`."""
        dictionary = self._dictionaries[self._dictionary_ends.searchsorted(entry, "right")]
        return self._entries["term"][entry].as_py(), f"{dictionary.name}:{self._entries['row'][entry]}"


@lru_cache(maxsize=1 << 16)
def _allows(exactness: Exactness, term: str, written: str) -> bool:
    return exactness.allows(Term([[term]], []), written)

"""Finds words that are used alike: those whose neighbours in a corpus are the same.

Random indexing approximates these counts of neighbours. A sparse matrix holds them exactly.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

import numpy as np
from scipy import sparse

WORD = re.compile(r"[^\W_]+")
_TOKEN = re.compile(rf"{WORD.pattern}|[.,;:?]")
_REACH = 2  # neighbours on each side
_RAREST = 3  # occurrences
_SMOOTHING = 0.75  # keeps a rare neighbour from counting for too much
_HALF_TRUSTED = 5  # distinct neighbours in common with the concept


class Occurrence(NamedTuple):
    note: int
    start: int
    end: int


class WordIndex:
    """The corpus as one array of token numbers, with padding between the notes."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        numbers: dict[str, int] = defaultdict(count().__next__)
        padding = [numbers["."]] * (_REACH + 1)
        tokens, self._firsts = array("i", padding), []
        for text in texts:
            self._firsts.append(len(tokens))
            tokens.extend(map(numbers.__getitem__, map(str.lower, _TOKEN.findall(text))))
            tokens.extend(padding)
        self._numbers, self._words = dict(numbers), list(numbers)
        self._tokens = np.frombuffer(tokens, np.int32)
        self._counts = np.bincount(self._tokens)
        self.counts = Counter(dict(zip(self._words, self._counts.tolist(), strict=True)))

    def occurrences(self, word: str) -> Iterator[Occurrence]:
        return (self._locate(int(at), 1) for at in np.flatnonzero(self._tokens == self._numbers[word]))

    def _locate(self, position: int, length: int) -> Occurrence:
        note = int(np.searchsorted(self._firsts, position, "right")) - 1
        skipped = position - self._firsts[note]
        tokens = list(islice(_TOKEN.finditer(self._texts[note]), skipped, skipped + length))
        return Occurrence(note, tokens[0].start(), tokens[-1].end())

    def _positions(self, spans: Sequence[Occurrence]) -> np.ndarray:
        """For each span, its first token and the one after its last."""
        found, note, starts = [], -1, np.zeros(0)
        for span in spans:
            if span.note != note:
                note = span.note
                starts = np.array([token.start() for token in _TOKEN.finditer(self._texts[note])])
            found.append(self._firsts[note] + starts.searchsorted([span.start, span.end]))
        return np.array(found)

    def _neighbours(self, rows: np.ndarray, firsts: np.ndarray, stops: np.ndarray) -> sparse.csr_array:
        """For each row, how often each token stands just before, just after, or a little further away."""
        size = len(self._words)
        shape = int(rows.max()) + 1, 3 * size
        total = sparse.csr_array(shape, dtype=np.float32)
        for distance in range(1, _REACH + 1):
            for side, at in enumerate((firsts - distance, stops + distance - 1)):
                columns = self._tokens[at] + size * (side if distance == 1 else 2)
                total += sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)
        return total

    def _units(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each occurrence of a word, and of a pair that belongs together: its number, start and length."""
        tokens, size = self._tokens, len(self._words)
        is_word = (np.array([word.isalpha() for word in self._words]) & (self._counts >= _RAREST))[tokens]
        singles = np.flatnonzero(is_word)
        pairs = np.flatnonzero(is_word[:-1] & is_word[1:])
        keys = (tokens[pairs].astype(np.int64) + 1) * size + tokens[pairs + 1]
        _, inverse, together = np.unique(keys, return_inverse=True, return_counts=True)
        rarer = np.minimum(self._counts[tokens[pairs]], self._counts[tokens[pairs + 1]])
        is_phrase = together[inverse] >= np.maximum(_RAREST, rarer / 4)
        keys = np.concatenate([tokens[singles], keys[is_phrase]])
        return keys, np.concatenate([singles, pairs[is_phrase]]), 1 + (keys >= size)

    def used_like(self, spans: Sequence[Occurrence]) -> Iterator[tuple[str, int, float, Occurrence]]:
        """Words and pairs, the most similar first, each with its count, its similarity and an example."""
        keys, starts, lengths = self._units()
        if not spans or not len(keys):
            return
        _, examples, rows, times = np.unique(keys, True, True, True)
        firsts, stops = self._positions(spans).T
        counts = sparse.vstack(
            [self._neighbours(rows, starts, starts + lengths), self._neighbours(0 * firsts, firsts, stops)]
        )
        vectors = _weighted(counts.tocoo())
        target = vectors[[-1]].toarray().ravel()
        shared = (vectors[:-1] > 0) @ (target > 0).astype(np.float32)
        # One neighbour in common can be chance, however telling it looks.
        similarity = vectors[:-1] @ target * shared / (shared + _HALF_TRUSTED)
        for row in np.argsort(-similarity, kind="stable")[: np.count_nonzero(shared > 1)]:
            start, length = int(starts[examples[row]]), int(lengths[examples[row]])
            term = " ".join(self._words[token] for token in self._tokens[start : start + length])
            yield term, int(times[row]), float(similarity[row]), self._locate(start, length)


def _weighted(counts: sparse.coo_array) -> sparse.csr_array:
    """Positive pointwise mutual information, in rows of length one."""
    by_row, by_column = counts.sum(1), counts.sum(0) ** _SMOOTHING
    expected = by_row[counts.row] * by_column[counts.col] / by_column.sum()
    weights = np.maximum(np.log(counts.data / expected), 0)
    lengths = np.sqrt(np.bincount(counts.row, weights**2))[counts.row]
    return sparse.csr_array((weights / np.maximum(lengths, 1e-9), (counts.row, counts.col)), counts.shape)

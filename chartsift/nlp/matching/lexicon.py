"""Numbers the words of some terms, and looks up the tokens of notes among them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, pairwise, repeat
from operator import add
from threading import Lock

import numpy as np
from ahocorasick_rs import AhoCorasick

from chartsift.nlp.arrays import NOTHING, Array, integers, where
from chartsift.nlp.matching.sheet import MARGIN, Sheet
from chartsift.nlp.matching.tokens import MIXER, Tokens, tokenize
from chartsift.rules.terms import REST_OF_WORD, Term

# What `*` is while terms are split into words: a letter, and one that sorts after those of most scripts.
WILDCARD = "\ua78f"

_LEAST_SYMBOL_BITS = 17
_LEARNT_AT_ONCE = 1 << 19  # tokens; each takes over a hundred bytes while it is spelt out


class Lexicon:
    """Gives each word of some terms a number, its symbol. Any other word has the symbol 0.

    Symbols follow the alphabet, so the words that a stem such as `infect*` covers lie in one range.
    """

    def __init__(self, terms: Iterable[Term]) -> None:
        self._phrases = phrases = list(
            {phrase: None for term in terms for part in term.parts for phrase in part}
        )
        tokens = tokenize(Sheet(["\n".join(phrases).replace(REST_OF_WORD, WILDCARD)]))
        words, _, same = tokens.spellings(np.arange(len(tokens.keys) - 1))
        self._words = ["", *sorted(set(words))]
        self.symbols = {word: symbol for symbol, word in enumerate(self._words)}
        # The symbols of all the phrases end to end, and the place among them at which each phrase starts.
        self.phrase_symbols = integers([self.symbols[word] for word in words]).take(same)
        offsets = integers([MARGIN, *(len(phrase) + 1 for phrase in phrases)]).cumsum()
        self.phrase_edges = tokens.before(np.minimum(offsets, tokens.starts[-1]))

        self._wild = [word for word in self._words if word != word.strip(WILDCARD) != ""]
        self._wild_finder = AhoCorasick([_literal(word) for word in self._wild])
        # Remembers the symbols of the tokens seen so far. A token's key is scrambled one to one: its high
        # bits name a slot, and the slot holds its other bits with the token's symbol below them.
        bits = max(_LEAST_SYMBOL_BITS, (2 * len(self._words)).bit_length())
        self._limit, self._raise, self._lower = np.uint64(1 << bits), np.uint64(bits), np.uint64(63 - bits)
        self._slots = np.zeros(2 << bits, np.uint64)
        # Past those of the words, a symbol stands for several: a word's own, then those of its endings.
        self._several: list[tuple[int, ...]] = []
        self._several_symbols: dict[tuple[int, ...], int] = {}
        self._lock = Lock()

    def __len__(self) -> int:
        return len(self._words)

    @cached_property
    def spelt(self) -> dict[str, list[int]]:
        """The symbols of each phrase."""
        symbols, edges = self.phrase_symbols.tolist(), pairwise(self.phrase_edges.tolist())
        return {
            phrase: symbols[first:last] for phrase, (first, last) in zip(self._phrases, edges, strict=True)
        }

    def ranges(self) -> tuple[Array, Array]:
        """For each symbol, the first of the symbols that it covers, and how many they are."""
        firsts, counts = np.arange(len(self)), np.ones(len(self), np.int64)
        for word in self._wild:
            if not word.startswith(WILDCARD):
                stem, symbol = word.removesuffix(WILDCARD), self.symbols[word]
                firsts[symbol] = bisect_left(self._words, stem)
                counts[symbol] = bisect_left(self._words, stem + "\U0010ffff") - firsts[symbol]
        return firsts, counts

    def look_up(self, tokens: Tokens) -> tuple[Array, Array]:
        """The symbol of each token; and for each `*ending` that a token has, their position and symbol."""
        if self not in tokens.symbols:
            tokens.symbols[self] = self._look_up(tokens)
        return tokens.symbols[self]

    def _look_up(self, tokens: Tokens) -> tuple[Array, Array]:
        marks = tokens.keys * MIXER
        slots = (marks >> self._lower).view(np.int64)
        marks <<= self._raise
        # What is left is the symbol if the slot holds this token, and else a number beyond the limit.
        found = self._slots.take(slots)
        found ^= marks
        symbols = found.view(np.int64)
        if not len(others := where(found >= len(self._words))):
            return symbols, NOTHING
        unknown = others[found.take(others) >= self._limit]
        for first in range(0, len(unknown), _LEARNT_AT_ONCE):
            new = unknown[first : first + _LEARNT_AT_ONCE]
            with self._lock:
                found[new] = self._learn(tokens, new, slots.take(new), marks.take(new))
        several = others[symbols.take(others) >= len(self._words)].tolist()
        meant = [self._several[symbol - len(self._words)] for symbol in symbols.take(several).tolist()]
        symbols[several] = [own[0] for own in meant]
        endings = [(at, symbol) for at, own in zip(several, meant, strict=True) for symbol in own[1:]]
        return symbols, integers(endings)

    def _learn(self, tokens: Tokens, new: Array, slots: Array, marks: Array) -> Array:
        """Find the symbols of the tokens at these positions by their spelling, and remember them."""
        words, firsts, same = tokens.spellings(new)
        symbols = self._symbols_of(words)
        lasting = (tokens.keys.take(new.take(firsts)).astype(np.uint8) > 0) & (symbols < self._limit)
        slots = slots.take(firsts[lasting])
        self._slots[slots] = marks.take(firsts[lasting]) | symbols[lasting]
        return symbols.take(same)

    def _symbols_of(self, words: list[str]) -> Array:
        """The symbol of each spelling, with the stems and endings that it has taken into account."""
        symbols = list(map(self.symbols.get, words, repeat(0)))
        if self._wild:
            starts = list(accumulate(map(add, map(len, words), repeat(1)), initial=0))
            wild = defaultdict(set)
            for index, start, _ in self._wild_finder.find_matches_as_indexes(
                f" {' '.join(words)} ", overlapping=True
            ):
                wild[bisect_right(starts, start) - 1].add(self._wild[index])
            for position, own in wild.items():
                symbols[position] = self._symbol(symbols[position], sorted(own, key=len))
        return np.array(symbols, np.uint64)

    def _symbol(self, own: int, wild: list[str]) -> int:
        """The symbol for a word that has these stems and endings, the shortest first.

        It is the word's own or else that of its longest stem, which the shorter stems cover. A word with
        endings gets a symbol that stands for those as well.
        """
        endings = [self.symbols[word] for word in wild if word.startswith(WILDCARD)]
        stems = [self.symbols[word] for word in wild if not word.startswith(WILDCARD)]
        several = (own or (stems[-1] if stems else 0), *sorted(endings))
        if not endings:
            return several[0]
        if several not in self._several_symbols:
            self._several_symbols[several] = len(self._words) + len(self._several)
            self._several.append(several)
        return self._several_symbols[several]


def _literal(word: str) -> str:
    """What a word with a space on each side must hold to match this stem or ending."""
    return f" {word} ".replace(f" {WILDCARD}", "").replace(f"{WILDCARD} ", "")

"""The terms as a graph of words, walked from every token of a sheet at once, one word in each round."""

import sys
from collections.abc import Sequence
from functools import cached_property
from itertools import count

import numpy as np

from chartsift.errors import ChartsiftError
from chartsift.nlp.arrays import NOTHING, Array, among, changes, integers, spread, where
from chartsift.nlp.matching.lexicon import Lexicon
from chartsift.nlp.matching.sheet import NOTE_END, characters
from chartsift.nlp.matching.tokens import WORD, Tokens
from chartsift.rules.terms import Term

# For each match: its term, its first and last token, and its head, the first token after its last gap.
_Matches = tuple[Array, Array, Array, Array]

_ROOT = 0
_NODE_SPACING = 2 * 2_654_435_761  # scatters the nodes over the table of steps
_AFTER_GAP = 1  # is added to the number of a node that follows a gap
_MAX_STEPS = 20_000_000
_MAX_WALKERS = 1 << 20
_ENDS_GAP = characters(";:!?" + NOTE_END)
_SIGNS_IN_GAP = 60  # at most, which bounds the work on a row of dashes
_FEW_WALKERS = 2000  # so many set out sooner than they are sifted
_BLOCK = 64  # tokens


def _steps(terms: Sequence[Term], spelt: dict[str, list[int]]) -> Array:
    """The graph as a row for each step: its node, its word, where it leads, and the gap that may follow.

    A step leads to another node, or to the complement (~) of the position of the term that it completes.
    """
    nodes = count(_NODE_SPACING, _NODE_SPACING)
    children: dict[tuple[int, int], int] = {}
    roots: dict[tuple[object, ...], int] = {}
    steps: list[int] = []
    for position, (parts, gaps) in enumerate(terms):
        onward = [(~position, 0)]
        for index in range(len(parts) - 1, -1, -1):
            root, is_new, is_optional = _ROOT, False, False
            if index:  # terms that begin alike share their way, so that it is walked once
                way = (*map(tuple, parts[:index]), *gaps[:index])
                if is_new := way not in roots:
                    roots[way] = next(nodes) + _AFTER_GAP * bool(gaps[index - 1])
                root = roots[way]
            for phrase in dict.fromkeys(parts[index]):
                node, words = root, spelt[phrase]
                is_optional |= not words
                for word in words[:-1]:
                    if (child := children.get((node, word))) is None:
                        child = children[node, word] = next(nodes)
                        steps += node, word, child, 0
                    node = child
                for target, gap in onward if words else ():
                    steps += node, words[-1], target, gap
            onward = ([(root, gaps[index - 1])] if is_new else []) + (onward if is_optional else [])
    return integers(steps).reshape(-1, 4)


class Trie:
    """A graph in which each step takes one word, and each path from the root spells a term."""

    def __init__(self, terms: Sequence[Term], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        nodes, words, targets, gaps = _steps(terms, lexicon.spelt).T
        # A step on a stem is taken on each word that the stem covers too.
        firsts, counts = (column.take(words) for column in self._lexicon.ranges())
        if counts.sum() > _MAX_STEPS:
            raise ChartsiftError("the pack's stems cover too many of its other words; make the stems longer")
        step, words = spread(firsts, counts)
        # A hash table: the steps from a node on a word are among those in the slot that their sum names.
        # The root's steps have the slots after those, one for each word.
        self._mask = (1 << max(4 * len(step), len(self._lexicon)).bit_length()) - 1
        from_root = nodes.take(step) == _ROOT
        slots = np.where(from_root, self._mask + 1 + words, (nodes.take(step) + words) & self._mask)
        order = slots.argsort(kind="stable")
        step, self._words = step.take(order), words.take(order)
        self._nodes, self._targets, self._gaps = nodes.take(step), targets.take(step), gaps.take(step)
        self._sizes = np.bincount(slots, minlength=self._mask + 1 + len(self._lexicon))
        self._firsts = self._sizes.cumsum() - self._sizes
        self._used, self._has_gap = self._sizes > 0, self._gaps > 0
        self._opens = self._used[self._mask + 1 :]

    def opens(self, tokens: Tokens, chosen: Array) -> Array:
        """Whether each of these tokens is the first word of a term, or has an ending that may be."""
        symbols, endings = self._lexicon.look_up(tokens)
        is_first = self._opens.take(symbols.take(chosen))
        return is_first | among(endings[:, 0], chosen) if len(endings) else is_first

    def walk(self, tokens: Tokens, chosen: Array | None) -> _Matches:
        """Every match: the positions of its term, its first and last token, and its head.

        `chosen` has the positions of the only tokens to walk on, in order; None stands for all.
        """
        symbols, endings = self._lexicon.look_up(tokens)
        symbols = symbols if chosen is None else symbols.take(chosen)
        first = where(self._opens.take(symbols))
        words = symbols.take(first)
        if len(endings) and len(endings := endings[self._opens.take(endings[:, 1])]):
            if chosen is not None:
                endings = endings[among(chosen, endings[:, 0])]
                endings[:, 0] = chosen.searchsorted(endings[:, 0])
            first, words = np.concatenate([first, endings[:, 0]]), np.concatenate([words, endings[:, 1]])
        if len(first) > _FEW_WALKERS:
            hopeful = self._second_words.may_follow(first, words, symbols)
            first, words = first.take(hopeful), words.take(hopeful)
        if not len(first):
            return NOTHING, NOTHING, NOTHING, NOTHING
        gaps = _TermGaps(tokens.codes if chosen is None else tokens.codes.take(chosen))
        # All set out together, unless the terms branch so much that this would fill the memory.
        found, done, size = list[_Matches](), 0, len(first)
        while done < len(first):
            try:
                found.append(
                    self._follow(first[done : done + size], words[done : done + size], symbols, gaps)
                )
                done += size
            except _Crowded:
                size = max(size // 4, 1)
        terms, *places = found[0] if len(found) == 1 else _with_shortest_gap(found)
        first, last, head = places if chosen is None else map(chosen.take, places)
        return terms, first, last, head

    @cached_property
    def _second_words(self) -> "_SecondWords":
        return _SecondWords(len(self._lexicon), self._nodes, self._words, self._targets, self._gaps)

    def _follow(self, first: Array, words: Array, symbols: Array, gaps: "_TermGaps") -> _Matches:
        """The matches that start with these words, at these tokens.

        A walker is a match in the making: its first token and its head, and the node and token that it is at.
        """
        at, head, nodes, slots = first, first, NOTHING, words + (self._mask + 1)
        room, usual = _MAX_WALKERS if len(first) > 1 else sys.maxsize, 4 * len(first) + 100
        found: list[_Matches] = []
        while len(first):
            walker, step = _spread_within(room, self._firsts.take(slots), self._sizes.take(slots))
            if found:  # no other node's steps share the slots of the root's
                own = where(self._nodes.take(step) == nodes.take(walker))
                walker, step = walker.take(own), step.take(own)
            nodes = self._targets.take(step)
            done = where(nodes < 0)
            ending = walker.take(done)
            found.append((~nodes.take(done), first.take(ending), at.take(ending), head.take(ending)))
            at = at.take(walker) + 1
            if len(leaping := where(self._has_gap.take(step))):
                starts = at.take(leaping)
                widths = gaps.widths(starts, self._gaps.take(step.take(leaping)))
                leaper, landing = _spread_within(room, starts + 1, widths)
                leaper = leaping.take(leaper)
                nodes, walker = (np.concatenate([column, column.take(leaper)]) for column in (nodes, walker))
                at = np.concatenate([at, landing])
            slots = (nodes + symbols.take(at)) & self._mask
            alive = where(self._used.take(slots) & (nodes > 0))
            slots, nodes, at, walker = (column.take(alive) for column in (slots, nodes, at, walker))
            first, head = first.take(walker), np.where(nodes & _AFTER_GAP, at, head.take(walker))
            if len(first) > usual:  # many ways may lead to one place, and each gap multiplies them
                own = _distinct(first, head, nodes, at)
                first, head, nodes, at, slots = (
                    column.take(own) for column in (first, head, nodes, at, slots)
                )
        return _with_shortest_gap(found)


class _SecondWords:
    """Tells from what follows a first word, such as a digit or a comma, that no term can start there.

    Words and nodes are each known by one of 64 bits. Several share a bit, so a few hopeless starts stay.
    """

    def __init__(self, size: int, nodes: Array, words: Array, targets: Array, gaps: Array) -> None:
        """`size` is the number of symbols, and the arrays have the steps of a trie."""
        self._bits = _bit(np.arange(size) % 63 + 1)
        self._bits[0] = 1  # most tokens are no word of any term, so they share with none
        taken = np.zeros(nodes.max() // _NODE_SPACING + 2, np.uint64)  # by node, the words of its steps
        np.bitwise_or.at(taken, nodes // _NODE_SPACING, self._bits.take(words))
        taken[0] = ~np.uint64(0)  # stands for the end of a term, which anything may follow
        # By first word: the words that may come next, and the nodes that it leads to across a gap.
        # By any word: the nodes after a gap that have a step on it.
        self._next, self._leaps, self._lands = np.zeros((3, size), np.uint64)
        own = (nodes == _ROOT) & (gaps == 0)
        following = taken.take(np.maximum(targets[own], 0) // _NODE_SPACING, mode="clip")
        np.bitwise_or.at(self._next, words[own], following)
        own = (nodes == _ROOT) & (gaps > 0)
        leapt, bits = np.unique(targets[own], return_inverse=True)
        np.bitwise_or.at(self._leaps, words[own], _bit(bits))
        self._blocks = -(-(gaps.max() + _SIGNS_IN_GAP + 1) // _BLOCK)  # that a leap may go beyond its own
        own = among(leapt, nodes)
        np.bitwise_or.at(self._lands, words[own], _bit(leapt.searchsorted(nodes[own])))

    def may_follow(self, first: Array, words: Array, symbols: Array) -> Array:
        """The positions of those first tokens, with these words, after which a term may go on or end."""
        fits = self._next.take(words) & self._bits.take(symbols.take(first + 1, mode="clip"))
        if self._leaps.any():
            near = np.bitwise_or.reduceat(self._lands.take(symbols), np.arange(0, len(symbols), _BLOCK))
            for _ in range(self._blocks):
                near[:-1] |= near[1:].copy()
            fits |= self._leaps.take(words) & near.take(first // _BLOCK)
        return where(fits > 0)


def _bit(numbers: Array) -> Array:
    """For each number, a set of 64 bits that has only the one which stands for it."""
    return np.uint64(1) << (numbers % 64).astype(np.uint64)


class _Crowded(Exception):
    """There are too many walkers to hold at once, so fewer must set out together."""


def _spread_within(room: int, firsts: Array, counts: Array) -> tuple[Array, Array]:
    if counts.sum() > room:
        raise _Crowded
    return spread(firsts, counts)


def _distinct(*columns: Array) -> Array:
    """The positions of the rows of these columns, without those that repeat another."""
    order = np.lexsort(columns)
    return order[np.any([changes(column.take(order)) for column in columns], axis=0)]


def _with_shortest_gap(found: list[_Matches]) -> _Matches:
    """Join lists of matches. Of a term's matches from one token, those that skip the fewest words stay."""
    terms, first, last, head = map(np.concatenate, zip(*found, strict=True))
    if len(gapped := where(head > first)) > 1:
        gapped = gapped.take(np.lexsort((head.take(gapped), terms.take(gapped), first.take(gapped))))
        leads = changes(first.take(gapped)) | changes(terms.take(gapped))
        longer = gapped[head.take(gapped) > head.take(gapped[leads]).take(leads.cumsum() - 1)]
        terms, first, last, head = (np.delete(column, longer) for column in (terms, first, last, head))
    return terms, first, last, head


class _TermGaps:
    """Measures the gaps of terms. A gap holds up to so many words, and any signs but `; : ! ?`."""

    def __init__(self, codes: Array) -> None:
        self._codes = codes
        self._signs = self._words_before = self._stops = NOTHING

    def widths(self, starts: Array, words: Array) -> Array:
        """For gaps that start at these tokens, the most tokens that each can hold."""
        if not len(self._stops):
            # A gap is measured in signs passed, as these are far fewer than the words.
            self._signs = where(self._codes < WORD)
            self._words_before = self._signs - np.arange(len(self._signs))
            self._stops = self._signs[_ENDS_GAP.take(self._codes.take(self._signs))]
        word = starts - self._signs.searchsorted(starts) + words
        last = np.minimum(
            word + self._words_before.searchsorted(word, "right"),
            self._stops.take(self._stops.searchsorted(starts)),
        )
        return np.minimum(last - starts, words + _SIGNS_IN_GAP)

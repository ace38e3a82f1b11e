"""The terms as a graph of words, walked from every token of a sheet at once, one word in each round."""

from collections.abc import Sequence
from itertools import count, pairwise

import numpy as np

from chartsift.errors import ChartsiftError
from chartsift.nlp.arrays import NOTHING, Array, changes, integers, spread, where
from chartsift.nlp.matching.lexicon import WILDCARD, Lexicon
from chartsift.nlp.matching.sheet import NOTE_END, Sheet, characters
from chartsift.nlp.matching.tokens import WORD, Tokens, tokenize
from chartsift.rules.terms import REST_OF_WORD, Term

_ROOT = 0
_NODE_SPACING = 2_654_435_761  # scatters the nodes over the table of steps
_MAX_STEPS = 20_000_000
_ENDS_GAP = characters(";:!?" + NOTE_END)
_SIGNS_IN_GAP = 60  # at most, which bounds the work on a row of dashes


def _split(phrases: list[str]) -> tuple[Lexicon, dict[str, list[int]]]:
    """The words of the phrases, and each phrase as their symbols."""
    sheet = Sheet(["\n".join(phrases).replace(REST_OF_WORD, WILDCARD)])
    tokens = tokenize(sheet)
    _, firsts, same = np.unique(tokens.keys[:-1], return_index=True, return_inverse=True)
    words = tokens.spellings(firsts)
    lexicon = Lexicon(words)
    symbols = integers([lexicon.symbols[word] for word in words]).take(same).tolist()
    offsets = integers([sheet.starts[0], *(len(phrase) + 1 for phrase in phrases)]).cumsum()
    edges = pairwise(tokens.starts.searchsorted(offsets).tolist())
    return lexicon, {
        phrase: symbols[first:last] for phrase, (first, last) in zip(phrases, edges, strict=True)
    }


def _steps(terms: Sequence[Term], spelt: dict[str, list[int]]) -> Array:
    """Rows of: a node, a word that may come there, where it leads, and the gap that may follow it.

    It leads to another node, or to the complement (~) of the position of the term that it completes.
    """
    nodes = count(_NODE_SPACING, _NODE_SPACING)
    children: dict[tuple[int, int], int] = {}
    steps: list[int] = []
    for position, (parts, gaps) in enumerate(terms):
        onward = [(~position, 0)]
        for index in range(len(parts) - 1, -1, -1):
            root, is_optional = next(nodes) if index else _ROOT, False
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
            if index:
                onward = [(root, gaps[index - 1]), *(onward if is_optional else ())]
    return integers(steps).reshape(-1, 4)


class Trie:
    def __init__(self, terms: Sequence[Term]) -> None:
        self._lexicon, spelt = _split(list({p: None for term in terms for part in term.parts for p in part}))
        nodes, words, targets, gaps = _steps(terms, spelt).T
        # A step on a stem is taken on each word that the stem covers too.
        firsts, counts = (column.take(words) for column in self._lexicon.ranges())
        if counts.sum() > _MAX_STEPS:
            raise ChartsiftError("the pack's stems cover too many of its other words; make the stems longer")
        step, words = spread(firsts, counts)
        # A hash table: the steps from a node on a word are among those in the slot that their sum names.
        self._mask = (1 << max(4 * len(step), len(self._lexicon)).bit_length()) - 1
        nodes_of_steps = nodes.take(step)
        slots = (nodes_of_steps + words) & self._mask
        step = step.take(slots.argsort(kind="stable"))
        self._nodes, self._targets, self._gaps = nodes.take(step), targets.take(step), gaps.take(step)
        sizes = np.bincount(slots, minlength=self._mask + 1)
        self._sizes, self._firsts = sizes, sizes.cumsum() - sizes
        self._used = sizes > 0
        self._opens = np.zeros(len(self._lexicon), bool)
        self._opens[words[nodes_of_steps == _ROOT]] = True

    def may_start(self, tokens: Tokens) -> Array:
        symbols, endings = self._lexicon.look_up(tokens)
        opens = self._opens.take(symbols)
        opens[[position for position, _ in endings]] = True
        return opens

    def walk(self, tokens: Tokens) -> tuple[Array, Array, Array, Array]:
        """For each match: its term, its first and last token, and its first token after the last gap."""
        symbols, endings = self._lexicon.look_up(tokens)
        first = where(self._opens.take(symbols))
        slots = symbols.take(first)
        if endings:
            more = integers(endings)
            first, slots = np.concatenate([first, more[:, 0]]), np.concatenate([slots, more[:, 1]])
        at, head, nodes = first, first, np.zeros(len(first), np.int64)
        found, gaps = [], _Gaps(tokens)
        while len(first):
            walker, step = spread(self._firsts.take(slots), self._sizes.take(slots))
            own = where(self._nodes.take(step) == nodes.take(walker))
            walker, step = walker.take(own), step.take(own)
            nodes, first, at, head = (
                self._targets.take(step),
                first.take(walker),
                at.take(walker),
                head.take(walker),
            )
            found.append((nodes, first, at, head))
            at = at + 1
            if len(leaping := where(self._gaps.take(step) > 0)):
                leaper, landing = gaps.cross(at.take(leaping), self._gaps.take(step.take(leaping)))
                leaper = leaping.take(leaper)
                head = head.copy()
                head[leaping] = at.take(leaping)
                nodes, first = (np.concatenate([column, column.take(leaper)]) for column in (nodes, first))
                at, head = np.concatenate([at, landing]), np.concatenate([head, landing])
            slots = (nodes + symbols.take(at)) & self._mask
            alive = where(self._used.take(slots) & (nodes > 0))
            slots, nodes, first = slots.take(alive), nodes.take(alive), first.take(alive)
            at, head = at.take(alive), head.take(alive)
        if not found:
            return NOTHING, NOTHING, NOTHING, NOTHING
        targets, first, last, head = map(np.concatenate, zip(*found, strict=True))
        done = _with_shortest_gap(where(targets < 0), targets, first, head)
        return ~targets.take(done), first.take(done), last.take(done), head.take(done)


def _with_shortest_gap(matches: Array, terms: Array, first: Array, head: Array) -> Array:
    """Of a term's matches from one token, only those that skip the fewest words."""
    has_gap = head.take(matches) > first.take(matches)
    gapped = matches[has_gap]
    if len(gapped) < 2:
        return matches
    gapped = gapped.take(np.lexsort((head.take(gapped), terms.take(gapped), first.take(gapped))))
    leads = changes(first.take(gapped)) | changes(terms.take(gapped))
    nearest = head.take(gapped[leads]).take(leads.cumsum() - 1)
    return np.concatenate([matches[~has_gap], gapped[head.take(gapped) == nearest]])


class _Gaps:
    """A gap holds up to so many words, and any signs but those that end a clause."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._words = self._stops = NOTHING

    def cross(self, starts: Array, words: Array) -> tuple[Array, Array]:
        """For gaps that start at these tokens: each later token that may follow one, and which it follows."""
        if not len(self._stops):
            codes = self._tokens.keys.astype(np.uint8)
            unusual = where(codes == 0)
            is_sign = self._tokens.sheet.codes.take(self._tokens.starts.take(unusual)) < ord(" ")
            codes[unusual[~is_sign]] = WORD
            self._words, self._stops = where(codes >= WORD), where(_ENDS_GAP.take(codes))
            self._words = np.concatenate([self._words, self._stops[-1:]])
        last = np.minimum(
            self._words.take(self._words.searchsorted(starts) + words, mode="clip"),
            self._stops.take(self._stops.searchsorted(starts)),
        )
        return spread(starts + 1, np.minimum(last - starts, words + _SIGNS_IN_GAP))

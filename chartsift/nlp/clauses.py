"""Cuts sentences into clauses and list items, to tell which of their mentions belong together.

Commas and conjunctions part items. A semicolon or a contrast ("but") starts a new clause, and so does
the strongest separator between two verbs.
"""

import numpy as np

from chartsift.nlp.arrays import Array, changes, holder, merged, spread, where
from chartsift.nlp.matching.folding import spelling
from chartsift.nlp.matching.lexicon import Lexicon
from chartsift.nlp.matching.sheet import DIGITS, LETTERS, SPACES, characters
from chartsift.nlp.matching.tokens import WORD, Tokens
from chartsift.nlp.mention_table import MentionTable
from chartsift.rules.loading import Pack

# What a token is. A separator's number is its strength, and ", and" has the first two together.
SIGN, VERB, PLAIN_WORD, CONJUNCTION, COMMA, CLAUSE = -2, -1, 0, 1, 2, 4
# The bits of `Clauses.separation`. The higher a bit, the less two mentions belong together.
_FACES_AWAY, _OTHER_ITEM, OTHER_CLAUSE = 1, 2, 4
_BINDING = characters("-&'")
_IN_WORDS = LETTERS | DIGITS
_LEADING_WORDS = 1  # a mention opens its item if no more words than this, such as "the", precede it


class ClauseWords:
    """The words of a pack's `layout` that show where clauses and items end."""

    def __init__(self, pack: Pack, lexicon: Lexicon) -> None:
        layout, phrases = pack.layout, pack.expander().phrases
        self._lexicon, self._roles = lexicon, np.full(len(lexicon), PLAIN_WORD)
        for role, words in (
            (VERB, layout.verbs),
            (CONJUNCTION, [*layout.conjunctions, *layout.alternatives]),
            (COMMA, [","]),
            (CLAUSE, [";", *layout.contrasts]),
        ):
            spelt = map(spelling, phrases(words))
            self._roles[[lexicon.symbols[word] for word in spelt if word in lexicon.symbols]] = role

    def roles(self, tokens: Tokens, chosen: Array) -> Array:
        """Each chosen token's role, such as `VERB`. Nothing parts "14,300", "I&D" or "wait-and-see"."""
        sheet, starts, ends = tokens.sheet, tokens.starts.take(chosen), tokens.ends.take(chosen)
        is_word, after_word, before_word = (
            tokens.codes.take(chosen + step, mode="clip") >= WORD for step in (0, -1, 1)
        )
        roles = self._roles.take(self._lexicon.look_up(tokens)[0].take(chosen))
        roles[~is_word & (roles == PLAIN_WORD)] = SIGN
        is_bound, binds = sheet.has(_BINDING, starts - 1), sheet.has(_BINDING, ends)
        roles[is_word & binds & sheet.has(_IN_WORDS, ends + 1)] = PLAIN_WORD
        roles[is_word & is_bound & sheet.has(_IN_WORDS, starts - 2)] = SIGN
        is_inside = (
            ~is_word & after_word & before_word & ~sheet.has(SPACES, starts - 1) & ~sheet.has(SPACES, ends)
        )
        in_number = sheet.has(DIGITS, starts - 1) & sheet.has(DIGITS, ends) & (roles == COMMA)
        roles[is_inside & (sheet.has(_BINDING, starts) | in_number)] = SIGN
        return roles


class Clauses:
    """The list items and clauses of some sentences. An item runs to the next, or to its sentence's end."""

    def __init__(self, words: ClauseWords, table: MentionTable, sentences: Array) -> None:
        tokens, self._table, self._sentences = table.batch.tokens, table, merged(sentences)
        low, self._highs = table.sentence_spans(self._sentences)
        firsts = tokens.before(low)
        sentence, chosen = spread(firsts, tokens.before(self._highs) - firsts)
        self._token_starts, roles = tokens.starts.take(chosen), words.roles(tokens, chosen)
        # For each token, how many of those before it follow a space, which counts the words between two.
        self._spaces = np.append(0, table.sheet.has(SPACES, self._token_starts - 1).cumsum())
        kept = where(roles > SIGN)
        sentence, roles, ends = sentence.take(kept), roles.take(kept), tokens.ends.take(chosen.take(kept))
        # Separators with no word between them start one item, as does a sentence with those that open it.
        parts = roles > PLAIN_WORD
        opens = parts & ~changes(sentence) & changes(parts)
        item = opens.cumsum() + sentence
        counts = np.bincount(sentence[opens], minlength=len(low)) + 1
        self._lasts = counts.cumsum() - 1  # each sentence's last item
        self._firsts = self._lasts - counts + 1
        self._item_starts, strengths = low.repeat(counts), np.zeros(counts.sum(), np.int64)
        np.maximum.at(self._item_starts, item[parts], ends[parts])
        np.bitwise_or.at(strengths, item[parts], roles[parts])
        # Between two verbs of a sentence, the last of the strongest separators starts a clause.
        verbs = where(roles == VERB)
        before, after = verbs[:-1], verbs[1:]
        counts = np.where(
            sentence.take(before) == sentence.take(after), item.take(after) - item.take(before), 0
        )
        pair, between = spread(item.take(before) + 1, counts)
        order = np.lexsort((-between, -strengths.take(between), pair))
        strengths[between.take(order)[changes(pair)]] |= CLAUSE
        self._clauses = (strengths >= CLAUSE).cumsum()  # the number of each item's clause

    def separation(self, sources: Array, others: Array, by_peers: bool = False) -> Array:
        """For each pair of rows, bits for whether the other is in another clause or item, and faces away.

        A word that opens its item speaks of the items after it ("left opacity and effusion"), and one
        that comes later of those before ("opacity and effusion on the left"). With `by_peers`, it only
        faces away if its item has another mention of the source's concept to speak of.
        """
        table = self._table
        sentence = self._sentences.searchsorted(table.sentence.take(sources))
        firsts, lasts, highs = (own.take(sentence) for own in (self._firsts, self._lasts, self._highs))

        def item_at(offsets: Array) -> Array:
            return np.minimum(np.maximum(holder(self._item_starts, offsets), firsts), lasts)

        starts = table.start.take(others)
        is_before = starts < table.start.take(sources)
        first = item_at(table.end.take(np.where(is_before, others, sources)) - 1)
        last, item = item_at(table.start.take(np.where(is_before, sources, others))), item_at(starts)
        low = self._item_starts.take(item)
        opening, own = self._token_starts.searchsorted(low), self._token_starts.searchsorted(starts)
        further_words = self._spaces.take(own) - self._spaces.take(opening + 1, mode="clip")
        faces_away = ((further_words < _LEADING_WORDS) & (starts < highs)) != is_before
        if by_peers:
            high = np.where(item < lasts, self._item_starts.take(item + 1, mode="clip"), highs)
            concepts = table.concept.take(table.root.take(sources))
            for concept in merged(concepts).tolist():
                peers = table.start.take(table.named(table.names.things[concept]))
                faces_away &= (concepts != concept) | (peers.searchsorted(low) < peers.searchsorted(high))
        is_apart = self._clauses.take(last) > self._clauses.take(first)
        return np.where(first < last, OTHER_CLAUSE * is_apart + _OTHER_ITEM + _FACES_AWAY * faces_away, 0)

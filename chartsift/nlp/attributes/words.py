"""Finds the words that name the values of attributes, and tells which of them count for a mention."""

from collections.abc import Mapping
from copy import copy

import numpy as np

from chartsift.nlp.arrays import Array, any_of, gaps, holder, merged, starting_in, where
from chartsift.nlp.batch import Mentions
from chartsift.nlp.clauses import CLAUSE, COMMA, CONJUNCTION, PLAIN_WORD, SIGN, Clauses, ClauseWords
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.context import apply_cues
from chartsift.nlp.matching.hits import longest_per_rule
from chartsift.nlp.matching.tokens import WORD
from chartsift.nlp.mention_table import MentionTable
from chartsift.rules.references import NEGATED, bits_of
from chartsift.rules.schema import Attribute

_LONGEST_JOINT = 60  # characters between two values that are named together
_JOINING_WORDS = 2  # besides a conjunction, as in "on the left and on the right"
_DENYING_WORDS = 2  # between a cue and the value that it denies, as in "not on the left"


class AttributeWords:
    """The words of some notes, as rows of their table. A word's concept is as in `side.left`."""

    def __init__(
        self, scanner: Scanner, attributes: Mapping[str, Attribute], table: MentionTable, notes: Array
    ) -> None:
        self._scanner, self._attributes, self._table = scanner, attributes, table
        batch, sheet = table.batch, table.sheet
        within = sheet.starts.take(notes), sheet.ends.take(notes) + 1
        start, end, key, head = longest_per_rule(scanner.attribute_words.find(batch.tokens, within))
        names = [f"{name}.{value}" for name, own in attributes.items() for value in own.values]
        sentence = holder(batch.sentence_starts, start)
        self._found = Mentions(np.array(names, object), start, end, key, head, np.zeros_like(key), sentence)
        self._first_row, words = len(table), table.add(self._found)
        self._reach = np.append(0, np.maximum.accumulate(end))
        self._has_context, self._is_denied = np.zeros((2, len(words)), bool)
        counts = [len(own.values) for own in attributes.values()]
        attribute = np.arange(len(counts)).repeat(counts).take(key)
        self._of = {name: self._longest(words[attribute == at]) for at, name in enumerate(attributes)}

    def _longest(self, words: Array) -> tuple[Array, Array]:
        """Of words that overlap, only the longest; and their starts."""
        while True:
            start, end = self._table.start.take(words), self._table.end.take(words)
            if not len(clash := where(start[1:] < end[:-1])):
                return words, start
            words = np.delete(words, clash + (np.diff(end - start).take(clash) <= 0))

    def starts(self, attribute: str) -> Array:
        """The offsets of an attribute's words, in order."""
        return self._of[attribute][1]

    def counting(self, attribute: str, mentions: Array, low: Array, high: Array) -> tuple[Array, Array]:
        """The words that start in each mention's stretch, each after the position of that mention.

        A word does not count if it has an ignored flag that the mention lacks, or is what a cue denies.
        """
        table, (words, starts) = self._table, self._of[attribute]
        asker, found = starting_in(starts, low, high)
        words, mentions = words.take(found), mentions.take(asker)
        spans = (own.take(rows) for rows in (words, mentions) for own in (table.start, table.end))
        if not len(apart := where(gaps(*spans) > 0)):
            return asker, words
        others = words.take(apart)
        self._add_context(others - self._first_row)
        unshared = table.flags.take(others) & ~table.flags.take(mentions.take(apart))
        barred = bits_of(self._attributes[attribute].ignores) | NEGATED * self._is_denied.take(
            others - self._first_row
        )
        counts = ~any_of(apart[unshared & barred > 0], len(words))
        return asker[counts], words[counts]

    def _add_context(self, wanted: Array) -> None:
        """Apply the cues to these words and the others of their sentences, as few words need that."""
        found, table = self._found, self._table
        if not len(wanted := wanted[~self._has_context.take(wanted)]):
            return
        sentences = merged(found.sentence.take(wanted))
        _, chosen = starting_in(found.sentence, sentences, sentences + 1)
        batch = copy(table.batch)
        start, end, key, head = (
            own.take(chosen) for own in (found.start, found.end, found.concept, found.head)
        )
        batch.mentions = Mentions(
            found.names, start, end, key, head, np.zeros_like(key), found.sentence.take(chosen)
        )
        apply_cues(self._scanner, batch)
        self._has_context[chosen], table.flags[chosen + self._first_row] = True, batch.mentions.flags
        # In "no erythema of the left knee" it is the erythema that is denied, and the knee is still named.
        cues = batch.mentions.modifiers
        if not len(denying := where(cues.sets & NEGATED > 0)):
            return
        word, low = chosen.take(cues.mention.take(denying)), cues.end.take(denying)
        high, listed = found.start.take(word), table.batch.mentions.start
        near = (
            (low <= high)
            & (high < low + _LONGEST_JOINT)
            & (listed.searchsorted(low) == listed.searchsorted(high))
        )
        owner, between = self._between(low[near], high[near])
        others = np.bincount(owner[batch.tokens.codes.take(between) >= WORD], minlength=near.sum())
        self._is_denied[word[near][others <= _DENYING_WORDS]] = True

    def _overlap(self, starts: Array, ends: Array) -> Array:
        """Whether each span overlaps the words of any attribute."""
        return self._reach.take(self._found.start.searchsorted(ends)) > starts

    def _between(self, low: Array, high: Array) -> tuple[Array, Array]:
        """Each stretch's tokens, less the attributes' words. That leaves "and" of "left hip and right"."""
        tokens = self._table.batch.tokens
        owner, between = starting_in(tokens.starts, low, high)
        is_other = ~self._overlap(tokens.starts.take(between), tokens.ends.take(between))
        return owner[is_other], between[is_other]

    def named_with(self, chosen: Array, mentions: Array, beside: Array, words: ClauseWords) -> Array:
        """The positions of the chosen and of those in one list with each, as in "hip, knee and foot".

        `beside` has the candidates of each of `mentions` together and in order, and one of each is chosen.
        """
        if len(chosen) == len(beside):
            return chosen
        table, (start, end) = self._table, (own.take(beside) for own in (self._table.start, self._table.end))
        low, high, asking = end[:-1], start[1:], mentions[1:]
        is_across = (low <= table.start.take(asking)) & (table.end.take(asking) <= high)
        joints = where(
            (asking == mentions[:-1]) & (low <= high) & (high <= low + _LONGEST_JOINT) & ~is_across
        )
        if not len(joints):
            return chosen
        is_joined, closes = self._joining(low.take(joints), high.take(joints), words)
        if not closes.any():
            return chosen
        joints, closes = joints[is_joined], closes[is_joined]
        clauses = Clauses(words, table, table.sentence.take(beside.take(joints)))
        is_close = clauses.separation(beside.take(joints), beside.take(joints + 1)) < CLAUSE
        joints, closes = joints[is_close], closes[is_close]
        run = (~any_of(joints + 1, len(beside))).cumsum()
        closed = np.full(len(beside) + 1, -1)  # a list reaches to the one after its last conjunction
        closed[run.take(joints[closes])] = joints[closes] + 1
        is_listed = np.arange(len(beside)) <= closed.take(run)
        has_chosen = any_of(run.take(chosen[is_listed.take(chosen)]), len(closed))
        return where(is_listed & has_chosen.take(run) | any_of(chosen, len(beside)))

    def _joining(self, low: Array, high: Array, words: ClauseWords) -> tuple[Array, Array]:
        """Whether each stretch between two values joins them, and whether it does so by a conjunction."""
        tokens, listed, count = self._table.batch.tokens, self._table.batch.mentions, len(low)
        owner, between = self._between(low, high)
        roles = words.roles(tokens, between)
        is_slash = (tokens.codes.take(between) == ord("/")) & (np.bincount(owner).take(owner) == 1)
        closes = any_of(owner[(roles == CONJUNCTION) | is_slash], count)
        is_joined = (closes | any_of(owner[roles == COMMA], count)) & ~any_of(owner[roles == CLAUSE], count)
        is_joined &= (
            np.bincount(owner[(roles > SIGN) & (roles <= PLAIN_WORD)], minlength=count) <= _JOINING_WORDS
        )
        # A finding of its own parts two values, as in "left opacity and right effusion".
        owner, found = starting_in(listed.start, low, high)
        start, end = listed.start.take(found), listed.end.take(found)
        is_joined[owner[(end <= high.take(owner)) & ~self._overlap(start, end)]] = False
        return is_joined, closes & is_joined

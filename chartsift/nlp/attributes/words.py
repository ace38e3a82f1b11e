"""Finds the words that name the values of attributes, and tells which of them count for a mention."""

from collections.abc import Mapping
from copy import copy

import numpy as np

from chartsift.nlp.arrays import Array, gaps, holder, mask_of, merged, where, winning, within
from chartsift.nlp.batch import Mentions
from chartsift.nlp.clauses import (
    CLAUSE,
    COMMA,
    CONJUNCTION,
    OTHER_CLAUSE,
    PLAIN_WORD,
    SIGN,
    Clauses,
    ClauseWords,
)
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
    """Adds the words that name values in some notes to the table, under concepts such as `side.left`."""

    def __init__(
        self, scanner: Scanner, attributes: Mapping[str, Attribute], table: MentionTable, notes: Array
    ) -> None:
        self._scanner, self._table = scanner, table
        self._ignored = {name: bits_of(own.ignores) for name, own in attributes.items()}
        batch = table.batch
        start, end, key, head = longest_per_rule(scanner.attribute_words.find_in_notes(batch.tokens, notes))
        names = [f"{name}.{value}" for name, own in attributes.items() for value in own.values]
        sentence = holder(batch.sentence_starts, start)
        self._found = Mentions(np.array(names, object), start, end, key, head, np.zeros_like(key), sentence)
        self._reach = np.append(0, np.maximum.accumulate(end))
        counts = [len(own.values) for own in attributes.values()]
        attribute = np.arange(len(counts)).repeat(counts).take(key)
        self._is_denied = np.zeros(len(key), bool)
        self._add_context(np.array([bool(own.ignores) for own in attributes.values()], bool).take(attribute))
        self._first_row, words = len(table), table.add(self._found)
        self._of = {name: self._longest(words[attribute == at]) for at, name in enumerate(attributes)}

    def _longest(self, words: Array) -> tuple[Array, Array]:
        """Of these ordered rows, only the longest where some overlap; and their starts."""
        start, end = self._table.start.take(words), self._table.end.take(words)
        stays = winning(start, end, end - start)
        return words[stays], start[stays]

    def starts(self, attribute: str) -> Array:
        """The offsets of an attribute's words, in order."""
        return self._of[attribute][1]

    def counting(self, attribute: str, mentions: Array, low: Array, high: Array) -> tuple[Array, Array]:
        """Pair mentions with the words that start within their offsets: a position in `mentions`, and a row.

        A word does not count if it has an ignored flag that the mention lacks, or is what a cue denies.
        """
        table, (words, starts) = self._table, self._of[attribute]
        asker, found = within(starts, low, high)
        words, mentions = words.take(found), mentions.take(asker)
        barred = NEGATED * self._is_denied.take(words - self._first_row) | self._ignored[attribute]
        if len(doubtful := where(table.flags.take(words) & ~table.flags.take(mentions) & barred)):
            spans = (
                own.take(rows.take(doubtful))
                for rows in (words, mentions)
                for own in (table.start, table.end)
            )
            counts = ~mask_of(doubtful[gaps(*spans) > 0], len(words))
            return asker[counts], words[counts]
        return asker, words

    def _add_context(self, needs_context: Array) -> None:
        """Apply the cues only where they can matter: to the words of this mask, and those after a denial."""
        found, batch = self._found, copy(self._table.batch)
        if not len(found.start):
            return
        lows = np.maximum(found.start - 2 * _LONGEST_JOINT, np.append(0, found.start[:-1]))
        denials = self._scanner.denials.find(batch.tokens, (lows, found.start)).end
        if self._scanner.denying_sections:
            is_denying = [name in self._scanner.denying_sections for name in batch.sections.names]
            denials = np.concatenate([denials, batch.sections.heading_end[is_denying]])
        cue, word = within(found.start, denials, denials + _LONGEST_JOINT)
        needs_context[self._directly_after(denials.take(cue), word)] = True
        if not len(sentences := merged(found.sentence[needs_context])):
            return
        _, chosen = within(found.sentence, sentences, sentences + 1)
        start, end, key, head = (
            own.take(chosen) for own in (found.start, found.end, found.concept, found.head)
        )
        batch.mentions = Mentions(
            found.names, start, end, key, head, np.zeros_like(key), found.sentence.take(chosen)
        )
        apply_cues(self._scanner, batch)
        found.flags[chosen], cues = batch.mentions.flags, batch.mentions.modifiers
        denying = where(cues.sets & NEGATED > 0)
        denied = self._directly_after(cues.end.take(denying), chosen.take(cues.mention.take(denying)))
        self._is_denied[denied] = True

    def _directly_after(self, cue_ends: Array, words: Array) -> Array:
        """Those of the words, given by their positions, that are what a cue before each would deny.

        In "no erythema of the left knee" it is the erythema that is denied, and the knee is still named.
        """
        if not len(words):
            return words
        batch, starts = self._table.batch, self._found.start.take(words)
        near = (cue_ends <= starts) & (starts < cue_ends + _LONGEST_JOINT)
        near &= batch.mentions.start.searchsorted(cue_ends) == batch.mentions.start.searchsorted(starts)
        owner, between = self._between(cue_ends[near], starts[near])
        others = np.bincount(owner[batch.tokens.codes.take(between) >= WORD], minlength=near.sum())
        return words[near][others <= _DENYING_WORDS]

    def _overlap(self, starts: Array, ends: Array) -> Array:
        """Whether each span overlaps the words of any attribute."""
        return self._reach.take(self._found.start.searchsorted(ends)) > starts

    def _between(self, low: Array, high: Array) -> tuple[Array, Array]:
        """Each stretch's tokens, less the attributes' words. That leaves "and" of "left hip and right"."""
        tokens = self._table.batch.tokens
        owner, between = within(tokens.starts, low, high)
        is_other = ~self._overlap(tokens.starts.take(between), tokens.ends.take(between))
        return owner[is_other], between[is_other]

    def named_with(self, chosen: Array, mentions: Array, beside: Array, words: ClauseWords) -> Array:
        """Widen each mention's choice to the values that stand in one list with it: "hip, knee and foot".

        `mentions` and `beside` pair the rows of mentions with those of their candidates, which stand together
        and in order. `chosen` has the position of one pair for each mention, and the result is positions too.
        """
        if len(chosen) == len(beside):
            return chosen
        table, (start, end) = self._table, (own.take(beside) for own in (self._table.start, self._table.end))
        # A joint is the text between two neighbouring candidates, and has the position of the first.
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
        is_close = clauses.separation(beside.take(joints), beside.take(joints + 1)) < OTHER_CLAUSE
        joints, closes = joints[is_close], closes[is_close]
        run = (~mask_of(joints + 1, len(beside))).cumsum()
        closed = np.full(len(beside) + 1, -1)  # a list reaches to the one after its last conjunction
        closed[run.take(joints[closes])] = joints[closes] + 1
        is_listed = np.arange(len(beside)) <= closed.take(run)
        has_chosen = mask_of(run.take(chosen[is_listed.take(chosen)]), len(closed))
        return where(is_listed & has_chosen.take(run) | mask_of(chosen, len(beside)))

    def _joining(self, low: Array, high: Array, words: ClauseWords) -> tuple[Array, Array]:
        """Whether each stretch between two values joins them, and whether it does so by a conjunction."""
        tokens, listed, count = self._table.batch.tokens, self._table.batch.mentions, len(low)
        owner, between = self._between(low, high)
        roles = words.roles(tokens, between)
        is_slash = (tokens.codes.take(between) == ord("/")) & (np.bincount(owner).take(owner) == 1)
        closes = mask_of(owner[(roles == CONJUNCTION) | is_slash], count)
        is_joined = (closes | mask_of(owner[roles == COMMA], count)) & ~mask_of(owner[roles == CLAUSE], count)
        is_joined &= (
            np.bincount(owner[(roles > SIGN) & (roles <= PLAIN_WORD)], minlength=count) <= _JOINING_WORDS
        )
        # A finding of its own parts two values, as in "left opacity and right effusion".
        owner, found = within(listed.start, low, high)
        start, end = listed.start.take(found), listed.end.take(found)
        is_joined[owner[(end <= high.take(owner)) & ~self._overlap(start, end)]] = False
        return is_joined, closes & is_joined

"""Stage 5: gives mentions their attributes, and concludes new mentions from what stands around them."""

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, integers, merged
from chartsift.nlp.attributes.takes import BatchTaker, Taker
from chartsift.nlp.clauses import ClauseWords
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.concepts import find_internal
from chartsift.nlp.mention_rules import MentionRules
from chartsift.nlp.mention_table import MentionTable
from chartsift.rules.conditions import parse_all, plain_queries
from chartsift.rules.loading import Pack
from chartsift.rules.references import EVERY_FLAG


class Inferencer:
    """Runs each rule once for a whole batch, when its mentions are first asked for."""

    def __init__(self, pack: Pack, scanner: Scanner) -> None:
        self.clause_words = ClauseWords(pack, scanner.lexicon)
        self._rules, self._scanner = MentionRules(pack, self.clause_words), scanner
        self._taker = Taker(pack, scanner, self.clause_words)
        self._taking = [name for name in self._taker if name in pack.concepts.keys() - pack.internal]
        self._public_rules = [name for name in self._rules if name not in pack.internal]
        self._internal_concepts = [name for name in pack.concepts if name in pack.internal]
        self._constants = {
            name: own for name, own in scanner.constants.concepts.items() if name in pack.internal
        }
        sources = self._rules.flags_read(self._public_rules)
        sources |= {name: set(range(EVERY_FLAG + 1)) for name in self._taking}
        # For each concept, a bit for each set of flags with which something may be concluded from it.
        self._sources = {name: sum(1 << flags for flags in own) for name, own in sources.items()}
        # Nothing shows beforehand where an internal concept is a source, or may be needed to date a finding.
        dating = [text for topic in pack.documents.values() for text in topic.not_onset + topic.onset_wording]
        needed = {*sources, *(query.name for query in plain_queries(parse_all(dating)))}
        self._is_always_due = not pack.internal.isdisjoint(needed)

    def infer(self, table: MentionTable, internal: bool = False) -> Array:
        """Add to the table, and give the rows that a reader is shown, in order.

        With `internal`, those include the mentions of every internal concept and rule.
        """
        due = np.arange(table.note_count) if internal or self._is_always_due else self._due(table)
        if not len(due):
            return table.listed
        if self._internal_concepts:
            table.index(table.add(find_internal(self._scanner, table.batch, due)))
        for name, constants in self._constants.items():  # an internal concept passes no earlier stage
            found = table.named(name)
            table.give(found, np.zeros_like(found), [constants])
        taker = BatchTaker(self._taker, table, due)
        taker.fill_concepts()
        table.complete = lambda name, found: self._completed(table, name, found, taker)
        names = [
            *self._taking,
            *([*self._internal_concepts, *self._rules] if internal else self._public_rules),
        ]
        added = np.concatenate([NOTHING, *map(table.named, names)])
        return table.in_order(np.concatenate([table.listed, added[added >= len(table.listed)]]))

    def _due(self, table: MentionTable) -> Array:
        """The notes with a mention from which something may be concluded."""
        found = table.batch.mentions
        wanted = integers([self._sources.get(name, 0) for name in found.names.tolist()])
        return merged(table.note[wanted.take(found.concept) >> found.flags & 1 > 0])

    def _completed(self, table: MentionTable, name: str, found: Array, taker: BatchTaker) -> Array:
        """The rows of a rule, with their attributes. Any other name keeps the rows that were found."""
        if name not in self._rules:
            return found
        found = self._rules[name].conclude(table)
        return taker.fill(found, self._taker.get(name, ())) if len(found) else found

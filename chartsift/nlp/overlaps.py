"""The concept keys `exclusive` and `counts_as`, with which a pack finds entities as spaCy's matchers do."""

import numpy as np

from chartsift.nlp.arrays import integers, where, winning
from chartsift.nlp.batch import Batch
from chartsift.nlp.matching.hits import Hits
from chartsift.nlp.matching.tokens import Tokens
from chartsift.nlp.results import NO_DETAILS, Mention
from chartsift.rules.loading import Pack


class Overlaps:
    """Settles which mentions of different concepts stay, and under which concept's name."""

    def __init__(self, pack: Pack) -> None:
        keys, rules = {name: key for key, name in enumerate(pack.concepts)}, pack.concepts.values()
        self._keys, self._names = keys, list(keys)
        self.is_needed = any(rule.exclusive or rule.counts_as for rule in rules)
        self._is_exclusive = np.array([rule.exclusive for rule in rules], bool)
        self._reported = integers([keys[rule.counts_as or name] for name, rule in pack.concepts.items()])
        self._constants = {
            key: rule.constants for key, rule in enumerate(rules) if rule.counts_as and rule.constants
        }

    def longest(self, hits: Hits, tokens: Tokens) -> Hits:
        """Of exclusive hits that overlap, the one with the most words stays, and then the earliest."""
        rivals = where(self._is_exclusive.take(hits.key))
        start, end = hits.start.take(rivals), hits.end.take(rivals)
        stays = np.ones(len(hits.key), bool)
        stays[rivals] = winning(start, end, tokens.before(end) - tokens.before(start))
        return hits.only(stays)

    def rename(self, batch: Batch) -> None:
        """Each mention keeps the flags and attributes of the concept that found it."""
        mentions = batch.mentions
        for position, key in enumerate(mentions.concept.tolist() if self._constants else ()):
            if key in self._constants:
                details = mentions.details.get(position, NO_DETAILS)
                mentions.details[position] = details._replace(
                    attributes={**self._constants[key], **details.attributes}
                )
        mentions.concept = self._reported.take(mentions.concept)

    def settled(self, mentions: list[Mention], batch: Batch) -> list[Mention]:
        """`longest` and `rename` for the mentions that another matcher found in a batch's only note."""
        base, keys = batch.sheet.starts.item(0), self._keys
        own = [(at, found) for at, found in enumerate(mentions) if found.concept in keys]
        # The head of each hit is the mention's position.
        hits = Hits.of([(base + found.start, base + found.end, keys[found.concept], at) for at, found in own])
        lost = {at for at, _ in own} - set(self.longest(hits, batch.tokens).head.tolist())
        for _, found in own:
            found.concept = self._names[self._reported[keys[found.concept]]]
        return [found for at, found in enumerate(mentions) if at not in lost]

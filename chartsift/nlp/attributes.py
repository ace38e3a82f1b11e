"""Stage 5, the attribute inferencer: concludes new mentions from a mention and what stands around it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import repeat

from chartsift.nlp.arrays import Array
from chartsift.nlp.batch import Batch
from chartsift.nlp.concepts import InternalMentions, find_internal
from chartsift.nlp.mention_index import MentionIndex
from chartsift.nlp.mention_rules import MentionRules
from chartsift.nlp.results import Mention, Reading, in_order
from chartsift.nlp.scanning import Scanner
from chartsift.rules.loading import Pack


class Inferencer:
    def __init__(self, pack: Pack, scanner: Scanner) -> None:
        self.rules, self._scanner = MentionRules(pack), scanner
        self._public_rules = [name for name in self.rules if name not in pack.internal]
        self._internal_concepts = [name for name in pack.concepts if name in pack.internal]
        self.sources = self.rules.flags_read(self._public_rules)
        self.has_internal_source = not pack.internal.isdisjoint(self.sources)

    def infer(
        self, batch: Batch, notes: Array, readings: list[Reading], internal: bool = False
    ) -> Iterator[MentionIndex]:
        """Adds to the readings of these notes, and gives all that is then known of each."""
        always, sources = internal or self.has_internal_source, self.sources
        is_due = [
            always or any(m.flags in sources.get(m.concept, ()) for m in own.mentions) for own in readings
        ]
        hidden: Iterator[InternalMentions] = repeat(InternalMentions())
        if self._internal_concepts:
            hidden = find_internal(self._scanner, batch, notes[is_due])
        names = [*self._internal_concepts, *self.rules] if internal else self._public_rules
        for reading, has_source in zip(readings, is_due, strict=True):
            if not has_source:
                yield MentionIndex(reading.mentions)
                continue
            evidence = _Inference(reading, self.rules, next(hidden))
            if added := [mention for name in names for mention in evidence[name]]:
                reading.mentions = sorted(reading.mentions + added, key=in_order)
            yield evidence


class _Inference(MentionIndex):
    """Evidence that runs a mention rule, or makes an internal concept's mentions, only when first asked."""

    def __init__(self, reading: Reading, rules: MentionRules, internal: InternalMentions) -> None:
        super().__init__(reading.mentions)
        self._reading, self._rules, self._listed = reading, rules, reading.mentions
        self._internal, self._internal_names = internal, set(internal.concept)
        self._sentences = [mention.sentence for mention in reading.mentions]
        self._anywhere = rules.made_possible(self._internal_names.union(self)) << 1
        self._masks: dict[int, int] = {}

    def _possible_in(self, sentence: int) -> int:
        if sentence not in self._masks:
            own = self._listed[
                bisect_left(self._sentences, sentence) : bisect_right(self._sentences, sentence)
            ]
            names = [*[mention.concept for mention in own], *self._internal.names_in(sentence)]
            self._masks[sentence] = self._anywhere | self._rules.made_possible(names)
        return self._masks[sentence]

    def __missing__(self, name: str) -> list[Mention]:
        inferred = self[name] = self._internal.named(name) if name in self._internal_names else []
        if (rule := self._rules.get(name)) is None:
            return inferred
        reading, sources, covered = self._reading, [], 0
        for source_name, required, allowed, _, bit, asked, _ in rule.sources:
            for mention in self[source_name] if bit & self._anywhere else ():
                if mention.flags & (required | ~allowed) == required and (not asked or mention.meets(asked)):
                    sources.append(mention)
        if len(sources) > 1:
            sources.sort(key=in_order)
        for source in sources:
            if source.start < covered:
                continue
            possible = self._masks.get(source.sentence) or self._possible_in(source.sentence)
            if source.sentence in reading.lead_ins:
                possible |= self._possible_in(reading.lead_ins[source.sentence])
            if source.section in self._rules.sections:
                possible |= self._rules.sections[source.section]
            if concluded := rule.conclude(reading, self, source, possible):
                inferred.append(concluded)
                covered = source.end
        return inferred

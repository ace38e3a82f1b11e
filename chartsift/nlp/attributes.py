"""Stage 5, the attribute inferencer: concludes new mentions from a mention and what stands around it.

Most conditions name something that is nowhere near. So each name has two bits, one for "may be in this
sentence or its lead-in" and one for "may be in this note", and a mask of them settles those unasked.
"""

from collections.abc import Iterable
from functools import reduce
from graphlib import TopologicalSorter
from operator import or_

from chartsift.nlp.evidence import Evidence, Query, parse_all, satisfy
from chartsift.nlp.results import Mention, Reading, in_order
from chartsift.nlp.surroundings import IN_SENTENCE, SECTION, Surroundings
from chartsift.rules import schema
from chartsift.rules.loading import Pack
from chartsift.rules.references import bits_of


def _union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


class _Bits(dict[str, int]):
    """Each name's bit for the sentence. That for the note is the next higher."""

    def __missing__(self, name: str) -> int:
        bit = self[name] = 1 << 2 * len(self)
        return bit

    def queries(self, texts: list[str], state: str = "", is_wide: bool = False) -> list[Query]:
        return [
            query._replace(bit=self[query.name] << (is_wide or query.place not in IN_SENTENCE))
            for query in parse_all(texts, state)
        ]


class Case:
    def __init__(self, case: schema.MentionCase, bits: _Bits) -> None:
        self.all, self.any, self.none = map(bits.queries, (case.all, case.any, case.none))
        self.about, self.rivals = (
            bits.queries(own, is_wide=case.look_back > 0) for own in (case.about, case.rivals)
        )
        self.look_back = case.look_back
        self.names = {query.name for query in [*self.all, *self.any, *self.none, *self.about, *self.rivals]}
        # It cannot hold unless a bit of each of these is set.
        groups = [*([query] for query in self.all), self.any, self.about]
        self.needs = [_union(query.bit for query in group) for group in groups if group]

    def support(self, place: Surroundings) -> list[Mention] | None:
        found = satisfy(self.all, self.any, self.none, place.find, place.possible)
        if found is None or not self.about:
            return found
        subject = place.subject(self.about, self.rivals, self.look_back)
        return [subject, *found] if subject else None


class MentionRule:
    def __init__(self, name: str, rule: schema.MentionRule, bits: _Bits) -> None:
        self.name, self.sets = name, bits_of(rule.sets)
        self.sources = bits.queries(rule.source, "any", is_wide=True)
        self.conditions = Case(rule, bits)
        self.cases = [Case(case, bits) for case in rule.cases]
        self.reads = {query.name for query in self.sources}.union(
            *(case.names for case in [self.conditions, *self.cases])
        )
        self.origins: set[str] = set()  # the concepts that its sources go back to

    def support(
        self, reading: Reading, evidence: Evidence, source: Mention, possible: int
    ) -> list[Mention] | None:
        if not all(map(possible.__and__, self.conditions.needs)):
            return None
        cases = [case for case in self.cases if all(map(possible.__and__, case.needs))]
        if self.cases and not cases:
            return None
        place = Surroundings(reading, evidence, source, possible)
        found = self.conditions.support(place)
        if found is None or not cases:
            return found
        for case in cases:
            if (more := case.support(place)) is not None:
                return found + more
        return None


class MentionRules(dict[str, MentionRule]):
    """In an order that puts each rule after those that it reads."""

    def __init__(self, pack: Pack) -> None:
        bits = _Bits()
        rules = {name: MentionRule(name, rule, bits) for name, rule in pack.mentions.items()}
        order = TopologicalSorter({name: sorted(rule.reads) for name, rule in rules.items()}).static_order()
        super().__init__((name, rules[name]) for name in order if name in rules)
        for rule in self.values():
            for query in rule.sources:
                rule.origins |= rules[query.name].origins if query.name in rules else {query.name}
        # What a mention of a concept makes possible: itself, and whatever may be concluded from it.
        self.bits = {name: bits[name] for name in [*bits, *rules]}
        self.brings = dict(self.bits)
        for rule in self.values():
            for origin in rule.origins:
                self.brings[origin] |= self.bits[rule.name]
        self.sections = {
            name.removeprefix(SECTION): bit * 3 for name, bit in self.bits.items() if name.startswith(SECTION)
        }


class Inference(Evidence):
    """Evidence that runs a mention rule only when first asked for its mentions."""

    def __init__(self, reading: Reading, rules: MentionRules, internal: list[Mention]) -> None:
        super().__init__(mentions := reading.mentions + internal)
        self._reading, self._rules = reading, rules
        near, brings = [0] * len(reading.sentence_starts), rules.brings
        for mention in mentions:
            if mention.concept in brings:
                near[mention.sentence] |= brings[mention.concept]
        self._anywhere = _union(near) << 1
        for item, lead in sorted(reading.lead_ins.items(), reverse=True):
            near[item] |= near[lead]
        self._near = near

    def __missing__(self, name: str) -> list[Mention]:
        inferred = self[name] = []
        if (rule := self._rules.get(name)) is None:
            return inferred
        sources, anywhere, covered = [], self._anywhere, 0
        for query in rule.sources:
            if query.bit & anywhere and self[query.name]:
                sources += self.select(query)
        if len(sources) > 1:
            sources.sort(key=in_order)
        for source in sources:
            if source.start >= covered:
                possible = (
                    anywhere | self._near[source.sentence] | self._rules.sections.get(source.section or "", 0)
                )
                if (support := rule.support(self._reading, self, source, possible)) is not None:
                    inferred.append(source.conclude(name, rule.sets, support))
                    covered = source.end
        return inferred

"""Stage 5, the attribute inferencer: concludes new mentions from a mention and what stands around it."""

import re
from graphlib import TopologicalSorter

from chartsift.nlp.concepts import InternalConcepts
from chartsift.nlp.evidence import Evidence, Query, distance, parse_all, satisfy
from chartsift.nlp.results import Mention, Reading
from chartsift.rules import schema
from chartsift.rules.loading import Pack
from chartsift.rules.references import bits_of

_PHRASE_START = re.compile(r".*[,;]", re.DOTALL)
_PHRASE_END = re.compile(r"[,;]")
_LONGEST_PHRASE = 200  # characters on each side
_NEARBY = 2  # sentences on each side
_PER_COMMA = 25  # a mention beyond a comma counts as this many characters further away


class Case:
    def __init__(self, case: schema.MentionCase) -> None:
        self.all, self.any, self.none = parse_all(case.all), parse_all(case.any), parse_all(case.none)
        self.about, self.rivals = parse_all(case.about), parse_all(case.rivals)
        self.look_back = case.look_back

    @property
    def names(self) -> set[str]:
        return {query.name for query in [*self.all, *self.any, *self.none, *self.about, *self.rivals]}

    def support(self, place: "Surroundings") -> list[Mention] | None:
        found = satisfy(self.all, self.any, self.none, place.find)
        if found is None or not self.about:
            return found
        subject = place.subject(self.about, self.rivals, self.look_back)
        return [subject, *found] if subject else None


class MentionRule:
    def __init__(self, name: str, rule: schema.MentionRule, is_internal: bool) -> None:
        self.name, self.is_internal = name, is_internal
        self.sources = parse_all(rule.source, default_state="any")
        self.source_names = frozenset(query.name for query in self.sources)
        self.conditions = Case(rule)
        self.cases = [Case(case) for case in rule.cases]
        self.sets = bits_of(rule.sets)
        self.reads = self.source_names.union(*(case.names for case in [self.conditions, *self.cases]))
        self.origins: set[str] = set()  # the concepts that its sources go back to

    def support(self, place: "Surroundings") -> list[Mention] | None:
        found = self.conditions.support(place)
        if found is None or not self.cases:
            return found
        for case in self.cases:
            if (more := case.support(place)) is not None:
                return found + more
        return None


def compile_rules(pack: Pack) -> list[MentionRule]:
    """In an order that puts each rule after those that it reads."""
    rules = {name: MentionRule(name, rule, name in pack.internal) for name, rule in pack.mentions.items()}
    order = TopologicalSorter({name: sorted(rule.reads) for name, rule in rules.items()}).static_order()
    ordered = [rules[name] for name in order if name in rules]
    for rule in ordered:
        for name in rule.source_names:
            rule.origins |= rules[name].origins if name in rules else {name}
    return ordered


class Inference(Evidence):
    """Evidence that runs a mention rule, or finds an internal concept, only when first asked for it."""

    def __init__(self, reading: Reading, rules: dict[str, MentionRule], internal: InternalConcepts) -> None:
        super().__init__(reading.mentions)
        self._reading, self._rules, self._internal = reading, rules, internal

    def named(self, name: str) -> list[Mention]:
        found = self.by_name.get(name)
        if found is None:
            rule = self._rules.get(name)
            found = self.by_name[name] = self._conclude(rule) if rule else self._internal.find(name)
        return found

    def _conclude(self, rule: MentionRule) -> list[Mention]:
        sources = [
            found for query in rule.sources if self.named(query.name) for found in self.select(query)[1]
        ]
        if len(sources) > 1:
            sources.sort(key=in_order)
        inferred, covered = [], 0
        for source in sources:
            if source.start < covered:
                continue
            support = rule.support(Surroundings(self._reading, self, source))
            if support is not None:
                inferred.append(source.conclude(rule.name, rule.sets, support))
                covered = source.end
        return inferred


def in_order(mention: Mention) -> tuple[int, int]:
    return mention.start, -mention.end


class Surroundings:
    """Answers a rule's conditions from where one mention stands."""

    __slots__ = ("_sentence", "evidence", "reading", "source")

    def __init__(self, reading: Reading, evidence: Evidence, source: Mention) -> None:
        self.reading, self.evidence, self.source = reading, evidence, source
        self._sentence = reading.sentence_span(source.sentence)

    def find(self, query: Query) -> list[Mention] | None:
        source = self.source
        if not self.evidence.named(query.name):
            return [] if source.section and query.name == "section." + source.section else None
        found = self.evidence.around(query, source, *self._span(query.place))
        if query.place == "here":
            found = [mention for mention in found if mention.end > source.start]
        elif not found and query.place == "sentence":
            found = self._in_lead_in(query)
        return [min(found, key=self._distance)] if len(found) > 1 else found or None

    def subject(self, about: list[Query], rivals: list[Query], look_back: int) -> Mention | None:
        """The closest match, unless a rival is as close: in the sentence, its lead-in, or before."""
        evidence, source, starts = self.evidence, self.source, self.reading.sentence_starts
        about = [query for query in about if evidence.named(query.name)]
        if not about:
            return None
        rivals = [query for query in rivals if evidence.named(query.name)]
        floor, start = starts[max(source.sentence - look_back, 0)], starts[source.sentence]
        for search in (
            lambda query: evidence.around(query, source, *self._span(query.place)),
            self._in_lead_in,
            lambda query: evidence.around(query, source, floor, start),
        ):
            ours = min(
                (found for query in about for found in search(query)), key=self._distance, default=None
            )
            theirs = min((self._distance(found) for query in rivals for found in search(query)), default=None)
            if ours or theirs:
                return ours if ours and (not theirs or self._distance(ours) < theirs) else None
        return None

    def _in_lead_in(self, query: Query) -> list[Mention]:
        lead_in = self.reading.lead_ins.get(self.source.sentence)
        return (
            []
            if lead_in is None
            else self.evidence.around(query, self.source, *self.reading.sentence_span(lead_in))
        )

    def _distance(self, mention: Mention) -> tuple[int, int]:
        """Of mentions equally near, the longer is the more specific."""
        gap, edge = distance(mention, self.source.start, self.source.end), min(mention.end, self.source.end)
        commas = self.reading.text.count(",", edge, edge + min(gap, _LONGEST_PHRASE))
        return gap + commas * _PER_COMMA, mention.start - mention.end

    def _span(self, place: str) -> tuple[int, int]:
        reading, source = self.reading, self.source
        start, end = self._sentence
        match place:
            case "sentence":
                return start, end
            case "before":
                return start, source.start
            case "here":
                return start, source.end
            case "phrase":
                start, end = (
                    max(start, source.start - _LONGEST_PHRASE),
                    min(end, source.end + _LONGEST_PHRASE),
                )
                before = _PHRASE_START.match(reading.text, start, source.start)
                after = _PHRASE_END.search(reading.text, source.end, end)
                return before.end() if before else start, after.start() if after else end
            case "nearby":
                starts = reading.sentence_starts
                _, end = reading.sentence_span(min(source.sentence + _NEARBY, len(starts) - 1))
                return starts[max(source.sentence - _NEARBY, 0)], end
            case "section":
                return reading.section_span(source.start)
            case "earlier":
                return 0, source.start
            case "later":
                return source.end, len(reading.text)
        return 0, len(reading.text)

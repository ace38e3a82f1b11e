"""Compiles a pack's mention rules.

Most conditions name something that is nowhere near. So each name has two bits, one for "may be in this
sentence or its lead-in" and one for "may be in this note", and a mask of them settles those unasked.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from graphlib import TopologicalSorter
from itertools import repeat
from operator import or_

from chartsift.nlp.clauses import ClauseWords
from chartsift.nlp.mention_index import MentionIndex
from chartsift.nlp.results import Mention, ParsedNote
from chartsift.nlp.surroundings import IN_SENTENCE, SECTION, Surroundings
from chartsift.rules import schema
from chartsift.rules.conditions import ANYTHING, Query, parse_all, plain_queries, satisfy
from chartsift.rules.loading import Pack
from chartsift.rules.references import EVERY_FLAG, NOTE_TYPE, bits_of, handed_down

_ALL_FLAGS = range(EVERY_FLAG + 1)


def _union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


class _Bits(dict[str, int]):
    """Each name's bit for the sentence. That for the note is the next higher."""

    def __missing__(self, name: str) -> int:
        bit = self[name] = 1 << 2 * len(self)
        return bit

    def queries(self, texts: list[str], state: str = "", is_wide: bool = False) -> list[Query]:
        return [self._marked(query, is_wide) for query in parse_all(texts, state)]

    def _marked(self, query: Query, is_wide: bool = False) -> Query:
        if query.members is None:
            return query._replace(bit=self[query.name] << (is_wide or query.place not in IN_SENTENCE))
        every, some, none = ([self._marked(own) for own in part] for part in query.members)
        bit = ANYTHING if query.may_hold_unaided else _union(own.bit for own in every + some)
        return query._replace(bit=bit, members=(every, some, none))


def on_same_words(names: list[str]) -> list[str]:
    """What `is` and `is_not` ask, as plain conditions."""
    return [handed_down("source:any@here", name) for name in names]


class CompiledCase:
    def __init__(self, case: schema.MentionConditions, bits: _Bits, words: ClauseWords) -> None:
        none = on_same_words(case.is_not) + case.none
        self.all, self.any, self.none = map(bits.queries, (case.all, case.any, none))
        self.constants, self._words = case.constants, words
        if same := bits.queries(on_same_words(case.is_)):
            self.all.insert(0, Query("", 0, 0, "", _union(own.bit for own in same), members=([], same, [])))
        self.about, self.rivals = (
            bits.queries(own, is_wide=case.look_back > 0) for own in (case.about, case.rivals)
        )
        self.look_back = case.look_back
        asked = [*self.all, *self.any, *self.none, *self.about, *self.rivals]
        self.names = {query.name for query in plain_queries(asked)}
        certain = [query for query in self.all if not query.members]  # a set needs only one of its bits
        likely = self.any or [query for query in self.all if query.members][:1]
        # It cannot hold without every bit of the first of these, and a bit of each of the others.
        every, some, about = (_union(query.bit for query in own) for own in (certain, likely, self.about))
        self.needs = every, some or ANYTHING, about or ANYTHING, self

    def support(self, place: Surroundings) -> list[Mention] | None:
        found = satisfy(self.all, self.any, self.none, place.find, place.possible)
        if found is None or not self.about:
            return found
        subject = place.subject(self.about, self.rivals, self.look_back, self._words)
        return [subject, *found] if subject else None


class CompiledMentionRule:
    def __init__(self, name: str, rule: schema.MentionRule, bits: _Bits, words: ClauseWords) -> None:
        self.name, self.sets = name, bits_of(rule.sets)
        self.sources = bits.queries(rule.source, "any", is_wide=True)
        self.conditions = CompiledCase(rule, bits, words)
        self.cases = [CompiledCase(case, bits, words) for case in rule.cases]
        self.reads = {query.name for query in self.sources}.union(
            *(case.names for case in [self.conditions, *self.cases])
        )
        self.gives = any(case.constants for case in [self.conditions, *self.cases])
        self._case_needs = [case.needs for case in self.cases]
        self.origins: set[str] = set()  # the concepts that its sources go back to

    def conclude(
        self, parsed: ParsedNote, evidence: MentionIndex, source: Mention, possible: int
    ) -> Mention | None:
        """The mention that this rule concludes from the source, if its conditions hold there."""
        every, some, about, _ = self.conditions.needs
        if possible & every != every or not (possible & some and possible & about):
            return None
        place = Surroundings(parsed, evidence, source, possible)
        found = self.conditions.support(place)
        if found is None:
            return None
        if not self.cases:
            return source.conclude(self.name, self.sets, found, None)
        for position, (every, some, about, case) in enumerate(self._case_needs):
            if (
                possible & every == every
                and possible & some
                and possible & about
                and (more := case.support(place)) is not None
            ):
                return source.conclude(self.name, self.sets, found + more, position)
        return None

    def constants(self, case: int | None) -> dict[str, str]:
        """What `with` gives a mention that was concluded by this case."""
        return self.conditions.constants | ({} if case is None else self.cases[case].constants)


class MentionRules(dict[str, CompiledMentionRule]):
    """In an order that puts each rule after those that it reads."""

    def __init__(self, pack: Pack, words: ClauseWords) -> None:
        bits = _Bits()
        rules = {name: CompiledMentionRule(name, rule, bits, words) for name, rule in pack.mentions.items()}
        order = TopologicalSorter({name: sorted(rule.reads) for name, rule in rules.items()}).static_order()
        super().__init__((name, rules[name]) for name in order if name in rules)
        for rule in self.values():
            for query in rule.sources:
                rule.origins |= rules[query.name].origins if query.name in rules else {query.name}
        # What a mention of a concept makes possible: itself, and whatever may be concluded from it.
        self._brings = {name: bits[name] for name in [*bits, *rules]}
        for rule in self.values():
            for origin in rule.origins:
                self._brings[origin] |= bits[rule.name]
        # A section's name is as true of the sentence as of the note.
        self.sections = {
            name.removeprefix(SECTION): bit | bit << 1
            for name, bit in bits.items()
            if name.startswith(SECTION)
        }
        self.types = {name: bit | bit << 1 for name, bit in bits.items() if name.startswith(NOTE_TYPE)}

    def made_possible(self, concepts: Iterable[str]) -> int:
        """The bits for a sentence that has these concepts."""
        return _union(map(self._brings.get, concepts, repeat(0)))

    def flags_read(self, names: Iterable[str]) -> dict[str, set[int]]:
        """For each concept that these rules go back to, the flags with which it may fire one of them."""
        wanted = defaultdict(set, {name: set(_ALL_FLAGS) for name in names})
        for rule in reversed(self.values()):
            for name, required, allowed, *_ in rule.sources:
                answering = (flags for flags in _ALL_FLAGS if flags & (required | ~allowed) == required)
                wanted[name] |= {flags for flags in answering if flags | rule.sets in wanted[rule.name]}
        return {name: flags for name, flags in wanted.items() if flags and name not in self}

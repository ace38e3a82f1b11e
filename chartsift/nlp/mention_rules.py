"""Carries out a mention rule: keeps those of its sources at which its conditions hold."""

from collections import defaultdict
from collections.abc import Iterable
from graphlib import TopologicalSorter

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, as_bits, members, where
from chartsift.nlp.clauses import ClauseWords
from chartsift.nlp.mention_table import MentionTable
from chartsift.nlp.surroundings import Surroundings
from chartsift.rules import schema
from chartsift.rules.conditions import Facts, Query, parse_all, plain_queries, satisfy_each
from chartsift.rules.loading import Pack
from chartsift.rules.references import EVERY_FLAG, bits_of, handed_down

_ALL_FLAGS = range(EVERY_FLAG + 1)


def on_same_words(names: list[str]) -> list[str]:
    """What `is` and `is_not` ask, as plain conditions."""
    return [handed_down("source:any@here", name) for name in names]


class CompiledCase:
    """The conditions of a mention rule itself, or of one of its cases."""

    def __init__(self, case: schema.MentionConditions, words: ClauseWords) -> None:
        every, some, none = map(parse_all, (case.all, case.any, on_same_words(case.is_not) + case.none))
        if same := parse_all(on_same_words(case.is_)):
            every.insert(0, Query("", 0, 0, "", members=([], same, [])))
        self._conditions, self._words, self._look_back = (every, some, none), words, case.look_back
        self._about, self._rivals = parse_all(case.about), parse_all(case.rivals)
        self.names = {
            query.name for query in plain_queries([*every, *some, *none, *self._about, *self._rivals])
        }

    def holds(self, around: Surroundings, askers: int) -> tuple[int, Facts]:
        """Those of the askers for which the case holds, and what met it, in the form that `support` takes."""
        askers, facts = satisfy_each(self._conditions, around.find, askers)
        if not (askers and self._about):
            return askers, facts
        asking, subjects = members(askers), np.full(len(around.sources), -1)
        subjects[asking] = Surroundings(around.table, around.sources.take(asking)).subjects(
            self._about, self._rivals, self._look_back, self._words
        )
        askers = as_bits(subjects >= 0)
        return askers, [(met & askers, fact) for met, fact in [(askers, subjects), *facts]]


class CompiledMentionRule:
    """A mention rule, ready to run on a table. `reads` has every name that it asks for."""

    def __init__(self, name: str, rule: schema.MentionRule, words: ClauseWords) -> None:
        self.name, self.sets, self.sources = name, bits_of(rule.sets), parse_all(rule.source, "any")
        self._conditions = CompiledCase(rule, words)
        self._cases = [CompiledCase(case, words) for case in rule.cases]
        self.reads = {query.name for query in self.sources}.union(
            *(case.names for case in [self._conditions, *self._cases])
        )
        # What `with` gives: first where the rule has no cases, and then for each case.
        self._constants = [rule.constants, *(rule.constants | case.constants for case in rule.cases)]

    def conclude(self, table: MentionTable) -> Array:
        """Add the rule's mentions to the table, and give their rows in order."""
        if not (found := [own for query in self.sources if len(own := table.select(query))]):
            return NOTHING
        around = Surroundings(table, table.in_order(np.concatenate(found)) if len(found) > 1 else found[0])
        askers, facts = self._conditions.holds(around, (1 << len(around.sources)) - 1)
        cases, undecided = np.full(len(around.sources), -1), askers if self._cases else 0
        for position, case in enumerate(self._cases):
            met, more = case.holds(around, undecided) if undecided else (0, [])
            if met:
                cases[members(met)], undecided = position, undecided & ~met
                facts += more
        if not (askers := askers & ~undecided):
            return NOTHING
        is_kept = _apart(around, members(askers))
        kept, askers = where(is_kept), as_bits(is_kept)
        support = around.support([(met & askers, fact) for met, fact in [(askers, around.sources), *facts]])
        concluded = table.conclude(self.name, around.sources.take(kept), cases.take(kept), *support)
        if self.sets:
            table.flags[concluded] |= self.sets
        if any(self._constants):
            table.give(concluded, cases.take(kept) + 1, self._constants)
        return concluded


def _apart(around: Surroundings, holding: Array) -> Array:
    """A mask of the sources to keep, so that a rule's mentions never overlap.

    Of the sources at the positions `holding`, the earliest and then the longest stays, with its twins.
    """
    is_kept, concepts = np.zeros(len(around.sources), bool), around.table.concept.take(around.sources)
    while len(holding) > 1:
        start, end, concept = around.start.take(holding), around.end.take(holding), concepts.take(holding)
        opens = np.append(True, start[1:] >= np.maximum.accumulate(end)[:-1])
        first = where(opens).take(opens.cumsum() - 1)  # of those that overlap, directly or through others
        is_alike = (start == start.take(first)) & (end == end.take(first)) & (concept == concept.take(first))
        is_kept[holding[is_alike]] = True
        holding = holding[start >= end.take(first)]
    is_kept[holding] = True
    return is_kept


class MentionRules(dict[str, CompiledMentionRule]):
    """A pack's mention rules by name, in an order that puts each after those that it reads."""

    def __init__(self, pack: Pack, words: ClauseWords) -> None:
        rules = {name: CompiledMentionRule(name, rule, words) for name, rule in pack.mentions.items()}
        order = TopologicalSorter({name: sorted(rule.reads) for name, rule in rules.items()}).static_order()
        super().__init__((name, rules[name]) for name in order if name in rules)

    def flags_read(self, names: Iterable[str]) -> dict[str, set[int]]:
        """For each concept that these rules go back to, the flags with which it may fire one of them."""
        wanted = defaultdict(set, {name: set(_ALL_FLAGS) for name in names})
        for rule in reversed(self.values()):
            for name, required, allowed, *_ in rule.sources:
                answering = (flags for flags in _ALL_FLAGS if flags & (required | ~allowed) == required)
                wanted[name] |= {flags for flags in answering if flags | rule.sets in wanted[rule.name]}
        return {name: flags for name, flags in wanted.items() if flags and name not in self}

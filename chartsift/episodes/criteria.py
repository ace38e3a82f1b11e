"""Decides one operation from its facts: the label, criteria, attributes, onset and score."""

import math
import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from chartsift.episodes.facts import LEVEL, LEVELS, ORGAN_SITE, ORGANISM, Fact
from chartsift.evidence import NOTES_SOURCE
from chartsift.rules.conditions import Decider, Query, case_name, satisfy
from chartsift.rules.loading import Pack
from chartsift.rules.schema import BASELINE, THIS_OPERATION, EpisodeFinding
from chartsift.windows import duration

_ABOUT_THE_OPERATION = EpisodeFinding.model_validate({"from": THIS_OPERATION, "role": "background"})


class OperationVerdict(NamedTuple):
    """An operation's columns of the episodes table, and the criteria that each of its facts helps to meet."""

    columns: dict[str, Any]
    criteria: dict[Fact, list[str]]


def fullest_names(organisms: Iterable[str]) -> list[str]:
    """Each organism once: a note's "Proteus" is left out beside the laboratory's "Proteus mirabilis"."""
    names: dict[frozenset[str], str] = {}
    for name in organisms:
        names.setdefault(frozenset(re.findall(r"\w+", name.casefold())), name)
    return [name for words, name in names.items() if not any(words < other for other in names)]


def answering(facts: Sequence[Fact]) -> Any:
    """A `find` function over these facts. Several rows of one note or event count as one."""
    named: dict[str, list[Fact]] = {}
    for fact in facts:
        for name in {fact.finding, fact.concept}:
            named.setdefault(name, []).append(fact)

    def find(query: Query) -> list[Fact] | None:
        # Only a name with a dot may be that of an attribute's value.
        if not (among := facts if "." in query.name else named.get(query.name)):
            return None
        found = [fact for fact in among if fact.answers(query)]
        is_enough = (
            query.at_least == 1 or len({(own.source, own.source_id) for own in found}) >= query.at_least
        )
        return found if found and is_enough else None

    return find


class Criteria:
    """The cases, attributes and weights of one episode rule."""

    def __init__(self, pack: Pack, topic: str) -> None:
        self.topic, self.rule = topic, pack.episodes[topic]
        self._cases = Decider(topic, self.rule).cases
        self._attributes = [Decider(name, own) for name, own in self.rule.attributes.items()]

    def decide(
        self, facts: list[Fact], known: dict[str, str], around: dict[str, list[Fact]]
    ) -> OperationVerdict:
        """Give one operation its verdict, from the facts that count for it.

        `known` holds what conditions can ask of the operation itself, such as its category.
        `around` has the facts for each attribute that reads a window of its own.
        """
        itself = Fact(
            THIS_OPERATION, _ABOUT_THE_OPERATION, [], "", "", THIS_OPERATION, datetime.min, attributes=known
        )
        find, positions = answering([*facts, itself]), range(len(self._cases))
        held = {at: met for at in positions if (met := self._met(at, facts, itself, find)) is not None}
        first = min(held, default=None)
        label = self.rule.default if first is None else self.rule.cases[first].label
        # A rule that reads notes' verdicts alone has its first case decide the attributes.
        chosen = [at for at in held if self.rule.cases[at].label == label][
            : None if self.rule.findings else 1
        ]
        criteria: dict[Fact, list[str]] = {fact: [] for fact in facts}
        for position in chosen:
            for fact in dict.fromkeys(held[position]):
                criteria.get(fact, []).append(self._name(position))
        deciding = [fact for fact in facts if criteria[fact]]
        columns: dict[str, Any] = {"label": label}  # and the attributes, whose names come first
        itself.attributes = known | columns
        among = [fact for fact in facts if criteria[fact] or fact.rule.role != "infection"]
        for decider in self._attributes:
            found = decider.decide(answering([*around.get(decider.name, among), itself])).label
            columns[decider.name] = decider.value(found)
            itself.attributes |= {decider.name: found} if found else {}
        shown = [fact for fact in facts if criteria[fact] or fact.rule.role == "infection"] if held else []
        notes = dict.fromkeys(fact.source_id for fact in shown if fact.source == NOTES_SOURCE)
        organisms = fullest_names(filter(None, (fact.attributes.get(ORGANISM) for fact in among)))
        general = {
            "onset": self._onset(shown, deciding) if shown else None,
            "rule": case_name("episodes", self.topic, first),
            "evidence": "; ".join(notes) or None,
            "criteria": "; ".join(map(self._name, chosen)) or None,
            "organisms": "; ".join(organisms) if held and organisms else None,
            "specific_site": _specific_site(deciding, known) if columns.get("depth") == LEVELS[-1] else None,
            "score": self._score(label, {fact.finding for fact in facts}),
        }
        return OperationVerdict(general | columns, criteria)

    def _name(self, position: int) -> str:
        return self.rule.cases[position].name or case_name("episodes", self.topic, position)

    def _met(self, position: int, facts: list[Fact], itself: Fact, find: Any) -> list[Fact] | None:
        """The facts that meet a case. With `within`, they must all lie that close to one of the notes."""
        conditions, within = self._cases[position], self.rule.cases[position].within
        if self.rule.cases[position].independent:
            main = satisfy(conditions[0], [], [], find) or []
            said = {sentence for fact in main for sentence in fact.fingerprints}
            facts = [fact for fact in facts if fact in main or said.isdisjoint(fact.fingerprints)]
            find = answering([*facts, itself])
        if not within:
            return satisfy(*conditions, find)
        reach, met = duration(within), None
        if satisfy(*conditions[:2], [], find) is not None:
            for day in sorted({fact.began.date() for fact in facts}):
                close = [fact for fact in facts if timedelta(0) <= fact.began.date() - day <= reach]
                if (found := satisfy(*conditions[:2], [], answering([*close, itself]))) is not None:
                    # What rules a case out does so from either side.
                    near = [fact for fact in facts if -reach <= fact.began.date() - day <= 2 * reach]
                    if satisfy([], [], conditions[2], answering([*near, itself])) is not None:
                        met = [*(met or ()), *found]
        return met

    def _onset(self, shown: list[Fact], deciding: list[Fact]) -> datetime:
        """When it began at the deepest level that it reached. A suspicion that led up to it counts."""
        deciding = [fact for fact in deciding if fact.rule.role != "background"] or deciding or shown
        levels = [level for level in LEVELS if any(own.attributes.get(LEVEL) == level for own in deciding)]
        onset = next(fact.began for fact in deciding if fact.attributes.get(LEVEL) not in levels[:-1])
        for fact in reversed(shown):
            if fact.rule.heralds and timedelta(0) < onset - fact.began <= duration(fact.rule.heralds):
                onset = fact.began
        return onset

    def _score(self, label: str, findings: set[str]) -> float:
        """Without weights, the score only tells the labels apart, in the order of their cases."""
        if not (weights := self.rule.weights):
            labels = [own for own in self.rule.labels if own != self.rule.default]
            return 1 - labels.index(label) / len(labels) if label in labels else 0.0
        log_odds = sum(weights.get(name, 0) for name in sorted({BASELINE, label, *findings}))
        return round(0.5 + math.tanh(log_odds / 2) / 2, 6)


def _specific_site(deciding: list[Fact], known: dict[str, str]) -> str | None:
    """The site of an organ/space infection: as the evidence names it, or else the operation's usual one."""
    return next(
        filter(None, (fact.attributes.get(ORGAN_SITE) for fact in deciding)), known.get("organ_space_site")
    )

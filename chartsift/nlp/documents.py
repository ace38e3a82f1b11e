"""Stage 6, the document inferencer: a verdict for each topic, from evidence anywhere in the note."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from hashlib import blake2b
from typing import TypeVar

from chartsift.nlp.dates import Date, find_dates
from chartsift.nlp.evidence import Evidence, Query, distance, parse_all, satisfy
from chartsift.nlp.matching.folding import simplify
from chartsift.nlp.results import Mention, Reading, Verdict, in_order
from chartsift.rules import schema

Fact = TypeVar("Fact")

_DATED_EVIDENCE = 20  # mentions; the first few date a verdict, which bounds the work on huge notes
_TELLING_LENGTH = 36  # letters
_AROUND = 300  # characters on each side of a mention that count as its sentence


class Decision:
    """The first case that holds wins. Documents and episodes are both decided by this."""

    def __init__(self, name: str, rule: schema.Decision) -> None:
        self.name, self.default, self._is_boolean = name, rule.default, rule.is_boolean
        self._cases = [
            (case.label, parse_all(case.all), parse_all(case.any), parse_all(case.none))
            for case in rule.cases
        ]
        needs_evidence = all(case.all or case.any for case in rule.cases)
        self.needs = (
            {query.name for _, every, some, _ in self._cases for query in every + some}
            if needs_evidence
            else None
        )

    def decide(
        self, find: Callable[[Query], Sequence[Fact] | None]
    ) -> tuple[str | None, int | None, list[Fact]]:
        """The label, the position of the case that gave it, and the facts that met the case."""
        for position, (label, every, some, none) in enumerate(self._cases):
            if (facts := satisfy(every, some, none, find)) is not None:
                return label, position, facts
        return self.default, None, []

    def value(self, label: str | None) -> str | bool | None:
        return label == "true" if self._is_boolean else label


class Topic(Decision):
    def __init__(self, name: str, rule: schema.Topic, has_episodes: bool = False) -> None:
        super().__init__(name, rule)
        self.has_episodes = has_episodes
        self.attributes = [Decision(*attribute) for attribute in rule.attributes.items()]
        self.reads = {
            query.name
            for own in (self, *self.attributes)
            for _, *kinds in own._cases
            for queries in kinds
            for query in queries
        }
        self.not_onset = parse_all(rule.not_onset, default_state="any")


def decide_documents(topics: list[Topic], reading: Reading, evidence: Evidence) -> list[Verdict]:
    known = {name for name, found in evidence.items() if found}  # and verdicts, as topic.label

    def find(query: Query) -> list[Mention] | None:
        if query.name not in known:
            return None
        return [] if "." in query.name else evidence.select(query) or None

    def decide(decision: Decision) -> tuple[str | None, int | None, list[Mention]]:
        is_hopeless = decision.needs is not None and decision.needs.isdisjoint(known)
        outcome = (decision.default, None, []) if is_hopeless else decision.decide(find)
        known.add(f"{decision.name}.{outcome[0]}")
        return outcome

    verdicts = []
    for topic in topics:
        label, case, mentions = decide(topic)
        attributes = {attribute.name: attribute.value(decide(attribute)[0]) for attribute in topic.attributes}
        verdict = Verdict(topic.name, label or "", case, mentions, attributes)
        if mentions:
            verdict.evidence = sorted({id(mention): mention for mention in mentions}.values(), key=in_order)
            if label != topic.default and topic.has_episodes:
                _date(verdict, topic, reading, evidence)
        verdicts.append(verdict)
    return verdicts


def _date(verdict: Verdict, topic: Topic, reading: Reading, evidence: Evidence) -> None:
    """Note what episodes need: when the evidence began, and a fingerprint of each sentence that holds it."""
    fingerprints, dates = set(), []
    for mention in verdict.evidence[:_DATED_EVIDENCE]:
        start, end = reading.sentence_span(mention.sentence)
        start, end = max(start, mention.start - _AROUND), min(end, mention.end + _AROUND)
        sentence = simplify(reading.text[start:end])
        # Numbers are left out, as a copied sentence often has only its day count changed.
        words = "".join(filter(str.isalpha, sentence.lower()))
        if len(words) < _TELLING_LENGTH:  # anyone might write this again, so what precedes it must agree too
            words += "".join(reading.text[max(start - _TELLING_LENGTH, 0) : start].lower().split())
        fingerprints.add(blake2b(words.encode(errors="replace"), digest_size=6).hexdigest())
        for date in find_dates(sentence, 0, len(sentence), reading.note_time):
            if _dates_it(
                Mention(start + date.start, start + date.end, "", 0), mention, topic, evidence, start, end
            ):
                dates.append(date)
    verdict.fingerprint = " ".join(sorted(fingerprints))
    verdict.postop_day = min((date.postop_day for date in dates if date.postop_day is not None), default=None)
    if reading.note_time:
        verdict.onset = _earliest(dates, reading.note_time)


def _dates_it(
    date: Mention, mention: Mention, topic: Topic, evidence: Evidence, start: int, end: int
) -> bool:
    """Not if another event in the sentence is nearer to the date, or stands between the two."""
    gap = distance(mention, date.start, date.end)
    others = (found for query in topic.not_onset for found in evidence.around(query, date, start, end))
    return all(distance(other, date.start, date.end) >= gap for other in others)


def _earliest(dates: list[Date], note_time: datetime) -> datetime | None:
    ages = [
        date.least
        for date in dates
        if date.least is not None and timedelta(0) < date.least < timedelta(days=36500)
    ]
    return datetime(note_time.year, note_time.month, note_time.day) - max(ages) if ages else None

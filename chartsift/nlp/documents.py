"""Stage 6, the document inferencer: a verdict for each topic, from evidence anywhere in the note."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from hashlib import blake2b
from typing import Any

from chartsift.nlp.dates import Date, find_dates
from chartsift.nlp.matching.folding import simplify
from chartsift.nlp.mention_index import MentionIndex, distance
from chartsift.nlp.results import Dating, Mention, Reading, Verdict, in_order
from chartsift.rules import schema
from chartsift.rules.conditions import Decider, Query, parse_all

_DATED_EVIDENCE = 20  # mentions; the first few date a verdict, which bounds the work on huge notes
_TELLING_LENGTH = 36  # letters
_AROUND = 300  # characters on each side of a mention that count as its sentence


class TopicDecider(Decider):
    """Decides a topic's label and its attributes."""

    def __init__(self, name: str, rule: schema.Topic, has_episodes: bool = False) -> None:
        super().__init__(name, rule)
        self.has_episodes = has_episodes
        self.attributes = [Decider(*attribute) for attribute in rule.attributes.items()]
        self.reads = self.reads.union(*(attribute.reads for attribute in self.attributes))
        self.not_onset = parse_all(rule.not_onset, default_state="any")


def decide_documents(topics: list[TopicDecider], reading: Reading, evidence: MentionIndex) -> list[Verdict]:
    """The note's verdict for each topic, in the pack's order."""
    known = {name for name, found in evidence.items() if found}  # and verdicts, as topic.label
    known |= reading.types

    def find(query: Query) -> list[Mention] | None:
        if query.name not in known:
            return None
        return [] if "." in query.name else evidence.select(query) or None

    verdicts = []
    for topic in topics:
        rulings = {}
        for own in (topic, *topic.attributes):
            is_hopeless = own.needs is not None and own.needs.isdisjoint(known)
            ruling = own.by_default if is_hopeless else own.decide(find)
            if len(ruling.facts) > 1:
                ruling.facts[:] = sorted({id(found): found for found in ruling.facts}.values(), key=in_order)
            rulings[own.name] = ruling
            known.add(f"{own.name}.{ruling.label}")
        label, _, mentions = rulings[topic.name]
        attributes = {own.name: own.value(rulings[own.name].label) for own in topic.attributes}
        verdict = Verdict(topic.name, label or "", mentions, attributes, rulings)
        if mentions and label != topic.rule.default and topic.has_episodes:
            for mention in mentions[:_DATED_EVIDENCE]:
                mention.dating = _dating(mention, topic, reading, evidence)
            onsets, days, fingerprints = zip(*(own.dating for own in mentions[:_DATED_EVIDENCE]), strict=True)
            verdict.dating = Dating(_least(onsets), _least(days), " ".join(sorted(set(fingerprints))))
        verdicts.append(verdict)
    return verdicts


def _dating(mention: Mention, topic: TopicDecider, reading: Reading, evidence: MentionIndex) -> Dating:
    """When the mention's sentence says that it began, and that sentence's fingerprint."""
    start, end = reading.sentence_span(mention.sentence)
    start, end = max(start, mention.start - _AROUND), min(end, mention.end + _AROUND)
    sentence = simplify(reading.text[start:end])
    # Numbers are left out, as a copied sentence often has only its day count changed.
    words = "".join(filter(str.isalpha, sentence.lower()))
    if len(words) < _TELLING_LENGTH:  # anyone might write this again, so what precedes it must agree too
        words += "".join(reading.text[max(start - _TELLING_LENGTH, 0) : start].lower().split())
    dates = [
        date
        for date in find_dates(sentence, 0, len(sentence), reading.note_time)
        if _dates_it(
            Mention(start + date.start, start + date.end, "", 0), mention, topic, evidence, start, end
        )
    ]
    return Dating(
        _earliest(dates, reading.note_time) if reading.note_time else None,
        _least(date.postop_day for date in dates),
        blake2b(words.encode(errors="replace"), digest_size=6).hexdigest(),
    )


def _least(values: Iterable[Any]) -> Any:
    return min((value for value in values if value is not None), default=None)


def _dates_it(
    date: Mention, mention: Mention, topic: TopicDecider, evidence: MentionIndex, start: int, end: int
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

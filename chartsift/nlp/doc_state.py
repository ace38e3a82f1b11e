"""Keeps a reading on a spaCy `Doc` as plain values, which survive `DocBin`, pickling and worker processes."""

from bisect import bisect_right
from datetime import datetime
from functools import partial
from typing import Any

import numpy as np
from spacy.attrs import IDX, LENGTH, SENT_START
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from chartsift.nlp.attributes import in_order
from chartsift.nlp.results import Mention, Modifier, Reading, Section
from chartsift.rules.references import BITS

SPANS = "mentions"  # the span group with every mention, as `doc.ents` cannot hold overlapping ones


def state(doc: Doc) -> dict[str, Any]:
    return doc.user_data.setdefault("chartsift", {})


def _key(span: Span) -> str:
    return f"{span.start_char}:{span.end_char}:{span.label_}"


def _record(span: Span) -> Any:
    kept = span.doc.user_data.get("chartsift", {})
    position = kept.get("positions", {}).get(_key(span))
    return None if position is None else kept["mentions"][position]


def _set_by_hand(span: Span, name: str) -> tuple[str, str, int, int]:
    return "._.", name, span.start_char, span.end_char  # where spaCy keeps an ordinary extension's value


def _get_flag(span: Span, name: str, bit: int) -> bool:
    record = _record(span)
    return span.doc.user_data.get(_set_by_hand(span, name), bool(record and record[4] & bit))


def _set_flag(span: Span, value: bool, name: str) -> None:
    span.doc.user_data[_set_by_hand(span, name)] = value


def _section_category(span: Span) -> str | None:
    if "sections" in span.doc.user_data.get("chartsift", {}):
        return next(
            name for start, _, name in reversed(state(span.doc)["sections"]) if start <= span.start_char
        )
    theirs = span[0]._.section if span[0].has_extension("section") else None  # medspaCy's sectionizer
    return theirs and theirs.category


def _rule(span: Span) -> str | None:
    record = _record(span)
    return record and f"{'mentions' if record[8] else 'concepts'}.{record[2]}"


def register_extensions() -> None:
    """Under medspaCy's names. Getters, because spaCy would give spans with the same edges the same value."""
    for flag, bit in BITS.items():
        name = f"is_{flag}"
        getter, setter = partial(_get_flag, name=name, bit=bit), partial(_set_flag, name=name)
        Span.set_extension(name, getter=getter, setter=setter, force=True)
    Span.set_extension("section_category", getter=_section_category, force=True)
    Span.set_extension("rule", getter=_rule, force=True)
    Span.set_extension("cue", getter=lambda span: (record := _record(span)) and record[9], force=True)
    Doc.set_extension("verdicts", getter=lambda doc: state(doc).get("verdicts", {}), force=True)
    Doc.set_extension("note_time", default=None, force=True)


def set_sentences(doc: Doc, starts: list[int]) -> None:
    if len(doc):
        marks = np.full(len(doc) + 1, -1, np.int64)
        marks[np.searchsorted(doc.to_array(IDX), np.array(starts, np.uint64))] = 1
        doc.from_array([SENT_START], marks[:-1].astype(np.uint64))


def sentence_starts(doc: Doc, text: str) -> list[int]:
    """From `doc.sents`, whichever component set them."""
    columns = doc.to_array([IDX, SENT_START]).reshape(-1, 2)
    starts = {0}
    for start in columns[columns[:, 1] == 1, 0].tolist()[1:]:
        while start < len(text) and text[start].isspace():
            start += 1
        starts.add(start)
    return sorted(starts - {len(text)}) or [0]


def load_reading(doc: Doc, text: str) -> Reading:
    """What earlier components have set, ours or anyone else's."""
    kept = state(doc)
    time = doc._.note_time
    if isinstance(time, datetime):
        doc._.note_time = time.isoformat()  # a datetime cannot be serialized
    reading = Reading(text, datetime.fromisoformat(time) if isinstance(time, str) else time)
    reading.sections = [Section(*section) for section in kept.get("sections", reading.sections)]
    reading.sentence_starts = sentence_starts(doc, text)
    reading.lead_ins = dict(kept.get("lead_ins", ()))
    records = kept.get("mentions", ())
    mentions = [Mention(*record[:7], tuple(Modifier(*cue) for cue in record[7])) for record in records]  # type: ignore[misc]
    for mention, record in zip(mentions, records, strict=True):
        if record[8]:
            mention.support = tuple(mentions[position] for position in record[8])
    reading.mentions = _with_others_changes(doc, mentions, reading)
    return reading


def _with_others_changes(doc: Doc, mentions: list[Mention], reading: Reading) -> list[Mention]:
    """Entities that other components added or removed, and flags that they set."""
    kept = state(doc)
    entities = {_key(span): span for span in doc.ents}
    by_key = {key: mentions[position] for key, position in kept.get("positions", {}).items()}
    for key in set(kept.get("entities", ())) - entities.keys():
        del by_key[key]
    for key, span in entities.items():
        if key not in by_key:
            sentence = bisect_right(reading.sentence_starts, span.start_char) - 1
            by_key[key] = Mention(
                span.start_char, span.end_char, span.label_, span.start_char, sentence=sentence
            )
            by_key[key].section = span._.section_category
    if len(doc.user_data) > 1:
        for key, mention in by_key.items():
            start, end, _ = key.split(":", 2)
            for flag, bit in BITS.items():
                if (value := doc.user_data.get(("._.", f"is_{flag}", int(start), int(end)))) is not None:
                    mention.flags = mention.flags | bit if value else mention.flags & ~bit
    return sorted(by_key.values(), key=in_order)


def _listed(support: tuple[Mention, ...], listed: dict[int, int]) -> list[Mention]:
    """The support, with each internal mention replaced by its own."""
    return [
        found
        for item in support
        for found in ([item] if id(item) in listed else _listed(item.support, listed))
    ]


def store_mentions(doc: Doc, reading: Reading, claim_entities: bool = False) -> None:
    """With `claim_entities`, the longest mentions also become entities wherever there is none yet."""
    kept, mentions = state(doc), reading.mentions
    columns = doc.to_array([IDX, LENGTH]).reshape(-1, 2).astype(np.int64)
    token_starts, token_ends = columns[:, 0], columns.sum(axis=1)
    firsts = np.searchsorted(token_ends, [mention.start for mention in mentions], side="right")
    lasts = np.searchsorted(token_starts, [mention.end for mention in mentions])
    spans = [
        Span(doc, first, last, mention.concept)
        for mention, first, last in zip(mentions, firsts.tolist(), lasts.tolist(), strict=True)
    ]
    doc.spans[SPANS] = spans
    position_of = {id(mention): position for position, mention in enumerate(mentions)}
    kept["positions"] = {_key(span): position for position, span in enumerate(spans)}
    kept["lead_ins"] = list(reading.lead_ins.items())
    kept["mentions"] = [
        (
            *(found.start, found.end, found.concept, found.head, found.flags, found.sentence, found.section),
            [tuple(modifier) for modifier in found.modifiers],
            [position_of[id(source)] for source in _listed(found.support, position_of)],
            found.cue(reading.text) if found.modifiers else None,
        )
        for found in mentions
    ]
    if claim_entities:
        taken = {token for span in doc.ents for token in range(span.start, span.end)}
        free = [span for span in spans if taken.isdisjoint(range(span.start, span.end))] if taken else spans
        doc.set_ents(filter_spans(free), default="unmodified")
    kept["entities"] = [_key(span) for span in doc.ents]

"""Places a finding in time, and fingerprints its sentence, so that episode rules can tell what is new."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from hashlib import blake2b
from typing import Any

from chartsift.nlp.dates import Date, find_dates
from chartsift.nlp.matching.folding import simplify
from chartsift.nlp.mention_index import MentionIndex, distance
from chartsift.nlp.results import Dating, Mention, ParsedNote
from chartsift.rules import schema
from chartsift.rules.conditions import parse_all

_TELLING_LENGTH = 36  # letters
_AROUND = 300  # characters on each side of a mention that count as its sentence
_PASSAGE_WORDS = 6  # on each side of a mention
_BARE_NOTE = 50  # characters; a note of a few words is no template, however many patients have it
_WORD = re.compile(r"[^\W\d_]+")
_PHRASE_EDGE = re.compile(r"[,;]")
_OPENING = 12  # characters; a date this near the start of its phrase dates what follows


class Dater:
    """Dates mentions by one topic's `not_onset` and `onset_wording`."""

    def __init__(self, rule: schema.Topic) -> None:
        self._not_onset = parse_all(rule.not_onset, default_state="any")
        self._onset_wording = parse_all(rule.onset_wording, default_state="any")

    def dating(self, mention: Mention, parsed: ParsedNote, index: MentionIndex) -> Dating:
        """When the mention's sentence says that it began, and what tells that sentence from others."""
        text = parsed.text
        start, end = parsed.sentence_span(mention.sentence)
        start, end = max(start, mention.start - _AROUND), min(end, mention.end + _AROUND)
        sentence = simplify(text[start:end])
        # Numbers are left out, as a copied sentence often has only its day count changed.
        before = _WORD.findall(sentence[: mention.start - start].lower())
        rest = _WORD.findall(sentence[mention.start - start :].lower())
        letters = "".join(before + rest)
        if (
            len(letters) < _TELLING_LENGTH
        ):  # anyone might write this again, so what precedes it must agree too
            letters += "".join(text[max(start - _TELLING_LENGTH, 0) : start].lower().split())
        if len(before) + len(rest) <= _PASSAGE_WORDS:  # likewise
            before = _WORD.findall(simplify(text[max(start - _AROUND // 3, 0) : start]).lower()) + before
        dates = [
            date
            for date in find_dates(sentence, 0, len(sentence), parsed.note_time)
            if self._dates_it(
                Mention(start + date.start, start + date.end, "", 0), mention, text, index, start, end
            )
        ]
        return Dating(
            _earliest(dates, parsed.note_time) if parsed.note_time else None,
            least(date.postop_day for date in dates),
            blake2b(letters.encode(errors="replace"), digest_size=6).hexdigest(),
            " ".join(text[start:end].split()),
            " ".join(before[-_PASSAGE_WORDS:] + rest[: _PASSAGE_WORDS + 2])
            if len(text) > _BARE_NOTE
            else None,
        )

    def _dates_it(
        self, date: Mention, mention: Mention, text: str, index: MentionIndex, start: int, end: int
    ) -> bool:
        """Not if another event in the sentence is nearer to the date, or if its phrase is about one."""
        gap = distance(mention, date.start, date.end)
        others = (found for query in self._not_onset for found in index.around(query, date, start, end))
        if any(distance(other, date.start, date.end) < gap for other in others):
            return False
        edge = min(mention.end, date.end)
        if not self._onset_wording or not _PHRASE_EDGE.search(text, edge, edge + gap):
            return True
        first = max((found.end() for found in _PHRASE_EDGE.finditer(text, start, date.start)), default=start)
        if date.start < mention.start and date.start - first <= _OPENING:
            return True
        last = found.start() if (found := _PHRASE_EDGE.search(text, date.end, end)) else end
        return any(index.around(query, date, first, last) for query in self._onset_wording)


def least(values: Iterable[Any]) -> Any:
    """The least of the values that are not None, or None."""
    return min((value for value in values if value is not None), default=None)


def _earliest(dates: list[Date], note_time: datetime) -> datetime | None:
    ages = [
        date.least
        for date in dates
        if date.least is not None and timedelta(0) < date.least < timedelta(days=36500)
    ]
    return datetime(note_time.year, note_time.month, note_time.day) - max(ages) if ages else None

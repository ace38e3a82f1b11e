"""Places findings in time, and fingerprints their sentences, so that episode rules can tell what is new."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from hashlib import blake2b
from itertools import compress
from typing import Any

import numpy as np

from chartsift.nlp.arrays import Array, gaps, integers, rows, within
from chartsift.nlp.dates import Date, find_dates
from chartsift.nlp.matching.sheet import Sheet
from chartsift.nlp.mention_table import MentionTable
from chartsift.nlp.results import Dating
from chartsift.rules import schema
from chartsift.rules.conditions import parse_all

_TELLING_LENGTH = 36  # letters
_AROUND = 300  # characters on each side of a mention that count as its sentence
_PASSAGE_WORDS = 6  # on each side of a mention
_BARE_NOTE = 50  # characters; a note of a few words is no template, however many patients have it
# Leaves the letters of simplified text, in lower case. Numbers are left out, as a copied sentence often has
# only its day count changed.
_LETTERS_ONLY = bytes(ord(own.lower() if own.isalpha() else " ") for own in map(chr, range(256)))
_OPENING = 12  # characters; a date this near the start of its phrase dates what follows


class Dater:
    """Dates mentions by one topic's `not_onset` and `onset_wording`."""

    def __init__(self, rule: schema.Topic) -> None:
        self._not_onset = parse_all(rule.not_onset, default_state="any")
        self._onset_wording = parse_all(rule.onset_wording, default_state="any")

    def date(self, table: MentionTable, mentions: Array) -> None:
        """Give each mention the onset that its sentence states, and what tells that sentence from others."""
        if not len(mentions):
            return
        # A rule's mention has its source's span, so each span is dated only once.
        spans = (table.start.take(mentions) << 31) + table.end.take(mentions)
        _, firsts, alike = np.unique(spans, return_index=True, return_inverse=True)
        table.dating[mentions] = alike + len(table.datings)
        sheet, times, mentions = table.sheet, table.batch.times, mentions.take(firsts)
        (low, high), notes = table.sentence_around(mentions, _AROUND), table.note.take(mentions)
        own_dates = self._own_dates(table, mentions, low, high)
        places = rows(low, table.start.take(mentions), high, notes)
        for position, (sentence, place) in enumerate(zip(sheet.written(low, high), places, strict=True)):
            onset = day = None
            if dates := own_dates.get(position):
                onset, day = _earliest(dates, times[place[-1]]), least(date.postop_day for date in dates)
            fingerprint, passage = _fingerprint_and_passage(sheet, *place)
            table.datings.append(Dating(onset, day, fingerprint, " ".join(sentence.split()), passage))

    def _own_dates(
        self, table: MentionTable, mentions: Array, low: Array, high: Array
    ) -> dict[int, list[Date]]:
        """By the position of a mention, the dates within its offsets that are about it."""
        candidates, found, last = [], [], None
        for position, place in enumerate(rows(low, high, table.note.take(mentions))):
            if place != last:  # the mentions of one sentence stand together
                start, end, note = last = place
                found = list(
                    find_dates(table.sheet.plain[start:end], 0, end - start, table.batch.times[note])
                )
            candidates += [(position, date) for date in found]
        own_dates = defaultdict(list)
        if candidates:
            asker, start, end = integers([(at, date.start, date.end) for at, date in candidates]).T
            base = low.take(asker)
            is_own = self._dates_it(table, mentions.take(asker), start + base, end + base)
            for position, date in compress(candidates, is_own.tolist()):
                own_dates[position].append(date)
        return own_dates

    def _dates_it(self, table: MentionTable, mentions: Array, start: Array, end: Array) -> Array:
        """Whether each date is its mention's: not if another event is nearer, or has the date's phrase."""
        own_start, own_end = table.start.take(mentions), table.end.take(mentions)
        gap, (low, high) = gaps(own_start, own_end, start, end), table.sentence_around(mentions, _AROUND)
        dates_it = np.ones(len(mentions), bool)
        if self._onset_wording:
            edges, edge = table.phrase_edges, np.minimum(own_end, end)
            first, last = table.phrase_around(start, end, low, high)
            dates_it = edges.searchsorted(edge) == edges.searchsorted(edge + gap)
            dates_it |= (start < own_start) & (start - first <= _OPENING)
            for found in map(table.select, self._onset_wording):
                starts = table.start.take(found)
                dates_it |= starts.searchsorted(first) < starts.searchsorted(last)
        for found in map(table.select, self._not_onset):
            date, near = within(table.start.take(found), low, high)
            others = found.take(near)
            apart = gaps(table.start.take(others), table.end.take(others), start.take(date), end.take(date))
            dates_it[date[apart < gap.take(date)]] = False
        return dates_it


def _fingerprint_and_passage(
    sheet: Sheet, start: int, middle: int, end: int, note: int
) -> tuple[str, str | None]:
    """The fingerprint of the sentence from `start` to `end`, and the words around the mention at `middle`."""
    text, base = sheet.texts[note], sheet.starts.item(note)

    def words(first: int, last: int) -> list[str]:
        return sheet.raw[first:last].translate(_LETTERS_ONLY).decode("latin-1").split()

    before, rest = words(start, middle), words(middle, end)
    letters = "".join(before + rest)
    if len(letters) < _TELLING_LENGTH:  # anyone might write this again, so what precedes it must agree too
        letters += "".join(text[max(start - base - _TELLING_LENGTH, 0) : start - base].lower().split())
    if len(before) + len(rest) <= _PASSAGE_WORDS:  # likewise
        before = words(max(start - _AROUND // 3, base), start) + before
    passage = " ".join(before[-_PASSAGE_WORDS:] + rest[: _PASSAGE_WORDS + 2])
    fingerprint = blake2b(letters.encode(errors="replace"), digest_size=6).hexdigest()
    return fingerprint, passage if len(text) > _BARE_NOTE else None


def least(values: Iterable[Any]) -> Any:
    """The least of the values that are not None, or None."""
    return min((value for value in values if value is not None), default=None)


def _earliest(dates: list[Date], note_time: datetime | None) -> datetime | None:
    """The day of the earliest of these dates that lies before the note, and by less than a century."""
    ages = [
        date.least
        for date in dates
        if date.least is not None and timedelta(0) < date.least < timedelta(days=36500)
    ]
    return (
        datetime(note_time.year, note_time.month, note_time.day) - max(ages) if ages and note_time else None
    )

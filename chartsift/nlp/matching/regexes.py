"""Runs each regex only where it may match: at the sign that opens it, or in notes with text that it needs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, count

from ahocorasick_rs import BytesAhoCorasick

from chartsift.nlp.arrays import Array, among, integers, merged, rows, where, within
from chartsift.nlp.matching.hits import Hits
from chartsift.nlp.matching.sheet import Sheet
from chartsift.rules.regexes import TimedRegex, compile_regex, opening_sign, required_sign, required_words

_Regex = tuple[TimedRegex, str, int]  # with a sign that it requires, and its key
_Hit = tuple[int, int, int, int]


class Regexes:
    """Some regexes, each given with the key that its hits get."""

    def __init__(self, sources: Sequence[tuple[str, int]]) -> None:
        self._unworded: list[_Regex] = []
        self._by_sign, by_word = defaultdict(list), defaultdict(list)
        for source, key in sources:
            regex = compile_regex(source), required_sign(source), key
            if sign := opening_sign(source):
                self._by_sign[sign].append(regex)
            elif words := required_words(source):
                for word in words:
                    by_word[word.encode()].append(regex)
            else:
                self._unworded.append(regex)
        self._words, self._by_word = BytesAhoCorasick(list(by_word)), list(by_word.values())

    def find(self, sheet: Sheet, starts: Array, ends: Array) -> Hits:
        """The hits in these stretches, and perhaps others in their notes. A regex sees a whole note."""
        hits = [hit for sign in self._by_sign for hit in self._at_sign(sign, sheet, starts, ends)]
        for (regex, _, key), note in self._worth_trying(sheet, starts):
            base, text = sheet.starts.item(note), sheet.regex_texts[note]
            for found in regex.find_all(text):
                if words := found[0].strip():  # a hit has no white space at its ends
                    start = base + text.index(words, found.start())
                    hits.append((start, start + len(words), key, start))
        return Hits.of(hits)

    def find_each(self, sheet: Sheet, starts: Array, ends: Array) -> Hits:
        """The hits in these stretches, each of which a regex sees as if it were the whole text."""
        pieces = Sheet(sheet.written(starts, ends))
        start, end, key, head = self.find(pieces, pieces.starts, pieces.ends)
        shift = (starts - pieces.starts).take(pieces.note_at(start))
        return Hits(start + shift, end + shift, key, head + shift)

    def _worth_trying(self, sheet: Sheet, starts: Array) -> list[tuple[_Regex, int]]:
        """The regexes that no sign opens, each with those notes at these offsets that hold what it needs."""
        found = self._words.find_matches_as_indexes(sheet.searchable, True) if self._by_word else []
        if not (found or self._unworded):
            return []
        notes = merged(sheet.note_at(starts))
        pairs = [(regex, note) for regex in self._unworded for note in notes.tolist()]
        if found:
            words, offsets, _ = integers(found).T
            holders = sheet.note_at(offsets)
            own = where(among(notes, holders))
            held = dict.fromkeys(rows(words.take(own), holders.take(own)))
            pairs += dict.fromkeys((regex, note) for word, note in held for regex in self._by_word[word])
        return [(regex, note) for regex, note in pairs if regex[1] in sheet.regex_texts[note]]

    def _at_sign(self, sign: str, sheet: Sheet, starts: Array, ends: Array) -> Iterator[_Hit]:
        if not len(signs := sheet.searchable_signs(sign)):
            return
        signs = signs.take(within(signs, starts, ends)[1])
        notes = sheet.note_at(signs)
        texts, offsets = sheet.regex_texts.take(notes).tolist(), (signs - sheet.starts.take(notes)).tolist()
        for regex, _, key in self._by_sign[sign]:
            matches, passed = list(regex.match_each(texts, offsets)), 0
            for position in compress(count(), matches):
                if (start := signs.item(position)) >= passed:
                    words = matches[position][0]
                    passed = start + len(words)
                    yield start, start + len(words.rstrip()), key, start

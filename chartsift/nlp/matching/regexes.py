"""Runs each regex only where it may match: at the sign that opens it, or in notes with text that it needs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count

from ahocorasick_rs import AhoCorasick

from chartsift.nlp.arrays import Array, merged, spread
from chartsift.nlp.matching.folding import for_regex
from chartsift.nlp.matching.hits import Hits
from chartsift.nlp.matching.sheet import Sheet
from chartsift.rules.regexes import TimedRegex, compile_regex, opening_sign, required_literal, required_sign

_Regex = tuple[TimedRegex, str, int]  # with a sign that it requires, and its key
_Hit = tuple[int, int, int, int]


class Regexes:
    """Some regexes, each given with the key that its hits get."""

    def __init__(self, sources: Sequence[tuple[str, int]]) -> None:
        by_literal, self._by_sign = defaultdict(list), defaultdict(list)
        for source, key in sources:
            regex = compile_regex(source), required_sign(source), key
            by_literal[required_literal(source)].append(regex)
        self._always: list[_Regex] = by_literal.pop("", [])
        for regex in self._always:
            self._by_sign[opening_sign(regex[0].pattern)].append(regex)
        self._unsigned = self._by_sign.pop("", [])
        self._guarded = list(by_literal.values())
        self._literals = AhoCorasick(list(by_literal))

    def find(self, sheet: Sheet, starts: Array, ends: Array) -> Hits:
        """The hits in these stretches, and perhaps others in their notes. A regex sees a whole note."""
        hits = [hit for sign in self._by_sign for hit in self._at_sign(sign, sheet, starts, ends)]
        unsigned = [regex for regex in self._unsigned if regex[1] in sheet.regex_text]
        if unsigned or self._guarded:
            notes = merged(sheet.note_at(starts))
            texts = zip(sheet.starts.take(notes).tolist(), sheet.regex_texts.take(notes), strict=True)
            hits += self._in_texts(unsigned, texts)
        return Hits.of(hits)

    def find_each(self, sheet: Sheet, starts: Array, ends: Array) -> Hits:
        """The hits in these stretches, each of which a regex sees as if it were the whole text."""
        texts = zip(starts.tolist(), map(for_regex, sheet.written(starts, ends)), strict=True)
        return Hits.of(list(self._in_texts(self._always, texts)))

    def _at_sign(self, sign: str, sheet: Sheet, starts: Array, ends: Array) -> Iterator[_Hit]:
        if not len(signs := sheet.regex_signs(sign)):
            return
        firsts = signs.searchsorted(starts)
        signs = signs.take(spread(firsts, signs.searchsorted(ends) - firsts)[1])
        notes = sheet.note_at(signs)
        texts, offsets = sheet.regex_texts.take(notes).tolist(), (signs - sheet.starts.take(notes)).tolist()
        for regex, _, key in self._by_sign[sign]:
            matches, passed = list(regex.match_each(texts, offsets)), 0
            for position in compress(count(), matches):
                if (start := signs.item(position)) >= passed:
                    words = matches[position][0]
                    passed = start + len(words)
                    yield start, start + len(words.rstrip()), key, start

    def _in_texts(self, always: list[_Regex], texts: Iterable[tuple[int, str]]) -> Iterator[_Hit]:
        """Search texts that come with their offsets in the sheet. A hit has no white space at its ends."""
        for base, text in texts:
            for regex, sign, key in always + self._hinted_at(text):
                for found in regex.find_all(text) if sign in text else ():
                    if words := found[0].strip():
                        start = base + text.index(words, found.start())
                        yield start, start + len(words), key, start

    def _hinted_at(self, text: str) -> list[_Regex]:
        """The regexes whose required literal this text holds."""
        if not self._guarded:
            return []
        searchable = text.lower().encode("ascii", "replace").decode()
        present = {index for index, _, _ in self._literals.find_matches_as_indexes(searchable, True)}
        return [regex for index in present for regex in self._guarded[index]]

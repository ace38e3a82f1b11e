"""Runs each regex only where it may match: in notes that hold the text which it requires."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ahocorasick_rs import AhoCorasick

from chartsift.nlp.arrays import Array, merged, rows
from chartsift.nlp.matching.folding import for_regex
from chartsift.nlp.matching.hits import Hits
from chartsift.nlp.matching.sheet import Sheet
from chartsift.nlp.matching.tokens import Tokens
from chartsift.rules.regexes import TimedRegex, compile_regex, leading_sign, required_literal, required_sign

_Regex = tuple[TimedRegex, str, int]  # with a sign that it requires, and its key
_Found = tuple[int, int, Any]  # the regex's key, the offset of the note, and the match in it


class Regexes:
    def __init__(self, sources: Sequence[tuple[str, int]]) -> None:
        """Each regex comes with its key."""
        self._by_sign = defaultdict(list)
        by_literal = defaultdict(list)
        for source, key in sources:
            if sign := leading_sign(source):
                self._by_sign[sign].append((compile_regex(source), key))
            else:
                by_literal[required_literal(source)].append(
                    (compile_regex(source), required_sign(source), key)
                )
        self._always = by_literal.pop("", [])
        self._guarded = list(by_literal.values())
        self._literals = AhoCorasick(list(by_literal))

    def find(self, tokens: Tokens, starts: Array, ends: Array) -> Hits:
        """At least the hits that start in these stretches. A regex sees the whole of one note."""
        return _hits(self._matches(tokens, starts, ends))

    def find_each(self, sheet: Sheet, starts: Array, ends: Array) -> Hits:
        signed = [(regex, sign, key) for sign, regexes in self._by_sign.items() for regex, key in regexes]
        pieces = zip(starts.tolist(), map(for_regex, sheet.written(starts, ends)), strict=True)
        return _hits(found for base, text in pieces for found in self._search(text, base, signed))

    def _matches(self, tokens: Tokens, starts: Array, ends: Array) -> Iterator[_Found]:
        sheet, bases = tokens.sheet, tokens.sheet.starts.tolist()
        texts = list(sheet.texts)
        for note in sheet.simplified:
            texts[note] = for_regex(texts[note])
        for sign, regexes in self._by_sign.items():
            if len(offsets := tokens.find(sign)):
                offsets = offsets[starts.searchsorted(offsets, "right") > ends.searchsorted(offsets, "right")]
                places = list(rows(offsets, sheet.note_at(offsets)))
                for regex, key in regexes:
                    match, passed = regex.match, 0
                    for offset, note in places:
                        if offset >= passed and (found := match(texts[note], offset - bases[note])):
                            passed = bases[note] + found.end()
                            yield key, bases[note], found
        if self._guarded or any(sign.isascii() for _, sign, _ in self._always):
            notes = merged(sheet.note_at(starts)).tolist()
        else:  # only a note that was simplified can hold a sign from beyond ASCII
            notes = sheet.simplified if self._always else []
        for note in notes:
            yield from self._search(texts[note], bases[note], [])

    def _search(self, text: str, base: int, more: list[_Regex]) -> Iterator[_Found]:
        for regex, sign, key in self._always + self._hinted_at(text) + more:
            for found in regex.find_all(text) if sign in text else ():
                yield key, base, found

    def _hinted_at(self, text: str) -> list[_Regex]:
        if not self._guarded:
            return []
        searchable = text.lower().encode("ascii", "replace").decode()
        present = {index for index, _, _ in self._literals.find_matches_as_indexes(searchable, True)}
        return [regex for index in present for regex in self._guarded[index]]


def _hits(matches: Iterable[_Found]) -> Hits:
    hits = []
    for key, base, found in matches:
        if words := found[0].strip():
            start = base + found.string.index(words, found.start())
            hits.append((start, start + len(words), key, start))
    return Hits.of(hits)

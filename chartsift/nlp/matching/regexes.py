"""Runs each regex only where it may match: in notes that hold the text which it requires."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ahocorasick_rs import AhoCorasick

from chartsift.nlp.arrays import Array, holder, merged, rows
from chartsift.nlp.matching.folding import for_regex
from chartsift.nlp.matching.hits import Hits
from chartsift.nlp.matching.tokens import Tokens
from chartsift.rules.regexes import compile_regex, leading_sign, required_literal, required_sign

_Found = tuple[int, int, re.Match[str]]  # the regex's key, the offset of the note, and the match in it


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
        """The hits that start in these stretches of the sheet. A regex sees the whole of one note."""
        hits = []
        for key, base, found in self._matches(tokens, starts, ends):
            if words := found[0].strip():
                start = base + found.string.index(words, found.start())
                hits.append((start, start + len(words), key, start))
        every = Hits.of(hits)
        return every.only(_within(starts, ends, every.start)) if hits else every

    def _matches(self, tokens: Tokens, starts: Array, ends: Array) -> Iterator[_Found]:
        sheet, bases = tokens.sheet, tokens.sheet.starts.tolist()
        texts = list(sheet.texts)
        for note in sheet.simplified:
            texts[note] = for_regex(texts[note])
        for sign, regexes in self._by_sign.items():
            if len(offsets := tokens.find(sign)):
                offsets = offsets[_within(starts, ends, offsets)]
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
            text = texts[note]
            for regex, sign, key in self._always + self._hinted_at(text):
                for found in regex.finditer(text) if sign in text else ():
                    yield key, bases[note], found

    def _hinted_at(self, text: str) -> list[tuple[re.Pattern[str], str, int]]:
        if not self._guarded:
            return []
        searchable = text.lower().encode("ascii", "replace").decode()
        present = {index for index, _, _ in self._literals.find_matches_as_indexes(searchable, True)}
        return [regex for index in present for regex in self._guarded[index]]


def _within(starts: Array, ends: Array, offsets: Array) -> Array:
    stretch = holder(starts, offsets)
    return (stretch >= 0) & (offsets < ends.take(stretch))

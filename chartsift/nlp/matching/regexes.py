"""Runs each regex only where it may match: in notes that hold the text which it requires."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ahocorasick_rs import AhoCorasick

from chartsift.nlp.arrays import Array, merged
from chartsift.nlp.matching.folding import for_regex
from chartsift.nlp.matching.hits import Hits
from chartsift.nlp.matching.sheet import Sheet
from chartsift.rules.regexes import TimedRegex, compile_regex, required_literal, required_sign

_Regex = tuple[TimedRegex, str, int]  # with a sign that it requires, and its key


class Regexes:
    """Some regexes, each given with the key that its hits get."""

    def __init__(self, sources: Sequence[tuple[str, int]]) -> None:
        by_literal = defaultdict(list)
        for source, key in sources:
            by_literal[required_literal(source)].append((compile_regex(source), required_sign(source), key))
        self._always: list[_Regex] = by_literal.pop("", [])
        self._guarded = list(by_literal.values())
        self._literals = AhoCorasick(list(by_literal))

    def find(self, sheet: Sheet, starts: Array) -> Hits:
        """The hits in the notes that these offsets lie in. A regex sees the whole of one note."""
        bases, texts = sheet.starts.tolist(), sheet.regex_texts
        return self._hits((bases[note], texts[note]) for note in merged(sheet.note_at(starts)).tolist())

    def find_each(self, sheet: Sheet, starts: Array, ends: Array) -> Hits:
        """The hits in these stretches, each of which a regex sees as if it were the whole text."""
        return self._hits(zip(starts.tolist(), map(for_regex, sheet.written(starts, ends)), strict=True))

    def _hits(self, texts: Iterable[tuple[int, str]]) -> Hits:
        """Search texts that come with their offsets in the sheet. A hit has no white space at its ends."""
        hits = []
        for base, text in texts:
            for regex, sign, key in self._always + self._hinted_at(text):
                for found in regex.find_all(text) if sign in text else ():
                    if words := found[0].strip():
                        start = base + text.index(words, found.start())
                        hits.append((start, start + len(words), key, start))
        return Hits.of(hits)

    def _hinted_at(self, text: str) -> list[_Regex]:
        """The regexes whose required literal this text holds."""
        if not self._guarded:
            return []
        searchable = text.lower().encode("ascii", "replace").decode()
        present = {index for index, _, _ in self._literals.find_matches_as_indexes(searchable, True)}
        return [regex for index in present for regex in self._guarded[index]]

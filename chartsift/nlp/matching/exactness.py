"""Checks letter case and accents, for the concepts in which they count.

Matching always ignores both. A match of such a concept is then compared with its term, word by word.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from chartsift.nlp.arrays import Array
from chartsift.nlp.matching.folding import INVISIBLE, spelling
from chartsift.nlp.matching.sheet import Sheet
from chartsift.rules.schema import Concept
from chartsift.rules.terms import REST_OF_WORD, Term, without_invisible

_WORD = re.compile(rf"(?:[^\W_]|{REST_OF_WORD})+")


class Exactness(NamedTuple):
    """A concept's settings `case_sensitive` and `accent_sensitive`."""

    case: str  # "true", "false" or "acronyms"
    accents: bool

    def allows(self, term: Term, written: str) -> bool:
        """Whether the words that a term has matched also have its case and accents, where those count."""
        parts = [[_words(phrase) for phrase in part] for part in term.parts]
        words, reached = _words(written), {0}  # how many words the parts so far may have taken
        for part, gap in zip(parts, [0, *term.gaps], strict=True):
            reached = {
                at + len(phrase)
                for at in {before + skipped for before in reached for skipped in range(gap + 1)}
                for phrase in part
                if at + len(phrase) <= len(words) and all(map(self._agrees, phrase, words[at:]))
            }
        return len(words) in reached

    def _agrees(self, wanted: str, word: str) -> bool:
        is_acronym = self.case == "acronyms" and any(map(str.isupper, wanted[1:]))
        keeps_case, stem = self.case == "true" or is_acronym, wanted.strip(REST_OF_WORD)
        stem, word = (_form(own, keeps_case, self.accents) for own in (stem, word))
        if wanted.startswith(REST_OF_WORD):
            return stem in word if wanted.endswith(REST_OF_WORD) else word.endswith(stem)
        return word.startswith(stem) if wanted.endswith(REST_OF_WORD) else word == stem


def exactness_of(rule: object) -> Exactness | None:
    """None for a rule that ignores both case and accents, as all do by default."""
    if isinstance(rule, Concept) and (rule.case_sensitive != "false" or rule.accent_sensitive):
        return Exactness(rule.case_sensitive, rule.accent_sensitive)
    return None


def with_last_accents(sheet: Sheet, starts: Array, ends: Array) -> list[str]:
    """These matches as the notes have them, with any accents that follow their last letter as characters."""
    for _ in range(2):  # Vietnamese puts two on a letter
        ends = ends + (sheet.codes.take(ends) == ord(INVISIBLE))
    return sheet.written(starts, ends)


@lru_cache(maxsize=1 << 16)
def _words(text: str) -> Sequence[str]:
    return _WORD.findall(without_invisible(text))


@lru_cache(maxsize=1 << 16)
def _form(word: str, keeps_case: bool, keeps_accents: bool) -> str:
    """The word without the differences that do not count."""
    if keeps_accents:
        word = unicodedata.normalize("NFKC", word)
        return word if keeps_case else word.casefold()
    return "".join(spelling(own).upper() if keeps_case and own.isupper() else spelling(own) for own in word)

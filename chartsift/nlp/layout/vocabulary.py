"""The words and shapes by which a note's layout is told."""

import re

from chartsift.nlp.arrays import Array
from chartsift.nlp.matching.folding import EMPTY_BOX, TICKED_BOX, spelling
from chartsift.nlp.matching.sheet import DIGITS, NOTE_END, SPACES, WORD_CHARACTERS, Sheet, characters
from chartsift.nlp.matching.tokens import Sieve
from chartsift.rules.schema import LayoutWords
from chartsift.rules.terms import Expander

BOX = rf"(?:[\[(] ?[ xX_{TICKED_BOX}]{{0,2}} ?[\])]|[{EMPTY_BOX}{TICKED_BOX}])"
BULLET = re.compile(
    rf"[-*>]+(?!ve\b)|#+(?!\d+\b(?![.):]))|\(?(?:\d\d?|[a-hA-H])\)|\d\d?\.(?!\d)|[a-h]\.\s\s|o\s\s|{BOX}"
)
_BULLET_SIGNS = characters("-*>#([" + EMPTY_BOX + TICKED_BOX)
_COUNTERS, _AFTER_COUNTER = DIGITS | characters("abcdefghABCDEFGH"), characters(".)")
SHORT = 8  # characters, of a bullet or an answer's label
BEFORE_ANSWER = (*":?-.=])", EMPTY_BOX, TICKED_BOX)


class Vocabulary:
    """A pack's layout words, in the forms that the splitter looks up."""

    def __init__(self, layout: LayoutWords, expander: Expander) -> None:
        def words(terms: list[str]) -> frozenset[str]:
            return frozenset(map(spelling, expander.phrases(terms)))

        self.abbreviations = words(layout.abbreviations)
        self.continues = words(layout.continues)
        self.resumes = words(layout.resumes)
        self.answers = words(layout.answers)
        choices = _any_of(self.answers)
        short = (
            "|".join(re.escape(answer) for answer in sorted(self.answers, reverse=True) if len(answer) <= 3)
            or "(?!)"
        )
        # An answer that stands alone, as in "No" or "[x] No", and not the start of "No fever".
        self.answer = re.compile(
            rf"(?:(?:{BOX}|_++(?:x_*+)?) *(?:{short})|(?:{short}) ?/ ?(?:{short})|{choices})"
            rf"(?= *(?:[-.,;(\n\r{EMPTY_BOX}{TICKED_BOX}{NOTE_END}]|\[(?!\*\*)|_++x|_++ +(?:{short})\b)|  )",
            re.I,
        )
        self.abbreviation_ends = Sieve(
            {phrase.partition(". ")[0] for phrase in self.abbreviations}, last=True
        )
        self.open_answers = self.answers & self.continues
        self.open_answer_ends = Sieve(self.open_answers, last=True)
        self.continuing_ends = Sieve(self.continues, last=True)
        self.resuming_starts = Sieve(self.resumes, last=False)
        self.answer_starts = Sieve(self.answers, last=False)
        self.subject_rows = words(layout.subject_rows)
        self.rows = words(layout.rows) | self.subject_rows
        self.row_starts = Sieve({label.partition(" ")[0] for label in self.rows}, last=False)
        self.block_start = re.compile(rf"(?:{_any_of(words(layout.blocks))})\b", re.I)
        marks = _any_of(words(layout.block_marks))
        self.block_mark = re.compile(rf"(?:\S{{1,30}}+ ){{1,14}}?(?:{marks})", re.I)


def _any_of(phrases: frozenset[str]) -> str:
    return "|".join(map(re.escape, sorted(phrases, key=lambda phrase: (-len(phrase), phrase)))) or "(?!)"


def may_be_bullet(sheet: Sheet, offsets: Array) -> Array:
    """For each offset: false if `BULLET` cannot match there, true if it may."""
    closer = offsets + 1 + sheet.has(DIGITS, offsets + 1)
    is_counter = sheet.has(_COUNTERS, offsets) & sheet.has(_AFTER_COUNTER, closer)
    is_counter &= ~(sheet.has(DIGITS, closer + 1) & (sheet.codes.take(closer) == ord(".")))
    is_ring = (sheet.codes.take(offsets) == ord("o")) & sheet.has(SPACES, offsets + 1)
    return sheet.has(_BULLET_SIGNS, offsets) | is_counter | is_ring


def only_bullet(text: str) -> bool:
    return not text.strip() or BULLET.fullmatch(text.strip()) is not None


def word_at(plain: str, at: int) -> str:
    """The word that starts at this offset, where "w/o" is one word."""
    ahead = plain[at : at + 20]
    return ahead.removesuffix(ahead.lstrip(WORD_CHARACTERS))


def word_before(plain: str, at: int) -> str:
    """The word that ends at this offset, where "b.i.d" is one word too."""
    before = plain[at - 20 : at]
    return before.removeprefix(before.rstrip(WORD_CHARACTERS + "."))


def last_word(plain: str, at: int) -> str:
    """Whatever last stands between white space before this offset, in lower case, if it is near."""
    return "".join(plain[at - 30 : at].rsplit(None, 1)[-1:]).lower()

"""Judges the white space between two lines: it ends a sentence, or it only wraps one.

All gaps are judged at once. A few verdicts are conditions on how the sentence began, which is known only
when the breaks before it are settled, so `settled` goes through those in order.
"""

import re
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import Array, holder, integers, merged, rows, where
from chartsift.nlp.batch import Batch
from chartsift.nlp.layout.vocabulary import (
    BEFORE_ANSWER,
    BOX,
    BULLET,
    SHORT,
    Vocabulary,
    may_be_bullet,
    only_bullet,
    word_at,
    word_before,
)
from chartsift.nlp.matching.folding import EMPTY_BOX, OTHER_LETTER, TICKED_BOX
from chartsift.nlp.matching.sheet import (
    CAPITALS,
    DIGITS,
    IN_WORD,
    LETTERS,
    LOWER_CASE,
    NOTE_END,
    Sheet,
    characters,
)

FULL_LINE = 50  # characters; a shorter line was not ended by the margin
JOINS, ENDS, UNLESS_NUMBER, UNLESS_BULLET, UNLESS_PROSE, BY_CAPITALS, IF_ANSWER, IF_BOXED = range(8)

_BOXES = EMPTY_BOX + TICKED_BOX
_LEAVES_OPEN = characters(",([/&")
_IN_CAPITALS = IN_WORD & ~LOWER_CASE
_OPENS_BOX = characters("[(" + _BOXES)
_CLOSES_BULLET = characters("-*>#)]" + _BOXES)
_BOX, _NUMBER = re.compile(BOX), re.compile(r"\d++(?![\w/'])")
_PERCENTAGE = re.compile(r"<? ?\d\d?(?:\.\d+)? ?%(?! ?[A-Za-z])")
_LONG_CAPITALS = re.compile(rf"(?=[\w/']{{5}})[\d_/']*+[A-Z][A-Z\d_/']*+(?![a-z{OTHER_LETTER}])")


class Breaks(NamedTuple):
    """Places at which a sentence may end, as columns in order."""

    verdict: Array
    start: Array
    end: Array  # where the text goes on
    page_start: Array  # where the line before it started on the page


def judge_gaps(vocabulary: Vocabulary, batch: Batch, has_stop: Array) -> Breaks | None:
    """Give a verdict to each gap between two lines of a note, unless the first line ends with a stop.

    Every rule overrules those before it.
    """
    sheet, tokens, (starts, ends) = batch.sheet, batch.tokens, batch.sheet.lines
    if len(starts) == len(sheet.texts):
        return None
    last, first = sheet.codes.take(ends[:-1] - 1), sheet.codes.take(starts[1:])
    if not len(line := where((last != ord(NOTE_END)) & (first != ord(NOTE_END)) & ~has_stop[:-1])):
        return None
    start, end, last, first = ends.take(line), starts[1:].take(line), last.take(line), first.take(line)
    has_label, token = last == ord(":"), tokens.line_openers[1:].take(line)
    key_before, key_after = tokens.keys.take(token - 1), tokens.keys.take(token)
    is_newline, is_blank_line, page_start = _on_the_page(sheet, line, has_label)

    # The length of the line, and the letter case on both sides.
    is_full, goes_on_small = start - page_start >= FULL_LINE, LOWER_CASE.take(first)
    verdicts = np.where(goes_on_small, np.uint8(JOINS), np.uint8(ENDS))
    verdicts[goes_on_small & is_newline & ~is_full] = UNLESS_PROSE
    verdicts[is_full & ~goes_on_small & ~LOWER_CASE.take(last)] = BY_CAPITALS
    may_be_long = ~(is_newline | has_label) & sheet.has_run(_IN_CAPITALS, end + 2, 3)
    verdicts[sheet.passing(_LONG_CAPITALS.match, may_be_long, end)] = BY_CAPITALS
    verdicts[sheet.passing(_NUMBER.match, is_full & DIGITS.take(first), end)] = JOINS

    # Words and signs that tie two lines together.
    def resumes(plain: str, at: int) -> bool:
        return (word := word_at(plain, at)).lower() in vocabulary.resumes and not word.istitle()

    def continues(plain: str, at: int) -> bool:
        return word_before(plain, at).lower() in vocabulary.continues

    def may_answer(plain: str, at: int) -> bool:
        return word_before(plain, at).lower() in vocabulary.open_answers

    parts = (verdicts != JOINS) & ~is_blank_line
    verdicts[sheet.passing(resumes, parts & vocabulary.resuming_starts.may_hold(key_after), end)] = JOINS
    verdicts[sheet.passing(continues, parts & vocabulary.continuing_ends.may_hold(key_before), start)] = JOINS
    verdicts[_LEAVES_OPEN.take(last) | ((last == ord("-")) & sheet.has(LETTERS, start - 2))] = JOINS
    verdicts[sheet.passing(may_answer, vocabulary.open_answer_ends.may_hold(key_before), start)] = IF_ANSWER

    # What a line ends with: a bullet alone, a heading or a label.
    if len(own := where((verdicts == ENDS) & _CLOSES_BULLET.take(last))):
        verdicts[own[~sheet.has_run(IN_WORD, start.take(own) - 4, 3)]] = UNLESS_BULLET
    heading_ends = batch.sections.heading_end
    headed = start.searchsorted(heading_ends)
    verdicts[headed[start.take(headed, mode="clip") == heading_ends]] = ENDS
    if len(own := where(has_label)):
        is_sentence = CAPITALS.take(first.take(own)) & sheet.has(LOWER_CASE, start.take(own) - 2)
        verdicts[own] = is_newline.take(own) | is_sentence

    # What the next line starts with: a bullet, a box, a percentage or an answer.
    verdicts[sheet.passing(BULLET.match, may_be_bullet(sheet, end) & (verdicts != ENDS), end)] = ENDS
    boxes = sheet.passing(_BOX.match, _OPENS_BOX.take(first), end)
    verdicts[boxes] = np.where(is_newline.take(boxes) | has_label.take(boxes), ENDS, IF_BOXED)
    if len(percents := sheet.find("%")):
        has_percent = np.zeros(len(end), bool)
        has_percent[holder(end, percents)] = True
        verdicts[sheet.passing(_PERCENTAGE.match, has_percent & ~is_newline, end)] = JOINS
    verdicts[is_blank_line] = ENDS
    is_asked = (has_label | ~is_newline) & (
        vocabulary.answer_starts.may_hold(key_after) | (first == ord("_"))
    )
    is_asked[boxes] = True
    verdicts[sheet.passing(vocabulary.answer.match, is_asked & (verdicts != JOINS), end)] = JOINS
    return Breaks(verdicts, start, end, page_start)


def _on_the_page(sheet: Sheet, line: Array, has_label: Array) -> tuple[Array, Array, Array]:
    """For these lines: whether a line break follows, or a blank line, and where each started on the page."""
    starts = sheet.lines[0]
    below = starts.searchsorted(sheet.newlines)
    newlines = np.bincount(below)[1:].take(line)
    is_newline = np.zeros(len(starts) + 1, bool)
    is_newline[below] = True
    # A gap within a line stands for a line break that was flattened, unless it follows a colon or a stop.
    page_starts, flattened = np.zeros(len(starts) + 1, np.int64), line[~has_label] + 1
    page_starts[flattened] = starts.take(flattened)
    page_starts[below] = sheet.newlines + 1
    return is_newline[1:].take(line), newlines > 1, np.maximum.accumulate(page_starts).take(line)


def settled(plain: str, breaks: list[Breaks], known: list[Array]) -> Array:
    """The starts of the sentences: those that are known, and the ends of the breaks that end a sentence."""
    sure = merged(*known, *[own.end[own.verdict == ENDS] for own in breaks])
    waiting: list[tuple[int, ...]] = []
    for verdict, *columns in breaks:
        if len(own := where(verdict > ENDS)):
            columns = [column.take(own) for column in (*columns, verdict)]
            waiting += rows(*columns, sure.take(holder(sure, columns[0])))
    starts = [0]
    for at, after, page_start, condition, last_sure in sorted(waiting):
        if _holds(plain, condition, max(starts[-1], last_sure), page_start, at, after):
            starts.append(after)
    return merged(sure, integers(starts[1:])) if waiting else sure


def _holds(plain: str, verdict: int, start: int, page_start: int, at: int, after: int) -> bool:
    """Whether the break from `at` to `after` ends the sentence that began at `start`."""
    if verdict == UNLESS_NUMBER:
        return at - start > 2 or not plain[start:at].isdigit()
    if verdict == IF_BOXED:  # a box belongs to the words before it, unless those have their own box in front
        return _BOX.match(plain, start) is not None
    if at - start < SHORT and only_bullet(plain[start:at]):
        return False
    if verdict == UNLESS_BULLET:
        return True
    line = plain[max(start, page_start, at - 200) : at]
    if verdict == IF_ANSWER:
        return line[: -len(word_before(plain, at))].rstrip().endswith(BEFORE_ANSWER)
    if verdict == UNLESS_PROSE:
        # Lists keep to one case, so small letters after a capitalised start are prose.
        return ":" in line or not plain[start].isupper()
    if line.isupper():
        return at - page_start < FULL_LINE
    is_on_one_line = not plain[at:after].strip(" \t")
    return not (is_on_one_line and plain[start].isupper() and _LONG_CAPITALS.match(plain, after))

"""Stage 2, the sentence splitter: full stops, fields, and line breaks that are not mere wraps."""

import re
from functools import partial

import numpy as np

from chartsift.nlp.arrays import Array, among, holder, merged, where
from chartsift.nlp.batch import Batch
from chartsift.nlp.layout.labels import NO_LABEL
from chartsift.nlp.layout.line_breaks import (
    ENDS,
    FULL_LINE,
    JOINS,
    UNLESS_NUMBER,
    Breaks,
    judge_gaps,
    settled,
)
from chartsift.nlp.layout.vocabulary import (
    BEFORE_ANSWER,
    SHORT,
    Vocabulary,
    only_bullet,
    word_at,
    word_before,
)
from chartsift.nlp.matching.sheet import DIGITS, IN_WORD, LETTERS, NOTE_END, SMALL, SPACES, characters

_STOPS, _NO_BREAK = characters(".!?"), DIGITS | characters(NOTE_END)
# A stop, but not one inside "b.i.d.", with what closes it.
_STOP = re.compile(r"""[.!?](?<![ .][a-z]\.(?=[a-z]\.|,))[.!?]*+["')\]]*+""")
_LIST_UNDER = re.compile(r":[ \r]*+\n\s*+([-*]|1[.)])?")


def split_sentences(vocabulary: Vocabulary, batch: Batch) -> None:
    sheet, (line_starts, line_ends) = batch.sheet, batch.sheet.lines
    has_stop = np.zeros(len(line_ends), bool)
    breaks = [_judge_stops(vocabulary, batch, has_stop), judge_gaps(vocabulary, batch, has_stop)]
    note_starts = line_starts.take(line_ends.searchsorted(sheet.starts, "right"))
    starts = settled(sheet.plain, [own for own in breaks if own], [note_starts, sheet.ends])
    if len(batch.labels.colons) or len(batch.sections.start) > 1:
        starts = merged(starts, _label_starts(vocabulary, batch, starts), _first_bullets(batch))
    batch.sentence_starts = batch.blocks.keep_rows_whole(starts)


def _judge_stops(vocabulary: Vocabulary, batch: Batch, has_stop: Array) -> Breaks | None:
    """Give each stop its verdict, and mark in `has_stop` the lines that end with one."""
    sheet, tokens, codes = batch.sheet, batch.tokens, batch.sheet.codes
    token = where((tokens.codes == ord(".")) | (tokens.codes == ord("?")) | (tokens.codes == ord("!")))
    at = tokens.starts.take(token)
    is_period = codes.take(at) == ord(".")
    if not len(own := where(~(sheet.has(_STOPS, at - 1) | (is_period & sheet.has(_NO_BREAK, at + 1))))):
        return None
    token, at, is_period = token.take(own), at.take(own), is_period.take(own)
    is_tight = ~sheet.has(SPACES, close := at + 1)
    if len(own := where(is_tight)):
        close[own] = sheet.match_ends(_STOP, at.take(own))
    line = sheet.lines[1].searchsorted(close)
    ends_line = sheet.lines[1].take(line) == close
    has_stop[line := line[ends_line]] = True
    after = close + (codes.take(close) == ord(" "))
    after[ends_line] = sheet.lines[0].take(line + 1)
    is_break = (close > 0) & (codes.take(after) != ord(NOTE_END))

    def goes_on(plain: str, at: int, after: int) -> bool:
        return not (_stop_ends if plain[at] == "." else _question_ends)(plain, at, after, vocabulary)

    # A full stop and a space end a sentence, unless an initial or an abbreviation may come before them.
    last, word = codes.take(at - 1), token - 1
    is_unusual = is_tight | ~is_period | (LETTERS.take(last) & ~sheet.has(IN_WORD, at - 2))
    is_unusual |= vocabulary.abbreviation_ends.may_hold(tokens.keys.take(word))
    is_break[sheet.passing(goes_on, is_unusual & is_break, at, after)] = False
    verdicts = np.where(is_break, ENDS, JOINS)

    # The number of a list item starts its line or its sentence, and no blank line follows it.
    if len(own := where(is_break & is_period & DIGITS.take(last))):
        stop, first, newlines = at.take(own), tokens.starts.take(word.take(own)), sheet.newlines
        in_prose = sheet.has(IN_WORD, first - 2) & (codes.take(first - 1) == ord(" "))
        has_blank_line = newlines.searchsorted(after.take(own)) - newlines.searchsorted(stop) > 1
        own = own[(stop - first <= 2) & ~in_prose & ~has_blank_line]
        verdicts[own] = np.where(codes.take(at.take(own) - 2) == ord("\n"), JOINS, UNLESS_NUMBER)
    return Breaks(verdicts, at, after, at)


def _first_bullets(batch: Batch) -> Array:
    """The bullets that follow their lead-in on its line, as where each line break became one space."""
    codes, colons = batch.sheet.codes, batch.labels.colons
    bullets = colons[codes.take(colons + 2) == ord("*")] + 2
    return bullets[(codes.take(bullets - 1) == ord(" ")) & (codes.take(bullets + 1) == ord(" "))]


def _label_starts(vocabulary: Vocabulary, batch: Batch, starts: Array) -> Array:
    """A heading or a label starts a sentence, but shares that of a bullet, and an answer's its question's."""
    sheet, sections, (colons, labels) = batch.sheet, batch.sections, batch.labels

    def answers(plain: str, start: int) -> object:
        return "?" in plain[start - 4 : start] and vocabulary.answer.match(plain, start)

    def is_bulleted(plain: str, previous: int, start: int) -> bool:
        return only_bullet(plain[previous:start])

    inside = (labels != NO_LABEL) & ~among(starts, labels)
    inside[sheet.passing(answers, inside & (colons - labels <= SHORT), labels)] = False
    in_capitals = inside & ~sheet.has(SMALL, colons - 1)
    inside[sheet.passing(partial(_ends_wrapped_lead_in, vocabulary), in_capitals, labels, colons)] = False
    headings = sections.start[sections.heading_end > sections.start]
    if not len(firsts := merged(labels[inside], headings[~among(starts, headings)])):
        return firsts
    previous = starts.take(holder(starts, firsts))
    np.maximum(previous[1:], firsts[:-1], out=previous[1:])
    return np.delete(firsts, sheet.passing(is_bulleted, firsts - previous <= SHORT, previous, firsts))


def _ends_wrapped_lead_in(vocabulary: Vocabulary, plain: str, start: int, colon: int) -> bool:
    """In capitals, the last words of "CALL IF YOU HAVE ANY OF THE / FOLLOWING:" look like a label."""
    if not (under := _LIST_UNDER.match(plain, colon)) or not plain[start:colon].isupper():
        return False
    line = plain[max(start - 2 * FULL_LINE, 0) : start].rstrip().rpartition("\n")[2]
    if len(line) < FULL_LINE or ":" in line:
        return False
    return bool(under[1]) or line.rpartition(" ")[2].lower() in vocabulary.continues


def _stop_ends(plain: str, at: int, after: int, vocabulary: Vocabulary) -> bool:
    """Whether a full stop ends its sentence, where it may belong to a word or has no space after it."""
    gap, following = plain[at + 1 : after], word_at(plain, after)
    if gap.count("\n") > 1:
        return True
    if gap[:1] == ".":  # an ellipsis, or dots that lead to an answer
        return "\n" in gap or (following.istitle() and not vocabulary.answer.match(plain, after))
    word = word_before(plain, at)
    if f"{word}. {following}".lower() in vocabulary.abbreviations:
        # "Drain no. 2" goes on, but "Fever? No. 2 drains remain" does not.
        is_answer = word.lower() in vocabulary.answers
        return is_answer and ("\n" in gap or plain[at - 12 : at - len(word)].rstrip().endswith(BEFORE_ANSWER))
    if word.lower() in vocabulary.abbreviations:
        return "\n" in gap and not following.islower()
    capitalised = following[:1].isupper() and (len(following) == 1 or not following.isupper())
    last = word.rpartition(".")[2]
    if len(last) == 1 and last.isalpha():  # an initial, as in "S. aureus" or "b.i.d."
        return bool(gap) and (capitalised or (len(gap) > 1 and not following.islower()) or "\n" in gap)
    if not gap.strip("\"')]"):  # the space is missing
        return following[:1].isalpha() and (capitalised or (len(last) > 2 and len(following) > 1))
    return True


def _question_ends(plain: str, at: int, after: int, vocabulary: Vocabulary) -> bool:
    if plain[at] == "?" and not (plain[at - 1].isalnum() or plain[at - 1] == ")"):
        return False  # a query in front of a diagnosis
    return not vocabulary.answer.match(plain, after) and (
        plain[after - 1].isspace() or plain[after].isupper()
    )

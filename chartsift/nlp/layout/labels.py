"""Finds the heading or field name that ends at each colon, also when a line has several."""

import re
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import Array, holder, integers, rows, where
from chartsift.nlp.layout.vocabulary import Vocabulary, last_word
from chartsift.nlp.matching.sheet import CAPITALS, DIGITS, LETTERS, LOWER_CASE, SMALL, SPACES, characters
from chartsift.nlp.matching.tokens import Tokens

NO_LABEL = -1
LONGEST_LABEL = 60  # characters
_MAX_LABEL_WORDS = 7
_PARTING, _COMMAS, _SLASH = characters("|!?;,:."), characters(",;"), characters("/")
_IN_WORD = LETTERS | DIGITS | characters("_")
_CAPITALISED = re.compile(r"(?<= )[A-Z]")


class FieldLabels(NamedTuple):
    colons: Array
    starts: Array  # NO_LABEL where the colon is part of prose


def find_labels(tokens: Tokens, vocabulary: Vocabulary) -> FieldLabels:
    """Every colon that is not in a time or a web address, with the start of its label."""
    sheet, plain = tokens.sheet, tokens.sheet.plain
    if not len(colons := sheet.find(":")):
        return FieldLabels(colons, colons)
    is_time = sheet.has(DIGITS, colons - 1) & sheet.has_run(DIGITS, colons + 1, 2)
    colons = colons[~((is_time & ~sheet.has(_IN_WORD, colons + 3)) | sheet.has_run(_SLASH, colons + 1, 2))]
    starts, is_label = _phrase_starts(tokens, colons)
    sign = sheet.codes.take(starts - 2) * (is_label & (sheet.codes.take(starts - 1) == ord(" ")))
    follows_colon, follows_comma = sign == ord(":"), _COMMAS.take(sign)

    def is_open(plain: str, at: int) -> bool:
        """As after "are" in "if any of these are / noted:", and at the colon of "such as:"."""
        return (word := last_word(plain, at)) in vocabulary.continues and word not in vocabulary.answers

    is_small = sheet.has(LOWER_CASE, starts) & ~follows_colon & ~follows_comma
    is_label[sheet.passing(is_open, is_label & is_small, starts)] = False
    if len(own := where(follows_colon)):  # the last field's value comes first
        between = rows(starts.take(own), colons.take(own))
        starts[own] += integers([_value_length(plain[start:colon], vocabulary) for start, colon in between])
    is_label &= (starts < colons) & ~follows_comma
    may_be_long = is_label & (tokens.before(colons) - tokens.before(starts) >= _MAX_LABEL_WORDS)
    is_label[sheet.passing(_has_too_many_words, may_be_long, starts, colons)] = False

    # After a comma, a few words are a label only in a row of fields. Anywhere else they are prose.
    if len(own := where(follows_comma)):
        last, earlier = 0, np.maximum.accumulate(colons * is_label).take(own)
        for row, start, colon, field in rows(own, starts.take(own), colons.take(own), earlier):
            is_near = colon - max(last, field) <= LONGEST_LABEL
            if is_near and plain.count(" ", start, colon) <= 2 and not is_open(plain, colon):
                is_label[row], last = True, colon
    return FieldLabels(colons, np.where(is_label, starts, NO_LABEL))


def _phrase_starts(tokens: Tokens, colons: Array) -> tuple[Array, Array]:
    """Where the words before each colon start, after a line break or a sign, and whether that is near."""
    sheet, (line_starts, line_ends) = tokens.sheet, tokens.sheet.lines
    signs = tokens.starts.take(where(_PARTING.take(tokens.codes)))
    sign, is_spaced = sheet.codes.take(signs), sheet.codes.take(signs + 1) == ord(" ")
    parts = is_spaced | (sign == ord("|"))
    if len(own := where(sign == ord("."))):  # not that of an initial; but one between words needs no space
        at = signs.take(own)
        is_initial = sheet.has(_IN_WORD & ~DIGITS, at - 1) & ~sheet.has(_IN_WORD, at - 2)
        parts[own] &= ~is_initial
        parts[own] |= sheet.has(CAPITALS, at + 1) & sheet.has_run(SMALL, at - 3, 3)
    after_signs = np.append(0, (signs + 1 + is_spaced)[parts])
    line = np.maximum(holder(line_starts, colons - 1), 0)
    starts = np.maximum(line_starts.take(line), after_signs.take(holder(after_signs, colons - 1)))
    is_near = colons - starts + (sheet.codes.take(starts - 1) == ord(" ")) < LONGEST_LABEL
    return starts, is_near & (colons - line_ends.take(line) <= 2) & ~sheet.has(SPACES, starts)


def _has_too_many_words(plain: str, start: int, colon: int) -> bool:
    return plain.count(" ", start, colon) >= _MAX_LABEL_WORDS


def _value_length(words: str, vocabulary: Vocabulary) -> int:
    """How many characters of the words between two colons are the first field's value."""
    value, _, rest = words.partition(" ")
    is_answer = value.lower() in vocabulary.answers
    if capital := _CAPITALISED.search(words):
        is_one_heading = words.istitle() or words.isupper()
        return capital.start() if is_answer or not is_one_heading else 0
    if rest and is_answer:
        return len(value) + 1
    return words.rindex(" ") + 1 if rest and value.islower() else 0

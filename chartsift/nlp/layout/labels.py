"""Finds the heading or field name that ends at each colon, also when a line has several."""

import re
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import Array, holder, rows, spread, where
from chartsift.nlp.layout.vocabulary import Vocabulary
from chartsift.nlp.matching.sheet import CAPITALS, characters
from chartsift.nlp.matching.tokens import WORD, Tokens

NO_LABEL = -1
LONGEST_LABEL = 60  # characters
_MAX_LABEL_WORDS = 7
_TIME_OR_ADDRESS = re.compile(r":(?:\d\d\b(?<=\d:\d\d)|//)")
# Greedy, so it finds the last thing before a colon that a label can follow.
_BEFORE_LABEL = re.compile(
    r".*(?:[\n\r\t|]|  |[!?;,:] |(?<=\w\w|\W\d|.\W)\. |(?<=[a-z]{3})\.(?=[A-Z]))", re.DOTALL
)
_DIGIT_OR_SLASH = characters("0123456789/")
_CAPITALISED = re.compile(r"(?<= )[A-Z]")


class FieldLabels(NamedTuple):
    colons: Array
    starts: Array  # NO_LABEL where the colon is part of prose


def find_labels(tokens: Tokens, vocabulary: Vocabulary) -> FieldLabels:
    sheet, plain = tokens.sheet, tokens.sheet.plain
    if not len(colons := tokens.find(":")):
        return FieldLabels(colons, colons)
    if len(doubtful := where(sheet.has(_DIGIT_OR_SLASH, colons + 1))):
        colons = np.delete(
            colons,
            [
                at
                for at, colon in rows(doubtful, colons.take(doubtful))
                if _TIME_OR_ADDRESS.match(plain, colon)
            ],
        )
    starts = _whole_line_labels(tokens, colons)
    others = where(starts == NO_LABEL)
    whole = np.maximum.accumulate(np.where(starts == NO_LABEL, 0, colons)).take(others)
    found, last_label = [], 0
    for colon, last_whole in rows(colons.take(others), whole):
        found.append(
            _label_start(plain, colon, colon - max(last_label, last_whole) <= LONGEST_LABEL, vocabulary)
        )
        last_label = last_label if found[-1] == NO_LABEL else colon
    starts[others] = found
    return FieldLabels(colons, starts)


def _whole_line_labels(tokens: Tokens, colons: Array) -> Array:
    """The usual case, told quickly: a few words from the start of a line, the first with a capital."""
    sheet, lines = tokens.sheet, tokens.sheet.lines[0]
    starts = lines.take(holder(lines, colons))
    first = tokens.before(starts)
    words = tokens.before(colons) - first
    is_label = (
        sheet.has(CAPITALS, starts) & (colons - starts < LONGEST_LABEL - 1) & (words < _MAX_LABEL_WORDS)
    )
    label, token = spread(first, words * is_label)
    is_label[label[tokens.codes.take(token) < WORD]] = False
    return np.where(is_label, starts, NO_LABEL)


def _label_start(plain: str, colon: int, follows_field: bool, vocabulary: Vocabulary) -> int:
    before = _BEFORE_LABEL.match(plain, colon - LONGEST_LABEL, colon - 1)
    if not before:
        return NO_LABEL
    start = before.end()
    while plain[start].isspace():
        start += 1
    if plain[start - 2 : start] == ": ":  # the last field's value comes first
        start += _value_length(plain[start:colon], vocabulary)
    elif plain[start - 2 : start] in (", ", "; ") and (
        not follows_field
        or plain.count(" ", start, colon) > 2
        or _follows_open_word(plain, colon, vocabulary)
    ):
        return NO_LABEL  # prose
    elif plain[start].islower() and _follows_open_word(plain, start, vocabulary):
        return NO_LABEL
    return start if start < colon and plain.count(" ", start, colon) < _MAX_LABEL_WORDS else NO_LABEL


def _value_length(words: str, vocabulary: Vocabulary) -> int:
    """For the words between two colons."""
    value, _, rest = words.partition(" ")
    is_answer = value.lower() in vocabulary.answers
    if capital := _CAPITALISED.search(words):
        is_one_heading = words.istitle() or words.isupper()
        return capital.start() if is_answer or not is_one_heading else 0
    if rest and is_answer:
        return len(value) + 1
    return words.rindex(" ") + 1 if rest and value.islower() else 0


def _follows_open_word(plain: str, start: int, vocabulary: Vocabulary) -> bool:
    """As "noted" does in "if any of these are / noted:", and the colon in "such as:"."""
    before = plain[start - 20 : start].lower().split()
    return bool(before) and before[-1] in vocabulary.continues and before[-1] not in vocabulary.answers

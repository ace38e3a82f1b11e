"""Leaves a laboratory's reference ranges out of a passage, each with the words that announce it."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from chartsift.nlp.values.pieces import BOUNDS, EDGE, SEPARATORS, Piece

_ANNOUNCING = frozenset({"references", "weak_references"})
_ENDING = frozenset({"quantity", "stop", "close", "name"})
_LEADING = SEPARATORS | {"open", "quantity"}
_REACH = 8  # pieces from the word that announces a range to its first number
_AHEAD = _REACH + 2  # with "to" and a second number


def without_references(pieces: Iterator[Piece]) -> Iterator[Piece]:
    """The other pieces. It looks ahead only from a word that may announce a range."""
    ahead, previous = deque[Piece](), EDGE
    while piece := ahead.popleft() if ahead else next(pieces, None):
        length = 0
        if not piece.roles.isdisjoint(_ANNOUNCING) or (piece.word == "rr" and "open" in previous.roles):
            ahead.extend(islice(pieces, _AHEAD - len(ahead)))
            length = _length_of_range(previous, [piece, *ahead, EDGE, EDGE, EDGE])
            for _ in range(length - 1):
                piece = ahead.popleft()
        if not length:
            yield piece
        previous = piece


def _length_of_range(previous: Piece, row: list[Piece]) -> int:
    """How many of these pieces belong to the range that the first announces, or 0 if there is none."""
    end = 1
    while end < _REACH and row[end].roles.isdisjoint(_ENDING):
        end += 1
    if not (quantity := row[end].quantity):
        return 0
    goes_on = row[end + 1].word == "to"
    is_range = len(quantity.numbers) > 1 or bool(row[end - 1].roles & BOUNDS) or goes_on
    is_near = end <= 3 and bool(previous.roles & _LEADING)
    says_was = any(piece.word in ("at", "with") for piece in row[:end])
    if says_was or (not is_range and (row[0].names or not is_near)):  # the number is the patient's own
        return 0
    if "references" in row[0].roles or (is_near and (is_range or "open" in previous.roles)):
        return end + (3 if goes_on and "quantity" in row[end + 2].roles else 1)
    return 0

"""Notes laid end to end, so that each step of the work is done once for all of them."""

import string
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, holder, integers, where
from chartsift.nlp.matching.folding import OTHER_LETTER, simplify

# No note can affect another: nothing matches across the mark at a note's end, and nothing looks further
# behind or ahead of a note than the blank margin.
NOTE_END = "\x04"
MARGIN = 64
_BLANK = "\n" * MARGIN


def characters(members: str) -> Array:
    """A set of characters, in the form that `Sheet.has` takes."""
    table = np.zeros(256, bool)
    table[list(members.encode("latin-1"))] = True
    return table


LETTERS = characters(string.ascii_letters + OTHER_LETTER)
CAPITALS, DIGITS = characters(string.ascii_uppercase), characters(string.digits)
SMALL = characters(string.ascii_lowercase)
SPACES = characters(" \t\n\r")


def _joined(texts: Sequence[str]) -> str:
    return _BLANK + (NOTE_END + _BLANK).join([*texts, ""])


class Sheet:
    """`plain` is `text` in simplified characters, one for one. The stages' offsets index both."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        plains = list(map(simplify, texts))
        self.text = _joined(texts)
        self.plain = self.text if plains == texts else _joined(plains)
        self.raw = self.plain.encode("latin-1")
        self.codes = np.frombuffer(self.raw, np.uint8)
        lengths = integers(list(map(len, texts)))
        self.ends = (lengths + (MARGIN + 1)).cumsum() - 1
        self.starts = self.ends - lengths
        self._offsets: dict[str, Array] = {}

    def note_at(self, offsets: Array) -> Array:
        return holder(self.starts, offsets)

    def find(self, character: str) -> Array:
        if character not in self._offsets:
            self._offsets[character] = (
                where(self.codes == ord(character)) if character in self.plain else NOTHING
            )
        return self._offsets[character]

    def has(self, members: Array, offsets: Array) -> Array:
        """Whether the character at each offset is in the set."""
        return members.take(self.codes.take(offsets))

    @cached_property
    def lines(self) -> tuple[Array, Array]:
        """Their starts and ends. Any white space but one space parts lines, as exports flatten newlines."""
        blank = self.codes == ord(" ")
        control = self.codes - np.uint8(ord("\t")) <= ord("\r") - ord("\t")
        blank |= control
        parting = control[1:-1] | (blank[1:-1] & (blank[:-2] | blank[2:]))
        edges = where(parting[1:] != parting[:-1]) + 2
        return edges[::2].copy(), edges[1::2].copy()

"""Notes laid end to end, so that each step of the work is done once for all of them."""

import re
import string
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import compress, count, repeat
from operator import is_not
from typing import TYPE_CHECKING

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, holder, integers, rows, where
from chartsift.nlp.matching.folding import OTHER_LETTER, for_regex, in_plain_characters, simplify

if TYPE_CHECKING:
    import pyarrow as pa

# No note can affect another: nothing matches across the mark at a note's end, and nothing looks further
# behind or ahead of a note than the blank margin.
NOTE_END = "\x04"
MARGIN = 64
_BLANK = "\n" * MARGIN
_AT_ONCE = 50_000  # stretches of text


def characters(members: str) -> Array:
    """A set of characters, in the form that `Sheet.has` takes."""
    table = np.zeros(256, bool)
    table[list(members.encode("latin-1"))] = True
    return table


LETTERS = characters(string.ascii_letters + OTHER_LETTER)
CAPITALS, DIGITS = characters(string.ascii_uppercase), characters(string.digits)
SMALL = characters(string.ascii_lowercase)
LOWER_CASE = LETTERS & ~CAPITALS  # with the letters of other scripts
WORD_CHARACTERS = string.ascii_letters + OTHER_LETTER + string.digits + "_/'"  # "w/o" is one word
IN_WORD = characters(WORD_CHARACTERS)
SPACES = characters(" \t\n\r")


def _laid_out(texts: Sequence[str]) -> str:
    return _BLANK + (NOTE_END + _BLANK).join([*texts, ""])


class Sheet:
    """Some notes in one string, `plain`, with a blank margin around each. The stages' offsets index it.

    It has the notes in simplified characters, one for one, and `codes` has the same as an array of bytes.
    `starts` and `ends` give the offsets of each note.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        plains = list(map(simplify, texts))
        self.simplified = list(compress(count(), map(is_not, plains, texts)))  # the notes that this changed
        self.plain = _laid_out(plains)
        self.raw = self.plain.encode("latin-1")
        self.codes = np.frombuffer(self.raw, np.uint8)
        lengths = integers(list(map(len, texts)))
        self.ends = (lengths + (MARGIN + 1)).cumsum() - 1
        self.starts = self.ends - lengths
        self._signs: dict[str, Array] = {}

    def note_at(self, offsets: Array) -> Array:
        """The position of the note in which each offset lies."""
        return holder(self.starts, offsets)

    def written(self, starts: Array, ends: Array) -> list[str]:
        """The text of these stretches of the sheet, in the notes' own characters."""
        original = self._original
        return [original[start:end] for start, end in rows(starts, ends)]

    def written_column(self, starts: Array, ends: Array) -> "pa.Array":
        """What `written` gives, for Arrow. It is made in parts, as Python's strings take far more memory."""
        import pyarrow as pa  # a single note need not wait for Arrow

        parts = (slice(first, first + _AT_ONCE) for first in range(0, len(starts) or 1, _AT_ONCE))
        return pa.concat_arrays(
            [pa.array(self.written(starts[own], ends[own]), pa.string()) for own in parts]
        )

    @cached_property
    def _original(self) -> str:
        return _laid_out(list(self.texts)) if self.simplified else self.plain

    def has(self, members: Array, offsets: Array) -> Array:
        """Whether the character at each offset is in the set."""
        return members.take(self.codes.take(offsets))

    def has_run(self, members: Array, offsets: Array, length: int) -> Array:
        """Whether all of so many characters from each offset on are in the set."""
        is_run = self.has(members, offsets)
        for ahead in range(1, length):
            is_run &= members.take(self.codes[ahead:].take(offsets))
        return is_run

    def find(self, sign: str) -> Array:
        """The offsets at which this character occurs."""
        return where(self.codes == ord(sign)) if sign in self.plain else NOTHING

    def passing(self, test: Callable[..., object], only: Array, *columns: Array) -> Array:
        """The positions of the rows for which `test(plain, *row)` is true, such as a regex's `match`.

        The test runs in Python, so it is put only to the rows at which the mask `only` is true.
        """
        if not len(asked := where(only)):
            return asked
        answers = map(test, repeat(self.plain), *[column.take(asked).tolist() for column in columns])
        return asked[np.fromiter(answers, bool, len(asked))]

    def match_ends(self, regex: re.Pattern[str], offsets: Array) -> Array:
        """Where the regex's match at each offset ends, or 0 where it has none."""
        matches = map(regex.match, repeat(self.plain), offsets.tolist())
        return integers([found.end() if found else 0 for found in matches])

    @cached_property
    def regex_texts(self) -> Array:
        """Each note as a regex sees it."""
        texts = np.fromiter(self.texts, object, len(self.texts))
        for note in self.simplified:
            texts[note] = for_regex(texts[note])
        return texts

    @cached_property
    def newlines(self) -> Array:
        """The offsets of the newlines, but only of the last two in a row, as the margins hold so many."""
        is_newline = self.codes == ord("\n")
        is_newline[:-2] &= ~(is_newline[1:-1] & is_newline[2:])
        return where(is_newline)

    @cached_property
    def searchable(self) -> bytes:
        """The sheet in lower case and with its masks as they are written, since a regex may look into one."""
        if any("[**" in self.texts[note] for note in self.simplified):
            return _laid_out(list(map(in_plain_characters, self.texts))).encode("latin-1").lower()
        return self.raw.lower()

    def searchable_signs(self, sign: str) -> Array:
        """The offsets of this sign in `searchable`, found once however many stretches are searched."""
        if sign not in self._signs and ord(sign) in self.searchable:
            self._signs[sign] = where(np.frombuffer(self.searchable, np.uint8) == ord(sign))
        return self._signs.get(sign, NOTHING)

    @cached_property
    def lines(self) -> tuple[Array, Array]:
        """The starts and the ends of the lines.

        Any white space but a single space parts two lines, because exports turn line breaks into spaces.
        """
        blank = self.codes == ord(" ")
        control = self.codes - np.uint8(ord("\t")) <= ord("\r") - ord("\t")
        blank |= control
        parting = control[1:-1] | (blank[1:-1] & (blank[:-2] | blank[2:]))
        edges = where(parting[1:] != parting[:-1]) + 2
        return edges[::2].copy(), edges[1::2].copy()

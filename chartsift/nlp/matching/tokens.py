"""Splits a sheet into words and signs. White space, and a hyphen that follows a word, only part them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, holder, spread, where
from chartsift.nlp.matching.folding import INVISIBLE, OTHER_LETTER, OTHER_SIGN, spelling
from chartsift.nlp.matching.sheet import Sheet

WORD = 128  # the codes of letters and digits start here
MIXER = np.uint64(0x9E3779B97F4A7C15)  # multiplying by it spreads a number over all 64 bits

_CODES = bytes(
    0 if character.isspace() else ord(character.lower()) | WORD if character.isalnum() else ord(character)
    for character in map(chr, range(256))
)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_SIEVE_BITS = 16
_FEW = 1000  # offsets; so many are searched for sooner than the tokens are counted
_EACH_BYTE = np.uint64(0x0101010101010101)
_BYTE, _HALF = np.uint64(8), np.uint64(32)


@dataclass(eq=False)
class Tokens:
    """The words and signs of a sheet, as columns in order. The last token is always the end of a note."""

    sheet: Sheet
    starts: Array
    ends: Array
    codes: Array  # the code of each token's first character: `WORD` or more for a word, ASCII for a sign
    # A number of 8 bytes for each token: its own codes if it is that short, or else its first code and a
    # hash. Equal keys mean equal spellings. A token that is very long or not in plain letters has a key
    # that no other token of the sheet has, whose first byte is zero.
    keys: Array
    symbols: dict[object, tuple[Array, Array]]  # by lexicon, so that each looks the tokens up once

    def before(self, offsets: Array) -> Array:
        """For each offset, how many tokens start before it, which is the position of the next token."""
        if len(offsets) <= _FEW:
            return self.starts.searchsorted(offsets)
        before_eight, in_eight = self._counts
        return before_eight.take(offsets >> 3, mode="clip") + in_eight.take(offsets, mode="clip")

    @cached_property
    def _counts(self) -> tuple[Array, Array]:
        """How many tokens start before each run of eight offsets, and how many more before each offset."""
        marks = np.zeros(len(self.sheet.codes) // 8 * 8 + 8, np.uint8)
        marks[1:][self.starts] = 1
        eights = marks.view("<u8")
        eights *= _EACH_BYTE  # which makes each byte the sum of those up to it
        return marks[7::8].cumsum(dtype=np.int64) - marks[7::8], marks

    @cached_property
    def line_openers(self) -> Array:
        """The position of the first token of each of the sheet's lines."""
        return self.before(self.sheet.lines[0])

    def find(self, sign: str) -> Array:
        """The offsets at which this sign occurs in the sheet. For the hyphen, see `Sheet.find`."""
        return self.starts.take(where(self.codes == ord(sign))) if sign in self.sheet.plain else NOTHING

    def between(self, starts: Array, ends: Array) -> Array:
        """The positions of the tokens that start in these stretches of the sheet, and of the last token."""
        firsts, lasts = self.before(starts), self.before(ends)
        return np.concatenate([spread(firsts, np.maximum(lasts - firsts, 0))[1], [len(self.starts) - 1]])

    def spellings(self, chosen: Array) -> tuple[list[str], Array, Array]:
        """Spell out the tokens at these positions, but a repeated word seldom more than once.

        Returns the spellings, the place among `chosen` of each token that was spelt, and for each of
        `chosen` the place of its spelling.
        """
        keys, own = self.keys.take(chosen), np.arange(len(chosen))
        bits = len(chosen).bit_length() + 2
        slots, last_in_slot = _slots(keys, bits), np.empty(1 << bits, np.int64)
        last_in_slot[slots] = own
        equal = np.where(keys.take(equal := last_in_slot.take(slots)) == keys, equal, own)
        some = where(equal == own)
        words = self.sheet.written(self.starts.take(chosen.take(some)), self.ends.take(chosen.take(some)))
        own[some] = np.arange(len(some))
        return [word.lower() if word.isascii() else spelling(word) for word in words], some, own.take(equal)


def _slots(keys: Array, bits: int) -> Array:
    """The slot of each key in a hash table with `2 ** bits` slots."""
    return (keys * MIXER >> np.uint64(64 - bits)).view(np.int64)


def tokenize(sheet: Sheet) -> Tokens:
    """Find the tokens of all the notes on a sheet."""
    # Invisible characters are taken out, so that they part no word; the offsets are put right below.
    folded = sheet.raw.translate(_CODES, INVISIBLE.encode()) if INVISIBLE in sheet.plain else None
    codes = np.frombuffer(folded or sheet.raw.translate(_CODES), np.uint8)
    in_word, visible = codes >= WORD, codes > 0
    visible[1:] &= (codes[1:] != ord("-")) | ~in_word[:-1]
    parted = ~(in_word[1:] & in_word[:-1])
    starts, ends = where(visible[1:] & parted), where(visible[:-1] & parted)
    starts += 1
    ends += 1
    keys, unique = _keys(codes, starts, ends - starts)
    if folded:
        offsets = where(sheet.codes > 0)
        starts, ends = offsets.take(starts), offsets.take(ends - 1) + 1
    for other in (OTHER_LETTER, OTHER_SIGN):
        if other in sheet.plain:
            unique = np.concatenate([unique, holder(starts, where(sheet.codes == ord(other)))])
    firsts = keys.astype(np.uint8)
    keys[unique] = (unique + 1).astype(np.uint64) << _BYTE
    return Tokens(sheet, starts, ends, firsts, keys, {})


def _keys(codes: Array, starts: Array, lengths: Array) -> tuple[Array, Array]:
    """The key of each token, and the positions of the tokens that are too long for one (over 16 codes)."""
    eight_at: Array = np.ndarray(len(codes) - 7, "<u8", codes, strides=(1,))  # the 8 bytes from each offset
    keys = eight_at[starts]
    keys &= _FIRST_BYTES.take(lengths, mode="clip")
    long = where(lengths > 8)
    if not len(long):
        return keys, long
    beyond = lengths.take(long) - 8
    rest = (eight_at[starts.take(long) + 8] & _FIRST_BYTES.take(beyond, mode="clip")) * MIXER
    keys[long] ^= (rest ^ rest >> _HALF) * MIXER >> _BYTE << _BYTE
    return keys, long[beyond > 8]


class Sieve:
    """Tells at once which tokens cannot be the first, or the last, of some phrases."""

    def __init__(self, phrases: Iterable[str], last: bool) -> None:
        tokens = tokenize(sheet := Sheet(list(phrases)))
        edges = tokens.before(sheet.ends) - 1 if last else tokens.before(sheet.starts)
        self._marks = np.zeros(1 << _SIEVE_BITS, bool)
        self._marks[_slots(tokens.keys.take(edges), _SIEVE_BITS)] = True

    def may_hold(self, keys: Array) -> Array:
        """For each token's key: false if no phrase has that token at its edge, true if one may."""
        return self._marks.take(_slots(keys, _SIEVE_BITS)) | (keys.astype(np.uint8) == 0)

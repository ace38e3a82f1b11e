"""Splits a sheet into words and signs. White space, and a hyphen that follows a word, only part them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, holder, where
from chartsift.nlp.matching.folding import INVISIBLE, OTHER_LETTER, OTHER_SIGN, spelling
from chartsift.nlp.matching.sheet import Sheet

WORD = 128  # the codes of letters and digits start here
MIXER = np.uint64(0x9E3779B97F4A7C15)  # multiplying by it spreads a number over all 64 bits

_CODES = bytes(
    0 if character.isspace() else ord(character.lower()) | WORD if character.isalnum() else ord(character)
    for character in map(chr, range(256))
)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_BIT_COUNTS = np.array([byte.bit_count() for byte in range(256)])
_LOW_BITS = np.array([(1 << count) - 1 for count in range(8)], np.uint8)
_LARGE = 50_000  # characters, from which counting bits is quicker than searching
_SIEVE_BITS = 16
_BYTE, _HALF = np.uint64(8), np.uint64(32)


class Tokens(NamedTuple):
    """The last is always the end of a note."""

    sheet: Sheet
    starts: Array
    ends: Array
    codes: Array  # of its first character: a sign's is that of the sign
    # Its first code, then the rest: the token itself if it is short, else a hash. Equal keys mean equal
    # spellings. A token that is very long or not plain has a key of its own, whose first code is zero.
    keys: Array
    # For a large sheet: a bit for each offset at which one starts, and how many start before each eighth.
    marks: tuple[Array, Array] | None
    symbols: dict[object, tuple[Array, Array]]  # what each lexicon has made of them

    def before(self, offsets: Array) -> Array:
        """How many start before each offset, which is the position of the first from there on."""
        if self.marks is None:
            return self.starts.searchsorted(offsets)
        (bits, counts), last = self.marks, np.maximum(offsets - 1, 0)
        return counts.take(last >> 3) + _BIT_COUNTS.take(bits.take(last >> 3) & _LOW_BITS.take(last & 7))

    def find(self, sign: str) -> Array:
        """Its offsets."""
        if sign == "-":  # which is not always a token
            return self.sheet.hyphens
        return self.starts.take(where(self.codes == ord(sign))) if sign in self.sheet.plain else NOTHING

    def between(self, starts: Array, ends: Array) -> Array:
        """The positions of those in these stretches of the sheet, and of the last."""
        firsts, lasts = self.before(starts), self.before(ends)
        filled = where(firsts < lasts)
        firsts, lasts = firsts.take(filled), lasts.take(filled)
        # Each is one more than the one before, but for the leap from one stretch to the next.
        leaps = (lasts - firsts).cumsum()
        steps = np.ones(leaps[-1] + 1 if len(leaps) else 1, np.int64)
        steps[0] = 0
        steps[leaps] -= lasts
        steps[leaps - lasts + firsts] += firsts
        steps[-1] += len(self.starts) - 1
        return steps.cumsum(out=steps)

    def spellings(self, chosen: Array) -> tuple[list[str], Array, Array]:
        """Some of the chosen, nearly each word once: their spellings, their positions among the chosen, and
        for each of the chosen, which of them it equals."""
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
    return (keys * MIXER >> np.uint64(64 - bits)).view(np.int64)


def tokenize(sheet: Sheet) -> Tokens:
    """Here and in `layout`, `a > b` between masks is `a & ~b`, and `a >= b` is `a | ~b`, in one pass."""
    # Invisible characters are taken out, so that they part no word; the offsets are put right below.
    folded = sheet.raw.translate(_CODES, INVISIBLE.encode()) if INVISIBLE in sheet.plain else None
    codes = np.frombuffer(folded or sheet.raw.translate(_CODES), np.uint8)
    in_word, visible = codes >= WORD, codes > 0
    visible[1:] &= (codes[1:] != ord("-")) >= in_word[:-1]
    joined = in_word[1:] & in_word[:-1]
    is_start = visible[1:] > joined
    starts, ends = where(is_start), where(visible[:-1] > joined)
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
    marks = None
    if len(codes) >= _LARGE and not folded:
        bits = np.packbits(is_start, bitorder="little")
        marks = bits, np.concatenate([[0], _BIT_COUNTS.take(bits).cumsum()])
    return Tokens(sheet, starts, ends, firsts, keys, marks, {})


def _keys(codes: Array, starts: Array, lengths: Array) -> tuple[Array, Array]:
    """The keys, and the tokens that are too long for one."""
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
        return self._marks.take(_slots(keys, _SIEVE_BITS)) | (keys.astype(np.uint8) == 0)

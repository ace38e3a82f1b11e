"""The few array idioms that the stages share.

A "position" is an index into an array, and an "offset" is one into a sheet's text. `a.take(b)` is `a[b]`.
"""

from collections.abc import Iterable, Sequence

import numpy as np

Array = np.ndarray
NOTHING = np.empty(0, np.int64)


def integers(values: Sequence[int] | Sequence[tuple[int, ...]]) -> Array:
    """An array of these numbers, which is of integers even when there are none."""
    return np.array(values, np.int64)


def where(mask: Array) -> Array:
    """The positions at which the mask is true."""
    return mask.nonzero()[0]


def spread(firsts: Array, counts: Array) -> tuple[Array, Array]:
    """Write ranges out, giving for each member the position of its range and the member itself.

    The ranges that start at [10, 20] and have [2, 1] members give [0, 0, 1] and [10, 11, 20].
    """
    if not len(ends := counts.cumsum()):
        return NOTHING, NOTHING
    owners = np.bincount(ends)[:-1].cumsum()  # three times as fast as `repeat`
    return owners, np.arange(len(owners)) + (firsts - ends + counts).take(owners)


def within(ordered: Array, lows: Array, highs: Array) -> tuple[Array, Array]:
    """Pair ranges with the values of `ordered` that lie in them, giving the position of each in its array.

    A range takes in its low end, and not its high end.
    """
    firsts = ordered.searchsorted(lows)
    return spread(firsts, np.maximum(ordered.searchsorted(highs) - firsts, 0))


def holder(starts: Array, offsets: Array) -> Array:
    """For stretches that each run to the next of these ordered starts, which one holds each offset."""
    return starts.searchsorted(offsets, "right") - 1


def among(ordered: Array, values: Array) -> Array:
    """Whether each of `values` occurs in `ordered`, which must be sorted."""
    if not len(ordered):
        return np.zeros(len(values), bool)
    return ordered.take(ordered.searchsorted(values), mode="clip") == values


def changes(values: Array) -> Array:
    """Whether each value differs from the one before it. The first value always does."""
    differs = np.empty(len(values), bool)
    differs[:1] = True
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs


def merged(*parts: Array) -> Array:
    """The distinct values of these arrays, sorted. For sorted arrays it is far faster than `np.unique`."""
    values = np.concatenate(parts)
    values.sort(kind="stable")
    return values[changes(values)]


def distinct(values: Array) -> tuple[list[int], Array]:
    """The distinct values in order, for a loop, and the position among them of each of `values`."""
    ordered = merged(values)
    return ordered.tolist(), ordered.searchsorted(values)


def longest_first(starts: Array, ends: Array) -> Array:
    """The positions that put spans in order of their starts, and the longest first among equal starts."""
    return np.lexsort((-ends, starts))


def rows(*columns: Array) -> Iterable[tuple[int, ...]]:
    """The rows of these columns as tuples of Python values, for a loop."""
    return zip(*[column.tolist() for column in columns], strict=True)


def gaps(starts: Array, ends: Array, other_starts: Array, other_ends: Array) -> Array:
    """The characters between the two spans of each pair, which are none if they overlap."""
    return np.maximum(np.maximum(starts - other_ends, other_starts - ends), 0)


def winning(starts: Array, ends: Array, sizes: Array) -> Array:
    """A mask of the spans, given in order, that stay if the largest and then the earliest wins an overlap."""
    stays = np.ones(len(starts), bool)
    if len(clashes := where(starts[1:] < np.maximum.accumulate(ends)[:-1])):
        rivals, taken = merged(clashes, clashes + 1), set[int]()
        rivals = rivals.take((-sizes.take(rivals)).argsort(kind="stable"))
        for position, start, end in rows(rivals, starts.take(rivals), ends.take(rivals)):
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
            else:
                stays[position] = False
    return stays


def as_bits(mask: Array | list[bool]) -> int:
    """The set of the positions at which the mask is true, as the bits of one number."""
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def members(bits: int) -> Array:
    """The positions in a set that `as_bits` gave."""
    packed = np.frombuffer(bits.to_bytes(bits.bit_length() + 7 >> 3, "little"), np.uint8)
    return where(np.unpackbits(packed, bitorder="little").view(bool))


def ranks(groups: Array) -> Array:
    """For values of which equal ones stand together, how many equal ones come before each."""
    opens = changes(groups)
    return np.arange(len(groups)) - where(opens).take(opens.cumsum() - 1)


def first_of_each(values: Array) -> Array:
    """The positions, in order, at which a value occurs for the first time."""
    order = values.argsort(kind="stable")
    return np.sort(order[changes(values.take(order))])


def mask_of(positions: Array, length: int) -> Array:
    """A mask of this length that is true at these positions. It undoes `where`."""
    mask = np.zeros(length, bool)
    mask[positions] = True
    return mask

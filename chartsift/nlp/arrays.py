"""The few array idioms that the stages share."""

from collections.abc import Iterable, Sequence

import numpy as np

Array = np.ndarray
NOTHING = np.empty(0, np.int64)


def integers(values: Sequence[int] | Sequence[tuple[int, ...]]) -> Array:
    return np.array(values, np.int64)


def where(mask: Array) -> Array:
    return mask.nonzero()[0]


def spread(firsts: Array, counts: Array) -> tuple[Array, Array]:
    """Writes ranges out: for each member, the position of its range, and the member itself."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (firsts - counts.cumsum() + counts).take(owners)


def holder(starts: Array, offsets: Array) -> Array:
    """For each offset, the position of the last of the ordered starts that is not after it."""
    return starts.searchsorted(offsets, "right") - 1


def among(ordered: Array, values: Array) -> Array:
    """Whether each value is one of the ordered ones."""
    if not len(ordered):
        return np.zeros(len(values), bool)
    return ordered.take(ordered.searchsorted(values), mode="clip") == values


def changes(values: Array) -> Array:
    """Whether each value differs from the one before it. The first does."""
    differs = np.empty(len(values), bool)
    differs[:1] = True
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs


def merged(*parts: Array) -> Array:
    """In order, and each value once. For parts that are in order, this is far faster than `np.unique`."""
    values = np.concatenate(parts)
    values.sort(kind="stable")
    return values[changes(values)]


def longest_first(starts: Array, ends: Array) -> Array:
    """The stable order of spans. For runs that are in order, two sorts are far faster than `np.lexsort`."""
    order = starts.argsort(kind="stable")
    rank = changes(starts.take(order)).cumsum()
    return order.take(((rank << 32) - ends.take(order)).argsort(kind="stable"))


def rows(*columns: Array) -> Iterable[tuple[int, ...]]:
    return zip(*[column.tolist() for column in columns], strict=True)

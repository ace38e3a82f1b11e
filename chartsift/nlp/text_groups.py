"""Gathers a stream into groups, as the engine is far faster on many notes at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from chartsift.nlp.matching.sheet import MARGIN

Item = TypeVar("Item")
SHEET_SIZE = 3 << 20  # characters; beyond this, arrays only take more memory


def gathered(items: Iterable[Item], size_of: Callable[[Item], int], size: int) -> Iterator[list[Item]]:
    """Gather items into lists, each of which ends with the item that brings it to `size`.

    No later item has been taken from the stream when a list is given.
    """
    group, total = [], 0
    for item in items:
        group.append(item)
        total += size_of(item)
        if total >= size:
            yield group
            group, total = [], 0
    if group:
        yield group


def groups_of(texts: Sequence[str | None]) -> Iterator[slice]:
    """Cut a list of texts into slices, each of which fills about one sheet."""
    sizes = [len(text or "") + MARGIN for text in texts]
    for group in gathered(range(len(texts)), sizes.__getitem__, SHEET_SIZE):
        yield slice(group[0], group[-1] + 1)

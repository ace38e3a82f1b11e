"""Gathers a stream into groups, as the engine is far faster on many notes at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from chartsift.nlp.matching.sheet import MARGIN

Item = TypeVar("Item")
SHEET_SIZE = 3 << 20  # characters; beyond this, arrays only take more memory


def gathered(items: Iterable[Item], size_of: Callable[[Item], int], size: int) -> Iterator[list[Item]]:
    """Each group ends with the item that brings it to this size. No later one has been taken by then."""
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
    """The texts that go on one sheet."""
    # Once it has freed a block this large, glibc keeps freed memory, instead of asking anew for each sheet.
    np.empty(30 << 20, np.uint8)
    sizes = [len(text or "") + MARGIN for text in texts]
    for group in gathered(range(len(texts)), sizes.__getitem__, SHEET_SIZE):
        yield slice(group[0], group[-1] + 1)

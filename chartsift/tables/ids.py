"""Ids are text: reads them from any type, finds repeats, and joins those that lost their leading zeros."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.tables.chunks import Chunk, holds
from chartsift.tables.values import read_text


def read_ids(values: pa.Array, chunk: Chunk, name: str) -> pa.Array:
    if pa.types.is_integer(values.type):
        return values.cast(pa.string())
    ids = read_text(values, chunk)
    if holds(ids, b"+"):
        cause = f'"{name}": {{}} was saved as a number and has lost digits; export ids as text'
        chunk.report(pc.match_substring_regex(ids, r"^\d([.,]\d+)?[eE]\+\d+$"), cause, ids)
    # 123.0 is how pandas writes 123 in a column with gaps; beside 123.1 it is an id of its own.
    if holds(ids, b".") and not pc.any(pc.match_substring_regex(ids, r"^\d+\.0*[1-9]")).as_py():
        ids = pc.replace_substring_regex(ids, r"^(-?\d+)\.0+$", r"\1")
    return ids


def match_ids(ids: Iterable[str], others: Iterable[str]) -> dict[str, str]:
    """Those of `ids` that the other table spells differently, each with that spelling.

    A table that held its ids as numbers has 7 for 007. They are taken as one only when that table has
    no leading zero anywhere, and no other id could be meant.
    """
    ours, theirs = set(ids), set(others)
    padded, other_padded = ({i for i in side if i.isdigit() and i != _bare(i)} for side in (ours, theirs))
    if bool(padded) == bool(other_padded):
        return {}
    full, bare = (ours, theirs) if padded else (theirs, ours)
    spellings = Counter(map(_bare, full))
    pairs = {i: _bare(i) for i in padded | other_padded if _bare(i) in bare and spellings[_bare(i)] == 1}
    return pairs if padded else {short: long for long, short in pairs.items()}


def is_among(ids: Iterable[str], others: pa.Array) -> np.ndarray:
    """Whether each id is one of the others, as pandas' `isin` tells, which is slow for many texts."""
    return pc.is_in(pa.array(ids, pa.string()), others).to_numpy(False)


def _bare(digits: str) -> str:
    return digits.lstrip("0") or "0"


class SeenIds:
    """Remembers ids in eight bytes each, as sorted runs of hashes that merge as they grow."""

    def __init__(self) -> None:
        self._runs: list[np.ndarray] = []

    def repeats(self, ids: pa.Array) -> np.ndarray:
        """True for each id that came before, here or in an earlier call."""
        hashes = np.fromiter(map(hash, ids.to_numpy(zero_copy_only=False)), np.int64, len(ids))
        distinct, first = np.unique(hashes, return_index=True)
        new = np.ones(len(distinct), bool)
        for run in self._runs:
            new &= run.take(run.searchsorted(distinct), mode="clip") != distinct
        run = distinct[new]
        while self._runs and len(self._runs[-1]) <= 2 * len(run):
            run = np.sort(np.concatenate([self._runs.pop(), run]), kind="stable")
        if len(run):
            self._runs.append(run)
        repeated = np.ones(len(ids), bool)
        repeated[first[new]] = False
        return repeated

"""The piece of a table that readers hand on: some rows, where they came from, and what is wrong with them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import pyarrow as pa

BLOCK_SIZE = 4 << 20  # bytes of a file that are parsed at a time
NOT_TEXT = "holds bytes that are not text in the file's encoding; name the right one with --encoding"


@dataclass
class Chunk:
    file: str
    table: pa.Table
    rows: np.ndarray  # the number of each row, as a spreadsheet would show it
    problems: dict[int, str] = field(default_factory=dict)  # by position in the table
    typed: bool = False  # the source has types of its own, so text in it is meant as text
    progress: float | None = None  # the share of the source that has been read
    # How many notes were "converted", and how many "earlier_versions" were left out.
    counts: Counter[str] = field(default_factory=Counter)

    def place(self, position: int) -> str:
        return f"{self.file}: row {self.rows[position]}"

    def report(self, where: pa.Array | np.ndarray, cause: str, values: pa.Array | None = None) -> None:
        """Note a problem for the rows where `where` is true. `{}` in the cause stands for the value."""
        for position in np.flatnonzero(as_mask(where)).tolist():
            message = cause if values is None else cause.replace("{}", quoted(values[position].as_py()), 1)
            self.problems.setdefault(position, message)

    def keep(self, wanted: np.ndarray) -> Self:
        if wanted.all():
            return self
        moved = np.cumsum(wanted) - 1
        problems = {int(moved[old]): cause for old, cause in self.problems.items() if wanted[old]}
        table = self.table.filter(wanted) if self.table.num_columns else self.table
        return replace(self, table=table, rows=self.rows[wanted], problems=problems)

    def causes(self) -> pa.Array:
        """Each row's problem, or null."""
        places = np.zeros(len(self.rows), np.int64)
        places[list(self.problems)] = np.arange(1, len(self.problems) + 1)
        return pa.array([None, *self.problems.values()], pa.string()).take(places)

    def sound(self) -> np.ndarray:
        """True for each row that has no problem."""
        sound = np.ones(len(self.rows), bool)
        sound[list(self.problems)] = False
        return sound


def as_mask(where: pa.Array | pa.ChunkedArray | np.ndarray) -> np.ndarray:
    if isinstance(where, np.ndarray):
        return where
    return where.fill_null(False).to_numpy(zero_copy_only=False)


def quoted(value: object) -> str:
    """A value for a message, unless it holds words: a shifted cell may be part of a note."""
    text = str(value)
    return (
        f'"{text}"' if len(text) <= 40 and not re.search(r"[^\W\d]{4}|[^\W\d] [^\W\d]", text) else "the value"
    )


def raw_text(texts: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The bytes of a text array, and where in them each value starts and the last one ends. Not copies."""
    _, offsets, data = texts.buffers()
    if not len(texts) or data is None:
        return np.zeros(0, np.uint8), np.zeros(len(texts) + 1, np.int32)
    edges = np.frombuffer(offsets, np.int32, len(texts) + 1, 4 * texts.offset)
    return np.frombuffer(data, np.uint8)[edges[0] : edges[-1]], edges - edges[0] if edges[0] else edges


def holds(texts: pa.Array, character: bytes) -> bool:
    """A test on a text array's bytes, many times quicker than one per value. It may err towards True."""
    return bool((raw_text(texts)[0] == ord(character)).any())


def text_array(values: Sequence[str | None], problems: dict[int, str]) -> pa.Array:
    try:
        return pa.array(values, pa.string())
    except UnicodeError:
        broken = {n for n, value in enumerate(values) if value and re.search("[\ud800-\udfff]", value)}
        problems.update(dict.fromkeys(broken, NOT_TEXT))
        return pa.array([None if n in broken else value for n, value in enumerate(values)], pa.string())


def text_chunk(
    file: str, columns: Mapping[str, Sequence[str | None]], rows: Iterable[int], problems: dict[int, str]
) -> Chunk:
    """A chunk from columns of Python strings."""
    table = pa.table({name: text_array(values, problems) for name, values in columns.items()})
    return Chunk(file, table, np.fromiter(rows, np.int64), problems)

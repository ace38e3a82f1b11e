"""Puts event rows into DuckDB in large parts, and measurements in a compact form."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

# Millions of measurements have only thousands of distinct results, which are kept once each.
_RESULT = ["name", "code", "specimen", "unit", "value"]
_ROWS_AT_ONCE = 500_000
_REMEMBERED = 300_000  # beyond this many results, one may be kept twice, so that memory stays flat


class Inserter:
    """Gathers a table's rows and inserts them in large parts.

    `tables` names the database's table of those rows and, for measurements, that of their results.
    """

    def __init__(
        self, database: DuckDBPyConnection, create: Callable[[pa.Table], str], empty: pa.Table
    ) -> None:
        self._database, self._codebook = database, _Codebook()
        self._waiting, self._count = [empty], 0
        self.tables = [create(part) for part in self._split(empty)]

    def add(self, rows: pa.Table) -> None:
        self._waiting.append(rows)
        self._count += len(rows)
        if self._count >= _ROWS_AT_ONCE:
            self.flush()

    def flush(self) -> None:
        for name, part in zip(self.tables, self._split(pa.concat_tables(self._waiting)), strict=True):
            self._database.from_arrow(part).insert_into(name)
        self._waiting, self._count = self._waiting[:1], 0

    def _split(self, rows: pa.Table) -> list[pa.Table]:
        if not set(_RESULT) <= set(rows.column_names):
            return [rows]
        numbers, new = self._codebook.encode(rows.select(_RESULT))
        return [rows.drop_columns(_RESULT).append_column("entry", pa.array(numbers)), new]


class _Codebook:
    """Numbers the distinct rows of a table of text columns, as its parts come by."""

    def __init__(self) -> None:
        self._keys = pa.array([], pa.string())
        self._forgotten = 0

    def encode(self, rows: pa.Table) -> tuple[np.ndarray, pa.Table]:
        """Each row's number, and the rows that are new, with their number as `entry`."""
        if len(self._keys) > _REMEMBERED:
            self._keys, self._forgotten = self._keys[:0], self._forgotten + len(self._keys)
        known = len(self._keys)
        keys = pc.binary_join_element_wise(*rows.columns, "\x1f", null_handling="replace")
        # Keys are numbered in the order in which they first come, so the known ones keep their numbers.
        coded = pa.concat_arrays([self._keys, *keys.chunks]).dictionary_encode()
        self._keys, numbers = coded.dictionary, coded.indices.to_numpy()[known:]
        example = np.zeros(len(self._keys), np.int64)
        example[numbers] = np.arange(len(rows))
        entries = np.arange(known, len(self._keys), dtype=np.int32) + self._forgotten
        return numbers + self._forgotten, rows.take(example[known:]).append_column("entry", pa.array(entries))

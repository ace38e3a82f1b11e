"""A table as a study names it: its file and columns, what is looked up in a second file, and its filters."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Self

import pyarrow as pa
import pyarrow.compute as pc
from pydantic import Field, model_validator

from chartsift.config import Settings
from chartsift.errors import ChartsiftError
from chartsift.rules.schema import Texts
from chartsift.tables import Column, Layout, ReadOptions, Zones, stream_table
from chartsift.tables.chunks import Chunk, as_mask
from chartsift.tables.conversion import TYPES
from chartsift.tables.readers import missing, refuse_problems, stream_chunks
from chartsift.tables.sql import is_database

_SPELLINGS = ({"true", "yes", "y", "t", "1"}, {"false", "no", "n", "f", "0"})


class Filters(Settings):
    """Rows to keep and to drop, by the values of columns. Case is ignored, and * and ? are wildcards."""

    keep: dict[str, Texts] = Field(default={})
    drop: dict[str, Texts] = Field(default={})

    def with_columns(self, layout: Layout) -> Layout:
        """The layout, and whichever other columns the filters name."""
        known = {column.name for column in layout.columns}
        added = [
            Column(name, "id", required=True) for name in {**self.keep, **self.drop} if name not in known
        ]
        return replace(layout, columns=(*layout.columns, *added))

    def tests(self) -> Iterator[tuple[str, str, Callable[[pa.Array], pa.Array]]]:
        """For each filter: its column, what it removes in words, and a test that rows pass to stay."""
        for column, values in self.keep.items():
            yield column, f"{column} is not {_shown(values)}", _passing(values, wanted=True)
        for column, values in self.drop.items():
            yield column, f"{column} is {_shown(values)}", _passing(values, wanted=False)

    def excuse_removed(self, chunk: Chunk) -> Chunk:
        """A bad value, such as a cancelled order's date, does not matter in a row that a filter removes."""
        for column, _, test in self.tests():
            if chunk.problems and column in chunk.table.column_names:
                values = chunk.table[column].combine_chunks()
                removed = as_mask(values.is_valid()) & ~as_mask(test(values))
                # A value's problem starts with its column's name. In a broken row, no value can be trusted.
                chunk.problems = {
                    row: cause
                    for row, cause in chunk.problems.items()
                    if not (removed[row] and cause[0] == '"')
                }
        return chunk


def _shown(values: list[str]) -> str:
    return (
        " or ".join(value or "empty" for value in values)
        if len(values) <= 5
        else f"one of {len(values)} listed values"
    )


def _passing(values: list[str], wanted: bool) -> Callable[[pa.Array], pa.Array]:
    patterns = {value.strip().casefold() for value in values}
    for spellings in _SPELLINGS:
        if patterns & spellings & {"true", "yes", "false", "no"}:
            patterns |= spellings

    def test(column: pa.Array) -> pa.Array:
        coded = column.cast(pa.string()).fill_null("").dictionary_encode()
        seen = [value.strip().casefold() for value in coded.dictionary.to_pylist()]
        found = [
            value in patterns or any(fnmatchcase(value, pattern) for pattern in patterns) for value in seen
        ]
        return pa.array([hit == wanted for hit in found], pa.bool_()).take(coded.indices)

    return test


class Lookup(ReadOptions):
    """A second file that supplies `columns`, such as the names of lab tests, joined on shared columns."""

    file: str
    on: Texts = Field(min_length=1)


class TableSpec(Filters, ReadOptions):
    file: str
    lookup: Lookup | None = None
    wide: Texts = Field(
        default=[], description="Columns that each hold one measurement, named by its heading."
    )
    require: Texts = Field(default=[], description="Optional columns that must be there all the same.")

    @model_validator(mode="before")
    @classmethod
    def _from_path(cls, data: Any) -> Any:
        return {"file": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _lookup_gives_columns(self) -> Self:
        if self.lookup and not self.lookup.columns:
            raise ValueError('a lookup needs "columns" to take from its file, as in {name: label}')
        return self


def _options(spec: ReadOptions, **changes: Any) -> ReadOptions:
    return ReadOptions.model_construct(
        **{name: getattr(spec, name) for name in ReadOptions.model_fields} | changes
    )


def locate(file: str, folder: Path) -> Path | str:
    return file if is_database(file) else folder / Path(file).expanduser()


@dataclass
class Table:
    """One of a study's tables, ready to read."""

    name: str
    spec: TableSpec
    layout: Layout
    source: Any  # a path, a database's address or a DataFrame
    lookup_source: Any = None
    zones: Zones = field(default_factory=Zones)
    # Known once it has been read:
    rows: int = 0
    removed: Counter[str] = field(default_factory=Counter)
    present: list[str] = field(default_factory=list)

    @property
    def where(self) -> str:
        return str(self.source) if isinstance(self.source, Path) else f"the {self.name} table"

    @property
    def schema(self) -> pa.Schema:
        return pa.schema([(column.name, TYPES[column.kind]) for column in self.layout.columns])

    def batches(self) -> Iterator[pa.Table]:
        """The rows that pass the filters, with every column of the layout. Counts as it goes."""
        tests, schema = list(self.spec.tests()), self.schema
        self.rows, self.removed = 0, Counter({reason: 0 for _, reason, _ in tests})
        for rows in self.unfiltered():
            self.rows += len(rows)
            for column, reason, test in tests:
                before, rows = len(rows), rows.filter(test(rows[column].combine_chunks()))
                self.removed[reason] += before - len(rows)
            yield with_schema(rows, schema)
        if self.rows and self.removed.total() == self.rows:
            reason = self.removed.most_common(1)[0][0]
            raise ChartsiftError(f"{self.where}: the filters remove every row ({reason}); check their values")

    def unfiltered(self) -> Iterator[pa.Table]:
        wide = {f"wide {name}": name for name in self.spec.wide}
        for chunk in refuse_problems(self._chunks(wide)):
            names = {*chunk.table.schema.names, *self.present, *(("name", "value") if wide else ())}
            self.present = [column.name for column in self.layout.columns if column.name in names]
            yield from _unpivoted(chunk.table, wide) if wide else [chunk.table]

    def kept_chunks(self) -> Iterator[Chunk]:
        """The rows that pass the filters, with the problem of each bad one beside it, for a run."""
        tests, rows, kept = list(self.spec.tests()), 0, 0
        for chunk in self._chunks({}):
            rows += len(chunk.rows)
            for column, _, test in tests:
                if column in chunk.table.column_names:
                    chunk = chunk.keep(as_mask(test(chunk.table[column].combine_chunks())) | ~chunk.sound())
            kept += len(chunk.rows)
            yield chunk
        if rows and not kept:
            raise ChartsiftError(f"{self.where}: the filters remove every row; check their values")

    def _chunks(self, wide: dict[str, str]) -> Iterator[Chunk]:
        spec, layout = self.spec, self.spec.with_columns(self.layout)
        supplied = {*(spec.lookup.columns if spec.lookup else ()), *(("name", "value") if spec.wide else ())}
        needed = {*spec.require, *spec.keep, *spec.drop}
        keys = {f"key {name}": name for name in (spec.lookup.on if spec.lookup else ())}
        own = [
            replace(c, required=c.required or c.name in needed)
            for c in layout.columns
            if c.name not in supplied
        ]
        own += [*(Column(name, "id") for name in keys), *(Column(name, "text") for name in wide)]
        options = _options(spec, columns={**spec.columns, **keys, **wide})
        look_up = self._looker(spec.lookup, layout, keys) if spec.lookup else None
        filled = [column.name for column in layout.columns if column.name in supplied and column.filled]
        for chunk in stream_chunks(self.source, replace(layout, columns=own), options, self.zones):
            if look_up and set(keys) <= set(chunk.table.column_names):
                chunk.table = look_up(chunk.table).drop_columns(list(keys))
                for name in filled:
                    chunk.report(chunk.table[name].is_null(), missing(name))
            yield spec.excuse_removed(chunk)

    def _looker(self, lookup: Lookup, layout: Layout, keys: dict[str, str]) -> Callable[[pa.Table], pa.Table]:
        taken = [
            Column(column.name, column.kind) for column in layout.columns if column.name in lookup.columns
        ]
        wanted = Layout("lookup", (*(Column(key, "id") for key in keys), *taken))
        options = _options(lookup, columns={**lookup.columns, **keys})
        found = pa.Table.from_batches(stream_table(self.lookup_source, wanted, options, self.zones))
        found = found.group_by(found.schema.names).aggregate([])

        def joined(rows: pa.Table) -> pa.ChunkedArray:
            return pc.binary_join_element_wise(*(rows[key] for key in keys), "\t")

        known = joined(found).combine_chunks()
        if pc.count_distinct(known).as_py() < pc.count(known).as_py():
            raise ChartsiftError(
                f"{self.where}: its lookup has different rows with the same {' and '.join(lookup.on)}; "
                "keep one of each"
            )

        def look_up(rows: pa.Table) -> pa.Table:
            places = pc.index_in(joined(rows), value_set=known, skip_nulls=True)
            for column in taken:
                rows = rows.append_column(column.name, found[column.name].take(places))
            return rows

        return look_up


def with_schema(rows: pa.Table, schema: pa.Schema) -> pa.Table:
    """The rows with exactly the schema's columns, which are null where the rows lack them."""
    columns = [rows[c.name] if c.name in rows.schema.names else pa.nulls(len(rows), c.type) for c in schema]
    return pa.table(columns, schema=schema)


def _unpivoted(table: pa.Table, wide: dict[str, str]) -> Iterator[pa.Table]:
    for column, name in wide.items():
        rows = table.filter(table[column].is_valid())
        yield rows.append_column("name", pa.repeat(name, len(rows))).append_column("value", rows[column])

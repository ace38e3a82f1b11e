"""A study's tables in DuckDB. Each is read once, when first asked for, and memory stays bounded."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from datetime import datetime, timedelta
from functools import reduce
from typing import Any, Self

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.ehr.event_store import Inserter
from chartsift.ehr.groupings import IGNORED, Groupings
from chartsift.ehr.sources import Table
from chartsift.errors import ChartsiftError
from chartsift.tables import match_ids, scratch_folder
from chartsift.tables.readers import to_frame
from chartsift.windows.follow_up import end_of_data
from chartsift.wording import counted, listed

MEMORY_LIMIT = "1500MB"  # beyond this, DuckDB spills to a private temporary folder
OTHER = "(other)"  # no group can have this name
_SHOWN = 3
# What has a date but no hour counts as stored at the end of that day, so no prediction at noon uses it.
_DAY = timedelta(days=1, seconds=-1)


class Events:
    """A study's tables, in a DuckDB database that lasts until the block ends.

    Methods that return text give SQL to put after FROM. Users' values reach SQL only as tables.
    """

    def __init__(
        self,
        tables: Mapping[str, Table],
        groupings: Groupings,
        jobs: int | None = None,
        patients: Iterable[str] = (),
    ) -> None:
        """Ids are spelled as in `patients`, or else as in the first table that is read."""
        self.tables, self.groupings = tables, groupings
        self.remarks: list[str] = []
        self.unmapped: list[tuple[str, str, str, int]] = []  # table, problem, value, rows
        self.made: dict[Any, Any] = {}  # tables and views by what they hold, so that each is made once
        self.loaded: dict[str, str] = {}
        self._entries: dict[str, str] = {}
        self._patients = set(patients)
        self._added = 0
        self._spill = ExitStack()
        folder = self._spill.enter_context(scratch_folder())
        settings: dict[str, Any] = {"memory_limit": MEMORY_LIMIT, "temp_directory": str(folder)}
        settings |= {"autoinstall_known_extensions": False} | ({"threads": jobs} if jobs else {})
        settings["checkpoint_threshold"] = "1TB"  # or it would stop to pack away tables that are never saved
        self.database = duckdb.connect(config=settings)
        self.database.execute("SET enable_progress_bar = false")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()
        self._spill.close()

    def query(self, sql: str) -> pd.DataFrame:
        return self.database.execute(sql).df()

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        return self.database.execute(sql).fetchall()

    def store(self, sql: str) -> str:
        """Keep the result of a query as a table."""
        self._added += 1
        self.database.execute(f"CREATE TABLE added_{self._added} AS {sql}")
        return f"added_{self._added}"

    def add(self, data: pa.Table | pd.DataFrame) -> str:
        """Copy a table into the database."""
        self.database.register("added", data)
        name = self.store("FROM added")
        self.database.unregister("added")
        return name

    def add_rows(self, rows: Iterable[tuple[Any, ...]], **columns: pa.DataType) -> str:
        named = [dict(zip(columns, row, strict=True)) for row in rows]
        return self.add(pa.Table.from_pylist(named, pa.schema(columns)))

    def frame(self, name: str) -> pd.DataFrame:
        """A small table, with the columns of its layout and its rows in their order."""
        table = self.tables[name]
        frame = to_frame(pa.concat_tables([table.schema.empty_table(), *table.batches()]))
        if "patient_id" in frame and (spellings := self._spellings(frame["patient_id"].dropna())):
            frame["patient_id"] = frame["patient_id"].replace(spellings)
        return frame

    def table(self, name: str) -> str:
        """An event table, whose first time column is called `time`."""
        if name not in self.loaded:
            for _ in self.load(name):
                pass
        return self.loaded[name]

    def load(self, name: str) -> Iterator[pa.Table]:
        """Read an event table, passing its usable rows on. The text of notes never enters the database."""
        table = self.tables[name]
        inserter, unplaced = Inserter(self.database, self.add, _stored(table.schema.empty_table())), 0
        needed = ["patient_id", _time_column(table.schema), *({"text"} & set(table.schema.names))]
        for rows in table.batches():
            usable = rows
            if any(rows[column].null_count for column in needed):
                usable = rows.filter(reduce(pc.and_, (rows[column].is_valid() for column in needed)))
            unplaced += len(rows) - len(usable)
            usable = _stored_by_midnight(usable) if "text" in needed else usable
            usable = _with_whole_specimens(usable) if "specimen_detail" in usable.schema.names else usable
            inserter.add(_stored(usable))
            yield usable
        inserter.flush()
        made = inserter.tables[0]
        patients = [patient for (patient,) in self.rows(f"SELECT DISTINCT patient_id FROM {made}")]
        if spellings := self._spellings(patients):
            pairs = self.add_rows(spellings.items(), theirs=pa.string(), ours=pa.string())
            self.database.execute(
                f"UPDATE {made} SET patient_id = ours FROM {pairs} WHERE patient_id = theirs"
            )
        known = "greatest(time, stored_time)"
        if self.rows(f"SELECT bool_and({known} = {known}::DATE) FROM {made}")[0][0]:
            self.database.execute(f"UPDATE {made} SET stored_time = {known} + INTERVAL {_DAY.seconds} SECOND")
        if unplaced and name not in self.loaded:
            self.remarks.append(
                f"{name}: left out {counted(unplaced, 'row')} with no {' or no '.join(needed)}."
            )
        self.loaded.setdefault(name, made)
        self._entries.setdefault(name, inserter.tables[-1])

    def patients_of(self, name: str) -> set[str]:
        """The patients who have a row in a table."""
        if name not in self.event_tables():
            return set(self.frame(name)["patient_id"].dropna())
        return {patient for (patient,) in self.rows(f"SELECT DISTINCT patient_id FROM {self.table(name)}")}

    def results(self, name: str) -> str:
        """The distinct results of a table of measurements, whose rows hold only the number of an `entry`."""
        counts = f"(SELECT entry, count(*) AS times FROM {self.table(name)} GROUP BY entry)"
        return self.store(f"FROM {self._entries[name]} JOIN {counts} USING (entry)")

    def event_tables(self) -> list[str]:
        return [name for name, table in self.tables.items() if "stored_time" in table.schema.names]

    def last_time(self, reached: pd.Timestamp, every_table: bool = False) -> pd.Timestamp:
        """Where the tables read so far end, or all tables of events do. It is never before `reached`."""
        tallies = [self.tally(name) for name in (self.event_tables() if every_table else self.loaded)]
        return (end_of_data(pa.concat_tables(tallies), reached) if tallies else None) or reached

    def tally(self, name: str) -> pa.Table:
        """Each day's last `time` and number of `rows` in an event table, for `end_of_data`."""
        if (name, "tally") not in self.made:
            self.made[name, "tally"] = self.database.sql(f"""
                SELECT max(time) AS time, count(*) AS rows FROM {self.table(name)}
                GROUP BY time::DATE, time > '{datetime.now()}'""").to_arrow_table()
        return self.made[name, "tally"]

    def _spellings(self, patients: Iterable[str]) -> dict[str, str]:
        """Ids that gained or lost leading zeros, each as the first table read spells it."""
        self._patients = self._patients or set(patients)
        return match_ids(patients, self._patients)

    def grouped(
        self, name: str, kind: str, by: tuple[str, str, str] = ("name", "code", "NULL"), other: bool = False
    ) -> str:
        """An event table with a `grouped` column, and a row for each group that an event is in.

        `by` are the columns (or NULL) that hold the name, the code and a detail; see `Groupings.match`.
        With `other`, the events that are ignored or in no group stay, as `IGNORED` and `OTHER`.
        """
        if (name, kind) not in self.made:
            table, key = self.table(name), key_of(*by)
            matched, unknown = [], []
            for found, label, code, detail, count in self.rows(
                f"SELECT {key}, {', '.join(by)}, count(*) FROM {table} GROUP BY ALL"
            ):
                groups = self.groupings.match(kind, label, code, detail)
                matched += [(found, group) for group in groups or [OTHER]]
                if not groups:
                    unknown.append((label or code or "(empty)", count))
            self.report(name, f"in no group of {kind}", unknown)
            groups_table = self.add_rows(matched, key=pa.string(), grouped=pa.string())
            self.made[name, kind] = (
                f"(SELECT * EXCLUDE (key) FROM {table} JOIN {groups_table} ON key = {key})"
            )
        every = self.made[name, kind]
        return every if other else f"(FROM {every} WHERE grouped NOT IN ('{OTHER}', '{IGNORED}'))"

    def report(self, name: str, problem: str, counts: Iterable[tuple[str, int]]) -> None:
        """Note values that could not be used: all of them for a file, and the commonest in a remark."""
        totals: dict[str, int] = {}
        for value, count in counts:
            totals[value] = totals.get(value, 0) + count
        ranked = sorted(totals.items(), key=lambda item: (-item[1], item[0]))
        if ranked:
            self.unmapped += [(name, problem, value, count) for value, count in ranked]
            shown = listed([f'"{value}" ({count:,})' for value, count in ranked], _SHOWN)
            self.remarks.append(f"{name}: {counted(sum(totals.values()), 'row')} {problem}: {shown}.")

    def need_one_of(self, name: str, *columns: str) -> None:
        self.table(name)
        table = self.tables[name]
        if table.rows and not set(columns) & set(table.present):
            names = " or ".join(f'"{column}"' for column in columns)
            raise ChartsiftError(
                f"{table.where}: no column {names}; name it in the study, as in "
                f"columns: {{{columns[0]}: MY_COLUMN}}"
            )


def key_of(*columns: str) -> str:
    """SQL for one text that stands for the values of these columns, empty ones included."""
    return " || chr(31) || ".join(f"coalesce({column}, '')" for column in columns)


def _time_column(schema: pa.Schema) -> str:
    return next(column.name for column in schema if pa.types.is_timestamp(column.type))


def _stored_by_midnight(notes: pa.Table) -> pa.Table:
    """Notes with and without an hour share a table, so each is judged by itself."""
    known = pc.max_element_wise(notes[_time_column(notes.schema)], notes["stored_time"])
    undated = pc.equal(known, pc.floor_temporal(known, unit="day"))
    stored = pc.if_else(undated, pc.add(known, pa.scalar(_DAY)), notes["stored_time"])
    return notes.set_column(notes.schema.names.index("stored_time"), "stored_time", stored)


def _with_whole_specimens(cultures: pa.Table) -> pa.Table:
    """Add each specimen's detail to its name, as in "Abscess, breast", since its site is read from that."""
    specimen, source = cultures["specimen"], cultures["specimen_detail"]
    both = pc.if_else(
        pc.equal(specimen, source), specimen, pc.binary_join_element_wise(specimen, source, ", ")
    )
    return cultures.set_column(
        cultures.schema.names.index("specimen"), "specimen", pc.coalesce(both, specimen, source)
    )


def _stored(rows: pa.Table) -> pa.Table:
    time = _time_column(rows.schema)
    if "stored_time" not in rows.schema.names:
        rows = rows.append_column("stored_time", pa.nulls(len(rows), rows[time].type))
    names = [name for name in rows.schema.names if name != "text"]
    return rows.select(names).rename_columns(["time" if name == time else name for name in names])


def as_written(source: str) -> str:
    """SQL for these events, less the `stored_time` that was assumed for those with a date but no hour."""
    assumed = f"time + INTERVAL {_DAY.seconds} SECOND"
    return f"(SELECT * REPLACE (nullif(stored_time, {assumed}) AS stored_time) FROM {source})"

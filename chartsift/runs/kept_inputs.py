"""Keeps a run's operations and table rows in its folder, and joins them with those that an update brings.

An update may be given the new rows alone. The earlier ones are kept as they were read, also those of
patients who have had no operation yet.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.ehr.layouts import EVENT_TABLES, STANDARD
from chartsift.ehr.sources import Table, TableSpec, locate, with_schema
from chartsift.errors import ChartsiftError
from chartsift.runs.event_tables import EventTables
from chartsift.runs.folder import Run, table_file
from chartsift.runs.intake import joined_cells
from chartsift.runs.ledger import KEPT, OPERATIONS, TEMPLATES
from chartsift.tables import Zones, match_ids, write_table
from chartsift.tables.writers import table_writer
from chartsift.tables.written import scan_parquet
from chartsift.wording import listed

# A column of the kept operations, which is false where a study's cohort leaves one out.
REPORTED = "chartsift_reported"
# What becomes known of an event later. A row that differs from a kept one in these alone takes its place.
_REVISED = ("stored_time", "end_time", "death_time")


def with_reported(operations: pd.DataFrame, cohort: Collection[str] | None) -> pd.DataFrame:
    return operations.assign(**{REPORTED: cohort is None or operations["operation_id"].isin(cohort)})


def keep_judging(draft: Path, operations: pd.DataFrame, templates: Collection[str]) -> dict[str, int]:
    """Write what the verdicts were judged with. Gives the rows of each table."""
    tables = {OPERATIONS: operations, TEMPLATES: pa.table({"passage": pa.array(templates, pa.string())})}
    for name, table in tables.items():
        write_table(table, draft / table_file(name, "parquet"))
    return {name: len(table) for name, table in tables.items()}


def joined_operations(kept: pd.DataFrame, given: pd.DataFrame, where: str | None) -> pd.DataFrame:
    """A given operation replaces the kept one of its id, which keeps the columns that are not given."""
    if given.empty or kept.empty:
        return kept if given.empty else given
    if spellings := match_ids(given["patient_id"].tolist(), kept["patient_id"].tolist()):
        given = given.assign(patient_id=given["patient_id"].replace(spellings))
    if spellings := match_ids(given["operation_id"].tolist(), kept["operation_id"].tolist()):
        given = given.assign(operation_id=given["operation_id"].replace(spellings))
    pairs = kept.merge(given, on="operation_id", suffixes=("", " given"))
    is_another = (pairs["patient_id"] != pairs["patient_id given"]) & (
        pairs["operation_time"] != pairs["operation_time given"]
    )
    key = ["patient_id", "operation_time"]
    lost = pairs[is_another].merge(given[key].drop_duplicates(), "left", key, indicator="is given")
    if ids := lost["operation_id"][lost["is given"] == "left_only"].tolist():
        raise ChartsiftError(
            f"{where}: the run has other operations under these ids, with another patient and time: "
            f"{listed(ids, 5)}. An update would lose those, so give each operation an id that lasts"
        )
    given = given.merge(
        kept[["operation_id", *kept.columns.difference(given.columns)]], "left", "operation_id"
    )
    others = kept[~kept["operation_id"].isin(given["operation_id"])]
    return pd.concat([others, given], ignore_index=True) if len(others) else given


@dataclass
class _KeptTable(Table):
    """A table whose rows come from the run's copy. Messages still name the user's file."""

    copy: Path = Path()

    def batches(self) -> Iterator[pa.Table]:
        return scan_parquet(self.copy)


def keep_tables(
    given: EventTables, draft: Path, zones: Zones, earlier: Run | None = None
) -> tuple[EventTables, dict[str, int]]:
    """The given tables joined with those of the `earlier` run, and the rows of each one's copy in `draft`."""
    kept = earlier.manifest.tables if earlier else {}
    tables, counts = dict(given.tables), {}
    for name in (name for name in EVENT_TABLES if name in tables or name in kept):
        table = tables.get(name) or Table(
            name, TableSpec(file=name), STANDARD[name], locate(kept[name], Path())
        )
        table.zones, own = zones, f"{KEPT}/{name}"
        rows = table.batches() if name in tables else iter(())
        present = set()
        if earlier and name in kept:
            old = with_schema(earlier.arrow_table(own), table.schema)
            present = {column for column in old.column_names if old[column].null_count < len(old)}
            rows = iter([_joined_rows(old, pa.concat_tables([table.schema.empty_table(), *rows]))])
        copy, counts[own] = draft / table_file(own, "parquet"), 0
        with table_writer(copy, table.schema) as write:
            for batch in rows:
                write(batch)
                counts[own] += len(batch)
        tables[name] = _KeptTable(
            **vars(replace(table, rows=counts[own], present=sorted({*table.present, *present}))), copy=copy
        )
    return replace(given, tables=tables), counts


def _joined_rows(kept: pa.Table, given: pa.Table) -> pa.Table:
    """The given rows, and the kept ones that they neither repeat nor revise."""
    theirs, ours = (rows["patient_id"].drop_null().unique().to_pylist() for rows in (given, kept))
    if spellings := match_ids(theirs, ours):
        patients = [spellings.get(patient, patient) for patient in given["patient_id"].to_pylist()]
        given = given.set_column(0, "patient_id", pa.array(patients, pa.string()))

    def is_given(names: list[str]) -> pa.ChunkedArray:
        return pc.is_in(joined_cells(kept, names), joined_cells(given, names))

    names = [name for name in kept.column_names if name not in _REVISED]
    replaced = is_given(names)
    if "organism" in names:  # a culture's result takes the place of the row that had none
        names.remove("organism")
        replaced = pc.or_(replaced, pc.and_(kept["organism"].is_null(), is_given(names)))
    return pa.concat_tables([kept.filter(pc.invert(replaced)), given])

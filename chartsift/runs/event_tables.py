"""Reads the tables that a run is given beside its notes, such as cultures and drugs, as evidence."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pyarrow as pa

from chartsift.ehr.layouts import EVENT_TABLES, STANDARD
from chartsift.ehr.sources import Table, TableSpec, locate
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.evidence import EVIDENCE, with_columns
from chartsift.inputs import as_input
from chartsift.runs.intake import joined_cells
from chartsift.tables import NOTES, OPERATIONS, ReadOptions, Zones
from chartsift.tables.layout import or_as_usual
from chartsift.windows.follow_up import end_of_data
from chartsift.wording import listed

if TYPE_CHECKING:
    import pandas as pd

    from chartsift.ehr.groupings import Groupings

_SHARED_OPTIONS = {"date_order", "decimal", "timezone", "encoding"}  # a sheet or query is the notes' alone
_EVENT_COLUMNS = ("source", "patient_id", "time", "end_time", "known_at", "text")
_NAMES = [name for name in STANDARD if name not in ("notes", "operations")]


class EventEvidence(NamedTuple):
    """What a run's tables gave. Patients' ids are spelled as in the operations."""

    rows: pa.Table
    counts: dict[str, int]  # for each table that was read, the events of patients who have operations
    remarks: list[str]  # on values that could not be used, and tables that were not
    end: datetime | None = None  # where the tables' records end


@dataclass(frozen=True)
class EventTables:
    """A run's tables by name, and the groupings that sort their values, by default the shipped ones."""

    tables: Mapping[str, Table] = field(default_factory=dict)
    groupings: "Groupings | None" = None

    def read(self, operations: "pd.DataFrame | None", zones: Zones) -> EventEvidence:
        """The evidence on the patients who have operations."""
        if not self.tables:
            return EventEvidence(EVIDENCE.empty_table(), {}, [])
        # Imported here, as a run on notes alone should not wait for DuckDB.
        from chartsift.ehr.events import Events
        from chartsift.ehr.evidence_rows import event_evidence
        from chartsift.ehr.groupings import load_groupings

        for table in self.tables.values():
            table.zones = zones
            for source in (table.source, table.lookup_source):
                if isinstance(source, Path):  # even one that is not read may not be overwritten
                    as_input(source)
        used = [name for name in EVENT_TABLES if name in self.tables and operations is not None]
        unused = [name for name in self.tables if name not in used]
        remark = f"Unused, as episode rules take no evidence from them: {listed(unused, 20)}."
        remarks = [remark] if unused else []
        if operations is None or not used:
            return EventEvidence(EVIDENCE.empty_table(), {}, remarks)
        patients = set(operations["patient_id"])
        with Events(self.tables, self.groupings or load_groupings(), patients=patients) as events:
            found = {name: _with_lasting_ids(event_evidence(events, [name], patients)) for name in used}
            for name in used:
                theirs = events.patients_of(name)
                if patients and theirs and patients.isdisjoint(theirs):
                    raise ChartsiftError(
                        f"{self.tables[name].where}: none of its patients has an operation; check that its "
                        "patient_id is the same kind of id as that of the operations"
                    )
            counts = {name: len(rows["source_id"].unique()) for name, rows in found.items()}
            tallies = [events.tally(name) for name in events.loaded]
            end = end_of_data(pa.concat_tables(tallies)) if tallies else None
            return EventEvidence(pa.concat_tables(found.values()), counts, events.remarks + remarks, end)


def _with_lasting_ids(rows: pa.Table) -> pa.Table:
    """Names each event by what it holds, so that it keeps its id when an update adds others."""
    events = zip(joined_cells(rows, _EVENT_COLUMNS).to_pylist(), rows["attributes"].to_pylist(), strict=True)
    ids = [hashlib.sha256(f"{cells}{details}".encode()).hexdigest()[:16] for cells, details in events]
    return with_columns(rows, source_id=ids)


def named_tables(sources: Mapping[str, Any], options: ReadOptions) -> dict[str, Table]:
    """Tables that are named with no study file. The notes' `options` hold here as far as they can."""
    tables = {}
    for name, source in sources.items():
        if name not in _NAMES:
            raise ChartsiftError(f'a run takes no further table "{name}"{did_you_mean(name, _NAMES)}')
        layout = STANDARD[name]
        columns = {
            column.name: or_as_usual(options.columns[column.name])
            for column in layout.columns
            if column.name in options.columns
        }
        spec = TableSpec(file=name, columns=columns, **options.model_dump(include=_SHARED_OPTIONS))
        place = locate(str(source), Path()) if isinstance(source, str | Path) else source
        tables[name] = Table(name, spec, layout, place)
    return tables


def options_of_notes(options: ReadOptions, names: Collection[str]) -> ReadOptions:
    """The options, less the names of columns that only these further tables have."""
    theirs = {column.name for name in names if name in STANDARD for column in STANDARD[name].columns}
    theirs -= {column.name for column in (*NOTES.columns, *OPERATIONS.columns)}
    columns = {ours: name for ours, name in options.columns.items() if ours not in theirs}
    return options.model_copy(update={"columns": columns})


def given_tables(sources: Mapping[str, Any] | None, options: ReadOptions, operations: Any) -> EventTables:
    """The tables of a call that has no study file."""
    if sources and operations is None:
        raise ChartsiftError("tables are evidence about operations, so give the operations too")
    return EventTables(named_tables(sources or {}, options))

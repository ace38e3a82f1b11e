"""Turns a study into the request for a run: its notes, operations, other tables, groupings and rules."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd
import pyarrow as pa

from chartsift.ehr.sources import Table
from chartsift.errors import ChartsiftError
from chartsift.ml.episodes.operations import Operations, with_operation_ids
from chartsift.ml.study.schema import Study
from chartsift.runs.event_tables import EventTables, named_tables
from chartsift.runs.writer import RunRequest
from chartsift.tables import ReadOptions
from chartsift.tables.layout import PROCEDURE_DETAILS
from chartsift.tables.readers import refuse_problems, to_frame
from chartsift.tables.sql import is_database


def run_request(study: Study, others: Mapping[str, Any]) -> RunRequest:
    """Make the request for a run on the study's tables.

    `others` are tables that replace the study's files of the same name, or that the study lacks.
    """
    study = study.with_tables({name: source for name, source in others.items() if name in study.tables})
    tables = study.open_tables()
    tables |= named_tables({name: own for name, own in others.items() if name not in tables}, ReadOptions())
    notes, operations = tables.pop("notes", None), tables.pop("operations", None)
    if not notes and not operations:
        raise ChartsiftError(f"{study.source.name}: has neither notes nor operations, so a run has no input")
    request = RunRequest(None, study.pack, tables=EventTables(tables, study.groups))
    if notes:
        request = replace(request, notes=str(notes.source), options=_note_options(notes))
    if operations:
        rows = _operations(operations)
        request = replace(request, operations=str(operations.source), operation_rows=rows)
        if isinstance(study.episodes, Operations) and list(study.episodes.tests()):
            request = replace(request, cohort=_cohort(study.episodes, rows, operations))
    return request


def _note_options(notes: Table) -> ReadOptions:
    """Filters and a lookup stay with the options, so that whoever opens the run reads the same notes."""
    spec = notes.spec
    if not (spec.keep or spec.drop or spec.lookup):
        return ReadOptions(**spec.model_dump(include=set(ReadOptions.model_fields)))
    place = str(notes.lookup_source)
    lookup = spec.lookup and spec.lookup.model_copy(
        update={"file": place if is_database(place) else os.path.abspath(place)}
    )
    return spec.model_copy(update={"file": "notes", "lookup": lookup})


def _operations(table: Table) -> pd.DataFrame:
    """The operations that pass the table's filters, with all their columns and the ids that models use."""
    spec = table.spec
    named = {*spec.columns, *(spec.lookup.columns if spec.lookup else ())}
    named -= {column.name for column in table.layout.columns}
    details = [column for column in PROCEDURE_DETAILS.columns if column.name in named]
    table.layout = replace(table.layout, columns=(*table.layout.columns, *details), keep_others=True)
    parts = [chunk.table for chunk in refuse_problems(table.kept_chunks())]
    rows = to_frame(pa.concat_tables(parts, promote_options="permissive"))
    return rows if "operation_id" in rows else with_operation_ids(rows)


def _cohort(unit: Operations, rows: pd.DataFrame, table: Table) -> frozenset[str]:
    """The ids of the operations that pass all of the unit's filters."""
    passing = [stays for _, stays in unit.exclusions(rows, rows.columns, table.where)]
    return frozenset(rows["operation_id"][pd.concat(passing, axis=1).all(axis=1)])

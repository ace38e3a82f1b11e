"""The ledger: a row for each note of a run, without its text. It tells an update which notes are new."""

import hashlib
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.runs.intake import NO_TEXT, NOTE_COLUMNS, NoteBatch, joined_cells
from chartsift.tables import NOTES, Layout, ReadOptions, Zones
from chartsift.tables.conversion import converted_chunks, one_array
from chartsift.tables.sql import is_database
from chartsift.tables.versions import VERSION_COLUMNS, version_order

# What a run keeps for its updates, beside the tables that are its result.
KEPT = "kept"
LEDGER, TEXTS, TEMPLATES, OPERATIONS = (
    f"{KEPT}/{own}" for own in ("ledger", "notes", "templates", "operations")
)
LEDGER_COLUMNS = pa.schema(
    {
        "note_id": pa.string(),
        "patient_id": pa.string(),
        "note_time": pa.timestamp("us"),
        "digest": pa.int64(),
        "version": pa.string(),  # a later one sorts after an earlier
        "failed": pa.bool_(),  # the engine could not read it, so it gets another try
        "has_copy": pa.bool_(),  # its text is in the run's folder
    }
)
_NOTE_ID = NOTES.columns[0]


def digests(notes: pa.Table) -> np.ndarray:
    """A number for each note, which changes with its id, patient, time, type or text."""
    joined = joined_cells(notes, NOTE_COLUMNS).cast(pa.binary()).to_pylist()
    return np.frombuffer(b"".join([hashlib.sha256(note).digest()[:8] for note in joined]), "<i8")


def ledger_rows(batch: NoteBatch, errors: pa.Table, has_copy: bool) -> pa.Table:
    """The rows of a batch that was read with these `errors`. They name no versions yet."""
    notes = batch.notes
    set_aside = batch.rows["error"].drop_null()
    failed = errors["note_id"].filter(pc.invert(pc.is_in(errors["error"], set_aside)))
    own = [digests(notes), pa.nulls(len(notes), pa.string()), pc.is_in(notes["note_id"], failed)]
    columns = [*notes.select(LEDGER_COLUMNS.names[:3]).columns, *own, pa.repeat(has_copy, len(notes))]
    return pa.table(columns, schema=LEDGER_COLUMNS)


def with_versions(rows: pa.Table, versions: pa.Array) -> pa.Table:
    return rows.set_column(LEDGER_COLUMNS.names.index("version"), "version", versions)


def rows_met(ledger: pa.Table, errors: pa.Table) -> int:
    """The number of notes, read or not. One that has no text, or made the engine fail, is in both tables."""
    in_both = len(ledger.filter(ledger["failed"])) + len(errors.filter(pc.field("error") == NO_TEXT))
    return len(ledger) + len(errors) - in_both


class SourceVersions:
    """The latest version of each note in a source, if it has columns that tell versions apart."""

    def __init__(self, source: Any, options: ReadOptions) -> None:
        self._latest = pd.Series([], dtype=object)
        if source is None or is_database(source):  # a database gives no version older than it gave before
            return
        layout = Layout(NOTES.name, (_NOTE_ID, *VERSION_COLUMNS))
        tables = []
        for chunk in converted_chunks(source, layout, options, Zones()):
            if "note_id" not in chunk.table.column_names or chunk.table.num_columns == 1:
                break
            tables.append(chunk.table)
        if tables:
            table = pa.concat_tables(tables, promote_options="permissive")
            order = pd.Series(version_order(table, source, options), one_array(table["note_id"]).to_pylist())
            order = order.dropna().sort_values()
            self._latest = order[~order.index.duplicated(keep="last")]

    def of(self, ids: pa.ChunkedArray) -> pa.Array:
        if self._latest.empty:
            return pa.nulls(len(ids), pa.string())
        return pa.array(self._latest.reindex(ids.to_pylist()), pa.string(), from_pandas=True)


def has_ids(source: Any, options: ReadOptions) -> bool:
    """Whether the notes have ids of their own, and are not just numbered as they are read."""
    chunks = converted_chunks(source, Layout(NOTES.name, (_NOTE_ID,)), options, Zones())
    return "note_id" in next(chunk for chunk in chunks if len(chunk.rows)).table.column_names


def places_in(known: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Where each value stands among the sorted `known` ones, or -1."""
    if not len(known):
        return np.full(len(values), -1)
    places = np.minimum(known.searchsorted(values), len(known) - 1)
    return np.where(known[places] == values, places, -1)

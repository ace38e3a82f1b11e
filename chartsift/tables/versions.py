"""Keeps only the latest version of each note, where a table holds several under one id."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.errors import ChartsiftError
from chartsift.tables.chunks import Chunk, as_mask
from chartsift.tables.conversion import converted_chunks, one_array
from chartsift.tables.layout import NOTES, Column, Layout, ReadOptions
from chartsift.tables.times import TimeReader
from chartsift.tables.values import without_blanks
from chartsift.tables.zones import Zones

_CHANGED = [
    f"{start}{change}{end}"
    for change in ("changed", "modified", "updated", "edited", "update", "edit", "change")
    for start in ("last_", "", "date_")
    for end in ("", "_at", "_on", "_time", "_datetime", "_dttm", "_ts", "_date", "_dt")
    if start or end or change.endswith("ed")
]
# The first of these that differs between two versions says which is later. They are read as text, so that
# a table with one version of each note is never refused for what they hold.
VERSION_COLUMNS = (
    Column(
        "version",
        aliases=("note_version", "version_number", "version_num", "version_no", "version_id", "revision"),
    ),
    Column("contact_date_real"),  # Clarity's day, with the number of that day's contact as its decimals
    Column("last_changed", aliases=(*_CHANGED, "upd_aut_local_dttm", "lst_filed_inst_dttm")),
    Column("note_csn_id"),
)
_NAMES = [column.name for column in VERSION_COLUMNS]


def latest_versions(
    chunks: Iterator[Chunk], source: Any, layout: Layout, options: ReadOptions
) -> Iterator[Chunk]:
    """The chunks without the rows of earlier versions, and without the columns that tell versions apart.

    Versions may lie far apart, so a source that has such columns is first read once for them alone.
    """
    earlier: tuple[list[str], pa.Array] | None = None
    seen: set[str] = set()
    for chunk in chunks:
        present = [name for name in _NAMES if name in chunk.table.column_names]
        if present and "note_id" in chunk.table.column_names:
            earlier = earlier or _earlier_versions(source, layout, options)
            if len(earlier[1]):
                keys = _keys(chunk.table, earlier[0])
                dropped = as_mask(pc.is_in(keys, earlier[1]))
                new = set(keys.filter(dropped).to_pylist()) - seen
                seen |= new
                chunk = chunk.keep(~dropped)
                chunk.counts["earlier_versions"] += len(new)
        chunk.table = chunk.table.drop_columns(present)
        yield chunk


def _keys(table: pa.Table, names: list[str]) -> pa.Array:
    """One text for each row, which is the same for all the rows of one version of a note."""
    columns = [
        table[name].fill_null("") if name in table.column_names else "" for name in ("note_id", *names)
    ]
    return one_array(pc.binary_join_element_wise(*columns, "\0"))


def _earlier_versions(source: Any, layout: Layout, options: ReadOptions) -> tuple[list[str], pa.Array]:
    """The columns that name a version, and the keys of those versions that a later one replaces."""
    wanted = [own for own in layout.columns if own.name in ("note_id", "patient_id", "line", *_NAMES)]
    chunks = converted_chunks(source, Layout(layout.name, wanted), options, Zones())
    table = pa.concat_tables((chunk.table for chunk in chunks), promote_options="permissive")
    names = [name for name in _NAMES if name in table.column_names]
    # Each line of a split note may have a time of its own, so only a repeated line shows a second version.
    is_split = "line" in table.column_names
    counted = table.group_by(["note_id", *["line"] * is_split]).aggregate([([], "count_all")])
    repeated = counted["note_id"].filter(pc.greater(counted["count_all"], 1)).drop_null()
    table = table.filter(pc.is_in(table["note_id"], repeated.unique()))
    if not len(table):
        return names, pa.array([], pa.string())
    rows = table.to_pandas()
    unclear = np.zeros(len(rows), bool)
    for name in names:
        values = without_blanks(one_array(table[name]))
        if name == "last_changed":
            rows[name] = _times(values, source, layout, options).to_pandas()
            unclear |= as_mask(values.is_valid()) & rows[name].isna().to_numpy()
        else:
            rows[name] = [value and _sortable(value, name) for value in values.to_pylist()]
    if "patient_id" in rows:  # two patients' notes are no versions of each other
        unclear |= rows.groupby("note_id")["patient_id"].transform("nunique").to_numpy() > 1
    if is_split:
        unclear |= rows[names].isna().all(axis=1).to_numpy()
    naming = [name for name in names if name != "last_changed" or not is_split] or names
    rows["key"] = _keys(table, naming).to_pylist()
    rows = rows[~rows["note_id"].isin(rows["note_id"][unclear])].sort_values(names, na_position="first")
    replaced = rows["key"][rows["key"] != rows.groupby("note_id")["key"].transform("last")]
    return naming, pa.array(replaced.unique().tolist(), pa.string())


def version_order(table: pa.Table, source: Any, options: ReadOptions) -> list[str | None]:
    """For each row, a text that sorts after those of the note's earlier versions, or None if it names none.

    A time that cannot be read names no version.
    """
    columns: list[list[str | None]] = []
    for name in _NAMES:
        values = pa.nulls(len(table), pa.string())
        if name in table.column_names:
            values = without_blanks(one_array(table[name]))
        if name == "last_changed" and values.null_count < len(values):
            try:
                values = _times(
                    values, source, Layout(NOTES.name, (*NOTES.columns, *VERSION_COLUMNS)), options
                )
            except ChartsiftError:
                values = pa.nulls(len(table))
        columns.append([own and _sortable(own, name) for own in values.cast(pa.string()).to_pylist()])
    return ["\t".join(own or "" for own in row) if any(row) else None for row in zip(*columns, strict=True)]


def _sortable(value: str, name: str) -> str:
    """The value with its numbers padded, so that version 10 sorts after version 9."""
    whole_numbers = r"^\d+" if name == "contact_date_real" else r"\d+"
    return re.sub(whole_numbers, lambda number: number[0].zfill(30), value.lower())


def _times(values: pa.Array, source: Any, layout: Layout, options: ReadOptions) -> pa.Array:
    def all_times() -> Iterator[pa.Array]:
        times = [replace(c, kind="text") for c in layout.columns if c.name in ("note_time", "last_changed")]
        for chunk in converted_chunks(source, Layout(layout.name, times), options, Zones()):
            yield from (column.drop_null().unique() for column in chunk.table.columns)

    reader = TimeReader(options.model_copy(update={"timezone": "UTC"}), Zones(), all_times)
    place = Chunk(
        f'{layout.name}, among the versions in "last_changed"', pa.table({}), np.arange(len(values)) + 1
    )
    return reader.read(values, place, "last_changed")

"""Writes cultures, antibiotics, imaging, encounters, diagnoses and deaths as rows of the evidence table."""

from collections.abc import Collection, Iterable

import pyarrow as pa

from chartsift.ehr.cultures import specimens
from chartsift.ehr.drugs import courses
from chartsift.ehr.events import Events, key_of
from chartsift.ehr.groupings import IGNORED
from chartsift.ehr.layouts import EVENT_TABLES
from chartsift.evidence import EVIDENCE, evidence_table


def event_evidence(
    events: Events, names: Iterable[str] = EVENT_TABLES, patients: Collection[str] | None = None
) -> pa.Table:
    """A row for each event and each group that it is in, from whichever of those tables are given.

    The concept is the table and the group, as in `imaging.ct`, or `imaging.other` for an event that is in no
    group. A culture that grew nothing is negated. Only diagnoses in a group have rows, and a death is
    `patients.death`. With `patients`, only their events are taken.
    """
    chosen = "true"
    if patients is not None:
        chosen = f"patient_id IN (FROM {events.add(pa.table({'id': pa.array(list(patients), pa.string())}))})"
    tables = [_rows_of(events, name, chosen) for name in names if name in events.tables]
    return pa.concat_tables([EVIDENCE.empty_table(), *tables])


def _diagnoses(events: Events, name: str) -> str:
    """Most codes are in no group by design, so those are not reported."""
    table, titles = events.table(name), events.groupings.titles("diagnoses")
    key = key_of("code")
    matched = [
        (code, group, titles[group])
        for (code,) in events.rows(f"SELECT DISTINCT {key} FROM {table}")
        for group in events.groupings.match("diagnoses", None, code)
        if group != IGNORED
    ]
    groups = events.add_rows(matched, key=pa.string(), grouped=pa.string(), title=pa.string())
    titled = f"(SELECT *, min(title) OVER (PARTITION BY key) AS meaning FROM {groups})"
    return f"(FROM {table} JOIN {titled} ON key = {key})"


def _deaths(events: Events, name: str) -> str:
    patients = pa.Table.from_pandas(events.frame(name)[["patient_id", "death_time"]], preserve_index=False)
    if events.tables[name].rows and "death_time" not in events.tables[name].present:
        events.remarks.append(f'{name}: unused, as it has no column "death_time".')
    return f"""(SELECT patient_id::TEXT AS patient_id, death_time AS time, death_time AS stored_time,
                       'death' AS grouped
                FROM {events.add(patients)} WHERE death_time NOTNULL)"""


def _rows_of(events: Events, name: str, chosen: str) -> pa.Table:
    text, details, end_time, negated, code = "name", "NULL", "NULL", "false", "NULL"
    match name:
        case "cultures":
            text, details, negated = "specimen", "MAP {'organism': organism}", "NOT grew"
            source = specimens(events, name, other=True)
        case "drugs":
            text, details, end_time = "coalesce(name, grouped)", "MAP {'route': route}", "end_time"
            source = f"(FROM {courses(events, name)} WHERE antibiotic)"
        case "imaging":
            text, source = "coalesce(name, code)", events.grouped(name, "imaging", other=True)
        case "diagnoses":
            text, code, details, source = "code", "code", "MAP {'meaning': meaning}", _diagnoses(events, name)
        case "patients":
            text, source = "NULL::TEXT", _deaths(events, name)
        case _:
            text, end_time, source = (
                "type",
                "end_time",
                events.grouped(name, "encounters", ("type", "NULL", "NULL")),
            )
    # Events have no ids, so they are numbered in an order that the order of the file does not change.
    event = "patient_id, time, end_time, known_at, text, attributes::TEXT"
    rows = events.database.sql(f"""
        SELECT *, dense_rank() OVER (ORDER BY {event})::TEXT AS source_id,
               row_number() OVER (PARTITION BY {event} ORDER BY concept) - 1 AS number
        FROM (SELECT DISTINCT patient_id, time, {end_time}::TIMESTAMP AS end_time,
                     greatest(time, stored_time) AS known_at, '{name}.' || trim(grouped, '()') AS concept,
                     {negated} AS negated, {text} AS text, {code}::TEXT AS code,
                     {details}::MAP(TEXT, TEXT) AS attributes
              FROM {source} WHERE {chosen})
        ORDER BY {event}, concept""").to_arrow_table()
    return evidence_table(
        dict(zip(rows.column_names, rows.columns, strict=True)) | {"source": name}, len(rows)
    )

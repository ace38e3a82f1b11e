"""Writes a study's cultures, antibiotics, imaging and encounters as rows of the evidence table."""

from collections.abc import Iterable

import pyarrow as pa

from chartsift.ehr.cultures import specimens
from chartsift.ehr.drugs import courses
from chartsift.ehr.events import Events
from chartsift.evidence import EVIDENCE, evidence_table

EVENT_TABLES = ("cultures", "drugs", "imaging", "encounters")


def event_evidence(events: Events, names: Iterable[str] = EVENT_TABLES) -> pa.Table:
    """A row for each event and each group that it is in, from whichever of those tables are given.

    The concept is the table and the group, as in `imaging.ct`, or `imaging.other` for an event that is in no
    group. A culture that grew nothing is negated.
    """
    tables = [_rows_of(events, name) for name in names if name in events.tables]
    return pa.concat_tables([EVIDENCE.empty_table(), *tables])


def _rows_of(events: Events, name: str) -> pa.Table:
    text, details, end_time, negated = "name", "NULL", "NULL", "false"
    match name:
        case "cultures":
            text, details, negated = "specimen", "MAP {'organism': organism}", "NOT grew"
            source = specimens(events, name, other=True)
        case "drugs":
            text, details, end_time = "coalesce(name, grouped)", "MAP {'route': route}", "end_time"
            source = f"(FROM {courses(events, name)} WHERE antibiotic)"
        case "imaging":
            text, source = "coalesce(name, code)", events.grouped(name, "imaging", other=True)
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
                     {negated} AS negated, {text} AS text, {details}::MAP(TEXT, TEXT) AS attributes
              FROM {source})
        ORDER BY {event}, concept""").to_arrow_table()
    return evidence_table(
        dict(zip(rows.column_names, rows.columns, strict=True)) | {"source": name}, len(rows)
    )

"""Cultures by kind of specimen and by organism. Screening swabs are in neither."""

import pyarrow as pa

from chartsift.ehr.events import Events
from chartsift.ehr.groupings import IGNORED


def specimens(events: Events, name: str, other: bool = False) -> str:
    """SQL for the cultures with `grouped`, the kind of specimen, and `grew`, true for any organism."""
    grouped = events.grouped(name, "specimens", ("specimen", "NULL", "NULL"), other)
    grown = _not_ignored(events, name, "organism", "organisms")
    return f"(SELECT *, coalesce(organism IN (FROM {grown}), false) AS grew FROM {grouped})"


def growth(events: Events, name: str) -> str:
    """SQL for the cultures that grew something, with `grouped`, the kind of organism."""
    grouped = events.grouped(name, "organisms", ("coalesce(organism, 'no growth')", "NULL", "NULL"))
    clinical = _not_ignored(events, name, "specimen", "specimens")
    return f"(FROM {grouped} WHERE specimen IS NULL OR specimen IN (FROM {clinical}))"


def _not_ignored(events: Events, name: str, column: str, kind: str) -> str:
    values = events.rows(f"SELECT DISTINCT {column} FROM {events.table(name)} WHERE trim({column}) <> ''")
    return events.add_rows(
        (row for row in values if events.groupings.match(kind, row[0]) != [IGNORED]), value=pa.string()
    )

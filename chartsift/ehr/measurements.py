"""Lab results and vital signs as numbers in one unit a group. What cannot be read is reported."""

from functools import cache
from typing import NamedTuple

import pyarrow as pa

from chartsift.ehr.events import Events, key_of
from chartsift.ehr.groupings import IGNORED, Measure
from chartsift.ehr.results import read_results
from chartsift.rules.units import Units

_SCALES = pa.list_(pa.struct({"zero": pa.float64(), "factor": pa.float64()}))
_QUICK_TO_JOIN = 500_000  # results; with more, as where values are not rounded, the join is made once
_ANY_VALUE = (-1e300, 1e300)
# Rounded, so that 100.4 Fahrenheit is exactly 38.
_SCALED = "round((written - {0}.zero) * {0}.factor, 6)"
_CONVERTED = f"""CASE
    WHEN {_SCALED.format("ways[1]")} BETWEEN lowest AND highest THEN {_SCALED.format("ways[1]")}
    ELSE [{_SCALED.format("way")} FOR way IN ways IF {_SCALED.format("way")} BETWEEN lowest AND highest][1]
    END"""


class MeasurementQuery(NamedTuple):
    sql: str  # patient_id, time, stored_time, grouped, number
    groups: list[str]  # those that the table holds


class _Kind(NamedTuple):
    """Rows with the same name, code, specimen and unit, in one of their groups."""

    key: str
    group: str
    measure: Measure
    unit: str | None


def readings(events: Events, name: str) -> MeasurementQuery:
    """A table of measurements, as numbers. Each distinct result is converted once.

    "<0.5" is read as 0.5. A value without a unit is taken in the group's own unit, or else in another
    that makes it plausible: a temperature of 101.3 is in Fahrenheit.
    """
    if (name, "readings") not in events.made:
        events.need_one_of(name, "name", "code")
        events.made[name, "readings"] = _read(events, name)
    return events.made[name, "readings"]


def _read(events: Events, name: str) -> MeasurementQuery:
    key = key_of("name", "code", "specimen", "unit")
    results = events.results(name)
    units = Units(events.groupings.unit_words)
    kinds = _kinds(events, name, results, key, units)
    described = events.add_rows(
        (
            (
                kind.key,
                number,
                kind.group,
                units.scales(kind.measure, kind.unit),
                *(kind.measure.plausible or _ANY_VALUE),
            )
            for number, kind in enumerate(kinds)
        ),
        key=pa.string(),
        kind=pa.int32(),
        grouped=pa.string(),
        scales=_SCALES,
        lowest=pa.float64(),
        highest=pa.float64(),
    )
    known = f"(FROM {results} JOIN {described} ON key = {key} WHERE value IS NOT NULL)"
    converted = events.store(f"""
        SELECT entry, times, grouped, {_CONVERTED} AS number FROM (
            SELECT *, coalesce(read, try_cast(value AS DOUBLE)) AS written, coalesce(own, scales) AS ways
            FROM {known} LEFT JOIN {_worded(events, name, known, kinds, units)} USING (kind, value))
        WHERE written IS NOT NULL""")
    implausible = events.rows(
        f"SELECT grouped, sum(times) FROM {converted} WHERE number IS NULL GROUP BY ALL"
    )
    events.report(name, "left out for an implausible value", implausible)
    held = {kind.group for kind in kinds}
    groups = [group for group in events.groupings.measurements if group in held]
    rows = f"""(
        SELECT patient_id, time, stored_time, grouped, number
        FROM {events.table(name)} JOIN {converted} USING (entry) WHERE number IS NOT NULL)"""
    [(distinct,)] = events.rows(f"SELECT count(*) FROM {converted}")
    return MeasurementQuery(events.store(rows) if distinct > _QUICK_TO_JOIN else rows, groups)


def _kinds(events: Events, name: str, results: str, key: str, units: Units) -> list[_Kind]:
    kinds, unknown, unconverted = [], [], []
    columns = "name, code, specimen, unit"
    for found, label, code, specimen, unit, count in events.rows(
        f"SELECT {key}, * FROM (SELECT {columns}, sum(times) FROM {results} GROUP BY ALL)"
    ):
        groups = events.groupings.match("measurements", label, code, specimen)
        if not groups:
            unknown.append((label or code or "(empty)", count))
        for group in set(groups) - {IGNORED}:
            if units.scales(measure := events.groupings.measurements[group], unit):
                kinds.append(_Kind(found, group, measure, unit))
            else:
                unconverted.append((f"{group} in {unit}", count))
    events.report(name, "in no group of measurements", unknown)
    events.report(name, "left out for an unknown unit", unconverted)
    return kinds


def _worded(events: Events, name: str, known: str, kinds: list[_Kind], units: Units) -> str:
    """A table of the results that are not plain numbers, each read once: `read`, and its `own` scales."""
    table, plain = events.tables[name], "try_cast(value AS DOUBLE) IS NOT NULL"
    counting = f"SELECT kind, value, sum(times) FROM {known} WHERE {{}} GROUP BY ALL"
    counted = events.rows(counting.format(f"NOT {plain}"))
    if table.spec.decimal == "comma" or any("," in value for _, value, _ in counted):
        counted += events.rows(counting.format(f"{plain} AND contains(value, '.')"))  # as in 1.250
    results = read_results({value for _, value, _ in counted}, table)
    rows, unread = [], []
    ways_of = cache(lambda number, unit: units.scales(kinds[number].measure, kinds[number].unit, unit))
    for number, value, count in counted:
        kind, result = kinds[number], results.get(value)
        if result and (ways := ways_of(number, result.unit)):
            second = result.second if kind.measure.after_slash else None
            rows.append((number, value, result.first if second is None else second, ways))
        else:
            unread.append((kind.group, count))  # the result itself may be free text, so it is never shown
    events.report(name, "left out for words in place of a number and its unit", unread)
    return events.add_rows(rows, kind=pa.int32(), value=pa.string(), read=pa.float64(), own=_SCALES)

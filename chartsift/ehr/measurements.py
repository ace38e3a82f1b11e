"""Lab results and vital signs as numbers in one unit a group. What cannot be read for certain is reported."""

import re
import unicodedata
from typing import NamedTuple

import pyarrow as pa

from chartsift.ehr.events import Events, key_of
from chartsift.ehr.groupings import IGNORED, Measure
from chartsift.ehr.sources import Table
from chartsift.errors import ChartsiftError
from chartsift.tables import numbers

_NUMBER = r"[-+]?(?:\d[\d.,]*\d|[.,]?\d+)(?:e[-+]?\d+)?"
_RESULT = re.compile(
    rf"\s*(?:[<>=≤≥~]+|less than|greater than)?\s*(?P<first>{_NUMBER})(?:\s*/\s*(?P<second>\d+))?\.?"
    r"\s*(?P<unit>.*?)(?:\s+(?-i:[HL]{1,2})|\s*\([HLA!]+\)|\s*[*!]+)?\s*",  # a closing flag for high or low
    re.IGNORECASE | re.DOTALL,
)


class Readings(NamedTuple):
    sql: str  # patient_id, time, stored_time, grouped, number
    groups: list[str]  # those that the table holds


def readings(events: Events, name: str) -> Readings:
    """A table of measurements, as numbers.

    "<0.5" is read as 0.5. A value without a unit is taken in the group's own unit, or else in another
    that makes it plausible: a temperature of 101.3 is in Fahrenheit.
    """
    if (name, "readings") not in events.made:
        events.need_one_of(name, "name", "code")
        events.made[name, "readings"] = _read(events, name)
    return events.made[name, "readings"]


def _read(events: Events, name: str) -> Readings:
    table, key = events.table(name), key_of("name", "code", "specimen", "unit")
    measures = events.groupings.groups("measurements")
    kinds, unknown = [], []
    for found, label, code, specimen, unit, count in events.rows(
        f"SELECT {key}, name, code, specimen, unit, count(*) FROM {table} GROUP BY ALL"
    ):
        groups = events.groupings.match("measurements", label, code, specimen)
        kinds += [
            (found, len(kinds) + at, group, unit) for at, group in enumerate(groups) if group != IGNORED
        ]
        if not groups:
            unknown.append((label or code or "(empty)", count))
    events.report(name, "are in no group of measurements", unknown)
    kinds_table = events.add_rows(
        kinds, key=pa.string(), kind=pa.int32(), grouped=pa.string(), stated=pa.string()
    )
    known = f"(SELECT * FROM {table} JOIN {kinds_table} ON key = {key} WHERE value IS NOT NULL)"

    # Results repeat, so each distinct one is read once, in Python.
    results = events.rows(f"SELECT kind, value, count(*) FROM {known} GROUP BY ALL")
    values = _numbers({value for _, value, _ in results}, events.tables[name])
    converted = []
    problems: dict[str, list[tuple[str, int]]] = {}
    for kind, value, count in results:
        _, _, group, unit = kinds[kind]
        try:
            converted.append((kind, value, _convert(value, unit, measures[group], values)))
        except _UnusableError as error:
            problems.setdefault(error.args[0], []).append((" in ".join([group, *error.args[1:]]), count))
    for problem, counts in sorted(problems.items()):
        events.report(name, f"{problem}, and are not used", counts)
    numbers_table = events.add_rows(converted, kind=pa.int32(), value=pa.string(), number=pa.float64())
    return Readings(
        f"(SELECT patient_id, time, stored_time, grouped, number FROM {known} JOIN {numbers_table} USING (kind, value))",
        [group for group in measures if any(group == kind[2] for kind in kinds)],
    )


class _UnusableError(Exception):
    """Why a result cannot be used. It never quotes the result, which may be free text."""


def _numbers(results: set[str], table: Table) -> dict[str, float]:
    """The value of each number in the results. Where 1,250 could be read two ways, the others decide."""
    matches = filter(None, map(_RESULT.fullmatch, results))
    written = sorted({text for match in matches for text in match.group("first", "second") if text})
    tidied, fits = numbers.readings(pa.array(written, pa.string()))
    values: dict[str, dict[str, float]] = {}
    for text, tidy, point, comma in zip(
        written, *(a.to_pylist() for a in (tidied, fits["point"], fits["comma"])), strict=True
    ):
        values[text] = {"point": float(tidy.replace(",", ""))} if point else {}
        values[text] |= {"comma": float(tidy.replace(".", "").replace(",", "."))} if comma else {}
    proven = {mark for ways in values.values() if len(ways) == 1 for mark in ways}
    mark = table.spec.decimal or (next(iter(proven)) if len(proven) == 1 else None)
    doubtful = [
        text for text, ways in values.items() if len(set(ways.values())) > 1 and ("," in text or proven)
    ]
    if doubtful and not mark:
        raise ChartsiftError(
            f'{table.where}: the mark in "{doubtful[0]}" may part thousands or decimals; '
            'give this table "decimal: point" or "decimal: comma" in the study'
        )
    return {
        text: ways.get(mark or "point", next(iter(ways.values()))) for text, ways in values.items() if ways
    }


def _plain_unit(unit: str) -> str:
    unit = (
        unicodedata.normalize("NFKC", unit.replace("º", "")).casefold().replace("μ", "u").replace("mcl", "ul")
    )
    return re.sub(r"^[x×]|degrees?|deg|[\s°^*\[\]{}]|(?<=10)e(?=\d)", "", unit.strip())


def _convert(value: str, unit: str | None, measure: Measure, values: dict[str, float]) -> float:
    result = _RESULT.fullmatch(value)
    number = values.get((measure.after_slash and result["second"]) or result["first"]) if result else None
    if result is None or number is None:
        raise _UnusableError("hold no number")
    units = {measure.unit: 1.0, **measure.units}
    for given, problem in (
        (unit, ("are in an unknown unit", unit)),
        (result["unit"], ("hold more than a number",)),
    ):
        if plain := _plain_unit(given or ""):
            units = {name: factor for name, factor in units.items() if _plain_unit(name) == plain}
            if not units:
                raise _UnusableError(*problem)
    lowest, highest = measure.plausible or (float("-inf"), float("inf"))
    for name, factor in units.items():
        # Rounded, so that 100.4 Fahrenheit is exactly 38.
        if lowest <= (converted := round((number - measure.zero_at.get(name, 0)) * factor, 6)) <= highest:
            return converted
    raise _UnusableError("hold an implausible value")

"""Reads the text of a result, such as "<0.5", "7,5 H" or "120/80", as numbers and a unit."""

import re
from collections.abc import Collection
from typing import NamedTuple

import pyarrow as pa

from chartsift.ehr.sources import Table
from chartsift.errors import ChartsiftError
from chartsift.rules.units import in_ordinary_characters
from chartsift.tables import numbers

_NUMBER = r"[-+]?(?:\d{1,3}(?:[ '’]\d{3})+(?![\d/])(?:[.,]\d+)?|\d[\d.,]*\d|[.,]?\d+)(?:e[-+]?\d+)?"
_RESULT = re.compile(
    rf"(?:[<>=≤≥~]+|less than|greater than)?\s*(?P<first>{_NUMBER})(?:\s*/\s*(?P<second>\d+))?\.?"
    r"(?P<unit>.*?)(?:\s(?-i:[HL]{1,2})|\([HLA!]+\)|[*!]{1,3})?",  # a closing flag for high or low
    re.IGNORECASE,
)
_LONGEST = 60  # anything longer is a comment


class NumericResult(NamedTuple):
    first: float
    second: float | None  # after a slash
    unit: str


def read_results(texts: Collection[str], table: Table) -> dict[str, NumericResult]:
    """Those of the texts that hold a number. Where 1,250 could be read two ways, the others decide."""
    matches = {
        text: found
        for text in texts
        if len(text) <= _LONGEST and (found := _RESULT.fullmatch(in_ordinary_characters(text)))
    }
    values = _values(sorted({match["first"] for match in matches.values()}), table)
    return {
        text: NumericResult(
            values[match["first"]], float(match["second"]) if match["second"] else None, match["unit"]
        )
        for text, match in matches.items()
        if match["first"] in values
    }


def _values(written: list[str], table: Table) -> dict[str, float]:
    tidied, fits = numbers.spelled_numbers(pa.array(written, pa.string()))
    columns = (column.to_pylist() for column in (tidied, fits["point"], fits["comma"]))
    values: dict[str, dict[str, float]] = {}
    for text, tidy, point, comma in zip(written, *columns, strict=True):
        values[text] = {"point": float(tidy.replace(",", ""))} if point else {}
        values[text] |= {"comma": float(tidy.replace(".", "").replace(",", "."))} if comma else {}
    proven = {mark for ways in values.values() if len(ways) == 1 for mark in ways}
    mark: str | None = table.spec.decimal or (min(proven) if len(proven) == 1 else None)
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

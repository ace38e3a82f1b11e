"""Reads the text of a result, such as "<0.5", "7,5 H" or "120/80", and the spelling of its unit."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

import pyarrow as pa

from chartsift.ehr.groupings import Measure
from chartsift.ehr.sources import Table
from chartsift.errors import ChartsiftError
from chartsift.tables import numbers

_NUMBER = r"[-+]?(?:\d{1,3}(?:[ '’]\d{3})+(?![\d/])(?:[.,]\d+)?|\d[\d.,]*\d|[.,]?\d+)(?:e[-+]?\d+)?"
_RESULT = re.compile(
    rf"(?:[<>=≤≥~]+|less than|greater than)?\s*(?P<first>{_NUMBER})(?:\s*/\s*(?P<second>\d+))?\.?"
    r"(?P<unit>.*?)(?:\s(?-i:[HL]{1,2})|\([HLA!]+\)|[*!]{1,3})?",  # a closing flag for high or low
    re.IGNORECASE,
)
_LONGEST = 60  # anything longer is a comment


class Result(NamedTuple):
    first: float
    second: float | None  # after a slash
    unit: str


def read_results(texts: Collection[str], table: Table) -> dict[str, Result]:
    """Those of the texts that hold a number. Where 1,250 could be read two ways, the others decide."""
    matches = {
        text: found for text in texts if len(text) <= _LONGEST and (found := _RESULT.fullmatch(_plain(text)))
    }
    values = _values(sorted({match["first"] for match in matches.values()}), table)
    return {
        text: Result(
            values[match["first"]], float(match["second"]) if match["second"] else None, match["unit"]
        )
        for text, match in matches.items()
        if match["first"] in values
    }


def _values(written: list[str], table: Table) -> dict[str, float]:
    tidied, fits = numbers.readings(pa.array(written, pa.string()))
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


def scales(measure: Measure, *stated: str | None) -> list[dict[str, float]]:
    """The ways to the measure's own unit that agree with each stated unit. Its own comes first."""
    spellings = {_plain_unit(unit) for unit in stated if unit} - {""}
    ways = [
        (measure.zero_at.get(name, 0), factor)
        for name, factor in {measure.unit: 1.0, **measure.units}.items()
        if spellings <= {_plain_unit(name)}
    ]
    return [{"zero": zero, "factor": factor} for zero, factor in dict.fromkeys(ways)]


def _plain(text: str) -> str:
    text = re.sub(r"(?<=\d)(?=[⁰¹²³⁴-⁹])", "^", text.replace("º", "°"))  # or 10³ would become 103
    return unicodedata.normalize("NFKC", text).strip()


def _plain_unit(unit: str) -> str:
    unit = _plain(unit).casefold().replace("μ", "u")
    unit = re.sub(r"mc(?=[lg]|mol)", "u", unit)
    return re.sub(r"^[x×]|degrees?|deg|[\s°^*\[\]{}]|(?<=10)e(?=\d)", "", unit)

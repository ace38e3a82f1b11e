"""Chooses a type for each column that no layout describes."""

import re
from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc

from chartsift.tables.chunks import Chunk
from chartsift.tables.conversion import Converter, one_array
from chartsift.tables.layout import PATIENT_ALIASES, Column, Kind, Layout, ReadOptions, name_key
from chartsift.tables.numbers import readings
from chartsift.tables.times import SPELLING
from chartsift.tables.values import without_blanks
from chartsift.tables.zones import Zones

_SPREADSHEET_ERROR = r"^#[^\s\d][^\s]{1,10}[!?]$"  # #DIV/0!, #NAME? and their translations
_ID_NAMES = {name_key(name) for name in ("patient_id", "note_id", "operation_id", *PATIENT_ALIASES)}


def infer_types(chunk: Chunk, options: ReadOptions, zones: Zones) -> Chunk:
    """Columns named as ids become text; in text files, the others take the type that all their cells fit."""
    columns = {name: one_array(chunk.table[name]) for name in chunk.table.column_names}
    kinds: dict[str, Kind] = {}
    for name, values in columns.items():
        if name_key(name) in _ID_NAMES or re.search(r"(?i:(^|[\W_])id|^unnamed_1)$|[a-z]I[dD]$", name):
            kinds[name] = "id"
        elif pa.types.is_timestamp(values.type) or pa.types.is_date(values.type):
            kinds[name] = "time"
        elif pa.types.is_string(values.type) and not chunk.typed:
            kinds[name], columns[name] = _kind_of(values)
    # Only these are converted, so that no two names can be taken for one another.
    described = Chunk(
        chunk.file, pa.table({n: columns[n] for n in kinds}), chunk.rows, chunk.problems, chunk.typed
    )
    layout = Layout("table", [Column(name, kind) for name, kind in kinds.items()])
    plain = options.model_copy(update={"columns": {}})
    converted = Converter(layout, plain, zones, lambda: iter([described])).convert(described).table
    for name, kind in kinds.items():
        columns[name] = converted[name]
        if kind == "number" and not columns[name].null_count:
            with suppress(pa.ArrowInvalid):  # it holds fractions
                columns[name] = columns[name].cast(pa.int64())
    return Chunk(chunk.file, pa.table(columns), chunk.rows, chunk.problems)


def _all(matches: pa.Array) -> bool:
    return pc.all(matches).as_py() is not False


def _kind_of(values: pa.Array) -> tuple[Kind, pa.Array]:
    with suppress(pa.ArrowInvalid):
        values[:100].cast(pa.float64())  # fails sooner than the whole would
        if _all(pc.invert(pc.is_inf(values.cast(pa.float64())))):
            return "text" if _are_codes(values) else "number", values
    # Most columns of words show it in their first rows.
    for spellings in (values[:100], values):
        spellings = without_blanks(spellings.unique()).drop_null()
        errors = pc.match_substring_regex(spellings, _SPREADSHEET_ERROR)
        if (kind := _kind_of_spellings(spellings.filter(pc.invert(errors)))) == "text":
            return kind, values
    if pc.any(errors).as_py():
        values = pc.if_else(pc.match_substring_regex(values, _SPREADSHEET_ERROR), None, values)
    return kind, values


def _are_codes(digits: pa.Array) -> bool:
    """Leading zeros, or more digits than a number can hold."""
    suspects = digits.filter(pc.or_(pc.starts_with(digits, "0"), pc.greater(pc.binary_length(digits), 15)))
    return bool(pc.any(pc.match_substring_regex(suspects, r"^0\d|^\d{16,}$")).as_py())


def _kind_of_spellings(spellings: pa.Array) -> Kind:
    if _all(pc.or_(*readings(spellings)[1].values())):
        return "text" if _are_codes(spellings) else "number"
    lower = pc.utf8_lower(spellings)
    if _all(pc.is_in(lower, pa.array(["true", "false"]))):
        return "flag"
    dated = pc.match_substring_regex(lower, r"(19|2[0-2])\d\d|^\d\d?/\d\d?/\d\d\b|^\d\d?-[a-z]{3}-\d\d\b")
    return "time" if _all(dated) and _all(pc.match_substring_regex(lower, SPELLING)) else "text"

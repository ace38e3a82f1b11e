"""Chooses a type for each column that no layout describes."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.tables.chunks import Chunk, holds, raw_text
from chartsift.tables.conversion import Converter, one_array
from chartsift.tables.date_parts import SPELLING
from chartsift.tables.layout import PATIENT_ALIASES, Column, Kind, Layout, ReadOptions, name_key
from chartsift.tables.numbers import spelled_numbers
from chartsift.tables.values import plainly_cast, without_blanks
from chartsift.tables.zones import Zones

_SPREADSHEET_ERROR = r"^#[^\s\d][^\s]{1,10}[!?]$"  # #DIV/0!, #NAME? and their translations
_ID_NAMES = {name_key(name) for name in ("patient_id", "note_id", "operation_id", *PATIENT_ALIASES)}


def infer_types(chunk: Chunk, options: ReadOptions, zones: Zones) -> Chunk:
    """Columns named as ids become text; in text files, the others take the type that all their cells fit."""
    columns = dict(zip(chunk.table.column_names, map(one_array, chunk.table.columns), strict=True))
    kinds: dict[str, Kind] = {}
    numbers = {}
    for name, values in columns.items():
        if name_key(name) in _ID_NAMES or re.search(r"(?i:(^|[\W_])id|^unnamed_1)$|[a-z]I[dD]$", name):
            kinds[name] = "id"
        elif pa.types.is_timestamp(values.type) or pa.types.is_date(values.type):
            kinds[name] = "time"
        elif pa.types.is_string(values.type) and not chunk.typed:
            if (plain := _plain_numbers(values)) is not None:
                numbers[name] = plain
            else:
                kinds[name], columns[name] = _kind_of(values)
    if options.decimal == "comma" or any(kinds[n] == "number" and holds(columns[n], b",") for n in kinds):
        kinds |= dict.fromkeys(numbers, "number")  # 1.234 is now in doubt
    described = replace(chunk, table=pa.table({name: columns[name] for name in kinds}))
    layout = Layout("table", [Column(name, kind) for name, kind in kinds.items()])
    unmapped = options.model_copy(update={"columns": {}})
    converted = Converter(layout, unmapped, zones, lambda: iter([described])).convert(described).table
    for name, kind in kinds.items():
        (numbers if kind == "number" else columns)[name] = one_array(converted[name])
    for name, values in numbers.items():
        whole = None if values.null_count else plainly_cast(values, pa.int64())
        columns[name] = values if whole is None else whole
    return replace(chunk, table=pa.table(columns))


def _plain_numbers(texts: pa.Array) -> pa.Array | None:
    """The quick case: no leading zeros, and no more digits than a number can hold."""
    if (numbers := plainly_cast(texts, pa.float64())) is None:
        return None
    sizes = np.abs(numbers.to_numpy(zero_copy_only=False))
    data, edges = raw_text(texts)
    padded = data[edges[:-1][sizes >= 1]] == ord("0")
    return None if padded.any() or (sizes >= 1e15).any() else numbers


def _all(matches: pa.Array) -> bool:
    return pc.all(matches).as_py() is not False


def _kind_of(values: pa.Array) -> tuple[Kind, pa.Array]:
    # Most columns of words show it in their first rows.
    for spellings in (values[:100], values):
        spellings = without_blanks(spellings.unique()).drop_null()
        errors = pc.match_substring_regex(spellings, _SPREADSHEET_ERROR)
        if (kind := _kind_of_spellings(spellings.filter(pc.invert(errors)))) == "text":
            return kind, values
    if pc.any(errors).as_py():
        values = pc.if_else(pc.match_substring_regex(values, _SPREADSHEET_ERROR), None, values)
    return kind, values


def _kind_of_spellings(spellings: pa.Array) -> Kind:
    if _all(pc.or_(*spelled_numbers(spellings)[1].values())):
        codes = pc.match_substring_regex(spellings, r"^0\d|^\d{16,}$")
        return "text" if pc.any(codes).as_py() else "number"
    lower = pc.utf8_lower(spellings)
    if _all(pc.is_in(lower, pa.array(["true", "false"]))):
        return "flag"
    dated = pc.match_substring_regex(lower, r"(19|2[0-2])\d\d|^\d\d?/\d\d?/\d\d\b|^\d\d?-[a-z]{3}-\d\d\b")
    return "time" if _all(dated) and _all(pc.match_substring_regex(lower, SPELLING)) else "text"

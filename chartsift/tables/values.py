"""Reads text and yes-or-no columns, whatever type the source gave them."""

from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.tables.chunks import Chunk, as_mask, holds, raw_text, text_array
from chartsift.tables.decoding import KEEP_BAD_BYTES, decode

_NULLS = ["", "NULL", "\\N"]  # as databases export them
_BLANKS = [*["na", "n/a", "nan", "nat", "null", "none", "\\n", ".", "-", "--", "?", "??", "#n/a", "<na>"], ""]
TRUE = ["1", "1.0", "1,0", "true", "t", "yes", "y", "positive", "pos"]
FALSE = ["0", "0.0", "0,0", "false", "f", "no", "n", "negative", "neg"]


def as_text(values: pa.Array, chunk: Chunk) -> pa.Array:
    kind = values.type
    if pa.types.is_floating(kind):
        # A column of whole numbers turns to floats as soon as it has a gap.
        values = pc.if_else(pc.is_nan(values), None, values.cast(pa.float64()))
        whole = pc.and_(pc.equal(pc.floor(values), values), pc.less(pc.abs(values), 2.0**53))
        return pc.coalesce(
            pc.if_else(whole, values, None).cast(pa.int64()).cast(pa.string()), values.cast(pa.string())
        )
    if pa.types.is_binary(kind) or pa.types.is_large_binary(kind):
        return text_array([value and decode(value) for value in values.to_pylist()], chunk.problems)
    if pa.types.is_nested(kind) or isinstance(kind, pa.BaseExtensionType):
        return pa.array([None if value is None else str(value) for value in values.to_pylist()], pa.string())
    # A slice is copied first: its place in a column of over 2 GB would not fit.
    texts = (pa.concat_arrays([values]) if values.offset else values).cast(pa.string())
    if chunk.typed:
        try:
            texts.validate(full=True)
        except pa.ArrowInvalid:
            cells = texts.cast(pa.binary()).to_pylist()
            return text_array([cell and cell.decode(errors=KEEP_BAD_BYTES) for cell in cells], chunk.problems)
    return texts


def plainly_cast(texts: pa.Array, kind: pa.DataType) -> pa.Array | None:
    """The texts as numbers or times if all are spelled in the standard way, which is the quick case."""
    try:
        texts[:50].cast(kind)  # a cast is slow to fail on many values
        return texts.cast(kind)
    except pa.ArrowInvalid:
        return None


def null_where(values: pa.Array, blank: pa.Array) -> pa.Array:
    return pc.if_else(blank, None, values) if pc.any(blank).as_py() else values


def without_blanks(texts: pa.Array) -> pa.Array:
    """Trimmed, with null for the ways in which people and programs say that a value is missing."""
    texts = pc.utf8_trim_whitespace(texts)
    return null_where(texts, pc.is_in(pc.ascii_lower(texts), pa.array(_BLANKS)))


def distinct_values(texts: pa.Array) -> pa.DictionaryArray:
    """The texts without blanks, so that each spelling is looked at once however often it comes."""
    encoded = texts.dictionary_encode()
    tidied = without_blanks(encoded.dictionary)
    if tidied.equals(encoded.dictionary):
        return encoded
    return tidied.take(encoded.indices).dictionary_encode()


def read_text(values: pa.Array, chunk: Chunk) -> pa.Array:
    """A short text, such as a code or a name: trimmed, and without the mark that guards a formula."""
    texts = as_text(values, chunk)
    data, edges = raw_text(texts)
    if len(data):
        # The first and the last bytes show that most columns need neither.
        ends = data.take(np.concatenate([edges[:-1], edges[1:] - 1]), mode="clip")
        if ends.min() <= ord(" ") or ends.max() > ord("~"):
            texts = pc.utf8_trim_whitespace(texts)
        if not chunk.typed and holds(texts, b"'"):
            texts = pc.replace_substring_regex(texts, r"^'('*[-=+@])", r"\1")
    return _without_nulls(texts)


def read_prose(values: pa.Array, chunk: Chunk) -> pa.Array:
    """A note, which is not trimmed, because offsets index it."""
    return _without_nulls(as_text(values, chunk))


def _without_nulls(texts: pa.Array) -> pa.Array:
    if len(texts) and np.diff(raw_text(texts)[1]).min() > max(map(len, _NULLS)):
        return texts
    return null_where(texts, reduce(pc.or_, (pc.equal(texts, null) for null in _NULLS)))


def is_blank(values: pa.Array | pa.ChunkedArray) -> np.ndarray:
    if pa.types.is_string(values.type):
        return as_mask(pc.or_(pc.utf8_is_space(values), pc.equal(values, "")).fill_null(True))
    return as_mask(values.is_null())


def read_flags(values: pa.Array, chunk: Chunk, name: str) -> pa.Array:
    if pa.types.is_boolean(values.type):
        return values
    texts = without_blanks(as_text(values, chunk))
    true, false = (pc.is_in(pc.ascii_lower(texts), pa.array(words)) for words in (TRUE, FALSE))
    known = pc.or_(true, false)
    cause = f'"{name}": {{}} is neither yes nor no; write 1 or 0, true or false, yes or no'
    chunk.report(pc.and_not(texts.is_valid(), known), cause, texts)
    return pc.if_else(known, true, None)

"""Takes notes as a program holds them, and gives their ids back in the types that the program used.

Inside a run every id is text, so that tables from different systems can be joined.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.errors import ChartsiftError
from chartsift.tables import Layout, ReadOptions, match_ids
from chartsift.tables.chunks import Chunk
from chartsift.tables.frames import as_arrow, with_named_index
from chartsift.tables.ids import read_ids
from chartsift.tables.layout import match_columns


def texts_as_table(notes: Any) -> Any:
    """Turn a list or Series of texts into a table, with its positions or index as ids. Leave all else."""
    if not isinstance(
        notes, list | tuple | np.ndarray | pd.Series | pd.Index | pd.api.extensions.ExtensionArray
    ):
        return notes
    texts = notes if isinstance(notes, pd.Series) else pd.Series(list(notes), dtype=object)
    given = texts.dropna()
    for text in given:
        if not isinstance(text, str | bytes):
            raise ChartsiftError(
                f"notes: a list or Series should hold texts, not {type(text).__name__} values"
            )
    if len(given) and all(map(os.path.isfile, given)):
        raise ChartsiftError(
            'notes: these are names of files; give their folder, or a pattern such as "*.csv"'
        )
    if isinstance(texts.index, pd.MultiIndex):  # its levels are columns, such as patient_id and note_id
        return texts.to_frame("text")
    if not texts.index.is_unique:
        raise ChartsiftError(
            "notes: the index gives each text its id, but has repeats; use reset_index(drop=True)"
        )
    return pd.DataFrame({"note_id": texts.index, "text": texts.array})


def id_columns(source: Any, layout: Layout, options: ReadOptions) -> dict[str, pd.Series]:
    """The id columns of a table in memory, under our names for them. A file or a database gives none."""
    if isinstance(source, pd.DataFrame):
        source = with_named_index(source)
        names = list(map(str, source.columns))
    elif isinstance(source, pa.Table | pa.RecordBatch):
        names = source.schema.names
    else:
        return {}
    ids = [column.name for column in layout.columns if column.kind == "id"]
    found = match_columns(names, layout, options)
    places = {name: found[name][0] for name in ids if name in found}
    if isinstance(source, pd.DataFrame):
        return {name: source.iloc[:, place] for name, place in places.items()}
    columns = {name: source.column(place) for name, place in places.items()}
    # pandas would turn whole numbers with gaps into floats, which lose the digits of long ids.
    return {
        name: column.to_pandas(types_mapper=pd.ArrowDtype if column.null_count else None)
        for name, column in columns.items()
    }


class CallerIds:
    """The values of one kind of id as the caller has them, each found by the text that it was read as."""

    def __init__(self, columns: Sequence[pd.Series]) -> None:
        """The first column sets the type. Any others supply the ids that it lacks."""
        self._values, self._others = columns[0].dropna().drop_duplicates(), columns[1:]
        table = as_arrow(self._values.to_frame("id"))
        values = table["id"].combine_chunks()
        values = values.dictionary_decode() if pa.types.is_dictionary(values.type) else values
        self._texts = read_ids(values, Chunk("", table, np.arange(len(table)), typed=True), "id")
        is_plain = pd.api.types.infer_dtype(self._values) == "string"
        self._is_unchanged = is_plain and self._texts.equals(values.cast(self._texts.type))

    def restore(self, ids: pd.Series) -> pd.Series:
        """A result's column with the caller's values. It stays text if their type cannot hold it all."""
        if self._is_unchanged:
            return ids
        texts = pa.array(ids, pa.string(), from_pandas=True)
        places = pc.index_in(texts, self._texts)
        if places.null_count > texts.null_count:  # a run gives 007 for the operations' 7, if the notes do
            spellings = match_ids(ids.dropna(), self._texts.drop_null().to_pylist())
            places = pc.index_in(pa.array(ids.replace(spellings), pa.string(), from_pandas=True), self._texts)
        places = pc.if_else(texts.is_valid(), places, None)
        if places.null_count > texts.null_count:
            return self._with_others(ids)
        values = self._values.convert_dtypes() if places.null_count else self._values
        taken = values.array.take(places.fill_null(-1).to_numpy(zero_copy_only=False), allow_fill=True)
        return pd.Series(taken, index=ids.index, dtype=values.dtype)

    def _with_others(self, ids: pd.Series) -> pd.Series:
        if self._others:
            known = pd.Series(self._values.tolist()) if self._values.dtype == "category" else self._values
            with suppress(ValueError, TypeError, OverflowError):
                others = [column.dropna().astype(known.dtype) for column in self._others]
                return CallerIds([pd.concat([known, *others])]).restore(ids)
        return ids


def with_caller_ids(tables: Sequence[pd.DataFrame], *sources: dict[str, pd.Series]) -> None:
    """Put the caller's ids into these tables. `sources` come from `id_columns`, the deciding one first."""
    for name in {name for source in sources for name in source}:
        ids = CallerIds([source[name] for source in sources if name in source])
        for table in tables:
            if name in table:
                table[name] = ids.restore(table[name])

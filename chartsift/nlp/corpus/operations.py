"""Reads a run's operations, and labels them from its documents in bounded memory."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.collector import collector_paused
from chartsift.errors import ChartsiftError
from chartsift.nlp.episodes import decide_episodes, document_columns
from chartsift.rules.loading import Pack
from chartsift.tables import OPERATIONS, ReadOptions, Zones, match_ids, read_table
from chartsift.tables.layout import PATIENT_ALIASES

_DOCUMENTS_AT_ONCE = 400_000
_EMPTY_TABLES: dict[str, pd.DataFrame] = {}  # by the pack's digest: making one takes longer than a short run


def read_operations(
    pack: Pack, source: Any, options: ReadOptions, zones: Zones, query: str | None = None
) -> pd.DataFrame:
    """`options` are those of the notes, whose sheet and query cannot be the operations' too."""
    if not pack.episodes:
        raise ChartsiftError(f'the pack "{pack.name}" has no episodes rule, so it cannot label operations')
    own = [column.name for column in OPERATIONS.columns]
    columns = {ours: theirs for ours, theirs in options.columns.items() if ours in own}
    if "patient_id" in columns:  # the other name may be the notes' alone
        columns["patient_id"] = "|".join([columns["patient_id"], "patient_id", *PATIENT_ALIASES])
    options = options.model_copy(update={"columns": columns, "query": query, "sheet": None})
    return read_table(source, OPERATIONS, options, zones)


class Episodes(NamedTuple):
    table: pd.DataFrame
    operations: pd.DataFrame | None  # with any leading zeros that the notes show the patients' ids to have
    without_notes: int  # operations whose patient has no note at all


def label_operations(
    pack: Pack, documents: Callable[[], Iterable[pa.Table]], operations: pd.DataFrame | None
) -> Episodes:
    """Decides a share of the patients at a time, so `documents` is asked for its tables several times."""
    if operations is None:
        return Episodes(no_episodes(pack, next(iter(documents()))), None, 0)
    patients: set[str] = set()
    count = 0
    for table in documents():
        patients.update(table["patient_id"].unique().to_pylist())
        count += len(table)
    operations, in_notes = align_patients(operations, patients)
    shares = count // _DOCUMENTS_AT_ONCE + 1
    share_of = pd.factorize(in_notes)[0] % shares
    tables = [
        decide_share(pack, documents(), operations[share_of == share], in_notes[share_of == share].tolist())
        for share in range(shares)
    ]
    order = ["topic", "patient_id", "operation_time", "operation_id"]
    episodes = pd.concat(tables).sort_values(order, ignore_index=True)
    return Episodes(episodes, operations, int((~in_notes.isin(patients)).sum()))


def align_patients(operations: pd.DataFrame, patients: Iterable[str]) -> tuple[pd.DataFrame, pd.Series]:
    """The operations, with any leading zeros that they lost, and their patients as the notes have them."""
    ids = operations["patient_id"]
    spellings = match_ids(ids.tolist(), patients)
    in_notes = ids.map(lambda patient: spellings.get(patient, patient)).astype(ids.dtype)
    return operations.assign(patient_id=ids.where(ids.str.len() >= in_notes.str.len(), in_notes)), in_notes


@collector_paused()
def decide_share(
    pack: Pack, documents: Iterable[pa.Table], operations: pd.DataFrame, in_notes: list[str]
) -> pd.DataFrame:
    """The episodes of some patients, from tables that may hold the documents of others too."""
    theirs, ours = pa.array(in_notes, pa.string()), pa.array(operations["patient_id"].tolist(), pa.string())
    needed = document_columns(pack)
    table = pa.concat_tables(
        part.select(needed).filter(pc.is_in(part["patient_id"], theirs)) for part in documents
    )
    patients = ours.take(pc.index_in(table["patient_id"], theirs))
    table = table.drop_columns("patient_id").append_column("patient_id", patients)
    return decide_episodes(pack, table.to_pandas(), operations)


def no_episodes(pack: Pack, documents: pa.Table) -> pd.DataFrame:
    """The columns of the episodes table, without rows."""
    if pack.digest not in _EMPTY_TABLES:
        _EMPTY_TABLES[pack.digest] = _empty_table(pack, documents)
    return _EMPTY_TABLES[pack.digest].copy()


def _empty_table(pack: Pack, documents: pa.Table) -> pd.DataFrame:
    names = {"patient_id": pa.string(), "operation_id": pa.string(), "operation_time": pa.timestamp("us")}
    operations = pa.schema(names).empty_table().to_pandas()
    if not pack.episodes:
        return operations.assign(topic=operations["patient_id"], label=operations["patient_id"])
    return decide_episodes(pack, documents[:0].to_pandas(), operations)

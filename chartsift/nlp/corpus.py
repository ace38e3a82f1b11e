"""Runs a pack over a corpus: as a stream of tables, or into DataFrames."""

import warnings
from collections.abc import Callable, Generator, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.errors import ChartsiftError
from chartsift.nlp.batches import NoteTables
from chartsift.nlp.episodes import decide_episodes, document_columns
from chartsift.nlp.intake import Batch, note_batches, notes_layout
from chartsift.nlp.workers import BATCH_BYTES, EngineChoice, read_batches
from chartsift.rules.loading import Pack, load_pack
from chartsift.tables import OPERATIONS, ReadOptions, Zones, match_ids, read_table
from chartsift.tables.reading import to_frame

_DOCUMENTS_AT_ONCE = 400_000


class Result(NamedTuple):
    mentions: pd.DataFrame
    documents: pd.DataFrame
    episodes: pd.DataFrame  # empty without operations
    errors: pd.DataFrame  # the notes that could not be read, each with its row and the cause


def run(
    notes: Any,
    rules: str | Path | Pack = "ssi",
    operations: Any = None,
    jobs: int | None = None,
    *,
    engine: str = "chartsift",
    options: ReadOptions | None = None,
) -> Result:
    """Find mentions in the notes, label each note and, given operations, label each of those.

    `notes` and `operations` are DataFrames or paths. The result is held in memory; for millions of
    notes use the `chartsift run` command, which streams to disk and resumes.
    """
    pack, zones = load_pack(rules), Zones()
    if operations is not None:
        operations = read_operations(pack, operations, options or ReadOptions(), zones)
    stream = read_corpus(
        notes, pack, jobs, engine=engine, options=options, zones=zones, for_episodes=operations is not None
    )
    mentions, documents, errors = map(pa.concat_tables, zip(*(tables for _, tables in stream), strict=True))
    episodes = label_operations(pack, lambda: [documents], operations).table
    if len(errors):
        warnings.warn(f"{len(errors):,} of the notes could not be read; see .errors", stacklevel=2)
    return Result(to_frame(mentions), to_frame(documents), episodes, to_frame(errors))


def read_corpus(
    notes: Any,
    rules: str | Path | Pack = "ssi",
    jobs: int | None = None,
    *,
    engine: str = "chartsift",
    options: ReadOptions | None = None,
    zones: Zones | None = None,
    for_episodes: bool = False,
    saved: Callable[[Batch], NoteTables | None] = lambda batch: None,
) -> Generator[tuple[Batch, NoteTables], None, None]:
    """One or more batches of notes in the source's order, each with its Arrow tables, in flat memory.

    With `for_episodes`, a note without a patient or a time is an error.
    """
    choice = EngineChoice(load_pack(rules), engine)
    layout = notes_layout(for_episodes)
    batches = note_batches(notes, layout, options or ReadOptions(), zones or Zones(), BATCH_BYTES[engine])
    for batch, tables in read_batches(batches, choice, jobs, saved):
        yield batch, tables._replace(errors=batch.errors(tables.errors))


def read_operations(
    pack: Pack, source: Any, options: ReadOptions, zones: Zones, query: str | None = None
) -> pd.DataFrame:
    """`options` are those of the notes, whose sheet and query cannot be the operations' too."""
    if not pack.episodes:
        raise ChartsiftError(f'the pack "{pack.name}" has no episodes rule, so it cannot label operations')
    return read_table(source, OPERATIONS, options.model_copy(update={"query": query, "sheet": None}), zones)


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
    spellings = match_ids(operations["patient_id"], patients)
    in_notes = operations["patient_id"].map(lambda patient: spellings.get(patient, patient))
    longest = operations["patient_id"].map(lambda patient: max(patient, spellings.get(patient, ""), key=len))
    operations = operations.assign(patient_id=longest.astype(operations["patient_id"].dtype))
    shares = count // _DOCUMENTS_AT_ONCE + 1
    share_of = pd.factorize(in_notes)[0] % shares
    tables = []
    for share in range(shares):
        chosen = share_of == share
        theirs, ours = (pa.array(ids[chosen].tolist(), pa.string()) for ids in (in_notes, longest))
        table = pa.concat_tables(
            table.select(document_columns(pack)).filter(pc.is_in(table["patient_id"], theirs))
            for table in documents()
        )
        named = ours.take(pc.index_in(table["patient_id"], theirs))
        table = table.drop_columns("patient_id").append_column("patient_id", named)
        tables.append(decide_episodes(pack, table.to_pandas(), operations[chosen]))
    order = ["topic", "patient_id", "operation_time", "operation_id"]
    episodes = pd.concat(tables).sort_values(order, ignore_index=True)
    return Episodes(episodes, operations, int((~in_notes.isin(patients)).sum()))


def no_episodes(pack: Pack, documents: pa.Table) -> pd.DataFrame:
    """The columns of the episodes table, without rows."""
    names = {"patient_id": pa.string(), "operation_id": pa.string(), "operation_time": pa.timestamp("us")}
    operations = pa.schema(names).empty_table().to_pandas()
    if not pack.episodes:
        return operations.assign(topic=operations["patient_id"], label=operations["patient_id"])
    return decide_episodes(pack, documents[:0].to_pandas(), operations)

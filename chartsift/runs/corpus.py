"""Runs a pack over a corpus: as a stream of tables, or into DataFrames."""

import warnings
from collections.abc import Callable, Generator, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa

from chartsift.ehr.layouts import STORED
from chartsift.ehr.sources import TableSpec
from chartsift.episodes.operations import label_operations, read_operations
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.nlp.note_tables import NoteTables
from chartsift.nlp.stages import StageSource, user_stages
from chartsift.rules.loading import Pack, load_pack
from chartsift.runs.event_tables import given_tables, options_of_notes
from chartsift.runs.intake import NoteBatch, note_batches, notes_layout
from chartsift.runs.workers import BATCH_BYTES, EngineChoice, read_batches
from chartsift.tables import OPERATIONS, Layout, ReadOptions, Zones
from chartsift.tables.layout import PROCEDURE_DETAILS
from chartsift.tables.notes import LINE
from chartsift.tables.readers import to_frame
from chartsift.tables.versions import VERSION_COLUMNS


class Result(NamedTuple):
    mentions: pd.DataFrame
    documents: pd.DataFrame
    episodes: pd.DataFrame  # empty without operations
    errors: pd.DataFrame  # the notes that could not be read, each with its row and the cause
    evidence: pd.DataFrame  # the facts behind the labels, each with the operation that it counts for
    remarks: list[str]  # on values of the tables that could not be used, and on tables that were not
    passages: pd.DataFrame  # the templates that were learned, and the shared words that flag most operations
    unattributed: pd.DataFrame  # the positive notes that count for no operation


def run(
    notes: Any,
    rules: str | Path | Pack = "ssi",
    operations: Any = None,
    jobs: int | None = None,
    *,
    engine: str = "chartsift",
    options: ReadOptions | None = None,
    tables: Mapping[str, Any] | None = None,
    stages: Iterable[StageSource] = (),
) -> Result:
    """Find mentions in the notes, label each note and, given operations, label each of those.

    `notes`, `operations` and the `tables`, such as {"cultures": frame}, are DataFrames or paths. `notes` is
    None where there are none. The result is held in memory; for millions of notes use the `chartsift run`
    command, which streams to disk and resumes. `stages` are your own functions or models, which add or
    change mentions before the mention rules run.
    """
    pack, zones, options = load_pack(rules), Zones(), options or ReadOptions()
    given, options = given_tables(tables, options, operations), options_of_notes(options, tables or ())
    if operations is not None:
        operations = read_operations(pack, operations, options, zones)
    events = given.read(operations, zones)
    stream = read_corpus(
        notes,
        pack,
        jobs,
        engine=engine,
        stages=stages,
        options=options,
        zones=zones,
        for_episodes=operations is not None,
    )
    mentions, documents, errors, found = map(pa.concat_tables, zip(*(own for _, own in stream), strict=True))
    evidence: list[pa.Table] = []
    labelled = label_operations(pack, lambda: [found], operations, evidence.append, events.rows)
    if len(errors):
        warnings.warn(f"{len(errors):,} of the notes could not be read; see .errors", stacklevel=2)
    return Result(
        to_frame(mentions),
        to_frame(documents),
        labelled.episodes,
        to_frame(errors),
        to_frame(pa.concat_tables(evidence)),
        events.remarks,
        to_frame(labelled.passages),
        to_frame(labelled.unattributed),
    )


def read_corpus(
    notes: Any,
    rules: str | Path | Pack = "ssi",
    jobs: int | None = None,
    *,
    engine: str = "chartsift",
    options: ReadOptions | None = None,
    zones: Zones | None = None,
    for_episodes: bool = False,
    stages: Iterable[StageSource] = (),
    saved: Callable[[NoteBatch], NoteTables | None] = lambda batch: None,
) -> Generator[tuple[NoteBatch, NoteTables], None, None]:
    """One or more batches of notes in the source's order, each with its Arrow tables, in flat memory.

    With `for_episodes`, a note without a patient or a time is an error, and each note has a record among
    the evidence.
    """
    choice = EngineChoice(load_pack(rules), engine, user_stages(stages))
    layout = notes_layout(for_episodes)
    check_column_names(options, layout)
    batches = note_batches(notes, layout, options or ReadOptions(), zones or Zones(), BATCH_BYTES[engine])
    for batch, tables in read_batches(batches, choice, jobs, saved):
        yield batch, batch.completed(tables, for_episodes)


def check_column_names(options: ReadOptions | None, layout: Layout) -> None:
    """Refuse a name for a column that a run does not read."""
    columns = (*layout.columns, LINE, *VERSION_COLUMNS, *OPERATIONS.columns, *PROCEDURE_DETAILS.columns)
    known = [column.name for column in columns]
    known += [STORED.name, *options.keep, *options.drop] if isinstance(options, TableSpec) else [STORED.name]
    if unknown := [ours for ours in (options.columns if options else ()) if ours not in known]:
        raise ChartsiftError(
            *(f'--column: no column "{ours}" is read{did_you_mean(ours, known)}' for ours in unknown)
        )

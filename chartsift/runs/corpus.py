"""Runs a pack over a corpus: as a stream of tables, or into DataFrames."""

import warnings
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import Any, TypeAlias

import pandas as pd
import pyarrow as pa

from chartsift.ehr.layouts import STORED
from chartsift.ehr.sources import TableSpec
from chartsift.episodes.operations import label_operations, options_of_operations, read_operations
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.nlp.note_tables import NoteTables
from chartsift.nlp.stages import StageSource, user_stages
from chartsift.rules.loading import PackSource, load_pack
from chartsift.runs.caller_ids import id_columns, texts_as_table, with_caller_ids
from chartsift.runs.event_tables import given_tables, options_of_notes
from chartsift.runs.intake import NoteBatch, note_batches, notes_layout
from chartsift.runs.omop import note_nlp
from chartsift.runs.workers import BATCH_BYTES, EngineChoice, call_in_order, read_batches
from chartsift.tables import NOTES, OPERATIONS, Layout, ReadOptions, Zones
from chartsift.tables.layout import PROCEDURE_DETAILS
from chartsift.tables.notes import LINE
from chartsift.tables.readers import to_frame
from chartsift.tables.versions import VERSION_COLUMNS

TableInput: TypeAlias = str | PathLike[str] | pd.DataFrame | pa.Table


@dataclass(frozen=True, repr=False, eq=False)
class RunResult:
    """The tables that `run` gives, as DataFrames.

    `note_id`, `patient_id` and `operation_id` have the type that they had in the caller's DataFrames, so
    the tables can be merged with those. Ids from a file are text, and so is `source_id` in the evidence.

    Attributes:
        mentions: A row for each mention, with its offsets, concept, section and context.
        documents: A row for each note and topic, with its label and the rule that gave it.
        episodes: A row for each operation and topic, with its label. It is empty without operations.
        errors: The notes that could not be read, each with its row and the cause.
        evidence: The facts behind the labels, each with the operation that it counts for.
        passages: The templates that were learned, and the shared words that flag the most operations.
        unattributed: The positive notes that count for no operation.
        note_nlp: The mentions as OMOP's NOTE_NLP table after `omop=True`, and otherwise None.
        remarks: Sentences on the further tables, or values in them, that could not be used.
    """

    mentions: pd.DataFrame
    documents: pd.DataFrame
    episodes: pd.DataFrame
    errors: pd.DataFrame
    evidence: pd.DataFrame
    passages: pd.DataFrame
    unattributed: pd.DataFrame
    note_nlp: pd.DataFrame | None
    remarks: list[str]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Each table by its name, for saving or comparing them all."""
        return {name: table for name, table in vars(self).items() if isinstance(table, pd.DataFrame)}

    def __repr__(self) -> str:
        sizes = [f"{name} {len(table):,}" for name, table in self.tables.items()]
        return f"<RunResult: {', '.join(sizes)}, remarks {len(self.remarks)}>"


def run(
    notes: TableInput | Sequence[str | None] | pd.Series | None,
    rules: PackSource = "ssi",
    operations: TableInput | None = None,
    jobs: int | None = None,
    *,
    engine: str = "chartsift",
    options: ReadOptions | None = None,
    tables: Mapping[str, TableInput] | None = None,
    stages: Iterable[StageSource] = (),
    omop: bool = False,
) -> RunResult:
    """Find mentions in the notes, label each note and, given operations, label each of those.

    The result is held in memory. For millions of notes use the `chartsift run` command, which streams to
    disk and resumes.

    Args:
        notes: A DataFrame, a path, or a list or Series of texts. A list's `note_id` is the position, from 0,
            and a Series' is its index. None labels the operations from `tables` alone.
        rules: A shipped pack's name, the path of your own, a dict, or a loaded pack.
        operations: A table of operations to label. Every note then needs a patient and a time.
        jobs: The most cores to use. By default all are used, where the input is large enough to gain.
        engine: "chartsift", or "medspacy" to run the pack on medspaCy's components.
        options: How to read the tables, where they cannot say it themselves.
        tables: Further evidence on the operations, by name, as in `{"cultures": frame}`.
        stages: Your own functions or models, which add or change mentions before the mention rules run.
        omop: Whether to give the mentions as OMOP's NOTE_NLP table too, in `note_nlp`.

    Returns:
        A `RunResult`. A note that cannot be read is listed in its `errors`, with a warning.

    Example:
        >>> import chartsift
        >>> result = chartsift.run(["Pus from the incision.", "No sign of wound infection."])
        >>> result.documents[["note_id", "label"]]
           note_id     label
        0        0  positive
        1        1  negative
    """
    pack, zones, options = load_pack(rules), Zones(), options or ReadOptions()
    given, options = given_tables(tables, options, operations), options_of_notes(options, tables or ())
    notes = texts_as_table(notes)
    known = None if operations is None else read_operations(pack, operations, options, zones)
    events = given.read(known, zones)
    stream = read_corpus(
        notes,
        pack,
        jobs,
        engine=engine,
        stages=stages,
        options=options,
        zones=zones,
        for_episodes=known is not None,
    )
    parts, omop_parts, next_id = [], [], 1
    for batch, own in stream:
        parts.append(own)
        if omop:
            omop_parts.append(note_nlp(batch.notes, own.mentions, next_id, pack))
            next_id += len(omop_parts[-1])
    mentions, documents, errors, found = map(pa.concat_tables, zip(*parts, strict=True))
    evidence: list[pa.Table] = []
    caller = partial(call_in_order, jobs)
    labelled = label_operations(pack, lambda: [found], known, evidence.append, events.rows, caller)
    if len(errors):
        warnings.warn(f"{len(errors):,} of the notes could not be read; see .errors", stacklevel=2)
    result = RunResult(
        mentions=to_frame(mentions),
        documents=to_frame(documents),
        episodes=labelled.episodes,
        errors=to_frame(errors),
        evidence=to_frame(pa.concat_tables(evidence)),
        passages=to_frame(labelled.passages),
        unattributed=to_frame(labelled.unattributed),
        note_nlp=to_frame(pa.concat_tables(omop_parts)) if omop else None,
        remarks=events.remarks,
    )
    of_notes = id_columns(notes, NOTES, options)
    of_operations = id_columns(operations, OPERATIONS, options_of_operations(options))
    with_caller_ids([result.episodes], of_operations)
    if notes is not None and "patient_id" not in of_notes:  # from a file, and so text
        of_operations.pop("patient_id", None)
    with_caller_ids(
        [own for own in result.tables.values() if own is not result.episodes], of_notes, of_operations
    )
    return result


def read_corpus(
    notes: Any,
    rules: PackSource = "ssi",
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

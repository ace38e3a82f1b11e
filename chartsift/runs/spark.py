"""Runs the same engine over a Spark DataFrame, through Arrow batches."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from loky import cpu_count

from chartsift.episodes.operations import (
    align_patients,
    as_in_notes,
    decide_share,
    no_episodes,
    read_operations,
)
from chartsift.episodes.procedures import detail_columns
from chartsift.episodes.templates import TEMPLATE_COLUMNS, learn_templates
from chartsift.errors import ChartsiftError, import_extra
from chartsift.evidence import EVIDENCE
from chartsift.nlp.note_tables import NoteTables, read_batch
from chartsift.nlp.stages import StageSource, user_stages
from chartsift.rules.loading import Pack, load_pack
from chartsift.runs.event_tables import given_tables, options_of_notes
from chartsift.runs.intake import (
    ERRORS,
    NO_TEXT,
    NOTE_COLUMNS,
    NoteBatch,
    note_batches,
    notes_layout,
    pack_table,
    unpack_table,
)
from chartsift.runs.workers import BATCH_BYTES, EngineChoice
from chartsift.tables import OPERATIONS, Layout, ReadOptions, Zones
from chartsift.tables.frames import as_arrow
from chartsift.tables.layout import check_columns, match_columns
from chartsift.tables.notes import LINE
from chartsift.tables.versions import VERSION_COLUMNS

_OPERATIONS_A_GROUP = 5000


class SparkResult(NamedTuple):
    """Spark DataFrames with the columns that `chartsift.run` gives, their rows in no set order."""

    mentions: Any
    documents: Any
    episodes: Any
    errors: Any
    evidence: Any
    remarks: list[str]


def run_spark(
    notes: Any,
    rules: str | Path | Pack = "ssi",
    operations: Any = None,
    *,
    options: ReadOptions | None = None,
    tables: Mapping[str, Any] | None = None,
    stages: Iterable[StageSource] = (),
) -> SparkResult:
    """`operations` and each of the `tables` is a Spark or pandas DataFrame, or a path, read on the driver.

    Each note is read once: the results are cached for the tables to share.
    """
    import_extra("pyspark", "spark")
    pack, options = load_pack(rules), options or ReadOptions()
    sources, zones = {name: _on_driver(table) for name, table in (tables or {}).items()}, Zones()
    given, options = given_tables(sources, options, operations), options_of_notes(options, sources)
    if operations is not None:
        operations = read_operations(pack, _on_driver(operations), options, zones)
    events = given.read(operations, zones)
    layout = notes_layout(operations is not None).requiring("note_id")
    rows = _checked_rows(_on_local_clock(notes), layout, options)
    choice = EngineChoice(pack, stages=user_stages(stages))
    for_episodes = operations is not None and not operations.empty

    def read(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for arrived in batches:
            batch = NoteBatch(pa.table(arrived))
            tables = batch.completed(read_batch(choice.engine, batch.notes), for_episodes)
            yield pa.record_batch(
                {name: [pack_table(table).to_pybytes()] for name, table in tables._asdict().items()}
            )

    packed = rows.mapInArrow(read, ", ".join(f"{name} binary" for name in NoteTables._fields)).persist()
    empty = read_batch(
        choice.engine, pa.schema(dict.fromkeys(["note_id", "text"], pa.string())).empty_table()
    )
    schemas = empty.mentions.schema, empty.documents.schema, ERRORS, EVIDENCE
    mentions, documents, errors, evidence = (
        packed.select(name).mapInArrow(_unpack, _spark_schema(schema))
        for name, schema in zip(NoteTables._fields, schemas, strict=True)
    )
    if operations is None or operations.empty:
        episodes = notes.sparkSession.createDataFrame([], _spark_schema(as_arrow(no_episodes(pack)).schema))
    else:
        patients = documents.select("patient_id").distinct().toArrow()["patient_id"].to_pylist()
        operations, event_rows = align_patients(operations, patients, events.rows)
        if len(event_rows):
            evidence = evidence.union(notes.sparkSession.createDataFrame(event_rows, evidence.schema))
        episodes, evidence = _judged(pack, evidence, operations)
    return SparkResult(mentions, documents, episodes, errors, evidence, events.remarks)


def _on_driver(table: Any) -> Any:
    return _on_local_clock(table).toArrow() if hasattr(table, "sparkSession") else table


def _spark_schema(schema: pa.Schema) -> Any:
    from pyspark.sql.pandas.types import from_arrow_schema

    return from_arrow_schema(schema, prefer_timestamp_ntz=True)


def _on_local_clock(frame: Any) -> Any:
    """Timestamps as the session's time zone shows them."""
    zoned = [name for name, kind in frame.dtypes if kind == "timestamp"]
    return frame.withColumns({name: frame[f"`{name}`"].cast("timestamp_ntz") for name in zoned})


def _checked_rows(notes: Any, layout: Layout, options: ReadOptions) -> Any:
    """The rows of batches. Each executor checks its own; only repeated ids need a look across them."""
    from pyspark.sql import Window, functions

    check_columns("notes", notes.columns, layout, options)
    if match_columns(notes.columns, Layout("notes", [LINE]), options):
        raise ChartsiftError("notes: they are split over numbered lines; join the lines of each note first")

    key = notes.columns[match_columns(notes.columns, layout, options)["note_id"][0]]
    has_versions = bool(match_columns(notes.columns, Layout("notes", VERSION_COLUMNS), options))
    if has_versions:  # the reader can only choose among versions that it gets together
        notes = notes.repartition(notes[f"`{key}`"]).sortWithinPartitions(f"`{key}`")

    def check(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        zones = Zones()
        for arrived in _with_whole_notes(batches, key) if has_versions else batches:
            for batch in note_batches(arrived, layout, options, zones, BATCH_BYTES["chartsift"]):
                yield from batch.rows.to_batches()

    kinds = dict.fromkeys([*NOTE_COLUMNS, "file", "row", "error"], "string") | {
        "note_time": "timestamp_ntz",
        "row": "long",
    }
    rows = notes.mapInArrow(check, ", ".join(f"`{name}` {kind}" for name, kind in kinds.items()))
    rows = rows.withColumn("row", functions.monotonically_increasing_id())
    session = notes.sparkSession
    if session.conf.get("spark.master", "").partition("[")[0] == "local":
        # Spark would make 200 tasks of this shuffle, each with a Python start-up, even on a laptop.
        rows = rows.repartition(cpu_count(), "note_id")
    repeated = functions.row_number().over(Window.partitionBy("note_id").orderBy("row")) > 1
    repeated &= rows["error"].isNull() | (rows["error"] == NO_TEXT)
    cause = functions.when(repeated, '"note_id": is a duplicate of an earlier row\'s')
    rows = rows.withColumn("error", cause.otherwise(rows["error"]))
    return rows.withColumn("row", functions.lit(None).cast("long"))  # a DataFrame's rows have no numbers


def _with_whole_notes(batches: Iterator[pa.RecordBatch], key: str) -> Iterator[pa.Table]:
    """Batches that are sorted by `key`, cut again so that the rows of one note stay together."""
    held: list[pa.Table] = []
    for batch in filter(len, batches):
        rows = pa.concat_tables([*held, pa.table(batch)])
        is_last = pc.equal(rows[key], rows[key][-1]).fill_null(False)
        held = [rows.filter(is_last)]
        yield rows.filter(pc.invert(is_last))
    yield from held


def _unpack(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        for packed in batch.column(0).to_pylist():
            yield from unpack_table(packed).to_batches()


def _judged(pack: Pack, evidence: Any, operations: Any) -> list[Any]:
    """The episodes and their evidence. Patients are dealt into groups, so that Python is called less."""
    from pyspark.sql import functions
    from pyspark.sql.pandas.types import to_arrow_schema

    details = {
        ours: operations[theirs].astype("string") for ours, theirs in detail_columns(operations).items()
    }
    own = operations.filter([*(column.name for column in OPERATIONS.columns), "in_notes"])
    table = as_arrow(own.assign(**details))
    spread = evidence.sparkSession.createDataFrame(table, _spark_schema(table.schema))
    groups = len(operations) // _OPERATIONS_A_GROUP + 2

    # Templates are learned across all the patients, from a few narrow columns.
    narrow = (
        evidence.select(*TEMPLATE_COLUMNS)
        .toArrow()
        .cast(EVIDENCE.empty_table().select(TEMPLATE_COLUMNS).schema)
    )
    templates = learn_templates(pack, [narrow], as_in_notes(operations))["passage"].tolist()

    def grouped(frame: Any, patient: str) -> Any:
        return frame.groupBy(functions.pmod(functions.xxhash64(patient), functions.lit(groups)))

    def result(name: str, schema: Any) -> Any:
        wanted = to_arrow_schema(schema)

        def decide(evidence: pa.Table, operations: pa.Table) -> pa.Table:
            judged = decide_share(pack, evidence.cast(EVIDENCE), operations.to_pandas(), templates)
            return as_arrow(getattr(judged, name)).cast(wanted)

        return (
            grouped(evidence, "patient_id").cogroup(grouped(spread, "in_notes")).applyInArrow(decide, schema)
        )

    schemas = {"episodes": as_arrow(no_episodes(pack)).schema, "evidence": EVIDENCE}
    return [result(name, _spark_schema(schema)) for name, schema in schemas.items()]

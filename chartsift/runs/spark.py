"""Runs the same engine over a Spark DataFrame, through Arrow batches."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.compute as pc
from loky import cpu_count

from chartsift.episodes.operations import (
    align_patients,
    as_in_notes,
    decide_share,
    no_episodes,
    options_of_operations,
    read_operations,
)
from chartsift.episodes.oversight import PASSAGE_COLUMNS, PASSAGES, UNATTRIBUTED, Oversight
from chartsift.episodes.procedures import detail_columns
from chartsift.episodes.templates import TEMPLATE_COLUMNS, learn_templates
from chartsift.errors import ChartsiftError, import_extra
from chartsift.evidence import EVIDENCE
from chartsift.nlp.note_tables import NoteTables, read_batch
from chartsift.nlp.stages import StageSource, user_stages
from chartsift.rules.loading import Pack, PackSource, load_pack
from chartsift.runs.caller_ids import id_columns
from chartsift.runs.corpus import check_column_names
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

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

_OPERATIONS_A_GROUP = 5000
_WHOLE_NUMBERS = {pa.int8(): "tinyint", pa.int16(): "smallint", pa.int32(): "int", pa.int64(): "bigint"}


@dataclass(frozen=True, eq=False)
class SparkResult:
    """The tables that `run_spark` gives, as Spark DataFrames whose rows are in no set order.

    They have the columns of a `RunResult`. Ids that were whole numbers keep their type; others are text.

    Attributes:
        mentions: A row for each mention.
        documents: A row for each note and topic.
        episodes: A row for each operation and topic. It is empty without operations.
        errors: The notes that could not be read, with the cause and no row number.
        evidence: The facts behind the labels.
        passages: The templates that were learned, and the shared words that flag the most operations.
        unattributed: The positive notes that count for no operation.
        remarks: Sentences on the further tables, or values in them, that could not be used.
    """

    mentions: "DataFrame"
    documents: "DataFrame"
    episodes: "DataFrame"
    errors: "DataFrame"
    evidence: "DataFrame"
    passages: "DataFrame"
    unattributed: "DataFrame"
    remarks: list[str]


def run_spark(
    notes: "DataFrame",
    rules: PackSource = "ssi",
    operations: Any = None,
    *,
    options: ReadOptions | None = None,
    tables: Mapping[str, Any] | None = None,
    stages: Iterable[StageSource] = (),
) -> SparkResult:
    """Do what `run` does on a Spark DataFrame of notes. It needs the `spark` extra.

    Each note is read once, on an executor, and the results are cached for the tables to share.

    Args:
        notes: A Spark DataFrame with a `note_id` for each note.
        rules: A shipped pack's name, the path of your own, a dict, or a loaded pack.
        operations: The operations to label, as a Spark or pandas DataFrame or a path. The driver reads them.
        options: How to read the tables, where they cannot say it themselves.
        tables: Further evidence on the operations, by name. Each is given and read like `operations`.
        stages: Your own functions or models, as `run` takes them.

    Returns:
        A `SparkResult`, whose tables are computed when they are used.

    Example:
        >>> import chartsift
        >>> notes = spark.createDataFrame([(1, "Pus from the incision.")], ["note_id", "text"])
        >>> chartsift.run_spark(notes).documents.select("note_id", "label").collect()
        [Row(note_id=1, label='positive')]
    """
    import_extra("pyspark", "spark")
    pack, options = load_pack(rules), options or ReadOptions()
    sources, zones = {name: _on_driver(table) for name, table in (tables or {}).items()}, Zones()
    given, options = given_tables(sources, options, operations), options_of_notes(options, sources)
    operations = _on_driver(operations)
    operation_types = _whole_number_ids(id_columns(operations, OPERATIONS, options_of_operations(options)))
    if operations is not None:
        operations = read_operations(pack, operations, options, zones)
    events = given.read(operations, zones)
    layout = notes_layout(operations is not None).requiring("note_id")
    check_column_names(options, layout)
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
        episodes, passages, unattributed = (
            notes.sparkSession.createDataFrame([], _spark_schema(schema))
            for schema in (as_arrow(no_episodes(pack)).schema, PASSAGES, UNATTRIBUTED)
        )
    else:
        patients = documents.select("patient_id").distinct().toArrow()["patient_id"].to_pylist()
        operations, event_rows = align_patients(operations, patients, events.rows)
        if len(event_rows):
            evidence = evidence.union(notes.sparkSession.createDataFrame(event_rows, evidence.schema))
        episodes, evidence, passages, unattributed = _judged(pack, evidence, operations)
    places = match_columns(notes.columns, layout, options)
    kinds = {name: notes.dtypes[places[name][0]][1] for name in ("note_id", "patient_id") if name in places}
    note_types: dict[str, str] = {
        name: kind for name, kind in kinds.items() if kind in _WHOLE_NUMBERS.values()
    }
    evidence_types = operation_types | note_types
    if operations is not None and not ("patient_id" in note_types and "patient_id" in operation_types):
        evidence_types.pop("patient_id", None)  # it has the patients of both, and text may not fit a number
    elif operations is not None and note_types["patient_id"] != operation_types["patient_id"]:
        evidence_types["patient_id"] = "bigint"
    return SparkResult(
        mentions=_cast(mentions, note_types),
        documents=_cast(documents, note_types),
        episodes=_cast(episodes, operation_types),
        errors=_cast(errors, note_types),
        evidence=_cast(evidence, evidence_types),
        passages=passages,
        unattributed=_cast(unattributed, note_types),
        remarks=events.remarks,
    )


def _whole_number_ids(columns: Mapping[str, Any]) -> dict[str, str]:
    """Spark's name for the type of each of these pandas columns that holds whole numbers."""
    kinds = {name: as_arrow(column.to_frame()).schema.types[0] for name, column in columns.items()}
    return {name: _WHOLE_NUMBERS[kind] for name, kind in kinds.items() if kind in _WHOLE_NUMBERS}


def _cast(frame: Any, kinds: Mapping[str, str]) -> Any:
    return frame.withColumns({name: frame[name].cast(kinds[name]) for name in frame.columns if name in kinds})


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
    """The episodes, evidence, passages and unattributed notes.

    Patients are dealt into groups, so that Python is called less.
    """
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
    learned = learn_templates(pack, [narrow], as_in_notes(operations))
    templates = learned["passage"].tolist()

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

    def passages(rows: pa.Table) -> pa.Table:
        oversight = Oversight(pack, learned)
        oversight.add_passages(rows)
        return oversight.passages()

    def unattributed(rows: pa.Table) -> pa.Table:
        oversight = Oversight(pack, learned)
        oversight.add(rows.cast(EVIDENCE))
        return oversight.unattributed()

    judged = result("evidence", _spark_schema(EVIDENCE))
    # Passages are counted across all the patients, so the few rows that have a say meet in one group.
    worded = judged.select(*PASSAGE_COLUMNS).filter(
        "passage is not null and (template or size(criteria) > 0)"
    )
    return [
        result("episodes", _spark_schema(as_arrow(no_episodes(pack)).schema)),
        judged,
        worded.groupBy(functions.lit("all")).applyInArrow(passages, _spark_schema(PASSAGES)),
        grouped(judged, "patient_id").applyInArrow(unattributed, _spark_schema(UNATTRIBUTED)),
    ]

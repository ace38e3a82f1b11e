"""Streams a corpus run into a folder. Cut short at any moment, the same call resumes it."""

import hashlib
import os
import platform
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal

import pandas as pd
import pyarrow as pa

from chartsift import __version__
from chartsift.ehr.sources import TableSpec
from chartsift.episodes.operations import label_operations, read_operations
from chartsift.episodes.procedure_counts import ProcedureCounts, count_procedures
from chartsift.errors import ChartsiftError
from chartsift.inputs import protect_inputs
from chartsift.nlp.stages import UserStage
from chartsift.rules.loading import Pack
from chartsift.runs.commit import commit, finish_commit, replacing_all, workplace
from chartsift.runs.corpus import read_corpus
from chartsift.runs.event_tables import EventTables
from chartsift.runs.folder import OPERATIONS_COPY, Manifest, Run, table_file
from chartsift.runs.kept_inputs import keep_judging, keep_tables, with_reported
from chartsift.runs.ledger import KEPT, LEDGER, TEXTS, SourceVersions, ledger_rows, with_versions
from chartsift.runs.omop import note_nlp
from chartsift.runs.parts import Parts
from chartsift.runs.workers import call_in_order
from chartsift.tables import ReadOptions, Zones, write_table
from chartsift.tables.folders import (
    MANIFEST,
    RULES,
    RUN_COMMAND,
    WORK,
    check_free,
    earlier_result,
    own_folder,
    publish,
)
from chartsift.tables.frames import as_arrow
from chartsift.tables.sql import is_database, without_password
from chartsift.tables.writers import table_writer
from chartsift.tables.written import column_types, scan_parquet
from chartsift.windows.follow_up import by_day, end_of_data

Show = Callable[[int, float | None], None]  # is told the number of notes so far, and their share of all


@dataclass(frozen=True)
class RunRequest:
    """What a run reads and writes. `notes` is None for a run on tables alone."""

    notes: str | None
    pack: Pack
    operations: str | None = None
    operations_query: str | None = None
    options: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)
    engine: str = "chartsift"
    table_format: Literal["parquet", "csv"] = "parquet"
    omop: bool = False
    stages: tuple[UserStage, ...] = ()
    tables: EventTables = field(default_factory=EventTables)
    table_columns: dict[str, str] = field(default_factory=dict)  # their names for columns, for later updates
    operation_rows: pd.DataFrame | None = None  # what a study took from `operations`, which is then not read
    cohort: frozenset[str] | None = None  # the operations to report; the others still take their infections
    study: str | None = None  # the study file that all this came from

    def read_operations(self, zones: Zones) -> pd.DataFrame | None:
        if self.operation_rows is not None:
            return read_operations(self.pack, self.operation_rows, ReadOptions(), zones)
        if self.operations is None:
            return None
        return read_operations(self.pack, self.operations, self.options, zones, self.operations_query)

    def parts(self, work: Path) -> Parts:
        """The batches that an earlier attempt at the same run has read."""
        stages = " ".join(stage.fingerprint for stage in self.stages)
        return Parts(work / "parts", f"{__version__} {self.pack.digest} {self.engine} {stages}")

    def recipe(self) -> dict[str, Any]:
        """What the manifest says of how the notes are read."""
        versions = {"chartsift": __version__, "python": platform.python_version()}
        return {
            "rules": self.pack.name,
            "rules_hash": self.pack.digest,
            "engine": self.engine,
            "stages": {stage.name: stage.fingerprint for stage in self.stages},
            "versions": versions | {"pyarrow": pa.__version__, "pandas": pd.__version__},
            "plain_text": True,
            "table_format": self.table_format,
            "table_columns": self.table_columns,
            "study": address_of(self.study),
        }


def write_run(
    request: RunRequest,
    out: Path,
    jobs: int | None = None,
    overwrite: bool = False,
    show: Show = lambda notes, share: None,
) -> tuple[Run, int]:
    """The finished run, and how many of its notes an earlier attempt had read."""
    # From the moment that results start to move in, `out` holds files which are this command's own.
    command = repr((request.pack.digest, address_of(request.notes), address_of(request.operations)))
    marker = out / WORK / f"publishing-{hashlib.sha256(command.encode()).hexdigest()[:16]}"
    names = _file_names(request)
    finish_commit(out)
    if not (overwrite or marker.exists()) and (out / table_file(TEXTS, "parquet")).exists():
        raise ChartsiftError(
            f"{out}: holds a run that updates have built; add --update to add to it. With --overwrite "
            "instead, the run starts afresh and its copies of the notes are deleted"
        )
    # A run may be repeated with its own copy of the rules.
    earlier = set(earlier_result(out))
    # Updates leave a large table as a folder of parts, which only `commit` can replace with a file.
    in_parts = any(path.parent.suffix == ".parquet" and path.parent != out for path in earlier)
    names = [name for name in names if not (in_parts and (out / name).is_dir())]
    protect_inputs({*earlier, *(out / name for name in names)} - (earlier & {out / RULES}))
    check_free(out, overwrite or marker.exists(), RUN_COMMAND, names)
    with own_folder(out), workplace(out) as work:
        if not overwrite:
            check_free(out, marker.exists(), RUN_COMMAND)  # another run may have ended meanwhile
        parts = request.parts(work)
        manifest = _write_tables(request, work / "draft", parts, jobs, show)
        (work / "draft" / RULES).write_text(request.pack.to_yaml(), "utf-8")
        (work / "draft" / MANIFEST).write_text(manifest.model_dump_json(indent=2), "utf-8")
        marker.touch()
        if in_parts:
            commit(work / "draft", out, replacing_all(out))
        else:
            publish(work / "draft", out, RUN_COMMAND, last=MANIFEST)
        shutil.rmtree(work / "parts", ignore_errors=True)
    return Run(out, manifest), parts.reused_notes


def address_of(source: str | None) -> str | None:
    if source is None:
        return None
    return without_password(source) if is_database(source) else os.path.abspath(os.path.expanduser(source))


def options_without_password(options: ReadOptions) -> ReadOptions:
    if not isinstance(options, TableSpec) or not options.lookup:
        return options
    lookup = options.lookup.model_copy(update={"file": address_of(options.lookup.file)})
    return options.model_copy(update={"lookup": lookup})


def _file_names(request: RunRequest) -> list[str]:
    tables = ["mentions", "documents", "episodes", "errors", "evidence", *["note_nlp"] * request.omop]
    tables += ["passages", "unattributed"] * (request.operations is not None)
    copies = [RULES, *[OPERATIONS_COPY] * (request.operations is not None)]
    return [*(table_file(name, request.table_format) for name in tables), *copies, MANIFEST]


class _Tables(ExitStack):
    """The run's tables as they grow, and what the manifest says of them."""

    def __init__(self, folder: Path, suffix: str) -> None:
        super().__init__()
        self.folder, self.suffix = folder, suffix
        self.writers: dict[str, Callable[[pa.Table], None]] = {}
        self.columns: dict[str, dict[str, str]] = {}
        self.counts: Counter[str] = Counter()
        self.labels: dict[str, Any] = defaultdict(dict)

    def add(self, name: str, table: pa.Table) -> None:
        if name not in self.writers:
            self.writers[name] = self.enter_context(
                table_writer(self.folder / table_file(name, self.suffix), table.schema)
            )
            self.columns[name] = column_types(table.schema)
        if len(table):
            self.writers[name](table)
        self.counts[name] += len(table)
        if "label" in table.column_names and len(table):
            count_labels(table, self.labels[name])


def count_labels(table: pa.Table, counts: dict[str, Counter[str]]) -> None:
    """Add the table's rows to the counts of each topic's labels."""
    for found in table.group_by(["topic", "label"], False).aggregate([([], "count_all")]).to_pylist():
        counts.setdefault(found["topic"], Counter())[found["label"] or "none"] += found["count_all"]


def _write_tables(request: RunRequest, draft: Path, parts: Parts, jobs: int | None, show: Show) -> Manifest:
    pack, zones = request.pack, Zones()
    operations = request.read_operations(zones)
    (draft / KEPT).mkdir()
    given, kept_rows = (
        keep_tables(request.tables, draft, zones) if operations is not None else (request.tables, {})
    )
    events = given.read(operations, zones)
    versions = None
    stream = read_corpus(
        request.notes,
        pack,
        jobs,
        engine=request.engine,
        options=request.options,
        zones=zones,
        for_episodes=operations is not None,
        stages=request.stages,
        saved=parts.load,
    )
    content = hashlib.sha256()
    days = by_day(pa.chunked_array([], pa.timestamp("us")))
    with _Tables(draft, request.table_format) as tables:
        tables.callback(stream.close)  # stops the workers at once if writing fails
        with _Tables(draft, "parquet") as kept:
            for batch, found in stream:
                parts.save(batch, found)
                if request.omop:
                    first_id = tables.counts["note_nlp"] + 1
                    tables.add("note_nlp", note_nlp(batch.notes, found.mentions, first_id, request.pack))
                for name in ("mentions", "documents", "errors"):
                    tables.add(name, getattr(found, name))
                kept.add("findings", found.evidence)
                versions = versions or SourceVersions(request.notes, request.options)
                rows = ledger_rows(batch, found.errors, has_copy=False)
                kept.add(LEDGER, with_versions(rows, versions.of(rows["note_id"])))
                tables.counts["notes"] += len(batch.rows)
                tables.counts.update(+batch.counts)
                content.update(batch.digest.encode())
                days = by_day(batch.notes["note_time"], days)
                show(tables.counts["notes"], batch.progress)
        findings, write = draft / "findings.parquet", partial(tables.add, "evidence")
        found_again, caller = partial(scan_parquet, findings), partial(call_in_order, jobs)
        labelled = label_operations(pack, found_again, operations, write, events.rows, caller)
        kept_rows[LEDGER] = kept.counts[LEDGER]
        if operations is not None:
            kept_rows |= keep_judging(draft, with_reported(operations, request.cohort), labelled.templates)
        labelled = labelled if request.cohort is None else labelled.only(request.cohort)
        findings.unlink()
        tables.add("episodes", as_arrow(labelled.episodes))
        if operations is not None:
            tables.add("passages", labelled.passages)
            tables.add("unattributed", labelled.unattributed)
    procedures = ProcedureCounts()
    if labelled.operations is not None:
        procedures = count_procedures(pack, labelled.operations, labelled.episodes)
        write_table(labelled.operations, draft / OPERATIONS_COPY)
        tables.counts.update(
            operations=len(labelled.operations), operations_without_notes=len(labelled.without_notes)
        )
    return Manifest(
        **request.recipe(),
        notes=address_of(request.notes),
        notes_hash=content.hexdigest()[:16],
        options=options_without_password(request.options),
        operations=address_of(request.operations),
        latest_note_time=end_of_data(days),
        latest_event_time=events.end,
        counts=tables.counts,
        labels=tables.labels,
        columns=tables.columns,
        procedures=procedures,
        tables={name: str(address_of(str(request.tables.tables[name].source))) for name in events.counts},
        events=events.counts,
        remarks=events.remarks,
        kept=kept_rows,
        date_orders=zones.date_orders,
    )

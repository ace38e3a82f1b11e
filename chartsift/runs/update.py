"""Adds notes, operations and table rows to a run, with the result that one run over everything would give."""

import hashlib
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chartsift import __version__
from chartsift.episodes.operations import no_episodes
from chartsift.episodes.procedure_counts import count_procedures
from chartsift.errors import ChartsiftError
from chartsift.evidence import EVIDENCE
from chartsift.runs.arrivals import Arrivals, batches_again
from chartsift.runs.commit import commit, finish_commit, replacing_all, workplace
from chartsift.runs.corpus import check_column_names
from chartsift.runs.folder import OPERATIONS_COPY, Manifest, NoteSource, Run, open_run
from chartsift.runs.intake import ERRORS, notes_layout
from chartsift.runs.kept_inputs import joined_operations, keep_judging, keep_tables, with_reported
from chartsift.runs.ledger import (
    KEPT,
    LEDGER,
    LEDGER_COLUMNS,
    OPERATIONS,
    TEXTS,
    ledger_rows,
    rows_met,
    with_versions,
)
from chartsift.runs.omop import note_nlp
from chartsift.runs.rejudge import CHANGES, Rejudging, changed_verdicts
from chartsift.runs.revision import Revision
from chartsift.runs.workers import BATCH_BYTES, EngineChoice, read_batches
from chartsift.runs.writer import RunRequest, Show, address_of, count_labels, options_without_password
from chartsift.tables import Zones, scratch_folder, write_table
from chartsift.tables.folders import MANIFEST, RULES, RUN_COMMAND, check_free, own_folder
from chartsift.tables.frames import as_arrow
from chartsift.tables.readers import to_frame
from chartsift.tables.writers import table_writer
from chartsift.tables.written import scan_parquet
from chartsift.windows.follow_up import by_day, end_of_data


@dataclass
class UpdateReport:
    """What one update did."""

    new: int = 0  # notes
    replaced: int = 0
    unchanged: int = 0
    is_read_again: bool = False  # the run's other notes were read too, as the rules had changed
    resumed: int = 0
    judged: int = 0  # patients
    written_over: int = 0  # notes whose only source now holds other notes
    errors: pa.Table = field(default_factory=ERRORS.empty_table)
    changes: pa.Table = field(default_factory=CHANGES.empty_table)


def run_to_update(out: Path) -> Run | None:
    """The run in `out`, or None if there is none yet."""
    finish_commit(out)
    if not (out / MANIFEST).exists():
        return None
    run = open_run(out)
    if LEDGER not in run.manifest.kept:
        raise ChartsiftError(
            f"{out}: this run is from an earlier release, which kept no list of its notes. Make a new run "
            "from all the notes, with --update and another --out, and copy decisions.sqlite there to keep "
            "the review decisions"
        )
    return run


def update_run(
    request: RunRequest,
    out: Path,
    jobs: int | None = None,
    overwrite: bool = False,
    show: Show = lambda *_: None,
) -> tuple[Run, UpdateReport]:
    """Take what is new in the request into the run in `out`, or make a run if there is none.

    Rules, an engine or stages other than the run's need `overwrite`, with which all its notes are read again.
    """
    if not run_to_update(out):
        check_free(out, overwrite, RUN_COMMAND)
    with own_folder(out), workplace(out) as work:
        run = run_to_update(out)  # another update may have ended meanwhile
        differences = list(_differences(request, run)) if run else []
        if differences and not overwrite:
            raise ChartsiftError(
                *(f"{out}: {difference}" for difference in differences),
                "To read all the run's notes again in the new way, add --overwrite beside --update, this "
                "once. Its notes, operations, tables and review decisions stay.",
            )
        with scratch_folder() as spool:
            update = _Update(request, run, bool(differences), work, spool)
            with update.revision:
                manifest = update.write(jobs, show)
        (work / "draft" / MANIFEST).write_text(manifest.model_dump_json(indent=2), "utf-8")
        commit(work / "draft", out, update.revision.plan if update.earlier else replacing_all(out))
        shutil.rmtree(work / "parts", ignore_errors=True)
    return Run(out, manifest), update.report


def _differences(request: RunRequest, run: Run) -> Iterator[str]:
    """Why the run's results cannot stand beside those that the request would give."""
    was, now = run.manifest, request.recipe()
    if was.study and not request.study:
        raise ChartsiftError(
            f"{run.folder}: was made from a study, whose filters and groupings an update needs too; "
            f"use: chartsift run {was.study} --table notes=NEW_NOTES --out {run.folder} --update"
        )
    if was.rules_hash != now["rules_hash"]:
        yield f"the rules are not those of the run, which are in {run.folder / RULES} and are the default"
    if was.engine != request.engine:
        yield f'the run was made with the engine "{was.engine}"'
    if list(was.stages.values()) != list(now["stages"].values()):
        named = ", ".join(was.stages) or "none"
        yield f"the stages are not those of the run, or were edited; give --stage as the run had it ({named})"
    if was.versions["chartsift"] != __version__:
        yield f"the run was made with chartsift {was.versions['chartsift']}, which may read notes otherwise"
    if was.table_format != request.table_format:
        yield f"the run's tables are {was.table_format} files"
    if ("note_nlp" in was.columns) != request.omop:
        yield f"the run was made {'without' if request.omop else 'with'} --omop"
    if was.operations is None and request.operations is not None:
        yield "the run was made without operations"


class _Update:
    """Writes the draft of one update."""

    def __init__(self, request: RunRequest, run: Run | None, again: bool, work: Path, spool: Path) -> None:
        self.request, self.run, self.draft, self.spool = request, run, work / "draft", spool
        self.earlier = None if again else run  # the run whose results stay
        self.number = run.manifest.updates + 1 if run else 1
        self.revision = Revision(self.earlier, self.draft, request.table_format, self.number)
        self.parts, self.report = request.parts(work), UpdateReport()
        self.zones = Zones(run.manifest.date_orders if run else None)
        self.ledger = run.arrow_table(LEDGER) if run else LEDGER_COLUMNS.empty_table()
        self.findings = work / "draft" / "findings.parquet"
        self.kept: dict[str, int] = {}
        self.errors: list[pa.Table] = []

    def write(self, jobs: int | None, show: Show) -> Manifest:
        request, revision, run = self.request, self.revision, self.run
        (self.draft / KEPT).mkdir()
        operations, tables = self._operations(), request.tables
        if operations is not None:
            tables, self.kept = keep_tables(tables, self.draft, self.zones, run)
        events = tables.read(operations, self.zones)
        layout, size = notes_layout(operations is not None), BATCH_BYTES[request.engine]
        check_column_names(request.options, layout)
        arrivals = Arrivals(
            request.notes,
            layout,
            request.options,
            self.zones,
            size,
            self.ledger,
            self.spool,
            not self.earlier,
        )
        touched = self._read_notes(arrivals, operations is not None, jobs, show)
        ledger = revision.read(LEDGER, LEDGER_COLUMNS.names)
        errors = self._errors(arrivals)
        revision.replace("errors", errors)
        counts = self._reader_counts(arrivals) | {"notes": rows_met(ledger, errors)}
        found, details = partial(scan_parquet, self.findings), dict[str, Any]()
        if operations is None:
            revision.start("evidence", EVIDENCE, "source_id", arrivals.replaced)
            for table in found():
                revision.add("evidence", table)
            revision.finish("evidence")
            episodes = as_arrow(no_episodes(request.pack))
        else:
            rejudging = Rejudging(request.pack, self.earlier, ledger, arrivals.replaced, found, touched)
            judged = rejudging.write(operations, events.rows, revision, jobs)
            episodes, self.report.judged = judged.episodes, judged.patients
            self.kept |= keep_judging(self.draft, operations, judged.templates)
            write_table(judged.operations, self.draft / OPERATIONS_COPY)
            counts |= {"operations": len(judged.operations), "operations_without_notes": judged.without_notes}
            ends = to_frame(episodes.select(["operation_id", "window_end"]))
            details["procedures"] = count_procedures(request.pack, judged.operations, ends)
        self.findings.unlink()
        revision.replace("episodes", episodes)
        self._log_changes(episodes)
        if not self.earlier:
            (self.draft / RULES).write_text(request.pack.to_yaml(), "utf-8")
        own = [name for name in revision.counts if not name.startswith(KEPT)]
        sources = self._sources(arrivals, ledger)
        return Manifest(
            **request.recipe(),
            **details,
            notes=sources[0].address if sources else None,
            options=sources[0].options if sources else options_without_password(request.options),
            earlier_sources=sources[1:],
            notes_hash=hashlib.sha256(ledger["digest"].to_numpy().tobytes()).hexdigest()[:16],
            operations=address_of(request.operations) or (run.manifest.operations if run else None),
            latest_note_time=end_of_data(by_day(ledger["note_time"])),
            latest_event_time=events.end,
            counts=counts | {name: revision.counts[name] for name in own},
            labels=self._labels(),
            columns={name: revision.columns[name] for name in own},
            tables={name: str(address_of(str(tables.tables[name].source))) for name in events.counts},
            events=events.counts,
            remarks=events.remarks,
            kept=self.kept | {name: revision.counts[name] for name in (LEDGER, TEXTS)},
            date_orders=self.zones.date_orders,
            updates=self.number,
        )

    def _operations(self) -> pd.DataFrame | None:
        given = self.request.read_operations(self.zones)
        given = None if given is None else with_reported(given, self.request.cohort)
        if not self.run or OPERATIONS not in self.run.manifest.kept:
            return given
        kept = to_frame(self.run.arrow_table(OPERATIONS))
        return kept if given is None else joined_operations(kept, given, address_of(self.request.operations))

    def _read_notes(self, arrivals: Arrivals, for_episodes: bool, jobs: int | None, show: Show) -> set[str]:
        """Revise the tables that have rows by note. Gives the patients whose notes came or went."""
        request, revision, batches = self.request, self.revision, arrivals.batches()
        if self.run and not self.earlier:
            others = batches_again(
                self.run, arrivals.chosen, notes_layout(for_episodes), BATCH_BYTES[request.engine]
            )
            batches = chain(batches, others)
        choice, read = EngineChoice(request.pack, request.engine, request.stages), 0
        ledgers: list[pa.Table] = []
        next_id = 1  # of OMOP's rows
        if request.omop and self.earlier:
            next_id += pc.max(self.earlier.arrow_table("note_nlp", ["note_nlp_id"])[0]).as_py() or 0
        stream = read_batches(batches, choice, jobs, self.parts.load)
        with closing(stream), table_writer(self.findings, EVIDENCE) as write:
            for batch, found in stream:
                found = batch.completed(found, for_episodes=False)
                self.parts.save(batch, found)
                tables = {"mentions": found.mentions, "documents": found.documents, TEXTS: batch.notes}
                if request.omop:
                    tables["note_nlp"] = note_nlp(batch.notes, found.mentions, next_id, request.pack)
                    next_id += len(tables["note_nlp"])
                for name, table in tables.items():
                    if not ledgers:
                        revision.start(name, table.schema, "note_id", arrivals.replaced)
                    revision.add(name, table)
                write(found.evidence)
                ledgers.append(ledger_rows(batch, found.errors, has_copy=True))
                self.errors.append(found.errors)
                show(read := read + len(batch.rows), batch.progress)
        rows = pa.concat_tables(ledgers)
        before = self.ledger["version"].take(pc.index_in(rows["note_id"], self.ledger["note_id"]))
        revision.start(LEDGER, LEDGER_COLUMNS, "note_id", arrivals.replaced)
        revision.add(LEDGER, with_versions(rows, pc.coalesce(arrivals.versions.of(rows["note_id"]), before)))
        for name in (*tables, LEDGER):
            revision.finish(name)
        report = self.report
        report.new, report.replaced, report.unchanged = (
            arrivals.new,
            len(arrivals.replaced),
            len(arrivals.unchanged),
        )
        report.is_read_again, report.resumed = bool(self.run and not self.earlier), self.parts.reused_notes
        gone = self.ledger.filter(pc.is_in(self.ledger["note_id"], arrivals.replaced))
        return {patient for own in (rows, gone) for patient in own["patient_id"].unique().to_pylist()}

    def _errors(self, arrivals: Arrivals) -> pa.Table:
        """The faults of this update, after the earlier ones that still stand."""
        order = [("file", "ascending"), ("row", "ascending")]
        new = self.report.errors = pa.concat_tables([arrivals.errors, *self.errors]).sort_by(order)
        if not self.run:
            return new
        old, settled = self.run.arrow_table("errors"), [arrivals.chosen, *new["note_id"].drop_null().chunks]
        if not self.earlier:
            settled += self.ledger["note_id"].filter(self.ledger["failed"]).chunks
        goes = pc.is_in(old["note_id"], pa.concat_arrays(settled))
        # A row with no id is known by its file. One that repeats notes was given again, and is not just new.
        if len(arrivals.unchanged):
            goes = pc.or_(goes, pc.and_(old["note_id"].is_null(), pc.is_in(old["file"], arrivals.files)))
        return pa.concat_tables([old.filter(pc.invert(goes)), new])

    def _reader_counts(self, arrivals: Arrivals) -> dict[str, int]:
        """The reader counts all that it is given, so a source that is given again is not added."""
        old = self.run.manifest.counts if self.run else {}
        before = Counter({name: old.get(name, 0) for name in ("converted", "earlier_versions")})
        return dict(before | arrivals.counts if len(arrivals.unchanged) else before + arrivals.counts)

    def _labels(self) -> dict[str, Any]:
        labels: dict[str, Any] = defaultdict(dict)
        for name in ("documents", "episodes"):
            if self.revision.counts[name]:
                count_labels(self.revision.read(name, ["topic", "label"]), labels[name])
        return labels

    def _log_changes(self, episodes: pa.Table) -> None:
        log = [CHANGES.empty_table()]
        if self.run and "changes" in self.run.manifest.columns:
            log.append(self.run.arrow_table("changes"))
        if self.run and self.run.manifest.operations:
            before = self.run.arrow_table("episodes")
            self.report.changes = changed_verdicts(self.request.pack, before, episodes, self.number)
        self.revision.replace("changes", pa.concat_tables([*log, self.report.changes]))

    def _sources(self, arrivals: Arrivals, ledger: pa.Table) -> list[NoteSource]:
        """Where to find the notes of which the run has no copy, the likeliest place first."""
        uncopied, address = (
            ledger["note_id"].filter(pc.invert(ledger["has_copy"])),
            address_of(self.request.notes),
        )
        if not self.run or not len(uncopied):
            return []
        if address is None:
            return self.run.sources
        given = NoteSource(address=address, options=options_without_password(self.request.options))
        elsewhere = len(uncopied.filter(pc.invert(pc.is_in(uncopied, arrivals.unchanged))))
        others = [
            own
            for own in self.run.sources
            if (own.address, own.options.query) != (address, given.options.query)
        ]
        self.report.written_over = 0 if others else elsewhere
        if elsewhere == len(uncopied):
            return self.run.sources
        # The first source stays listed, as the next night may write over this one.
        return [given, *(others if elsewhere else others[-1:])]

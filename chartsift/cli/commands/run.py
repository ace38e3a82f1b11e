"""chartsift run: notes in; mentions, documents and episodes out."""

import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer

from chartsift.cli.options import (
    NOTES_HELP,
    Jobs,
    Out,
    OutputFormat,
    Overwrite,
    Stages,
    TableFormat,
    Tables,
    rules_option,
)
from chartsift.cli.problems import exit_if_unread
from chartsift.cli.progress import progress_bar
from chartsift.cli.table_options import reads_tables, table_files
from chartsift.errors import ChartsiftError
from chartsift.wording import counted

if TYPE_CHECKING:
    from chartsift.runs.folder import Run
    from chartsift.runs.update import UpdateReport
    from chartsift.runs.writer import RunRequest
    from chartsift.tables import ReadOptions

_ERRORS_SHOWN, _PASSAGES_SHOWN = 5, 3


class EngineName(StrEnum):
    chartsift = "chartsift"
    medspacy = "medspacy"


def register(app: Typer) -> None:
    app.command()(run)


@reads_tables
def run(
    notes: Annotated[str, Argument(metavar="NOTES", help=f"{NOTES_HELP} Or a study file.")],
    out: Out,
    rules: Annotated[str | None, rules_option("ssi, or the study's")] = None,
    operations: Annotated[
        str | None, Option(metavar="TABLE", help="A table of operations, to label each of them.")
    ] = None,
    operations_query: Annotated[
        str | None, Option(metavar="SQL", help="Read the operations from the database too.")
    ] = None,
    table: Tables = None,
    jobs: Jobs = None,
    table_format: TableFormat = OutputFormat.parquet,
    omop: Annotated[bool, Option("--omop", help="Also write the mentions as OMOP NOTE_NLP.")] = False,
    engine: Annotated[
        EngineName | None,
        Option(help="What finds sentences, concepts and context.", show_default="chartsift"),
    ] = None,
    stage: Stages = None,
    update: Annotated[
        bool, Option("--update", help="Add what is new or changed to the run in --out, or start one.")
    ] = False,
    overwrite: Overwrite = False,
    *,
    reading: Any,
) -> None:
    """Find mentions in notes, and label each note and each operation.

    A run that is cut short resumes when the same command is repeated. The exit status is 1 if some notes
    could not be read, and 2 if the run could not finish.
    """
    started = time.monotonic()
    from chartsift.nlp.stages import user_stages
    from chartsift.runs.intake import error_line
    from chartsift.runs.overlooked_columns import overlooked_columns
    from chartsift.runs.writer import write_run

    files = table_files([*(table or ()), *([f"operations={operations}"] if operations else ())])
    tables = {name.lower(): file for name, file in files.items()}
    # Even a refused command does this, as its message tells the user to move the run's files away.
    if (out / "decisions.sqlite").exists():
        from chartsift.surveillance.review.casebook import migrate_decisions

        migrate_decisions(out)
    earlier = None
    if update:
        from chartsift.runs.update import run_to_update, update_run

        earlier = run_to_update(out)
    stages = user_stages(stage)
    if notes.lower().endswith((".yaml", ".yml")):
        request = _study_request(notes, rules, tables, operations_query, reading)
    else:
        if not (rules or earlier):  # a note model brings the rules that turn its probability into a label
            rules = next((str(own.model.rules) for own in stages if own.model), None)
        request = _plain_request(notes, rules, tables, operations_query, reading, earlier)
    request = replace(request, table_format=table_format.value, omop=omop, stages=stages)
    request = _as_before(request, earlier) if earlier else request
    request = replace(request, engine=engine.value) if engine else request
    try:
        with progress_bar("Reading") as bar:

            def show(notes: int, share: float | None) -> None:
                bar(counted(notes, "note"), share)

            if update:
                finished, report = update_run(request, out, jobs, overwrite, show)
            else:
                finished, reused = write_run(request, out, jobs, overwrite, show)
    except KeyboardInterrupt:
        print("Stopped. Repeat the command to resume.", file=sys.stderr)
        raise Exit(130) from None
    seconds = time.monotonic() - started
    opening = _update_lines(finished, report, seconds) if update else [_read_line(finished, reused, seconds)]
    overlooked = () if request.study else overlooked_columns(request)
    print("\n".join([*opening, *_summary(finished), *overlooked]))
    # An update answers only for the notes that it was given.
    if len(errors := report.errors if update else finished.arrow_table("errors")):
        first = [error_line(row) for row in errors[:_ERRORS_SHOWN].to_pylist()]
        if any("is a duplicate" in line for line in first):
            print("If a note is split over numbered rows, name their column with --column line=NAME.")
        exit_if_unread(first, len(errors), finished.path("errors"))


def _as_before(request: "RunRequest", earlier: "Run") -> "RunRequest":
    """What an update does not ask for is as the run had it."""
    was = earlier.manifest
    table_format = was.table_format if request.table_format == "parquet" else request.table_format
    omop = request.omop or "note_nlp" in was.columns
    return replace(request, engine=was.engine, table_format=table_format, omop=omop)


def _plain_request(
    notes: str,
    rules: str | None,
    tables: dict[str, str],
    query: str | None,
    reading: "ReadOptions",
    earlier: "Run | None",
) -> "RunRequest":
    from chartsift.rules.loading import load_pack
    from chartsift.runs.event_tables import given_tables, options_of_notes
    from chartsift.runs.writer import RunRequest

    operations = tables.pop("operations", notes if query else None)
    if earlier:  # a sheet or a query belongs to one source, and the other options hold for the next too
        was = earlier.manifest.options
        inherited = was.model_dump(include=set(type(reading).model_fields) - {"sheet", "query"})
        columns = earlier.manifest.table_columns | was.columns
        for ours, theirs in reading.columns.items():  # another table may still use the earlier name
            columns[ours] = "|".join(dict.fromkeys(f"{theirs}|{columns.get(ours, theirs)}".split("|")))
        given = reading.model_dump(exclude_none=True) | {"columns": columns}
        reading = reading.model_copy(update=inherited | given)
    options = options_of_notes(reading, [*tables, *(earlier.manifest.tables if earlier else ())])
    return RunRequest(
        notes=notes,
        pack=earlier.pack if earlier and not rules else load_pack(rules or "ssi"),
        operations=operations,
        operations_query=query,
        options=options,
        table_columns={
            ours: theirs for ours, theirs in reading.columns.items() if ours not in options.columns
        },
        tables=given_tables(
            tables, reading, operations or (earlier.manifest.operations if earlier else None)
        ),
    )


def _study_request(
    study: str, rules: str | None, tables: dict[str, str], query: str | None, reading: "ReadOptions"
) -> "RunRequest":
    from chartsift.ml.study.run_request import run_request
    from chartsift.ml.study.study_file import load_study
    from chartsift.rules.loading import load_pack

    if given := [*reading.model_dump(exclude_defaults=True), *["query"] * bool(query)]:
        raise ChartsiftError(f'{study}: a study says how its tables are read; set "{given[0]}" there')
    request = replace(run_request(load_study(study), tables), study=study)
    return replace(request, pack=load_pack(rules)) if rules else request


def _read_line(run: "Run", reused: int, seconds: float) -> str:
    counts = run.manifest.counts
    read, notes = counts["notes"] - counts["errors"], counted(counts["notes"], "note")
    return f"Read {read:,} of {notes} in {seconds:.1f} s{_resumed(reused)}. Rules: {run.manifest.rules}."


def _resumed(notes: int) -> str:
    return f" ({notes:,} resumed from an earlier attempt)" if notes else ""


def _update_lines(run: "Run", report: "UpdateReport", seconds: float) -> Iterator[str]:
    manifest = run.manifest
    yield (
        f"Update {manifest.updates}: {counted(report.new, 'new note')}, {report.replaced:,} changed and "
        f"{report.unchanged:,} as before, in {seconds:.1f} s{_resumed(report.resumed)}. "
        f"Rules: {manifest.rules}."
    )
    if report.is_read_again:
        yield "All the run's notes were read again."
    if manifest.operations:
        yield f"Judged the operations of {counted(report.judged, 'patient')}."
    if changes := report.changes["changed"].to_pylist():
        new = changes.count("new")
        yield f"Verdicts: {len(changes) - new:,} changed and {new:,} new, listed in {run.path('changes')}."
    if report.written_over:
        yield (
            f"The text of {counted(report.written_over, 'earlier note')} is gone from {manifest.notes}, "
            "so the workbench cannot show it. If you have it elsewhere, give it once more with --update."
        )
    yield f"The run holds {counted(manifest.counts['notes'], 'note')}:"


def _summary(run: "Run") -> Iterator[str]:
    manifest, counts = run.manifest, run.manifest.counts
    notes = counted(counts["notes"], "note")
    for table in ("mentions", "documents", "episodes", "note_nlp", "errors"):
        if table in ("mentions", "documents") or counts.get(table):
            yield f"  {table:<10}{counts[table]:>12,}  {run.path(table)}"
        for topic, labels in manifest.labels.get(table, {}).items():
            yield f"    {topic}: " + ", ".join(
                f"{n:,} {label}" for label, n in sorted(labels.items(), reverse=True)
            )
    yield from manifest.procedures.lines()
    if manifest.events:
        events = ", ".join(f"{count:,} from {name}" for name, count in manifest.events.items())
        yield f"Events of patients who have operations: {events}."
    yield from manifest.remarks
    if counts.get("passages"):
        yield from _passage_lines(run)
    if unattributed := counts.get("unattributed"):
        yield f"Positive notes of no operation: {unattributed:,}, listed in {run.path('unattributed')}."
    if converted := counts.get("converted"):
        yield f"Converted to plain text, from markup or a wrong encoding: {converted:,} of {notes}."
    if earlier := counts.get("earlier_versions"):
        yield f"Left out, as a later version was read: {counted(earlier, 'earlier version')}."
    if without := counts.get("operations_without_notes"):
        operations = counted(counts["operations"], "operation")
        grounds = "the tables alone" if manifest.events else "no evidence"
        yield f"Labelled on {grounds}, as the patient has no note: {without:,} of {operations}."


def _passage_lines(run: "Run") -> Iterator[str]:
    """Only words that several patients share are listed, so none of this is about one person."""
    rows = run.arrow_table("passages").to_pylist()
    templates, flagging = (
        [row for row in rows if bool(row["template"]) is wanted] for wanted in (True, False)
    )
    for title, own, count, noun in (
        ("Ignored as templates", templates, "patients", "patient"),
        ("Shared words that flag the most operations", flagging, "flagged", "operation"),
    ):
        if own:
            yield f"{title}: {counted(len(own), 'passage')}, listed in {run.path('passages')}."
            yield from (
                f'    {counted(row[count], noun)}: "{row["passage"]}"' for row in own[:_PASSAGES_SHOWN]
            )

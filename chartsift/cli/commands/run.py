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
    Format,
    Jobs,
    Out,
    Overwrite,
    Stages,
    TableFormat,
    Tables,
    rules_option,
)
from chartsift.cli.problems import exit_if_unread
from chartsift.cli.progress import progress_bar
from chartsift.cli.reading import reads_tables
from chartsift.errors import ChartsiftError
from chartsift.wording import counted

if TYPE_CHECKING:
    from chartsift.runs.folder import Run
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
    table_format: TableFormat = Format.parquet,
    omop: Annotated[bool, Option("--omop", help="Also write the mentions as OMOP NOTE_NLP.")] = False,
    engine: Annotated[
        EngineName, Option(help="What finds sentences, concepts and context.")
    ] = EngineName.chartsift,
    stage: Stages = None,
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
    from chartsift.runs.writer import write_run

    tables = _named_tables([*(table or ()), *([f"operations={operations}"] if operations else ())])
    build = _study_request if notes.lower().endswith((".yaml", ".yml")) else _plain_request
    request = build(notes, rules, tables, operations_query, reading)
    request = replace(request, engine=engine.value, table_format=table_format.value, omop=omop)
    request = replace(request, stages=user_stages(stage))
    try:
        with progress_bar("Reading") as show:
            finished, reused = write_run(
                request, out, jobs, overwrite, lambda notes, share: show(counted(notes, "note"), share)
            )
    except KeyboardInterrupt:
        print("Stopped. Repeat the command to resume.", file=sys.stderr)
        raise Exit(130) from None
    print("\n".join(_summary(finished, reused, time.monotonic() - started)))
    if count := finished.manifest.counts["errors"]:
        first = finished.table("errors", ["file", "row", "error"]).head(_ERRORS_SHOWN).to_dict("records")
        exit_if_unread([error_line(row) for row in first], count, finished.path("errors"))


def _named_tables(pairs: list[str]) -> dict[str, str]:
    tables: dict[str, str] = {}
    for pair in pairs:
        name, _, source = pair.partition("=")
        if not source or not (name := name.strip().lower()).isidentifier():
            raise ChartsiftError("--table: give a name and a file, as in --table cultures=micro.csv")
        if name in tables:
            raise ChartsiftError(f"{name} are given twice; for several files, give a folder or a glob")
        tables[name] = source
    return tables


def _plain_request(
    notes: str, rules: str | None, tables: dict[str, str], query: str | None, reading: "ReadOptions"
) -> "RunRequest":
    from chartsift.rules.loading import load_pack
    from chartsift.runs.event_tables import given_tables, options_of_notes
    from chartsift.runs.writer import RunRequest

    operations = tables.pop("operations", notes if query else None)
    return RunRequest(
        notes=notes,
        pack=load_pack(rules or "ssi"),
        operations=operations,
        operations_query=query,
        options=options_of_notes(reading, tables),
        tables=given_tables(tables, reading, operations),
    )


def _study_request(
    study: str, rules: str | None, tables: dict[str, str], query: str | None, reading: "ReadOptions"
) -> "RunRequest":
    from chartsift.ml.study.run_request import run_request
    from chartsift.ml.study.study_file import load_study
    from chartsift.rules.loading import load_pack

    if given := [*reading.model_dump(exclude_defaults=True), *["query"] * bool(query)]:
        raise ChartsiftError(f'{study}: a study says how its tables are read; set "{given[0]}" there')
    request = run_request(load_study(study), tables)
    return replace(request, pack=load_pack(rules)) if rules else request


def _summary(run: "Run", reused: int, seconds: float) -> Iterator[str]:
    manifest, counts = run.manifest, run.manifest.counts
    read = counts["notes"] - counts["errors"]
    resumed = f" ({reused:,} resumed from an earlier attempt)" if reused else ""
    notes = counted(counts["notes"], "note")
    yield f"Read {read:,} of {notes} in {seconds:.1f} s{resumed}. Rules: {manifest.rules}."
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

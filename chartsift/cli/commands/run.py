"""chartsift run: notes in; mentions, documents and episodes out."""

import sys
import time
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer

from chartsift.cli.options import NOTES_HELP, Format, Jobs, Out, Overwrite, Rules, TableFormat
from chartsift.cli.problems import exit_if_unread
from chartsift.cli.progress import progress_bar
from chartsift.cli.reading import reads_tables
from chartsift.wording import counted

if TYPE_CHECKING:
    from chartsift.runs.folder import Run

_ERRORS_SHOWN = 5


class EngineName(StrEnum):
    chartsift = "chartsift"
    medspacy = "medspacy"


def register(app: Typer) -> None:
    app.command()(run)


@reads_tables
def run(
    notes: Annotated[str, Argument(metavar="NOTES", help=NOTES_HELP)],
    out: Out,
    rules: Rules = "ssi",
    operations: Annotated[
        str | None, Option(metavar="TABLE", help="A table of operations, to label each of them.")
    ] = None,
    operations_query: Annotated[
        str | None, Option(metavar="SQL", help="Read the operations from the database too.")
    ] = None,
    jobs: Jobs = None,
    table_format: TableFormat = Format.parquet,
    omop: Annotated[bool, Option("--omop", help="Also write the mentions as OMOP NOTE_NLP.")] = False,
    engine: Annotated[
        EngineName, Option(help="What finds sentences, concepts and context.")
    ] = EngineName.chartsift,
    overwrite: Overwrite = False,
    *,
    reading: Any,
) -> None:
    """Find mentions in notes, and label each note and each operation.

    A run that is cut short resumes when the same command is repeated. The exit status is 1 if some notes
    could not be read, and 2 if the run could not finish.
    """
    started = time.monotonic()
    from chartsift.rules.loading import load_pack
    from chartsift.runs.intake import error_line
    from chartsift.runs.writer import RunRequest, write_run

    request = RunRequest(
        notes=notes,
        pack=load_pack(rules),
        operations=operations or (notes if operations_query else None),
        operations_query=operations_query,
        options=reading,
        engine=engine.value,
        table_format=table_format.value,
        omop=omop,
    )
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
    if converted := counts.get("converted"):
        yield f"Converted to plain text, from markup or a wrong encoding: {converted:,} of {notes}."
    if earlier := counts.get("earlier_versions"):
        yield f"Left out, as a later version was read: {counted(earlier, 'earlier version')}."
    if without := counts.get("operations_without_notes"):
        operations = counted(counts["operations"], "operation")
        yield f"Labelled on no evidence, as the patient has no note: {without:,} of {operations}."

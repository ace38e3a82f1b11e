"""`chartsift annotations check`, `convert` and `export`"""

from collections import Counter
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer

from chartsift.cli.options import (
    ANNOTATIONS_HELP,
    Notes,
    Out,
    Overwrite,
    Realign,
    SchemaFile,
    Sentences,
    rules_option,
)
from chartsift.cli.problems import exit_if_unread, show_annotation_problems, show_problems
from chartsift.cli.table_options import reads_tables
from chartsift.wording import counted

if TYPE_CHECKING:
    from chartsift.annotations.model import Corpus


class AnnotationFormat(StrEnum):
    ehost = "ehost"
    brat = "brat"
    table = "table"


Source = Annotated[str, Argument(metavar="ANNOTATIONS", help=ANNOTATIONS_HELP)]
To = Annotated[AnnotationFormat, Option("--to", help="The annotation tool to write for, or table.")]


def register(app: Typer) -> None:
    group = Typer(
        help="Check and convert eHOST, brat and tables; export notes to annotate.", no_args_is_help=True
    )
    for command in (check, convert, export):
        group.command()(command)
    app.add_typer(group, name="annotations")


def _read(source: str, notes: str | None, reading: Any, realign: bool = False) -> "Corpus":
    from chartsift.annotations.reading import add_notes, read_annotations

    corpus = read_annotations(source, reading, realign)
    if notes:
        add_notes(corpus, notes, reading, realign)
    return corpus


def _counts(corpus: "Corpus") -> str:
    labels = sum(len(document.labels) for document in corpus.documents.values())
    marks = counted(len(corpus.annotations) + labels, "annotation")
    return f"{marks} in {counted(len(corpus.documents), corpus.unit)}"


@reads_tables
def check(source: Source, notes: Notes = None, *, reading: Any) -> None:
    """Count annotations, and list the faults in their files."""
    corpus = _read(source, notes, reading)
    print(_counts(corpus))
    marks = Counter((found.kind, found.annotator) for found in corpus.annotations)
    for document in corpus.documents.values():
        marks.update((f"{label.topic} {label.value}".strip(), label.annotator) for label in document.labels)
    for (kind, annotator), count in sorted(marks.items()):
        print(f"{count:>8,}  {kind}" + (f", by {annotator}" if annotator else ""))
    show_problems(corpus.all_problems)
    exit_if_unread(corpus.unread)
    raise Exit(1 if corpus.all_problems else 0)


@reads_tables
def convert(
    source: Source,
    to: To,
    out: Out,
    notes: Notes = None,
    schema: SchemaFile = None,
    realign: Realign = False,
    overwrite: Overwrite = False,
    *,
    reading: Any,
) -> None:
    """Write annotations in another format."""
    from chartsift.annotations.schema import load_schema
    from chartsift.annotations.writing import write_annotations

    corpus = _read(source, notes, reading, realign)
    lost = write_annotations(corpus, out, to.value, load_schema(schema), overwrite, "annotations convert")
    show_problems(lost)
    show_annotation_problems(corpus.all_problems)
    print(f"Wrote {_counts(corpus)} to {out}")
    exit_if_unread(corpus.unread)


@reads_tables
def export(
    source: Annotated[
        str, Argument(metavar="RUN_OR_NOTES", help="A run's folder, or notes to run --rules on.")
    ],
    out: Out,
    to: To = AnnotationFormat.ehost,
    rules: Annotated[str | None, rules_option("ssi")] = None,
    notes: Notes = None,
    batch_size: Annotated[int, Option(metavar="N", min=1, help="Notes in a batch.")] = 50,
    schema: SchemaFile = None,
    sentences: Sentences = False,
    overwrite: Overwrite = False,
    *,
    reading: Any,
) -> None:
    """Write pre-annotated batches of notes, for annotators to correct.

    To export part of a run, give a table of those notes as --notes.
    """
    from chartsift.annotations.writing import preannotate, write_annotations
    from chartsift.tables.folders import check_free

    check_free(out, overwrite, "annotations export")
    corpus, described = preannotate(
        source, rules, notes=notes, schema=schema, sentences=sentences, batch_size=batch_size, options=reading
    )
    write_annotations(corpus, out, to.value, described, overwrite, "annotations export")
    show_problems(corpus.problems)
    batches = "" if to == "table" else f"; batches: {len(corpus.batches()):,}"
    print(f"Wrote {_counts(corpus)} to {out}{batches}")
    exit_if_unread(corpus.unread)

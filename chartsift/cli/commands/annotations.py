"""`chartsift annotations check`, `convert` and `export`"""

from collections import Counter
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer

from chartsift.cli.annotating import Notes, Realign, SchemaFile, Sentences, show_problems
from chartsift.cli.options import Out, Overwrite
from chartsift.cli.reading import reads_tables

if TYPE_CHECKING:
    from chartsift.annotations.model import Corpus


class Format(StrEnum):
    ehost = "ehost"
    brat = "brat"
    table = "table"


Source = Annotated[str, Argument(metavar="ANNOTATIONS", help="An eHOST project, a brat folder or a table.")]
To = Annotated[Format, Option("--to", help="The format to write.")]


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
    from chartsift.wording import counted

    labels = sum(len(document.labels) for document in corpus.documents.values())
    marks = counted(len(corpus.annotations) + labels, "annotation")
    return f"{marks} in {counted(len(corpus.documents), corpus.unit)}"


@reads_tables
def check(source: Source, notes: Notes = None, *, reading: Any) -> None:
    """Count annotations, and list problems such as a span that misses its quoted text (exit status 1)."""
    corpus = _read(source, notes, reading)
    print(_counts(corpus))
    marks = Counter((found.kind, found.annotator) for found in corpus.annotations)
    for document in corpus.documents.values():
        marks.update((f"{label.topic} {label.value}".strip(), label.annotator) for label in document.labels)
    for (kind, annotator), count in sorted(marks.items()):
        print(f"{count:>8,}  {kind}" + (f", by {annotator}" if annotator else ""))
    show_problems(corpus.all_problems, limit=None)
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
    lost = write_annotations(corpus, out, to.value, load_schema(schema), overwrite)
    show_problems(lost, limit=None)
    show_problems(corpus.all_problems)
    print(f"Wrote {_counts(corpus)} to {out}")


@reads_tables
def export(
    source: Annotated[
        str, Argument(metavar="RUN_OR_NOTES", help="A run's folder, or notes to run --rules on.")
    ],
    out: Out,
    to: To = Format.ehost,
    rules: Annotated[str | None, Option(metavar="PACK", help="The pack to run; ssi by default.")] = None,
    notes: Annotated[
        str | None,
        Option("--notes", metavar="NOTES", help="The run's notes if they have moved, or a sample of them."),
    ] = None,
    batch_size: Annotated[int, Option(min=1, help="Notes in a batch.")] = 50,
    schema: SchemaFile = None,
    sentences: Sentences = False,
    overwrite: Overwrite = False,
    *,
    reading: Any,
) -> None:
    """Write pre-annotated batches of notes, for annotators to correct."""
    from chartsift.annotations.writing import preannotate, write_annotations

    corpus, described = preannotate(
        source, rules, notes=notes, schema=schema, sentences=sentences, batch_size=batch_size, options=reading
    )
    write_annotations(corpus, out, to.value, described, overwrite)
    show_problems(corpus.problems, limit=None)
    print(
        f"Wrote {_counts(corpus)} to {out}"
        + ("" if to == "table" else f"; batches: {len(corpus.batches()):,}")
    )

"""`chartsift score`"""

from enum import StrEnum
from typing import Annotated, Any

from typer import Argument, Option, Typer

from chartsift.cli.options import (
    ANNOTATIONS_HELP,
    Annotators,
    Notes,
    OptionalOut,
    Overwrite,
    Realign,
    SchemaFile,
    Sentences,
    Topic,
    rules_option,
)
from chartsift.cli.problems import exit_if_unread, show_annotation_problems
from chartsift.cli.table_options import reads_tables


class Probable(StrEnum):
    positive = "positive"
    negative = "negative"
    apart = "apart"


def register(app: Typer) -> None:
    app.command()(score)


@reads_tables
def score(
    gold: Annotated[str, Argument(metavar="GOLD", help=ANNOTATIONS_HELP)],
    other: Annotated[
        str | None,
        Argument(metavar="OTHER", help="A run's folder or more annotations; without it, --rules are run."),
    ] = None,
    rules: Annotated[str | None, rules_option("ssi")] = None,
    notes: Notes = None,
    out: OptionalOut = None,
    topic: Topic = None,
    annotator: Annotators = None,
    agreement: Annotated[
        bool, Option("--agreement", help="Both sides are annotators, and neither is right.")
    ] = False,
    probable: Annotated[
        Probable | None,
        Option(help='What "probable" counts as. By default positive, if GOLD has no such label.'),
    ] = None,
    schema: SchemaFile = None,
    sentences: Sentences = False,
    realign: Realign = False,
    overwrite: Overwrite = False,
    *,
    reading: Any,
) -> None:
    """Compare a pack or a run with a gold standard, or two annotators with each other.

    Give --annotator twice to compare two in one project. --out gets the figures and a page of the errors.
    """
    from chartsift.annotations import scoring
    from chartsift.report.scores import score_text, write_score
    from chartsift.tables import result_folder
    from chartsift.tables.folders import check_free

    if out:
        check_free(out, overwrite, "score")
    result = scoring.score(
        gold,
        other,
        rules=rules,
        notes=notes,
        schema=schema,
        topic=topic,
        annotators=annotator or (),
        agreement=agreement,
        probable=probable.value if probable else None,
        sentences=sentences,
        realign=realign,
        options=reading,
    )
    if out:
        with result_folder(out, overwrite, "score") as folder:
            write_score(result, folder)
    show_annotation_problems(result.problems)
    print(score_text(result))
    if out:
        print(f"Report: {out / 'report.html'}")
    elif result.differences:
        print("To browse them, add --out DIR.")
    exit_if_unread(result.unread)

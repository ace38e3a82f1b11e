"""`chartsift score`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from chartsift.cli.annotating import Notes, Realign, SchemaFile, Sentences, show_problems
from chartsift.cli.options import Overwrite
from chartsift.cli.reading import reads_tables


class Probable(StrEnum):
    positive = "positive"
    negative = "negative"
    apart = "apart"


def register(app: Typer) -> None:
    app.command()(score)


@reads_tables
def score(
    gold: Annotated[str, Argument(metavar="GOLD", help="An eHOST project, a brat folder or a table.")],
    other: Annotated[
        str | None,
        Argument(metavar="[OTHER]", help="A run's folder or more annotations; without it, --rules are run."),
    ] = None,
    rules: Annotated[str | None, Option(metavar="PACK", help="The pack to score; ssi by default.")] = None,
    notes: Notes = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Write the figures, and a page of the errors, to this folder."),
    ] = None,
    topic: Annotated[str | None, Option(metavar="NAME", help="The topic that the labels are about.")] = None,
    annotator: Annotated[
        list[str] | None, Option(metavar="NAME", help="Whose annotations to take. Twice: compare the two.")
    ] = None,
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
    """Compare a pack or a run with a gold standard, or two annotators with each other."""
    from chartsift.annotations import scoring
    from chartsift.report.scores import score_text, write_score
    from chartsift.tables import result_folder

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
        with result_folder(out, overwrite, [gold, other, notes, rules, schema]) as folder:
            write_score(result, folder)
    show_problems(result.gold.problems + result.found.problems)
    print(score_text(result))
    if out:
        print(f"Report: {out / 'report.html'}")
    elif result.differences:
        print("To browse them, add --out DIR.")

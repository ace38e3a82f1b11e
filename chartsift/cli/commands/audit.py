"""`chartsift audit`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from chartsift.cli.options import AsOf, OptionalSeed
from chartsift.wording import counted


def register(app: Typer) -> None:
    app.command()(audit)


def audit(
    folder: Annotated[Path, Argument(metavar="DIR", help="A run's folder, or the demo's.")],
    draw: Annotated[
        int | None, Option(metavar="N", min=1, help="Add this many charts to the sample. Start with 60.")
    ] = None,
    seed: OptionalSeed = None,
    as_of: AsOf = None,
) -> None:
    """Draw a sample of unflagged operations to review, and list those that wait.

    The workbench offers them for review, and validate then estimates what the rules miss.
    """
    from chartsift.surveillance.audit import draw_audit, open_audit
    from chartsift.surveillance.review.sources import open_casebook

    casebook = open_casebook(folder)
    found = draw_audit(casebook, draw, seed or 0, as_of) if draw else open_audit(casebook, as_of)
    if not found.draws:
        print(f"No sample has been drawn. Draw one with: chartsift audit {folder} --draw 60")
        return
    if draw:
        drawn = found.draws[-1].charts
        print(f"Drew {counted(drawn, 'chart')}{', as no more are left' if drawn < draw else ''}.")
    sample = found.sample()
    waiting = sample.loc[sample["label"].isna(), "operation_id"]
    print(f"The sample holds {counted(len(sample), 'chart')}, with {len(waiting):,} still to read.")
    if len(waiting):
        print("Read these operations, in this order:", *waiting, sep="\n")

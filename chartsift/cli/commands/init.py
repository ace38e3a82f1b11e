"""`chartsift init`: the files that a site's own study starts from."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from chartsift.cli.options import Overwrite
from chartsift.errors import ChartsiftError

STARTER = Path(__file__).parents[2] / "ml" / "starter"


def init(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where to write them.")] = Path(),
    overwrite: Overwrite = False,
) -> None:
    """Write a commented study file, with a rule pack and groupings for your site."""
    files = sorted(STARTER.glob("*.yaml"))
    if not overwrite and (taken := [folder / file.name for file in files if (folder / file.name).exists()]):
        raise ChartsiftError(*(f"{path}: exists already; add --overwrite to replace it" for path in taken))
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        (folder / file.name).write_bytes(file.read_bytes())
    study = shlex.quote(str(folder / "study.yaml"))
    print(f"Wrote {', '.join(str(folder / file.name) for file in files)}")
    print(f"Name your tables in {study}, then run: chartsift evaluate {study} --out results")


def register(app: Typer) -> None:
    app.command()(init)

"""`chartsift init`: the files that a site's own study starts from."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from chartsift.cli.options import Overwrite

STARTER = Path(__file__).parents[2] / "ml" / "starter"


def init(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where to write them.")] = Path(),
    overwrite: Overwrite = False,
) -> None:
    """Write a commented study file, with a rule pack and groupings for your site."""
    from chartsift.tables.folders import check_file_free, result_file

    files = sorted(STARTER.glob("*.yaml"))
    for file in files:
        check_file_free(folder / file.name, overwrite, "init")
    for file in files:
        with result_file(folder / file.name, overwrite, "init") as draft:
            draft.write_bytes(file.read_bytes())
    study = shlex.quote(str(folder / "study.yaml"))
    print(f"Wrote {', '.join(str(folder / file.name) for file in files)}")
    print(f"Name your tables in {study}, then run: chartsift evaluate {study} --out results")


def register(app: Typer) -> None:
    app.command()(init)

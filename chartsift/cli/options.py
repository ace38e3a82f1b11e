"""Options that several commands share, declared once so that they mean the same everywhere."""

from pathlib import Path
from typing import Annotated

from typer import Option

Out = Annotated[Path, Option("--out", metavar="DIR", help="Folder to write to.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace a result that is already there.")]
Rules = Annotated[str, Option("--rules", metavar="PACK", help="A shipped pack's name, or a YAML file.")]
Jobs = Annotated[int | None, Option("--jobs", min=1, help="Cores to use. All of them by default.")]
Seed = Annotated[int, Option("--seed", min=0, help="The same seed gives the same result.")]

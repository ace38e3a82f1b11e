"""What the commands that read annotations share."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

_PROBLEMS_SHOWN = 20

Notes = Annotated[
    str | None, Option("--notes", metavar="NOTES", help="The notes, where their text is lacking.")
]
SchemaFile = Annotated[
    Path | None,
    Option("--schema", metavar="FILE", help="YAML that ties the annotators' classes to a pack's rules."),
]
Realign = Annotated[
    bool,
    Option("--realign", help="Move a span that disagrees with its quoted text to where that text stands."),
]
Sentences = Annotated[bool, Option("--sentences", help="Widen each of the pack's mentions to its sentence.")]


def show_problems(problems: list[str], limit: int | None = _PROBLEMS_SHOWN) -> None:
    problems = list(dict.fromkeys(problems))
    for problem in problems[:limit]:
        print(problem, file=sys.stderr)
    if limit and len(problems) > limit:
        print(f"and {len(problems) - limit:,} more; `chartsift annotations check` lists all", file=sys.stderr)

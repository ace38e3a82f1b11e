"""How every command tells of problems that did not stop it."""

import sys
from collections.abc import Sequence

from typer import Exit

_SHOWN, _SPANS_SHOWN = 5, 20


def show_problems(problems: Sequence[str]) -> None:
    for problem in dict.fromkeys(problems):
        print(problem, file=sys.stderr)


def show_annotation_problems(problems: Sequence[str]) -> None:
    show_problems(problems[:_SPANS_SHOWN])
    if (more := len(problems) - _SPANS_SHOWN) > 0:
        print(f"and {more:,} more; `chartsift annotations check` lists all", file=sys.stderr)


def exit_if_unread(problems: Sequence[str], count: int | None = None, listed_in: object = None) -> None:
    """Exit with status 1 if notes were left out. Give `count` where `problems` are only the first of them."""
    if not (count := count or len(problems)):
        return
    where = f"; {listed_in} lists them" if listed_in else ""
    more = [f"and {count - _SHOWN:,} more"] * (count > _SHOWN)
    heading = f"{count:,} of the notes could not be read, and are left out{where}:"
    print(heading, *problems[:_SHOWN], *more, sep="\n  ", file=sys.stderr)
    raise Exit(1)

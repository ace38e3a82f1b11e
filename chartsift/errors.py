"""Errors that a user can fix. None of them may hold note text."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType


class ChartsiftError(ValueError):
    """One or more problems that the user can fix, each naming the file, the place and the cause.

    It is a `ValueError`, and never holds the text of a note.

    Attributes:
        problems: A message for each problem.
    """

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or the few that exist."""
    names = sorted(set(known))
    if nearest := get_close_matches(name.lower(), names, n=1):
        return f'; did you mean "{nearest[0]}"?'
    return f"; choose from {', '.join(names)}" if 0 < len(names) <= 15 else ""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that an extra provides, or say how to install it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise ChartsiftError(
            f'this needs the "{extra}" extra; run: pip install "chartsift[{extra}]" '
            f'(or in a clone: pip install ".[{extra}]")'
        ) from error

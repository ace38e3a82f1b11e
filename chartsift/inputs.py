"""No result takes the place of an input, even with --overwrite.

Readers name each file that they open, and writers each file that they are about to replace. Whichever
comes second stops the command.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Literal

from chartsift.errors import ChartsiftError

Use = Literal["read", "replaced"]
_uses: ContextVar[dict[tuple[int, int, int], Use] | None] = ContextVar("uses", default=None)


@contextmanager
def guarding_inputs() -> Iterator[None]:
    """Spans one command, or one call that reads and writes. An inner block joins the outer one."""
    uses = _uses.get()
    token = _uses.set({} if uses is None else uses)
    try:
        yield
    finally:
        _uses.reset(token)


def as_input(path: Path) -> Path:
    _record(path, "read")
    return path


def protect_inputs(replaced: Iterable[Path]) -> None:
    for path in replaced:
        _record(path, "replaced")


def _record(path: Path, use: Use) -> None:
    if (uses := _uses.get()) is None:
        return
    try:
        status = path.stat()
    except (OSError, ValueError):
        return
    # The file itself, by whatever name, link or letter case. A later file may reuse its number.
    if uses.setdefault((status.st_dev, status.st_ino, status.st_mtime_ns), use) != use:
        raise ChartsiftError(f"{path}: is an input, and the result would replace it; choose another --out")

"""Progress on standard error: a bar in a terminal; in a log, a line a minute."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Show = Callable[[str, float | None], None]  # what is done, and its share of the whole where that is known
_SECONDS_A_LINE = 60


@contextmanager
def progress_bar(title: str) -> Iterator[Show]:
    if not sys.stderr.isatty():
        due = time.monotonic() + _SECONDS_A_LINE

        def log(done: str, share: float | None) -> None:
            nonlocal due
            if time.monotonic() >= due:
                print(done + (f", {share:.0%}" if share else ""), file=sys.stderr, flush=True)
                due = time.monotonic() + _SECONDS_A_LINE

        yield log
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, share: bar.update(
            task, description=done, completed=share, total=1 if share else None
        )


@contextmanager
def fold_progress() -> Iterator[Callable[[int, int], None]]:
    with progress_bar("Preparing") as show:
        yield lambda done, total: show("Fitting folds", done / total)

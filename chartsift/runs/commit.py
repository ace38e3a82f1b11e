"""Changes several files of a run's folder as one step, which a kill cannot leave half done.

The new files are written aside. One rename then marks them as ready, and whoever next opens or writes the
run finishes moving them in, if the command that wrote them could not.
"""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel

from chartsift.errors import ChartsiftError
from chartsift.tables.authorship import Authorship
from chartsift.tables.folders import CONTENTS, MANIFEST, RUN_COMMAND, WORK, files_below, record_amendment

_READY, _PLAN = "ready", ".plan"
_LONGEST_WAIT = 60  # seconds, for another process that is moving the files in


class CommitPlan(BaseModel):
    """What happens to the files that are in the run's folder already. Names are paths below that folder."""

    dropped: list[str] = []
    renamed: dict[str, str] = {}  # a table's one file, which becomes the first part of a folder of its name


def replacing_all(out: Path) -> CommitPlan:
    """The plan for a draft that is a whole run."""
    return CommitPlan(dropped=list(Authorship.read(out / CONTENTS).files))


@contextmanager
def workplace(out: Path) -> Iterator[Path]:
    """A private folder, held by one run at a time, that stays for as long as it has parts to resume from.

    It has an empty folder `draft`.
    """
    from filelock import FileLock, Timeout

    work = out / WORK
    work.mkdir(mode=0o700, exist_ok=True)
    try:
        lock = FileLock(work / "lock").acquire(blocking=False)
    except Timeout:
        raise ChartsiftError(f"{out}: another run is writing there") from None
    try:
        with lock:
            _move_in(out)
            shutil.rmtree(work / "draft", ignore_errors=True)
            (work / "draft").mkdir()
            try:
                yield work
            finally:
                shutil.rmtree(work / "draft", ignore_errors=True)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise ChartsiftError(
            f"{out}: the disk is full; make room, then repeat the command to resume"
        ) from None
    finally:
        if not (work / "parts").exists() and not (work / _READY).exists():
            shutil.rmtree(work, ignore_errors=True)


def commit(draft: Path, out: Path, plan: CommitPlan) -> None:
    """Put the draft's files into `out`, and follow the plan. No file that someone has changed is lost."""
    names, record = list(files_below(draft)), Authorship.read(out / CONTENTS)
    replaced = [*plan.dropped, *(name for name in names if not (out / name).is_dir())]
    for folder in (name for name in names if (out / name).is_dir()):
        replaced += [f"{folder}/{name}" for name in files_below(out / folder)]
    try:
        record.check_replaceable(out, replaced, RUN_COMMAND)
    except ChartsiftError as error:
        raise ChartsiftError(
            *error.problems[:-1],
            "Nothing was replaced. Put the run's own files back as they were, and move any others away.",
        ) from None
    files = {plan.renamed.get(name, name): own for name, own in record.files.items()}
    files = {name: own for name, own in files.items() if name not in plan.dropped}
    (draft / CONTENTS).write_text(Authorship(command=RUN_COMMAND, files=files).model_dump_json(), "utf-8")
    for name in sorted(names, key=lambda name: name == MANIFEST):
        record_amendment(draft, name)
    with (draft / _PLAN).open("w", encoding="utf-8") as file:
        file.write(plan.model_dump_json())
        file.flush()
        os.fsync(file.fileno())
    os.replace(draft, out / WORK / _READY)
    _move_in(out)


def finish_commit(out: Path) -> None:
    """Move in the files of a command that was killed while it did so, or wait for one that is at it."""
    if not (out / WORK / _READY).exists():
        return
    from filelock import FileLock

    try:
        with FileLock(out / WORK / "lock", timeout=_LONGEST_WAIT):
            _move_in(out)
    except OSError:
        if (out / WORK / _READY).exists():
            raise ChartsiftError(f"{out}: an update is not finished; repeat its command") from None


def _move_in(out: Path) -> None:
    """Each step can be repeated, wherever an earlier attempt stopped."""
    ready = out / WORK / _READY
    if (ready / _PLAN).exists():
        plan = CommitPlan.model_validate_json((ready / _PLAN).read_bytes())
        for old, new in plan.renamed.items():
            if (out / old).is_file():
                (ready / new).parent.mkdir(parents=True, exist_ok=True)
                os.replace(out / old, ready / new)
        for path in (out / name for name in plan.dropped):
            if path.is_file() and path.parent.resolve().is_relative_to(out.resolve()):
                path.unlink()
        for folder in sorted({own for name in plan.dropped for own in Path(name).parents[:-1]}, reverse=True):
            with suppress(OSError):  # it still holds files
                (out / folder).rmdir()
        (ready / _PLAN).unlink()  # before any new file arrives, which may have the name of a dropped one
    if ready.exists():
        for name in sorted(files_below(ready), key=lambda name: name == MANIFEST):
            for folder in reversed(Path(name).parents):
                (out / folder).mkdir(mode=0o700, exist_ok=True)
            os.replace(ready / name, out / name)
        shutil.rmtree(ready)

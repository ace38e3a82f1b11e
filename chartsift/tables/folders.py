"""Files and folders that appear whole or not at all, and that only their owner can read."""

import os
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from chartsift.errors import ChartsiftError
from chartsift.inputs import guarding_inputs, protect_inputs

CONTENTS = ".chartsift"  # lists what a result folder was given, so that nothing else is ever removed
MANIFEST, RULES, WORK = "manifest.json", "rules.yaml", ".unfinished"  # the marks of a run
_FLUSHED_AT_ONCE = 16  # an export may have thousands of files, and a disk takes several in one go


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """A private file to write, which takes the place of `path` if the block ends without an error."""
    protect_inputs([path])
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".writing-", suffix=path.suffix)
    os.close(handle)
    try:
        yield Path(name)
        os.replace(name, path)
    finally:
        Path(name).unlink(missing_ok=True)


def check_free(out: Path, overwrite: bool) -> None:
    """Refuse, before any work is done, to replace what is in `out` without being asked."""
    if out.exists() and not out.is_dir():
        raise ChartsiftError(f"{out}: is a file; give --out a folder")
    if not overwrite and out.is_dir() and any(not entry.name.startswith(".") for entry in out.iterdir()):
        raise ChartsiftError(
            f"{out}: already holds files; add --overwrite to replace them, or choose another --out"
        )


def check_file_free(path: Path, overwrite: bool) -> None:
    """The same for a result that is a single file."""
    protect_inputs([path])
    if path.exists() and not overwrite:
        raise ChartsiftError(f"{path}: already exists; add --overwrite to replace it")


def is_run(path: Path | str) -> bool:
    """Whether this is a run's folder, finished or not."""
    return (Path(path) / WORK).is_dir() or all((Path(path) / name).is_file() for name in (MANIFEST, RULES))


def earlier_result(out: Path) -> list[Path]:
    listing = out / CONTENTS
    return [out / name for name in listing.read_text("utf-8").splitlines()] if listing.exists() else []


@contextmanager
def own_folder(out: Path) -> Iterator[None]:
    """Makes the folder if it is not there, and takes it away again if the block leaves it empty."""
    existed = out.exists()
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        yield
    finally:
        if not existed:
            with suppress(OSError):
                out.rmdir()


@contextmanager
def result_folder(out: Path | str, overwrite: bool = False) -> Iterator[Path]:
    """An empty folder to write into. What it holds moves to `out` if the block ends without an error.

    Even with `overwrite`, the result takes the place neither of a run nor of an input.
    """
    out = Path(out)
    if is_run(out):
        raise ChartsiftError(f"{out}: holds a run, which this result would replace; choose another --out")
    with guarding_inputs():
        protect_inputs(earlier_result(out))
        check_free(out, overwrite)
        with own_folder(out), tempfile.TemporaryDirectory(dir=out, prefix=".writing-") as name:
            yield (draft := Path(name))
            protect_inputs(out / name for name in _files_below(draft))
            publish(draft, out)


def publish(draft: Path, out: Path, last: str = "") -> None:
    """Move the draft's files into `out` in place of the earlier result. The user's own files there stay.

    The file named `last` goes first and arrives last, so that it only ever stands beside a whole result.
    """
    names = sorted(_files_below(draft), key=lambda name: name == last)
    files = [draft / name for name in names]
    with ThreadPoolExecutor(_FLUSHED_AT_ONCE) as threads:
        list(threads.map(_secure, files))
    for path in reversed(earlier_result(out)):
        if path.parent.resolve().is_relative_to(out.resolve()):
            path.unlink(missing_ok=True)
    with atomic_file(out / CONTENTS) as listing:
        listing.write_text("\n".join(names), "utf-8")
    for folder in {(out / name).parent for name in names}:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for path, name in zip(files, names, strict=True):
        os.replace(path, out / name)


def _files_below(folder: Path) -> Iterator[str]:
    for parent, _, names in os.walk(folder):
        below = Path(parent).relative_to(folder).parts
        yield from ("/".join([*below, name]) for name in sorted(names))


def _secure(path: Path) -> None:
    """Private, and on the disk before it takes an earlier result's place."""
    path.chmod(0o600)
    with path.open("rb+") as file:
        os.fsync(file.fileno())

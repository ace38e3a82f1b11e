"""Files and folders that appear whole or not at all, and that only their owner can read."""

import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from chartsift.errors import ChartsiftError

CONTENTS = ".chartsift"  # lists what a result folder was given, so that nothing else is ever removed
MANIFEST, RULES, WORK = "manifest.json", "rules.yaml", ".unfinished"  # the marks of a run


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """A private file to write, which takes the place of `path` if the block ends without an error."""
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


def is_run(path: Path | str) -> bool:
    """Whether this is a run's folder, finished or not."""
    return (Path(path) / WORK).is_dir() or all((Path(path) / name).is_file() for name in (MANIFEST, RULES))


def protect_inputs(inputs: Iterable[object], out: Path, names: Collection[str] = ()) -> None:
    """Refuse a result that would remove an input, as part of the earlier result or under one of `names`."""
    out = out.resolve()
    replaced = [out / name for name in (*_listed(out), *names)]
    for source in inputs:
        path = Path(source).resolve() if isinstance(source, str | Path) else None
        if path and path.is_relative_to(out) and any(file.is_relative_to(path) for file in replaced):
            raise ChartsiftError(
                f"{source}: is an input, and the result would replace it; choose another --out"
            )


def _listed(out: Path) -> list[str]:
    return (out / CONTENTS).read_text("utf-8").splitlines() if (out / CONTENTS).exists() else []


@contextmanager
def result_folder(out: Path | str, overwrite: bool = False, inputs: Sequence[object] = ()) -> Iterator[Path]:
    """An empty folder to write into. What it holds moves to `out` if the block ends without an error.

    Even with `overwrite`, the result takes the place neither of a run nor of a path among `inputs`.
    """
    out = Path(out)
    if is_run(out):
        raise ChartsiftError(f"{out}: holds a run, which this result would replace; choose another --out")
    protect_inputs(inputs, out)
    check_free(out, overwrite)
    existed = out.exists()
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=out, prefix=".writing-"))
    try:
        yield draft
        protect_inputs(inputs, out, [entry.name for entry in draft.iterdir()])
        publish(draft, out)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        if not existed:
            with suppress(OSError):
                out.rmdir()  # only an empty one goes


def publish(draft: Path, out: Path, last: str = "") -> None:
    """Move the draft's files into `out` in place of the earlier result. The user's own files there stay.

    The file named `last` goes first and arrives last, so that it only ever stands beside a whole result.
    """
    files = sorted((path for path in draft.rglob("*") if path.is_file()), key=lambda path: path.name == last)
    names = [path.relative_to(draft).as_posix() for path in files]
    for path in files:
        path.chmod(0o600)
        with path.open("rb+") as file:
            os.fsync(file.fileno())
    for name in reversed(_listed(out)):
        if (out / name).parent.resolve().is_relative_to(out.resolve()):
            (out / name).unlink(missing_ok=True)
    with atomic_file(out / CONTENTS) as listing:
        listing.write_text("\n".join(names), "utf-8")
    for path, name in zip(files, names, strict=True):
        (out / name).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.replace(path, out / name)

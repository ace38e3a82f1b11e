"""Files and folders that appear whole or not at all, and that only their owner can read."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from chartsift.errors import ChartsiftError
from chartsift.inputs import guarding_inputs, protect_inputs
from chartsift.scratch import scratch_folder
from chartsift.tables.authorship import Authorship, file_hash

CONTENTS = ".chartsift"  # a result folder's `Authorship`; that of a single file is .NAME.chartsift
MANIFEST, RULES, WORK = "manifest.json", "rules.yaml", ".unfinished"  # the marks of a run
RUN_COMMAND = "run"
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


def check_free(out: Path, overwrite: bool, command: str, names: Iterable[str] = ()) -> None:
    """Refuse, before any work is done, to replace what `command` may not replace in `out`.

    `names` are the files that it will write, as far as they are known. The rest are checked by `publish`.
    """
    if out.exists() and not out.is_dir():
        raise ChartsiftError(f"{out}: is a file; give --out a folder")
    if command != RUN_COMMAND and is_run(out):
        raise ChartsiftError(f"{out}: holds a run, which this result would replace; choose another --out")
    if not overwrite and out.is_dir() and any(not entry.name.startswith(".") for entry in out.iterdir()):
        raise ChartsiftError(
            f"{out}: already holds files; add --overwrite to replace an earlier result, "
            "or choose another --out"
        )
    earlier = Authorship.read(out / CONTENTS)
    earlier.check_replaceable(out, [*earlier.files, *names], command)


def check_file_free(path: Path, overwrite: bool, command: str) -> None:
    """Refuse to replace a single file, unless `overwrite` is set and it is as `command` wrote it."""
    protect_inputs([path])
    if path.exists() and not overwrite:
        raise ChartsiftError(f"{path}: already exists; add --overwrite to replace it")
    if os.path.lexists(path):
        Authorship.read(_record_of(path)).check_replaceable(path.parent, [path.name], command)


def _record_of(path: Path) -> Path:
    return path.with_name(f".{path.name}{CONTENTS}")


@contextmanager
def result_file(path: Path, overwrite: bool, command: str) -> Iterator[Path]:
    """An `atomic_file` for a result, which replaces only what `command` wrote and nobody has changed."""
    with atomic_file(path) as draft:
        yield draft
        record = Authorship(command=command, files={path.name: _seal(draft)})
        check_file_free(path, overwrite, command)
    _save(record, _record_of(path))


def record_amendment(out: Path, name: str) -> None:
    """Note that chartsift itself has rewritten a file of the result in `out`, so it counts as unchanged."""
    record = Authorship.read(out / CONTENTS)
    record.files[name] = _seal(out / name)
    _save(record, out / CONTENTS)


def _save(record: Authorship, path: Path) -> None:
    with atomic_file(path) as draft:
        draft.write_text(record.model_dump_json(indent=1), "utf-8")
        _seal(draft)


def is_run(path: Path | str) -> bool:
    """Whether this is a run's folder, finished or not."""
    return (Path(path) / WORK).is_dir() or all((Path(path) / name).is_file() for name in (MANIFEST, RULES))


def earlier_result(out: Path) -> list[Path]:
    return [out / name for name in Authorship.read(out / CONTENTS).files]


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
def result_folder(out: Path | str, overwrite: bool = False, command: str = "result_folder") -> Iterator[Path]:
    """An empty folder to write into. What it holds moves to `out` if the block ends without an error.

    `command` names the writer, as users call it. With `overwrite`, the result takes the place of what the
    same command wrote and nobody has changed since, but never of a run or of an input.
    """
    out = Path(out)
    with guarding_inputs():
        protect_inputs(earlier_result(out))
        check_free(out, overwrite, command)
        with own_folder(out), scratch_folder(out) as draft:
            yield draft
            protect_inputs(out / name for name in files_below(draft))
            publish(draft, out, command)


def publish(draft: Path, out: Path, command: str, last: str = "") -> None:
    """Move the draft's files into `out` in place of the earlier result. The user's own files there stay.

    The file named `last` goes first and arrives last, so that it only ever stands beside a whole result.
    Wherever this is cut short, the record in `out` fits the files that are there, so it can be repeated.
    """
    names = sorted(files_below(draft), key=lambda name: name == last)
    with ThreadPoolExecutor(_FLUSHED_AT_ONCE) as threads:
        hashes = dict(zip(names, threads.map(_seal, [draft / name for name in names]), strict=True))
    folders = {folder for name in names for folder in Path(name).parents}
    in_the_way = [folder.as_posix() for folder in folders if not (out / folder).is_dir()]
    # Checked at the last moment too, since someone may have edited a file while the command worked.
    check_free(out, True, command, [*names, *in_the_way])
    for name, earlier_hash in reversed(Authorship.read(out / CONTENTS).files.items()):
        # A file that comes back the same stays, as a run may need its own copy of the rules to resume.
        stays = name != last and hashes.get(name) == earlier_hash
        if not stays and (out / name).parent.resolve().is_relative_to(out.resolve()):
            (out / name).unlink(missing_ok=True)
    _save(Authorship(command=command, files={**hashes}), out / CONTENTS)
    for folder in sorted(folders):
        (out / folder).mkdir(mode=0o700, exist_ok=True)
    for name in names:
        os.replace(draft / name, out / name)


def files_below(folder: Path) -> Iterator[str]:
    for parent, _, names in os.walk(folder):
        below = Path(parent).relative_to(folder).parts
        yield from ("/".join([*below, name]) for name in sorted(names))


def _seal(path: Path) -> str:
    """Make a file private and flush it to the disk, before it takes another's place. Gives its hash."""
    path.chmod(0o600)
    with path.open("rb+") as file:
        os.fsync(file.fileno())
    return file_hash(path)

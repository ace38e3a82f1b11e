"""Private temporary folders for note text, and the clearing of those that a killed process left."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX, _LOCK, _FILES = "chartsift-scratch-", "lock", "files"


@contextmanager
def scratch_folder(inside: Path | None = None) -> Iterator[Path]:
    """An empty folder that only its owner can read, and that is removed when the block ends.

    It lies in the system's temporary folder, or hidden `inside` another. Its process holds a lock on it,
    which ends with the process, so a later call can tell what a kill left from what is in use.
    """
    from filelock import FileLock

    clear_abandoned(inside)
    with (
        tempfile.TemporaryDirectory(dir=inside, prefix=_prefix(inside), ignore_cleanup_errors=True) as name,
        FileLock(Path(name, _LOCK), thread_local=False),  # a generator may end in another thread
    ):
        files = Path(name, _FILES)
        files.mkdir(mode=0o700)
        try:
            yield files
        finally:
            shutil.rmtree(files, ignore_errors=True)


def clear_abandoned(inside: Path | None = None) -> None:
    """Remove this user's scratch folders whose process has died."""
    with suppress(OSError):  # there may be no temporary folder, or none that can be listed
        for folder in (inside or Path(tempfile.gettempdir())).glob(f"{_prefix(inside)}*"):
            with suppress(OSError):  # it is in use, or another process has just cleared it
                _clear(folder)


def _prefix(inside: Path | None) -> str:
    return f".{_PREFIX}" if inside else _PREFIX


def _clear(folder: Path) -> None:
    from filelock import FileLock

    # Windows has no user ids, and gives each user a temporary folder of their own.
    if folder.is_symlink() or (hasattr(os, "getuid") and folder.stat().st_uid != os.getuid()):
        return
    if (folder / _FILES).is_dir():  # until then, its process may be about to take the lock
        with FileLock(folder / _LOCK).acquire(blocking=False):
            shutil.rmtree(folder / _FILES)
        shutil.rmtree(folder)

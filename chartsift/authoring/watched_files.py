"""Notices when files are saved, and keeps a pack in step with its files."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from chartsift.errors import ChartsiftError
from chartsift.nlp.engine import Engine
from chartsift.rules.loading import load_pack


def stamp(files: Iterable[Path]) -> str:
    """Changes when one of the files is written, made or removed."""
    marks = []
    for file in files:
        try:
            facts = file.stat()
            marks.append((facts.st_ino, facts.st_size, facts.st_mtime_ns))
        except OSError:
            marks.append((0, 0, 0))
    return hashlib.sha256(repr(marks).encode()).hexdigest()[:16]


class Loaded(NamedTuple):
    engine: Engine | None  # of the last save that had no problems
    problems: list[str]
    version: str  # differs whenever the other two do


class WatchedPack:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._files = [path]
        self._loaded = Loaded(None, [], "")
        self._lock = Lock()

    def current(self) -> Loaded:
        with self._lock:
            # Until the files stand still: one may be saved, or first named, while the pack is being read.
            while (version := stamp(self._files)) != self._loaded.version:
                try:
                    pack = load_pack(self.path)
                except (ChartsiftError, OSError) as error:
                    # No stamp equals this version, as the fault may lie in a file that is not yet watched.
                    problems = str(error).splitlines()
                    self._loaded = Loaded(self._loaded.engine, problems, f"{version}:{hash(str(error))}")
                    break
                self._files, self._loaded = pack.files, Loaded(Engine(pack), [], version)
            return self._loaded

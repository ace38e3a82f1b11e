"""Records which command wrote a result, and with what content, so that --overwrite loses nobody's work."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from chartsift.errors import ChartsiftError
from chartsift.formats import check_format
from chartsift.wording import listed

FORMAT = 1


class Authorship(BaseModel):
    """The hidden record beside a result."""

    format: int = FORMAT
    command: str | None = None
    files: dict[str, str | None] = {}  # the hash of each file, by its path below the record's folder

    @classmethod
    def read(cls, path: Path) -> Self:
        """An empty record if there is none. A bare list of names gives files of unknown origin."""
        if not path.is_file():
            return cls()
        content = path.read_bytes()
        try:
            record = cls.model_validate_json(content)
        except ValidationError:
            return cls(files=dict.fromkeys(content.decode("utf-8", "replace").splitlines()))
        check_format(path, record.format, FORMAT)
        return record

    def check_replaceable(self, folder: Path, names: Iterable[str], command: str) -> None:
        """Stop unless each of these files is missing, or is still just as `command` wrote it."""
        refused = defaultdict(list)
        for name in sorted(set(names)):
            if os.path.lexists(folder / name) and (reason := self._reason_to_keep(folder, name, command)):
                refused[reason].append(name)
        if refused:
            raise ChartsiftError(
                *(f"{folder}: {listed(kept)}: {reason}" for reason, kept in refused.items()),
                "Nothing was replaced, as --overwrite replaces only what the same command wrote and nobody "
                "has changed. Write the result elsewhere, or first move these files away.",
            )

    def _reason_to_keep(self, folder: Path, name: str, command: str) -> str | None:
        if name not in self.files:
            return f'there is no record that "{command}" wrote this'
        if self.command is None:
            return "written by an earlier release, which kept no record that would show later changes"
        if self.command != command:
            return f'written by "{self.command}", not by "{command}"'
        path = folder / name
        if path.is_symlink() or not path.is_file() or file_hash(path) != self.files[name]:
            return f'changed since "{command}" wrote it'
        return None


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

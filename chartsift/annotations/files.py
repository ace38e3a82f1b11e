"""Notes as files, one each, as eHOST and brat keep them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from chartsift.annotations.model import Corpus, Document
from chartsift.errors import ChartsiftError
from chartsift.inputs import as_input
from chartsift.tables.decoding import decode

MAX_BYTES = 100_000_000
ADJUDICATION = "adjudication"

_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]|%(?=[0-9A-Fa-f]{2})|^[.~]')
_SURROGATE = re.compile("[\ud800-\udfff]")


def file_stem(note_id: str) -> str:
    """A name that stays in its folder on any system, and from which `note_id_of` gives the id back."""
    return _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", note_id)


def note_id_of(name: str) -> str:
    return unquote(re.sub(r"(?i)\.txt$", "", name))


def files_under(folder: Path) -> Iterator[Path]:
    """The files below a folder in order of their names, without hidden files and folders."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name) if folder.is_dir() else ():
        if entry.name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from files_under(folder / entry.name)
        elif entry.is_file():
            yield folder / entry.name


def read_bytes(path: Path) -> bytes:
    if path.stat().st_size > MAX_BYTES:
        raise ChartsiftError(f"{path}: larger than the limit of {MAX_BYTES // 1_000_000} MB")
    return as_input(path).read_bytes()


def read_text(path: Path, encoding: str | None = None) -> str:
    """A file's text, with its line ends as they are, because offsets count them."""
    try:
        text = decode(read_bytes(path), encoding)
        if not _SURROGATE.search(text):
            return text
    except UnicodeError:
        pass
    raise ChartsiftError(f"{path}: holds bytes that are not text; name its encoding with --encoding")


def write_new(path: Path, content: str | bytes) -> None:
    """Write a file that must be new, since a disk may take two ids that differ only in case as one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(content.encode() if isinstance(content, str) else content)


def add_document(corpus: Corpus, document: Document, path: Path) -> None:
    if earlier := corpus.documents.get(document.id):
        raise ChartsiftError(
            f'{path}: the note "{document.id}" is also in {earlier.batch or corpus.name}; '
            "give one of the two folders, or both to compare them"
        )
    corpus.documents[document.id] = document


def batch_of(folder: Path, root: Path) -> str:
    return "/".join(folder.relative_to(root).parts)

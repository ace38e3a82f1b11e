"""Pretrained word vectors: GloVe and word2vec files, and spaCy's vectors packages."""

import re
from collections.abc import Iterator
from functools import lru_cache
from io import BufferedReader
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd
import pyarrow as pa

from chartsift.errors import ChartsiftError

_HEADER = re.compile(rb"(\d+) (\d+)\s*")  # word2vec's first line: words, and numbers for each


def is_package(name: str) -> bool:
    from spacy.util import get_installed_models

    return name in get_installed_models()


def look_up(source: str, words: tuple[str, ...]) -> pd.DataFrame:
    """Return a row of numbers for each of these lower-case words that `source` knows in any letter case."""
    path = Path(source)
    return _look_up(source, path.stat().st_mtime_ns if path.exists() else 0, words)


@lru_cache(maxsize=2)  # every fold asks for the same words, and a file may be gigabytes long
def _look_up(source: str, modified: int, words: tuple[str, ...]) -> pd.DataFrame:
    wanted, found = set(words), {}
    for word, vector in (
        _from_file(Path(source), wanted) if Path(source).is_file() else _from_spacy(source, wanted)
    ):
        if word.islower() or word.lower() not in found:
            found[word.lower()] = vector
    if not found:
        raise ChartsiftError(f"{source}: has a vector for none of the notes' {len(words):,} words")
    return pd.DataFrame(np.stack(list(found.values())), index=list(found))


def _from_spacy(source: str, wanted: set[str]) -> Iterator[tuple[str, np.ndarray]]:
    from spacy.util import get_model_meta, get_package_path
    from spacy.vocab import Vocab

    # Only the vocabulary is read: loading the pipeline would run its code.
    folder = Path(source)
    if is_package(source):
        meta = get_model_meta(package := get_package_path(source))
        folder = package / f"{meta['lang']}_{meta['name']}-{meta['version']}"
    if not (folder / "vocab" / "vectors").is_file():
        raise ChartsiftError(
            f"{source}: not a file of word vectors, nor a spaCy pipeline or package that has any"
        )
    vocab = Vocab().from_disk(folder / "vocab", exclude=["lookups"])
    spellings = (spelling for word in sorted(wanted) for spelling in (word, word.upper(), word.title()))
    return ((word, np.asarray(vocab.get_vector(word))) for word in spellings if vocab.has_vector(word))


def _from_file(path: Path, wanted: set[str]) -> Iterator[tuple[str, np.ndarray]]:
    """Read the wanted vectors from a text file or, if its name has `.bin`, from word2vec's binary form.

    Either may be compressed.
    """
    try:
        with BufferedReader(pa.input_stream(str(path))) as file:
            entries = _binary(file) if ".bin" in path.suffixes else _text(file)
            for spelled, numbers in entries:
                if (word := spelled.decode("utf-8-sig", errors="replace")).lower() in wanted:
                    yield word, _vector(numbers, binary=".bin" in path.suffixes)
    except (ValueError, OSError) as error:
        raise ChartsiftError(
            f"{path}: not GloVe or word2vec vectors; each line should hold a word and equally many numbers, "
            "and a binary file's name should end in .bin"
        ) from error


def _vector(numbers: bytes, binary: bool) -> np.ndarray:
    vector = np.frombuffer(numbers, "<f4") if binary else np.array(numbers.split(), dtype=np.float32)
    if not np.isfinite(vector).all():
        raise ValueError
    return vector


def _text(file: IO[bytes]) -> Iterator[tuple[bytes, bytes]]:
    size = 0
    for number, line in enumerate(file):
        if not line.strip() or (number == 0 and _HEADER.fullmatch(line)):
            continue
        word, numbers = line.strip().split(maxsplit=1)
        found = numbers.count(b" ") + numbers.count(b"\t") + 1
        size = size or found
        if found < size:
            raise ValueError
        if found == size:  # a longer line is a phrase with spaces in it, which no single word matches
            yield word, numbers


def _binary(file: IO[bytes]) -> Iterator[tuple[bytes, bytes]]:
    if not (header := _HEADER.fullmatch(file.readline(100))):
        raise ValueError
    for _ in range(int(header[1])):
        word = bytearray()
        while (letter := file.read(1)) not in (b" ", b""):
            word += letter
        if len(numbers := file.read(4 * int(header[2]))) < 4 * int(header[2]):
            raise ValueError
        yield bytes(word.strip()), numbers

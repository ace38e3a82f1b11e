"""Turns a file's bytes into text."""

import gzip
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]


def _encoding(data: bytes) -> str:
    # With no sample to weigh, the library takes the first encoding that fits every byte.
    return from_bytes(data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False)[
        0
    ].encoding


def decode(data: bytes, encoding: str | None = None) -> str:
    """Bytes that fit no character become lone surrogates, which the readers report by row."""
    return data.decode(encoding or _encoding(data), "surrogateescape").removeprefix("\ufeff")


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[tuple[TextIO, Any]]:
    """The text with its line ends as they are, and a function that gives the share read so far."""
    with path.open("rb") as raw:
        data: Any = gzip.GzipFile(fileobj=raw) if path.suffix.lower() == ".gz" else raw
        blocks = iter(lambda: data.read(1 << 20) + data.readline(), b"")
        if encoding is None:
            # A large export may have its first accent anywhere. UTF-16 comes in pairs of bytes.
            sample = next((block for block in blocks if not block.isascii()), b"")
            encoding = _encoding(sample + b"\0" * (len(sample) % 2))
            data.seek(0)
        size = max(path.stat().st_size, 1)
        with io.TextIOWrapper(data, encoding.replace("utf_8", "utf_8_sig"), "surrogateescape", "") as text:
            yield text, lambda: raw.tell() / size

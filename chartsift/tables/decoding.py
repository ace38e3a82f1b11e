"""Turns a file's bytes into text."""

import gzip
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
KEEP_BAD_BYTES = "surrogateescape"  # as lone surrogates, which the readers report by row

ReadLines = Callable[[int], bytes]  # so many bytes or characters, and the rest of the line


def _encoding(data: bytes) -> str:
    # With no sample to weigh, the library takes the first encoding that fits every byte.
    fitting = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    return fitting[0].encoding


def decode(data: bytes, encoding: str | None = None) -> str:
    return data.decode(encoding or _encoding(data), KEEP_BAD_BYTES).removeprefix("\ufeff")


@contextmanager
def open_utf8(path: Path, encoding: str | None = None) -> Iterator[tuple[ReadLines, Callable[[], float]]]:
    """Functions that give the next lines in UTF-8, which is what Arrow parses, and the share read so far."""
    with path.open("rb") as raw:
        data: Any = gzip.GzipFile(fileobj=raw) if path.suffix.lower() == ".gz" else raw
        size = max(path.stat().st_size, 1)
        if encoding is None:
            # A large export may have its first accent anywhere. UTF-16 comes in pairs of bytes.
            blocks = iter(lambda: data.read(1 << 20) + data.readline(), b"")
            sample = next((block for block in blocks if not block.isascii()), b"")
            encoding = _encoding(sample + b"\0" * (len(sample) % 2))
            data.seek(0)
        with io.TextIOWrapper(data, encoding, KEEP_BAD_BYTES, newline="") as text:

            def read_lines(count: int) -> bytes:
                if encoding in ("utf_8", "utf-8"):
                    return data.read(count) + data.readline()
                return (text.read(count) + text.readline()).encode(errors=KEEP_BAD_BYTES)

            yield read_lines, lambda: raw.tell() / size

"""Turns a file's bytes into text."""

import gzip
import io
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
KEEP_BAD_BYTES = "surrogateescape"  # as lone surrogates, which the readers report by row
MAX_CELL = 64_000_000  # characters; parsing a cell takes many times its size in memory
TOO_LARGE = f"a cell is larger than the limit of {MAX_CELL // 1_000_000} MB; take it out of the export"
_SAMPLE = 1 << 20

ReadLines = Callable[[int], bytes]  # so many bytes or characters, and the rest of the line


class CellTooLargeError(Exception):
    """Reading has stopped within a huge cell. The reader adds the row, which it can tell from `before`."""

    def __init__(self, before: bytes) -> None:
        self.before = before  # what the call had read when it came to the cell's line


def windows_1252() -> str:
    """The name of a codec for Windows-1252 that, as Windows does, has a character for every byte."""
    import_module("ftfy.bad_codecs")
    return "sloppy-windows-1252"


def _encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # With no sample to weigh, the library takes the first encoding that fits every byte.
    fitting = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    return windows_1252() if fitting[0].encoding == "cp1252" else fitting[0].encoding


def decode(data: bytes, encoding: str | None = None) -> str:
    data = data.removeprefix(BOM_UTF8)
    return data.decode(encoding or _encoding(data), KEEP_BAD_BYTES).removeprefix("\ufeff")


@contextmanager
def open_utf8(
    path: Path, encoding: str | None = None, cell_edge: bytes = rb"\r"
) -> Iterator[tuple[ReadLines, Callable[[], float]]]:
    """Functions that give the next lines in UTF-8, which is what Arrow parses, and the share read so far.

    A line may be longer than `MAX_CELL` only where the pattern `cell_edge` shows that it is not one cell.
    """
    with path.open("rb") as raw:
        data: Any = gzip.GzipFile(fileobj=raw) if path.suffix.lower() == ".gz" else raw
        size = max(path.stat().st_size, 1)
        start = data.seek(len(BOM_UTF8) * (data.read(len(BOM_UTF8)) == BOM_UTF8))
        if encoding is None:
            # A large export may have its first accent anywhere. UTF-16 comes in pairs of bytes.
            blocks = iter(lambda: data.read(_SAMPLE) + data.readline(_SAMPLE), b"")
            sample = next((block for block in blocks if not block.isascii()), b"")
            if len(sample) == 2 * _SAMPLE:  # it may end within a character
                sample = sample.rstrip(bytes(range(128, 256)))
            encoding = _encoding(sample + b"\0" * (len(sample) % 2))
            data.seek(start)
        with io.TextIOWrapper(data, encoding, KEEP_BAD_BYTES, newline="") as text:
            stream = data if encoding in ("utf_8", "utf-8") else text

            def in_utf8(piece: Any) -> bytes:
                return piece if stream is data else piece.encode(errors=KEEP_BAD_BYTES)

            def read_lines(count: int) -> bytes:
                pieces = [in_utf8(stream.read(count))]
                while len(line := stream.readline(MAX_CELL)) == MAX_CELL:
                    pieces.append(in_utf8(line))
                    if not re.search(cell_edge, pieces[-1]):
                        raise CellTooLargeError(pieces[0])
                return b"".join([*pieces, in_utf8(line)])

            yield read_lines, lambda: raw.tell() / size

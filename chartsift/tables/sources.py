"""Finds the files behind a path, folder or glob, and hands each to the reader for its format."""

import glob
import os
import re
import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from gzip import BadGzipFile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pyarrow as pa

from chartsift.errors import ChartsiftError
from chartsift.inputs import as_input
from chartsift.tables.chunks import BLOCK_SIZE, Chunk, text_chunk
from chartsift.tables.decoding import MAX_CELL, TOO_LARGE, decode
from chartsift.tables.delimited import read_delimited, top_rows
from chartsift.tables.fhir import FhirExport
from chartsift.tables.folders import CONTENTS
from chartsift.tables.frames import read_frame, read_parquet
from chartsift.tables.json_lines import json_records, read_json
from chartsift.tables.layout import Layout, ReadOptions, check_columns, match_columns
from chartsift.tables.sql import is_database, read_query
from chartsift.tables.workbooks import read_workbook

Reader = Callable[..., Iterator[Chunk]]  # takes a path, a layout and the options
_READERS: dict[str, Reader] = {
    **dict.fromkeys([".csv", ".tsv", ".tab", ".psv", ".txt"], read_delimited),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], read_json),
    **dict.fromkeys([".parquet", ".pq"], read_parquet),
    **dict.fromkeys([".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"], read_workbook),
}
_SAMPLED_FILES = 5
# Up to four words that do not end a sentence, or nothing.
_COLUMN_NAME = re.compile(r"(?:[^\W\d][\w./#()-]*(?: [\w./#()-]+){0,3}(?<![a-z]{4}\.))?")
_FORMATS = "CSV, TSV, Parquet, JSONL, Excel or .txt"


def read_source(source: Any, layout: Layout, options: ReadOptions) -> Generator[Chunk, None, None]:
    """The source's rows under its own column names, which have been checked against the layout."""
    if is_database(source):
        yield from _checked(read_query(source, options), layout, options)
    elif isinstance(source, str | os.PathLike):
        yield from _read_files(os.fspath(source), layout, options)
    elif (hasattr(source, "iloc") and hasattr(source, "columns")) or isinstance(
        source, pa.Table | pa.RecordBatch
    ):
        yield from _checked(read_frame(source, layout, options), layout, options)
    else:
        raise ChartsiftError(f"{layout.name}: give a path or a DataFrame, not a {type(source).__name__}")


def _checked(chunks: Iterator[Chunk], layout: Layout, options: ReadOptions) -> Iterator[Chunk]:
    checked = False
    for chunk in chunks:
        if not checked and chunk.table.num_columns:
            check_columns(chunk.file, chunk.table.column_names, layout, options)
            checked = True
        yield chunk


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def find_files(source: str) -> list[Path]:
    path = Path(source).expanduser()
    if re.search(r"\s", source) and not os.path.exists(path) and not _looks_like_path(source):
        # It may be a note, which no message may repeat.
        raise ChartsiftError(
            "no such file or folder; give a path or a DataFrame, or for a single text use chartsift.explain"
        )
    if path.is_file():
        return [path]
    if path.is_dir():
        found = _files_in(path)
    elif re.search(r"[*?\[]", source):
        matches = map(Path, sorted(glob.glob(str(path), recursive=True)))
        found = list(
            dict.fromkeys(f for match in matches for f in (_files_in(match) if match.is_dir() else [match]))
        )
    else:
        raise ChartsiftError(f"{source}: no such file or folder")
    if not found:
        raise ChartsiftError(f"{source}: no {_FORMATS} files are there")
    if len({_suffix(file) == ".txt" for file in found}) > 1:
        raise ChartsiftError(
            f"{source}: holds both .txt files and tables; "
            f'choose with a pattern in quotes, such as "{path}/*.txt"'
        )
    return found


def _looks_like_path(source: str) -> bool:
    path = Path(source).expanduser()
    in_folder = len(path.parts) > 1 and os.path.isdir(path.parent)
    return "\n" not in source and (in_folder or _suffix(path) in _READERS or source.endswith("*"))


def _files_in(folder: Path) -> list[Path]:
    """Leaves out what tools put beside data: hidden files, Spark's markers, Excel's locks, our results."""
    entries = sorted(folder.iterdir())
    found = []
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name in ("_temporary", "_delta_log", "log.ndjson"):
            continue
        if not entry.is_dir():
            found += [entry] if _suffix(entry) in _READERS else []
        elif not (entry / CONTENTS).exists():
            found += _files_in(entry)
    return found


def _read_files(source: str, layout: Layout, options: ReadOptions) -> Iterator[Chunk]:
    files = [as_input(file) for file in find_files(source)]
    if layout.name == "notes" and _suffix(files[0]) == ".txt" and not _are_tables(files, layout, options):
        yield from _checked(_read_note_files(source, files, options), layout, options)
        return
    sizes = [file.stat().st_size for file in files]
    done, total, any_columns = 0, max(sum(sizes), 1), False
    export = FhirExport(lambda: _json_records(files, options), options.plain)
    for file, size in zip(files, sizes, strict=True):
        for chunk in _checked(_read_file(file, layout, options, export), layout, options):
            chunk.progress = (done + size * (chunk.progress or 0)) / total
            any_columns |= chunk.table.num_columns > 0
            yield chunk
        done += size
    if not any_columns:
        raise ChartsiftError(f"{source}: holds no {layout.name}: no line is a JSON object with their columns")


def _json_records(files: Sequence[Path], options: ReadOptions) -> Iterator[Any]:
    for file in files:
        if _READERS.get(_suffix(file)) is read_json:
            with _naming_faults(file):
                yield from (record for records in json_records(file, options) for record in records)


def _read_file(file: Path, layout: Layout, options: ReadOptions, export: FhirExport) -> Iterator[Chunk]:
    if (reader := _READERS.get(_suffix(file))) is None:
        raise ChartsiftError(f'{file}: cannot read "{file.suffix}" files; give {_FORMATS}')
    # Spark and Hive keep a partition's value in the name of its folder only.
    partitions = [part.split("=", 1) for part in file.parent.parts if "=" in part and reader is read_parquet]
    with _naming_faults(file):
        for chunk in (
            read_json(file, options, export) if reader is read_json else reader(file, layout, options)
        ):
            for name, value in partitions:
                if name not in chunk.table.column_names:
                    cell = pa.scalar(
                        None if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value), pa.string()
                    )
                    chunk.table = chunk.table.append_column(name, pa.repeat(cell, len(chunk.rows)))
            yield chunk


@contextmanager
def _naming_faults(file: Path) -> Iterator[None]:
    try:
        yield
    except (EOFError, BadGzipFile, zlib.error, UnicodeError):
        raise ChartsiftError(f"{file}: is damaged; was its export or copy cut short?") from None
    except OSError as error:
        raise ChartsiftError(f"{file}: cannot be read: {error.strerror or 'it is damaged'}") from None


def _are_tables(files: Sequence[Path], layout: Layout, options: ReadOptions) -> bool:
    """Excel and SQL Server save tables as .txt too. Read as one note, a table would get one label."""
    header, *_ = top_rows(files[0], layout, options)
    found = match_columns(header, layout, options)
    if "text" in found and ("note_id" in found or "text" in options.columns):
        return True
    return all(_is_grid(top_rows(file, layout, options)) for file in files[:_SAMPLED_FILES])


def _is_grid(rows: list[list[str]]) -> bool:
    """Several names, above rows of which nearly all have as many cells."""
    header, *below = rows
    has_names = len(header) > 1 and all(_COLUMN_NAME.fullmatch(cell.strip()) for cell in header)
    return has_names and sum(len(row) == len(header) for row in below) >= max(0.8 * len(below), 2)


def _read_note_files(source: str, files: Sequence[Path], options: ReadOptions) -> Iterator[Chunk]:
    """A note a file, with its path below the common folder as its id."""
    root = Path(source) if Path(source).is_dir() else Path(os.path.commonpath([f.parent for f in files]))
    ids: list[str | None] = []
    texts: list[str | None] = []
    problems, size = {}, 0
    for number, file in enumerate(files, 1):
        ids.append(re.sub(r"(?i)\.txt(\.gz)?$", "", file.relative_to(root).as_posix()))
        try:
            with pa.input_stream(str(file)) as stream:
                content = stream.read(min(MAX_CELL, 1000 * file.stat().st_size))
            if len(content) == MAX_CELL:
                content, problems[len(texts)] = b"", TOO_LARGE.replace("a cell", "the note")
            text = decode(content, options.encoding)
        except (OSError, UnicodeError):
            text, problems[len(texts)] = "", "the file cannot be read"
        texts.append(text)
        size += len(text) + 100
        if size > BLOCK_SIZE or number == len(files):
            rows = range(number - len(ids) + 1, number + 1)
            chunk = text_chunk(source, {"note_id": ids, "text": texts}, rows, problems)
            chunk.progress = number / len(files)
            yield chunk
            ids, texts, problems, size = [], [], {}, 0

"""Reads the tables of terms and codes that concepts name under `dictionary`, and stores them with a pack.

In a loaded pack, each file's name gives way to a label such as `terms.csv#1f0c9a…`, which ends in a digest of
the content. So the pack's own digest covers its dictionaries. A stored pack is its YAML followed by one
comment line for each label, which holds the table as Parquet in Base64. Arrow is imported only when a pack
has a dictionary.
"""

import base64
import hashlib
import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from chartsift.config import Source, Text
from chartsift.errors import ChartsiftError
from chartsift.inputs import as_input
from chartsift.rules.parsed import entries
from chartsift.rules.terms import MAX_LENGTH

if TYPE_CHECKING:
    import pyarrow as pa

    from chartsift.tables.chunks import Chunk

MAX_ROWS = 2_000_000  # of one file, in which a term has a row for each of its codes
STORED_BELOW = b"\n# The pack's dictionaries follow, one a line. Do not edit them."


class Dictionary:
    """A terminology, whose `table` has the columns term, code and concept_id, and each `row` in its file."""

    def __init__(self, label: str, stored: bytes | None = None) -> None:
        self.label, self.name, self._stored = label, label.rpartition("#")[0], stored

    @classmethod
    def read(cls, path: Path) -> "Dictionary":
        """Read a table in any of the formats that notes can have. Raises an error that lists bad rows."""
        table = _read_table(path)
        dictionary = cls(f"{' '.join(path.name.split())}#{_digest(table)}")
        dictionary.table = table
        return dictionary

    @cached_property
    def table(self) -> "pa.Table":
        import pyarrow as pa
        import pyarrow.parquet as pq

        try:
            content = pa.BufferReader(base64.b64decode(self.stored()))
            table = pq.ParquetFile(content).read(use_threads=False).combine_chunks()
            if self.label.endswith(f"#{_digest(table)}"):
                return table
        except (ValueError, KeyError, OSError, pa.ArrowException):
            pass
        raise ChartsiftError(f'the pack\'s stored copy of "{self.name}" is damaged; use the original pack')

    def stored(self) -> bytes:
        """The table as it is kept in a stored pack, and sent to other processes."""
        if self._stored is None:
            import pyarrow as pa
            import pyarrow.parquet as pq

            pq.write_table(self.table, content := pa.BufferOutputStream(), compression="zstd")
            self._stored = base64.b64encode(content.getvalue())
        return self._stored

    def __reduce__(self) -> tuple[type, tuple[str, bytes]]:
        return type(self), (self.label, self.stored())


def _read_table(path: Path) -> "pa.Table":
    import pyarrow as pa

    from chartsift.tables import Column, Layout
    from chartsift.tables.readers import refuse_problems, stream_chunks, with_all_columns

    # A code is text and no id, since 250.0 is not 250. The other names are those of OMOP's CONCEPT table.
    columns = (
        Column("term", aliases=("concept_name",)),
        Column("code", aliases=("concept_code",)),
        Column("concept_id", "number"),
    )
    layout, parts = Layout("dictionary", columns, takes_options=False).requiring("term", "code"), []
    for chunk in refuse_problems(map(_checked, stream_chunks(path, layout))):
        table = with_all_columns(chunk, layout)
        ids = table["concept_id"].cast(pa.int64())
        rows = pa.array(chunk.rows, pa.int64())
        parts.append(pa.table({"term": table["term"], "code": table["code"], "concept_id": ids, "row": rows}))
        if sum(map(len, parts)) > MAX_ROWS:
            raise ChartsiftError(f"{path}: more than the limit of {MAX_ROWS:,} rows; split it")
    if not sum(map(len, parts)):
        raise ChartsiftError(f"{path}: holds no terms")
    return pa.concat_tables(parts).combine_chunks()


def _checked(chunk: "Chunk") -> "Chunk":
    import pyarrow.compute as pc

    columns = {name: chunk.table[name] for name in chunk.table.column_names}
    if "term" in columns:
        too_long = pc.greater(pc.utf8_length(columns["term"]), MAX_LENGTH)
        chunk.report(too_long, f"the term is longer than the limit of {MAX_LENGTH:,} characters")
    if "code" in columns:
        rounded = pc.match_substring_regex(columns["code"], r"^\d([.,]\d+)?[eE]\+\d+$")
        chunk.report(rounded, "the code was saved as a number and has lost digits; export codes as text")
    if "concept_id" in columns:
        ids = columns["concept_id"].to_numpy()
        chunk.report((ids % 1 > 0) | (ids < 0) | (ids >= 2**53), '"concept_id" should be a whole number')
    return chunk


def _digest(table: "pa.Table") -> str:
    """Equal for equal terms, codes and ids in the same order, however their file was saved."""
    import pyarrow as pa
    import pyarrow.compute as pc

    ids = table["concept_id"].cast(pa.string()).fill_null("")
    lines = pc.binary_join_element_wise(table["term"], table["code"], ids, "\n", "\x1f").combine_chunks()
    size = pc.sum(pc.binary_length(lines)).as_py()
    return hashlib.sha256(lines.buffers()[2][:size]).hexdigest()[:16]


def stored_text(dictionaries: dict[str, Dictionary]) -> str:
    """What follows the YAML in a stored pack."""
    lines = [b"# %s %s" % (label.encode(), own.stored()) for label, own in dictionaries.items()]
    return b"\n".join([STORED_BELOW, *lines, b""]).decode() if lines else ""


class DictionaryFinder:
    """Finds the dictionaries that a pack names: stored in one of its files, or else beside the file."""

    def __init__(self) -> None:
        self.contents: dict[Path, bytes] = {}  # of each table that was read, by which an edit is noticed
        self.folders: dict[str, Path] = {}  # of each of the pack's files, by its name in messages
        self._known: dict[str | Path, Dictionary] = {}

    def without_stored(self, content: bytes) -> bytes:
        """The YAML of one of the pack's files. Any dictionaries that follow it are remembered."""
        yaml, _, stored = content.partition(STORED_BELOW)
        for line in filter(None, stored.splitlines()):
            name, _, table = line.removeprefix(b"# ").rpartition(b" ")
            label = name.decode(errors="replace")
            self._known[label] = Dictionary(label, table)
        return yaml

    def resolve(self, merged: Source) -> dict[str, Dictionary]:
        """Put a label in the place of each file's name in the merged pack, and give the dictionaries."""
        used: dict[Text, Dictionary] = {}
        concepts = entries(merged.data, "concepts")
        for concept, rule in concepts.items():
            named = rule.get("dictionary") if isinstance(rule, dict) else None
            names = named if isinstance(named, list) else [named]
            if all(isinstance(name, Text) for name in names):  # the schema reports any other shape
                found = dict(self._found(names, merged.problems))
                concepts[concept] = rule | {"dictionary": list(found)}
                used |= found
        return {str(label): dictionary for label, dictionary in used.items()}

    def _found(self, names: list[Any], problems: list[str]) -> Iterator[tuple[Text, Dictionary]]:
        for name in names:
            try:
                dictionary = self._known.get(name) or self._read(name)
                yield Text.at(dictionary.label, name.where), dictionary
            except ChartsiftError as error:
                problems += [f"{name.where}: {cause}" for cause in error.problems]

    def _read(self, name: Text) -> Dictionary:
        path = self.folders.get(name.where.rpartition(":")[0], Path()) / name
        if path not in self._known:
            if not os.path.isfile(path):
                raise ChartsiftError(f'no dictionary "{name}"; give its path from the folder of this file')
            try:
                self.contents[path] = as_input(path).read_bytes()
            except OSError as error:
                raise ChartsiftError(f"{path}: cannot be read: {error.strerror}") from None
            self._known[path] = Dictionary.read(path)
        return self._known[path]

"""Keeps the tables of each finished batch, so that a run that was cut short need not read it again."""

import hashlib
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from chartsift.evidence import NOTE_RECORD
from chartsift.nlp.note_tables import NoteTables
from chartsift.runs.intake import NoteBatch, pack_table, unpack_table
from chartsift.tables import atomic_file


class Parts:
    """Saves the tables of each finished batch as a part, and loads them again.

    A part is named by a hash of the rules and of its very notes, so no other run can pick it up.
    """

    def __init__(self, folder: Path, recipe: str) -> None:
        self.folder, self.recipe = folder, recipe
        self.reused_notes = 0

    def _path(self, batch: NoteBatch) -> Path:
        return self.folder / hashlib.sha256(f"{self.recipe} {batch.digest}".encode()).hexdigest()

    def load(self, batch: NoteBatch) -> NoteTables | None:
        try:
            content = self._path(batch).read_bytes()
        except FileNotFoundError:
            return None
        # After a power cut, a file may have its name without its content.
        if content[-32:] != hashlib.sha256(content[:-32]).digest():
            self._path(batch).unlink()
            return None
        self.reused_notes += len(batch.notes)
        stream = pa.BufferReader(content)
        return NoteTables(*(unpack_table(stream) for _ in NoteTables._fields))

    def save(self, batch: NoteBatch, tables: NoteTables) -> None:
        # A note that failed, perhaps for want of memory, gets another try.
        failed = len(tables.errors) > len(batch.rows) - batch.rows["error"].null_count
        if failed or self._path(batch).exists():
            return
        # Errors and records are made again from the batch itself.
        evidence = tables.evidence.filter(pc.field("concept") != NOTE_RECORD)
        kept = tables._replace(errors=tables.errors[:0], evidence=evidence)
        content = b"".join(pack_table(table, "lz4") for table in kept)
        with atomic_file(self._path(batch)) as draft:
            draft.write_bytes(content + hashlib.sha256(content).digest())

"""A run's notes by patient and by id, from one pass over their source."""

import hashlib
import sqlite3
import weakref
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import pyarrow as pa

from chartsift.errors import ChartsiftError
from chartsift.runs.folder import Run
from chartsift.runs.intake import note_batches, notes_layout
from chartsift.runs.latest_notes import NotesGoneError, latest_notes
from chartsift.runs.ledger import LEDGER
from chartsift.runs.workers import BATCH_BYTES
from chartsift.tables import ReadOptions, Zones
from chartsift.tables.sources import find_files
from chartsift.tables.sql import is_database

_MOST_WATCHED = 500  # files; looking at every one of a huge folder would slow each page


class ChartNote(NamedTuple):
    note_id: str
    patient_id: str | None
    note_time: datetime | None
    note_type: str | None
    text: str


def source_files(source: str) -> list[Path]:
    """What to watch for changes. A database cannot be watched."""
    try:
        return [] if is_database(source) else [Path(source), *find_files(source)[:_MOST_WATCHED]]
    except ChartsiftError as error:
        raise ChartsiftError(f"{error}. If the run's notes have moved, say where to with --notes") from None


class NoteIndex:
    """Finds a run's notes by patient and by id.

    They are held in SQLite's private temporary file, which has no name and goes with the process. So memory
    stays flat, and no second copy of the notes is left behind, even by a crash.
    """

    def __init__(self, run: Run, source: str | None, options: ReadOptions) -> None:
        self._database = database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, database.close)
        self._lock = Lock()
        self.changed = False  # the source is not as the run read it
        self.remarks: list[str] = []
        read = self._latest_notes if run.manifest.updates else self._notes_as_they_are
        try:
            database.execute(f"CREATE TABLE notes ({', '.join(ChartNote._fields)})")
            for notes in read(run, source, options):
                columns = {name: notes[name] for name in ChartNote._fields}
                columns["note_time"] = columns["note_time"].cast("string")
                columns["text"] = columns["text"].fill_null("")
                rows = zip(*(column.to_pylist() for column in columns.values()), strict=True)
                database.executemany("INSERT INTO notes VALUES (?, ?, ?, ?, ?)", rows)
            database.execute("CREATE INDEX by_patient ON notes (patient_id, note_time)")
            database.execute("CREATE INDEX by_id ON notes (note_id)")
            database.commit()
        except sqlite3.OperationalError as error:
            raise ChartsiftError(
                f"the notes cannot be indexed: {error}; set TMPDIR to a folder with room for them"
            ) from None

    def _notes_as_they_are(self, run: Run, source: str | None, options: ReadOptions) -> Iterator[pa.Table]:
        manifest, content = run.manifest, hashlib.sha256()
        layout = notes_layout(manifest.operations is not None)
        # Cut as the run cut them, so that the digests can be compared.
        for batch in note_batches(source, layout, options, Zones(), BATCH_BYTES[manifest.engine]):
            content.update(batch.digest.encode())
            yield batch.notes
        self.changed = not content.hexdigest().startswith(manifest.notes_hash)

    def _latest_notes(self, run: Run, source: str | None, options: ReadOptions) -> Iterator[pa.Table]:
        """The notes of a run that was updated. If some are gone, the others can still be reviewed."""
        wanted = run.arrow_table(LEDGER, ["digest"])["digest"].to_numpy()
        try:
            yield from latest_notes(run, wanted, (source, options) if source else None)
        except NotesGoneError as error:
            self.remarks.append(". ".join(str(error).splitlines()))

    def patients(self) -> list[str]:
        with self._lock:
            rows = self._database.execute("SELECT DISTINCT patient_id FROM notes WHERE patient_id NOT NULL")
            return [patient for (patient,) in rows]

    def of(self, patient_id: str) -> list[ChartNote]:
        """The patient's notes, in order of time."""
        return self._select("patient_id = ? ORDER BY note_time, note_id", patient_id)

    def find(self, note_id: str) -> ChartNote:
        if not (found := self._select("note_id = ?", note_id)):
            raise ChartsiftError(f'no note of this run has the id "{note_id}"')
        return found[0]

    def _select(self, condition: str, value: str) -> list[ChartNote]:
        with self._lock:
            rows = self._database.execute(f"SELECT * FROM notes WHERE {condition}", [value]).fetchall()
        return [
            ChartNote(note_id, patient_id, time and datetime.fromisoformat(time), kind, text)
            for note_id, patient_id, time, kind, text in rows
        ]

"""The notes of any source one by one, for the rule author's tools."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from chartsift.errors import ChartsiftError
from chartsift.runs.intake import error_line, note_batches
from chartsift.runs.workers import BATCH_BYTES
from chartsift.tables import NOTES, ReadOptions, Zones
from chartsift.tables.origin import name_of


class Note(NamedTuple):
    id: str
    text: str
    time: datetime | None
    type: str | None = None


class NoteStream:
    """Gives a source's notes one by one. A row that cannot be read is added to `problems`."""

    def __init__(self, source: Any, options: ReadOptions | None = None) -> None:
        self.source, self.options = source, options or ReadOptions()
        self.count = 0
        self.problems: list[str] = []

    def __iter__(self) -> Iterator[Note]:
        for batch in note_batches(self.source, NOTES, self.options, Zones(), BATCH_BYTES["chartsift"]):
            for row in batch.rows.to_pylist():
                if row["error"]:
                    self.problems.append(error_line(row))
                else:
                    self.count += 1
                    yield Note(row["note_id"], row["text"], row["note_time"], row["note_type"])
        if not self.count:
            raise ChartsiftError(*self.problems[:5], "there is no note to read")


def find_note(source: Any, note_id: str, options: ReadOptions) -> Note:
    """Find the note that has this id. Only its own row needs to be readable."""
    for batch in note_batches(source, NOTES, options, Zones(), BATCH_BYTES["chartsift"]):
        if (place := batch.rows["note_id"].index(note_id).as_py()) >= 0:
            [row] = batch.rows.slice(place, 1).to_pylist()
            if row["error"]:
                raise ChartsiftError(error_line(row))
            return Note(note_id, row["text"], row["note_time"], row["note_type"])
    raise ChartsiftError(f'{name_of(source)}: no note has the id "{note_id}"')

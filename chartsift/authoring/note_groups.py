"""Reads a stream of notes in groups."""

from collections.abc import Iterable, Iterator

from chartsift.nlp.engine import Engine
from chartsift.nlp.matching.sheet import MARGIN
from chartsift.nlp.results import ParsedNote
from chartsift.nlp.text_groups import SHEET_SIZE, gathered
from chartsift.runs.note_stream import Note


def in_groups(notes: Iterable[Note]) -> Iterator[list[Note]]:
    return gathered(notes, lambda note: len(note.text) + MARGIN, SHEET_SIZE)


def read_group(engine: Engine, notes: list[Note], internal: bool = False) -> list[ParsedNote]:
    texts, times = [note.text for note in notes], [note.time for note in notes]
    return engine.read_many(texts, times, internal, [note.type for note in notes])

"""Turns a batch of notes into rows of the mentions and documents tables."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.nlp.engine import Engine, collector_paused
from chartsift.nlp.results import Mention, Reading, Verdict
from chartsift.rules.loading import Pack
from chartsift.rules.references import BITS

_TOGETHER = 256  # notes
_CARRIED = {
    "note_id": pa.string(),
    "patient_id": pa.string(),
    "note_time": pa.timestamp("us"),
    "note_type": pa.string(),
}


class Reader(Protocol):
    pack: Pack

    def read(self, text: str, note_time: Any = None) -> Reading: ...


class NoteTables(NamedTuple):
    mentions: pa.Table
    documents: pa.Table
    errors: pa.Table  # note_id, error


@collector_paused()
def read_batch(engine: Reader, notes: pa.RecordBatch | pa.Table) -> NoteTables:
    """A note that cannot be read goes to `errors`, and the rest go on."""
    carried = pa.table(
        {
            name: notes[name].cast(kind) if name in notes.schema.names else pa.nulls(len(notes), kind)
            for name, kind in _CARRIED.items()
        }
    )
    mentions = _MentionColumns()
    verdicts: list[Verdict] = []
    verdict_rows: list[int] = []
    failures: dict[int, str] = {}
    texts, times = notes["text"].to_pylist(), carried["note_time"].to_pylist()
    for row, reading in enumerate(_readings(engine, texts, times)):
        if isinstance(reading, str):
            failures[row] = reading
            continue
        mentions.add(row, reading.text, reading.mentions)
        verdicts += reading.verdicts
        verdict_rows += [row] * len(reading.verdicts)
    errors = {
        "note_id": carried["note_id"].take(pa.array(list(failures), pa.int64())),
        "error": pa.array(list(failures.values()), pa.string()),
    }
    documents = _documents(engine.pack, carried.take(pa.array(verdict_rows, pa.int64())), verdicts)
    return NoteTables(mentions.table(carried["note_id"]), documents, pa.table(errors))


def _readings(engine: Reader, texts: list[Any], times: list[Any]) -> Iterator[Reading | str]:
    """For each note, its reading or why it has none."""
    for first in range(0, len(texts), _TOGETHER):
        group = texts[first : first + _TOGETHER], times[first : first + _TOGETHER]
        readings: Iterable[Reading | str] = map(partial(_read_alone, engine), *group)
        if isinstance(engine, Engine):
            with suppress(Exception):  # reading them one by one then finds the note at fault
                readings = engine.read_many(*group)
        yield from readings


def _read_alone(engine: Reader, text: str | None, time: Any) -> Reading | str:
    if text is None:
        return "the note has no text"
    try:
        return engine.read(text, time)
    except Exception as error:  # its message could quote the note, so only its kind is kept
        return f"the note could not be read ({type(error).__name__})"


class _MentionColumns:
    def __init__(self) -> None:
        self.rows: list[int] = []
        self.counts: list[int] = []
        self.values: list[Any] = []

    def add(self, row: int, text: str, mentions: list[Mention]) -> None:
        self.rows.append(row)
        self.counts.append(len(mentions))
        values = self.values
        for found in mentions:
            start, end = found.start, found.end
            cue = found.cue(text) if found.modifiers else None
            values += (
                start,
                end,
                text[start:end],
                found.concept,
                found.section,
                found.flags,
                cue,
                not found.support,
            )

    def table(self, note_ids: pa.ChunkedArray) -> pa.Table:
        starts, ends, texts, concepts, sections, flags, cues, listed = (self.values[at::8] for at in range(8))
        bits, inferred = np.array(flags, np.uint8), ~np.array(listed, bool)
        names = pa.array(concepts, pa.string())
        return pa.table(
            {
                "note_id": note_ids.take(np.repeat(np.array(self.rows, np.int64), self.counts)),
                "start": pa.array(starts, pa.int64()),
                "end": pa.array(ends, pa.int64()),
                "text": pa.array(texts, pa.string()),
                "concept": names,
                "section": pa.array(sections, pa.string()),
                **{str(flag): bits & bit > 0 for flag, bit in BITS.items()},
                "rule": pc.binary_join_element_wise(pc.if_else(inferred, "mentions", "concepts"), names, "."),
                "cue": pa.array(cues, pa.string()),
                "inferred": inferred,
            }
        )


def _documents(pack: Pack, carried: pa.Table, verdicts: list[Verdict]) -> pa.Table:
    def column(values: Any, kind: pa.DataType | None = None) -> pa.Array:
        return pa.array(list(values), kind or pa.string())

    attributes = {
        name: pa.bool_() if attribute.is_boolean else pa.string()
        for topic in pack.documents.values()
        for name, attribute in topic.attributes.items()
    }
    return pa.table(
        {
            **{name: carried[name] for name in _CARRIED},
            "topic": column(verdict.topic for verdict in verdicts),
            "label": column(verdict.label for verdict in verdicts),
            **{
                name: column((verdict.attributes.get(name) for verdict in verdicts), kind)
                for name, kind in attributes.items()
            },
            "rule": column(verdict.rule for verdict in verdicts),
            "evidence": column(
                "; ".join(f"{found.concept}[{found.start}:{found.end}]" for found in verdict.evidence) or None
                for verdict in verdicts
            ),
            "onset": column((verdict.onset for verdict in verdicts), pa.timestamp("us")),
            "postop_day": column((verdict.postop_day for verdict in verdicts), pa.int64()),
            "fingerprint": column(verdict.fingerprint for verdict in verdicts),
        }
    )

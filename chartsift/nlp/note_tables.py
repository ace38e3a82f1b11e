"""Turns a batch of notes into rows of the mentions, documents and evidence tables."""

import traceback
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.errors import ChartsiftError
from chartsift.nlp.arrays import integers
from chartsift.nlp.documents import Conclusions, TopicVerdicts
from chartsift.nlp.engine import Engine
from chartsift.nlp.evidence_rows import Columns, evidence_rows, interleaved, mention_rows, texts
from chartsift.nlp.mention_table import MentionTable
from chartsift.nlp.staged_engine import StagedEngine
from chartsift.nlp.text_groups import groups_of
from chartsift.rules.loading import Pack
from chartsift.rules.references import BITS
from chartsift.rules.regexes import RegexTimeout

_CARRIED = {
    "note_id": pa.string(),
    "patient_id": pa.string(),
    "note_time": pa.timestamp("us"),
    "note_type": pa.string(),
}
_MENTION_COLUMNS = (
    *("note_id", "start", "end", "text", "concept", "section", *BITS),
    *("rule", "cue", "inferred", "value", "unit", "code"),
)
_DATING = {"onset": pa.timestamp("us"), "postop_day": pa.int64(), "fingerprint": pa.string()}

Part = tuple[pa.Table, pa.Table, pa.Table]  # the mentions, documents and evidence of some notes


class NoteTables(NamedTuple):
    """All that reading some notes gives."""

    mentions: pa.Table
    documents: pa.Table
    errors: pa.Table  # note_id, error
    evidence: pa.Table


def read_batch(engine: Engine, notes: pa.RecordBatch | pa.Table) -> NoteTables:
    """Read a table of notes into rows. A note that cannot be read goes to `errors`, and the rest go on."""
    carried = pa.table(
        {
            name: notes[name].cast(kind) if name in notes.schema.names else pa.nulls(len(notes), kind)
            for name, kind in _CARRIED.items()
        }
    )
    reader, parts = _Reader(engine, carried, notes["text"].to_pylist()), []
    for group in groups_of(reader.texts):
        parts += reader.read([row for row in range(group.start, group.stop) if row not in reader.failures])
    if not parts:  # an empty note shows which columns there are
        blank = pa.table({name: pa.nulls(1, kind) for name, kind in _CARRIED.items()})
        parts = [tuple(own[:0] for own in _tables(engine.pack, engine.conclude(engine.blank()), blank))]  # type: ignore[list-item]
    mentions, documents, evidence = map(pa.concat_tables, zip(*parts, strict=True))
    failed = sorted(reader.failures)
    errors = {
        "note_id": carried["note_id"].take(integers(failed)),
        "error": texts(map(reader.failures.get, failed)),
    }
    return NoteTables(mentions, documents, pa.table(errors), evidence)


class _Reader:
    """Reads notes together, and one by one only to learn which of them cannot be read."""

    def __init__(self, engine: Engine, carried: pa.Table, note_texts: list[str]) -> None:
        self._engine, self._carried, self.texts = engine, carried, note_texts
        self.failures = {row: "the note has no text" for row, text in enumerate(note_texts) if text is None}

    def read(self, note_rows: list[int]) -> list[Part]:
        """The tables of the notes in these rows, less those that it adds to `failures`."""
        if not note_rows:
            return []
        try:
            return [self._read_together(note_rows)]
        except (MemoryError, RegexTimeout):  # a note at a time needs less, and shows which is too slow
            fault = None
        except ChartsiftError:
            raise
        except Exception as error:
            fault = _engine_fault(error)
        alone = {}
        for row in note_rows:
            try:
                alone[row] = self._read_together([row])
            except RegexTimeout as error:
                self.failures[row] = str(error)
            except Exception as error:  # its message could quote the note, so only its kind is kept
                self.failures[row] = f"the note could not be read ({type(error).__name__})"
        if fault is None:
            return list(alone.values())
        if len(alone) == len(note_rows):
            raise fault
        # The notes that fail alone explain the error only if the others can be read together.
        return self.read(list(alone))

    def _read_together(self, note_rows: list[int]) -> Part:
        engine, notes = self._engine, self._carried.take(integers(note_rows))
        types, times = notes["note_type"].to_pylist(), notes["note_time"].to_numpy().tolist()
        if isinstance(engine, StagedEngine):
            engine = engine.for_notes(notes["note_id"].to_pylist())
        batch = engine.scan([self.texts[row] for row in note_rows], times, types)
        return _tables(engine.pack, engine.conclude(batch), notes)


def _engine_fault(error: Exception) -> ChartsiftError:
    """Names the error's kind and place, but not its message, which could quote a note."""
    frames = traceback.extract_tb(error.__traceback__)
    places = " > ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    return ChartsiftError(
        f"the engine failed on a batch of notes that it can read one by one ({type(error).__name__} at "
        f"{places}); this is a fault in chartsift, so please report this message"
    )


def _tables(pack: Pack, concluded: Conclusions, notes: pa.Table) -> Part:
    return (
        _mentions(pack, concluded, notes),
        _documents(concluded, notes),
        evidence_rows(pack, concluded, notes),
    )


def _mentions(pack: Pack, concluded: Conclusions, notes: pa.Table) -> pa.Table:
    table, batch = concluded.table, concluded.table.batch
    mentions, details, said, columns = mention_rows(table, concluded.shown)
    roots = table.root.take(mentions)
    columns["note_id"] = notes["note_id"].take(table.note.take(mentions))
    columns["section"] = texts(batch.sections.names).take(table.section.take(mentions))
    columns["cue"] = batch.mentions.modifiers.described(batch).take(
        pa.array(roots, mask=roots >= len(table.listed))
    )
    more = {"concept_id": pa.array([own.concept_id for own in said], pa.int64())} if pack.dictionaries else {}
    more |= {name: texts(own.attributes.get(name) for own in said) for name in pack.mention_attributes}
    return pa.table(
        {str(name): columns[name] for name in _MENTION_COLUMNS}
        | {name: own.take(details) for name, own in more.items()}
    )


def _documents(concluded: Conclusions, notes: pa.Table) -> pa.Table:
    """A row for each note and topic. A topic has nulls under the attributes of the others.

    Topics share the column of an attribute that they both have. It is boolean only if it is so in all.
    """
    kinds = {"topic": pa.string(), "label": pa.string()}
    for decider, _, _ in (own for topic in concluded.topics for own in topic.attributes):
        is_boolean = decider.rule.is_boolean and kinds.get(decider.name) != pa.string()
        kinds[decider.name] = pa.bool_() if is_boolean else pa.string()
    kinds |= {"rule": pa.string(), "evidence": pa.string(), **_DATING}
    topics = [(len(notes), _topic_columns(concluded.table, topic, kinds)) for topic in concluded.topics]
    note, topic = np.divmod(np.arange(len(notes) * len(topics)), max(len(topics), 1))
    columns = interleaved(topics, kinds, topic * len(notes) + note)
    return pa.table([*notes.take(note).columns, *columns.values()], [*notes.schema.names, *kinds])


def _topic_columns(table: MentionTable, topic: TopicVerdicts, kinds: dict[str, pa.DataType]) -> Columns:
    """A topic's columns of the documents table, with a row for each note."""
    decider, cases, facts = topic.label.decider, topic.label.outcomes(), topic.label.facts
    notes = table.note.take(facts)
    base, edges = table.sheet.starts.take(notes), notes.searchsorted(np.arange(len(cases) + 1))
    start, end = (pa.array(own.take(facts) - base).cast(pa.string()) for own in (table.start, table.end))
    cited = pc.binary_join_element_wise(
        texts(table.names.things).take(table.concept.take(facts)), "[", start, ":", end, "]", ""
    )
    columns = {
        "topic": pa.repeat(decider.name, len(cases)),
        "label": texts(label or "" for label in decider.labels).take(cases),
        "rule": texts(topic.label.rule_names()).take(cases),
        "evidence": pc.binary_join(
            pa.ListArray.from_arrays(edges, cited, mask=pa.array(np.diff(edges) == 0)), "; "
        ),
    }
    for attribute in topic.attributes:
        own, kind = attribute.decider, kinds[attribute.decider.name]
        labels = map(own.value, own.labels) if kind == pa.bool_() else own.labels
        columns[own.name] = pa.array(labels, kind).take(attribute.outcomes())
    dated = np.zeros(len(cases), np.int64)
    dated[list(topic.datings)] = np.arange(len(topic.datings)) + 1
    for name, kind in _DATING.items():
        values = [None, *(getattr(dating, name) for dating in topic.datings.values())]
        columns[name] = pa.array(values, kind).take(dated)
    return columns

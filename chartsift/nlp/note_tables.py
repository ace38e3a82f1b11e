"""Turns a batch of notes into rows of the mentions, documents and evidence tables."""

import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.errors import ChartsiftError
from chartsift.evidence import EVIDENCE
from chartsift.nlp.arrays import Array, integers, longest_first, spread
from chartsift.nlp.batch import Batch
from chartsift.nlp.engine import Engine
from chartsift.nlp.evidence_rows import EvidenceRows
from chartsift.nlp.results import NO_DETAILS, Details, ParsedNote, Verdict
from chartsift.nlp.staged_engine import StagedEngine
from chartsift.nlp.text_groups import groups_of
from chartsift.rules.loading import Pack
from chartsift.rules.references import BITS
from chartsift.rules.regexes import RegexTimeout

_MENTIONS = pa.schema(
    {"row": pa.int64(), "start": pa.int64(), "end": pa.int64(), "text": pa.string(), "concept": pa.string()}
    | {"section": pa.string(), "flags": pa.int64(), "cue": pa.string(), "inferred": pa.bool_()}
    | {"details": pa.int64()}  # the position among those of all the mentions that have any
)
_CARRIED = {
    "note_id": pa.string(),
    "patient_id": pa.string(),
    "note_time": pa.timestamp("us"),
    "note_type": pa.string(),
}


class Reader(Protocol):
    pack: Pack

    def read(self, text: str, note_time: Any = None, *, note_type: str | None = None) -> ParsedNote: ...


class NoteTables(NamedTuple):
    mentions: pa.Table
    documents: pa.Table
    errors: pa.Table  # note_id, error
    evidence: pa.Table


def read_batch(engine: Reader, notes: pa.RecordBatch | pa.Table) -> NoteTables:
    """A note that cannot be read goes to `errors`, and the rest go on."""
    carried = pa.table(
        {
            name: notes[name].cast(kind) if name in notes.schema.names else pa.nulls(len(notes), kind)
            for name, kind in _CARRIED.items()
        }
    )
    texts, times = notes["text"].to_pylist(), carried["note_time"].to_pylist()
    results = _Results(engine, carried)
    for group in groups_of(texts):
        present = [row for row in range(group.start, group.stop) if texts[row] is not None]
        results.read(present, [texts[row] for row in present], [times[row] for row in present])
    failures = {
        row: "the note has no text" for row, text in enumerate(texts) if text is None
    } | results.failures
    failed = sorted(failures)
    errors = {
        "note_id": carried["note_id"].take(integers(failed)),
        "error": pa.array([failures[row] for row in failed], pa.string()),
    }
    mentions, evidence = results.mentions(carried["note_id"]), results.evidence.table(carried)
    return NoteTables(mentions, results.documents(carried), pa.table(errors), evidence)


class _Results:
    """Most notes need no `ParsedNote`: their mentions go from columns to columns, and they share verdicts."""

    def __init__(self, engine: Reader, carried: pa.Table) -> None:
        self._engine, self._carried = engine, carried
        self._types = carried["note_type"].to_pylist() if engine.pack.note_types else None
        self.failures: dict[int, str] = {}
        self.evidence = EvidenceRows(engine.pack)
        self._listed: list[pa.Table] = []
        self._others: list[Any] = []  # the values of further mentions, row after row
        self._details: list[Details] = []
        self._verdicts: list[Verdict] = []
        self._quiet: list[Array] = []
        self._decided: list[int] = []

    def read(self, note_rows: list[int], texts: list[str], times: list[Any]) -> None:
        if not isinstance(self._engine, Engine):
            return self._add(self._read_alone(note_rows, texts, times))
        try:
            return self._read_together(self._engine, integers(note_rows), texts, times)
        except (MemoryError, RegexTimeout):  # a note at a time needs less, and shows which is too slow
            fault = None
        except ChartsiftError:
            raise
        except Exception as error:
            fault = _engine_fault(error)
        parsed_notes = self._read_alone(note_rows, texts, times)
        if fault is None:
            return self._add(parsed_notes)
        if len(parsed_notes) == len(note_rows):
            raise fault
        # The notes that fail alone explain the error only if the others can be read together.
        if sound := [at for at, row in enumerate(note_rows) if row in parsed_notes]:
            self.read(list(parsed_notes), [texts[at] for at in sound], [times[at] for at in sound])

    def _read_alone(self, note_rows: list[int], texts: list[str], times: list[Any]) -> dict[int, ParsedNote]:
        parsed_notes = {}
        for row, text, time in zip(note_rows, texts, times, strict=True):
            try:
                parsed_notes[row] = self._engine.read(
                    text, time, note_type=self._types[row] if self._types else None
                )
            except RegexTimeout as error:
                self.failures[row] = str(error)
            except Exception as error:  # its message could quote the note, so only its kind is kept
                self.failures[row] = f"the note could not be read ({type(error).__name__})"
        return parsed_notes

    def _read_together(self, engine: Engine, note_rows: Array, texts: list[str], times: list[Any]) -> None:
        if isinstance(engine, StagedEngine):
            known = (self._carried[name].take(note_rows).to_pylist() for name in ("note_id", "note_type"))
            engine = engine.for_notes(*known)
        batch = engine.scan(texts, times, self._types and [self._types[row] for row in note_rows.tolist()])
        undecided = engine.undecided(batch)
        parsed_notes = dict(
            zip(note_rows.take(undecided).tolist(), engine.conclude(batch, undecided), strict=True)
        )
        listed, quiet = _listed_mentions(batch, note_rows, self._details), np.delete(note_rows, undecided)
        self._add(parsed_notes, only_inferred=True)
        self._listed.append(listed)
        self._quiet.append(quiet)

    def _add(self, parsed_notes: dict[int, ParsedNote], only_inferred: bool = False) -> None:
        """Adds all of them or none, so that a second try counts no note twice."""
        others: list[Any] = []
        for row, parsed in parsed_notes.items():
            text = parsed.text
            for found in parsed.mentions:
                if found.support or found.twin or not only_inferred:
                    others += row, found.start, found.end, text[found.start : found.end], found.concept
                    others += found.section, found.flags, found.cue(text), bool(found.support)
                    others.append(None if found.details is NO_DETAILS else len(self._details))
                    self._details += [] if found.details is NO_DETAILS else [found.details]
        self.evidence.add(parsed_notes)
        self._others += others
        self._decided += parsed_notes
        self._verdicts += [verdict for parsed in parsed_notes.values() for verdict in parsed.verdicts]

    def mentions(self, note_ids: pa.ChunkedArray) -> pa.Table:
        others = pa.table(
            [self._others[at :: len(_MENTIONS)] for at in range(len(_MENTIONS))], schema=_MENTIONS
        )
        found = pa.concat_tables([*self._listed, others])
        if len(others):
            row, start, end = (found[name].to_numpy() for name in ("row", "start", "end"))
            found = found.take(longest_first((row << 32) + start, end))
        if self._engine.pack.dictionaries:
            found = self._with_a_row_for_each_code(found)
        flags, kind = found["flags"].to_numpy(), pc.if_else(found["inferred"], "mentions", "concepts")
        return pa.table(
            {
                "note_id": note_ids.take(found["row"]),
                **{name: found[name] for name in ("start", "end", "text", "concept", "section")},
                **{str(flag): flags & bit > 0 for flag, bit in BITS.items()},
                "rule": pc.binary_join_element_wise(kind, found["concept"], "."),
                "cue": found["cue"],
                "inferred": found["inferred"],
                **{name: column.take(found["details"]) for name, column in self._detail_columns()},
            }
        )

    def _with_a_row_for_each_code(self, found: pa.Table) -> pa.Table:
        # For each of the details, and last for a mention without any: its further rows, and where they start.
        counts = integers([*(len(own.more_codes) for own in self._details), 0])
        if not counts.any():
            return found
        firsts = counts.cumsum() - counts + len(self._details)
        self._details += [row for own in self._details if own.more_codes for row in own.further_rows()]
        own = found["details"].fill_null(-1).to_numpy()
        mention, nth = spread(np.zeros_like(own), counts.take(own) + 1)
        own = own.take(mention)
        positions = np.where(nth > 0, firsts.take(own) + nth - 1, own)
        column = found.schema.get_field_index("details")
        return found.take(mention).set_column(column, "details", pa.array(positions, mask=positions < 0))

    def _detail_columns(self) -> Iterator[tuple[str, pa.Array]]:
        for position, name in enumerate(("value", "unit", "code")):
            yield name, pa.array([details[position] for details in self._details], EVIDENCE.field(name).type)
        if self._engine.pack.dictionaries:
            yield "concept_id", pa.array([details.concept_id for details in self._details], pa.int64())
        for name in self._engine.pack.mention_attributes:
            yield name, pa.array([details.attributes.get(name) for details in self._details], pa.string())

    def documents(self, carried: pa.Table) -> pa.Table:
        topics, verdicts = len(self._engine.pack.documents), self._verdicts
        if isinstance(self._engine, Engine):
            verdicts = verdicts + self._engine.quiet_verdicts
        note_rows = np.concatenate([integers(self._decided), *self._quiet])
        order = note_rows.argsort(kind="stable")
        firsts = np.minimum(order, len(self._decided)) * topics
        table = _verdict_table(self._engine.pack, verdicts).take(
            (firsts[:, None] + np.arange(topics)).ravel()
        )
        notes = carried.take(note_rows.take(order).repeat(topics))
        return pa.table([*notes.columns, *table.columns], [*notes.schema.names, *table.schema.names])


def _engine_fault(error: Exception) -> ChartsiftError:
    """Names the error's kind and place, but not its message, which could quote a note."""
    frames = traceback.extract_tb(error.__traceback__)
    places = " > ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    return ChartsiftError(
        f"the engine failed on a batch of notes that it can read one by one ({type(error).__name__} at "
        f"{places}); this is a fault in chartsift, so please report this message"
    )


def _listed_mentions(batch: Batch, note_rows: Array, details: list[Details]) -> pa.Table:
    """The mentions that the dictionary found. Their details are added to the given list."""
    mentions, sheet = batch.mentions, batch.sheet
    note = sheet.note_at(mentions.start)
    base, cues = sheet.starts.take(note), mentions.modifiers.described(batch)
    detailed = np.full(len(note), -1)
    detailed[list(mentions.details)] = np.arange(len(mentions.details)) + len(details)
    details += mentions.details.values()
    columns = [
        *(note_rows.take(note), mentions.start - base, mentions.end - base),
        sheet.written(mentions.start, mentions.end),
        pa.array(mentions.names, pa.string()).take(mentions.concept),
        pa.array(batch.sections.names, pa.string()).take(mentions.section),
        *(mentions.flags, cues, np.zeros(len(note), bool), pa.array(detailed, mask=detailed < 0)),
    ]
    return pa.table(columns, schema=_MENTIONS)


def _verdict_table(pack: Pack, verdicts: list[Verdict]) -> pa.Table:
    def column(values: Any, kind: pa.DataType | None = None) -> pa.Array:
        return pa.array(list(values), kind or pa.string())

    attributes = {
        name: pa.bool_() if attribute.is_boolean else pa.string()
        for topic in pack.documents.values()
        for name, attribute in topic.attributes.items()
    }
    return pa.table(
        {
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
            "onset": column((verdict.dating.onset for verdict in verdicts), pa.timestamp("us")),
            "postop_day": column((verdict.dating.postop_day for verdict in verdicts), pa.int64()),
            "fingerprint": column(verdict.dating.fingerprint for verdict in verdicts),
        }
    )

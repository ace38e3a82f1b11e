"""The sentences and table rows that count for each operation, as a reviewer sees them."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import lru_cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from chartsift.evidence import NOTES_SOURCE
from chartsift.runs.folder import Run

_COLUMNS = ["patient_id", "operation_id", "topic", "source", "source_id", "number", "time", "known_at"]
_COLUMNS += ["concept", "text", "sentence", "start", "end", "grounds", "attributes", "findings", "criteria"]
_COLUMNS += ["template", "copied"]
QUOTED = 160  # characters of a long sentence that are shown around the evidence
_LEADING = 2  # exhibits for each criterion
_LONG_SENTENCE = 8  # words; one this long that comes again in a later note was copied, not observed again


@dataclass
class Exhibit:
    """One sentence of a note, or one row of a table, with all that the rules found in it."""

    key: str  # stays the same from run to run, whatever becomes of ids and rules' names
    source: str
    source_id: str
    time: datetime
    known_at: datetime
    sentence: str  # or an event's name; empty in a run of format 1, which kept only offsets
    spans: dict[tuple[int, int], str | None] = field(default_factory=dict)  # the words at each offset
    findings: list[str] = field(default_factory=list)
    criteria: list[str] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)
    decides: bool = False  # it bears on the verdict, where the rest only goes with it

    @property
    def text(self) -> str:
        return " ".join(self.sentence.split())

    @property
    def is_note(self) -> bool:
        return self.source == NOTES_SOURCE

    def is_among(self, seen: Collection[str]) -> bool:
        """A run of format 1 could only tell that a whole note counted."""
        return self.key in seen or (self.is_note and _sentence_key(self.time, "") in seen)

    def quotation(self) -> str:
        """The exhibit on one line, with its day and where it stands."""
        place = f"note {self.source_id}" if self.is_note else self.source
        text, found = self.text, " ".join((next(iter(self.spans.values()), None) or "").split())
        start = max(text.find(found) - QUOTED, 0)  # a flattened table can be one endless sentence
        end = start + 3 * QUOTED
        text = "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
        words = f'"{text}"' if self.is_note and text else text
        organism = None if self.is_note else self.attributes.get("organism")
        return ": ".join(filter(None, [f"{self.time:%Y-%m-%d} {place}", words, organism]))


class CaseEvidence:
    """A run's evidence under one episode rule, by patient."""

    def __init__(self, run: Run, topic: str) -> None:
        self._topic = topic
        rows = run.arrow_table("evidence", _COLUMNS)
        is_linked = pc.equal(rows["topic"], topic).fill_null(False)
        # A note's verdict stands on other rows of that note, which count for no operation themselves.
        judged_notes = rows["source_id"].filter(pc.and_(is_linked, rows["grounds"].is_valid()))
        is_needed = pc.or_(is_linked, pc.is_in(rows["source_id"], judged_notes))
        rows = rows.filter(pc.or_(is_needed, pc.or_(rows["template"], rows["copied"])))
        order = [(name, "ascending") for name in ("patient_id", "time", "source", "source_id", "start")]
        self._rows = rows.sort_by(order).combine_chunks()
        self._slices, first = {}, 0
        for count in pc.value_counts(self._rows["patient_id"]).to_pylist():
            self._slices[count["values"]], first = (first, count["counts"]), first + count["counts"]
        self._rows_of = lru_cache(maxsize=16)(self._read_rows)

    def of(self, patient_id: str, operation_id: str) -> list[Exhibit]:
        """An operation's exhibits in order of time. Templates and copies are left out."""
        rows = self._rows_of(patient_id)
        numbered = {(row["source_id"], row["number"]): row for row in rows if row["source"] == NOTES_SOURCE}
        exhibits: dict[tuple[str, str], Exhibit] = {}
        for row in rows:
            if (row["operation_id"], row["topic"]) != (operation_id, self._topic):
                continue
            numbers = row["grounds"] or () if row["start"] is None else ()
            grounds = [own for number in numbers if (own := numbered.get((row["source_id"], number)))]
            for words in grounds or [row]:
                if not (words["template"] or words["copied"]):
                    new = _exhibit(words)
                    _add(exhibits.setdefault((new.key, new.source_id), new), row, words)
        return list(exhibits.values())

    def set_aside(self, patient_id: str) -> list[Exhibit]:
        """The patient's sentences that the run ignored. The finding of each is `template` or `copied`."""
        exhibits: dict[tuple[str, str], Exhibit] = {}
        for row in self._rows_of(patient_id):
            if row["sentence"] and (row["template"] or row["copied"]):
                new, reason = _exhibit(row), "template" if row["template"] else "copied"
                as_ignored = row | {"findings": [reason], "criteria": []}
                _add(exhibits.setdefault((new.key, new.source_id), new), as_ignored, row)
        return list(exhibits.values())

    def deciding_notes(self) -> dict[str, set[str]]:
        """By operation id, the ids of the notes that bear on its verdict."""
        decides = pc.greater(pc.list_value_length(pc.field("criteria")), 0) | pc.field("criteria").is_null()
        rows = self._rows.filter(decides & (pc.field("topic") == self._topic))
        rows = rows.filter(pc.field("source") == pa.scalar(NOTES_SOURCE))
        notes = defaultdict(set)
        for operation, note in zip(
            rows["operation_id"].to_pylist(), rows["source_id"].to_pylist(), strict=True
        ):
            notes[operation].add(note)
        return notes

    def _read_rows(self, patient_id: str) -> list[dict[str, Any]]:
        return self._rows.slice(*self._slices[patient_id]).to_pylist() if patient_id in self._slices else []


def keys_of(exhibits: Iterable[Exhibit], known_by: date = date.max) -> frozenset[str]:
    """The keys of the exhibits that were known by the end of a day."""
    return frozenset(exhibit.key for exhibit in exhibits if exhibit.known_at.date() <= known_by)


def leading_exhibits(exhibits: list[Exhibit], new: Collection[str] = ()) -> list[Exhibit]:
    """The few that tell the case: the first for each criterion and level, and the first of the new ones."""
    groups: dict[str, dict[str, Exhibit]] = defaultdict(dict)
    for own in exhibits:
        if own.decides:
            for name in [*(own.criteria or ["decides"]), *["new"] * (own.key in new)]:
                groups[name].setdefault(own.key, own)
            if level := own.attributes.get("level"):
                groups.setdefault(level, {own.key: own})
    chosen = {id(own) for group in groups.values() for own in list(group.values())[:_LEADING]}
    return [own for own in exhibits if id(own) in chosen]


def _key(*parts: object) -> str:
    return hashlib.blake2b("\n".join(map(str, parts)).encode(errors="replace"), digest_size=6).hexdigest()


def _words(text: str) -> str:
    return " ".join(text.casefold().split())


def _sentence_key(time: datetime, sentence: str) -> str:
    words = sentence.casefold().split()
    return _key(time if len(words) < _LONG_SENTENCE else "", *words)


def _exhibit(row: dict[str, Any]) -> Exhibit:
    """The exhibit that a row belongs to. Its key comes from its content, as ids may change between runs."""
    time, is_note = row["time"], row["source"] == NOTES_SOURCE
    text = (row["sentence" if is_note else "text"] or "").strip()
    organism = dict(row["attributes"] or ()).get("organism")
    key = _sentence_key(time, text) if is_note else _key(time, row["source"], _words(text), organism)
    return Exhibit(key, row["source"], row["source_id"], time, row["known_at"] or time, text)


def _add(exhibit: Exhibit, row: dict[str, Any], words: dict[str, Any]) -> None:
    """Add what a row says to the exhibit of its words. Rows of format 1 name no criteria, and all decide."""
    exhibit.decides |= row["criteria"] is None or bool(row["criteria"])
    exhibit.findings = list(dict.fromkeys([*exhibit.findings, *(row["findings"] or ())]))
    exhibit.criteria = list(dict.fromkeys([*exhibit.criteria, *(row["criteria"] or ())]))
    exhibit.attributes |= {name: value for name, value in words["attributes"] or () if value}
    if words["start"] is not None:
        exhibit.spans[words["start"], words["end"]] = words["text"]

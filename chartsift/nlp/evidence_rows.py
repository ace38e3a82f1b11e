"""Writes what the rules concluded from notes as rows of the evidence table."""

from dataclasses import replace
from typing import Any

import pyarrow as pa

from chartsift.evidence import NOTES_SOURCE, evidence_table
from chartsift.nlp.arrays import integers
from chartsift.nlp.results import Dating, Details, Mention, ParsedNote
from chartsift.rules.loading import Pack
from chartsift.rules.references import BITS

_COLUMNS = (
    *("note", "number", "concept", "flags", "value", "unit", "code", "attributes", "start", "end", "text"),
    *("rule", "case", "grounds", *Dating._fields),
)


class EvidenceRows:
    """Gathers each note's telling verdicts, the mentions that episode rules read, and their grounds."""

    def __init__(self, pack: Pack) -> None:
        self._values: list[Any] = []  # those of `_COLUMNS`, row after row
        self._pack, self._internal = pack, pack.internal
        self._defaults = {
            name: [topic.default, *(own.default for own in topic.attributes.values())]
            for name, topic in pack.documents.items()
        }

    def add(self, parsed_notes: dict[int, ParsedNote]) -> None:
        """Add the rows of all these notes or of none. Each note is known by its position in its table."""
        self._values += [
            value for note in parsed_notes for value in self._values_of(note, parsed_notes[note])
        ]

    def _values_of(self, note: int, parsed: ParsedNote) -> list[Any]:
        verdicts = [
            verdict
            for verdict in parsed.verdicts
            if verdict.evidence
            or [own.label for own in verdict.rulings.values()] != self._defaults[verdict.topic]
        ]
        if not verdicts and not parsed.observed:
            return []
        values: list[Any] = []
        listed = {id(found) for found in parsed.mentions if found.concept not in self._internal}
        mentions: list[Mention] = []
        numbers: dict[int, int] = {}  # by the identity of a mention

        def numbered(grounds: list[Mention]) -> list[int]:
            for mention in grounds:
                if id(mention) not in numbers:
                    numbers[id(mention)] = len(verdicts) + len(mentions)
                    mentions.append(mention)
            return list(dict.fromkeys([numbers[id(mention)] for mention in grounds]))

        for number, verdict in enumerate(verdicts):
            _, *decided = verdict.rulings.items()
            attributes = {name: own.label for name, own in decided if own.label is not None}
            values += (
                note,
                number,
                f"{verdict.topic}.{verdict.label}",
                0,
                *Details(attributes=attributes)[:4],
                None,
                None,
                None,
            )
            values += verdict.rule, self._pack.documents[verdict.topic].name_of(verdict.case)
            values += numbered(verdict.evidence), *Dating(*verdict.dating[:2])
            for _, own in decided:
                numbered(own.facts)
        numbered(parsed.observed)
        for number, found in enumerate(mentions, len(verdicts)):  # the list grows with each one's grounds
            values += note, number, found.concept, found.flags, *found.details[:4], found.start, found.end
            values += parsed.text[found.start : found.end], found.rule
            values.append(
                None if found.case is None else self._pack.mentions[found.concept].cases[found.case].name
            )
            values += numbered(found.grounds(listed)), *found.dating
            mentions += [replace(found, details=own) for own in found.details.further_rows()]
        return values

    def table(self, notes: pa.Table) -> pa.Table:
        """The rows so far, with the id, patient and time that `notes` gives for each note."""
        columns = {name: self._values[at :: len(_COLUMNS)] for at, name in enumerate(_COLUMNS)}
        own, flags = notes.take(integers(columns["note"])), integers(columns["flags"])
        columns["attributes"] = [list(attributes.items()) for attributes in columns["attributes"]]
        origin = {"source": NOTES_SOURCE, "source_id": own["note_id"], "patient_id": own["patient_id"]}
        times = {"time": own["note_time"], "known_at": own["note_time"]}
        flagged = {str(flag): flags & bit > 0 for flag, bit in BITS.items()}
        return evidence_table(columns | origin | times | flagged, len(flags))


def evidence_of_note(pack: Pack, parsed: ParsedNote) -> pa.Table:
    """The rows of one note that has no id and no patient."""
    rows = EvidenceRows(pack)
    rows.add({0: parsed})
    return rows.table(pa.table({"note_id": [None], "patient_id": [None], "note_time": [parsed.note_time]}))

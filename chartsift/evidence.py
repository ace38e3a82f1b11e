"""The evidence table: one row for each fact that a note or an event gives about a patient.

`nlp` writes the rows of notes and `ehr` those of events. `episodes` then says which operation each row
counts for. Features, scoring, `explain` and the workbench all read these same rows.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import pyarrow as pa

from chartsift.rules.schema import FLAGS

NOTES_SOURCE = "notes"  # the `source` of a note's rows; an event's is the name of its table
NOTE_RECORD = "notes.record"  # the concept of a row that only says that a note was written

_TIME = pa.timestamp("us")
EVIDENCE = pa.schema(
    {
        "patient_id": pa.string(),
        "source": pa.string(),
        "source_id": pa.string(),  # the note's id, or one that tells the event from others in its table
        "number": pa.int32(),  # tells apart the rows of one note or event
        "time": _TIME,  # when the note was written, or the event happened
        "end_time": _TIME,
        "known_at": _TIME,
        # A concept or mention rule, a note's verdict (ssi.positive), or an event's group (imaging.ct).
        "concept": pa.string(),
        **dict.fromkeys(FLAGS, pa.bool_()),
        "value": pa.float64(),
        "unit": pa.string(),
        "code": pa.string(),
        "attributes": pa.map_(pa.string(), pa.string()),
        "start": pa.int64(),
        "end": pa.int64(),
        "text": pa.string(),
        "rule": pa.string(),
        "case": pa.string(),
        "grounds": pa.list_(pa.int32()),  # the numbers of the same note's rows that this one came from
        "onset": _TIME,  # the date that the note gives for it
        "postop_day": pa.int64(),  # the postoperative day that the note gives for it
        "sentence": pa.string(),
        "passage": pa.string(),  # the words around it, in lower case, by which templates are known
        "fingerprint": pa.string(),  # of its sentence, by which copied text is known
        "template": pa.bool_(),
        "copied": pa.bool_(),
        "operation_id": pa.string(),  # the operation that it counts for
        "topic": pa.string(),  # the episode rule under which it counts
        "findings": pa.list_(pa.string()),  # what that rule calls it
        "criteria": pa.list_(pa.string()),  # the cases of that rule that it helps to meet
    }
)


def evidence_table(columns: Mapping[str, Any], rows: int) -> pa.Table:
    """An evidence table of so many rows, from the columns that are known. Flags default to false."""
    arrays = []
    for field in EVIDENCE:
        given = columns.get(field.name)
        if given is None:
            arrays.append(pa.repeat(False, rows) if field.type == pa.bool_() else pa.nulls(rows, field.type))
        elif isinstance(given, pa.Array | pa.ChunkedArray):
            arrays.append(given.cast(field.type))
        elif isinstance(given, str):
            arrays.append(pa.repeat(given, rows))
        else:
            arrays.append(pa.array(given, field.type))
    return pa.table(arrays, schema=EVIDENCE)


def note_records(notes: pa.Table) -> pa.Table:
    """A row for each note, from its `patient_id` and `note_time`. They show how a patient was followed up."""
    times = dict.fromkeys(("time", "known_at"), notes["note_time"])
    own = {"source": NOTES_SOURCE, "concept": NOTE_RECORD, "source_id": notes["note_id"]}
    return evidence_table(own | times | {"patient_id": notes["patient_id"]}, len(notes))


def with_columns(evidence: pa.Table, **columns: Any) -> pa.Table:
    """The same rows, with other values in some columns."""
    return evidence_table(
        dict(zip(evidence.column_names, evidence.columns, strict=True)) | columns, len(evidence)
    )


def verdict_grounds(rows: Iterable[dict[str, Any]]) -> dict[tuple[str, str], list[dict[str, Any]]]:
    """For each note's id and topic, the rows of the mentions that gave the note its label."""
    numbered = {(row["source_id"], row["number"]): row for row in rows if row["source"] == NOTES_SOURCE}
    return {
        (note, row["concept"].partition(".")[0]): [numbered[note, number] for number in row["grounds"]]
        for (note, _), row in numbered.items()
        if row["start"] is None
    }

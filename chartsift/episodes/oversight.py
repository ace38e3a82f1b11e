"""What to check about a run's verdicts: shared passages, and positive notes with no operation."""

from collections import defaultdict

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.episodes.facts import TAKEN_BACK
from chartsift.evidence import NOTES_SOURCE, verdict_grounds
from chartsift.rules.loading import Pack

PASSAGES = pa.schema(
    {"passage": pa.string(), "patients": pa.int64(), "flagged": pa.int64(), "template": pa.string()}
)
UNATTRIBUTED = pa.schema(
    {
        "note_id": pa.string(),
        "patient_id": pa.string(),
        "note_time": pa.timestamp("us"),
        "verdict": pa.string(),
    }
)
PASSAGE_COLUMNS = ["passage", "patient_id", "operation_id", "template", "criteria"]
_SHARED = 3  # patients; what fewer have is their own words, and is not listed
_NOTE_COLUMNS = [
    "source",
    "source_id",
    "number",
    "concept",
    "start",
    "grounds",
    "template",
    "copied",
    "findings",
]


class Oversight:
    """Gathers both lists from judged evidence, a share of the patients at a time."""

    def __init__(self, pack: Pack, learned: pd.DataFrame) -> None:
        self._reasons = dict(zip(learned["passage"], learned["reason"], strict=True))
        self._positive = pa.array([f"{topic}.{pack.documents[topic].labels[0]}" for topic in pack.episodes])
        self._ignored: dict[str, set[str]] = defaultdict(set)  # by passage, the patients
        self._flagging: dict[str, dict[str, str]] = defaultdict(dict)  # by passage, each operation's patient
        self._unattributed = [UNATTRIBUTED.empty_table()]

    def add(self, evidence: pa.Table) -> None:
        self.add_passages(evidence)
        counted = evidence.filter(_is_criterion(evidence)).filter(pc.field("source") == NOTES_SOURCE)[
            "source_id"
        ]
        verdicts = evidence.filter(pc.is_in(evidence["concept"], self._positive))
        verdicts = verdicts.filter(pc.invert(pc.is_in(verdicts["source_id"], counted)))
        rows = evidence.select(_NOTE_COLUMNS).filter(pc.is_in(evidence["source_id"], verdicts["source_id"]))
        grounds = verdict_grounds(rows.to_pylist())
        is_own_words = [
            not (row["copied"] or row["operation_id"])
            and not all(
                own["template"] or own["copied"] or own["findings"] == [TAKEN_BACK]
                for own in grounds[row["source_id"], row["concept"].partition(".")[0]]
            )
            for row in verdicts.select(["source_id", "concept", "copied", "operation_id"]).to_pylist()
        ]
        left = verdicts.filter(pa.array(is_own_words, pa.bool_()))
        self._unattributed.append(
            left.select(["source_id", "patient_id", "time", "concept"]).rename_columns(UNATTRIBUTED.names)
        )

    def add_passages(self, evidence: pa.Table) -> None:
        """Count rows for the passages alone, which takes only the `PASSAGE_COLUMNS`."""
        is_listed = pc.or_(_is_criterion(evidence), evidence["template"])
        names = ["passage", "patient_id", "operation_id", "template"]
        worded = evidence.select(names).filter(pc.and_(evidence["passage"].is_valid(), is_listed))
        for row in worded.group_by(names).aggregate([]).to_pylist():
            if row["template"]:
                self._ignored[row["passage"]].add(row["patient_id"])
            else:
                self._flagging[row["passage"]][row["operation_id"]] = row["patient_id"]

    def passages(self) -> pa.Table:
        """The templates, each with its reason, and then the shared passages that flag the most operations."""
        rows = [
            (passage, len(patients), 0, self._reasons.get(passage, "the pack says so"))
            for passage, patients in self._ignored.items()
            if len(patients) >= _SHARED
        ]
        rows += [
            (passage, patients, len(flagged), None)
            for passage, flagged in self._flagging.items()
            if (patients := len(set(flagged.values()))) >= _SHARED
        ]
        rows.sort(key=lambda row: (row[3] is None, -row[2], -row[1], row[0]))
        return pa.Table.from_pylist([dict(zip(PASSAGES.names, row, strict=True)) for row in rows], PASSAGES)

    def unattributed(self, *others: pa.Table) -> pa.Table:
        """The positive notes that count for no operation, and were not printed, copied or taken back.

        `others` are such rows of patients who were judged earlier.
        """
        order = [(name, "ascending") for name in ("patient_id", "note_time", "note_id", "verdict")]
        return pa.concat_tables([*self._unattributed, *others]).sort_by(order)


def _is_criterion(evidence: pa.Table) -> pa.ChunkedArray:
    return pc.greater(pc.list_value_length(evidence["criteria"]), 0).fill_null(False)

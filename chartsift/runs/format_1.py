"""Opens run folders of format 1, which had no evidence table and listed evidence in text columns."""

import re

import pyarrow as pa

from chartsift.evidence import EVIDENCE, NOTES_SOURCE, evidence_table

_MENTION = re.compile(r"(\w+)\[(\d+):(\d+)\]")  # as in ssi_evidence[10:13]


def evidence_of_format_1(documents: pa.Table, episodes: pa.Table) -> pa.Table:
    """The rows that such a run can still tell: each note's verdict, and the mentions that gave it."""
    owners = {
        (episode["topic"], note): episode["operation_id"]
        for episode in episodes.to_pylist()
        for note in (episode["evidence"] or "").split("; ")
    }
    rows, numbers = [], dict[str, int]()
    for document in documents.filter(documents["evidence"].is_valid()).to_pylist():
        note, topic, time = document["note_id"], document["topic"], document["note_time"]
        mentions, first = _MENTION.findall(document["evidence"]), numbers.get(note, 0)
        numbers[note] = first + 1 + len(mentions)
        shared = {"patient_id": document["patient_id"], "source_id": note, "time": time, "known_at": time}
        verdict = {name: document[name] for name in ("rule", "onset", "postop_day")}
        verdict |= {"concept": f"{topic}.{document['label']}", "grounds": range(first + 1, numbers[note])}
        if (topic, note) in owners:
            verdict |= {"operation_id": owners[topic, note], "topic": topic}
        own = [
            verdict,
            *({"concept": name, "start": int(start), "end": int(end)} for name, start, end in mentions),
        ]
        rows += [shared | row | {"number": number} for number, row in enumerate(own, first)]
    columns = {
        name: [row.get(name) for row in rows] for name in EVIDENCE.names if any(name in row for row in rows)
    }
    return evidence_table(columns | {"source": NOTES_SOURCE}, len(rows))

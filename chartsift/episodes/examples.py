"""Judges the small timelines that an episode rule carries as examples."""

from datetime import datetime, timedelta
from typing import Any

import pandas as pd
import pyarrow as pa

from chartsift.episodes.verdicts import decide_episodes
from chartsift.evidence import evidence_table, note_records
from chartsift.nlp.engine import Engine
from chartsift.nlp.note_tables import read_batch
from chartsift.rules.schema import EpisodeExample, ExampleOperation

_DAY_ZERO = datetime(2024, 1, 1, 12)


def judge_example(engine: Engine, topic: str, example: EpisodeExample) -> list[dict[Any, Any]]:
    """The row of the episodes table for each of the example's operations, in order of time."""
    listed = [
        own if isinstance(own, ExampleOperation) else ExampleOperation(day=own, procedure=example.procedure)
        for own in example.operations
    ]
    operations = pd.DataFrame(
        {
            "operation_id": [f"{number:06}" for number in range(len(listed))],
            "patient_id": "patient",
            "operation_time": pd.to_datetime([_DAY_ZERO + timedelta(own.day) for own in listed]),
            "procedure": [own.procedure for own in listed],
        }
    )
    # Each operation has a note of its own, so that an example's window is never without a record.
    written = [
        *((own.day, own.text, own.note_type) for own in example.notes),
        *((own.day, "", None) for own in listed),
    ]
    days, texts, note_types = zip(*written, strict=True)
    notes = pa.table(
        {
            "note_id": [str(number) for number in range(len(days))],
            "patient_id": ["patient"] * len(days),
            "note_time": [_DAY_ZERO + timedelta(day) for day in days],
            "note_type": pa.array(note_types, pa.string()),
            "text": texts,
        }
    )
    times = [_DAY_ZERO + timedelta(event.day) for event in example.events]
    events = {
        "patient_id": "patient",
        "source": [event.concept.partition(".")[0] for event in example.events],
        "source_id": [str(number) for number in range(len(times))],
        "end_time": [_DAY_ZERO + timedelta(event.day + event.days - 1) for event in example.events],
        **dict.fromkeys(("time", "known_at"), times),
        **{name: [getattr(event, name) for event in example.events] for name in ("concept", "text")},
    }
    evidence = [read_batch(engine, notes).evidence, note_records(notes), evidence_table(events, len(times))]
    episodes = decide_episodes(engine.pack, pa.concat_tables(evidence), operations).episodes
    return episodes[episodes["topic"] == topic].to_dict("records")

"""The text of each episode's notes, for blocks whose features are learned from words."""

from collections.abc import Collection

import numpy as np
import pandas as pd
import pyarrow as pa

from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.notes import notes_of
from chartsift.nlp.engine import Engine, engine_for
from chartsift.tables import match_ids
from chartsift.windows import Window


def note_texts(
    cohort: Cohort, table: str, window: Window | None, sections: Collection[str] = ()
) -> pd.DataFrame:
    """`episode`, `time` and `text` for each note in each episode's window, in order of both.

    With `sections`, only the text of those sections of the study's pack is kept.
    """
    events, ours = cohort.events, cohort.episodes["patient_id"].unique()
    notes = pa.concat_tables(notes_of(events, table, ours))
    # By text too, so that notes of one time do not depend on the order of the file.
    notes = notes.sort_by([("note_time", "ascending"), ("text", "ascending")])
    patients = notes["patient_id"].to_pylist()
    spellings = match_ids(patients, ours)
    placed = {
        "note": np.arange(len(notes)),
        "patient_id": pa.array([spellings.get(patient, patient) for patient in patients], pa.string()),
        "time": notes["note_time"],
        "stored_time": notes["stored_time"],
    }
    within = cohort.within(events.add(pa.table(placed)), window)
    found = events.query(f"SELECT episode, note, time FROM {within} ORDER BY episode, note")
    used, places = np.unique(found["note"].to_numpy(int), return_inverse=True)
    texts = notes["text"].take(used).to_pylist()
    if sections:
        engine = engine_for(cohort.pack)
        texts = [_only(engine, text, sections) for text in texts]
    return found[["episode", "time"]].assign(text=pd.Series(texts, dtype=object).to_numpy()[places])


def _only(engine: Engine, text: str, names: Collection[str]) -> str:
    reading = engine.qualify(text, [])
    spans = (reading.section_span(own.start) for own in reading.sections if own.name in names)
    return "\n".join(text[start:end].strip() for start, end in spans)


def joined(texts: pd.DataFrame, episodes: int) -> pd.Series:
    """One text for each episode, empty where it has none."""
    return (
        texts.groupby("episode")["text"]
        .agg("\n\n".join)
        .reindex(range(episodes), fill_value="")
        .astype(object)
    )

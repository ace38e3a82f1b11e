"""The text of each episode's notes, for blocks whose features are learned from words."""

from collections.abc import Collection

import numpy as np
import pandas as pd
import pyarrow as pa
from pydantic import Field

from chartsift.ehr.layouts import NOTES
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.notes import notes_of
from chartsift.ml.study.parts import TableBlock
from chartsift.nlp.engine import engine_for
from chartsift.nlp.results import ParsedNote
from chartsift.rules.schema import Texts
from chartsift.tables import match_ids
from chartsift.windows import Window


class TextBlock(TableBlock):
    """A block that reads the text of notes."""

    layout = NOTES
    table: str = "notes"
    sections: Texts = Field(default=[])  # of the study's pack; all the text by default

    def notes(self, cohort: Cohort, block: str) -> pd.DataFrame:
        for name in self.sections:
            if name not in (known := cohort.pack.sections):
                raise ChartsiftError(f'{block}: the pack has no section "{name}"{did_you_mean(name, known)}')
        return _note_texts(cohort, self.table, self.window, self.sections)


def _note_texts(cohort: Cohort, table: str, window: Window | None, sections: Collection[str]) -> pd.DataFrame:
    """`episode`, `time` and `text` for each note in each episode's window, in order of both."""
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
        texts = [_only(note, sections) for note in engine_for(cohort.pack).lay_out(texts)]
    return found[["episode", "time"]].assign(text=pd.Series(texts, dtype=object).to_numpy()[places])


def _only(note: ParsedNote, names: Collection[str]) -> str:
    spans = (note.section_span(own.start) for own in note.sections if own.name in names)
    return "\n".join(note.text[start:end].strip() for start, end in spans)


def joined(texts: pd.DataFrame, episodes: int) -> pd.Series:
    """One text for each episode, empty where it has none."""
    return (
        texts.groupby("episode")["text"]
        .agg("\n\n".join)
        .reindex(range(episodes), fill_value="")
        .astype(object)
    )

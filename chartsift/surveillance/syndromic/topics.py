"""Runs a pack over very many short texts. Workers import this, so it needs nothing but the engine."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.errors import ChartsiftError
from chartsift.nlp.engine import engine_for
from chartsift.nlp.note_tables import read_batch
from chartsift.rules.loading import Pack

_AT_ONCE = 20_000
_SPAN = re.compile(r"\[(\d+):(\d+)\]")

Finds = list[tuple[int, str]]  # the row and the words of each piece of evidence


def find_topics(pack: Pack, texts: pa.Array) -> dict[str, tuple[np.ndarray, Finds]]:
    """For each topic: which texts get a label other than its default, and why."""
    found: dict[str, tuple[np.ndarray, Finds]] = {
        topic: (np.zeros(len(texts), bool), []) for topic in pack.documents
    }
    notes = pa.table({"note_id": np.arange(len(texts)), "text": texts})
    for batch in notes.to_batches(_AT_ONCE):
        tables = read_batch(engine_for(pack), batch)
        if len(tables.errors):
            raise ChartsiftError(f"a complaint cannot be classified: {tables.errors['error'][0]}")
        verdicts = tables.documents.select(["note_id", "topic", "label", "evidence"])
        for topic, (present, finds) in found.items():
            own = verdicts.filter(pc.equal(verdicts["topic"], topic))
            own = own.filter(pc.not_equal(own["label"], pack.documents[topic].default))
            rows = own["note_id"].cast(pa.int64()).to_numpy()
            present[rows] = True
            cases = zip(rows.tolist(), texts.take(rows).to_pylist(), own["evidence"].to_pylist(), strict=True)
            finds += [
                (row, " ".join(text[int(start) : int(end)].lower().split()))
                for row, text, evidence in cases
                for start, end in _SPAN.findall(evidence or "")
            ]
    return found

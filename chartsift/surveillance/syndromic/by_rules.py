"""Classifies complaints with a rule pack: each of its document topics is a syndrome."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from chartsift.errors import ChartsiftError
from chartsift.evidence import verdict_grounds
from chartsift.rules.loading import PackSource, load_pack
from chartsift.runs.intake import NOTE_COLUMNS, NoteBatch
from chartsift.runs.workers import EngineChoice, read_batches
from chartsift.surveillance.syndromic.complaints import Syndrome
from chartsift.surveillance.syndromic.terms import TermCounts

_AT_ONCE = 10_000  # complaints in a batch
_NEEDED = ["source", "source_id", "number", "concept", "start", "text", "grounds"]


class RuleClassifier:
    """A complaint has a syndrome when its topic gets any label but the default."""

    def __init__(self, rules: PackSource = "syndromes", jobs: int | None = None) -> None:
        self.pack, self.jobs = load_pack(rules), jobs
        self.method = f"the {self.pack.name} rule pack"
        if not self.pack.documents:
            raise ChartsiftError(
                f'the pack "{self.pack.name}" has no documents rule, so it names no syndrome'
            )

    def classify(self, texts: pa.Array) -> dict[str, Syndrome]:
        """For each syndrome, which of the texts have it and by which words."""
        present = {topic: np.zeros(len(texts), bool) for topic in self.pack.documents}
        finds: dict[str, list[tuple[int, str]]] = {topic: [] for topic in present}
        defaults = {f"{name}.{topic.default}" for name, topic in self.pack.documents.items()}
        for _, tables in read_batches(_batches(texts), EngineChoice(self.pack), self.jobs, lambda _: None):
            if len(tables.errors):
                raise ChartsiftError(f"a complaint cannot be classified: {tables.errors['error'][0]}")
            rows = tables.evidence.select(_NEEDED).to_pylist()
            telling = (row for row in rows if row["concept"] not in defaults)
            for (note, topic), grounds in verdict_grounds(telling).items():
                present[topic][int(note)] = True
                finds[topic] += [(int(note), " ".join(own["text"].lower().split())) for own in grounds]
        return {
            topic: Syndrome(present[topic], TermCounts.found(finds[topic], len(texts))) for topic in present
        }


def _batches(texts: pa.Array) -> Iterator[NoteBatch]:
    """The texts as batches of notes, whose ids are their positions."""
    empty = dict.fromkeys([*NOTE_COLUMNS, "error"], pa.nulls(len(texts), pa.string()))
    notes = pa.table(empty | {"note_id": np.arange(len(texts)), "text": texts})
    for start in range(0, len(texts), _AT_ONCE):
        yield NoteBatch(notes[start : start + _AT_ONCE], min((start + _AT_ONCE) / len(texts), 1))

"""The notes in each window as the sum of their words' vectors."""

from pathlib import Path

from pydantic import Field

from chartsift.ml.pretrained.vector_files import is_package
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.note_texts import TextBlock, joined
from chartsift.ml.study.parts import Columns


class WordVectors(TextBlock):
    vectors: str = ""  # a GloVe or word2vec file, or a spaCy package or folder; else learned in each fold
    size: int = Field(default=100, ge=1, le=1_000)  # of learned vectors
    negation: bool = False  # tell "no fever" and "watch for fever" from "fever"

    def build(self, cohort: Cohort, columns: Columns) -> None:
        path = cohort.home / Path(self.vectors).expanduser()
        source = (
            str(path) if self.vectors and (path.exists() or not is_package(self.vectors)) else self.vectors
        )
        texts = joined(self.notes(cohort, columns.block), len(cohort))
        settings = {"vectors": source, "size": self.size, "negation": self.negation}
        columns.add(
            "", texts, "text", "The sum of the notes' word vectors", encoder="word_vectors", settings=settings
        )


PART = WordVectors

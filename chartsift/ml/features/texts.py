"""Blocks of features that are learned from the words of notes."""

from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import Field
from scipy import sparse

from chartsift.errors import ChartsiftError
from chartsift.ml.pretrained.embedding import Embedder, encoder_folder
from chartsift.ml.pretrained.vector_files import is_package
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.note_texts import TextBlock, joined
from chartsift.ml.study.parts import Columns


class NoteText(TextBlock):
    """The notes in each episode's window as one text, which an encoder turns into numbers in each fold."""

    encoder: Literal["text", "context_words", "word_pairs"] = "text"

    def build(self, cohort: Cohort, columns: Columns) -> None:
        texts = joined(self.notes(cohort, columns.block), len(cohort))
        rules = {"rules": cohort.pack.to_yaml()} if self.encoder == "context_words" else {}
        columns.add("", texts, "text", "The notes' text", encoder=self.encoder, settings=rules)


class SummedWordVectors(TextBlock):
    """The notes in each window as the sum of their words' vectors."""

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


class Embeddings(TextBlock):
    """The mean transformer embedding of the notes in each window. Needs the `deep` extra."""

    encoder: str = "emilyalsentzer/Bio_ClinicalBERT"  # a folder, or a name on the Hugging Face hub
    download: bool = False
    cache: str = "embeddings-cache"

    def build(self, cohort: Cohort, columns: Columns) -> None:
        embedder = Embedder(encoder_folder(self.encoder, cohort.home, self.download))
        notes = self.notes(cohort, columns.block)
        notes = notes[notes["text"].str.strip() != ""]
        if notes.empty:
            raise ChartsiftError(f"{columns.block}: no window holds a note with text in the chosen sections")
        codes, texts = pd.factorize(notes["text"])
        vectors = embedder.embed_cached(list(texts), cohort.home / Path(self.cache).expanduser())
        episodes = notes["episode"].to_numpy(int)
        held = sparse.csr_matrix((np.ones(len(codes)), (episodes, codes)), (len(cohort), len(texts)))
        counts = np.bincount(episodes, minlength=len(cohort))
        means = held @ vectors / np.where(counts > 0, counts, np.nan)[:, None]
        columns.values[f"{columns.block}_encoder"] = [embedder.digest] * len(cohort)
        settings = {"name": self.encoder, "digest": embedder.digest}
        for number, values in enumerate(means.T, start=1):
            description = f"Dimension {number} of the notes' embedding by {Path(self.encoder).name}"
            columns.add(str(number), values, "measure", description, encoder="embedding", settings=settings)

"""The mean transformer embedding of the notes in each window. Needs the `deep` extra."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from chartsift.errors import ChartsiftError
from chartsift.ml.pretrained.embedding import Embedder, encoder_folder
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.note_texts import TextBlock
from chartsift.ml.study.parts import Columns


class Embeddings(TextBlock):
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


PART = Embeddings

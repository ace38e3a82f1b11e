"""The notes in each episode's window as one text, which an encoder turns into numbers in each fold."""

from typing import Literal

from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.note_texts import TextBlock, joined
from chartsift.ml.study.parts import Columns


class Text(TextBlock):
    encoder: Literal["text", "context_words", "word_pairs"] = "text"

    def build(self, cohort: Cohort, columns: Columns) -> None:
        texts = joined(self.notes(cohort, columns.block), len(cohort))
        rules = {"rules": cohort.pack.to_yaml()} if self.encoder == "context_words" else {}
        columns.add("", texts, "text", "The notes' text", encoder=self.encoder, settings=rules)


PART = Text

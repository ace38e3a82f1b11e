"""The notes in each episode's window as one text, which an encoder turns into numbers in each fold."""

from typing import Any

from pydantic import Field, field_validator

from chartsift.ehr.layouts import NOTES
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.note_texts import joined, note_texts
from chartsift.ml.study.parts import Columns, TableBlock
from chartsift.plugins import check_name
from chartsift.rules.schema import Texts


class Text(TableBlock):
    layout = NOTES
    table: str = "notes"
    sections: Texts = Field(default=[])  # of the study's pack; all the text by default
    encoder: str = "text"
    settings: dict[str, Any] = Field(default={})

    @field_validator("encoder")
    @classmethod
    def _known(cls, encoder: str) -> str:
        check_name("ml.encoders", encoder)
        return encoder

    def build(self, cohort: Cohort, columns: Columns) -> None:
        for name in self.sections:
            if name not in (known := cohort.pack.sections):
                raise ChartsiftError(
                    f'{columns.block}: the pack has no section "{name}"{did_you_mean(name, known)}'
                )
        texts = joined(note_texts(cohort, self.table, self.window, self.sections), len(cohort))
        rules = {"rules": cohort.pack.to_yaml()} if self.encoder == "context_words" else {}
        columns.add(
            "", texts, "text", "The notes' text", encoder=self.encoder, settings=self.settings | rules
        )


PART = Text

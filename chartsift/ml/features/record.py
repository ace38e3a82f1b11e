"""A stay's whole record as one text: notes, drugs, microbiology and temperatures."""

from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import Field

from chartsift.config import read_yaml
from chartsift.ehr.layouts import STANDARD
from chartsift.ehr.measurements import readings
from chartsift.ml.dataset import Feature
from chartsift.ml.encoders.terms import REPRESENTATIONS
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.note_texts import TextBlock, joined
from chartsift.ml.study.parts import Columns
from chartsift.rules.schema import Texts
from chartsift.tables import Layout

INFECTION_TERMS = Path(__file__).with_name("infection_terms.yaml")


class Record(TextBlock):
    """A stay's whole record as one text: notes, drugs, microbiology and temperatures."""

    language: Literal["english", "swedish"] = "english"
    size: int = Field(default=1000, ge=1)  # terms kept
    terms: Texts = Field(default=[])  # infection-specific words, in place of the shipped ones

    def optional_layouts(self) -> dict[str, Layout]:
        return {name: STANDARD[name] for name in ("drugs", "cultures", "vitals")}

    def build(self, cohort: Cohort, columns: Columns) -> None:
        entries = pd.concat([self.notes(cohort, columns.block), *self._structured(cohort)])
        records = joined(entries.sort_values(["episode", "time"], kind="stable"), len(cohort))
        lengths = np.log10([1 + len(record.split()) for record in records])
        columns.add("length", lengths, "measure", "Words in the record (logarithm to base 10)")

        block, terms = columns.block, self.terms or read_yaml(INFECTION_TERMS).data[self.language]
        settings = {
            "column": block,  # so that each block gets an encoder of its own
            "language": self.language,
            "size": self.size,
            "terms": list(map(str, terms)),
        }
        columns.values[block] = records
        columns.features += [
            Feature(f"{block}_{name}", "text", block, own.description, "", "terms", settings, block)
            for name, own in REPRESENTATIONS.items()
        ]

    def _structured(self, cohort: Cohort) -> list[pd.DataFrame]:
        """A line of text for each row of the tables that the study has."""
        events, lines = cohort.events, {}
        if "drugs" in events.tables:
            events.need_one_of("drugs", "name")
            lines[events.table("drugs")] = "concat_ws(' ', name, route)"
        if "cultures" in events.tables:
            lines[events.table("cultures")] = "concat_ws(' ', specimen, organism)"
        if "vitals" in events.tables:
            temperatures = f"(FROM {readings(events, 'vitals').sql} WHERE grouped = 'temperature')"
            lines[temperatures] = "floor(number)::INTEGER || '°C'"
        return [
            events.query(
                f"SELECT episode, time, {line} AS text FROM {cohort.within(rows, self.window)} ORDER BY ALL"
            )
            for rows, line in lines.items()
        ]

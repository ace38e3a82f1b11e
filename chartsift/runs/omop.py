"""Mentions as rows of NOTE_NLP in the OMOP Common Data Model 5.4."""

from datetime import date
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.rules.references import BITS

_WIDTH = 250  # of snippet and lexical_variant


def note_nlp(notes: pa.Table, mentions: pa.Table, first_id: int, system: str, today: date) -> pa.Table:
    """Concept ids are 0, OMOP's "no matching concept"; the pack's own names are in term_modifiers."""
    count = len(mentions)
    texts = dict(zip(notes["note_id"].to_pylist(), notes["text"].to_pylist(), strict=True))
    spans = zip(*(mentions[name].to_pylist() for name in ("note_id", "start", "end")), strict=True)
    snippets = [
        texts[note][max(start - 50, 0) : min(end + 50, start + _WIDTH - 50)] for note, start, end in spans
    ]
    # term_exists means that the patient has or had it.
    absent = reduce(pc.or_, (mentions[flag] for flag in BITS if flag != "historical"))
    modifiers = [
        pc.binary_join_element_wise(f"{name}=", mentions[name].cast(pa.string()).fill_null(""), "")
        for name in ("concept", "section", *BITS)
    ]
    unmapped = np.zeros(count, np.int64)
    return pa.table(
        {
            "note_nlp_id": np.arange(first_id, first_id + count),
            "note_id": mentions["note_id"],
            "section_concept_id": unmapped,
            "snippet": pa.array(snippets, pa.string()),
            "offset": mentions["start"].cast(pa.string()),
            "lexical_variant": pc.utf8_slice_codeunits(mentions["text"], 0, _WIDTH),
            "note_nlp_concept_id": unmapped,
            "note_nlp_source_concept_id": unmapped,
            "nlp_system": pa.repeat(system[:_WIDTH], count),
            "nlp_date": pa.repeat(today, count),
            "nlp_datetime": pa.nulls(count, pa.timestamp("us")),
            "term_exists": pc.if_else(absent, "N", "Y"),
            "term_temporal": pc.if_else(mentions["historical"], "past", "present"),
            "term_modifiers": pc.binary_join_element_wise(*modifiers, ";"),
        }
    )

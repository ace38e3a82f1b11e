"""Mentions as rows of NOTE_NLP in the OMOP Common Data Model 5.4."""

from collections.abc import Iterable
from datetime import date
from functools import reduce
from itertools import groupby
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift import __version__
from chartsift.rules.loading import Pack
from chartsift.rules.references import BITS

_WIDTH = 250  # of snippet and lexical_variant
_MODIFIERS_WIDTH = 2000


def note_nlp(notes: pa.Table, mentions: pa.Table, first_id: int, pack: Pack) -> pa.Table:
    """A row for each span of the mentions, or for each of its concept ids if it has several.

    An id of 0 is OMOP's "no matching concept". The pack's own names, values, attributes and codes are in
    term_modifiers.
    """
    names = mentions.column_names
    details = [name for name in names[names.index("value") :] if name not in ("code", "concept_id")]
    mentions = _one_row_for_each_span(mentions, details)
    count, system = len(mentions), f"chartsift {__version__}; {pack.name} {pack.digest}"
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
    for name in (*details, "code"):
        if mentions[name].null_count < count:
            stated = pc.binary_join_element_wise(f";{name}=", mentions[name], "").fill_null("")
            modifiers[-1] = pc.binary_join_element_wise(modifiers[-1], stated, "")
    unmapped = np.zeros(count, np.int64)
    return pa.table(
        {
            "note_nlp_id": np.arange(first_id, first_id + count),
            "note_id": mentions["note_id"],
            "section_concept_id": unmapped,
            "snippet": pa.array(snippets, pa.string()),
            "offset": mentions["start"].cast(pa.string()),
            "lexical_variant": pc.utf8_slice_codeunits(mentions["text"], 0, _WIDTH),
            "note_nlp_concept_id": mentions["concept_id"],
            "note_nlp_source_concept_id": unmapped,
            "nlp_system": pa.repeat(system[:_WIDTH], count),
            "nlp_date": pa.repeat(date.today(), count),
            "nlp_datetime": pa.nulls(count, pa.timestamp("us")),
            "term_exists": pc.if_else(absent, "N", "Y"),
            "term_temporal": pc.if_else(mentions["historical"], "past", "present"),
            "term_modifiers": pc.utf8_slice_codeunits(
                pc.binary_join_element_wise(*modifiers, ";"), 0, _MODIFIERS_WIDTH
            ),
        }
    )


def _one_row_for_each_span(mentions: pa.Table, details: list[str]) -> pa.Table:
    """Each row has the names and `details` of all its span's rules.

    Its context is that of the first rule that has its id.
    """
    has_ids = "concept_id" in mentions.column_names
    ids = mentions["concept_id"].fill_null(0).to_pylist() if has_ids else [0] * len(mentions)
    columns = {name: mentions[name].to_pylist() for name in ("note_id", "start", "end", "concept", "code")}
    spans = zip(columns["note_id"], columns["start"], columns["end"], strict=True)
    firsts, names, codes = [], [], []
    texts = {name: mentions[name].cast(pa.string()).to_pylist() for name in details}
    stated: dict[str, list[str | None]] = {name: [] for name in details}
    for _, group in groupby(enumerate(spans), itemgetter(1)):  # the rows of one span stand together
        rows = [row for row, _ in group]
        for concept_id in dict.fromkeys(ids[row] for row in rows if ids[row]) or [0]:
            firsts.append(next(row for row in rows if ids[row] == concept_id))
            names.append(",".join(dict.fromkeys(columns["concept"][row] for row in rows)))
            own = (columns["code"][row] for row in rows if ids[row] in (0, concept_id))
            codes.append(_joined(own))
            for name in details:
                stated[name].append(_joined(texts[name][row] for row in rows))
    kept = mentions.take(pa.array(firsts, pa.int64()))
    return pa.table(
        {name: kept[name] for name in ("note_id", "start", "end", "text", "section", *BITS)}
        | {"concept": pa.array(names, pa.string()), "code": pa.array(codes, pa.string())}
        | {"concept_id": pa.array([ids[row] for row in firsts], pa.int64())}
        | {name: pa.array(values, pa.string()) for name, values in stated.items()}
    )


def _joined(values: Iterable[str | None]) -> str | None:
    """Each value once, without the semicolons that part the modifiers."""
    return ",".join(dict.fromkeys(filter(None, values))).replace(";", ",") or None

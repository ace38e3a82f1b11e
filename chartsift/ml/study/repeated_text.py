"""Finds the mentions that stand in a template or in copied text, so that features can leave them out."""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Collection
from functools import reduce

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.ehr.events import Events
from chartsift.episodes.templates import learn_templates, marked_templates
from chartsift.nlp.note_tables import NoteTables
from chartsift.rules.loading import Pack
from chartsift.rules.references import BITS
from chartsift.windows import duration

STATEMENTS = pa.schema(
    {
        "note_id": pa.string(),
        "start": pa.int64(),
        "concept": pa.string(),
        "flags": pa.int64(),
        "statement": pa.binary(),
        "is_short": pa.bool_(),
    }
)
# Only some evidence keeps its sentence, and any mention may be copied, so statements are cut out here.
_STATEMENT_END = re.compile(r"[.!?](?=\s)|\n")
_FEW_WORDS = 4  # a shorter statement, such as "Fever.", is often written afresh


def statements(notes: pa.Table, tables: NoteTables) -> pa.Table:
    """A row for each mention in these notes, with a digest of the sentence or line that it stands in."""
    evidence = tables.evidence.filter(tables.evidence["start"].is_valid())
    parts = [
        pa.table([rows[note], rows["start"], rows["concept"], _flags(rows)], names=STATEMENTS.names[:4]).cast(
            pa.schema(list(STATEMENTS)[:4])
        )
        for rows, note in ((tables.mentions, "note_id"), (evidence, "source_id"))
    ]
    found = pa.concat_tables(parts)
    texts = dict(zip(notes["note_id"].to_pylist(), notes["text"].to_pylist(), strict=True))
    ends: dict[str, list[int]] = {}
    digests, is_short = [], []
    for note, start in zip(found["note_id"].to_pylist(), found["start"].to_pylist(), strict=True):
        text = texts[note]
        if note not in ends:
            ends[note] = [0, *(end.end() for end in _STATEMENT_END.finditer(text)), len(text) + 1]
        at = bisect_right(ends[note], start)
        words = text[ends[note][at - 1] : ends[note][at]].lower().split()
        digests.append(hashlib.blake2b(" ".join(words).encode(), digest_size=8).digest())
        is_short.append(len(words) < _FEW_WORDS)
    return pa.table([*found.columns, digests, is_short], schema=STATEMENTS)


def _flags(rows: pa.Table) -> pa.ChunkedArray:
    return reduce(pc.add, (pc.multiply(rows[flag].cast(pa.int64()), bit) for flag, bit in BITS.items()))


def passage_digest(passage: str) -> str:
    """What a saved model keeps of a template, in place of its words."""
    return hashlib.sha256(passage.encode()).hexdigest()[:16]


def find_templates(
    pack: Pack, evidence: pa.Table, operations: pd.DataFrame, known: Collection[str]
) -> list[str]:
    """The passages that these charts show to be templates, and those whose digests are already `known`."""
    learned = set(learn_templates(pack, [evidence], operations)["passage"])
    passages = evidence["passage"].drop_null().unique().to_pylist() if known else ()
    return sorted(learned.union(own for own in passages if passage_digest(own) in known))


def fresh_counts(
    events: Events,
    pack: Pack,
    notes: str,
    counts: str,
    placed: str,
    evidence: pa.Table,
    templates: Collection[str],
) -> str:
    """Make a table of the `counts` that rest on neither a template nor a copy, and return its name.

    `placed` is the table of `statements`. A statement is a copy of one in an earlier note of the patient
    that had been stored by then, within the limits that the pack's episode rule sets.
    """
    rule = next(iter(pack.episodes.values()))
    within = duration(rule.copied_within).total_seconds()
    across = duration(rule.copied_across or rule.copied_within).total_seconds()
    columns = ["source_id", "number", "concept", "start", "grounds", "template"]
    marked, name = events.add(marked_templates(pack, evidence, templates).select(columns)), f"{counts}_fresh"
    events.database.execute(f"""
        CREATE TABLE {name} AS
        WITH written AS (
            SELECT DISTINCT note_id, patient_id, time, greatest(time, stored_time) AS known_at,
                            concept, flags, statement, is_short
            FROM {placed} JOIN {notes} USING (note_id)),
        compared AS (
            SELECT *, lag(time) OVER (PARTITION BY patient_id, concept, flags, statement
                                      ORDER BY known_at, time, note_id) AS seen
            FROM written),
        copies AS (
            SELECT note_id, concept, flags, statement, true AS is_copy
            FROM compared c ASOF LEFT JOIN {events.table("operations")} o
                ON c.patient_id = o.patient_id AND c.time >= o.time
            WHERE epoch(c.time - seen) BETWEEN 0 AND CASE
                WHEN o.time ISNULL OR o.time <= seen THEN {within} WHEN is_short THEN 0 ELSE {across} END),
        printed AS (
            SELECT DISTINCT note_id, statement, true AS is_template
            FROM {placed} p JOIN {marked} m ON note_id = source_id AND p.start = m.start WHERE template),
        repeated AS (
            SELECT note_id, start FROM {placed}
            LEFT JOIN copies USING (note_id, concept, flags, statement)
            LEFT JOIN printed USING (note_id, statement)
            GROUP BY ALL HAVING bool_and(coalesce(is_copy, is_template, false))),
        grounds AS (
            SELECT source_id, concept AS verdict, unnest(grounds) AS number FROM {marked} WHERE start ISNULL),
        baseless AS (
            SELECT source_id AS note_id, regexp_replace(verdict, '[.]', '_') AS grouped, 'documents' AS level
            FROM grounds JOIN {marked} m USING (source_id, number)
            LEFT JOIN repeated r ON r.note_id = source_id AND r.start = m.start
            GROUP BY source_id, verdict HAVING count(r.start) = count(*))
        FROM {counts} ANTI JOIN repeated USING (note_id, start)
        ANTI JOIN baseless USING (note_id, grouped, level)""")
    return name

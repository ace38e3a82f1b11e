"""From what rules find in notes to features: at five levels, each in three forms."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.ehr.events import Events
from chartsift.errors import ChartsiftError
from chartsift.evidence import EVIDENCE, note_records
from chartsift.ml.study.parts import Columns
from chartsift.ml.study.repeated_text import STATEMENTS, statements
from chartsift.nlp.note_tables import NoteTables
from chartsift.rules.attribute_values import attribute_values
from chartsift.rules.loading import Pack
from chartsift.rules.schema import FLAGS
from chartsift.runs.intake import note_batches, notes_layout
from chartsift.runs.workers import BATCH_BYTES, EngineChoice, read_batches
from chartsift.tables import ReadOptions, Zones

Level = Literal["documents", "mentions", "keywords", "attributes", "codes"]
Form = Literal["bin", "fre", "nor"]
FORMS: tuple[Form, ...] = ("bin", "fre", "nor")
MAX_CODES = 2_000  # each is three columns of a dense table
COUNTS = pa.schema(
    {
        "note_id": pa.string(),
        "grouped": pa.string(),
        "found": pa.int64(),
        "level": pa.string(),
        "value": pa.float64(),
        "start": pa.int64(),
    }
)


def findings(pack: Pack, level: Level, codes: Sequence[str] = ()) -> dict[str, str]:
    """The name and description of all that the pack can find at a level, whatever the notes hold."""
    if level == "documents":
        return {
            f"{name}_{label}": f"notes {label} for {name}"
            for name, topic in pack.documents.items()
            for label in topic.labels
            if label != topic.default
        }
    if level == "codes":
        return _coded_findings(pack, codes)
    if level == "attributes":
        return {
            f"{name}_{attribute}_{value}": f"affirmed mentions of {name} with {attribute} {value}".replace(
                "_", " "
            )
            for name, own in attribute_values(pack).items()
            for attribute, values in own.items()
            for value in values
        }
    names = [
        name
        for name in {**pack.concepts, **(pack.mentions if level == "mentions" else {})}
        if name not in pack.internal
    ]
    wording = "affirmed mentions of {}" if level == "mentions" else "keywords for {}, whatever their context"
    return {name: wording.format(name.replace("_", " ")) for name in names}


def _coded_findings(pack: Pack, wanted: Sequence[str]) -> dict[str, str]:
    """Each concept with each of its codes. `wanted` narrows them to some codes, with `*` for any ending."""
    stems, exact = tuple(code[:-1] for code in wanted if code.endswith("*")), set(wanted)
    coded = [
        (concept.counts_as or name, code)
        for name, concept in pack.concepts.items()
        for label in (concept.dictionary if name not in pack.internal else ())
        for code in pack.dictionaries[label].table["code"].unique().to_pylist()
        if not wanted or code in exact or code.startswith(stems)
    ]
    for code in wanted:
        if not any(own.startswith(code[:-1]) if code.endswith("*") else own == code for _, own in coded):
            raise ChartsiftError(f'codes: no dictionary of the pack has the code "{code}"')
    if not coded:
        raise ChartsiftError('the level "codes" needs a pack in which a concept has a dictionary')
    if len(coded) > MAX_CODES:
        raise ChartsiftError(
            f"{len(coded):,} codes are more than the limit of {MAX_CODES:,} for features; "
            'choose some under "codes", as in [I10, E11*]'
        )
    return {f"{name}_{code}": f"affirmed mentions of {name} with the code {code}" for name, code in coded}


def count_findings(tables: NoteTables, pack: Pack) -> pa.Table:
    """What was found at each place in each note, at each level. Each affirmed value has a row too."""
    mentions, evidence = tables.mentions, tables.evidence
    flagged = reduce(pc.or_, (mentions[flag] for flag in FLAGS))
    verdicts = evidence.filter(evidence["start"].is_null())
    labels = pc.replace_substring(verdicts["concept"], ".", "_", max_replacements=1)
    affirmed = mentions.filter(pc.invert(flagged))
    found = {
        "documents": pa.table(
            {"note_id": verdicts["source_id"], "concept": labels, "start": verdicts["start"]}
        ),
        "mentions": affirmed,
        "keywords": mentions.filter(pc.invert(mentions["inferred"])),
    }
    if pack.mention_attributes:
        found["attributes"] = pa.concat_tables(_by_value(affirmed, name) for name in pack.mention_attributes)
    if pack.dictionaries:
        coded = affirmed.filter(affirmed["code"].is_valid())
        names = pc.binary_join_element_wise(coded["concept"], coded["code"], "_")
        found["codes"] = pa.table({"note_id": coded["note_id"], "concept": names, "start": coded["start"]})
    for level in found if pack.mention_attributes or pack.dictionaries else ():
        if level != "documents":  # a span with two values or codes has two rows
            found[level] = found[level].group_by(["note_id", "concept", "start"]).aggregate([])
    parts = []
    for level, rows in found.items():
        counted = rows.group_by(["note_id", "concept", "start"]).aggregate([([], "count_all")])
        parts.append(
            pa.table(
                [
                    counted["note_id"],
                    counted["concept"],
                    counted["count_all"],
                    pa.repeat(level, len(counted)),
                    pa.nulls(len(counted), pa.float64()),
                    counted["start"],
                ],
                schema=COUNTS,
            )
        )
    valued = affirmed.filter(affirmed["value"].is_valid())
    ones, levels = pa.repeat(1, len(valued)), pa.repeat("values", len(valued))
    parts.append(
        pa.table(
            [valued["note_id"], valued["concept"], ones, levels, valued["value"], valued["start"]],
            schema=COUNTS,
        )
    )
    return pa.concat_tables(parts)


def _by_value(mentions: pa.Table, attribute: str) -> pa.Table:
    """The mentions that have this attribute, each named as its feature is."""
    own = mentions.filter(mentions[attribute].is_valid())
    names = pc.binary_join_element_wise(own["concept"], attribute, own[attribute], "_")
    return pa.table({"note_id": own["note_id"], "concept": names, "start": own["start"]})


def add_forms(
    columns: Columns,
    names: Mapping[str, str],
    counts: Mapping[str, np.ndarray],
    notes: np.ndarray,
    forms: Sequence[Form] = FORMS,
) -> None:
    """Add whether, how often and how often per note each thing was found; zeros without notes."""
    for name, words in names.items():
        if "bin" in forms:
            columns.add(f"{name}_bin", counts[name] > 0, "binary", f"Any {words}")
        if "fre" in forms:
            columns.add(f"{name}_fre", counts[name], "count", f"Number of {words}")
        if "nor" in forms:
            columns.add(
                f"{name}_nor",
                counts[name] / np.maximum(notes, 1),
                "measure",
                f"Per note, the number of {words}",
            )


class NoteEvidence(NamedTuple):
    """What the rules found in a study's notes. All but `evidence` are tables of its database."""

    notes: str  # note_id, patient_id, time, stored_time, note_type
    counts: str  # note_id, level, grouped, found, value, start
    evidence: pa.Table
    statements: str  # what each mention stands in; empty unless asked for


def notes_of(events: Events, name: str, patients: Iterable[str]) -> Iterator[pa.Table]:
    """The notes of these patients, with their text, in at least one part."""
    # Without leading zeros, since the tables' ids are only matched once all have been seen.
    wanted = pa.array({patient.lstrip("0") for patient in patients}, pa.string())
    for rows in events.load(name):
        yield rows.filter(pc.is_in(pc.utf8_ltrim(rows["patient_id"], "0"), wanted))
    yield events.tables[name].schema.empty_table()


def read_notes(
    events: Events, name: str, patients: Iterable[str], pack: Pack, jobs: int | None, with_statements: bool
) -> NoteEvidence:
    """Stream the notes of these patients through the rules, keeping counts and evidence."""
    size = BATCH_BYTES["chartsift"]
    batches = (
        batch
        for rows in notes_of(events, name, patients)
        for batch in note_batches(rows, notes_layout(True), ReadOptions(), Zones(), size)
    )
    counts, placed = events.add(COUNTS.empty_table()), events.add(STATEMENTS.empty_table())
    found: list[pa.Table] = []
    failures = []
    for batch, tables in read_batches(batches, EngineChoice(pack, "chartsift"), jobs, lambda batch: None):
        events.database.from_arrow(count_findings(tables, pack)).insert_into(counts)
        if with_statements:
            events.database.from_arrow(statements(batch.notes, tables)).insert_into(placed)
        found += tables.evidence, note_records(batch.notes)
        failures += [(note, 1) for note in batch.errors(tables.errors)["note_id"].to_pylist()]
    events.report(name, "that the rules could not read", failures)
    # The study knows how the other tables spell the patient, and when the note was stored.
    evidence = events.database.sql(f"""
        SELECT e.* REPLACE (n.patient_id AS patient_id, greatest(n.time, n.stored_time) AS known_at)
        FROM {events.add(pa.concat_tables(found))} e JOIN {events.table(name)} n ON source_id = note_id""")
    return NoteEvidence(events.table(name), counts, evidence.to_arrow_table().cast(EVIDENCE), placed)

"""A pack's mentions and labels as annotations, to score them or to hand them to annotators."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from chartsift.annotations.model import MACHINE, Annotation, Corpus, Document, Label
from chartsift.annotations.reading import notes_among, require_texts
from chartsift.annotations.schema import MentionClass
from chartsift.errors import ChartsiftError
from chartsift.evidence import verdict_grounds
from chartsift.nlp.engine import engine_for
from chartsift.nlp.note_tables import read_batch
from chartsift.nlp.results import ParsedNote
from chartsift.rules.loading import Pack
from chartsift.rules.references import NO_VALUE
from chartsift.rules.schema import FLAGS
from chartsift.runs.folder import Run
from chartsift.runs.intake import error_line
from chartsift.tables import ReadOptions, match_ids

Rows = Iterable[dict[Any, Any]]
MentionClasses = dict[str, MentionClass]

_AT_ONCE = 2_000  # notes
_LABEL_COLUMNS = ["note_id", "topic", "label", "rule"]


def from_rules(gold: Corpus, pack: Pack, classes: MentionClasses) -> Corpus:
    """What the pack finds in the gold standard's own notes."""
    if gold.unit == "operation":
        raise ChartsiftError(
            f"{gold.name}: labels operations; make a run with --operations, and give its folder as well"
        )
    require_texts(gold)
    rows = [
        {"note_id": found.id, "text": found.text, "note_time": found.time, "note_type": found.note_type}
        for found in gold.documents.values()
    ]
    notes = pa.Table.from_pylist(
        rows,
        pa.schema(
            {"note_id": "string", "text": "string", "note_time": "timestamp[us]", "note_type": "string"}
        ),
    )
    corpus = Corpus(pack.name)
    for batch in notes.to_batches(_AT_ONCE):
        add_read(corpus, batch, pack, classes)
    return corpus


def add_read(corpus: Corpus, notes: pa.Table | pa.RecordBatch, pack: Pack, classes: MentionClasses) -> None:
    """Add these notes, with what the pack finds in them."""
    tables = read_batch(engine_for(pack), notes)
    failed = {row["note_id"]: row["error"] for row in tables.errors.to_pylist()}
    corpus.unread += [f"{name}: {error}" for name, error in failed.items()]
    add_rows(corpus, (row for row in notes.to_pylist() if row["note_id"] not in failed))
    wanted = pc.is_in(tables.mentions["concept"], pa.array(_sources(classes), pa.string()))
    labels = tables.documents.select(_LABEL_COLUMNS)
    _add_findings(
        corpus,
        tables.mentions.filter(wanted).to_pylist(),
        labels.to_pylist(),
        tables.evidence.to_pylist(),
        classes,
    )


def _sources(classes: MentionClasses) -> list[str]:
    return [name for rule in classes.values() for name in rule.source]


def from_run(
    gold: Corpus,
    run: Run,
    classes: MentionClasses,
    notes: Any = None,
    options: ReadOptions | None = None,
    with_texts: bool = True,
) -> Corpus:
    """The part of a run that the gold standard covers, under the gold standard's ids."""
    corpus = Corpus(str(run.folder), unit=gold.unit)
    if gold.unit == "operation" and run.manifest.operations is None:
        raise ChartsiftError(
            f"{run.folder}: was made without --operations, and {gold.name} labels operations"
        )
    key, table = f"{gold.unit}_id", "documents" if gold.unit == "note" else "episodes"
    spellings = match_ids(gold.documents, run.table(table, [key])[key])
    ours = {spellings.get(name, name): name for name in gold.documents}

    def rows(name: str, **among: list[str]) -> list[dict[Any, Any]]:
        part = run.arrow_table(name, None, **{key: list(ours)}, **among)
        return [row | {"note_id": ours[row[key]]} for row in part.to_pylist()]

    labels = rows(table)
    add_rows(corpus, labels)
    if gold.unit == "note" and (with_texts or not run.pack.documents):
        try:
            found = notes_among(run.note_tables(notes, options), gold.documents)
        except ChartsiftError:
            if notes is not None or not run.pack.documents:
                raise
            corpus.problems.append(f"{run.folder}: its notes cannot be read again; give them with --notes")
        else:
            read = corpus.documents if run.pack.documents else found
            add_rows(corpus, [row | {"note_id": name} for name, row in found.items() if name in read])
    mentions = rows("mentions", concept=_sources(classes)) if classes else []
    evidence = run.arrow_table("evidence", source_id=list(ours)).to_pylist() if gold.unit == "note" else []
    evidence = [row | {"source_id": ours[row["source_id"]]} for row in evidence]
    _add_findings(corpus, mentions, labels, evidence, classes)
    if gold.unit == "note" and (lacking := gold.documents.keys() - corpus.documents.keys()):
        corpus.unread = unread_by(run, note_id=lacking)
    return corpus


def unread_by(run: Run, **among: Collection[str]) -> list[str]:
    return (
        list(map(error_line, run.arrow_table("errors", None, **among).to_pylist()))
        if run.manifest.counts["errors"]
        else []
    )


def add_rows(corpus: Corpus, notes: Rows) -> None:
    for row in notes:
        corpus.documents[row["note_id"]] = Document(
            row["note_id"], row.get("text"), patient_id=row.get("patient_id")
        )


def _add_findings(
    corpus: Corpus, mentions: Rows, labels: Rows, evidence: Rows, classes: MentionClasses
) -> None:
    by_concept: dict[str, list[tuple[str, MentionClass]]] = {}
    for kind, rule in classes.items():
        for name in rule.source:
            by_concept.setdefault(name, []).append((kind, rule))
    seen: dict[object, Annotation] = {}
    for row in mentions:
        for kind, rule in by_concept.get(row["concept"], ()):
            flags, span = {flag for flag in FLAGS if row[flag]}, (row["start"], row["end"])
            document = corpus.documents.get(row["note_id"])
            if not document or not flags.isdisjoint(rule.skip):
                continue
            if (place := (document.id, kind, span)) not in seen:
                key = f"T{len(document.annotations) + 1}"
                why = "; ".join(filter(None, [row["rule"], row["cue"]]))
                document.annotations.append(
                    Annotation(key, kind, (span,), row["text"], rule.values(flags), MACHINE, comment=why)
                )
                seen[place] = document.annotations[-1]
            for name in rule.copies:  # a mention with two values has two rows, but is one annotation
                own = f"{row[name]:g}" if isinstance(row[name], float) else row[name]
                values = {*seen[place].attributes.get(name, NO_VALUE).split("|"), own or NO_VALUE}
                seen[place].attributes[name] = "|".join(sorted(values - {NO_VALUE})) or NO_VALUE
    grounds = verdict_grounds(evidence)
    for row in labels:
        if document := corpus.documents.get(row["note_id"]):
            own = grounds.get((row["note_id"], row["topic"]), [])
            spans = tuple((found["start"], found["end"]) for found in own)
            named = "; ".join(dict.fromkeys(found["concept"] for found in own)) or row.get("evidence")
            reason = f"{row['rule']}: {named}" if named else row["rule"]
            document.labels.append(Label(row["topic"], row["label"], MACHINE, reason, spans))


def widen_to_sentences(corpus: Corpus, pack: Pack) -> None:
    """Mentions of one class that share a sentence and their attributes become one."""
    require_texts(corpus)
    marked = [document for document in corpus.documents.values() if document.annotations and document.text]
    for first in range(0, len(marked), _AT_ONCE):
        batch = marked[first : first + _AT_ONCE]
        parsed_notes = engine_for(pack).read_many([found.text or "" for found in batch], [None] * len(batch))
        for document, parsed in zip(batch, parsed_notes, strict=True):
            _widen(document, parsed)


def _widen(document: Document, parsed: ParsedNote) -> None:
    kept: dict[object, Annotation] = {}
    for found in document.annotations:
        first, last = (
            bisect_right(parsed.sentence_starts, at) - 1 for at in (found.extent[0], found.extent[1] - 1)
        )
        start, end = parsed.sentence_span(first)[0], parsed.sentence_span(last)[1]
        found.quote = parsed.text[start:end].strip()
        start = parsed.text.index(found.quote, start)
        found.spans = ((start, start + len(found.quote)),)
        kept.setdefault((found.kind, found.spans, *found.attributes.values()), found)
    document.annotations = list(kept.values())

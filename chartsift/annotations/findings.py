"""A pack's mentions and labels as annotations, to score them or to hand them to annotators."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import Any

import pyarrow as pa

from chartsift.annotations.model import MACHINE, Annotation, Corpus, Document, Label
from chartsift.annotations.reading import notes_among, require_texts
from chartsift.annotations.schema import MentionClass
from chartsift.errors import ChartsiftError
from chartsift.nlp.corpus.batches import read_batch
from chartsift.nlp.corpus.run_folder import Run
from chartsift.nlp.engine import engine_for
from chartsift.rules.loading import Pack
from chartsift.rules.schema import FLAGS
from chartsift.tables import match_ids

Rows = Iterable[dict[Any, Any]]
MentionClasses = dict[str, MentionClass]


def from_rules(gold: Corpus, pack: Pack, classes: MentionClasses) -> Corpus:
    """What the pack finds in the gold standard's own notes."""
    if gold.unit == "operation":
        raise ChartsiftError(
            f"{gold.name}: labels operations; make a run with --operations, and give its folder as well"
        )
    require_texts(gold)
    rows = [
        {"note_id": found.id, "text": found.text, "note_time": found.time}
        for found in gold.documents.values()
    ]
    notes = pa.Table.from_pylist(
        rows, pa.schema({"note_id": "string", "text": "string", "note_time": "timestamp[us]"})
    )
    return read_notes(notes, pack, classes)


def read_notes(notes: pa.Table, pack: Pack, classes: MentionClasses) -> Corpus:
    tables = read_batch(engine_for(pack), notes)
    errors = tables.errors.to_pylist()
    corpus = Corpus(pack.name, problems=[f"{row['note_id']}: {row['error']}" for row in errors])
    failed = {row["note_id"] for row in errors}
    add_rows(corpus, (row for row in notes.to_pylist() if row["note_id"] not in failed))
    add_findings(corpus, tables.mentions.to_pylist(), tables.documents.to_pylist(), classes)
    return corpus


def from_run(gold: Corpus, run: Run, classes: MentionClasses, notes: Any, with_texts: bool) -> Corpus:
    """The part of a run that the gold standard covers, under the gold standard's ids."""
    corpus = Corpus(str(run.folder), unit=gold.unit)
    if gold.unit == "operation" and run.manifest.operations is None:
        raise ChartsiftError(
            f"{run.folder}: was made without --operations, and {gold.name} labels operations"
        )
    key, table = f"{gold.unit}_id", "documents" if gold.unit == "note" else "episodes"
    spellings = match_ids(gold.documents, run.table(table, [key])[key])
    ours = {spellings.get(name, name): name for name in gold.documents}

    def rows(name: str) -> list[dict[Any, Any]]:
        return [
            row | {"note_id": ours[row[key]]} for row in records(run.table(name, None, **{key: list(ours)}))
        ]

    labels = rows(table)
    add_rows(corpus, labels)
    if gold.unit == "note" and (with_texts or not run.pack.documents):
        try:
            found = notes_among(run.note_tables(notes), gold.documents)
        except ChartsiftError:
            if notes is not None or not run.pack.documents:
                raise
            corpus.problems.append(f"{run.folder}: its notes cannot be read again; give them with --notes")
        else:
            read = corpus.documents if run.pack.documents else found
            add_rows(corpus, [row | {"note_id": name} for name, row in found.items() if name in read])
    add_findings(corpus, rows("mentions") if classes else [], labels, classes)
    return corpus


def records(frame: Any) -> list[dict[Any, Any]]:
    """With None for every missing value."""
    return pa.Table.from_pandas(frame, preserve_index=False).to_pylist()


def add_rows(corpus: Corpus, notes: Rows) -> None:
    for row in notes:
        corpus.documents[row["note_id"]] = Document(
            row["note_id"], row.get("text"), patient_id=row.get("patient_id")
        )


def add_findings(corpus: Corpus, mentions: Rows, labels: Rows, classes: MentionClasses) -> None:
    by_concept: dict[str, list[tuple[str, MentionClass]]] = {}
    for kind, rule in classes.items():
        for name in rule.source:
            by_concept.setdefault(name, []).append((kind, rule))
    seen = set()
    for row in mentions:
        for kind, rule in by_concept.get(row["concept"], ()):
            flags, span = {flag for flag in FLAGS if row[flag]}, (row["start"], row["end"])
            document = corpus.documents.get(row["note_id"])
            if document and flags.isdisjoint(rule.skip) and (document.id, kind, span) not in seen:
                seen.add((document.id, kind, span))
                key, why = (
                    f"T{len(document.annotations) + 1}",
                    "; ".join(filter(None, [row["rule"], row["cue"]])),
                )
                document.annotations.append(
                    Annotation(key, kind, (span,), row["text"], rule.values(flags), MACHINE, comment=why)
                )
    for row in labels:
        if document := corpus.documents.get(row["note_id"]):
            evidence = row["evidence"] or ""
            spans = tuple((int(start), int(end)) for start, end in re.findall(r"\[(\d+):(\d+)\]", evidence))
            named = "; ".join(dict.fromkeys(re.sub(r"\[\d+:\d+\]", "", evidence).split("; ")))
            reason = f"{row['rule']}: {named}" if named else row["rule"]
            document.labels.append(Label(row["topic"], row["label"], MACHINE, reason, spans))


def widen_to_sentences(corpus: Corpus, pack: Pack) -> None:
    """Mentions of one class that share a sentence and their attributes become one."""
    require_texts(corpus)
    for document in corpus.documents.values():
        if not document.annotations or not (text := document.text):
            continue
        reading = engine_for(pack).read(text)
        kept: dict[object, Annotation] = {}
        for found in document.annotations:
            first, last = (
                bisect_right(reading.sentence_starts, at) - 1 for at in (found.extent[0], found.extent[1] - 1)
            )
            start, end = reading.sentence_span(first)[0], reading.sentence_span(last)[1]
            found.quote = text[start:end].strip()
            start = text.index(found.quote, start)
            found.spans = ((start, start + len(found.quote)),)
            kept.setdefault((found.kind, found.spans, *found.attributes.values()), found)
        document.annotations = list(kept.values())

"""Annotations in plain tables: a row for each label of a note or an operation, or for each span."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

import pyarrow as pa

from chartsift.annotations import files
from chartsift.annotations.model import Annotation, Corpus, Document, Label, Relation
from chartsift.annotations.offsets import PLAIN, checked_span, own_quote, place
from chartsift.annotations.schema import Schema, lift_labels
from chartsift.errors import ChartsiftError
from chartsift.tables import NOTES, OPERATIONS, Column, Layout, ReadOptions, write_table
from chartsift.tables.layout import match_columns, name_key
from chartsift.tables.readers import refuse_problems, stream_chunks
from chartsift.tables.sources import read_source
from chartsift.tables.sql import is_database, without_password
from chartsift.tables.values import FALSE, TRUE

SPANS, LABELS, RELATIONS, TEXTS = "annotations.csv", "labels.csv", "relations.csv", "notes.parquet"
_PREFIX = "attribute:"  # before the name of an attribute that could be taken for something else

_USUAL = {
    column.name: replace(column, required=False, filled=False, unique=False, is_note=False)
    for column in (*OPERATIONS.columns, *NOTES.columns)
}
_NOTE, _OPERATION = (replace(_USUAL[name], filled=True) for name in ("note_id", "operation_id"))
_SHARED = (
    Column("label", required=True, aliases=("concept", "class", "gold", "gold_label", "truth")),
    _USUAL["patient_id"],
    Column("annotator", aliases=("reviewer", "rater")),
    Column("comment"),
)
_LABEL_COLUMNS = (*_SHARED, Column("topic"), Column("rule"))
# Beside a label, a "type" or "category" is seldom the note's, so only the full name counts.
_OF_NOTES = (_USUAL["text"], _USUAL["note_time"], Column("note_type"))
_OF_OPERATIONS = (Column("sample_weight", "number", aliases=("sampling_weight",)), Column("reviewed_at"))
_SPAN_COLUMNS = (
    replace(_NOTE, required=True),
    *_SHARED,
    Column("start", "id", aliases=("begin", "start_char", "start_offset", "span_start")),
    Column("end", "id", required=True, aliases=("stop", "end_char", "end_offset", "span_end")),
    Column("quote", aliases=("text", "spanned_text", "span_text", "covered_text")),
    Column("annotation_id", "id"),
    Column("annotator_id", "id"),
    Column("created"),
)
_RELATION_COLUMNS = tuple(Column(name, "id", True, filled=True) for name in ("note_id", *Relation._fields))
_WORDS = dict.fromkeys([*TRUE, "affirmative"], "positive") | dict.fromkeys([*FALSE, "negated"], "negative")
_NO_LABEL = ("", "na", "n/a", "nan", "null", "#n/a", "<na>")


@lru_cache(maxsize=1024)
def plain_label(label: str) -> str:
    """1, Yes and POSITIVE are one label."""
    label = label.strip().casefold()
    return _WORDS.get(label, label)


def read_plain(source: Any, options: ReadOptions, realign: bool = False) -> Corpus:
    """A table, a DataFrame, or the folder that `write_plain` fills."""
    name = str(source) if isinstance(source, str | Path) else "the table"
    corpus = Corpus(without_password(name) if is_database(source) else name)
    if isinstance(source, str | Path) and (Path(source) / SPANS).is_file():
        _read_folder(corpus, Path(source), realign)
        return corpus
    probe = Layout("annotations", _SHARED, keep_others=True)
    names = next(read_source(source, probe, _only(options, ["label"]))).table.column_names
    # The options also serve the other tables of the same command.
    keys = set(map(name_key, names))
    options = _only(options, [ours for ours, theirs in options.columns.items() if name_key(theirs) in keys])
    found = match_columns(names, Layout("annotations", _SPAN_COLUMNS), options)
    if "start" in found:
        used = {places[0] for places in found.values()}
        _read_spans(corpus, source, options, [name for at, name in enumerate(names) if at not in used])
        return corpus
    operation = match_columns(names, Layout("labels", [_OPERATION]), options).get("operation_id")
    if operation and ("note_id" not in found or name_key(names[found["note_id"][0]]) in ("id", "rowid")):
        corpus.unit = "note" if operation == found.get("note_id") else "operation"
    _read_labels(corpus, source, options)
    return corpus


def _only(options: ReadOptions, names: list[str]) -> ReadOptions:
    return options.model_copy(
        update={"columns": {n: options.columns[n] for n in names if n in options.columns}}
    )


def _rows(
    source: Any, columns: tuple[Column, ...], options: ReadOptions
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each row's place, and its cells that are not empty."""
    for chunk in refuse_problems(stream_chunks(source, Layout("annotations", columns), options)):
        for position, row in enumerate(chunk.table.to_pylist()):
            yield chunk.place(position), {name: value for name, value in row.items() if value is not None}


def _read_labels(corpus: Corpus, source: Any, options: ReadOptions) -> None:
    key = _NOTE if corpus.unit == "note" else _OPERATION
    columns = (key, *_LABEL_COLUMNS, *(_OF_NOTES if key is _NOTE else _OF_OPERATIONS))
    for number, (where, row) in enumerate(_rows(source, columns, options), 1):
        if key.name not in row and "text" not in row:
            raise ChartsiftError(
                f'{where}: needs a "note_id", an "operation_id" or a "text" beside its label'
            )
        name = row.get(key.name, str(number))  # as a run numbers notes that have no id
        if (document := corpus.documents.get(name)) is None:
            document = corpus.documents[name] = Document(name, annotated=False)
        document.text = document.text or row.get("text")
        document.patient_id = document.patient_id or row.get("patient_id")
        document.time = document.time or row.get("note_time")
        document.note_type = document.note_type or row.get("note_type")
        document.weight = row.get("sample_weight", document.weight)
        corpus.from_workbench |= "reviewed_at" in row
        if document.weight is not None and not 0 < document.weight < float("inf"):
            raise ChartsiftError(f'{where}: "sample_weight" must be a number above 0, or empty')
        if row.get("label", "").casefold() not in _NO_LABEL:
            reason = row.get("rule") or row.get("comment", "")
            document.annotated = True
            document.labels.append(
                Label(row.get("topic", ""), plain_label(row["label"]), row.get("annotator", ""), reason)
            )


def _read_spans(corpus: Corpus, source: Any, options: ReadOptions, attributes: list[str]) -> None:
    columns = (*_SPAN_COLUMNS, *(Column(name) for name in attributes if name.strip()))
    earlier: dict[tuple[str, str, str], Annotation] = {}
    for number, (where, row) in enumerate(_rows(source, columns, options), 1):
        document = corpus.documents.setdefault(row["note_id"], Document(row["note_id"]))
        document.patient_id = row.get("patient_id")
        has_span = "start" in row or "end" in row
        if not has_span and "label" not in row:
            continue  # a note in which the annotator found nothing
        try:
            spans = (checked_span(row.get("start"), row.get("end")),) if has_span else ()
        except ValueError as error:
            raise ChartsiftError(f"{where}: {error}") from None
        if "label" not in row:
            raise ChartsiftError(f'{where}: the span has no "label"')
        key, annotator = row.get("annotation_id", f"T{number}"), row.get("annotator", "")
        if first := earlier.get((document.id, key, annotator)):
            if first.kind != row["label"]:
                raise ChartsiftError(f'{where}: an earlier row has this "annotation_id" and another label')
            first.spans += spans
            first.quote = f"{first.quote} {row.get('quote', '')}".strip()
            continue
        values = {name.removeprefix(_PREFIX): row[name] for name in attributes if name in row}
        details = (row.get(name, "") for name in ("annotator_id", "comment", "created"))
        found = Annotation(key, row["label"], spans, row.get("quote", ""), values, annotator, *details)
        earlier[document.id, key, annotator] = found
        document.annotations.append(found)
    for document in corpus.documents.values():
        if len({found.id for found in document.annotations}) < len(document.annotations):
            for found in document.annotations:  # each annotator has numbered from one
                found.id = f"{found.annotator}_{found.id}"


def _read_folder(corpus: Corpus, folder: Path, realign: bool) -> None:
    options = ReadOptions()
    corpus.documents = read_plain(folder / SPANS, options).documents
    for _, row in (
        _rows(folder / TEXTS, (_NOTE, _USUAL["text"]), options) if (folder / TEXTS).is_file() else ()
    ):
        document = corpus.documents.setdefault(row["note_id"], Document(row["note_id"], annotated=False))
        document.text = row.get("text", "")
        corpus.problems += place(document, PLAIN, f"{folder / SPANS}: {document.id}", realign)
    for where, row in (
        _rows(folder / RELATIONS, _RELATION_COLUMNS, options) if (folder / RELATIONS).is_file() else ()
    ):
        document = corpus.documents.get(row.pop("note_id"), Document(""))
        if not {row["source"], row["target"]} <= {found.id for found in document.annotations}:
            raise ChartsiftError(f"{where}: {SPANS} has no such annotation in that note")
        document.relations.append(Relation(**row))
    if (folder / files.ADJUDICATION / SPANS).is_file():
        corpus.adjudicated = read_plain(folder / files.ADJUDICATION, options, realign)


def write_plain(corpus: Corpus, folder: Path, schema: Schema) -> None:
    """The notes go to Parquet, as the mark that guards a formula in CSV would shift their offsets."""
    documents = list(corpus.documents.values())
    ours = {name_key(name) for column in _SPAN_COLUMNS for name in (column.name, *column.aliases)}
    names = dict.fromkeys(name for found in corpus.annotations for name in found.attributes)
    is_clear = {name: name_key(name) not in ours and re.fullmatch(r"\w[^:]*", name) for name in names}
    headers = {name: name if is_clear[name] else _PREFIX + name for name in names}
    columns = ["note_id", "start", "end", "label", "text", *headers.values(), "annotator", "comment"]
    rows = [row for document in documents if document.annotated for row in _span_rows(document, headers)]
    _write(folder / SPANS, [*columns, "annotation_id", "annotator_id", "created"], rows)
    if rows := [{"note_id": found.id, "text": found.text} for found in documents if found.text is not None]:
        _write(folder / TEXTS, ["note_id", "text"], rows)
    if rows := [{"note_id": found.id, **link._asdict()} for found in documents for link in found.relations]:
        _write(folder / RELATIONS, ["note_id", *Relation._fields], rows)
    labelled = Corpus(corpus.name, {found.id: replace(found, labels=[]) for found in documents})
    lift_labels(labelled, schema)
    if rows := [
        {"note_id": found.id, "topic": label.topic, "label": label.value, "annotator": label.annotator}
        for found in labelled.documents.values()
        for label in found.labels
    ]:
        _write(folder / LABELS, list(rows[0]), rows)
    if corpus.adjudicated:
        write_plain(corpus.adjudicated, folder / files.ADJUDICATION, schema)


def _span_rows(document: Document, headers: dict[str, str]) -> Iterator[dict[str, Any]]:
    text = document.text or ""
    if not document.annotations:
        yield {"note_id": document.id}
    for found in document.annotations:
        row: dict[str, Any] = {"note_id": document.id, "label": found.kind, "annotation_id": found.id}
        row |= {
            name: getattr(found, name) or None for name in ("annotator", "annotator_id", "comment", "created")
        }
        row |= {headers[name]: value for name, value in found.attributes.items()}
        quotes = [quote] if (quote := own_quote(found, text)) else found.pieces(text)
        for (start, end), piece in zip_longest(found.spans or [(None, None)], quotes):
            yield row | {"start": start, "end": end, "text": piece}


def _write(path: Path, columns: list[str], rows: list[dict[str, Any]]) -> None:
    types = [(name, pa.int64() if name in ("start", "end") else pa.string()) for name in columns]
    write_table(pa.Table.from_pylist(rows, pa.schema(types)), path)

"""Converts annotations to another format, and exports a pack's findings as batches to annotate."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from chartsift.annotations import findings
from chartsift.annotations.brat import write_brat
from chartsift.annotations.ehost import write_ehost
from chartsift.annotations.model import Corpus
from chartsift.annotations.plain import write_plain
from chartsift.annotations.reading import readable_notes, require_texts
from chartsift.annotations.schema import Schema, embed_labels, load_schema
from chartsift.errors import ChartsiftError
from chartsift.rules.loading import PackSource, load_pack
from chartsift.runs.folder import is_run, open_run
from chartsift.tables import ReadOptions, result_folder

Format = Literal["ehost", "brat", "table"]


def write_annotations(
    corpus: Corpus,
    out: Path | str,
    to: Format,
    schema: Schema | None = None,
    overwrite: bool = False,
    command: str = "write_annotations",
) -> list[str]:
    """Write into the folder `out`, and list what the format cannot hold.

    `overwrite` replaces only files that the same `command` wrote and nobody has changed since.
    """
    if corpus.unit == "operation":
        raise ChartsiftError(f"{corpus.name}: labels operations, which have no text to annotate")
    if Path(corpus.name).exists() and Path(corpus.name).resolve() == Path(out).resolve():
        raise ChartsiftError(f"{out}: holds the annotations that are being read; choose another --out")
    schema = schema or load_schema()
    layers = [corpus, *filter(None, [corpus.adjudicated])]
    for layer in layers:
        embed_labels(layer, schema)
        if to != "table":
            require_texts(layer)
    with result_folder(out, overwrite, command) as folder:
        if to == "table":
            write_plain(corpus, folder, schema)
        else:
            {"ehost": write_ehost, "brat": write_brat}[to](corpus, folder)
    return [f"{layer.name}: {loss}" for layer in layers for loss in _losses(layer, to)]


def _losses(corpus: Corpus, to: Format) -> Iterator[str]:
    for name, document in corpus.documents.items():
        if document.brat_lines and to != "brat":
            yield f"{name}: only brat can hold {', '.join(line.split()[0] for line in document.brat_lines)}"
        if any(xml.startswith("<adjudicating") for xml in document.ehost_elements) and to != "ehost":
            yield f"{name}: only eHOST can hold the state of an adjudication in progress"


def preannotate(
    source: Any,
    rules: PackSource | None = None,
    *,
    notes: Any = None,
    schema: Path | str | None = None,
    sentences: bool = False,
    batch_size: int = 50,
    options: ReadOptions | None = None,
) -> tuple[Corpus, Schema]:
    """The findings of a run, or of a pack in a table of notes, in batches. `notes` picks a run's notes."""
    run = open_run(source) if isinstance(source, str | Path) and is_run(source) else None
    if run and rules:
        raise ChartsiftError(
            f"{source}: a run has its own rules; leave out --rules, or give the notes instead"
        )
    if notes is not None and not run:
        raise ChartsiftError(f"{source}: is not a run, so leave out --notes")
    pack = run.pack if run else load_pack(rules or "ssi")
    described = load_schema(schema, pack)
    corpus = Corpus(str(source) if run else f"pack {pack.name}", classes=described.classes())
    if run:
        if notes is None:
            tables, corpus.unread = run.note_tables(), findings.unread_by(run)
        else:
            tables = readable_notes(notes, run.note_options(notes, options), corpus)
        for table in tables:
            findings.add_rows(corpus, table.to_pylist())
        _take_findings(
            corpus, findings.from_run(corpus, run, described.mentions, notes, options, with_texts=False)
        )
    else:
        for batch in readable_notes(source, options, corpus):
            findings.add_read(corpus, batch, pack, described.mentions)
    if sentences:
        findings.widen_to_sentences(corpus, pack)
    topics = {rule.topic for rule in described.documents.values()}
    digits = max(len(str(len(corpus.documents) // batch_size + 1)), 3)
    for position, document in enumerate(corpus.documents.values()):
        document.batch = f"batch_{position // batch_size + 1:0{digits}}"
        document.labels = [label for label in document.labels if label.topic in topics]
    return corpus, described


def _take_findings(corpus: Corpus, read: Corpus) -> None:
    for name, document in list(corpus.documents.items()):
        if name not in read.documents:
            corpus.problems.append(
                f"{read.name}: {name}: the run has no result for this note, so it is left out"
            )
            del corpus.documents[name]
            continue
        document.annotations, document.labels = read.documents[name].annotations, read.documents[name].labels
        if any(found.pieces(document.text or "") != [found.quote] for found in document.annotations):
            raise ChartsiftError(
                f"{read.name}: {name}: the note has changed since the run; run the rules again"
            )

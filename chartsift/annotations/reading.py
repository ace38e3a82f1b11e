"""Opens annotations in whichever format they are, and gives them the texts of their notes."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyarrow as pa

from chartsift.annotations import files
from chartsift.annotations.brat import read_brat
from chartsift.annotations.ehost import is_annotation_file, read_ehost
from chartsift.annotations.model import Corpus, Document
from chartsift.annotations.offsets import PLAIN, agrees, place
from chartsift.annotations.plain import read_plain
from chartsift.errors import ChartsiftError
from chartsift.runs.folder import is_run
from chartsift.runs.intake import error_line, note_batches
from chartsift.tables import NOTES, Layout, ReadOptions, Zones, match_ids
from chartsift.tables.chunks import BLOCK_SIZE
from chartsift.tables.markup import NotTextError, plain_text
from chartsift.tables.markup.offsets import spans_in_plain_text


def read_annotations(source: Any, options: ReadOptions | None = None, realign: bool = False) -> Corpus:
    """An eHOST project, a brat folder, or a table. Whatever is doubtful is listed in `.problems`.

    With `realign`, a span that disagrees with its quoted text moves to the nearest place where that stands.
    """
    options = options or ReadOptions()
    if not isinstance(source, str | Path) or not (path := Path(source).expanduser()).exists():
        return read_plain(source, options, realign)
    if is_run(path):
        raise ChartsiftError(
            f"{path}: is a run, where annotations are needed; for a run, see: annotations export"
        )
    paths = list(files.files_under(path)) if path.is_dir() else [path]
    is_ehost = any(map(is_annotation_file, paths)) or (path / "config" / "projectschema.xml").is_file()
    is_brat = any(found.suffix.lower() == ".ann" for found in paths)
    if is_ehost and is_brat:
        raise ChartsiftError(f"{path}: holds both eHOST and brat files; give the folder of one of them")
    if is_ehost or is_brat:
        return (read_ehost if is_ehost else read_brat)(path, options.encoding, realign)
    if path.is_dir() and all(found.suffix.lower() in (".txt", ".conf") for found in paths):
        raise ChartsiftError(
            f"{path}: holds no annotations: no .knowtator.xml file, no .ann file and no table"
        )
    return read_plain(path, options, realign)


def readable_notes(
    source: Any, options: ReadOptions | None, corpus: Corpus, layout: Layout = NOTES
) -> Iterator[pa.Table]:
    """The source's notes, in batches. A row that cannot be read is added to `corpus.unread`."""
    for batch in note_batches(source, layout, options or ReadOptions(), Zones(), BLOCK_SIZE):
        bad = batch.rows.filter(batch.rows["error"].is_valid()).to_pylist()
        corpus.unread += map(error_line, bad)
        yield batch.notes


def notes_among(batches: Iterable[pa.Table], ids: Collection[str]) -> dict[str, dict[str, Any]]:
    """The rows of the notes that have these ids, even where one table has lost the leading zeros."""
    wanted = {name.lstrip("0") for name in ids}
    rows: dict[str, dict[str, Any]] = {}
    padded: list[str] = []  # one such id shows that the table keeps leading zeros
    for batch in batches:
        names = batch["note_id"].to_pylist()
        padded = padded or [name for name in names if name.isdigit() and len(name) > 1 and name[0] == "0"][:1]
        chosen = pa.array([name.lstrip("0") in wanted for name in names], pa.bool_())
        rows |= {row["note_id"]: row for row in batch.filter(chosen).to_pylist()}
    spellings = match_ids(ids, [*rows, *padded])
    return {name: rows[theirs] for name in ids if (theirs := spellings.get(name, name)) in rows}


def add_notes(corpus: Corpus, notes: Any, options: ReadOptions | None = None, realign: bool = False) -> None:
    """Take from a table of notes the texts, patients and times that the annotations lack."""
    exported = readable_notes(notes, options, corpus, NOTES.with_markup())
    for name, row in notes_among(exported, corpus.documents).items():
        document = corpus.documents[name]
        document.patient_id = document.patient_id or row["patient_id"]
        document.time = document.time or row["note_time"]
        document.note_type = document.note_type or row["note_type"]
        if document.text is None:
            document.text = _annotated_text(document, row["text"])
            corpus.problems += place(document, PLAIN, f"{corpus.name}: {name}", realign)


def _annotated_text(document: Document, exported: str) -> str:
    """The note as it was exported, unless it has no spans, or their quotes fit its plain text better."""

    def agreeing(text: str) -> int:
        return sum(agrees(found, found.spans, text) for found in document.annotations if found.quote)

    with suppress(NotTextError):
        plain = plain_text(exported)
        if not document.annotations or agreeing(plain) > agreeing(exported):
            return plain
    return exported


def move_to_plain_text(corpus: Corpus) -> None:
    """Convert the notes that have markup, as the rules will, and move their spans along."""
    for name, document in list(corpus.documents.items()):
        try:
            if document.text is None or (plain := plain_text(document.text)) == document.text:
                continue
        except NotTextError as error:
            corpus.unread.append(f"{corpus.name}: {name}: {error}")
            del corpus.documents[name]
            continue
        spans = [span for found in document.annotations for span in found.spans]
        spans += [span for label in document.labels for span in label.evidence]
        moved = dict(zip(spans, spans_in_plain_text(document.text, spans), strict=True))
        kept = []
        for found in document.annotations:
            if not (shown := tuple(filter(None, map(moved.get, found.spans)))) and found.spans:
                corpus.problems.append(f"{corpus.name}: {name}: {found.id}: lies in markup, and is left out")
                continue
            found.spans = shown
            found.quote = " ".join(found.pieces(plain))
            kept.append(found)
        document.text, document.annotations = plain, kept
        document.labels = [
            label._replace(evidence=tuple(filter(None, map(moved.get, label.evidence))))
            for label in document.labels
        ]


def require_texts(corpus: Corpus) -> None:
    if missing := [
        name for name, found in corpus.documents.items() if found.text is None and found.annotated
    ]:
        raise ChartsiftError(
            f"{corpus.name}: {len(missing):,} of its notes have no text, such as {missing[0]}; "
            "give a table that holds them all with --notes, or take them out",
            *corpus.unread[:5],
        )

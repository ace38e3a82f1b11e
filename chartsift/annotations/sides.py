"""Brings the two sides of a comparison to one annotator each, and to the same names, ids and texts."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache

from chartsift.annotations.model import MACHINE, Corpus, Document, Label
from chartsift.annotations.offsets import PLAIN, Counting, Ruler, place
from chartsift.annotations.plain import plain_label
from chartsift.annotations.schema import Schema, lift_labels
from chartsift.annotations.span_pairs import pair_spans
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.tables import match_ids
from chartsift.tables.layout import name_key


def one_side(source: Corpus, schema: Schema, annotator: str | None) -> Corpus:
    """A copy with the annotated notes only, and with at most one label on each topic of each."""
    documents = {name: found.to_score() for name, found in source.documents.items() if found.annotated}
    corpus = replace(source, documents=documents, problems=[*source.problems], unread=[*source.unread])
    if waiting := len(source.documents) - len(documents):
        corpus.problems.append(
            f"{source.name}: {source.unit}s that are not annotated yet, and are left out: {waiting:,}"
        )
    if source.adjudicated:
        corpus.problems.append(
            f"{source.name}: to use its adjudicated annotations, give {source.adjudicated.name}"
        )
    lift_labels(corpus, schema)
    if annotator:
        _keep_annotators(corpus, annotator)
    for document in documents.values():
        if document.annotations and not annotator:
            _refuse_double_annotation(corpus, document)
        if len(document.labels) > 1:
            document.labels = _one_label_each(corpus, document)
    return corpus


def _annotators(corpus: Corpus) -> list[str]:
    names = {label.annotator for found in corpus.documents.values() for label in found.labels}
    return sorted((names | {found.annotator for found in corpus.annotations}) - {""})


def _keep_annotators(corpus: Corpus, choice: str) -> None:
    known = _annotators(corpus)
    chosen = [choice] if choice in known else [name.strip() for name in choice.split("+")]
    for name in chosen:
        if name not in known:
            raise ChartsiftError(f'{corpus.name}: has no annotator "{name}"{did_you_mean(name, known)}')
    corpus.name = f"{corpus.name} ({choice})"
    for document in corpus.documents.values():
        document.annotations = [found for found in document.annotations if found.annotator in chosen]
        document.labels = [found for found in document.labels if found.annotator in chosen]


def _refuse_double_annotation(corpus: Corpus, document: Document) -> None:
    """Two people's marks on the same words would be scored as two findings."""
    spans = [found for found in document.annotations if found.spans and found.annotator != MACHINE]
    for name in sorted({found.annotator for found in spans})[1:]:
        pairing = pair_spans(
            [s for s in spans if s.annotator == name], [s for s in spans if s.annotator != name]
        )
        if pairing.exact or pairing.overlapping:
            raise _several_annotators(corpus, f"{document.id}: several annotators marked the same words")


def _several_annotators(corpus: Corpus, fault: str) -> ChartsiftError:
    adjudicated = f", or give {corpus.adjudicated.name}" if corpus.adjudicated else ""
    return ChartsiftError(
        f"{corpus.name}: {fault}; add --annotator with one of {', '.join(_annotators(corpus))}{adjudicated}"
    )


def _one_label_each(corpus: Corpus, document: Document) -> list[Label]:
    """A person's label overrules the pre-annotation."""
    kept: dict[str, Label] = {}
    for label in sorted(document.labels, key=lambda label: label.annotator == MACHINE):
        first = kept.setdefault(name_key(label.topic), label)
        if plain_label(first.value) != plain_label(label.value) and (
            label.annotator != MACHINE or first.annotator == MACHINE
        ):
            fault = f'{document.id}: is labelled both "{first.value}" and "{label.value}"'
            if first.annotator != label.annotator:
                raise _several_annotators(corpus, fault)
            raise ChartsiftError(f"{corpus.name}: {fault}; keep one")
    return list(kept.values())


def topics_of(corpus: Corpus) -> list[str]:
    return list(dict.fromkeys(label.topic for found in corpus.documents.values() for label in found.labels))


def name_topics(corpus: Corpus, known: Collection[str], topic: str | None) -> None:
    """Spell topics as the other side does, and give labels without a topic the only one that can be meant.

    Values get their plain spelling too.
    """
    spellings = {name_key(name): name for name in known if name}
    if "" in topics_of(corpus) and not topic and len(spellings) > 1:
        raise ChartsiftError(
            f"{corpus.name}: its labels name no topic; add --topic, with one of {', '.join(known)}"
        )
    unnamed = topic or next(iter(spellings.values()), "label")

    def named(label: Label) -> Label | None:
        name = label.topic or unnamed
        if topic and name_key(name) != name_key(topic):
            return None
        return label._replace(topic=spellings.get(name_key(name), name), value=plain_label(label.value))

    change_labels(corpus, named)


def change_labels(corpus: Corpus, change: Callable[[Label], Label | None]) -> None:
    """Put each label through `change`, and drop those for which it gives None."""
    change = cache(change)  # a table's million labels are a few distinct ones
    for document in corpus.documents.values():
        document.labels = [changed for label in document.labels if (changed := change(label))]


def name_classes(corpus: Corpus, known: Collection[str]) -> None:
    """Spell classes as the `known` ones are, so that `Evidence of SSI` and `evidence_of_ssi` are one."""
    spellings = {name_key(name): name for name in reversed(list(known))}
    for found in corpus.annotations:
        found.kind = spellings.setdefault(name_key(found.kind), found.kind)
    corpus.classes = {spellings.get(name_key(kind), kind): named for kind, named in corpus.classes.items()}


def name_ids(corpus: Corpus, known: Collection[str]) -> None:
    spellings = match_ids(corpus.documents, known)
    bare = {name.removesuffix(".txt"): name for name in known}  # a table may name a note by its file
    for name, document in corpus.documents.items():
        if name not in known:
            document.id = spellings.get(name) or bare.get(name.removesuffix(".txt"), name)
    corpus.documents = {document.id: document for document in corpus.documents.values()}


def share_text(gold: Corpus, found: Corpus, name: str, realign: bool) -> None:
    """Make the offsets of both sides index one text."""
    first, second = gold.documents[name], found.documents[name]
    if first.text == second.text:
        return
    if first.text is None or second.text is None:
        corpus, lacking = (gold, first) if first.text is None else (found, second)
        first.text = second.text = first.text or second.text
        corpus.problems += place(lacking, PLAIN, f"{corpus.name}: {name}", realign)
        return
    if first.text.replace("\r\n", "\n").rstrip() != second.text.replace("\r\n", "\n").rstrip():
        if first.annotations or second.annotations:
            raise ChartsiftError(
                f"{found.name}: {name}: its text is not the one in {gold.name}, so spans cannot be compared"
            )
        second.labels = [label._replace(evidence=()) for label in second.labels]
    ours, theirs = (Ruler(text, Counting(crlf_as_one=True)) for text in (first.text, second.text))
    for span in second.annotations:
        span.spans = ours.positions(theirs.offsets(span.spans))
    second.labels = [
        label._replace(evidence=ours.positions(theirs.offsets(label.evidence))) for label in second.labels
    ]
    second.text = first.text

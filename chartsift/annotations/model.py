"""What eHOST, brat and tables all hold. Offsets count the characters of the text as it was saved."""

from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

Span = tuple[int, int]
Classes = dict[str, dict[str, list[str]]]  # for each class, its attributes and their values

MACHINE = "chartsift"  # the annotator of pre-annotations


@dataclass(slots=True)
class Annotation:
    id: str
    kind: str  # the class
    spans: tuple[Span, ...]  # several for a split span, none for a statement about the whole note
    quote: str = ""  # the text that the file claims for the spans
    attributes: dict[str, str] = field(default_factory=dict)
    annotator: str = ""
    annotator_id: str = ""
    comment: str = ""
    created: str = ""

    @property
    def extent(self) -> Span:
        return min(start for start, _ in self.spans), max(end for _, end in self.spans)

    def pieces(self, text: str) -> list[str]:
        return [text[start:end] for start, end in self.spans]

    def add(self, attribute: str, value: str) -> None:
        """eHOST lets an attribute have several values; they are kept as one."""
        earlier = self.attributes.get(attribute, value)
        self.attributes[attribute] = value if earlier == value else f"{earlier}|{value}"


class Relation(NamedTuple):
    kind: str
    source: str  # the ids of two annotations
    target: str


class Label(NamedTuple):
    topic: str  # empty where a table names none
    value: str
    annotator: str = ""
    reason: str = ""  # the rule that gave it, or the annotator's comment
    evidence: tuple[Span, ...] = ()


@dataclass(slots=True)
class Document:
    id: str
    text: str | None = None
    annotations: list[Annotation] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    annotated: bool = True  # False for a text that has no annotation file yet
    batch: str = ""  # the folder that it came from, below the one that was read
    patient_id: str | None = None
    time: datetime | None = None
    note_type: str | None = None
    weight: float | None = None  # how many operations this one stands for, where the labels are a sample
    brat_lines: list[str] = field(default_factory=list)  # events and the like, which only brat can hold
    ehost_elements: list[str] = field(default_factory=list)  # an adjudication in progress, as XML

    def to_score(self) -> "Document":
        """A copy of what is scored, which scoring may rename and move."""
        spans, labels = [*map(copy, self.annotations)], [*self.labels]
        return Document(
            self.id,
            self.text,
            spans,
            labels=labels,
            patient_id=self.patient_id,
            time=self.time,
            note_type=self.note_type,
            weight=self.weight,
        )


@dataclass
class Corpus:
    name: str
    documents: dict[str, Document] = field(default_factory=dict)
    unit: str = "note"  # or "operation": then each document stands for one, and has only labels
    from_workbench: bool = False  # its operations were then chosen by reviewers, and not at random
    classes: Classes = field(default_factory=dict)  # as declared, whether used or not
    settings: dict[str, bytes] = field(default_factory=dict)  # the tool's own files, kept to the byte
    adjudicated: "Corpus | None" = None
    problems: list[str] = field(default_factory=list)  # none of them quotes a note
    unread: list[str] = field(default_factory=list)  # the place and the cause, for notes that are left out

    @property
    def annotations(self) -> list[Annotation]:
        return [found for document in self.documents.values() for found in document.annotations]

    @property
    def all_problems(self) -> list[str]:
        return self.problems + (self.adjudicated.problems if self.adjudicated else [])

    def all_classes(self) -> Classes:
        """The classes that are declared or used, each with its attributes and their values."""
        seen = {
            kind: {name: dict.fromkeys(values) for name, values in attributes.items()}
            for kind, attributes in self.classes.items()
        }
        for found in [*self.annotations, *(self.adjudicated.annotations if self.adjudicated else ())]:
            attributes = seen.setdefault(found.kind, {})
            for name, value in found.attributes.items():
                attributes.setdefault(name, {})[value] = None
        return {kind: {name: list(values) for name, values in seen[kind].items()} for kind in seen}

    def batches(self) -> dict[str, list[Document]]:
        batches: dict[str, list[Document]] = {}
        for document in self.documents.values():
            batches.setdefault(document.batch, []).append(document)
        return batches

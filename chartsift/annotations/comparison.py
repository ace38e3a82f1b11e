"""Compares two sets of annotations: a gold standard with a pack's findings, or two annotators."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from chartsift.annotations.measures import MEASURES, NOTHING, Cell, Counts
from chartsift.annotations.model import Annotation, Corpus, Document, Span
from chartsift.annotations.plain import plain_label
from chartsift.annotations.span_pairs import pair_spans
from chartsift.bootstrap import Estimate
from chartsift.errors import ChartsiftError
from chartsift.tables.layout import name_key
from chartsift.wording import counted

MAX_LABELS = 300
_BOOLEAN = {"positive": "true", "negative": "false"}
_LEVELS = ("operation", "document", "mention", "attribute")


class Difference(NamedTuple):
    id: str  # of the note or the operation
    level: str  # operation, document, mention or attribute
    name: str  # the topic, the class or the attribute
    kind: str  # label, missed, extra, class, boundary or value
    gold: str
    found: str
    gold_spans: tuple[Span, ...] = ()
    found_spans: tuple[Span, ...] = ()
    gold_reason: str = ""
    found_reason: str = ""

    @property
    def key(self) -> tuple[object, ...]:
        """The same for the same error under two versions of a pack."""
        spans = self.gold_spans or self.found_spans if self.level in ("mention", "attribute") else ()
        return self.id, self.level, self.name, self.kind == "boundary", spans


@dataclass
class Part:
    level: str
    name: str  # the topic, the attribute, or for mentions "strict" or "overlapping"
    table: pd.DataFrame
    confusion: pd.DataFrame
    kappa: Estimate | None  # for overlapping mentions it counts words, and needs the texts


@dataclass
class Score:
    """How well two sets of annotations agree, as `score` gives it.

    Attributes:
        compared: The number of notes or operations that both sides have.
        withheld: Whether only counts are given, because the labelled operations are a selection.
        remarks: Sentences on what was left out, and on how labels were matched.
    """

    gold: Corpus
    found: Corpus
    agreement: bool
    compared: int = 0  # notes or operations
    by_patient: bool = False
    withheld: bool = False  # the labels are a selection, from which only counts can be given
    parts: list[Part] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def problems(self) -> list[str]:
        """What is doubtful in the files of either side."""
        return list(dict.fromkeys(self.gold.problems + self.found.problems))

    @property
    def unread(self) -> list[str]:
        """The notes that could not be read."""
        return self.gold.unread + self.found.unread

    @property
    def table(self) -> pd.DataFrame:
        """Every measure, with kappa on the row of the micro average."""
        tables = []
        for part in self.parts:
            table = part.table.copy()
            table.insert(0, "level", part.level)
            table.insert(1, "name", part.name)
            for column, value in zip(
                ("kappa", "kappa_low", "kappa_high"), part.kappa or [None] * 3, strict=True
            ):
                table[column] = pd.Series({len(table) - 2: value}, dtype=float)
            tables.append(table)
        return pd.concat(tables, ignore_index=True)

    @property
    def errors(self) -> pd.DataFrame:
        """A row for each difference, with offsets and without the notes' words."""
        table = pd.DataFrame(self.differences, columns=list(Difference._fields))
        for column in ("gold_spans", "found_spans"):
            table[column] = [";".join(f"{start}:{end}" for start, end in spans) for spans in table[column]]
        return table.astype("string").rename(columns={"id": f"{self.gold.unit}_id"})


class Comparison:
    """Counts the pairs of labels at each level, patient by patient. Both sides use the same names."""

    def __init__(self, score: Score, classes: set[str]) -> None:
        self.score, self.classes = score, classes
        self._cells: dict[tuple[str, str], dict[object, Counter[Cell]]] = defaultdict(
            lambda: defaultdict(Counter)
        )
        self._attributes = _shared_attributes(score.gold, score.found)
        self.labelled: Counter[str] = Counter()  # by topic, what both sides give a label
        self._unvalued: Counter[str] = Counter()
        self._heaviest: dict[str, float] = {}  # the greatest weight under each of the other side's labels
        self._has_texts = True
        self._group: object = None  # the patient, or else the note, that is being counted
        self._id = ""

    def add(self, gold: Document, found: Document) -> None:
        patient = gold.patient_id or found.patient_id
        self.score.by_patient |= bool(patient)
        self._group, self._id = patient or (gold.id,), gold.id
        level = "document" if self.score.gold.unit == "note" else "operation"
        others = {label.topic: label for label in found.labels}
        for label in gold.labels:
            if other := others.get(label.topic):
                weight = 1 if self.score.agreement else gold.weight or 1
                self._count(level, label.topic, label.value, other.value, weight)
                self._heaviest[other.value] = max(weight, self._heaviest.get(other.value, 1))
                self.labelled[label.topic] += 1
                if label.value != other.value:
                    values = label.value, other.value, label.evidence, other.evidence
                    self.score.differences.append(
                        Difference(gold.id, level, label.topic, "label", *values, label.reason, other.reason)
                    )
        if self.classes:
            self._add_spans(self._comparable(gold), self._comparable(found), gold.text)

    def _count(self, level: str, name: str, gold: str, found: str, weight: float = 1) -> None:
        self._cells[level, name][self._group][gold, found] += weight  # type: ignore[assignment]

    def _comparable(self, document: Document) -> list[Annotation]:
        """White space at the edge of a span is a slip of the mouse, and so is the same annotation twice."""
        kept = {}
        for found in document.annotations:
            if found.kind in self.classes and found.spans:
                spans = tuple(sorted(_trimmed(span, document.text) for span in found.spans))
                kept[found.kind, spans, frozenset(found.attributes.items())] = replace(found, spans=spans)
        return list(kept.values())

    def _add_spans(self, gold: list[Annotation], found: list[Annotation], text: str | None) -> None:
        pairing, nobody = pair_spans(gold, found), Annotation("", NOTHING, ())
        kinds = {
            "": pairing.exact,
            "boundary": pairing.overlapping,
            "class": pairing.confused,
            "missed": [(span, nobody) for span in pairing.missed],
            "extra": [(nobody, span) for span in pairing.extra],
        }
        for kind, pairs in kinds.items():
            for first, second in pairs:
                self._count("mention", "overlapping", first.kind, second.kind)
                if kind in ("boundary", "class") and first.spans != second.spans:
                    self._count("mention", "strict", first.kind, NOTHING)
                    self._count("mention", "strict", NOTHING, second.kind)
                else:
                    self._count("mention", "strict", first.kind, second.kind)
                if kind:
                    name = second.kind if kind == "extra" else first.kind
                    self._differ("mention", name, kind, (first.kind, second.kind), first, second)
                if first.kind == second.kind:
                    self._add_attributes(first, second)
        if text is None:
            self._has_texts = False
        else:
            starts = [word.start() for word in re.finditer(r"\w+", text)]
            words = zip(_word_classes(gold, starts, text), _word_classes(found, starts, text), strict=True)
            self._cells["mention", "words"][self._group].update(words)

    def _add_attributes(self, first: Annotation, second: Annotation) -> None:
        sides = [
            {name_key(name): value for name, value in span.attributes.items()} for span in (first, second)
        ]
        for key, (name, is_boolean) in self._attributes.get(first.kind, {}).items():
            gold, found = (side.get(key, "").strip().casefold() for side in sides)
            if is_boolean:  # brat writes such an attribute only where it is true
                gold, found = (_BOOLEAN.get(plain_label(value), "false") for value in (gold, found))
            if not gold or not found:
                self._unvalued[name] += gold != found
                continue
            self._count("attribute", name, gold, found)
            if gold != found:
                self._differ("attribute", name, "value", (gold, found), first, second)

    def _differ(
        self, level: str, name: str, kind: str, values: Cell, first: Annotation, second: Annotation
    ) -> None:
        self.score.differences.append(
            Difference(
                self._id, level, name, kind, *values, first.spans, second.spans, first.comment, second.comment
            )
        )

    def finish(self) -> Score:
        score, words = self.score, self._cells.pop(("mention", "words"), {})
        for level, name in sorted(
            self._cells, key=lambda key: (_LEVELS.index(key[0]), key[1] != "strict", key[1])
        ):
            groups = self._cells[level, name].values()
            if len({label for group in groups for cell in group for label in cell}) > MAX_LABELS:
                if level != "attribute":
                    raise ChartsiftError(
                        f"{score.gold.name}: has more than the limit of {MAX_LABELS} different labels"
                    )
                score.remarks.append(f"{name} is not scored, as it has more than {MAX_LABELS} values.")
                continue
            counts = Counts(groups, self._heaviest)
            kappa = counts.kappa() if level != "mention" else None
            if (level, name) == ("mention", "overlapping") and self._has_texts and any(words.values()):
                kappa = Counts(words.values()).kappa()
            table = counts.table()
            if score.withheld:
                table[[column for column in table if str(column).startswith(MEASURES)]], kappa = np.nan, None
            score.parts.append(Part(level, name, table, counts.confusion(), kappa))
        score.remarks += [
            f"{name} is set on one side only in {counted(count, 'pair')} of mentions, which are left out."
            for name, count in self._unvalued.items()
            if count
        ]
        score.differences.sort(key=lambda found: (_LEVELS.index(found.level), found.kind == "boundary"))
        return score


def _trimmed(span: Span, text: str | None) -> Span:
    covered = (text or "")[span[0] : span[1]]
    if not covered.strip():
        return span
    return span[0] + len(covered) - len(covered.lstrip()), span[1] - len(covered) + len(covered.rstrip())


def _word_classes(annotations: list[Annotation], starts: list[int], text: str) -> list[str]:
    """A word under several classes takes the same one of them on both sides."""
    classes = [NOTHING] * len(starts)
    for found in sorted(annotations, key=lambda found: found.kind):
        for start, end in found.spans:
            is_inside_word = start > 0 and re.fullmatch(r"\w\w", text[start - 1 : start + 1])
            first = bisect_right(starts, start) - 1 if is_inside_word else bisect_left(starts, start)
            last = bisect_left(starts, end)
            classes[first:last] = [found.kind] * (last - first)
    return classes


def _shared_attributes(gold: Corpus, found: Corpus) -> dict[str, dict[str, tuple[str, bool]]]:
    """For each class, the attributes that both sides have: the name, and whether it is a yes or a no."""
    theirs = {
        (kind, name_key(name)): values
        for kind, named in found.all_classes().items()
        for name, values in named.items()
    }
    shared: dict[str, dict[str, tuple[str, bool]]] = defaultdict(dict)
    for kind, attributes in gold.all_classes().items():
        for name, values in attributes.items():
            if (others := theirs.get((kind, name_key(name)))) is not None:
                both = [*values, *others]
                is_boolean = (
                    "true" in map(str.casefold, both) and set(map(plain_label, both)) <= _BOOLEAN.keys()
                )
                shared[kind][name_key(name)] = name, is_boolean
    return shared

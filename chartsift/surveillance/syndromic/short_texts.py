"""Runs a pack over very many short texts. Workers import this, so it needs nothing but the engine."""

import re

import numpy as np

from chartsift.nlp.engine import engine_for
from chartsift.nlp.matching import FoldedText, Matcher, Pattern
from chartsift.rules.loading import Pack
from chartsift.rules.regexes import required_literal
from chartsift.rules.terms import Expander

_BETWEEN = " ;\n"  # no term reaches over this
_SCANNED_AT_ONCE = 5_000
_READ_AT_ONCE = 20  # few enough that readings die young, before the garbage collector goes over them
_SEES_EDGES = re.compile(r"[$^]|\\[AZ]|\(\?<?!")


def find_topics(pack: Pack, texts: list[str]) -> dict[str, tuple[np.ndarray, list[tuple[int, str]]]]:
    """For each topic: which texts get a label other than its default; and each find's row and words."""
    engine, usual = engine_for(pack), {name: topic.default for name, topic in pack.documents.items()}
    # Most texts hold no concept, and so get the verdicts of an empty one.
    found: dict[str, tuple[np.ndarray, list[tuple[int, str]]]] = {
        verdict.topic: (np.full(len(texts), verdict.label != usual[verdict.topic]), [])
        for verdict in engine.read("").verdicts
    }
    rows = _with_a_concept(pack, texts)
    for first in range(0, len(rows), _READ_AT_ONCE):
        batch = rows[first : first + _READ_AT_ONCE]
        readings = engine.read_many([texts[row] for row in batch], [None] * len(batch))
        for row, reading in zip(batch, readings, strict=True):
            for verdict in reading.verdicts:
                present, finds = found[verdict.topic]
                present[row] = holds = verdict.label != usual[verdict.topic]
                for mention in verdict.evidence if holds else ():
                    finds.append((row, " ".join(reading.text[mention.start : mention.end].lower().split())))
    return found


def _with_a_concept(pack: Pack, texts: list[str]) -> list[int]:
    """Found by scanning thousands of texts as one, which spares the engine's fixed cost for each."""
    concepts, expander = pack.concepts.values(), Expander(pack.lists)
    regexes = [regex for concept in concepts for regex in concept.regex]
    terms = expander.expand_all(term for concept in concepts for term in concept.terms)
    # A regex that looks for a text's edges finds none here, so the literal that it requires stands in.
    regexes = [
        re.escape(required_literal(regex)) if _SEES_EDGES.search(regex) else regex for regex in regexes
    ]
    if "" in regexes:
        return list(range(len(texts)))
    matcher = Matcher([Pattern(0, 0, terms, regexes)])
    rows: set[int] = set()
    for first in range(0, len(texts), _SCANNED_AT_ONCE):
        batch = texts[first : first + _SCANNED_AT_ONCE]
        ends = np.cumsum([len(text) + len(_BETWEEN) for text in batch])
        hits = matcher.find(FoldedText(_BETWEEN.join(batch)))[0]
        spans = np.array([(start, -minus_end - 1) for start, minus_end, *_ in hits], int).reshape(-1, 2)
        for start, end in (first + np.searchsorted(ends, spans, side="right")).tolist():
            rows.update(range(start, end + 1))
    return sorted(rows)

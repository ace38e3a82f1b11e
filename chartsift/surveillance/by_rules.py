"""Classifies complaints with a rule pack: each of its document topics is a syndrome."""

import re
from pathlib import Path

import numpy as np
import pyarrow as pa

from chartsift.errors import ChartsiftError
from chartsift.nlp.engine import engine_for
from chartsift.nlp.matching import FoldedText, Matcher, Pattern
from chartsift.rules.loading import Pack
from chartsift.rules.terms import Expander
from chartsift.surveillance.complaints import Syndrome
from chartsift.surveillance.terms import Terms

_BETWEEN = " ;\n"  # no term reaches over this
_AT_ONCE = 5_000
_SEES_EDGES = re.compile(r"[$^]|\\[AZ]|\(\?<?!")  # a regex like this may match a text alone but not in a row


class RuleClassifier:
    """A complaint has a syndrome when its topic gets any label but the default."""

    def __init__(self, rules: str | Path | Pack = "syndromes") -> None:
        self.engine = engine_for(rules)
        self.method = f"the {self.engine.pack.name} rule pack"
        if not self.engine.pack.documents:
            raise ChartsiftError(
                f'the pack "{self.engine.pack.name}" has no documents rule, so it names no syndrome'
            )

    def classify(self, texts: pa.Array) -> dict[str, Syndrome]:
        topics, complaints = self.engine.pack.documents, texts.to_pylist()
        # Most complaints hold no concept, and so get the verdicts of an empty one.
        present = {
            verdict.topic: np.full(len(complaints), verdict.label != topics[verdict.topic].default)
            for verdict in self.engine.read("").verdicts
        }
        finds: dict[str, list[tuple[int, str]]] = {topic: [] for topic in topics}
        for row in _with_a_concept(self.engine.pack, complaints):
            text = complaints[row]
            for verdict in self.engine.read(text).verdicts:
                present[verdict.topic][row] = found = verdict.label != topics[verdict.topic].default
                if found:
                    words = (
                        text[mention.start : mention.end].lower().split() for mention in verdict.evidence
                    )
                    finds[verdict.topic] += [(row, " ".join(term)) for term in words]
        return {
            topic: Syndrome(present[topic], Terms.found(finds[topic], len(complaints))) for topic in topics
        }


def _with_a_concept(pack: Pack, texts: list[str]) -> list[int]:
    """Found by scanning thousands of texts as one, which spares the engine's fixed cost for each."""
    concepts, expander = pack.concepts.values(), Expander(pack.lists)
    regexes = [regex for concept in concepts for regex in concept.regex]
    if any(map(_SEES_EDGES.search, regexes)):
        return list(range(len(texts)))
    terms = [found for concept in concepts for term in concept.terms for found in expander.expand(term)]
    matcher = Matcher([Pattern(0, 0, terms, regexes)])
    rows: set[int] = set()
    for first in range(0, len(texts), _AT_ONCE):
        batch = texts[first : first + _AT_ONCE]
        ends = np.cumsum([len(text) + len(_BETWEEN) for text in batch])
        hits = matcher.find(FoldedText(_BETWEEN.join(batch)))[0]
        spans = np.array([(start, -minus_end - 1) for start, minus_end, *_ in hits], int).reshape(-1, 2)
        for start, end in (first + np.searchsorted(ends, spans, side="right")).tolist():
            rows.update(range(start, end + 1))
    return sorted(rows)

"""Classifies complaints with a rule pack: each of its document topics is a syndrome."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
from joblib import Parallel, cpu_count, delayed

from chartsift.errors import ChartsiftError
from chartsift.rules.loading import Pack, load_pack
from chartsift.surveillance.syndromic.complaints import Syndrome
from chartsift.surveillance.syndromic.terms import Terms
from chartsift.surveillance.syndromic.topics import find_topics

TEXTS_A_WORKER = 50_000  # with fewer, starting a worker takes longer than it saves


class RuleClassifier:
    """A complaint has a syndrome when its topic gets any label but the default."""

    def __init__(self, rules: str | Path | Pack = "syndromes", jobs: int | None = None) -> None:
        self.pack, self.jobs = load_pack(rules), jobs or cpu_count()
        self.method = f"the {self.pack.name} rule pack"
        if not self.pack.documents:
            raise ChartsiftError(
                f'the pack "{self.pack.name}" has no documents rule, so it names no syndrome'
            )

    def classify(self, texts: pa.Array) -> dict[str, Syndrome]:
        workers = max(min(self.jobs, len(texts) // TEXTS_A_WORKER), 1)
        edges = np.linspace(0, len(texts), workers + 1).astype(int).tolist()
        # Each share is copied, as a slice would be sent with all that it was cut from.
        shares = Parallel(workers)(
            delayed(find_topics)(self.pack, texts.take(np.arange(start, end)))
            for start, end in pairwise(edges)
        )
        syndromes = {}
        for topic in self.pack.documents:
            present, finds = zip(*(share[topic] for share in shares), strict=True)
            placed = [
                (start + row, term) for start, own in zip(edges, finds, strict=False) for row, term in own
            ]
            syndromes[topic] = Syndrome(np.concatenate(present), Terms.found(placed, len(texts)))
        return syndromes

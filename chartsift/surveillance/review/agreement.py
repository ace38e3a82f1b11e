"""How well second reads agree with the decisions that they check."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from chartsift.annotations.measures import Counts
from chartsift.bootstrap import Estimate
from chartsift.surveillance.review.casebook import CaseFile


class ReaderAgreement(NamedTuple):
    """Agreement on SSI or no SSI. Kappa is Cohen's, and undefined while every answer is the same."""

    pairs: int
    agreed: int
    kappa: Estimate


def reader_agreement(cases: Iterable[CaseFile]) -> ReaderAgreement | None:
    """Compare each second read with the decision before it, so that settling a case improves nothing."""
    pairs = [
        (str(first.decision.ssi), str(second.decision.ssi))
        for case in cases
        for first, second in pairwise(case.history)
        if second.second_read
    ]
    if not pairs:
        return None
    kappa = Counts(Counter([pair]) for pair in pairs).kappa()
    return ReaderAgreement(len(pairs), sum(first == second for first, second in pairs), kappa)

"""What a review has come to: the operations as they are to be reported, and how well readers agree."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from chartsift.annotations.measures import Counts
from chartsift.bootstrap import Estimate
from chartsift.surveillance.review.case_evidence import leading_exhibits
from chartsift.surveillance.review.casebook import Casebook, CaseFile
from chartsift.surveillance.review.decisions import SSI_DETAILS
from chartsift.surveillance.review.verdicts import CONFIRMED, FLAGGED, NO_SSI, REOPENED, REPORTED, REVIEW


def reviewed_operations(casebook: Casebook) -> pd.DataFrame:
    """The rules' verdicts, with a reviewer's answer and details in their place wherever a decision holds.

    `reopened` is true where evidence has come since the decision. Such a case has the status that it counts
    under: an SSI stays confirmed, and "No SSI" becomes flagged.
    """
    operations = casebook.verdicts.set_index("operation_id").rename(columns={"organisms": "organism"})
    for name in REPORTED:
        operations[name] = operations.get(name, pd.Series(index=operations.index)).astype("string")
    cases, labels = casebook.cases(), casebook.labels().set_index("operation_id")
    labels = labels[[*SSI_DETAILS, *REVIEW]].assign(status=np.where(labels["label"] == 1, CONFIRMED, NO_SSI))
    # An imported label may not have been asked for its organism, and then the cultures' stands.
    unasked = labels["organism"].isna() & (labels["status"] == CONFIRMED)
    cultured = operations["organism"].reindex(labels.index)
    labels["organism"] = labels["organism"].mask(unasked, cultured).replace("", None)
    is_decided = operations.index.isin(labels.index)
    for name, values in labels.reindex(operations.index).items():
        operations[name] = values.where(is_decided, operations[name]) if name in operations else values
    operations[REOPENED] = operations.index.isin([name for name, case in cases.items() if case.new])
    operations.loc[operations[REOPENED] & ~is_decided, "status"] = FLAGGED

    listed, rows = operations.index[operations["status"].isin([CONFIRMED, FLAGGED])], []
    for name in listed:
        case = cases.get(name)
        origin = case.moved_from if case else None
        deciding = [own for own in casebook.exhibits(name, origin) if own.decides]
        criteria = dict.fromkeys(criterion for own in deciding for criterion in own.criteria)
        quoted = [own.quotation() for own in leading_exhibits(deciding, case.new if case else ())]
        rows.append(["; ".join(criteria) or None, " | ".join(quoted) or None, origin])
    found = pd.DataFrame(rows, listed, ["criteria", "quoted_evidence", "moved_from"], "string")
    operations[found.columns] = found.reindex(operations.index)
    return operations.reset_index()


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

"""How the features most related to the label differ between the classes."""

import numpy as np
import pandas as pd

from chartsift.ml.dataset import NUMERIC_KINDS
from chartsift.ml.evaluation import Evaluation
from chartsift.ml.harness.encoding import chi_square
from chartsift.report.sections import Section, fragment

ORDER = 20
SHOWN, PER_BLOCK = 16, 2


def section(evaluation: Evaluation) -> Section | None:
    dataset = evaluation.dataset
    labels, rows = dataset.table["label"].to_numpy(), []
    for feature in dataset.features:
        if feature.kind not in NUMERIC_KINDS:
            continue
        values = dataset.table[feature.source].to_numpy(dtype=float, na_value=np.nan)
        known = np.isfinite(values)
        classes = [values[known & (labels == label)] for label in (1, 0)]
        if min(map(len, classes)):
            rows.append(
                {
                    "feature": feature,
                    "block": feature.block,
                    "chi_square": chi_square(values[known, None], labels[known])[0],
                    "classes": [(side.mean(), side.std(), (side != 0).mean()) for side in classes],
                }
            )
    if not rows:
        return None
    table = pd.DataFrame(rows).sort_values("chi_square", ascending=False, kind="stable")
    # The strongest of each block first, so that one block's near-copies do not fill the table.
    later = table.groupby("block").cumcount().ge(PER_BLOCK).sort_values(kind="stable")
    shown = table[table.index.isin(later.index[:SHOWN])]
    return fragment("frequencies.html", rows=shown.to_dict("records"), dataset=dataset)

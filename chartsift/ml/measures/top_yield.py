"""What looking at only the highest-scoring predictions would find."""

import numpy as np
import pandas as pd

from chartsift.ml.dataset import Dataset

PERCENTS = (1, 5, 10)


def top_yield(predictions: pd.DataFrame) -> dict[str, float]:
    """Equal scores at the edge share their positives, so that the rows' order does not decide."""
    scores, labels = predictions["probability"].to_numpy(), predictions["label"].to_numpy(dtype=float)
    ranked = np.sort(scores)[::-1]
    found: dict[str, float] = {}
    for percent in PERCENTS:
        size = max(1, round(len(scores) * percent / 100))
        above, level = scores > ranked[size - 1], scores == ranked[size - 1]
        hits = labels[above].sum() + labels[level].mean() * (size - above.sum())
        found |= {f"top{percent}_size": size, f"top{percent}_found": hits, f"top{percent}_ppv": hits / size}
        found[f"top{percent}_sensitivity"] = hits / labels.sum() if labels.any() else np.nan
    return found


def measure(predictions: pd.DataFrame, dataset: Dataset) -> dict[str, float]:
    return top_yield(predictions) if "known_by" in predictions else {}

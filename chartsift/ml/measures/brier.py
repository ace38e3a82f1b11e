"""How close the probabilities are to what happened."""

import pandas as pd

from chartsift.ml.dataset import Dataset


def measure(predictions: pd.DataFrame, dataset: Dataset) -> dict[str, float]:
    return {"brier": float(((predictions["probability"] - predictions["label"]) ** 2).mean())}

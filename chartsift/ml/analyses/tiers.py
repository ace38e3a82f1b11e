"""From scored reports to tiers, and to patients: one is positive when any of their reports is."""

import numpy as np
import pandas as pd

TIERS = HIGHLY_LIKELY, UNCERTAIN, UNLIKELY = ("highly likely", "uncertain", "unlikely")


def tiers_of(reports: pd.DataFrame, unlikely: float, highly_likely: float) -> np.ndarray:
    """The outer tiers need both the probability and the threshold on their side."""
    flagged, probability = reports["flagged"].to_numpy(dtype=bool), reports["probability"].to_numpy()
    outer = [flagged & (probability >= highly_likely), ~flagged & (probability < unlikely)]
    return np.select(outer, [HIGHLY_LIKELY, UNLIKELY], UNCERTAIN)


def patients_of(reports: pd.DataFrame) -> pd.DataFrame:
    """A row for each patient, the most likely first. An alert is a report that is highly likely."""
    by_patient = reports.assign(
        rank=reports["tier"].map(TIERS.index),
        first_flagged=reports["time"].where(reports["flagged"]),
        first_alert=reports["time"].where(reports["tier"] == HIGHLY_LIKELY),
    ).groupby("patient_id")
    patients = by_patient.agg(
        reports=("rank", "size"),
        flagged=("flagged", "any"),
        tier=("rank", "min"),
        probability=("probability", "max"),
        first_flagged=("first_flagged", "min"),
        first_alert=("first_alert", "min"),
    )
    patients["tier"] = np.take(TIERS, patients["tier"])
    return patients.sort_values("probability", ascending=False, kind="stable").reset_index()

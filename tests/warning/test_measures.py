import pandas as pd
import pytest
from scipy import stats

from chartsift.ml.analyses.early_warning import baseline_table
from chartsift.ml.dataset import Dataset, Feature
from chartsift.ml.measures import monitored, npv_interval, study_measures, top_yield

START = pd.Timestamp("2024-03-01")


def with_extras(extras):
    return Dataset(pd.DataFrame(), [], {}, extras=extras)


def test_alerts_are_snoozed_and_only_flags_within_the_horizon_warn():
    flags, onsets = {"a": [1, 2, 12, 13, 20], "b": [2, 23], "c": []}, {"a": 23, "b": 22}
    rows = [
        (
            patient,
            START + pd.Timedelta(hours=hour),
            hour in flagged,
            START + pd.to_timedelta(onsets.get(patient), "h") if patient in onsets else pd.NaT,
        )
        for patient, flagged in flags.items()
        for hour in range(24)
    ]
    predictions = pd.DataFrame(rows, columns=["patient_id", "time", "flagged", "onset"])
    found = study_measures(
        predictions.assign(probability=0, label=0), with_extras(monitored("1h", snooze="12h", horizon="12h"))
    )
    assert (found["alerts"], found["patient_days"]) == (4, 3)
    assert found["alerts_per_100_patient_days"] == pytest.approx(400 / 3)
    assert (found["onsets"], found["warned_share"], found["lead_hours"]) == (2, 0.5, 11)


def test_the_top_shares_split_ties():
    predictions = pd.DataFrame(
        {"probability": [0.9] + [0.5] * 8 + [0.1] * 91, "label": [1] * 5 + [0] * 94 + [1]}
    )
    found = top_yield(predictions)
    assert (found["top1_ppv"], found["top5_found"], found["top5_sensitivity"]) == (1, 3, 0.5)


def test_an_npv_without_misses_still_has_an_interval():
    predictions = pd.DataFrame({"label": [0] * 329 + [1] * 29, "flagged": [False] * 95 + [True] * 263})
    found = study_measures(predictions.assign(probability=0), with_extras({"triage": True}))
    assert (found["avoidable"], found["missed"], round(found["avoidable_share"], 3)) == (95, 0, 0.265)
    row = pd.Series(found | {"review_npv_low": 1.0, "review_npv_high": 1.0})
    assert npv_interval(row) == pytest.approx((0.025 ** (1 / 95), 1))


def test_the_cohort_table_counts_each_patient_once():
    first = pd.DataFrame(
        {"patient_id": range(20), "age": range(20), "sex": list("FFFM" * 2 + "FMMM" * 3), "label": 0}
    )
    table = pd.concat([first, first[:8].assign(age=99, label=1)])
    rows = baseline_table(Dataset(table, [Feature("age"), Feature("sex", "category")], {}))
    assert list(rows["with"]) == ["3.5 (1.75 to 5.25)", "6 (75.0%)", "2 (25.0%)"]
    assert rows["p"][0] == stats.mannwhitneyu(range(8), range(8, 20)).pvalue
    assert rows["p"][1] == pytest.approx(stats.chi2_contingency([[6, 2], [3, 9]]).pvalue)

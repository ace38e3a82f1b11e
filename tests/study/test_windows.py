"""The window join, what a study may know of an operation, and where its data ends."""

from datetime import datetime

import duckdb
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import chartsift
from chartsift.windows.follow_up import by_day, end_of_data
from chartsift.windows.join import WindowJoin, join_sql

PATIENT, HOUR = st.sampled_from("abc"), st.integers(0, 12)
OPERATED = pd.Timestamp("2024-03-01 10:00")


def timed(rows, *times):
    table = pd.DataFrame(rows, columns=["patient_id", *times]).astype({"patient_id": "string"})
    hours = {name: OPERATED + pd.to_timedelta(table[name].astype(float), "h") for name in times}
    return table.assign(**hours, row=range(len(table)))


@given(
    st.lists(st.tuples(PATIENT, HOUR, st.none() | HOUR), max_size=20),
    st.lists(st.tuples(PATIENT, HOUR, HOUR, HOUR), max_size=8),
)
def test_both_executors_give_the_pairs_of_the_definition(events, windows):
    expected = [
        (window, event)
        for window, (patient, start, stop, known_by) in enumerate(windows)
        for event, (own, time, stored) in enumerate(events)
        if own == patient and start <= time < stop and max(time, stored or 0) < known_by
    ]
    events, windows = timed(events, "time", "stored_time"), timed(windows, "start", "stop", "known_by")
    query = f"SELECT w.row, e.row FROM {join_sql('events', 'windows')} ORDER BY ALL"
    assert duckdb.sql(query).fetchall() == expected
    found = WindowJoin(windows).slices(events)
    pairs = [(at, row) for at in range(len(windows)) for row in found.rows[found.first[at] : found.end[at]]]
    assert sorted(pairs) == expected


DAYS_0_TO_5 = """
episodes: {window: &days {from: 0d, through: 5d}}
features:
  nd: {window: *days}
  nm: {window: *days}
  kw: {window: *days}
  verdict: {window: *days}
  lab_trend: {window: {from: 4d, through: 5d}}
  vital_trend: {window: {from: 4d, through: 5d}}
"""
CHOICES = {
    "notes": {"text": ["Pus from the wound.", "No pus.", "Pus in a cup.", "Eating well."]},
    "labs": {"name": ["WBC", "CRP"], "value": [4, 9, 15, 30]},
    "vitals": {"name": ["Temperature"], "value": [36.5, 38, 39.5], "unit": ["C"]},
    "drugs": {"name": ["cefazolin", "vancomycin"]},
    "cultures": {"specimen": ["Wound", "Blood"], "organism": ["MRSA", "No growth"]},
    "imaging": {"name": ["CT abdomen", "CT chest"]},
    "encounters": {"type": ["Inpatient", "Emergency"]},
    "diagnoses": {"code": ["T81.41XA", "E11.9"]},
}


@pytest.mark.parametrize("seed", range(2))
def test_nothing_after_day_5_changes_a_feature_of_days_0_to_5(write_study, seed):
    random, cut = np.random.default_rng(seed), pd.Timestamp("2024-03-07")
    patients = [f"p{number}" for number in range(12)]
    whole, known = {}, {}
    for name, choices in CHOICES.items():
        times = OPERATED + pd.to_timedelta(random.integers(-24, 13 * 24, 150), "h")
        rows = pd.DataFrame({column: random.choice(own, 150) for column, own in choices.items()})
        rows["patient_id"], rows["note_time" if name == "notes" else "time"] = (
            random.choice(patients, 150),
            times,
        )
        rows["stored_time"] = times + pd.to_timedelta(random.choice([0, 1, 72], 150), "h")
        whole[name], known[name] = rows, rows[rows["stored_time"] < cut]
        if name in ("drugs", "encounters"):
            ends = pd.Series(times + pd.Timedelta(days=2))
            whole[name], known[name] = (
                rows.assign(end_time=ends),
                known[name].assign(end_time=ends.clip(upper=cut)),
            )
    first = known["operations"] = pd.DataFrame({"patient_id": patients, "operation_time": OPERATED})
    whole["operations"] = pd.concat([first, first[:4].assign(operation_time=cut)])

    def built(tables):
        study = write_study(DAYS_0_TO_5, **{name: own.to_csv(index=False) for name, own in tables.items()})
        return chartsift.features(study).drop(columns="window_open")[: len(patients)]

    then = built(known)
    assert then["verdict_ssi_positive"].nunique() == 2
    assert then["labs_wbc_max"].nunique() > 1
    later = built(whole)
    pd.testing.assert_frame_equal(later, then)


@pytest.mark.parametrize(
    ("through", "time", "stored", "counts"),
    [
        ("5d", "2024-03-06 08:00", "2024-03-06 23:59", 1),
        ("5d", "2024-03-06 08:00", "2024-03-07 00:00", 0),
        ("5d", "2024-03-05", "2024-03-06", 1),
        ("5d", "2024-03-05", "2024-03-07", 0),
        ("48h", "2024-03-03", "", 1),
        ("48h", "2024-03-03", "2024-03-03", 1),
        ("48h", "2024-03-03", "2024-03-03 15:00", 0),
        ("48h", "2024-03-02", "2024-03-03", 0),
    ],
)
def test_a_result_stored_after_the_window_does_not_count(write_study, through, time, stored, counts):
    keys = f"episodes: {{window: {{from: 0d, through: {through}}}}}"
    study = write_study(keys, imaging=f"patient_id,time,stored_time,name\np1,{time},{stored},CT")
    assert chartsift.features(study)["imaging_ct"][0] == counts


def test_a_result_stored_after_an_early_block_but_within_the_operation_s_window_counts(write_study):
    keys = "features: {imaging: {window: {from: 0d, through: 3d}}}"
    study = write_study(keys, imaging="patient_id,time,stored_time,name\np1,2024-03-04,2024-03-09,CT")
    assert chartsift.features(study)["imaging_ct"][0] == 1


@pytest.mark.parametrize(("days", "strays"), [(10, ["2042-03-01"] * 9), (250, ["2021-12-01"]), (10, [None])])
def test_stray_dates_do_not_move_the_end_of_the_data(days, strays):
    usual = pd.Series(pd.date_range(end="2020-12-31 09:30", periods=days, unit="us"))
    tally = by_day(pd.Series(strays, dtype="datetime64[us]"), by_day(usual))
    assert end_of_data(tally) == datetime(2020, 12, 31, 9, 30)


@pytest.mark.parametrize("mistyped", ["operations", "imaging"])
def test_a_mistyped_year_closes_no_window_of_a_study(write_study, mistyped):
    rows = [f"p{day},2014-03-{day:02},CT" for day in range(1, 11)]
    heads = {"operations": "patient_id,operation_time,procedure", "imaging": "patient_id,time,name"}
    tables = {
        name: "\n".join([head, *rows, *["p1,2024-03-01,CT"] * (name == mistyped)])
        for name, head in heads.items()
    }
    assert chartsift.features(write_study(**tables))["window_open"].all()

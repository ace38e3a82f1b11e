import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from chartsift import ChartsiftError
from chartsift.ml.features.statistics import Summary
from chartsift.ml.study.feature_table import features
from chartsift.ml.study.parts import episode_windows
from chartsift.windows import Window
from chartsift.windows.join import WindowJoin

START = pd.Timestamp("2024-03-01")
HOURS = st.integers(0, 60)
PATIENT = st.sampled_from("abc")
BY_HAND = {
    "last": lambda seen: seen[-1] if seen else np.nan,
    "mean": lambda seen: np.mean(seen) if seen else np.nan,
    "sd": lambda seen: np.std(seen, ddof=1) if seen[1:] else np.nan,
    "min": lambda seen: min(seen, default=np.nan),
    "max": lambda seen: max(seen, default=np.nan),
    "change": lambda seen: seen[-1] - seen[0] if seen[1:] else np.nan,
    "step": lambda seen: seen[-1] - seen[-2] if seen[1:] else np.nan,
    "count": len,
    "high": lambda seen: sum(value > 7 for value in seen),
    "low": lambda seen: sum(value < 3 for value in seen),
    "normal": lambda seen: sum(3 <= value <= 7 for value in seen),
}
STAYS = ["patient_id,start_time,end_time", "a,2024-03-01 12:00,2024-03-02 13:00"]


def at(hours):
    return START + pd.to_timedelta(pd.Series(hours, dtype=float), "h")


@given(
    st.lists(st.tuples(PATIENT, HOURS, st.integers(0, 10), st.none() | st.integers(-2, 20)), max_size=40),
    st.sets(st.tuples(st.sampled_from("abd"), HOURS), min_size=1, max_size=15),
    st.integers(0, 30),
)
@example([], {("a", 1)}, 5)
def test_each_statistic_equals_one_worked_out_by_hand(readings, predictions, back):
    events = pd.DataFrame(readings, columns=["patient_id", "hour", "value", "delay"])
    events = events.assign(
        time=at(events["hour"]), stored_time=at(events["hour"] + events["delay"].astype(float))
    )
    episodes = pd.DataFrame(sorted(predictions), columns=["patient_id", "hour"])
    now = at(episodes["hour"])
    windows = episode_windows(
        episodes.assign(time=now, known_by=now), Window(start=f"-{back}h", through="0h")
    )
    summary = Summary(events, WindowJoin(windows).slices(events, ties="value"), now, normal=(3, 7))
    seen = [
        sorted(
            (hour, value)
            for own, hour, value, delay in readings
            if own == patient and now - back <= hour <= now and hour + (delay or 0) <= now
        )
        for patient, now in sorted(predictions)
    ]
    for name, by_hand in BY_HAND.items():
        expected = [by_hand([value for _, value in own]) for own in seen]
        np.testing.assert_allclose(summary.compute(name), expected, err_msg=name)
    ages = [now - own[-1][0] if own else np.nan for own, now in zip(seen, episodes["hour"], strict=True)]
    np.testing.assert_allclose(summary.compute("hours_since"), ages)


def test_hourly_columns_equal_pandas_rolling(study):
    random = np.random.default_rng(0)
    rows = pd.DataFrame({"patient_id": np.repeat(["p1", "p2", "p3"], 30), "hour": np.tile(range(30), 3)})
    rows["HR"] = np.where(random.random(90) < 0.6, random.normal(80, 9, 90).round(1), np.nan)
    keys = "episodes: {kind: rows, window: {from: -5h, through: 0h}}\n"
    keys += "features: {last6: {kind: columns, of: HR, statistics: [mean, sd, min, max, count]}}"
    table = features(study(keys, rows=rows.sample(frac=1, random_state=0)))
    rolling = rows.groupby("patient_id")["HR"].rolling(6, min_periods=0)
    for ours, theirs in {"mean": "mean", "sd": "std", "min": "min", "max": "max", "count": "count"}.items():
        np.testing.assert_allclose(table[f"last6_HR_{ours}"], rolling.agg(theirs))
    assert table["episode_id"][31] == "p2-1"


def test_a_result_counts_once_stored_and_never_replaces_a_newer_one(study):
    labs = [
        "patient_id,time,stored_time,name,value",
        "a,2024-03-02 09:00,2024-03-02 09:30,Lactate,3",
        "a,2024-03-02 02:00,2024-03-02 12:00,Lactate,1",
        "a,2024-03-02 11:00,2024-03-02 12:01,Lactate,9",
    ]
    keys = "episodes: {kind: schedule, window: {from: -1d, through: 0d}}\n"
    keys += "features: {labs: {kind: readings, table: labs, statistics: [last, count, high, normal]}}"
    [row] = features(study(keys, stays=STAYS, labs=labs)).filter(like="lactate").to_numpy()
    assert list(row) == [3, 2, 1, 1]


def test_what_has_only_a_date_is_not_known_until_that_day_ends(study):
    labs = ["patient_id,time,name,value", "a,2024-03-01,Lactate,1", "a,2024-03-02,Lactate,9"]
    notes = [
        "patient_id,note_time,text",
        "a,2024-03-01,Yesterday.",
        "a,2024-03-02 08:00,Morning.",
        "a,2024-03-02,Evening.",
    ]
    keys = "episodes: {kind: schedule}\nfeatures: {labs: {kind: readings, table: labs}, text: {}}"
    row = features(study(keys, stays=STAYS, labs=labs, notes=notes)).iloc[0]
    assert (row["labs_lactate_max"], row["text"].split()) == (1, ["Yesterday.", "Morning."])


@pytest.mark.parametrize(
    ("keys", "rows", "message"),
    [
        ("{kind: rows, window: {from: -2h, through: 1h}}", ["a,1,80"], "cannot run past the prediction time"),
        ("{kind: rows, every: 0h}", ["a,1,80"], "above zero"),
        ("{kind: rows}", ["a,1,80", "a,1,81"], "repeat a patient's hour"),
        ("{kind: rows}", ["a,,80"], 'no usable "hour"'),
        ("{kind: rows, parts: 4}", ["a,1,80"], "needs a number in each patient id"),
    ],
)
def test_mistakes_are_named(study, keys, rows, message):
    with pytest.raises(ChartsiftError, match=message):
        features(
            study(
                f"episodes: {keys}\nfeatures: {{columns: {{of: HR}}}}",
                rows=["patient_id,hour,HR,label", *(f"{row},0" for row in rows)],
            )
        )


@pytest.mark.parametrize("name", ["label", "Label", "sepsis"])
def test_the_label_cannot_be_a_feature(study, name):
    path = study(
        f"episodes: {{kind: rows}}\nfeatures: {{columns: {{of: {name}}}}}",
        rows=["patient_id,hour,sepsis", "a,1,0"],
    )
    path.write_text(path.read_text().replace("rows.csv", "{file: rows.csv, columns: {label: Sepsis}}"))
    with pytest.raises(ChartsiftError, match="cannot be a feature"):
        features(path)

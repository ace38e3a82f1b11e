import pandas as pd
import pytest

from chartsift import ChartsiftError
from chartsift.ml.study.feature_table import build_dataset, features

PERIOD = "patient_id,start_time,end_time"
OWN_ONSETS = "outcome: {kind: onsets}\nfeatures: {elapsed: {}}"


def days(table):
    return list(table["time"].dt.strftime("%d %H"))


def test_every_day_with_a_line_predicts_the_next_two(study):
    lines = [PERIOD, "a,2024-02-20 10:00,2024-03-03 10:00", "a,2024-03-02 10:00,2024-03-30 10:00"]
    stays = [PERIOD, "a,2024-03-01 08:00,2024-03-09 09:00", "b,2024-03-01 08:00,2024-03-09 09:00"]
    keys = f"episodes: {{kind: schedule, during: [lines, stays], ill_for: 48h}}\n{OWN_ONSETS}"
    table = features(study(keys, lines=lines, stays=stays, onsets=["patient_id,time", "a,2024-03-06 08:00"]))
    assert days(table) == ["02 08", "03 08", "04 08", "05 08", "08 08", "09 08"]
    assert list(table["label"]) == [0, 0, 1, 1, 0, 0]
    assert list(table["elapsed_days"]) == [1, 2, 3, 4, 7, 8]
    assert table["episode_id"][0] == "a-2024-03-02T08:00"


@pytest.mark.parametrize("end", ["", "2199-12-31 10:00"])
def test_a_horizon_that_runs_past_the_data_has_no_label(study, end):
    stays = [PERIOD, f"a,2024-03-01 08:00,{end}", "b,2024-03-05 08:00,2024-03-05 09:00"]
    table = features(
        study(f"episodes: {{kind: schedule}}\n{OWN_ONSETS}", stays=stays, onsets=["patient_id,time"])
    )
    assert table["label"].tolist() == [0, 0, pd.NA, pd.NA]


def test_windows_end_before_the_onset_or_a_random_time(study):
    stays = [PERIOD, *(f"{patient},2024-03-01 00:30,2024-03-20 00:30" for patient in "abcde")]
    onsets = [
        "patient_id,time",
        "a,2024-03-05 12:00",
        "a,2024-03-09 12:00",
        "b,2024-03-01 10:00",
        "c,2024-02-29 23:00",
    ]
    notes = ["patient_id,note_time,text", *(f"{patient},2024-03-01 05:00,Seen." for patient in "abcd")]
    keys = f"{OWN_ONSETS}\nepisodes:\n  kind: before_onset\n  ill_for: 30d\n"
    keys += "  window: {from: -30d, through: 0h}\n  exclude_empty: {text: notes}"
    dataset = build_dataset(study(keys, stays=stays, onsets=onsets, notes=notes))
    table = dataset.table.set_index("patient_id")
    assert days(table.loc["a"]) == ["04 12", "05 04", "05 08"]
    assert list(table.loc["a", "ahead"]) == ["24h", "8h", "4h"]
    assert table["label"].groupby("patient_id").agg(["max", "size"]).T.to_dict("list") == {
        "a": [1, 3],
        "b": [1, 1],
        "d": [0, 3],
    }
    assert list(table.loc["d", "time"].diff().dropna()) == [pd.Timedelta(hours=16), pd.Timedelta(hours=4)]
    assert dataset.flow[-1] == ("After excluding 4: no text in the window", 7)

    fewer = features(study(keys, stays=[stays[0], stays[4]], onsets=onsets, notes=notes))
    assert list(fewer["time"]) == list(table.loc["d", "time"])


def test_new_patients_are_scored_daily_and_at_the_end_of_the_data(study):
    vitals = ["patient_id,time,name,value", "a,2024-03-03 15:00,HR,90"]
    keys = "episodes: {kind: before_onset}\nfeatures: {readings: {table: vitals}}"
    table = features(study(keys, stays=[PERIOD, "a,2024-03-01 08:00,"], vitals=vitals))
    assert days(table) == ["02 08", "03 08", "03 15"]
    assert table["label"].isna().all()


def test_only_single_positive_tests_before_the_onset_are_episodes(study):
    results = {1: "pos", 4: "pos", 8: "neg", 11: "POSITIVE", 15: "neg", 18: "pos", 22: "neg", 29: "pos"}
    tests = ["patient_id,time,stored_time,result", "a,2024-03-11 08:00,2024-03-11 20:00,neg"]
    tests += [f"a,2024-03-{day:02} 08:00,2024-03-{day:02} 16:00,{result}" for day, result in results.items()]
    keys = "episodes: {kind: positive_tests}\noutcome: {kind: onsets}\nfeatures: {attributes: {numbers: age}}"
    tables = {"onsets": ["patient_id,time", "a,2024-03-25 23:00"], "patients": ["patient_id,age", "a,61"]}
    table = features(study(keys, tests=tests, **tables))
    assert days(table) == ["01 16", "11 16", "18 16"]
    assert list(table["label"]) == [0, 0, 1]
    assert list(table["attributes_age"]) == [61] * 3


def test_results_are_words_or_numbers_and_never_guessed(study):
    def positives(results, keys=""):
        tests = pd.DataFrame(
            {"patient_id": list("abcdefg")[: len(results)], "time": "2024-03-01", "result": results}
        )
        keys = f"episodes: {{kind: positive_tests, {keys}}}\nfeatures: {{attributes: {{numbers: age}}}}"
        return "".join(features(study(keys, tests=tests, patients=["patient_id,age"]))["patient_id"])

    results = ["Detected", "Not detected", "Equivocal", "0.5", "<0.5", "0,49", ">3.5"]
    assert positives(results, "positive_from: 0.5") == "adg"
    with pytest.raises(ChartsiftError, match='give "positive_from"'):
        positives(results)
    with pytest.raises(ChartsiftError, match="a result is not positive, negative"):
        positives(["see note"])


def test_ids_that_lost_their_zeros_match_although_the_outcome_is_read_first(study):
    stays = [PERIOD, *(f"{patient},2024-03-01 08:00,2024-03-02 09:00" for patient in ("007", "008"))]
    vitals = ["patient_id,time,name,value", "7,2024-03-01 09:00,HR,70", "8,2024-03-01 09:00,HR,80"]
    keys = "episodes: {kind: schedule}\noutcome: {kind: onsets}\nfeatures: {readings: {table: vitals}}"
    table = features(
        study(keys, stays=stays, vitals=vitals, onsets=["patient_id,time", "007,2024-03-03 08:00"])
    )
    assert table[["label", "readings_heart_rate_last"]].to_numpy().tolist() == [[1, 70], [0, 80]]


def test_own_hourly_labels_give_onsets_and_parts(study):
    rows = [
        "patient_id,hour,label,HR",
        *(f"p17,{hour},{label},80" for hour, label in enumerate([0, 1, 1, 0, ""])),
    ]
    table = features(
        study("episodes: {kind: rows, label_lead: 6h, parts: 4}\nfeatures: {columns: {of: HR}}", rows=rows)
    )
    assert table["label"].tolist() == [0, 1, 1, 0, pd.NA]
    assert (table["onset"] - table["time"])[:3].dt.seconds.tolist() == [7 * 3600, 6 * 3600, 5 * 3600]
    assert table["onset"][3:].isna().all()
    assert set(table["part"]) == {1}

import pandas as pd
import pytest

from chartsift import ChartsiftError
from chartsift.ml.study.feature_table import build_dataset, find_onsets

REST = "episodes: {kind: schedule}\nfeatures: {elapsed: {}}\n"
STAYS = ["patient_id,start_time,end_time"]
START = pd.Timestamp("2024-03-10 06:00")


def at(hours=0, days=0):
    return START + pd.Timedelta(hours=hours, days=days)


@pytest.fixture
def sepsis(study):
    """Each reading is (hour, name, value); the culture and the antibiotic come at the given hours."""

    def find(readings, culture=0, antibiotic=0, keys="", **more):
        header = "patient_id,time,name,value"
        tables = {
            "vitals": [header, *(f"a,{at(hour)},{name},{value}" for hour, name, value in readings)],
            "labs": [header],
            "cultures": ["patient_id,time,specimen,organism", f"a,{at(culture)},Blood,"],
            "drugs": ["patient_id,time,name", f"a,{at(antibiotic)},Cefepime"],
        }
        return find_onsets(
            study(f"{REST}outcome: {{kind: severe_sepsis, {keys}}}", stays=STAYS, **tables, **more)
        )

    return find


SEPTIC = [(1, "Temp", 101.5), (2, "HR", 91), (3, "Lactate", 2.1)]


@pytest.mark.parametrize(
    ("readings", "options", "hour"),
    [
        ([*SEPTIC, (5, "SBP", 80)], {}, 3),
        (SEPTIC, {"antibiotic": 6}, 6),
        (SEPTIC, {"antibiotic": 8}, None),
        (SEPTIC, {"culture": -70}, None),
        ([(1, "Temp", 38), (2, "HR", 91), (3, "Lactate", 2.1)], {}, None),
        ([(1, "RR", 30), (2, "PaCO2", 25), (3, "Lactate", 2.1)], {}, None),
        ([(1, "WBC", 3), (2, "HR", 91), (7, "Platelets", 99)], {}, 7),
        (
            [*SEPTIC[:2], (3, "Urine output", 0.2), (4, "Urine output", 0.9), (5, "Urine output", 0.3)],
            {},
            None,
        ),
        ([*SEPTIC[:2], (3, "Urine output", 0.2), (4, "Urine output", 0.3)], {}, 4),
        (SEPTIC, {"keys": "organ_dysfunction: {lactate: {lactate: {above: 4}}}"}, None),
        ([*SEPTIC, (5, "SBP", 80)], {"keys": "organ_dysfunction: {lactate: none}"}, 5),
    ],
)
def test_severe_sepsis_starts_when_its_last_criterion_does(sepsis, readings, options, hour):
    assert list(sepsis(readings, **options)["time"]) == ([] if hour is None else [at(hour)])


def test_a_code_counts_unless_events_explain_it(sepsis):
    codes = ["patient_id,time,code", f"a,{at(days=9)},R6520", f"b,{at(days=9)},995.92", f"c,{at()},A41.9"]
    found = sepsis(SEPTIC, diagnoses=codes)
    assert found.drop(columns="coded").to_numpy().tolist() == [
        ["a", at(3), "temperature, pulse, lactate"],
        ["b", at(days=9), "code 995.92"],
    ]
    assert any("a code alone: 1 of 2 onsets of severe sepsis" in own for own in found.attrs["remarks"])


def test_a_stay_coded_only_at_discharge_is_neither_positive_nor_negative(sepsis, tmp_path):
    sepsis(SEPTIC, diagnoses=["patient_id,time,code", f"b,{at(days=3)},R65.21", f"c,{at(days=1)},R65.21"])
    (tmp_path / "stays.csv").write_text(
        "\n".join([*STAYS, *(f"{own},{at(-25)},{at(days=3)}" for own in "abcd")])
    )
    dataset = build_dataset(tmp_path / "study.yaml")
    assert dataset.table.groupby("patient_id")["label"].max().to_dict() == {"a": 1, "c": 1, "d": 0}
    assert any("known only from a code" in step for step, _ in dataset.flow)


@pytest.fixture
def infection(study):
    """Each order is (drug, route, first day, last day); cultures are {day: organism}."""

    def find(orders, cultures=None, keys="", **more):
        drugs = ["patient_id,name,route,time,end_time"]
        drugs += [f"a,{drug},{route},{at(2, first)},{at(3, last)}" for drug, route, first, last in orders]
        taken = ["patient_id,time,specimen,organism"]
        taken += [f"a,{at(days=day)},Blood culture,{grew}" for day, grew in (cultures or {0: ""}).items()]
        keys = f"{REST}outcome: {{kind: serious_infection, {keys}}}"
        found = find_onsets(study(keys, stays=STAYS, drugs=drugs, cultures=taken, **more))
        return [(time - START).days for time in found["time"]]

    return find


@pytest.mark.parametrize(
    ("orders", "counts"),
    [
        ([("Cefepime", "IV", 0, 3)], True),
        ([("Cefepime", "IV", 0, 2)], False),
        ([("Cefepime", "IV", -2, 1)], True),
        ([("Cefepime", "IV", 2, 5)], True),
        ([("Cefepime", "IV", 3, 9)], False),
        ([("Cefepime", "IV", -3, 9)], False),
        ([("Cefepime", "IV", -9, -2), ("CefePIME HCl", "IV", 0, 5)], False),
        ([("Cefepime", "IV", -9, -3), ("Cefepime", "IV", 0, 5)], True),
        ([("Ceftriaxone", "IV", -9, 0), ("Cefepime", "IV", 0, 5)], True),
        ([("Ceftriaxone", "IV", -9, 9), ("Vancomycin", "IV", 0, 1)], False),
        ([("Vancomycin", "IV", 0, 0), ("Vancomycin", "IV", 2, 3)], True),
        ([("Vancomycin", "IV", 0, 0), ("Vancomycin", "IV", 3, 9)], False),
        ([("Levofloxacin", "PO", 0, 7)], False),
        ([("Ceftriaxone", "Intramuscular", 0, 0), ("Levofloxacin", "PO", 1, 7)], True),
        ([("Micafungin", "IV DRIP", 0, 7)], True),
        ([("Heparin", "IV", 0, 7)], False),
    ],
)
def test_serious_infection_needs_four_days_of_a_new_course(infection, orders, counts):
    assert infection(orders) == ([0] if counts else [])


@pytest.mark.parametrize(
    ("disposition", "day", "counts"),
    [
        ("DIED", 1, True),
        ("Hospice", 2, True),
        ("DIED", 3, False),
        ("HOME", 1, False),
        ("Long term acute care hospital", 1, False),
    ],
)
def test_fewer_days_suffice_until_death_hospice_or_transfer(infection, disposition, day, counts):
    discharges = ["patient_id,discharge_time,disposition", f"a,{at(5, day)},{disposition}"]
    assert infection([("Cefepime", "IV", 0, 1)], discharges=discharges) == ([0] if counts else [])


def test_bloodstream_infection_needs_growth_and_repeats_wait_two_weeks(infection):
    orders = [("Cefepime", "IV", 0, 5), ("Meropenem", "IV", 10, 14), ("Cefepime", "IV", 20, 25)]
    cultures = {0: "No growth", 1: "E. coli", 10: "E. coli", 20: "No growth"}
    assert infection(orders, cultures) == [0, 20]
    assert infection(orders, cultures, "positive_culture: yes") == [1]


def test_unknown_groups_and_keys_are_named(sepsis):
    with pytest.raises(ChartsiftError, match='no group "lactat" in measurements; did you mean "lactate"'):
        sepsis(SEPTIC, keys="organ_dysfunction: {acid: {lactat: {above: 2}}}")
    with pytest.raises(ChartsiftError, match='did you mean "sign_lasts"'):
        sepsis(SEPTIC, keys="signs_last: 12h")

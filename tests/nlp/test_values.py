import random

import pandas as pd
import pytest

import chartsift
from chartsift.errors import ChartsiftError
from chartsift.nlp.engine import engine_for
from chartsift.rules.loading import load_pack, pack_from_yaml


def values(text, rules="measurements"):
    mentions = engine_for(rules).read(text).mentions
    return " ".join(f"{m.concept}={m.details.value:g}" for m in mentions if m.details.value is not None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("BP 120/80, HR 90", "systolic_pressure=120 diastolic_pressure=80 heart_rate=90"),
        ("WBC 14,300/uL", "wbc=14.3"),
        ("Leukocytes 14,3 × 10⁹/L", "wbc=14.3"),
        ("Platelets 12.5 × 104/μL", "platelets=125"),
        ("WBC rose from 11 to 19.", "wbc=11 wbc=19"),
        ("Na 140 K 4.1", "sodium=140 potassium=4.1"),
        ("Hb, MCV and CRP were 92 g/L, 80 fL and 4 mg/dL, respectively.", "hemoglobin=9.2 crp=40"),
        ("Temp 38.5 C (101.3 F)", "temperature=38.5"),
        ("WBC 9.2 with 82 neutrophils, 8 lymphocytes.", "wbc=9.2 neutrophils=82"),
        ("CRP (normal < 5 mg/L) was 120 mg/L.", "crp=120"),
        ("Hemoglobin on day 3 was 8.1.", "hemoglobin=8.1"),
        ("Hb 8.2 and 7.1 on days 1 and 2.", "hemoglobin=8.2 hemoglobin=7.1"),
        ("Low urine output with creatinine 3.2.", "creatinine=3.2"),
        ("For two days he had a temperature above 39.", "temperature=39"),
        ("Urea nitrogen and Cr 30/1.4", "urea_nitrogen=30 creatinine=1.4"),
        ("WBC was 9 on the 5th day.", "wbc=9"),
        ("A 2 cm ulcer on the right hip and a 5 cm sacral ulcer.", "size=2 size=5"),
        ("Abscess in the pelvis and 5 cm laceration of the scalp.", "size=5"),
        ("Mass in the liver with a 3 cm diameter.", "size=3"),
        ("The abscess decreased from 6 cm to 2 cm.", "size=6 size=2"),
        ("Abscess in the pelvis and a 5 cm left scalp scar.", ""),
        ("Hemoglobin fell by 2 g/dL.", ""),
        ("Transfuse for Hb < 7.", ""),
        ("Urine sodium was 120 mmol/L.", ""),
        ("Creatinine clearance 25.", ""),
        ("Temperature 385.", ""),
    ],
)
def test_the_measurements_pack(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "is_fever"),
    [
        ("T38.6", True),
        ("Temp: 38,4", True),
        ("Temp > 38", True),
        ("T, SpO2, HR 39, 95, 110", True),
        ("T 37.1, HR 80\nTmax 39", True),
        ("T 37.2, HR 102", False),
        ("Call for:\nTemp > 101.5", False),
        ("Temp 38.0", False),
        ("Temp < 38.5", False),
    ],
)
def test_fever_comes_from_a_temperature(text, is_fever):
    found = [mention.concept for mention in engine_for("ssi").read(text).mentions]
    assert ("fever" in found) == is_fever
    assert "body_temperature" not in found


def test_a_pack_has_its_own_measures_numbers_and_captures():
    pack = pack_from_yaml(
        "measures: {weight: {unit: kg, units: {lb: 0.5}, plausible: [1, 400]}}\n"
        "concepts:\n"
        "  weight: {terms: [weight], value: weight}\n"
        "  pain: {terms: [pain], value: number}\n"
        "  day: {regex: ['POD ?#?(?P<value>\\d+)'], value: number}\n"
    )
    text = "POD #3. Weight 150 lb, pain 7/10."
    assert values(text, pack) == values(text, pack_from_yaml(pack.to_yaml())) == "day=3 weight=75 pain=7"


def test_a_stored_pack_holds_its_measures():
    pack = load_pack("measurements")
    assert "Fahrenheit" in pack.to_yaml()
    assert pack_from_yaml(pack.to_yaml()).measures == pack.measures


def test_an_unknown_measure_is_named():
    with pytest.raises(ChartsiftError, match=r'rules.yaml:1: unknown measure "temprature".*temperature'):
        pack_from_yaml("concepts: {t: {terms: [temp], value: temprature}}")


def test_a_run_and_the_pipeline_give_value_and_unit():
    run = chartsift.run(
        pd.DataFrame({"note_id": ["a"], "text": ["Tmax 101.3F."]}), rules="measurements", jobs=1
    )
    assert run.mentions[["value", "unit"]].to_numpy().tolist() == [[38.5, "C"]]
    assert [span._.value for span in chartsift.load("measurements")("Tmax 101.3F.").ents] == [38.5]


def test_any_text_gives_plausible_values_alone_as_in_a_batch():
    words = "BP temp H&H WBC mass and , ( ) / 0 38.5 120/80 9 x 10^9/L cm °C to normal < \n . respectively"
    pick, engine = random.Random(1), engine_for("measurements")
    texts = [" ".join(pick.choices(words.split(" "), k=12)) for _ in range(200)]
    for text, reading in zip(texts, engine.read_many(texts, [None] * len(texts)), strict=True):
        assert reading.mentions == engine.read(text).mentions
        for mention in reading.mentions:
            lowest, highest = engine.pack.measures[mention.concept].plausible
            assert lowest <= mention.details.value <= highest

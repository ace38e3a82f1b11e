"""Both outcomes on the MIMIC-IV demo, against slow and plain readings of its raw rows."""

import pandas as pd
import pytest

from chartsift.ml.study.feature_table import find_onsets

pytestmark = pytest.mark.slow
DAY, HOUR = pd.Timedelta(days=1), pd.Timedelta(hours=1)
ANTIBIOTICS = (
    r"cillin|cef[aeptu]|ceph|penem|floxacin|(?:vanco|clinda|thro|tobra|dapto)mycin|gentamicin|amikacin"
)
ANTIBIOTICS += "|metronidazole|cycline|sulfameth|linezolid|aztreonam|nitrofurantoin|rifampin|fosfomycin"
OTHERS = "conazole|fungin|amphotericin|ambisome|cyclovir|ciclovir|oseltamivir"
# MIMIC's item ids, each with its sign and the range outside which the sign is present.
LAB_LIMITS = {
    **dict.fromkeys([51300, 51301], ("cells", 4, 12)),
    51144: ("cells", 0, 10),
    50825: ("temperature", 36, 38),  # recorded with blood gases
    50818: ("breathing", 32, 999),
    50813: ("organ", 0, 2),
    **dict.fromkeys([50912, 52024, 50885], ("organ", 0, 2)),
    51265: ("organ", 100, 9999),
    51237: ("organ", 0, 1.5),
    51275: ("organ", 0, 60),
}
VITAL_LIMITS = {
    "temperature": ("temperature", 96.8, 100.4),
    "heartrate": ("pulse", 0, 90),
    "resprate": ("breathing", 0, 20),
    "sbp": ("organ", 90, 999),
}


@pytest.fixture
def raw(shared_data):
    def read(name):
        table = pd.read_csv(next((shared_data / "mimic-iv-demo").glob(f"{name}.csv*")), low_memory=False)
        times = [column for column in table if column.endswith(("time", "date", "dod"))]
        return table.assign(**{column: pd.to_datetime(table[column]) for column in times})

    return read


@pytest.fixture
def first_onsets(shared_data, tmp_path):
    def find(outcome, tables=""):
        keys = f"extends: mimic-iv\nfolder: {shared_data / 'mimic-iv-demo'}\noutcome: {outcome}\n"
        keys += f"tables: {{stays: hosp/admissions.csv.gz, {tables}}}\n"
        (tmp_path / "study.yaml").write_text(keys + "episodes: {kind: schedule}\nfeatures: {elapsed: {}}")
        onsets = find_onsets(tmp_path / "study.yaml")
        return onsets.groupby(onsets["patient_id"].astype(int))["time"].min().to_dict()

    return find


def orders(raw, pattern):
    rows = raw("hosp/prescriptions")
    rows = rows.assign(name=rows["drug"].str.lower().str.extract(rf"(\w*(?:{pattern})\w*)")[0]).dropna(
        subset="name"
    )
    local = rows["route"].str.contains("TP|EYE|EAR|VG|IRR|LOCK") | rows["drug"].str.contains(
        "Ophth|Cream|Oint|Desens"
    )
    return rows[~local & ~(rows["stoptime"].dt.normalize() < rows["starttime"].dt.normalize())]


def cultures(raw):
    rows = raw("hosp/microbiologyevents")
    return rows.assign(time=rows["charttime"].fillna(rows["chartdate"])).sort_values("time")


@pytest.mark.parametrize(("positive", "patients"), [(False, 48), (True, 13)])
def test_serious_infection(raw, first_onsets, positive, patients):
    doses = {
        (row.subject_id, row.name, day, row.route.startswith(("IV", "IM")))
        for row in orders(raw, f"{ANTIBIOTICS}|{OTHERS}").itertuples()
        for day in pd.date_range(row.starttime.normalize(), max(row.starttime, row.stoptime))
    }
    final = raw("hosp/admissions").query("discharge_location in ['DIED', 'HOSPICE', 'ACUTE HOSPITAL']")
    endings = {*zip(final["subject_id"], final["dischtime"].dt.normalize(), strict=True)}
    endings |= {*raw("hosp/patients")[["subject_id", "dod"]].itertuples(index=False, name=None)}

    def qualifies(patient, drawn):
        own = {dose[1:] for dose in doses if dose[0] == patient}
        days, new = {(name, day) for name, day, _ in own}, set()
        for name, day in sorted(days):
            before = {(name, day - DAY), (name, day - 2 * DAY)}
            if day >= drawn - 2 * DAY and (before & new or not before & days):
                new.add((name, day))
        treated = {day for _, day in new}
        treated |= {day + DAY for day in treated if day + 2 * DAY in treated}
        injected = any(
            by_needle and (name, day) in new and day <= drawn + 2 * DAY for name, day, by_needle in own
        )
        for start in pd.date_range(drawn - 2 * DAY, drawn + 2 * DAY):
            length = next(n for n in range(999) if start + n * DAY not in treated)
            ended = any((patient, start + n * DAY) in endings for n in range(length + 1))
            if injected and length and (length >= 4 or ended):
                return True
        return False

    blood = cultures(raw).query("spec_type_desc.str.startswith('BLOOD CULTURE')")
    blood = blood[blood["org_name"].notna() & (blood["org_name"] != "CANCELLED")] if positive else blood
    expected = {}
    for patient, time in blood[["subject_id", "time"]].drop_duplicates().to_numpy():
        if patient not in expected and qualifies(patient, time.normalize()):
            expected[patient] = time
    outcome = f"{{kind: serious_infection, positive_culture: {positive}}}"
    assert first_onsets(outcome, "discharges: hosp/admissions.csv.gz") == expected
    assert len(expected) == patients


def test_severe_sepsis(raw, first_onsets):
    labs, vitals = raw("hosp/labevents"), raw("ed/vitalsign")
    vitals["temperature"] = vitals["temperature"].where(
        vitals["temperature"] > 50, vitals["temperature"] * 1.8 + 32
    )
    vitals["sbp"] = vitals["sbp"].where(vitals["sbp"] >= 20)
    measured = [(labs[labs["itemid"] == item], "valuenum", *limits) for item, limits in LAB_LIMITS.items()]
    measured += [(vitals, column, *limits) for column, limits in VITAL_LIMITS.items()]
    spans = [
        (row.subject_id, sign, row.charttime, row.charttime + 6 * HOUR)
        for rows, column, sign, lowest, highest in measured
        for row in rows[(rows[column] < lowest) | (rows[column] > highest)].itertuples()
    ]
    for row in cultures(raw).query("spec_type_desc.str.startswith('BLOOD CULTURE')").itertuples():
        spans.append((row.subject_id, "culture", row.time, row.time + 72 * HOUR))
    for row in orders(raw, ANTIBIOTICS).itertuples():
        spans.append(
            (row.subject_id, "antibiotic", row.starttime, max(row.starttime, row.stoptime) + 24 * HOUR)
        )

    expected, needed = {}, {"culture", "antibiotic", "organ"}
    for patient, own in pd.DataFrame(spans, columns=["patient", "sign", "start", "until"]).groupby("patient"):
        for time in sorted(set(own["start"])):
            signs = set(own["sign"][(own["start"] <= time) & (time <= own["until"])])
            if needed <= signs and len(signs - needed) >= 2:
                expected[patient] = time
                break
    assert first_onsets("{kind: severe_sepsis, specimens: blood, codes: []}") == expected
    assert len(expected) > 10

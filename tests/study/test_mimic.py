"""The MIMIC-IV demo as it is, against a calculation from its raw rows that shares no code with ours."""

import pandas as pd
import pytest

import chartsift

SURGICAL_INFECTION = "T814|K6811|T82[67]|T8359|T836|T84[567]|T857|T874|K95[08]1|9985|9966[^4]|99762|539[08]1"


def test_every_operation_agrees_with_the_raw_rows(shared_data, tmp_path):
    folder = shared_data / "mimic-iv-demo"
    (tmp_path / "study.yaml").write_text(f"extends: [ssi, mimic-iv]\nfolder: {folder}")
    table = chartsift.features(tmp_path / "study.yaml")

    def raw(name, *times):
        return pd.read_csv(
            next(folder.glob(f"{name}.csv*")),
            dtype={"subject_id": str},
            parse_dates=list(times),
            low_memory=False,
        )

    def inside(rows, column):
        """The rows of days 2 to 30, beside each operation of their patient."""
        pairs = table[["operation_id", "patient_id", "time"]].merge(
            rows, left_on="patient_id", right_on="subject_id"
        )
        return pairs[(pairs[column].dt.normalize() - pairs["time"]).dt.days.between(2, 30)]

    def check(feature, expected, empty=0):
        assert expected.astype(bool).sum() >= 3, feature
        aligned = expected.astype(float).reindex(table["operation_id"], fill_value=empty)
        assert table[feature].tolist() == pytest.approx(aligned.tolist(), abs=1e-4, nan_ok=True), feature

    def count(rows):
        return rows.groupby("operation_id").size()

    labs = inside(raw("hosp/labevents", "charttime"), "charttime")
    for group, items in {
        "wbc": [51300, 51301],
        "potassium": [50822, 50971],
        "creatinine": [50912, 52024],
    }.items():
        values = labs[labs["itemid"].isin(items)].groupby("operation_id")["valuenum"]
        for summary in ("min", "median", "max"):
            check(f"labs_{group}_{summary}", values.agg(summary), empty=float("nan"))

    fahrenheit = (
        inside(raw("ed/vitalsign", "charttime"), "charttime").groupby("operation_id")["temperature"].max()
    )
    check("vitals_temperature_max", (fahrenheit - 32) / 1.8, empty=float("nan"))

    admissions = raw("hosp/admissions", "admittime", "dischtime")
    check("encounters_readmission", count(inside(admissions, "admittime")) > 0)
    codes = inside(raw("hosp/diagnoses_icd").merge(admissions), "dischtime")
    check(
        "diagnoses_surgical_infection",
        count(codes[codes["icd_code"].str.match(SURGICAL_INFECTION)]) > 0,
    )
    check("diagnoses_CIR007", count(codes[codes["icd_code"].isin(["I10", "4011", "4019", "4010"])]) > 0)

    orders = inside(raw("hosp/poe", "ordertime"), "ordertime")
    check(
        "imaging_ct",
        count(orders[(orders["order_subtype"] == "CT Scan") & (orders["transaction_type"] == "New")]),
    )

    cultures = inside(raw("hosp/microbiologyevents", "chartdate", "storetime"), "chartdate")
    cultures = cultures[~((cultures["storetime"] - cultures["time"]).dt.days > 30)]
    check("cultures_urine_taken", count(cultures[cultures["spec_type_desc"] == "URINE"]) > 0)
    check("cultures_escherichia_coli", count(cultures[cultures["org_name"] == "ESCHERICHIA COLI"]) > 0)

    drugs = raw("hosp/prescriptions", "starttime", "stoptime")
    drugs = drugs[drugs["drug"].str.contains("vancomycin", case=False)]
    spans = zip(drugs["starttime"], drugs["stoptime"].fillna(drugs["starttime"]), strict=True)
    days = drugs.assign(
        day=[list(pd.date_range(start.date(), stop.date())) for start, stop in spans]
    ).explode("day")
    days = inside(days.astype({"day": "datetime64[us]"}), "day")
    check("drugs_glycopeptides_days", days.groupby("operation_id")["day"].nunique())

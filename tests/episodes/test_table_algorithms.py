"""The semi-automated algorithms, which judge operations from tables and no notes."""

import pandas as pd
import pytest

import chartsift

DAY_ZERO = pd.Timestamp("2024-03-01")


def on(*days):
    return [DAY_ZERO + pd.Timedelta(days=day) for day in days]


@pytest.mark.parametrize(("taken", "label"), [(4, "negative"), (5, "probable")])
def test_five_cultures_count_even_without_growth(taken, label):
    operations = {"operation_id": ["1", "2", "3"], "patient_id": [*"abc"], "operation_time": DAY_ZERO}
    operations["procedure"] = ["ARTHROPLASTY KNEE TOTAL", "Total hip replacement", "Thyroidectomy"]
    specimens = [f"Tissue {number}" for number in range(taken)]
    tables = {
        "cultures": {
            "patient_id": "a",
            "time": on(60) * taken,
            "specimen": specimens,
            "organism": "No growth",
        },
        "drugs": {"patient_id": "a", "time": on(60, 90), "end_time": on(66, 96), "name": "vancomycin"},
        "encounters": {"patient_id": [*"abc"], "time": on(59, 59, 5), "type": "Inpatient"},
    }
    frames = {name: pd.DataFrame(rows) for name, rows in tables.items()}
    episodes = chartsift.run(None, "ssi-tables", pd.DataFrame(operations), jobs=1, tables=frames).episodes
    assert episodes["label"].tolist() == [label, "negative", "unknown"]
    assert episodes["score"].is_monotonic_decreasing


@pytest.mark.slow
def test_the_mimic_demo_gives_a_worklist(shared_data, tmp_path, cli):
    study = tmp_path / "study.yaml"
    study.write_text(f"extends: [ssi, mimic-iv]\nrules: ssi-tables\nfolder: {shared_data / 'mimic-iv-demo'}")
    cli("run", study, "--out", tmp_path / "run", "--jobs", "1")
    episodes = pd.read_parquet(tmp_path / "run" / "episodes.parquet")
    covered = episodes["category"].isin(["COLO", "REC", "HPRO", "KPRO"])
    assert set(episodes["label"][covered]) == {"probable", "negative"}
    assert set(episodes["label"][~covered]) == {"unknown"}

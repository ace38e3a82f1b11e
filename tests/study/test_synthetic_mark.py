import pandas as pd

from chartsift.synthetic.demos.ssi import STUDY
from chartsift.synthetic.surgery.chart import surgical_cohort
from chartsift.synthetic.tables import write_tables


def test_synthetic_data_says_so_through_every_command_that_passes_it_on(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_tables(surgical_cohort(250, 0), tmp_path)
    (tmp_path / "study.yaml").write_text(STUDY)
    cli("features", "study.yaml", "--out", "features", "--format", "csv", "--jobs", 1)
    quick = ["--model", "logistic", "--feature", "nd_ssi_positive_fre", "--inner-folds", 1, "--jobs", 1]
    evaluated = cli("evaluate", "features/features.csv", "--out", "evaluation", *quick)
    cli("run", "data/notes.csv", "--operations", "data/operations.csv", "--out", "run", "--jobs", 1)
    rates = cli("rates", "run", "--out", "rates")
    cli("alerts", "rates/weekly_counts.csv", "--out", "alerts")

    assert "On synthetic data" in evaluated.out and "On synthetic data" in rates.out
    for table in (
        "features/features",
        "evaluation/metrics",
        "rates/rates",
        "rates/line_list",
        "alerts/alerts",
    ):
        assert set(pd.read_csv(f"{table}.csv")["data"]) == {"synthetic"}

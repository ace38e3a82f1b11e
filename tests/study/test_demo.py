import re
from pathlib import Path

import pandas as pd
import pytest

from chartsift.runs.folder import open_run
from chartsift.surveillance.review.sources import Sources
from chartsift.synthetic.demos import ssi
from chartsift.synthetic.surgery.chart import surgical_cohort
from chartsift.workbench.app import create_app


def test_the_cohort_is_seeded_and_says_that_it_is_synthetic():
    tables = surgical_cohort(600, seed=3)
    assert surgical_cohort(20, seed=3) == surgical_cohort(20, seed=3) != surgical_cohort(20, seed=4)
    notes, operations = pd.DataFrame(tables["notes"]), pd.DataFrame(tables["operations"])
    assert notes["text"].str.startswith("SYNTHETIC").all()
    assert not notes["text"].str.contains(r"[<>\[\]|]").any()  # no placeholder is left unfilled
    assert notes["text"].nunique() > 0.95 * len(notes)
    assert 0.03 < (operations["label"] == 1).mean() < 0.07
    free = notes[notes["patient_id"].isin(operations["patient_id"][operations["label"] == 0])]
    for confounder in ("pneumonia", "UTI", "peritonitis", "outside|another hospital", "Seroma"):
        assert free["text"].str.contains(confounder).any()


@pytest.fixture
def small_demo(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(ssi, "PATIENTS", 400)
    quick = "models: [{name: logistic, feature_sets: NO NLP}]\nprotocol: {inner_folds: 2, bootstrap: 10}\n"
    monkeypatch.setattr(ssi, "STUDY", ssi.STUDY + quick)
    return tmp_path / "chartsift-demo"


@pytest.mark.slow
def test_the_demo_opens_on_verdicts_from_templates_tables_and_two_sites(cli, small_demo):
    assert cli("demo", "--jobs", 1).status == 0
    run = open_run(small_demo / "run")
    named = [run.manifest.notes, run.manifest.operations, run.manifest.study, *run.manifest.tables.values()]
    assert all(Path(name).is_file() for name in named)
    templates = run.table("passages").dropna(subset="template")["passage"]
    assert templates.str.contains("quality registry").any()
    verdicts = run.table("episodes").set_index("operation_id")
    assert verdicts["organisms"].notna().any() and run.manifest.events["cultures"]

    # An infection of one site stays there, though the patient has had another operation within days.
    operations = run.operations.assign(day=run.operations["operation_time"].dt.normalize())
    pairs = operations.merge(operations, on="patient_id", suffixes=("", "_other"))
    pairs = pairs[(pairs["day"] - pairs["day_other"]).abs().dt.days.between(1, 30)]
    pairs = pairs[pairs["label"].eq(True)]
    labels = [verdicts.loc[pairs[side], "label"] for side in ("operation_id", "operation_id_other")]
    assert ("positive", "negative") in zip(*labels, strict=True)

    app, guard = create_app(Sources(small_demo), None, "ip")
    client = app.test_client()
    first = re.search(
        r'class="stop" href="([^"]+)"', client.get(f"/?token={guard.token}", follow_redirects=True).text
    )
    assert "Criteria met" in client.get(first[1]).text
    assert cli("rates", small_demo, "--out", "rates").status == 0


@pytest.mark.slow
def test_the_demo_runs_twice_but_keeps_what_a_user_added_or_edited(cli, small_demo):
    assert cli("demo").status == 0
    (small_demo / "run" / "decisions.sqlite").write_text("mine")
    assert cli("demo").status == 0
    assert (small_demo / "run" / "decisions.sqlite").read_text() == "mine"
    (small_demo / "study.yaml").write_text("edited")
    assert "study.yaml: changed since" in cli("demo", "--overwrite").err
    assert (small_demo / "study.yaml").read_text() == "edited"


def test_the_demo_does_not_take_over_another_folder(cli, tmp_path):
    (tmp_path / "study.yaml").write_text("mine")
    assert "--overwrite" in cli("demo", "--out", tmp_path).err
    assert 'did you mean "ssi"' in cli("demo", "sssi", "--out", tmp_path / "new").err


@pytest.mark.slow
def test_the_demo_gives_the_whole_table_and_a_run_to_review(cli, tmp_path):
    assert "On synthetic data" in cli("demo", "ssi", "--out", tmp_path).out
    metrics = pd.read_csv(tmp_path / "metrics.csv")
    assert len(metrics) == 42
    assert metrics["auroc"].between(0.75, 0.995).all()
    assert "synthetic" in (tmp_path / "report.html").read_text("utf-8").lower()
    run, scores = open_run(tmp_path / "run"), pd.read_csv(tmp_path / "run" / "scores.csv")
    assert scores["episode_id"].isin(run.operations["operation_id"]).all()
    assert len(run.notes()) == len(run.table("documents"))

import pandas as pd
import pytest

from chartsift.ml.study.study_file import load_study
from chartsift.synthetic.demos.texts import write_hai
from chartsift.synthetic.scans import ct_reports
from chartsift.synthetic.stays import hospital_stays

PAPER = {"TF 1000", "Lemma", "Stem", "Stop", "IST", "TF-IDF 1000", "LS-TFIDF 1000", "SS-TFIDF 1000"}


@pytest.mark.parametrize("generate", [hospital_stays, ct_reports])
def test_the_seed_decides_the_cohort(generate):
    assert generate(5, 1) == generate(5, 1) != generate(5, 2)


@pytest.mark.slow
def test_demo_hai(cli, tmp_path):
    done = cli("demo", "hai", "--out", tmp_path / "demo")
    assert done.status == 0, done.err
    metrics = pd.read_csv(tmp_path / "demo/metrics.csv")
    for model in ("SVM", "SVM tuned", "GTB"):
        assert {*PAPER, "Record length", "Context"} <= set(metrics["feature_set"][metrics["model"] == model])
    assert metrics["f1"].max() > metrics["f1"][metrics["model"] == "majority"].item() + 0.1
    page = (tmp_path / "demo/report.html").read_text("utf-8")
    for part in ("Sign test", "Errors by subclass", "Relative importances", "Community-acquired"):
        assert part in page
    assert all(set(pd.read_csv(path)["data"]) == {"synthetic"} for path in (tmp_path / "demo").rglob("*.csv"))


@pytest.mark.slow
def test_demo_fungal(cli, tmp_path):
    done = cli("demo", "fungal", "--out", tmp_path / "demo")
    assert done.status == 0, done.err
    assert "synthetic" in done.out
    assert set(pd.read_csv(tmp_path / "demo/levels.csv")["level"]) == {"sentence", "report", "patient"}
    patients = pd.read_csv(tmp_path / "demo/patients.csv")
    assert set(patients["tier"]) == {"highly likely", "uncertain", "unlikely"}
    assert (patients["first_alert"].notna() == (patients["tier"] == "highly likely")).all()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "features"), [("GTB", "Stem"), ("SVM tuned", "LS-TFIDF 1000"), ("two_step", "Context")]
)
def test_a_saved_model_ranks_new_stays_without_their_labels(cli, tmp_path, model, features):
    for name, seed in (("old", 0), ("new", 1)):
        write_hai(tmp_path / name, seed, patients=60)
    admissions = pd.read_csv(tmp_path / "new/data/admissions.csv")
    admissions.drop(columns=["label", "infection", "subclass"]).to_csv(
        tmp_path / "new/data/admissions.csv", index=False
    )
    options = ["--model", model, "--feature-set", features, "--outer-folds=2", "--jobs=1"]
    done = cli("train", tmp_path / "old/study.yaml", *options, "--out", tmp_path / "model")
    assert done.status == 0, done.err
    done = cli("predict", tmp_path / "model", tmp_path / "new", "--out", tmp_path / "out")
    assert done.status == 0, done.err
    scored = pd.read_csv(tmp_path / "out/predictions.csv")
    means = scored.groupby(scored["episode_id"].map(admissions.set_index("admission_id")["label"]))[
        "probability"
    ].mean()
    assert means[1] > means[0] + 0.1


def test_the_shipped_study_has_the_papers_protocol(tmp_path):
    (tmp_path / "study.yaml").write_text("extends: hai\ntables: {admissions: a.csv, notes: n.csv}")
    study = load_study(tmp_path / "study.yaml")
    assert (study.protocol.outer_folds, study.protocol.inner_folds, study.protocol.downsample) == (
        10,
        5,
        None,
    )
    assert [spec.grid for spec in study.models if "tuned" in spec.name] == [{}, {}]

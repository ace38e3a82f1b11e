import numpy as np
import pandas as pd
import pytest

from chartsift.errors import ChartsiftError
from chartsift.ml.analyses.levels import evaluate_levels, patients_of, tiers_of
from chartsift.ml.api import evaluate
from chartsift.ml.dataset import Feature
from chartsift.ml.encoders.sentences import SentenceClassifier
from chartsift.ml.protocol import Protocol
from chartsift.ml.study.feature_table import build_dataset

ILL, WELL = "Heart normal. There is aspergillosis. ", "Heart normal. There is no aspergillosis. "


@pytest.fixture(autouse=True)
def words_of_three_patients(monkeypatch):
    """The cohorts here are too small for any word to be common."""
    monkeypatch.setattr("chartsift.ml.encoders.text.FEWEST_PATIENTS", 3)


def write_study(folder, spans=None):
    """Patients 0-19 have labelled reports, and 20-23 only their own label. Odd ones fall ill on day 2."""
    rows = [(f"R{n}-{day}", n, f"2024-01-0{day}", n % 2 and day > 1) for n in range(24) for day in (1, 2, 3)]
    reports = pd.DataFrame(rows, columns=["note_id", "patient_id", "note_time", "label"]).astype(
        {"label": int}
    )
    reports["text"] = np.where(reports["label"], ILL, WELL)
    annotated = reports[reports["patient_id"] < 12]
    tables = {
        "reports": reports.assign(
            label=reports["label"].where(reports["patient_id"] < 20), scan_type="chest"
        ),
        "sentences": annotated[["note_id", "label"]].assign(**spans or {"text": " there\r\nis "}),
        "patients": pd.DataFrame(
            {"patient_id": range(24), "label": [0, 1] * 12, "diagnosis_time": "2024-01-05"}
        ),
    }
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    (folder / "study.yaml").write_text(
        "extends: fungal\ntables: {reports: reports.csv, sentences: sentences.csv, patients: patients.csv}\n"
        "protocol: {outer_folds: 2, inner_folds: 2, bootstrap: 20}\nmodels: [{name: svm, grid: {C: 1}}]"
    )
    return folder / "study.yaml"


def test_a_span_marks_only_the_sentence_that_it_has_words_of(tmp_path):
    marks = build_dataset(write_study(tmp_path)).table.set_index("episode_id")["sentence_labels"]
    assert (marks["R1-2"], marks["R1-1"]) == ("01", "00")
    assert pd.isna(marks["R13-2"])


def test_start_chooses_among_repeats_of_a_span(tmp_path):
    for span, expected in (({"text": "."}, "11"), ({"text": ".", "start": 9}, "10")):
        table = build_dataset(write_study(tmp_path, span)).table
        assert table.set_index("episode_id")["sentence_labels"]["R1-2"] == expected


def test_a_span_that_is_not_in_its_report_is_refused(tmp_path):
    with pytest.raises(ChartsiftError, match=r'sentences.csv: .* not in its report, "R0-1"'):
        build_dataset(write_study(tmp_path, {"text": "Lungs clear."}))


def test_three_levels_with_patients_whose_reports_have_no_label(tmp_path):
    levels = evaluate_levels(evaluate(write_study(tmp_path), jobs=1))
    measures = levels.measures.drop_duplicates("level").set_index("level")
    assert measures["cases"].to_dict() == {"sentence": 72, "report": 60, "patient": 24}
    assert measures["positives"].to_dict() == {"sentence": 12, "report": 20, "patient": 12}
    assert (levels.measures["f1"] == 1).all()
    unread = levels.patients.set_index("patient_id").loc["21"]
    assert (unread["first_alert"], unread["days_before_diagnosis"]) == (pd.Timestamp("2024-01-02"), 3)


def test_predict_needs_only_reports_and_gives_tiers_and_first_alerts(cli, tmp_path):
    study = write_study(tmp_path)
    done = cli(
        "train", study, "--feature-set=Sentences and scan type", "--jobs=1", "--out", tmp_path / "model"
    )
    assert done.status == 0, done.err
    (new := tmp_path / "new").mkdir()
    pd.read_csv(tmp_path / "reports.csv").drop(columns="label").head(6).to_csv(
        new / "reports.csv", index=False
    )
    done = cli("predict", tmp_path / "model", new, "--out", tmp_path / "out")
    assert done.status == 0, done.err
    assert (
        pd.read_csv(tmp_path / "out/predictions.csv")["tier"].tolist()
        == ["highly likely"] * 2 + ["unlikely"] * 4
    )
    patients = pd.read_csv(tmp_path / "out/patients.csv", parse_dates=["first_alert"])
    assert patients["first_alert"].tolist() == [pd.Timestamp("2024-01-02"), pd.NaT]


def test_sentence_predictions_for_training_are_out_of_fold():
    """Random labels, which a classifier can only learn by heart, must not look learnable."""
    random = np.random.default_rng(0)
    texts = [" ".join(f"w{word}" for word in random.integers(400, size=30)) for _ in range(200)]
    episodes = pd.DataFrame({"patient_id": np.arange(200), "label": random.integers(2, size=200)})
    encoder = SentenceClassifier([Feature("text", "text")])
    prepared = encoder.prepare(pd.DataFrame({"text": texts}), encoder.features)
    fed, seen = encoder.fit_transform(prepared, episodes, Protocol()), encoder.transform(prepared, episodes)
    assert ((seen[:, 0] > 0) == episodes["label"]).mean() > 0.95
    assert ((fed[:, 0] > 0) == episodes["label"]).mean() < 0.65


def test_a_patient_has_the_highest_tier_of_their_reports():
    reports = pd.DataFrame(
        {
            "patient_id": ["a", "a", "a", "b", "b"],
            "time": pd.date_range("2024-01-01", periods=5),
            "probability": [0.1, 0.5, 0.9, 0.85, 0.1],
            "flagged": [False, True, True, False, False],
        }
    )
    reports["tier"] = tiers_of(reports, 0.2, 0.8)
    assert reports["tier"].tolist() == ["unlikely", "uncertain", "highly likely", "uncertain", "unlikely"]
    patients = patients_of(reports)
    assert patients[["flagged", "tier"]].to_numpy().tolist() == [
        [True, "highly likely"],
        [False, "uncertain"],
    ]
    assert (patients["first_flagged"][0].day, patients["first_alert"][0].day) == (2, 3)

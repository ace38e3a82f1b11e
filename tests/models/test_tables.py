import shutil

import numpy as np
import pandas as pd
import pytest

from chartsift import ChartsiftError
from chartsift.ml.api import evaluate
from chartsift.tables import ReadOptions


def kinds(evaluation):
    return {feature.name: feature.kind for feature in evaluation.dataset.features}


def test_ids_times_text_and_the_label_never_become_features(make_table, quick, tmp_path):
    table, random = make_table(), np.random.default_rng(0)
    days = pd.Series(pd.date_range("2024-01-01", periods=300))
    unfit = {
        "surgeonID": random.integers(9, size=300),
        "serial": random.permutation(300),
        "chart": random.permutation(300) * 977 + 1_000_000,
        "encounter": np.arange(300) // 2,
        "OPID": np.arange(300) // 3,
        "study_no": np.arange(300) // 2 + 50,
        "code": [f"A{n}" for n in range(300)],
        "seen": days,
        "discharge_date": days.dt.strftime("%Y%m%d"),
        "label": random.integers(2, size=300),
        "outcome": table["ssi"].map({0: "clean", 1: "infected"}),
        "comment": [f"wound looks {n % 3} times better than at the last visit" for n in range(300)],
        "blank": None,
    }
    fit = {
        "ward": random.choice(["A", "b", "B "], 300),
        "op_time": random.integers(30, 200, 300),
        "visit_number": random.integers(1, 6, 300),
        "fluid": random.integers(100, 3000, 300),
        "troponin": ["<0.5", "1.5", "2", "3", "4", "5", "6", "7", "8", "haemolysed"] * 30,
    }
    table.assign(**unfit, **fit).to_csv(tmp_path / "table.csv")
    evaluation = evaluate(tmp_path / "table.csv", "SSI", **quick)
    measures = dict.fromkeys(["age", "crp", "op_time", "visit_number", "fluid", "troponin"], "measure")
    assert kinds(evaluation) == measures | {"fever": "binary", "ward": "category"}
    remarks = " ".join(evaluation.dataset.remarks)
    assert [name for name in unfit if name not in remarks and name != "seen"] == []
    assert "30 values of troponin are not numbers" in remarks
    assert {"ward: a", "ward: b"} <= set(evaluation.importances["feature"])


@pytest.mark.parametrize(
    "name",
    ["patient_id", "SUBJECT_ID", "MRN", "Patient", "stay_id", "PatientNum", "id_patient", "Participant ID"],
)
def test_folds_are_grouped_however_the_patient_is_named(make_table, quick, name):
    table = make_table().rename(columns={"patient_id": name})
    folds = evaluate(table, "ssi", **quick).predictions.merge(
        table, left_on="episode_id", right_on="operation_id", suffixes=("_", "")
    )
    assert folds.groupby(name)["fold"].nunique().max() == 1


@pytest.mark.parametrize(
    ("words", "positive"), [(("No", "YES"), None), ((1, 2), 2), (("well", "Deep"), "deep")]
)
def test_label_spellings_give_one_result_and_blanks_are_left_out(make_table, quick, words, positive):
    table = make_table()
    expected = evaluate(table[10:], "ssi", **quick)
    table["ssi"] = table["ssi"].map(dict(enumerate(words))).where(table.index >= 10)
    found = evaluate(table, "ssi", positive=positive, **quick)
    pd.testing.assert_frame_equal(found.metrics, expected.metrics)
    assert ("Without a label, left out", 10) in found.dataset.flow


def test_a_labels_file_replaces_the_labels_and_the_rest_are_not_negative(make_table, quick):
    table = make_table()
    reviewed = table[["operation_id"]][:200].assign(label=table["fever"])
    reviewed.loc[200] = ["elsewhere", 1]
    evaluation = evaluate(table, "ssi", labels=reviewed, ignore="fever", **quick)
    assert list(evaluation.metrics.loc[0, ["episodes", "positives"]]) == [200, table["fever"][:200].sum()]
    assert set(kinds(evaluation)) == {"age", "crp"}
    assert "1 id matches no row" in " ".join(evaluation.dataset.remarks)
    with pytest.raises(ChartsiftError, match="both positive and negative: op00000"):
        evaluate(table, labels=pd.DataFrame({"episode_id": ["op00000"] * 2, "label": [0, 1]}))
    with pytest.raises(ChartsiftError, match="same ids"):
        evaluate(table, labels=reviewed[200:])


def test_text_is_classified_and_no_patients_own_words_are_written(cli, make_table, tmp_path):
    table = make_table(120)
    table["note"] = np.where(table["ssi"], "pus from the wound", "the wound is dry")
    table.loc[table["ssi"].idxmax(), "note"] += " of Zebediah" * 9
    table.to_csv(tmp_path / "notes.csv", index=False)
    out = tmp_path / "out"
    done = cli("evaluate", tmp_path / "notes.csv", "--label=ssi", "--text=note", "--model=svm", "--out", out)
    assert pd.read_csv(out / "metrics.csv")["auroc"].min() > 0.99
    written = done.out + "".join(path.read_text() for path in out.iterdir())
    assert "pus" in written
    assert "zebediah" not in written.lower()
    assert "from the wound" not in written


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--label", "sssi"], 'did you mean "ssi"'),
        ([], "--label COL"),
        (["--label", "ssi", "--feature", "patient_id"], "cannot be a feature"),
        (["--label", "ssi", "--holdout", "last year"], "give a date"),
        (["--label", "ssi", "--sensitivity", "0.9", "--npv", "0.9"], "not both"),
    ],
)
def test_mistakes_are_explained_and_write_nothing(cli, make_table, tmp_path, arguments, message):
    make_table().to_csv(tmp_path / "table.csv", index=False)
    done = cli("evaluate", tmp_path / "table.csv", *arguments, "--out", tmp_path / "out")
    assert (done.status, message in done.err, (tmp_path / "out").exists()) == (2, True, False)


@pytest.mark.slow
@pytest.mark.browser
def test_the_report_opens_alone_and_shows_names_as_text(cli, make_table, tmp_path):
    from playwright.sync_api import sync_playwright

    table = make_table().rename(columns={"crp": "<i>crp</i> $x$"})
    table.assign(site=["A", "B", "B"] * 100).to_csv(tmp_path / "table.csv", index=False)
    options = ["--label=ssi", "--holdout=site=A", "--inner-folds=1", "--outer-folds=2", "--jobs=1"]
    assert cli("evaluate", tmp_path / "table.csv", *options, "--out", tmp_path / "out").status == 0
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        fetched = []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto((tmp_path / "out" / "report.html").as_uri())
        headings = page.locator("h2").all_inner_texts()
        assert (headings[0], headings[-1]) == ("Conclusion", "Method")
        assert {"Cohort", "Comparison: holdout", "Features by class", "The top of one tree"} < set(headings)
        assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == 4
        assert "<i>crp</i> $x$" in page.inner_text("main")
        assert len([url for url in fetched if not url.startswith("data:")]) == 1


@pytest.mark.parametrize("columns", [{"label": "verdict"}, {"label": "verdict", "episode_id": "ticket"}])
def test_labels_follow_the_reading_options_and_the_tables_own_are_no_feature(make_table, quick, columns):
    table = make_table().rename(columns={"operation_id": columns.get("episode_id", "operation_id")})
    labels = make_table()[["operation_id"]].assign(verdict=table["ssi"])
    table = table.rename(columns={"ssi": "Verdict"})
    table.loc[:9, "Verdict"] = 1 - table["Verdict"]  # an earlier review
    evaluation = evaluate(table, labels=labels, options=ReadOptions(columns=columns), **quick)
    assert evaluation.metrics["positives"][0] == labels["verdict"].sum()
    assert evaluation.dataset.feature_sets == {"all columns": ["age", "crp", "fever"]}

import pandas as pd
import pytest

from chartsift import ChartsiftError, evaluate, render_evaluation
from chartsift.ml.api import load_model, train
from chartsift.ml.study.feature_table import build_dataset

STUDY = """\
label: SSI
rules: site.yaml
tables: {operations: operations.csv, notes: notes.csv, labs: labs.csv}
episodes: {kind: operations, window: {from: 2d, through: 30d}}
features:
  labs: {kind: measurements, table: labs}
  nm: {kind: rules, level: keywords}
models: [{name: logistic, grid: {C: 1}}]
protocol: {inner_folds: 2, bootstrap: 20}
"""


def write_tables(folder, start, labelled):
    """Sixty daily operations; every fourth has a high CRP and a note with the site's own word."""
    folder.mkdir()
    days = pd.date_range(start, periods=60)
    ids, ill = [f"{folder.name}{n}" for n in range(60)], [n % 4 == 0 for n in range(60)]
    operations = pd.DataFrame({"operation_id": ids, "patient_id": ids, "operation_time": days})
    (operations.assign(label=ill) if labelled else operations).to_csv(folder / "operations.csv", index=False)
    later = days + pd.Timedelta(days=5)
    texts = ["Wound is manky." if own else "Wound is dry." for own in ill]
    notes = pd.DataFrame({"note_id": ids, "patient_id": ids, "note_time": later, "text": texts})
    notes.to_csv(folder / "notes.csv", index=False)
    values = [20 + n % 7 + 5 * own for n, own in enumerate(ill)]
    labs = pd.DataFrame({"patient_id": ids, "time": later, "test": "CRP", "value": values, "unit": "mg/L"})
    labs.to_csv(folder / "labs.csv", index=False)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("study")
    write_tables(home / "old", "2023-01-01", labelled=True)
    write_tables(home / "new", "2024-01-01", labelled=False)
    (home / "old" / "study.yaml").write_text(STUDY)
    (home / "old" / "site.yaml").write_text("concepts:\n  manky: {terms: [manky]}\n")
    train(home / "old" / "study.yaml", jobs=1).save(home / "model")
    return home


def test_the_model_carries_its_rules_to_next_months_operations(cli, home, tmp_path):
    (tmp_path / "moved.csv").write_bytes((home / "new" / "labs.csv").read_bytes())
    done = cli(
        "predict",
        home / "model",
        home / "new",
        "--table",
        f"labs={tmp_path / 'moved.csv'}",
        "--out",
        tmp_path / "out",
    )
    scored = pd.read_csv(tmp_path / "out" / "predictions.csv")
    assert set(scored["operation_id"][:15]) == {f"new{n}" for n in range(0, 60, 4)}
    assert scored["reasons"][:15].str.contains("manky").all()
    assert set(scored["operation_id"][scored["window_open"]]) == {f"new{n}" for n in range(35, 60)}
    assert "25 have a window that is still open" in done.out


def test_a_table_that_is_given_twice_is_refused(cli, home, tmp_path):
    tables = "--table=labs=march.csv", "--table=Labs=april.csv"
    done = cli("predict", home / "model", home / "new", *tables, "--out", tmp_path / "out")
    assert "labs are given twice" in done.err


def test_a_saved_model_computes_the_features_of_its_study(home):
    model, study = load_model(home / "model"), home / "old" / "study.yaml"
    pd.testing.assert_frame_equal(model.predict(study), model.predict(build_dataset(study)))


def test_tables_that_lack_what_was_trained_on_are_refused(home, tmp_path):
    model, labs = load_model(home / "model"), pd.read_csv(home / "new" / "labs.csv")
    with pytest.raises(ChartsiftError, match=r"operations\.csv"):
        model.predict(tmp_path)
    with pytest.raises(ChartsiftError, match='no operation has "labs_crp_max"'):
        model.predict(home / "new", {"labs": labs.assign(test="local code 17")})


def test_reviewers_labels_train_a_study(cli, home, tmp_path):
    decisions = pd.DataFrame({"operation_id": [f"old{n}" for n in range(40)], "label": [1, 0] * 20})
    decisions.to_csv(tmp_path / "decisions.csv", index=False)
    options = ["--labels", tmp_path / "decisions.csv", "--jobs=1", "--out", tmp_path / "out"]
    done = cli("train", home / "old" / "study.yaml", *options)
    assert "20 operations have no label and were left out" in done.out
    assert list(pd.read_csv(tmp_path / "out" / "metrics.csv").loc[0, ["episodes", "positives"]]) == [40, 20]


def test_the_report_says_what_each_feature_set_holds(home):
    study = home / "old" / "sets.yaml"
    study.write_text(STUDY + "feature_sets: {PLAIN: [labs], WORDS: [PLAIN, nm]}\n")
    page = render_evaluation(evaluate(study, jobs=1))
    legend = page.partition("What the feature sets hold")[2].partition("</section>")[0]
    assert "PLAIN and 3 more" in legend
    assert "Any keywords for manky" in legend


def test_the_shipped_feature_sets_are_spelled_out(home):
    study = home / "old" / "shipped.yaml"
    study.write_text("extends: ssi\ntables: {operations: operations.csv, notes: notes.csv, labs: labs.csv}\n")
    dataset = build_dataset(study, jobs=1)
    assert dataset.set_titles.keys() == dataset.feature_sets.keys()
    evaluation = evaluate(
        dataset, models="logistic", feature_sets="ND NM", protocol={"inner_folds": 1}, jobs=1
    )
    assert "ND NM stands for structured data, the rules' verdicts on notes" in evaluation.conclusion


def test_a_small_month_without_imaging_is_scored_with_a_remark(home, tmp_path):
    old, study = home / "old", STUDY.replace("labs.csv}", "labs.csv, imaging: imaging.csv}")
    labs = pd.read_csv(old / "labs.csv")
    imaging = labs[["patient_id", "time"]].assign(name="CT abdomen")[labs.index % 3 > 0]
    imaging.to_csv(old / "imaging.csv", index=False)
    (old / "imaging.yaml").write_text(study.replace("features:", "features:\n  imaging: {}"))
    model = train(old / "imaging.yaml", protocol={"select": "all"}, jobs=1)
    imaging[:0].to_csv(tmp_path / "none.csv", index=False)
    for table in (tmp_path / "none.csv", imaging.assign(patient_id="new99")):
        scored = model.predict(home / "new", {"imaging": table})
        assert len(scored) == 60
        assert "imaging: no row is of any of the 60 patients" in " ".join(scored.attrs["remarks"])

    notes = pd.read_csv(old / "notes.csv")
    for broken, message in [
        ({"imaging": imaging.assign(patient_id="MRN-0001")}, "same kind of id"),
        ({"imaging": imaging[:0], "notes": notes[:0]}, "table is whole"),
        ({"imaging": imaging[:0], "labs": labs[:0]}, "no operation has"),
    ]:
        with pytest.raises(ChartsiftError, match=message):
            model.predict(home / "new", broken)


def test_a_long_study_in_single_precision_gives_the_same_figures(home, monkeypatch):
    study = home / "old" / "study.yaml"
    expected = evaluate(study, jobs=1)
    monkeypatch.setattr("chartsift.ml.study.feature_table._LONG", 0)
    monkeypatch.setattr("chartsift.ml.encoders.columns.SINGLE_PRECISION_CELLS", 0)
    monkeypatch.setattr("chartsift.ml.harness.grid_search.ROWS_AT_ONCE", 7)
    found, steps = evaluate(study, jobs=1), []
    assert found.dataset.table["labs_crp_max"].dtype == "float32"
    pd.testing.assert_frame_equal(found.predictions, expected.predictions, atol=1e-3)
    found.measure_importances(lambda done, total: steps.append(done / total))
    assert (steps == sorted(steps), len(steps) > 3, steps[-1]) == (True, True, 1)
    assert train(study, jobs=1).predict(home / "new")["flagged"].sum() == 15


def test_what_the_rules_find_is_no_leak_in_a_study_or_in_its_export(home, quick):
    dataset = build_dataset(home / "old" / "study.yaml", jobs=1)
    dataset.table.loc[1, "label"] = 1  # a table's exact copy of the label is simply left out
    for source in (dataset, dataset.table):
        assert "all but give the label: nm_manky_" in " ".join(evaluate(source, **quick).dataset.remarks)

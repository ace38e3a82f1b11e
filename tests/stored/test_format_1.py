"""What users stored with chartsift 0.1.0 opens, and gives the results that it gave then.

write_format_1.py tells how the files were made. Later releases may add columns, and may improve the shipped
packs. Runs and models hold their own copy of the rules, so none of their results may change.
"""

import json
import shutil
from io import StringIO
from pathlib import Path

import pandas as pd
import pytest

import chartsift
from chartsift.runs.folder import open_run
from chartsift.surveillance.review.sources import Sources
from chartsift.workbench.app import create_app

STORED = Path(__file__).with_name("format-1")
RUNS = ["parquet-run", "csv-run"]
NEW_DATA = {
    "boosting": "bloodstream-plain",
    "logistic": "ssi",
    "majority": "table.csv",
    "naive_bayes": "table.csv",
    "random_forest": "biomarker",
    "rbf_svm": "hai",
    "ridge": "sepsis",
    "svm": "fungal",
    "tree_boosting": "table.csv",
    "two_step": "hai",
}
OWN_CONCEPTS = "line_site exudate pressure_ulcer wound_score line_pus line_sign sacral_ulcer"


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """A copy of the stored files, as if they had been written where they are. The working folder is site/."""
    folder = shutil.copytree(STORED, tmp_path / "stored")
    for path in folder.glob("*/*/m*.json"):
        path.write_text(path.read_text("utf-8").replace("/tmp/format-1", folder.as_posix()), "utf-8")
    monkeypatch.chdir(folder / "site")
    return folder


def as_csv(table):
    return pd.read_csv(StringIO(table.to_csv(index=False)) if isinstance(table, pd.DataFrame) else table)


def expected(name):
    return as_csv(STORED / "expected" / f"{name}.csv")


def assert_same(found, wanted, tolerance=1e-9):
    found, wanted = as_csv(found), as_csv(wanted)
    pd.testing.assert_frame_equal(found[wanted.columns], wanted, check_dtype=False, rtol=0, atol=tolerance)


@pytest.mark.parametrize("name", RUNS)
def test_a_run_opens_with_its_tables_and_notes(stored, name):
    run = open_run(name)
    for table in ("mentions", "documents", "episodes"):
        assert_same(run.table(table), expected(f"{name}/{table}"))
    assert list(run.operations["surgeon"]) == list("ABABABAAB")
    assert list(run.notes(patient_id=["002"])["note_id"]) == ["n04", "n05"]


@pytest.mark.parametrize("name", RUNS)
def test_a_run_gives_the_same_export_and_rates(stored, cli, name):
    assert cli("workbench", name, "--export=labels.csv").status == 0
    assert_same("labels.csv", expected(f"{name}/labels"))
    assert cli("rates", name, "--out=rates").status == 0
    for table in ("line_list", "rates", "weekly_counts"):
        assert_same(f"rates/{table}.csv", expected(f"{name}/{table}"))


@pytest.mark.parametrize("name", RUNS)
def test_the_workbench_shows_a_run_with_its_decisions_and_takes_more(stored, name):
    app, guard = create_app(Sources(Path(name)), None, "Cy")
    client = app.test_client()
    client.get("/try", query_string={"token": guard.token})
    confirmed = client.get("/?show=ssi").text
    assert [f"id=op{number}" in confirmed for number in (1, 3, 4, 5)] == [True, False, True, False]
    page = client.get("/operation?id=op1").text
    assert all(words in page for words in ("Ada", "Bo", "Staphylococcus aureus", 'class="note counts"'))
    assert "<mark" in page and "have changed" not in page
    assert "The line, not the wound: 38.5 °C." in client.get("/operation?id=op3").text

    form = {"patient_id": "002", "ssi": "yes"}
    assert client.post("/operation?id=op2", data=form, headers={"Origin": "http://localhost"}).location
    labels = as_csv(StringIO(client.get("/labels.csv").text)).set_index("operation_id")["label"]
    assert labels.to_dict() == {"op1": 1, "op2": 1, "op3": 0, "op4": 1}


def run_again(cli, rules):
    arguments = ["notes.csv", "--operations=operations.csv", "--column=text=body", "--out=again", "--jobs=1"]
    assert cli("run", *arguments, "--rules", rules).status == 0
    return open_run("again")


@pytest.mark.parametrize("name", RUNS)
def test_the_rules_kept_in_a_run_conclude_the_same_again(stored, cli, name):
    run = run_again(cli, f"{name}/rules.yaml")
    assert_same(run.table("mentions"), expected(f"{name}/mentions"))
    for table, key in {"documents": "note_id", "episodes": "operation_id"}.items():
        verdicts = [key, "topic", "label", "depth", "patos", "onset", "rule"]
        assert_same(run.table(table), expected(f"{name}/{table}")[verdicts])


def test_a_site_pack_passes_its_examples_and_labels_alike(stored, cli):
    assert cli("rules", "check", "site.yaml").status == 0
    run, own = run_again(cli, "site.yaml"), OWN_CONCEPTS.split()
    mentions = expected("parquet-run/mentions").drop(columns="cue")
    assert_same(run.table("mentions", concept=own), mentions[mentions["concept"].isin(own)])
    for table, key in {"documents": "note_id", "episodes": "operation_id"}.items():
        assert_same(run.table(table), expected(f"parquet-run/{table}")[[key, "topic", "label"]])


def test_a_study_file_gives_the_same_features(stored):
    table = chartsift.features("study.yaml", jobs=1)
    # The other mentions are the shipped pack's, which may be renamed and improved.
    assert_same(table, expected("features").filter(regex="^(?!nm_)|^nm_line_pus_"))
    assert {"preop_albumin_min", "labs_ferritin_max", "nm_line_pus_bin"} < {
        *table.attrs["feature_sets"]["OURS"]
    }
    study = chartsift.load_study("study.yaml")
    assert [model.name for model in study.models] == ["logistic", "big forest"]
    assert (study.protocol.outer_folds, study.protocol.threshold.npv) == (5, 0.99)


@pytest.mark.parametrize("kind", NEW_DATA)
def test_a_model_scores_as_it_did(stored, kind):
    scored = chartsift.load_model(stored / "models" / kind).predict(stored / "new" / NEW_DATA[kind], jobs=1)
    assert_same(scored, expected(kind))


@pytest.mark.deep
def test_a_network_on_embeddings_scores_as_it_did(stored):
    scored = chartsift.load_model(stored / "models" / "bilstm").predict(
        stored / "new" / "bloodstream", jobs=1
    )
    # PyTorch computes in single precision, and rounds differently on each kind of processor.
    assert_same(scored, expected("bilstm").drop(columns="reasons"), tolerance=1e-5)


@pytest.mark.parametrize("kind", NEW_DATA)
def test_a_model_scores_the_same_when_it_is_saved_again(stored, kind):
    chartsift.load_model(stored / "models" / kind).save("again")
    assert_same(
        chartsift.load_model("again").predict(stored / "new" / NEW_DATA[kind], jobs=1), expected(kind)
    )


def test_the_models_cover_every_kind_and_encoder_of_the_release():
    cards = [json.loads(path.read_bytes()) for path in STORED.glob("models/*/model.json")]
    assert {card["kind"] for card in cards} == {*NEW_DATA, "bilstm"}
    assert len({name for card in cards for name in card["encoders"]}) == 9

import json
import sqlite3
from datetime import datetime

import pandas as pd
import pytest
from filelock import FileLock

import chartsift
from chartsift.errors import ChartsiftError
from chartsift.nlp.engine import Engine
from chartsift.runs.folder import open_run

NOTES = """note_id,patient_id,note_time,text
n1,007,2024-03-08 10:00,"- Purulent drainage from the incision.
No fever."
n2,008,2024-03-09 11:30,"The incision is clean, with no pus."
"""
OPERATIONS = "Case ID,MRN,Surgery Date,risk\n1,7,1 Mar 2024,0.1\n2,8,1 Mar 2024,0.2\n3,9,2 Mar 2024,0.3\n"


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.csv").write_text(NOTES)
    (tmp_path / "operations.csv").write_text(OPERATIONS)


@pytest.mark.parametrize("suffix", ["parquet", "csv"])
def test_the_command_writes_what_the_function_returns(cli, tmp_path, suffix):
    done = cli("run", "notes.csv", "--operations", "operations.csv", "--out", "out", "--format", suffix)
    assert done.status == 0
    assert "Read 2 of 2 notes" in done.out
    assert "ssi: 1 unknown, 1 positive, 1 negative" in done.out
    assert "the patient has no note: 1 of 3 operations" in done.out

    episodes = getattr(pd, f"read_{suffix}")(f"out/episodes.{suffix}")
    assert episodes["label"].tolist() == ["positive", "negative", "unknown"]
    run, result = open_run("out"), chartsift.run("notes.csv", operations="operations.csv")
    for name in ("mentions", "documents", "episodes", "errors", "evidence"):
        table = getattr(result, name)
        pd.testing.assert_frame_equal(run.table(name).astype(table.dtypes), table)
    assert result.episodes["patient_id"].tolist() == ["007", "008", "9"]
    assert not any(path.stat().st_mode & 0o077 for path in [run.folder, *run.folder.iterdir()])


def test_a_run_can_be_opened_from_anywhere(cli, tmp_path, monkeypatch):
    (tmp_path / "notes.csv").write_text(NOTES.replace("text", "words"))
    cli("run", "notes.csv", "--operations", "operations.csv", "--out", "out", "--column", "text=words")
    monkeypatch.chdir("/")
    run = open_run(tmp_path / "out")
    assert run.pack.digest == run.manifest.rules_hash == chartsift.load_pack("ssi").digest
    assert run.manifest.latest_note_time == datetime(2024, 3, 9, 11, 30)
    assert run.operations["risk"].tolist() == [0.1, 0.2, 0.3]
    [text] = run.notes(patient_id=["007"])["text"]
    assert run.notes(patient_id="007")["text"].tolist() == [text]
    assert run.table("documents", note_id="n1")["note_id"].tolist() == ["n1"]
    assert run.table("episodes", operation_id=[2, 3])["operation_id"].tolist() == ["2", "3"]
    with pytest.raises(ChartsiftError, match=r'"documents" has no column "lable"; did you mean "label"'):
        run.table("documents", ["lable"])
    (tmp_path / "moved.csv").write_text(NOTES)
    assert run.notes(tmp_path / "moved.csv", patient_id=["007"])["text"].tolist() == [text]
    mentions = run.table("mentions", ["start", "end", "text"], note_id=["n1"])
    assert {text[start:end] == found for start, end, found in mentions.to_numpy()} == {True}


def test_the_tables_may_each_have_their_own_name_for_the_patient(cli, tmp_path):
    (tmp_path / "notes.csv").write_text(NOTES.replace("patient_id", "who"))
    command = ["run", "notes.csv", "--operations", "operations.csv", "--column", "patient_id=who", "--out"]
    assert "1 unknown, 1 positive, 1 negative" in cli(*command, "one").out
    (tmp_path / "operations.csv").write_text(OPERATIONS.replace("MRN", "whom"))
    assert "1 unknown, 1 positive, 1 negative" in cli(*command, "both", "--column", "patient_id=whom").out


def test_a_newer_or_foreign_folder_is_refused(tmp_path):
    with pytest.raises(ChartsiftError, match="not a run's folder"):
        open_run(tmp_path)
    (tmp_path / "manifest.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(ChartsiftError, match="has format 99"):
        open_run(tmp_path)


def test_bad_notes_are_listed_and_the_rest_are_read(cli, tmp_path, monkeypatch):
    def scan(engine, *notes, usual=Engine.scan):
        if "secret" in repr(notes):
            raise ValueError("secret")
        return usual(engine, *notes)

    monkeypatch.setattr(Engine, "scan", scan)
    rows = ["n1,1,2024-03-08,secret", "n3,1,2024-03-08,", "n4,1,someday,secret", "n5,1,2024-03-08,secret"]
    rows += [
        "n6,,2024-03-08,secret",
        "n7,1,2024-03-08,secret, twice",
        "n8,1,2024-03-08," + "secret  " * 2_500_001,
    ]
    (tmp_path / "notes.csv").write_text(NOTES + "\n".join([*rows, "n9,1,2024-03-08,Fine."]))

    done = cli("run", "notes.csv", "--operations", "operations.csv", "--out", "out")

    assert done.status == 1
    assert "Read 3 of 10 notes" in done.out
    assert "notes.csv: row 4: " in done.err
    errors = pd.read_parquet("out/errors.parquet")
    assert errors["row"].tolist() == list(range(4, 11))
    causes = ["duplicate", "missing", "not a date", "ValueError", "missing", "5 cells", "limit of 20 MB"]
    assert all(cause in error for cause, error in zip(causes, errors["error"], strict=True))
    assert "secret" not in done.out + done.err + errors.to_csv()
    assert pd.read_parquet("out/documents.parquet")["note_id"].tolist() == ["n1", "n2", "n3", "n9"]


def test_the_function_numbers_notes_and_warns_of_bad_ones():
    with pytest.warns(UserWarning, match="1 of the notes could not be read"):
        result = chartsift.run(pd.DataFrame({"text": ["Wound infection.", None, "Fine."]}))
    assert result.documents[["note_id", "label"]].to_numpy().tolist() == [
        ["1", "positive"],
        ["2", "negative"],
        ["3", "negative"],
    ]
    assert result.errors["note_id"].tolist() == ["2"]
    assert result.episodes.empty


def test_a_note_without_text_is_reported_and_still_has_its_row(cli, tmp_path):
    (tmp_path / "notes.csv").write_text('note_id,text\n1,\n2," "\n3,NULL\n4,Wound infection.\n4,\n')
    assert cli("run", "notes.csv", "--out", "out").status == 1
    run = open_run("out")
    assert run.table("documents")["label"].tolist() == ["negative"] * 3 + ["positive"]
    assert run.table("errors")["row"].tolist() == [2, 3, 4, 6]
    assert run.notes()["text"].tolist() == ["", " ", "", "Wound infection."]


@pytest.mark.parametrize(
    "text", ["Pus from the incision.", "Pus s/p colectomy?\n" * 500], ids=["short", "long"]
)
def test_a_note_given_in_place_of_a_path_is_not_repeated(text):
    with pytest.raises(ChartsiftError, match=r"^no such file or folder; .*chartsift\.explain$"):
        chartsift.run(text)


def test_no_notes_and_no_operations_give_empty_tables(cli, tmp_path):
    (tmp_path / "notes.csv").write_text(NOTES.partition("\n")[0])
    (tmp_path / "operations.csv").write_text(OPERATIONS.partition("\n")[0])
    assert cli("run", "notes.csv", "--operations", "operations.csv", "--out", "out").status == 0
    assert [len(open_run("out").table(name)) for name in ("mentions", "documents", "episodes")] == [0, 0, 0]


def test_episodes_do_not_depend_on_row_order_or_on_how_patients_are_shared_out(cohort, monkeypatch):
    notes, operations = cohort(200)
    expected = chartsift.run(notes, operations=operations).episodes
    monkeypatch.setattr("chartsift.episodes.operations._EVIDENCE_AT_ONCE", 120)
    monkeypatch.setattr("chartsift.episodes.operations._EVIDENCE_A_SHARE", 50)
    shuffled = [table.sample(frac=1, random_state=0) for table in (notes, operations)]
    pd.testing.assert_frame_equal(
        chartsift.run(shuffled[0], operations=shuffled[1], jobs=2).episodes, expected
    )
    assert expected["label"].nunique() == 4


def test_overwriting_is_asked_for_and_keeps_review_decisions(cli, tmp_path):
    cli("run", "notes.csv", "--out", "out")
    sqlite3.connect("out/decisions.sqlite").close()
    refused = cli("run", "notes.csv", "--out", "out")
    assert (refused.status, "--overwrite" in refused.err) == (2, True)
    assert cli("run", "operations.csv", "--out", "out", "--overwrite").status == 2
    assert len(open_run("out").table("documents")) == 2
    assert cli("run", "notes.csv", "--out", "out", "--overwrite", "--format", "csv").status == 0
    assert (tmp_path / "out" / "decisions.sqlite").exists()
    assert [path.name for path in (tmp_path / "out").glob("*.parquet")] == ["evidence.parquet"]


def test_an_input_is_never_replaced(cli, tmp_path):
    (tmp_path / "documents.csv").write_text(NOTES)
    assert cli("run", "documents.csv", "--out", ".", "--overwrite", "--format", "csv").status == 2
    assert (tmp_path / "documents.csv").read_text() == NOTES


def test_two_runs_cannot_share_a_folder(cli, tmp_path):
    with FileLock(tmp_path / "out" / ".unfinished" / "lock"):
        assert "another run is writing there" in cli("run", "notes.csv", "--out", "out").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.csv"], "absent.csv: no such file"),
        (["notes.csv", "--operations", "notes.csv"], 'no column "operation_id"'),
        (["notes.csv", "--column", "text"], "--column text=REPORT"),
        (["notes.csv", "--column", "txet=note_id"], 'did you mean "text"'),
        (["notes.csv", "--timezone", "America/Denvr"], "America/Denver"),
        (["notes.csv", "--date-order", "ymd"], "--date-order"),
    ],
)
def test_a_mistake_gets_a_message_and_leaves_nothing_behind(cli, tmp_path, arguments, message):
    refused = cli("run", *arguments, "--out", "out")
    assert refused.status == 2
    assert message in refused.err
    assert not (tmp_path / "out").exists()


def test_omop_note_nlp(cli):
    cli("run", "notes.csv", "--out", "out", "--omop")
    rows = pd.read_parquet("out/note_nlp.parquet")
    spans = pd.read_parquet("out/mentions.parquet").drop_duplicates(["note_id", "start", "end"])
    assert rows["note_nlp_id"].tolist() == list(range(1, len(spans) + 1))
    pus = rows[rows["term_modifiers"].str.match("concept=pus[,;]")].drop_duplicates("note_id")
    assert pus[["note_id", "offset", "term_exists", "term_temporal"]].to_numpy().tolist() == [
        ["n1", "2", "Y", "present"],
        ["n2", "31", "N", "present"],
    ]
    assert pus["snippet"].iloc[1] == "The incision is clean, with no pus."


def test_a_mistyped_late_date_is_not_where_the_notes_end(cli, tmp_path):
    rows = [f"n{row},2024-03-{row % 28 + 1:02},Doing well." for row in range(250)] + ["x,2042-03-01,Fine."]
    (tmp_path / "notes.csv").write_text("\n".join(["note_id,note_time,text", *rows]))
    assert cli("run", tmp_path / "notes.csv", "--out", tmp_path / "run").status == 0
    assert open_run(tmp_path / "run").manifest.latest_note_time == datetime(2024, 3, 28)


def test_note_nlp_holds_a_mentions_value_and_attributes():
    rules = {
        "extends": ["core"],
        "attributes": {"side": {"left": ["left"], "right": ["right"]}},
        "concepts": {"temperature": {"terms": ["temp"], "value": "temperature", "takes": ["side"]}},
    }
    rows = chartsift.run(["Left and right ear temp 38.5", "Temp not taken"], rules, omop=True).note_nlp
    assert rows["term_modifiers"][0].endswith("family=false;value=38.5;unit=C;side=left,right")
    assert rows["term_modifiers"][1].endswith("family=false")

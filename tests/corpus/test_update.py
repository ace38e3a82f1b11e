import json
import os
import random
import shutil
import sqlite3
from datetime import datetime, timedelta
from pathlib import Path

import pandas as pd
import pytest

from chartsift.errors import ChartsiftError
from chartsift.runs.folder import open_run
from chartsift.surveillance.review.sources import Review, Sources

START = datetime(2024, 3, 1, 9)
PUS, CLEAN = "Purulent drainage from the incision.", "The incision is clean, dry and intact."
STOCK = "There is an abscess under the surgical wound that needs to be drained by the team."
SENTENCES = [PUS, CLEAN, STOCK, "Possible surgical site infection.", "Eating well.", "Started on cefazolin."]
NOTE_COLUMNS = ["note_id", "patient_id", "note_time", "text"]
OPERATION_COLUMNS = ["operation_id", "patient_id", "operation_time", "procedure"]
FIRST = [("n1", "007", "2024-03-08", CLEAN), ("n2", "008", "2024-03-09", CLEAN)]
RUN = ("--operations", "operations.csv", "--out", "out")


def save(name, rows, columns=NOTE_COLUMNS):
    Path(name).parent.mkdir(exist_ok=True)
    pd.DataFrame(list(rows), columns=columns).to_csv(name, index=False)
    return name


@pytest.fixture(autouse=True)
def operations(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [("a", "007", "2024-03-01", "colectomy"), ("b", "008", "2024-03-01", "colectomy")]
    save("operations.csv", rows, OPERATION_COLUMNS)


@pytest.fixture
def small_parts(monkeypatch):
    """Makes tables of a few rows behave as large ones do."""
    monkeypatch.setattr("chartsift.runs.revision._SMALL_PART", 0)
    monkeypatch.setattr("chartsift.runs.revision._PART_BYTES", 1)


def content(folder):
    """All that a user can get from a run, in an order that does not depend on how it was made."""
    run = open_run(folder)
    names = ["mentions", "documents", "episodes", "evidence", "passages", "unattributed"]
    tables = {name: run.table(name) for name in names} | {"notes": run.notes(), "operations": run.operations}
    found = {name: sorted(map(str, table.to_dict("records"))) for name, table in tables.items()}
    found["order"] = tables["episodes"]["operation_id"].tolist()
    found["counts"] = {name: count for name, count in run.manifest.counts.items() if name != "changes"}
    said = {"labels", "procedures", "events", "remarks", "latest_note_time", "latest_event_time"}
    return found | run.manifest.model_dump(include=said)


def labels(folder="out"):
    return open_run(folder).table("episodes")["label"].tolist()


def nights(seed):
    """Each night's new and changed notes, operations and cultures, by their ids."""
    chance = random.Random(seed)

    def patient():
        return f"{chance.randrange(14):03}"

    def day(last):
        return START + timedelta(days=chance.randrange(last))

    owners = [(patient(), day(25)) for _ in range(200)]
    for night in range(4):
        notes = {}
        for number in chance.sample(range(30 * (night + 1)), chance.choice([2, 25]) if night else 10):
            who, when = owners[number]
            who = patient() if chance.random() < 0.1 else who
            notes[number] = f"n{number}", who, when, " ".join(chance.sample(SENTENCES, 2))
        operations = {
            number: (f"op{number}", f"{number % 14:03}", day(9), chance.choice(["colectomy", "washout"]))
            for number in chance.sample(range(20), 2 if night else 12)
        }
        grown = [
            (patient(), day(25), "Wound swab", chance.choice(["E. coli", "No growth"])) for _ in range(4)
        ]
        yield notes, operations, {row: row for row in grown}


@pytest.mark.parametrize("seed", [2, 4, *(pytest.param(n, marks=pytest.mark.slow) for n in range(5, 25))])
def test_updates_equal_one_full_run(cli, seed, request):
    if seed % 3:
        request.getfixturevalue("small_parts")
    chance, whole = random.Random(seed), ({}, {}, {})
    options = ["--rules", "ssi-nhsn", "--format", "csv" if seed % 5 == 2 else "parquet"]

    def command(name, notes, operations, cultures):
        cultures = save("cultures.csv", cultures.values(), ["patient_id", "time", "specimen", "organism"])
        operations = save("operations.csv", operations.values(), OPERATION_COLUMNS)
        given = ["--operations", operations, "--table", f"cultures={cultures}"]
        return "run", save(name, notes.values()), *given, *options

    for night, new in enumerate(nights(seed)):
        for known, rows in zip(whole, new, strict=True):
            known.update(rows)
        given = [chance.choice(pair) for pair in zip(whole, new, strict=True)]
        is_update = night or seed % 2
        done = cli(
            *command("new.csv" if is_update else "first.csv", *given),
            "--out",
            "out",
            *["--update"] * bool(is_update),
        )
        assert done.status == 0, done.err
        if night:
            assert cli(*command("all.csv", *whole), "--out", "full", "--overwrite").status == 0
            assert content("out") == content("full")
    if "parquet" in options:
        assert len(pd.read_parquet("out/mentions.parquet")) == len(pd.read_parquet("full/mentions.parquet"))


def test_a_new_template_changes_the_verdicts_of_patients_who_have_no_new_note(cli):
    save("operations.csv", [(f"op{n}", n, "2024-03-01", "colectomy") for n in range(12)], OPERATION_COLUMNS)
    cli(
        "run",
        save("new.csv", [("n0", 0, "2024-03-10", STOCK), ("x", 11, "2024-03-10", CLEAN)]),
        *RUN,
        "--update",
    )
    assert labels()[0] == "positive"
    done = cli(
        "run", save("new.csv", [(f"n{n}", n, "2024-03-01", STOCK) for n in range(1, 8)]), *RUN, "--update"
    )
    assert "Judged the operations of 8 patients" in done.out
    changes = open_run("out").table("changes", ["previous_label", "label"], operation_id=["op0"])
    assert changes.to_numpy().tolist() == [["positive", "negative"]]


def test_only_what_is_new_is_read_and_written(cli, small_parts):
    cli("run", save("notes.csv", FIRST), *RUN)
    sqlite3.connect("out/decisions.sqlite").close()
    mentions = os.stat("out/mentions.parquet").st_ino
    done = cli(
        "run", save("notes.csv", [*FIRST, ("n3", "007", "2024-03-12", PUS)]), "--out", "out", "--update"
    )
    assert "1 new note, 0 changed and 2 as before" in done.out
    assert "Judged the operations of 1 patient." in done.out
    assert mentions in [path.stat().st_ino for path in Path("out/mentions.parquet").iterdir()]
    assert set(pd.read_parquet("out/mentions.parquet")["note_id"]) == {"n1", "n2", "n3"}
    [change] = pd.read_parquet("out/changes.parquet").to_dict("records")
    assert (change["operation_id"], change["previous_label"], change["label"]) == (
        "a",
        "negative",
        "positive",
    )
    assert not any(
        path.stat().st_mode & 0o077 for path in Path("out").rglob("*") if "decisions" not in path.name
    )
    assert "add --update" in cli("run", "notes.csv", *RUN).err
    assert cli("run", save("notes.csv", FIRST), *RUN, "--overwrite").status == 0
    assert set(pd.read_parquet("out/mentions.parquet")["note_id"]) == {"n1", "n2"}
    assert Path("out/decisions.sqlite").exists()
    assert not Path("out/kept/notes.parquet").exists()


def test_in_a_folder_the_last_file_that_has_a_note_counts(cli):
    save("feed/01.csv", FIRST)
    cli("run", "feed", *RUN)
    save("feed/02.csv", [("n1", "007", "2024-03-08", PUS)])
    assert "0 new notes, 1 changed and 1 as before" in cli("run", "feed", *RUN, "--update").out
    again = cli("run", "feed", *RUN, "--update")
    assert (again.status, "0 changed and 2 as before" in again.out) == (0, True)
    assert labels() == ["positive", "negative"]
    assert sorted(open_run("out").notes()["text"]) == [PUS, CLEAN]


@pytest.mark.parametrize(
    ("column", "values"), [("version", [9, 10]), ("last_updated", ["9 Mar 2024", "10 Mar 2024"])]
)
def test_an_earlier_version_that_arrives_late_replaces_nothing(cli, column, values):
    cli("run", save("a.csv", [("n1", "007", "2024-03-08", PUS, values[1])], [*NOTE_COLUMNS, column]), *RUN)
    late = save("b.csv", [("n1", "007", "2024-03-08", CLEAN, values[0])], [*NOTE_COLUMNS, column])
    assert cli("run", late, *RUN, "--update").status == 0
    assert labels()[0] == "positive"


def test_faults_are_listed_until_they_are_mended_and_fail_only_their_own_night(cli):
    rows = [
        *FIRST,
        ("n3", "007", "someday", PUS),
        ("n2", "008", "2024-03-09", PUS),
        ("n4", "008", "2024-03-09", ""),
    ]
    assert cli("run", save("new.csv", rows), *RUN, "--update").status == 1
    cli("run", "new.csv", *RUN[:-1], "full")
    assert open_run("out").table("errors").equals(open_run("full").table("errors"))
    assert content("out") == content("full")
    assert cli("run", save("new.csv", []), *RUN, "--update").status == 0
    assert cli("run", save("new.csv", [("n3", "007", "2024-03-10", PUS)]), *RUN, "--update").status == 0
    assert open_run("out").table("errors")["note_id"].tolist() == ["n2", "n4"]
    assert labels() == ["positive", "negative"]


def test_ids_that_start_again_each_night_lose_nothing(cli):
    cli("run", save("new.csv", FIRST), *RUN, "--update")
    done = cli("run", save("new.csv", [("n1", "008", "2024-03-12", PUS)]), *RUN, "--update")
    assert (done.status, "is that of another note" in done.err) == (1, True)
    save("operations.csv", [("a", "009", "2024-03-05", "colectomy")], OPERATION_COLUMNS)
    assert "give each operation an id that lasts" in cli("run", "new.csv", *RUN, "--update").err
    assert labels() == ["negative", "negative"]
    cli("run", save("new.csv", [(PUS,)], ["text"]), "--out", "bare", "--update")
    assert (
        'no column "note_id"'
        in cli("run", save("new.csv", [(CLEAN,)], ["text"]), "--out", "bare", "--update").err
    )


def test_a_run_without_operations_and_with_omop(cli):
    cli(
        "run",
        save("first.csv", FIRST, [*NOTE_COLUMNS[:3], "words"]),
        "--out",
        "out",
        "--omop",
        "--column",
        "text=words",
    )
    save("new.csv", [("n1", "007", "2024-03-08", PUS)], [*NOTE_COLUMNS[:3], "words"])
    assert cli("run", "new.csv", "--out", "out", "--update").status == 0
    run = open_run("out")
    assert run.table("documents")["label"].tolist() == ["negative", "positive"]
    assert run.table("note_nlp")["note_nlp_id"].is_unique
    assert set(run.table("note_nlp")["note_id"]) == {"n1", "n2"}
    assert "made without operations" in cli("run", "new.csv", *RUN, "--update").err
    assert cli("run", "new.csv", *RUN, "--update", "--overwrite").status == 0
    assert labels() == ["positive", "negative"]


def test_rows_that_are_revised_or_wait_for_their_operation(cli):
    stay = ["patient_id", "time", "type", "end_time"]
    rows = [("007", "2024-03-01 08:00", "Inpatient", None), ("009", "2024-03-02 08:00", "Inpatient", None)]
    table = ("--table", f"encounters={save('stays.csv', rows, stay)}")
    cli("run", save("notes.csv", FIRST), *RUN, *table)
    save("stays.csv", [("7", "2024-03-01 08:00", "Inpatient", "2024-03-09")], stay)
    cli("run", "notes.csv", "--out", "out", *table, "--update")
    save("operations.csv", [("c", "009", "2024-03-02", "colectomy")], OPERATION_COLUMNS)
    assert cli("run", "notes.csv", *RUN, "--update").status == 0
    stays = open_run("out").table("evidence", source=["encounters"]).sort_values("patient_id")
    assert stays["patient_id"].tolist() == ["007", "009"]
    assert stays["end_time"].notna().tolist() == [True, False]


def test_a_study_is_updated_with_its_filters(cli):
    tables = "{operations: operations.csv, notes: {file: notes.csv, drop: {note_id: draft*}}}"
    Path("study.yaml").write_text(f"extends: ssi\ntables: {tables}\n")
    save("notes.csv", FIRST)
    cli("run", "study.yaml", "--out", "out")
    save("new.csv", [("n3", "007", "2024-03-12", PUS), ("draft1", "008", "2024-03-12", PUS)])
    assert "study.yaml --table notes=NEW_NOTES" in cli("run", "new.csv", *RUN, "--update").err
    assert cli("run", "study.yaml", "--table", "notes=new.csv", "--out", "out", "--update").status == 0
    assert labels() == ["positive", "negative"]
    assert sorted(open_run("out").notes()["note_id"]) == ["n1", "n2", "n3"]


def test_notes_are_found_or_said_to_be_gone_when_their_file_is_written_over(cli):
    cli("run", save("new.csv", FIRST), *RUN)
    done = cli("run", save("new.csv", [("n3", "007", "2024-03-12", PUS)]), *RUN, "--update")
    assert "The text of 2 earlier notes is gone" in done.out
    cli("run", save("new.csv", [("n4", "008", "2024-03-12", CLEAN)]), *RUN, "--update")
    assert open_run("out").notes(note_id=["n3"])["text"].tolist() == [PUS]
    with pytest.raises(ChartsiftError, match=r"new\.csv: has been changed or written over"):
        open_run("out").notes()
    review = Review(Sources(Path("out")))
    assert review.notes.find("n3").text == PUS
    assert "the text of 2 notes is gone" in " ".join(review.remarks)
    cli("run", save("archive.csv", FIRST), *RUN, "--update")
    os.remove("new.csv")
    review = Review(Sources(Path("out")))
    assert [note.note_id for note in review.notes.of("007")] == ["n1", "n3"]
    assert (review.remarks, review.notes.changed) == ([], False)


def test_other_rules_are_refused_or_read_all_the_notes_again(cli):
    cli("run", save("first.csv", FIRST), *RUN)
    cli("run", save("new.csv", [("n3", "007", "2024-03-12", PUS)]), *RUN, "--update")
    other = (
        "run",
        save("new.csv", [("n4", "008", "2024-03-12", PUS)]),
        *RUN,
        "--update",
        "--rules",
        "ssi-nhsn",
    )
    refused = cli(*other)
    assert (refused.status, "add --overwrite beside --update" in refused.err) == (2, True)
    assert "All the run's notes were read again" in cli(*other, "--overwrite").out
    every = [*FIRST, ("n3", "007", "2024-03-12", PUS), ("n4", "008", "2024-03-12", PUS)]
    cli("run", save("all.csv", every), *RUN[:-1], "full", "--rules", "ssi-nhsn")
    assert content("out") == content("full")
    assert "Rules: ssi-nhsn" in cli("run", "new.csv", "--out", "out", "--update").out
    assert (
        'engine "chartsift"' in cli("run", "new.csv", "--out", "out", "--update", "--engine", "medspacy").err
    )


def test_a_run_of_format_1_is_left_as_it_is(cli):
    shutil.copytree(Path(__file__).parents[1] / "stored/format-1/site/parquet-run", "out")
    assert "Make a new run from all the notes" in cli("run", save("new.csv", FIRST), *RUN, "--update").err
    assert json.loads(Path("out/manifest.json").read_text())["format"] == 1


def test_a_table_that_someone_edited_is_not_replaced(cli):
    cli("run", save("notes.csv", FIRST), *RUN, "--format", "csv")
    edited = Path("out/episodes.csv").read_text().replace("negative", "positive")
    Path("out/episodes.csv").write_text(edited)
    assert "episodes.csv: changed since" in cli("run", "notes.csv", *RUN, "--update").err
    assert Path("out/episodes.csv").read_text() == edited


def test_a_kill_at_any_step_leaves_the_run_as_it_was_or_as_it_will_be(cli, small_parts, monkeypatch):
    cli("run", save("first.csv", FIRST), *RUN)
    update = ("run", save("new.csv", [("n3", "007", "2024-03-12", PUS)]), *RUN, "--update")
    before, moments = content("out"), []

    def after_a_copy(usual):
        def step(path, *others, **options):
            if not Path(path).name.startswith(".writing-") and not options:
                moments.append(shutil.copytree("out", f"killed-{len(moments)}"))
            return usual(path, *others, **options)

        return step

    with monkeypatch.context() as patch:
        for name in ("replace", "unlink", "rmdir"):
            patch.setattr(os, name, after_a_copy(getattr(os, name)))
        cli(*update)
    after = content("out")
    repeated = [shutil.copytree(folder, f"{folder}-repeated") for folder in moments[::8]]
    found = [content(folder) for folder in moments]
    assert found == [before] * found.count(before) + [after] * found.count(after)
    assert found.count(after) > 10
    for folder in repeated:
        assert cli(*update[:-2], folder, "--update").status == 0
        assert content(folder) == after
        assert len(open_run(folder).table("changes")) == 1


def test_dates_that_one_night_leaves_in_doubt_are_read_as_before(cli):
    cli("run", save("new.csv", [("n1", "007", "13/02/2024", CLEAN)]), *RUN, "--update")
    assert cli("run", save("new.csv", [("n2", "007", "09/03/2024", PUS)]), *RUN, "--update").status == 0
    assert open_run("out").notes(note_id=["n2"])["note_time"].tolist() == [datetime(2024, 3, 9)]


def test_a_stage_is_given_each_time(cli):
    Path("stage.py").write_text("def stage(notes):\n    pass\n")
    update = ("run", save("new.csv", FIRST), *RUN, "--update")
    assert cli(*update, "--stage", "stage.py").status == 0
    assert "give --stage as the run had it (stage.py)" in cli(*update).err
    assert "2 as before" in cli(*update, "--stage", "stage.py").out
    Path("stage.py").write_text("def stage(notes):\n    return None\n")
    edited = cli(*update, "--stage", "stage.py")
    assert edited.status == 2 and "or were edited" in edited.err

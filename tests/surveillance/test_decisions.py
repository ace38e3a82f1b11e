import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from pathlib import Path

import pandas as pd
import pytest

from chartsift import ChartsiftError
from chartsift.rules.loading import load_pack
from chartsift.runs.folder import open_run
from chartsift.runs.writer import RunRequest, write_run
from chartsift.surveillance.rates.cohort import read_cohort
from chartsift.surveillance.review.casebook import Casebook, ConflictError, migrate_decisions
from chartsift.surveillance.review.decisions import DecisionStore, ReviewDecision

OPERATIONS = [
    ("007", "p1", "2024-03-01 09:00", "Colectomy"),
    ("8", "p1", "2024-03-20 09:00", "Cataract extraction"),
    ("9", "p2", "2024-03-02 09:00", "Colectomy"),
]
COPIED = "There is purulent drainage from the lower end of the abdominal incision."
NOTES = [
    ("p1", "2024-03-09", COPIED),
    ("p2", "2024-03-08", "Wound infection."),
    ("p1", "2024-03-25", "Well."),
]
ABSCESS = ("p2", "2024-03-15", "CT shows a new pelvic abscess.")
DEEP = ReviewDecision("007", "p1", True, "deep", False, date(2024, 3, 9), "'; DROP TABLE entries; <b>pus</b>")
CLEAR = ReviewDecision("007", "p1", False)


def run(notes=NOTES, operations=OPERATIONS):
    """Run again in the working folder. Notes are numbered from the last, so adding one shifts every id."""
    columns = ["operation_id", "patient_id", "operation_time", "procedure"]
    pd.DataFrame(operations, columns=columns).to_csv("operations.csv", index=False)
    table = pd.DataFrame(notes[::-1], columns=["patient_id", "note_time", "text"])
    table.to_csv("notes.csv", index_label="note_id")
    request = RunRequest("notes.csv", load_pack(), "operations.csv")
    return Casebook(write_run(request, Path("run"), jobs=1, overwrite=True)[0])


def line_list():
    return read_cohort("run").line_list().set_index("operation_id")


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("site"))
        run()
    return folder


@pytest.fixture
def book(first_run, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(first_run, tmp_path / "site"))
    return Casebook(open_run("run"))


def test_history_keeps_who_said_what(book):
    first = book.save(DEEP, "first")
    with pytest.raises(ConflictError, match='first saved "SSI"'):
        book.save(CLEAR, "second")
    second = book.save(CLEAR, "second", [first.number])
    case = Casebook(book.run).case("007")
    assert (case.history, case.standing, case.ssi) == ([first, second], second, False)


def test_labels_hold_reviewed_operations_only(book):
    assert book.labels().empty and not book.store.path.exists()
    book.save(DEEP, "ip")
    book.save(ReviewDecision("8", "p1", False), "ip")
    undone = book.save(ReviewDecision("9", "p2", False), "ip")
    book.save(ReviewDecision("9", "p2", None, comment="wait for the culture"), "ip", [undone.number])
    labels = book.labels().set_index("operation_id")
    assert labels["label"].to_dict() == {"007": 1, "8": 0}
    assert labels.loc["007", ["depth", "onset"]].tolist() == ["deep", pd.Timestamp("2024-03-09")]


def test_only_new_evidence_that_bears_on_the_verdict_reopens_a_case(book):
    book.save(CLEAR, "ip")
    first = book.save(ReviewDecision("9", "p2", False), "ip")
    harmless = [*NOTES, ("p1", "2024-03-11", COPIED), ("p2", "2024-03-12", "Eating well.")]
    assert run(harmless).labels()["label"].tolist() == [0, 0] and line_list().empty

    book = run([*harmless, ABSCESS])
    assert [own.text for own in book.exhibits("9") if own.key in book.case("9").new] == [ABSCESS[2]]
    assert book.labels()["operation_id"].tolist() == ["007"]
    assert line_list()["status"].to_dict() == {"9": "reopened"}
    assert ABSCESS[2] in line_list().loc["9", "quoted_evidence"]
    book.save(first.decision, "ip", [first.number])
    assert line_list().empty


def test_a_confirmed_ssi_reopens_for_a_deeper_infection_and_not_for_more_of_the_same(book):
    book.save(ReviewDecision("9", "p2", True, "superficial"), "ip")
    assert not run([*NOTES, ("p2", "2024-03-10", "The wound infection persists.")]).case("9").new
    assert run([*NOTES, ABSCESS]).labels()["label"].tolist() == [1]
    assert line_list().loc["9", "status"] == "reopened"


def test_a_decision_follows_its_operation_and_not_its_id(book):
    book.save(DEEP, "ip")
    book.save(ReviewDecision("9", "p2", True), "ip")
    shifted = [("6", "p1", "2024-03-01 09:00", "COLECTOMY"), ("007", *OPERATIONS[1][1:])]
    book = run(operations=shifted)
    assert book.labels()[["operation_id", "depth"]].to_numpy().tolist() == [["6", "deep"]]
    assert [entry.decision.operation_id for entry in book.strays()] == ["9"]
    assert line_list()["procedure"].tolist() == ["COLECTOMY"]
    corrected = [("007", "p1", "2024-03-01 09:00", "Open colectomy"), ("9", "p2", "2024-03-02", "Colectomy")]
    assert run(operations=corrected).labels()["operation_id"].tolist() == ["007", "9"]


def test_a_moved_infection_is_listed_with_its_evidence_under_the_other_operation(book):
    moved = ReviewDecision("8", "p1", True, specific_site="SIP", organism="E. coli", detected="readmission")
    book.save(moved, "ip", moved_from="007")
    assert book.labels().set_index("operation_id")["label"].to_dict() == {"007": 0, "8": 1}
    assert book.case("007").moved_to == "8"
    assert not run([*NOTES, ("p1", "2024-03-12", "Pus from the abdominal incision.")]).case("007").new
    listed = line_list().loc["8"]
    assert listed[["moved_from", "specific_site", "organism"]].tolist() == ["007", "SIP", "E. coli"]
    assert COPIED in listed["quoted_evidence"] and "pus from the incision" in listed["criteria"]


@pytest.mark.parametrize("is_migrated", [True, False])
def test_decisions_of_format_1_survive_a_rerun_with_shifted_ids(tmp_path, monkeypatch, is_migrated):
    monkeypatch.chdir(tmp_path)
    old = shutil.copytree(Path(__file__).parents[1] / "stored/format-1/site/csv-run", tmp_path / "old")
    said = [entry.decision for entry in DecisionStore(old).since()]
    if is_migrated:
        migrate_decisions(old)
    assert [entry.decision for entry in DecisionStore(old).since()] == said
    operations = [
        ("op0", "001", "2024-01-08 08:00", "Colectomy"),
        ("op1", "001", "2024-01-20 08:00", "Cataract extraction"),
        ("op3", "003", "2024-01-22 13:00", open_run(old).operations["procedure"][2]),
    ]
    book = run([("003", "2024-02-01", "Wound infection.")], operations)
    shutil.copy(old / "decisions.sqlite", "run")
    labels = book.labels()
    assert labels["operation_id"][labels["label"] == 1].tolist() == ["op0"] * is_migrated
    assert len(book.strays()) == 2 - is_migrated
    assert book.case("op3").new or not is_migrated


@pytest.mark.parametrize("options", [[], ["--overwrite"], ["--update"], ["--update", "--overwrite"]])
def test_running_into_a_folder_of_format_1_first_ties_its_decisions(cli, tmp_path, monkeypatch, options):
    monkeypatch.chdir(shutil.copytree(Path(__file__).parents[1] / "stored/format-1/site", tmp_path / "site"))
    cli("run", "notes.csv", "--operations=operations.csv", "--out=csv-run", "--jobs=1", *options)
    book = run(
        [("001", "2024-01-25", "Well.")],
        [("op0", "001", "2024-01-08 08:00", "Colectomy"), ("op1", "001", "2024-01-20", "Cataract surgery")],
    )
    shutil.copy("csv-run/decisions.sqlite", "run")
    assert book.labels().set_index("operation_id")["label"].to_dict() == {"op0": 1}


def test_of_tabs_that_save_at_once_one_wins_and_the_rest_are_told(book):
    def save(tab):
        try:
            return Casebook(book.run).save(DEEP, f"tab {tab}")
        except ConflictError as conflict:
            return conflict.latest

    with ThreadPoolExecutor(4) as pool:
        assert list(set(pool.map(save, range(4)))) == book.store.since()


def test_a_form_sent_twice_is_saved_once(book):
    assert [book.save(DEEP, "ip")] == [book.save(DEEP, "ip")] == book.store.since()


def test_a_crash_in_the_middle_of_a_write_loses_nothing_saved(book):
    saved = book.save(DEEP, "ip")
    crash = (
        "import os, sqlite3, sys; d = sqlite3.connect(sys.argv[1]); d.execute('PRAGMA cache_size = 1');"
        "d.execute('UPDATE entries SET comment = hex(zeroblob(200000))'); os._exit(1)"
    )
    subprocess.run([sys.executable, "-c", crash, book.store.path])
    assert Path("run/decisions.sqlite-journal").exists()
    assert book.store.since() == [saved]


def test_newer_and_damaged_files_are_refused(tmp_path):
    store = DecisionStore(tmp_path)
    with closing(sqlite3.connect(store.path)) as database:
        database.execute("PRAGMA user_version = 3")
    with pytest.raises(ChartsiftError, match="upgrade chartsift"):
        store.since()
    store.path.write_text("not a database " * 20)
    with pytest.raises(ChartsiftError, match=r"decisions\.sqlite: the decisions cannot be read"):
        store.since()


@pytest.mark.parametrize(
    ("details", "message"),
    [
        ({"ssi": True, "depth": "depe"}, 'did you mean "deep"'),
        ({"ssi": False, "depth": "deep"}, "only an SSI"),
        ({"ssi": True, "onset": date(2024, 2, 29)}, "before the operation"),
        ({"ssi": True, "onset": date(2024, 4, 1)}, "after the window, which ends on 2024-03-31"),
    ],
)
def test_impossible_decisions_are_refused(book, details, message):
    with pytest.raises(ChartsiftError, match=message):
        book.save(ReviewDecision("007", "p1", **details), "ip")

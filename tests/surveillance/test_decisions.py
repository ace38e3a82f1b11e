import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date

import pandas as pd
import pytest

from chartsift import ChartsiftError
from chartsift.surveillance.review.decisions import ConflictError, Decision, DecisionStore

DEEP = Decision("007", "p1", True, "deep", False, date(2024, 3, 9), "'; DROP TABLE entries; <b>pus</b>")
CLEAR = Decision("007", "p1", False)


def test_history_keeps_who_said_what(tmp_path):
    first = DecisionStore(tmp_path).save(DEEP, "first")
    second = DecisionStore(tmp_path).save(CLEAR, "second", replaces=first.number)
    assert DecisionStore(tmp_path).history("007") == [second, first]
    assert DecisionStore(tmp_path).current() == {"007": second}


def test_labels_hold_reviewed_operations_only(tmp_path):
    store = DecisionStore(tmp_path)
    store.save(DEEP, "ip")
    store.save(Decision("8", "p2", False), "ip")
    undone = store.save(Decision("9", "p3", False), "ip")
    store.save(Decision("9", "p3", None, comment="wait for the culture"), "ip", replaces=undone.number)
    labels = store.labels().set_index("operation_id")
    assert labels["label"].to_dict() == {"007": 1, "8": 0}
    assert labels.loc["007", ["depth", "patos", "onset"]].tolist() == [
        "deep",
        False,
        pd.Timestamp("2024-03-09"),
    ]


def test_reading_an_unreviewed_run_writes_nothing(tmp_path):
    assert DecisionStore(tmp_path).labels().empty
    assert list(tmp_path.iterdir()) == []


def test_of_tabs_that_save_at_once_one_wins_and_the_rest_are_told(tmp_path):
    def save(tab):
        try:
            return DecisionStore(tmp_path).save(DEEP, f"tab {tab}")
        except ConflictError as conflict:
            return conflict.latest

    with ThreadPoolExecutor(6) as pool:
        seen = set(pool.map(save, range(6)))
    assert len(seen) == 1
    assert list(seen) == DecisionStore(tmp_path).history("007")


def test_a_form_sent_twice_is_saved_once(tmp_path):
    store = DecisionStore(tmp_path)
    assert store.save(DEEP, "ip") == store.save(DEEP, "ip")
    assert len(store.history("007")) == 1


def test_a_crash_in_the_middle_of_a_write_loses_nothing_saved(tmp_path):
    store = DecisionStore(tmp_path)
    saved = store.save(DEEP, "ip")
    crash = (
        "import os, sqlite3, sys; d = sqlite3.connect(sys.argv[1]); d.execute('PRAGMA cache_size = 1');"
        "d.execute('UPDATE entries SET comment = hex(zeroblob(200000))'); os._exit(1)"
    )
    subprocess.run([sys.executable, "-c", crash, store.path])
    assert (tmp_path / "decisions.sqlite-journal").exists()
    assert store.history("007") == [saved]


def test_newer_and_damaged_files_are_refused(tmp_path):
    store = DecisionStore(tmp_path)
    with closing(sqlite3.connect(store.path)) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(ChartsiftError, match="upgrade chartsift"):
        store.save(DEEP, "ip")
    store.path.write_text("not a database " * 20)
    with pytest.raises(ChartsiftError, match=r"decisions\.sqlite: the decisions cannot be read"):
        store.labels()


@pytest.mark.parametrize(
    ("details", "message"),
    [
        ({"ssi": True, "depth": "depe"}, 'did you mean "deep"'),
        ({"ssi": False, "depth": "deep"}, "only an SSI"),
    ],
)
def test_impossible_decisions_are_refused(details, message):
    with pytest.raises(ChartsiftError, match=message):
        Decision("1", "p", **details)

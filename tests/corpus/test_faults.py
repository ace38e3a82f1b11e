"""Kills, dead workers and a full disk. Real processes are signalled only by the test that started them."""

import errno
import operator
import os
import random
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest

import chartsift
from chartsift.errors import ChartsiftError
from chartsift.runs import workers
from chartsift.runs.corpus import read_corpus
from chartsift.runs.folder import open_run
from chartsift.runs.intake import unpack_table
from chartsift.tables import write_table

COMMAND = ["run", "notes.csv", "--operations", "operations.csv", "--out"]


@pytest.fixture
def save_cohort(cohort, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(count, sentences=4):
        for name, table in zip(("notes", "operations"), cohort(count, sentences), strict=True):
            write_table(table, f"{name}.csv")

    return save


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setitem(workers.BATCH_BYTES, "chartsift", 1200)


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def stop_at(cli, monkeypatch, target, calls, error):
    """Run the command with `error` raised in place of a later call of `target`."""
    owner, name = target
    usual, count = getattr(owner, name), iter(range(calls))

    def failing(*arguments):
        if next(count, None) is None:
            raise error
        return usual(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(owner, name, failing)
        return cli(*COMMAND, "broken", "--jobs", 1)


@pytest.mark.slow
def test_a_run_stopped_at_any_rename_resumes_to_the_same_bytes(cli, save_cohort, small_batches, monkeypatch):
    save_cohort(10)
    cli(*COMMAND, "whole")
    full = OSError(errno.ENOSPC, "No space left on device")
    for calls in range(100):
        stopped = stop_at(cli, monkeypatch, (os, "replace"), calls, full)
        if stopped.status == 0:
            break
        assert "the disk is full" in stopped.err
        with pytest.raises(ChartsiftError):
            open_run("broken")
        assert cli(*COMMAND, "broken").status == 0
        assert contents("broken") == contents("whole")
        os.rename("broken", f"resumed-{calls}")
    assert 8 < calls < 99


@pytest.mark.parametrize("change", ["nothing", "notes", "rules", "part"])
def test_old_parts_are_used_only_for_the_same_notes_and_rules(
    cli, save_cohort, small_batches, monkeypatch, change
):
    save_cohort(60)
    assert stop_at(cli, monkeypatch, (workers, "read_batch"), 5, KeyboardInterrupt()).status == 130
    with pytest.raises(ChartsiftError, match="not finished"):
        open_run("broken")
    options = ["--jobs", 1]
    if change == "notes":
        Path("notes.csv").write_text(Path("notes.csv").read_text().replace("Visit", "Fever"))
    elif change == "rules":
        Path("site.yaml").write_text("extends: [ssi]\nconcepts: {stroll: {terms: [walking]}}")
        options += ["--rules", "site.yaml"]
    elif change == "part":
        for part in Path("broken/.unfinished/parts").iterdir():
            part.write_bytes(part.read_bytes()[:100])

    resumed = cli(*COMMAND, "broken", *options)

    assert ("resumed" in resumed.out) == (change == "nothing")
    cli(*COMMAND, "whole", *options)
    assert contents("broken") == contents("whole")


def test_small_inputs_start_no_workers(cohort, monkeypatch):
    monkeypatch.delattr(workers, "_Pool")
    assert len(chartsift.run(cohort(500)[0], jobs=8).documents) == 500


def test_workers_give_the_same_tables(cohort, small_batches):
    notes, operations = cohort(300)
    alone, together = (chartsift.run(notes, operations=operations, jobs=jobs) for jobs in (1, 2))
    for name, table in alone.tables.items():
        pd.testing.assert_frame_equal(table, together.tables[name])
    assert alone.remarks == together.remarks


@pytest.mark.slow
@pytest.mark.parametrize("always", [False, True], ids=["a worker dies once", "a note kills every worker"])
def test_a_dead_worker_does_not_end_the_run(cohort, monkeypatch, tmp_path, always):
    def read(choice, packed):
        fatal = "000030" in unpack_table(packed)["note_id"].to_pylist()
        if fatal and (always or not (tmp_path / "died").exists()):
            (tmp_path / "died").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return workers._read_packed(choice, packed)

    notes = cohort(60)[0]
    monkeypatch.setitem(workers.BATCH_BYTES, "chartsift", 340)  # two notes, as each halving starts workers
    monkeypatch.setattr(workers, "_read_packed", read)
    batches = list(read_corpus(notes, jobs=2))
    lost = ["000030"] if always else []
    assert (tmp_path / "died").exists()
    assert [id for _, tables in batches for id in tables.errors["note_id"].to_pylist()] == lost
    read_ids = [id for _, tables in batches for id in tables.documents["note_id"].to_pylist()]
    assert read_ids == [id for id in notes["note_id"] if id not in lost]


@pytest.mark.slow
def test_calls_go_on_here_once_a_worker_has_died():
    def doubled(number, parent):
        if number == 7 and os.getpid() != parent:
            os.kill(os.getpid(), signal.SIGKILL)
        return 2 * number, os.getpid() == parent

    calls = [(doubled, number, os.getpid()) for number in range(12)]
    results, here = zip(*workers.call_in_order(2, operator.call, calls, len(calls)), strict=True)
    assert results == tuple(range(0, 24, 2))
    assert not here[0]
    assert all(here[7:])


def start(out, jobs=1, **settings):
    """The command in a process of its own, with batches small enough for a small corpus to have many."""
    program = (
        "from chartsift.runs.workers import BATCH_BYTES; BATCH_BYTES['chartsift'] = 20_000\n"
        "from chartsift.cli.app import main; main()"
    )
    arguments = [sys.executable, "-c", program, *COMMAND, out, "--jobs", str(jobs)]
    return subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **settings
    )


@pytest.mark.slow
def test_twenty_kills_at_random_moments(cli, save_cohort, monkeypatch):
    save_cohort(800, sentences=30)
    monkeypatch.setitem(workers.BATCH_BYTES, "chartsift", 20_000)

    def working(out, jobs):
        process = start(out, jobs)
        while not Path(out, ".unfinished").exists() and process.poll() is None:
            time.sleep(0.005)
        return process

    durations, chance = {}, random.Random(0)
    for jobs in (1, 2):
        process, began = working(f"whole-{jobs}", jobs), time.monotonic()
        while not Path(f"whole-{jobs}/manifest.json").exists() and process.poll() is None:
            time.sleep(0.005)
        durations[jobs] = time.monotonic() - began
        process.communicate()
    kills = resumed = 0
    for attempt in range(60):
        out, jobs = f"broken-{attempt}", 1 if attempt % 3 else 2
        process = working(out, jobs)
        time.sleep(chance.uniform(0, durations[jobs]))
        process.kill()
        process.communicate(timeout=30)  # returns only once the workers have let go of the pipe too
        if Path(out, "manifest.json").exists():
            durations[jobs] *= 0.8  # the machine has become quicker
            continue
        again = cli(*COMMAND, out, "--jobs", 1)
        resumed += "resumed" in again.out
        assert again.status == 0
        assert contents(out) == contents("whole-1") == contents("whole-2")
        if (kills := kills + 1) == 20:
            break
    assert kills == 20
    assert resumed > 0


@pytest.mark.slow
def test_a_write_that_the_system_refuses_resumes(save_cohort):
    save_cohort(1500, sentences=30)
    start("whole").communicate()
    limited = start(
        "broken", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
    )
    assert "the disk is full" in limited.communicate()[0]
    assert limited.returncode == 2
    assert "resumed" in start("broken").communicate()[0]
    assert contents("broken") == contents("whole")

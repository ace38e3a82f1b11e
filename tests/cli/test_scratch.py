"""No note text stays in the temporary folder after a command was stopped."""

import os
import signal
import subprocess
import sys
import tempfile

import pytest

from chartsift.tables import scratch_folder

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")

# The command line, with a command that holds a note on disk until it is stopped.
HOLDER = """
import sys
from chartsift.cli.app import app, main
from chartsift.scratch import scratch_folder

@app.command()
def hold():
    with scratch_folder() as folder:
        (folder / "note").write_text("Pus.")
        try:
            print(flush=True)
            sys.stdin.read()
        except SystemExit:
            raise RuntimeError("Query interrupted")  # as DuckDB does

main()
"""


@pytest.fixture
def holder(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    command = [sys.executable, "-c", HOLDER, "hold"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert list(tmp_path.rglob("note"))
        yield process


def test_sigterm_leaves_nothing(holder, tmp_path):
    holder.terminate()
    assert holder.wait() == 128 + signal.SIGTERM
    assert not list(tmp_path.iterdir())


def test_the_next_command_clears_only_what_its_own_user_abandoned(holder, tmp_path, cli, monkeypatch):
    cli("explain", "Pus.")
    assert list(tmp_path.rglob("note"))
    holder.kill()
    holder.wait()
    with monkeypatch.context() as patch:
        patch.setattr(os, "getuid", lambda: tmp_path.stat().st_uid + 1)
        cli("explain", "Pus.")
    assert list(tmp_path.rglob("note"))
    cli("explain", "Pus.")
    assert not list(tmp_path.iterdir())


def test_folders_of_one_process_are_private_and_leave_each_other_and_signals_alone(tmp_path):
    handler = signal.getsignal(signal.SIGTERM)
    with scratch_folder(tmp_path) as first, scratch_folder(tmp_path) as second:
        assert first.is_dir() and second.stat().st_mode & 0o077 == 0
        assert signal.getsignal(signal.SIGTERM) == handler
    assert not list(tmp_path.iterdir())

import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pandas as pd
import pytest

from chartsift.cli.app import main
from chartsift.surveillance.review.sources import Sources
from chartsift.workbench.app import create_app

MARKUP = "</textarea><img src=x onerror=\"document.title='run'\"><script>document.title='run'</script>"
TABLES = {
    "operations": [
        ("operation_id", "patient_id", "operation_time", "procedure"),
        ("A", "p1", "2024-01-01 09:00", "Colectomy"),
        ("B", "p2", "2024-01-02 09:00", "Colectomy"),
        ("C/1 & <b>", "p3", "2024-01-03 09:00", "<i>Hernia</i> repair"),
        ("D", "p4", "2024-05-20 09:00", "Colectomy"),
    ],
    "notes": [
        ("note_id", "patient_id", "note_time", "text"),
        ("n1", "p1", "2024-01-04 10:00", "No sign of wound infection."),
        ("n2", "p2", "2024-01-09 10:00", f"Superficial wound infection.\n{MARKUP}"),
        ("n3", "p3", "2024-01-08 10:00", "Possible wound infection."),
        ("n4", "p2", "2024-06-01 10:00", "Seen for a sprained ankle."),
        ("n5", "p4", "2024-05-22 10:00", "Walking well."),
    ],
    "cultures": [
        ("patient_id", "time", "specimen", "organism"),
        ("p2", "2024-01-09 11:00", "Wound swab", "Staphylococcus aureus"),
    ],
    "drugs": [("patient_id", "time", "name"), ("p2", "2024-01-09 12:00", "cephalexin")],
    "imaging": [("patient_id", "time", "name"), ("p2", "2024-01-10 12:00", "CT abdomen")],
}


@pytest.fixture
def site(tmp_path, monkeypatch):
    """The working folder: a few tables, their study, and their run."""
    monkeypatch.chdir(tmp_path)
    for name, (header, *rows) in TABLES.items():
        pd.DataFrame(rows, columns=header).to_csv(f"{name}.csv", index=False)
    tables = ", ".join(f"{name}: {name}.csv" for name in TABLES)
    (tmp_path / "study.yaml").write_text(f"extends: ssi\ntables: {{{tables}}}\n")

    def run():
        with pytest.raises(SystemExit) as stop:
            main(["run", "notes.csv", "--operations=operations.csv", "--out=run", "--overwrite", "--jobs=1"])
        assert not stop.value.code

    def edit(name, old, new):
        (tmp_path / name).write_text((tmp_path / name).read_text().replace(old, new))

    run()
    return SimpleNamespace(folder=tmp_path, run=run, edit=edit, markup=MARKUP)


@pytest.fixture
def open_workbench():
    """A signed-in client of the app, without a socket."""

    def open_(folder=None, rules=None, reviewer="first", **sources):
        app, guard = create_app(folder and Sources(folder, **sources), rules, reviewer)
        client = app.test_client()
        client.get("/try", query_string={"token": guard.token})
        client.environ_base["HTTP_ORIGIN"] = "http://localhost"
        return client

    return open_


@pytest.fixture
def start():
    """Start the command itself; gives its process and the address that it prints."""
    processes = []

    def start_(*arguments):
        command = [sys.executable, "-m", "chartsift", "workbench", *arguments, "--no-browser"]
        processes.append(process := subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        printed = (re.search(r"http://127\.0\.0\.1:\d+/\?token=\S+", line) for line in process.stdout)
        return process, next(filter(None, printed))[0]

    yield start_
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture
def page():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, faults = browser.new_context(locale="en-US").new_page(), []
        page.on("pageerror", faults.append)
        yield page
    assert not faults

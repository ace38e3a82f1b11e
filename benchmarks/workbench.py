"""How long the workbench's pages take over HTTP, on a synthetic run of 100,000 notes."""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import pandas as pd

from chartsift.rules.loading import load_pack
from chartsift.runs.folder import open_run
from chartsift.runs.writer import RunRequest, write_run
from chartsift.surveillance.review.casebook import Casebook
from chartsift.surveillance.review.decisions import ReviewDecision
from chartsift.synthetic.surgery.chart import surgical_cohort
from chartsift.tables import write_table

TABLES = ("notes", "operations", "cultures", "drugs", "imaging")
LONG_STAY = 300  # notes


def build(folder: Path, notes: int, long_notes: list[str]) -> pd.DataFrame:
    """A run with a study, scores and a tenth of its operations reviewed. The first had a long stay."""
    cohort = surgical_cohort(notes // 5, seed=1)
    first = cohort["operations"][0]
    long_notes = long_notes or [
        "\n".join(row["text"] for row in cohort["notes"][n : n + 7]) for n in range(50)
    ]
    stay = [
        {
            "note_id": f"long-{n}",
            "patient_id": first["patient_id"],
            "note_time": first["operation_time"] + timedelta(hours=2 * n),
            "text": long_notes[n % len(long_notes)],
        }
        for n in range(LONG_STAY)
    ]
    cohort["notes"] = (stay + cohort["notes"])[:notes]
    patients = {row["patient_id"] for row in cohort["notes"]}
    tables = {
        name: pd.DataFrame(row for row in cohort[name] if row["patient_id"] in patients) for name in TABLES
    }
    for name, table in tables.items():
        write_table(table, folder / f"{name}.csv")
    named = ", ".join(f"{name}: {name}.csv" for name in TABLES)
    (folder / "study.yaml").write_text(f"extends: ssi\ntables: {{{named}}}\n")
    request = RunRequest(str(folder / "notes.csv"), load_pack(), str(folder / "operations.csv"))
    write_run(request, folder / "run", jobs=1)
    operations = tables["operations"][["operation_id", "patient_id"]]
    scores = operations.assign(probability=[random.random() for _ in operations.index])
    write_table(scores, folder / "run" / "scores.csv")
    store = Casebook(open_run(folder / "run"))
    for operation, patient in operations.tail(len(operations) // 10).to_numpy():
        store.save(ReviewDecision(operation, patient, False), "benchmark")
    print(f"{len(tables['notes']):,} notes, {len(operations):,} operations")
    return operations


def measure(host: str, token: str, operations: pd.DataFrame, repeats: int) -> None:
    connection = HTTPConnection(host)

    def milliseconds(path: str, form: dict | None = None, **query: object) -> float:
        headers = {"Origin": f"http://{host}", "Content-Type": "application/x-www-form-urlencoded"}
        address, started = f"{path}?{urlencode(query | {'token': token})}", time.perf_counter()
        connection.request("POST" if form else "GET", address, form and urlencode(form), headers)
        response = connection.getresponse()
        response.read()
        assert response.status in (200, 303), response.status
        return 1000 * (time.perf_counter() - started)

    unreviewed = random.sample(operations[1 : len(operations) // 2].to_numpy().tolist(), repeats)
    pages = {
        "list": lambda *_: milliseconds("/", page=random.randint(1, 30)),
        "list, filtered": lambda *_: milliseconds("/", show="flagged", search=random.randint(1, 99)),
        "operation": lambda operation, _: milliseconds("/operation", id=operation),
        f"operation, {LONG_STAY} long notes": lambda *_: milliseconds("/operation", id=operations.iloc[0, 0]),
        "save a decision": lambda operation, patient: milliseconds(
            "/operation", {"patient_id": patient, "ssi": "no"}, id=operation
        ),
        "Try, a long note": lambda *_: milliseconds("/try", note=f"long-{random.randrange(LONG_STAY)}"),
        "checks": lambda *_: milliseconds("/checks"),
        "export": lambda *_: milliseconds("/labels.csv"),
    }
    print(f"{'milliseconds':<28}{'median':>8}{'95%':>8}{'worst':>8}")
    for name, ask in pages.items():
        times = sorted(ask(*pair) for pair in unreviewed)
        print(
            f"{name:<28}{statistics.median(times):8.0f}{times[repeats * 95 // 100 - 1]:8.0f}{times[-1]:8.0f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="holds mtsamples/notes.jsonl, for the long stay's notes")
    parser.add_argument("--quick", action="store_true", help="5,000 notes")
    options = parser.parse_args()
    random.seed(0)
    long_notes = []
    if options.data:
        with (options.data / "mtsamples" / "notes.jsonl").open(encoding="utf-8") as lines:
            long_notes = random.sample([json.loads(line)["text"] for line in lines], LONG_STAY)
    with tempfile.TemporaryDirectory() as folder:
        operations = build(Path(folder), 5_000 if options.quick else 100_000, long_notes)
        command = [sys.executable, "-m", "chartsift", "workbench", folder, "--no-browser", "--reviewer=timer"]
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                printed = (re.search(r"http://(.+)/\?token=(\S+)", line) for line in server.stdout)
                host, token = next(filter(None, printed)).groups()
                print(f"Ready after {time.perf_counter() - started:.1f} s")
                measure(host, token, operations, 20 if options.quick else 60)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()

"""`chartsift run` from CSV, with operations: speed per note and memory as the corpus grows, and on one core.

Each note is about 3 KB: a heading of its own and six passages drawn at random from MTSamples. Times are
wall-clock with start-up, so the machine should be quiet. Memory is the peak sum over all the run's
processes, read from Linux's /proc. The full size needs about 5 GB of disk.

With --updates it times `run --update` instead, in CPU seconds on one core. Start-up, which is the same
command on a run of ten notes, is counted apart. The new notes fall on patients at random, so 1% more notes
touch a tenth of the patients.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import textwrap
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

NOTES_A_PATIENT = 10


def passages(data):
    with open(data / "mtsamples" / "notes.jsonl", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    pieces = (piece for text in texts for piece in textwrap.wrap(text, 505, replace_whitespace=False))
    return pa.array([piece for piece in pieces if len(piece) > 450])


def generate(folder, count, pool, nights=0):
    """Writes operations.csv and notes.csv, and for each night a file of 1% more notes."""
    random = np.random.default_rng(count)
    patients = count // NOTES_A_PATIENT
    operated = np.datetime64("2020-01-01T09:00:00") + random.integers(0, 1500, patients) * np.timedelta64(
        1, "D"
    )
    ids = np.arange(patients)
    csv.write_csv(
        pa.table({"operation_id": ids, "patient_id": ids, "operation_time": operated}),
        folder / "operations.csv",
    )
    write_notes(folder / "notes.csv", range(count), operated, pool, random)
    for night in range(nights):
        first = count + night * (count // 100)
        write_notes(folder / f"night-{night}.csv", range(first, first + count // 100), operated, pool, random)


def write_notes(path, ids, operated, pool, random):
    with open(path, "wb") as file:
        for start in range(0, len(ids), 10_000):
            numbers = pa.array(ids[start : start + 10_000]).cast(pa.string())
            patient = random.integers(0, len(operated), len(numbers))
            hours = random.integers(0, 40 * 24, len(numbers)) * np.timedelta64(1, "h")
            body = [pool.take(random.integers(0, len(pool), len(numbers))) for _ in range(6)]
            text = pc.binary_join_element_wise(pc.binary_join_element_wise("Note", numbers, " "), *body, "\n")
            notes = {
                "note_id": numbers,
                "patient_id": patient,
                "note_time": operated[patient] + hours,
                "text": text,
            }
            csv.write_csv(pa.table(notes), file, csv.WriteOptions(include_header=start == 0))


def resident_megabytes(pid):
    with suppress(OSError):  # it has just ended
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        children = [child for listed in lists for child in listed.read_text().split()]
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6 + sum(map(resident_megabytes, children))
    return 0


def measure(folder, count, jobs):
    command = [sys.executable, "-m", "chartsift", "run", "notes.csv", "--operations", "operations.csv"]
    started, peak = time.monotonic(), 0
    with subprocess.Popen(
        [*command, "--out", f"on-{jobs}", "--jobs", str(jobs)], cwd=folder, stdout=subprocess.DEVNULL
    ) as process:
        while process.poll() is None:
            peak = max(peak, resident_megabytes(process.pid))
            time.sleep(0.1)
    seconds = time.monotonic() - started
    counts = json.loads((folder / f"on-{jobs}" / "manifest.json").read_text())["counts"]
    assert (counts["documents"], counts["episodes"]) == (count, count // NOTES_A_PATIENT)
    size = (folder / "notes.csv").stat().st_size / 1e6
    print(
        f"{count:>10,}{size:>7.0f}{jobs:>7}{seconds:>9.1f}{seconds / count * 1e6:>11.0f}{peak:>9.0f}",
        flush=True,
    )
    return seconds


def cpu_seconds(folder, notes, *options):
    command = [sys.executable, "-m", "chartsift", "run", notes, "--operations", "operations.csv"]
    before = os.times()
    subprocess.run(
        [*command, "--out", "run", "--jobs", "1", *options], cwd=folder, stdout=subprocess.DEVNULL, check=True
    )
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def measure_updates(count, pool):
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        generate(Path(small), 10, pool)
        generate(Path(large), count, pool, nights=2)
        cpu_seconds(small, "notes.csv")  # fills the caches
        start, update_start = (cpu_seconds(small, "notes.csv", own) for own in ("--overwrite", "--update"))
        full = cpu_seconds(large, "notes.csv") - start
        print(f"Start-up: {start:.1f} s for a run and {update_start:.1f} s for an update.")
        print(f"{f'A run of {count:,} notes':<34}{full:>7.1f} s", flush=True)
        for title, notes in (
            ("The first update, of 1%", "night-0.csv"),
            ("The second", "night-1.csv"),
            ("The whole source again, unchanged", "notes.csv"),
        ):
            seconds = cpu_seconds(large, notes, "--update") - update_start
            print(f"{title:<34}{seconds:>7.1f} s{seconds / full:>7.1%}", flush=True)
        counts = json.loads((Path(large) / "run" / "manifest.json").read_text())["counts"]
        assert counts["documents"] == count + 2 * (count // 100)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder that holds mtsamples/notes.jsonl")
    parser.add_argument("--quick", action="store_true", help="10,000 and 50,000 notes")
    parser.add_argument("--updates", type=int, metavar="NOTES", help="time updates of a run of this size")
    options = parser.parse_args()
    small, large = (10_000, 50_000) if options.quick else (100_000, 1_000_000)
    pool = passages(options.data)
    if options.updates:
        measure_updates(options.updates, pool)
        return
    print(f"{'notes':>10}{'MB':>7}{'cores':>7}{'seconds':>9}{'µs a note':>11}{'peak MB':>9}")
    seconds = {}
    for count, cores in ((small, (1, 2)), (large, (1, 2))):
        with tempfile.TemporaryDirectory() as folder:
            generate(Path(folder), count, pool)
            os.sync()  # or writing the notes to disk would take a core from the run
            seconds |= {(count, jobs): measure(Path(folder), count, jobs) for jobs in cores}
    for count in (small, large):
        print(f"On {count:,} notes, two cores give {seconds[count, 1] / seconds[count, 2]:.2f} times one.")
    ratio = seconds[large, 2] / large / (seconds[small, 2] / small)
    print(f"A note of the large corpus takes {ratio:.2f} times as long as one of the small.")


if __name__ == "__main__":
    main()

"""`chartsift run` from CSV, with operations and four tables of events: on one core, on two, and updated.

Each note is about 3 KB: a heading of its own and six passages drawn at random from MTSamples. A patient has
ten notes, an operation and seven events. A night brings 1% more notes and events, and all the operations
again. These fall on patients at random, so a night touches a sixth of them.

Times are by the clock, with start-up, so the machine should be quiet. Memory is the peak sum over all the
run's processes, read from Linux's /proc. The full size needs about 5 GB of disk.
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
PROCEDURES = ["sigmoid colectomy", "total knee arthroplasty, left", "abdominal hysterectomy", "craniotomy"]
# For each table: its rows for each patient, and the values of its own columns.
EVENTS = {
    "drugs": (4, {"name": ["cefazolin", "vancomycin", "heparin", "oxycodone"], "route": ["IV", "oral"]}),
    "encounters": (2, {"type": ["inpatient", "emergency", "outpatient", "office visit"]}),
    "cultures": (0.5, {"specimen": ["wound", "urine", "blood"], "organism": ["S. aureus", "no growth"]}),
    "imaging": (0.5, {"name": ["CT abdomen and pelvis", "chest X-ray"]}),
}
HOUR = np.timedelta64(1, "h")


def passages(data):
    with open(data / "mtsamples" / "notes.jsonl", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    pieces = (piece for text in texts for piece in textwrap.wrap(text, 505, replace_whitespace=False))
    return pa.array([piece for piece in pieces if len(piece) > 450])


def generate(folder, count, pool):
    """Writes operations.csv, and the notes and events into the folders `all`, `night-1` and `night-2`."""
    random = np.random.default_rng(count)
    ids = np.arange(count // NOTES_A_PATIENT)
    operated = np.datetime64("2020-01-01T09:00:00") + random.integers(0, 1500, len(ids)) * 24 * HOUR
    operations = {"operation_id": ids, "patient_id": ids, "operation_time": operated}
    operations["procedure"] = random.choice(PROCEDURES, len(ids))
    csv.write_csv(pa.table(operations), folder / "operations.csv")
    first = 0
    for name, size in {"all": count, "night-1": count // 100, "night-2": count // 100}.items():
        (folder / name).mkdir()
        write_notes(folder / name / "notes.csv", range(first, first := first + size), operated, pool, random)
        for table, (share, values) in EVENTS.items():
            patients, times = moments(int(size / NOTES_A_PATIENT * share), operated, random)
            rows = {"patient_id": patients, "time": times}
            if table in ("drugs", "encounters"):
                rows["end_time"] = times + random.integers(1, 7 * 24, len(times)) * HOUR
            rows |= {column: random.choice(own, len(times)) for column, own in values.items()}
            csv.write_csv(pa.table(rows), folder / name / f"{table}.csv")


def moments(count, operated, random):
    """Patients at random, each with a time in the 40 days after the operation."""
    patients = random.integers(0, len(operated), count)
    return patients, operated[patients] + random.integers(0, 40 * 24, count) * HOUR


def write_notes(path, ids, operated, pool, random):
    with open(path, "wb") as file:
        for start in range(0, len(ids), 10_000):
            numbers = pa.array(ids[start : start + 10_000]).cast(pa.string())
            patients, times = moments(len(numbers), operated, random)
            body = [pool.take(random.integers(0, len(pool), len(numbers))) for _ in range(6)]
            text = pc.binary_join_element_wise(pc.binary_join_element_wise("Note", numbers, " "), *body, "\n")
            notes = {"note_id": numbers, "patient_id": patients, "note_time": times, "text": text}
            csv.write_csv(pa.table(notes), file, csv.WriteOptions(include_header=start == 0))


def resident_megabytes(pid):
    with suppress(OSError):  # it has just ended
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        children = [child for listed in lists for child in listed.read_text().split()]
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6 + sum(map(resident_megabytes, children))
    return 0


def measure(folder, title, source, out, jobs, *options):
    """Runs the command on the tables in the folder `source`, prints a line, and gives the seconds."""
    command = [sys.executable, "-m", "chartsift", "run", f"{source}/notes.csv", "--out", out, *options]
    command += ["--operations", "operations.csv", "--rules", "ssi-nhsn", "--jobs", str(jobs)]
    command += [f"--table={table}={source}/{table}.csv" for table in EVENTS]
    started, before, peak = time.monotonic(), sum(os.times()[2:4]), 0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_megabytes(process.pid))
            time.sleep(0.1)
    seconds, cpu = time.monotonic() - started, sum(os.times()[2:4]) - before
    if process.returncode:
        sys.exit(f"failed: {title}")
    print(f"{title:<36}{seconds:>9.1f}{cpu:>9.1f}{peak:>9.0f}", flush=True)
    return seconds


def measure_all(folder, count):
    size = (folder / "all" / "notes.csv").stat().st_size / 1e6
    print(f"{f'{count:,} notes, {size:,.0f} MB':<36}{'seconds':>9}{'CPU':>9}{'peak MB':>9}")
    one = measure(folder, "One core", "all", "one", 1)
    two = measure(folder, "Two cores", "all", "two", 2)
    night = max(measure(folder, f"Update {n}, of 1%", f"night-{n}", "two", 2, "--update") for n in (1, 2))
    measure(folder, "The whole source again, unchanged", "all", "two", 2, "--update")
    counts = json.loads((folder / "two" / "manifest.json").read_text())["counts"]
    assert (counts["documents"], counts["episodes"]) == (count + count // 100 * 2, count // NOTES_A_PATIENT)
    print(f"Two cores give {one / two:.2f} times one. The slower update takes {night / two:.1%} of a run.\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder that holds mtsamples/notes.jsonl")
    parser.add_argument("--quick", action="store_true", help="20,000 notes")
    parser.add_argument("--notes", type=int, nargs="+", default=[100_000, 1_000_000], help="sizes to time")
    options = parser.parse_args()
    pool = passages(options.data)
    for count in [20_000] if options.quick else options.notes:
        with tempfile.TemporaryDirectory() as folder:
            generate(Path(folder), count, pool)
            os.sync()  # or writing the notes to disk would take a core from the run
            measure_all(Path(folder), count)


if __name__ == "__main__":
    main()

"""CPU seconds of every command and every public Python call, on a small and a large input.

Commands include start-up, and run on one core. A Python call runs in a new process that has done its
imports, and is timed the first time and, unless that took long, again. The sizes of the files
that the rows name are in _call_inputs.py.
"""

import argparse
import multiprocessing
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import timeit
from importlib.util import find_spec
from pathlib import Path

from _call_inputs import SIZES, write_inputs
from typer.main import get_command

import chartsift
from chartsift.cli.app import app

# These read no input that could be larger.
FIXED = [
    "--help",
    "explain complaint.txt",
    "rules check ssi",
    "rules schema",
    "rules export ssi --out out",
    "init out",
    "demo syndromic --out out",
    "demo ssi --out out",
]
# The folders that other rows read, and the rows that make them.
MADE = {
    "results": "run notes.csv --operations operations.csv --out results",
    "batches": "annotations export results --out batches",
    "nightly": "run notes.csv --operations operations.csv --out nightly --update",
    "fitted": "train study.yaml --model logistic --out fitted",
}
COMMANDS = [
    "explain note.txt",
    "explain complaint.txt --rules pack.yaml",
    "explain notes.csv --note 199 --why-not ssi.positive",
    "rules check pack.yaml",
    "rules check ssi notes.csv",
    "rules diff ssi pack.yaml notes.csv",
    "rules suggest erythema notes.csv",
    "rules import targets.json --out out.yaml",
    "rules export pack.yaml --out out",
    "run one.csv --out out",
    "run complaints.csv --out out",
    "run records.csv --out out",
    "run notes.csv --rules pack.yaml --out out",
    "run notes.csv --rules coded.yaml --omop --format csv --out out",
    "run notes.csv --rules measurements --out out",
    "run notes.csv --stage stage.py:opening --out out",
    "run exported.csv --out out",
    "run notes.csv --operations operations.csv --table drugs=drugs.csv --rules ssi-nhsn --out out",
    "run study.yaml --out out",
    *MADE.values(),
    "run tonight.csv --operations operations.csv --out nightly --update",
    "score gold.csv results --out out",
    "score batches results",
    "annotations check batches",
    "annotations convert batches --to brat --out out",
    "features study.yaml --out out",
    "evaluate rows.csv --label label --model logistic --out out",
    "evaluate reports.csv --label label --text text --model svm --out out",
    "predict fitted study.yaml --out out",
    "rates results --out out",
    "audit results",
    "workbench results --import labels.csv --reviewer me",
    "workbench results --export decisions.csv",
    "validate results --out out",
    "alerts counts.csv --out out",
    "syndromic complaints.csv --out out",
    "workbench results --no-browser --reviewer me",  # until it prints its address
]
NAMES = """
import pandas as pd
from pathlib import Path
from chartsift import *
from chartsift.annotations.reading import read_annotations
from chartsift.annotations.writing import write_annotations
complaint, note = (Path(name).read_text("utf-8") for name in ("complaint.txt", "note.txt"))
spans = [(start, start + 5) for start in range(0, len(note) - 5, 100)]
"""
# What comes before the last semicolon is not timed.
CALLS = [
    'load_pack("pack.yaml")',
    'load_pack({"extends": ["ssi"], "concepts": {"pus": {"add": ["gunk"]}}})',
    'exported = pd.read_csv("exported.csv")["text"]; [plain_text(text) for text in exported]',
    "qualify(complaint, [(0, 3)])",
    'qualify(complaint, [(0, 3)], "pack.yaml")',
    "qualify(note, spans)",
    "str(explain(complaint))",
    "explain(note).html()",
    'load("pack.yaml")(complaint)',
    "nlp = load(); nlp(complaint)",
    "nlp = load(); nlp(note)",
    'run(pd.DataFrame({"text": [note]}), jobs=1)',
    "run([complaint], jobs=1)",
    'run("notes.csv", operations="operations.csv", tables={"cultures": "cultures.csv"}, jobs=1)',
    'complaints = pd.read_csv("complaints.csv"); run(complaints, jobs=1)',
    'notes = pd.read_csv("notes.csv"); run(notes, operations="operations.csv", jobs=1)',
    'open_run("results").table("mentions", note_id=["7"])',
    'open_run("results").notes(patient_id=["7"])',
    'score("gold.csv", notes="notes.csv")',
    'read_annotations("batches")',
    'corpus = read_annotations("batches"); write_annotations(corpus, "out", "ehost", overwrite=True)',
    'notes = pd.read_csv("notes.csv"); NoteFeatures().fit_transform(notes["text"])',
    'load_study("study.yaml")',
    'build_dataset("study.yaml", jobs=1)',
    'features("sepsis.yaml", jobs=1)',
    'find_onsets("sepsis.yaml")',
    'evaluate("rows.csv", "label", models="logistic", jobs=1)',
    'found = evaluate("rows.csv", "label", models="logistic", jobs=1); render_evaluation(found)',
    'train("rows.csv", "label", models="svm", jobs=1)',
    'load_model("fitted")',
    'model = train("rows.csv", "label", models="svm", jobs=1); model.predict("rows.csv")',
]
if find_spec("medspacy"):
    CALLS.append('on_medspacy = load(engine="medspacy"); on_medspacy(note[:30_000])')
if find_spec("pyspark") and shutil.which("java"):
    CALLS.append(
        "from pyspark.sql import SparkSession; "
        'settings = {"spark.ui.enabled": False, "spark.ui.showConsoleProgress": False}; '
        'builder = SparkSession.builder.config(map=settings).config("spark.sql.shuffle.partitions", 1); '
        'spark = builder.master("local[1]").getOrCreate(); '
        'notes = spark.createDataFrame(pd.read_csv("notes.csv", dtype=str)); '
        "run_spark(notes).documents.count()"
    )
NOT_QUICK = re.compile("demo ssi|run_spark")
SPARK = {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
ONE_CORE = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "LOKY_MAX_CPU_COUNT": "1"}


def commands_under(group, words=""):
    for name, command in group.commands.items():
        is_group = hasattr(command, "commands")
        yield from commands_under(command, f"{words}{name} ") if is_group else [words + name]


def without_a_row():
    commands = commands_under(get_command(app))
    missing = [
        name for name in commands if not any(f"{row} ".startswith(f"{name} ") for row in FIXED + COMMANDS)
    ]
    timed = " ".join(row.rpartition("; ")[2] for row in CALLS)
    # The classes are what these functions take and give. Spark has its row where it is installed.
    functions = {name for name in chartsift.__all__ if name.islower()} - {"run_spark"}
    return missing + sorted(functions - set(re.findall(r"(\w+)\(", timed)))


def cpu_seconds(arguments, folder=None):
    """Of a Python process with these arguments. The workbench is stopped once it is ready."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, *arguments], cwd=folder, **pipes) as process:
        last = b""
        for last in process.stdout:
            if b"/?token=" in last:
                process.terminate()
    if process.returncode not in (0, 128 + signal.SIGTERM):
        raise RuntimeError(last.decode().strip())
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def prepare(row, folder):
    shutil.rmtree(folder / "out", ignore_errors=True)
    for name, command in MADE.items():
        if command != row and name in re.findall(r"\w+", row) and not (folder / name).exists():
            time_command(command, folder)


def time_command(row, folder):
    prepare(row, folder)
    return f"{cpu_seconds(['-m', 'chartsift', *row.split()], folder):.2f}"


def time_call(row, folder):
    prepare(row, folder)
    with multiprocessing.get_context("forkserver").Pool(1) as pool:
        return pool.apply(_first_and_best, (row, folder))


def _first_and_best(row, folder):
    os.chdir(folder)
    setup, _, call = row.rpartition("; ")
    names = {}
    exec(NAMES + setup, names)
    clock = time.monotonic if "spark" in call else time.process_time  # Spark works in other processes
    timer = timeit.Timer(call, "import gc; gc.enable()", clock, names)
    first = timer.timeit(1)
    again = timer.repeat(3 if first < 0.3 else 1 if first < 3 else 0, 1)
    return f"{first:.2f}" + (f", {min(again):.2g}" if again else "")


def cache_bytecode(folder):
    """As it is after an install."""
    os.environ["PYTHONDONTWRITEBYTECODE"] = ""
    os.environ.setdefault("PYTHONPYCACHEPREFIX", str(folder))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help="time only the rows that hold one of these texts")
    parser.add_argument("--data", type=Path, required=True, help="folder that holds mtsamples and complaints")
    parser.add_argument(
        "--quick", action="store_true", help="only the small inputs, and not the two longest rows"
    )
    options = parser.parse_args()
    if missing := without_a_row():
        sys.exit(f"no row times {', '.join(missing)}")
    rows = [row for row in FIXED + COMMANDS + CALLS if not (options.quick and NOT_QUICK.search(row))]
    if not (rows := [row for row in rows if any(text in row for text in options.rows or [""])]):
        sys.exit("no row holds such a text")
    sizes, failed = ["small"] if options.quick else list(SIZES), False
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ONE_CORE | SPARK)
        cache_bytecode(Path(home, "bytecode"))
        cpu_seconds(["-c", "from chartsift import *; import chartsift.cli.app, chartsift.workbench.app"])
        multiprocessing.set_forkserver_preload(list(chartsift._PUBLIC.values()))
        for size in sizes:
            write_inputs(Path(home, size), SIZES[size], options.data)
        print(*(f"{size:>14}" for size in sizes))
        for row in rows:
            measure, own = time_call if row in CALLS else time_command, sizes[: 1 if row in FIXED else 2]
            try:
                cells = [measure(row, Path(home, size)) for size in own] + [""] * (len(sizes) - len(own))
                print(*(f"{cell:>14}" for cell in cells), "", row.rpartition("; ")[2], flush=True)
            except (RuntimeError, ValueError) as error:
                print(f"failed: {row}: {error}", flush=True)
                failed = True
    sys.exit(failed)


if __name__ == "__main__":
    main()

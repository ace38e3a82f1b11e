"""Structured features from many event rows: peak memory, and time beside the same job in pandas.

python benchmarks/events.py [--quick]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

ROWS_A_PATIENT, ROWS_A_PART = 500, 1_000_000
# name, unit, mean, deviation, the group and the factor to its unit
TESTS = [
    ("WBC", "K/uL", 9, 1, "wbc", 1),
    ("Hemoglobin", "g/dL", 12, 1, "hemoglobin", 1),
    ("Haemoglobin", "g/L", 120, 10, "hemoglobin", 0.1),
    ("Potassium, serum", "mEq/L", 4.1, 0.3, "potassium", 1),
    ("Sodium", "mmol/L", 139, 3, "sodium", 1),
    ("Platelet count", "K/uL", 250, 30, "platelets", 1),
    ("CRP", "mg/dL", 9, 1, "crp", 10),
    ("Heart rate", "bpm", 85, 9, "heart_rate", 1),
]
STUDY = "extends: ssi\ntables: {operations: operations.parquet, labs: labs.parquet}\n"


def write_inputs(folder: Path, rows: int) -> None:
    """Rows in random order, nearly all of them in some operation's window, and 2% as in "<8.4"."""
    random, patients = np.random.default_rng(0), rows // ROWS_A_PATIENT
    ids = pa.array([f"P{number:08}" for number in range(patients)])
    starts = np.datetime64("2022-01-01", "us") + random.integers(700, size=patients).astype("timedelta64[D]")
    operations = pa.table({"operation_id": ids, "patient_id": ids, "operation_time": starts})
    pq.write_table(operations, folder / "operations.parquet")
    names, units, means, deviations, _, _ = zip(*TESTS, strict=True)

    def part() -> pa.Table:
        size = min(rows, ROWS_A_PART)
        patient, test = random.integers(patients, size=size), random.integers(len(TESTS), size=size)
        values = pa.array(random.normal(np.take(means, test), np.take(deviations, test)).round(2))
        signs = pa.array(["", "<"]).take((random.random(size) < 0.02).astype(int))
        return pa.table(
            {
                "patient_id": ids.take(patient),
                "time": starts[patient] + random.integers(33 * 1440, size=size).astype("timedelta64[m]"),
                "name": pa.array(names).take(test),
                "value": pc.binary_join_element_wise(signs, values.cast(pa.string()), ""),
                "unit": pa.array(units).take(test),
            }
        )

    first = part()
    with pq.ParquetWriter(folder / "labs.parquet", first.schema) as writer:
        writer.write_table(first)
        for _ in range(rows // ROWS_A_PART - 1):
            writer.write_table(part())
    (folder / "study.yaml").write_text(STUDY)


def with_pandas(folder: Path) -> None:
    """The minimum, median and maximum alone, as an analyst would write it."""
    labs, operations = (pd.read_parquet(folder / f"{name}.parquet") for name in ("labs", "operations"))
    labs["group"] = labs["name"].map({test[0]: test[4] for test in TESTS})
    factors = labs["name"].map({test[0]: test[5] for test in TESTS})
    labs["number"] = pd.to_numeric(labs["value"].str.lstrip("<>")) * factors
    joined = labs.merge(operations, on="patient_id")
    day = (joined["time"].dt.normalize() - joined["operation_time"].dt.normalize()).dt.days
    grouped = joined[day.between(2, 30)].groupby(["operation_id", "group"])["number"]
    table = grouped.agg(["min", "median", "max"]).unstack()
    table.columns = [f"labs_{group}_{summary}" for summary, group in table.columns]
    table.to_parquet(folder / "pandas.parquet")


def measure(name: str, rows: int, *arguments: object) -> float:
    started = time.perf_counter()
    child = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{name} failed")
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    print(f"{name:<10} {rows:>12,} {seconds:>8.1f} {cpu:>8.1f} {usage.ru_maxrss / 1e6:>8.2f}", flush=True)
    return cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not used: the rows are generated")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--pandas", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.pandas:
        return with_pandas(options.pandas)
    print(f"{'':<10} {'rows':>12} {'wall s':>8} {'CPU s':>8} {'peak GB':>8}")
    for rows, compared in [(2_000_000, True)] if options.quick else [(10_000_000, True), (50_000_000, False)]:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write_inputs(folder, rows)
            command = ["-m", "chartsift", "features", folder / "study.yaml", "--out", folder / "out"]
            measure("chartsift", rows, *command)
            if compared:
                ours = measure("on 1 core", rows, *command, "--jobs", 1, "--overwrite")  # as pandas runs
                theirs = measure("pandas", rows, __file__, "--pandas", folder)
                expected = pd.read_parquet(folder / "pandas.parquet")
                found = pd.read_parquet(folder / "out" / "features.parquet").set_index("operation_id")
                np.testing.assert_allclose(found.loc[expected.index, expected.columns], expected)
                print(f"equal values; pandas takes {theirs / ours:.1f} times the CPU time of one core")


if __name__ == "__main__":
    main()

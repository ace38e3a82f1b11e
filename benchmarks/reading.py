"""Reads the same files into typed tables with chartsift and with pandas, side by side, in CPU seconds."""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from chartsift.tables import NOTES, Column, Layout, read_table, stream_table, write_table

LABS = Layout(
    "labs",
    (Column("patient_id", "id"), Column("time", "time"), Column("test"), Column("value", "number")),
)


def lab_events(count, random):
    minutes = random.integers(0, 3 * 365 * 24 * 60, count).astype("timedelta64[m]")
    return pd.DataFrame(
        {
            "patient_id": pd.Series(random.integers(0, count // 50, count)).astype(str).str.zfill(8),
            "time": (np.datetime64("2021-01-01") + minutes).astype("datetime64[us]"),
            "test": random.choice(["leucocytes", "C-reactive protein", "creatinine", "lactate"], count),
            "value": random.lognormal(2, 1, count).round(2),
        }
    )


def notes_table(count, random):
    words = np.array(["the", "wound", "is", "clean,", "dry.", "no", "fever", "plan:\n", "38°C", '"stable"'])
    lines = [" ".join(random.choice(words, 60)) for _ in range(1000)]
    table = lab_events(count, random).rename(columns={"time": "note_time"})[["patient_id", "note_time"]]
    texts = [" ".join(lines[n] for n in chosen) for chosen in random.integers(0, 1000, (count, 9))]
    return table.assign(note_id=[f"N{n}" for n in range(count)], text=texts)


def cases(folder, rows):
    """Each file, its layout, and the pandas call of someone who knows all about the file."""
    random = np.random.default_rng(0)
    labs, notes = lab_events(rows, random), notes_table(rows // 50, random)
    typed = {"dtype": {"patient_id": str}, "parse_dates": ["time"]}
    labs.to_csv(folder / "labs.csv", index=False)
    yield "labs.csv", LABS, lambda path: pd.read_csv(path, **typed)
    local = {"sep": ";", "decimal": ",", "date_format": "%d.%m.%Y %H:%M", "encoding": "cp1252"}
    labs.to_csv(folder / "labs-european.csv", index=False, **local)
    yield "labs-european.csv", LABS, lambda path: pd.read_csv(path, **typed, **local)
    write_table(labs, folder / "labs.parquet")
    yield "labs.parquet", LABS, pd.read_parquet
    write_table(labs[: rows // 50], folder / "labs.xlsx")
    yield "labs.xlsx", LABS, lambda path: pd.read_excel(path, engine="calamine", **typed)
    notes.to_csv(folder / "notes.csv", index=False)
    yield "notes.csv", NOTES, lambda path: pd.read_csv(path, **typed | {"parse_dates": ["note_time"]})
    notes.to_json(folder / "notes.jsonl", orient="records", lines=True, date_format="iso")
    yield "notes.jsonl", NOTES, lambda path: pd.read_json(path, lines=True, dtype=typed["dtype"])
    wide = pd.DataFrame(random.normal(size=(rows // 100, 200)).round(3)).add_prefix("x")
    wide.to_csv(folder / "features.csv", index=False)
    yield "features.csv", None, pd.read_csv


def best_of_three(read, *arguments):
    times = []
    for _ in range(3):
        started = time.process_time()
        table = read(*arguments)
        times.append(time.process_time() - started)
    return min(times), table


def stream_events(folder, copies):
    (folder / "many").mkdir()
    for copy in range(copies):
        (folder / "many" / f"{copy}.csv").symlink_to(folder / "labs.csv")
    started, held, count, peak = time.process_time(), pa.total_allocated_bytes(), 0, 0
    for batch in stream_table(folder / "many", LABS):
        count, peak = count + len(batch), max(peak, pa.total_allocated_bytes() - held)
    seconds = time.process_time() - started
    print(f"Streamed {count:,} rows of CSV in {seconds:.1f} s, holding {peak / 1e6:.0f} MB.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not needed: the tables are generated")
    parser.add_argument("--quick", action="store_true")
    rows = 200_000 if parser.parse_args().quick else 1_000_000
    print(f"{'file':<20}{'rows':>10}{'MB':>6}{'pandas':>8}{'chartsift':>11}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        for name, layout, with_pandas in cases(Path(folder), rows):
            path = Path(folder, name)
            theirs, expected = best_of_three(with_pandas, path)
            ours, table = best_of_three(read_table, path, layout)
            pd.testing.assert_frame_equal(table, expected, check_dtype=False, check_like=True)
            size = path.stat().st_size / 1e6
            print(f"{name:<20}{len(table):>10,}{size:>6.0f}{theirs:>8.2f}{ours:>11.2f}{theirs / ours:>7.1f}")
        stream_events(Path(folder), copies=5 if rows < 1_000_000 else 50)


if __name__ == "__main__":
    main()

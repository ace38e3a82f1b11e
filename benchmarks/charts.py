"""Scores the verdict for each operation on whole charts, with the `ssi-nhsn` pack and default settings.

A hospital is a folder with notes.csv.gz, operations.csv, truth.csv and tables of events. The ones beside this
script are fictional, and were written and labelled by a model that did not see the rules. Those in
`cases/hospitals/held-out` were scored once and their errors never read. To keep that true, do not read them:
move a hospital to `cases/hospitals/read` first, and have a new one written.
"""

import argparse
from pathlib import Path

import pandas as pd
from sklearn.metrics import roc_auc_score

import chartsift

HOSPITALS = Path(__file__).parent / "cases" / "hospitals"
TABLES = ("cultures", "drugs", "imaging", "encounters")
BY_NAME = ["operation_id", "patient_id", "operation_time", "procedure"]
RULES = "ssi-nhsn"


def read(path):
    return pd.read_csv(path, dtype=str)


def with_tables(folder):
    tables = {name: folder / f"{name}.csv" for name in TABLES}
    return chartsift.run(folder / "notes.csv.gz", RULES, folder / "operations.csv", tables=tables).episodes


def notes_alone(folder):
    return chartsift.run(folder / "notes.csv.gz", RULES, read(folder / "operations.csv")[BY_NAME]).episodes


def patients_alone(folder):
    """With one patient in each run, no template can be learned."""
    notes, pack = read(folder / "notes.csv.gz"), chartsift.load_pack(RULES)
    patients = read(folder / "operations.csv")[BY_NAME].groupby("patient_id")
    return pd.concat(
        chartsift.run(notes[notes["patient_id"] == own], pack, rows).episodes for own, rows in patients
    )


RUNS = {"Notes and tables": with_tables, "Notes alone": notes_alone, "Each patient alone": patients_alone}


def score(episodes, folder):
    """Counts of operations. Depth and onset count as right only among the SSIs that were found.

    Where the truth has no dates, the count of right onsets is left empty.
    """
    both = read(folder / "truth.csv").merge(
        episodes.astype({"operation_id": str}), on="operation_id", suffixes=("_true", ""), validate="1:1"
    )
    is_ssi, is_flagged = both["label_true"] == "1", both["label"].isin(["positive", "probable"])
    found = both[is_ssi & is_flagged]
    onset_right = None
    if "onset_true" in found:
        onset_right = (found["onset"] - pd.to_datetime(found["onset_true"])).dt.days.abs().le(3).sum()
    return {
        "ssis": is_ssi.sum(),
        "found": len(found),
        "others": (~is_ssi).sum(),
        "others_flagged": (~is_ssi & is_flagged).sum(),
        "depth_right": (found["depth"] == found["depth_true"]).sum(),
        "onset_right": onset_right,
        "auroc": round(roc_auc_score(is_ssi, both["score"]), 3),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hospitals", nargs="*", type=Path, help="folders; by default the held-out ones")
    parser.add_argument("--data", type=Path, help="makes no difference")
    parser.add_argument("--quick", action="store_true", help="only with notes and tables")
    arguments = parser.parse_args()
    if not (folders := arguments.hospitals or sorted(HOSPITALS.glob("held-out/*/"))):
        parser.error(f"{HOSPITALS / 'held-out'} has no hospitals, so name the folders to score")
    rows = [
        {"hospital": folder.name, "run": name, **score(run(folder), folder)}
        for folder in folders
        for name, run in list(RUNS.items())[: 1 if arguments.quick else None]
    ]
    print(pd.DataFrame(rows).astype({"onset_right": "Int64"}).to_string(index=False))


if __name__ == "__main__":
    main()

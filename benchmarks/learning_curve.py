"""How well the workbench ranks unread operations after 0, 25 and 50 reviews, with `chartsift train RUN`.

Each hospital is a folder with notes.csv.gz, operations.csv, truth.csv and any tables of events. In each
draw a quarter of its patients is set aside. The reviews are taken from the rest, with the truth as the
decisions, and the order is scored on those that were set aside.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from datetime import date
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score

from chartsift.ml.harness.folds import patient_folds
from chartsift.runs.folder import open_run
from chartsift.surveillance.audit import audit_of, open_audit
from chartsift.surveillance.review.casebook import Casebook
from chartsift.surveillance.review.learned_order import operation_signs
from chartsift.surveillance.review.lessons import learn_order

REVIEWS, PARTS = (25, 50), 4
TABLES = ("cultures", "drugs", "imaging", "encounters")
# A site that counts only the deeper infections disagrees with the pack, so it has something to teach.
TRUTHS = {
    "every SSI": lambda truth: truth["label"] == 1,
    "deep or organ/space": lambda truth: truth["depth"].isin(["deep", "organ_space"]),
}


def casebook_of(hospital: Path, out: Path) -> Casebook:
    tables = [
        f"--table={name}={hospital / name}.csv" for name in TABLES if (hospital / f"{name}.csv").exists()
    ]
    command = [sys.executable, "-m", "chartsift", "run", str(hospital / "notes.csv.gz"), "--rules=ssi-nhsn"]
    command += [f"--operations={hospital / 'operations.csv'}", *tables, f"--out={out}", "--jobs=1"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return Casebook(open_run(out))


def from_the_top(pool: pd.DataFrame, reviews: int, seed: int) -> pd.DataFrame:
    return pool.sample(frac=1, random_state=seed).nlargest(reviews, "score")


def with_an_audit(pool: pd.DataFrame, reviews: int, seed: int) -> pd.DataFrame:
    """Flagged operations from the top, for up to two thirds of the reviews, and then an audit sample."""
    top = from_the_top(pool[pool["flagged"]], 2 * reviews // 3, seed)["operation_id"]
    unread = pool.drop(columns=["draw", "band", "turn", "place"]).assign(eligible=True, label=np.nan)
    audit = audit_of(unread, None, []).enlarged(reviews - len(top), seed, date.today())
    rows = audit.operations
    rows["label"] = rows["truth"].where(rows["operation_id"].isin(top) | rows["place"].notna())
    weights = audit.weights()
    is_whole = np.isclose(weights.sum(), len(rows))  # as for `weighted_labels`
    return rows.assign(sample_weight=weights if is_whole else np.nan).dropna(subset="label")


def trials(casebook: Casebook, truth: pd.Series, rounds: int) -> Iterator[dict]:
    ids, found = casebook.verdicts["operation_id"], operation_signs(casebook)
    rows = open_audit(casebook).operations
    rows = rows.assign(truth=rows["operation_id"].map(truth).astype(float)).dropna(subset="truth")
    for seed in range(rounds):
        for pool, aside in patient_folds(rows["patient_id"], rows["truth"].to_numpy(), PARTS, seed):
            test = rows.iloc[aside]
            for read, reviews in product((from_the_top, with_an_audit), REVIEWS):
                labels = read(rows.iloc[pool], reviews, seed)
                learned = learn_order(casebook, seed, labels.assign(label=labels["truth"])).learned
                fitted = pd.Series(learned.scores(found), ids)[test["operation_id"]].round(6)
                orders = {"pack": test["score"], "ungated": fitted if learned.corrections else test["score"]}
                orders["workbench"] = orders["ungated" if learned.is_better else "pack"]
                trial = {
                    "read": read.__name__.replace("_", " "),
                    "reviews": reviews,
                    "used": learned.is_better,
                }
                for name, scores in orders.items():
                    trial[f"AP {name}"] = average_precision_score(test["truth"], scores)
                    trial[f"AUROC {name}"] = roc_auc_score(test["truth"], scores)
                yield trial


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hospitals", nargs="*", type=Path, help="Folders, beside those in DATA/charts.")
    parser.add_argument("--data", type=Path)
    parser.add_argument("--quick", action="store_true")
    given = parser.parse_args()
    shared = sorted(path.parent for path in given.data.glob("charts/*/truth.csv")) if given.data else []
    if not (hospitals := [*shared, *given.hospitals]):
        return print("Skipped: give --data, or the folders of some hospitals.")
    results = []
    for hospital in hospitals:
        with tempfile.TemporaryDirectory() as scratch:
            casebook = casebook_of(hospital, Path(scratch) / "run")
            truth = pd.read_csv(hospital / "truth.csv", dtype={"operation_id": str}, index_col="operation_id")
            for name, counts in TRUTHS.items():
                own = trials(casebook, counts(truth), 1 if given.quick else 2)
                results += [trial | {"truth": name, "hospital": hospital.name} for trial in own]
        print(f"{hospital.name}: {len(truth)} operations, {truth['label'].sum()} with an SSI", flush=True)
    table = pd.DataFrame(results)
    table["AP gain"] = table["AP workbench"] - table["AP pack"]
    keys = ["truth", "read", "reviews"]
    by_hospital = table.groupby([*keys, "hospital"], sort=False).mean()
    summary = by_hospital.groupby(keys, sort=False).mean()
    summary["worst hospital"] = by_hospital["AP gain"].groupby(keys).min()
    print("The pack's figures are those after 0 reviews. Ungated is the fit, whether or not it was used.")
    print(summary.round(3).to_string())
    print(by_hospital["AP gain"].unstack("hospital").round(3).to_string())


if __name__ == "__main__":
    main()

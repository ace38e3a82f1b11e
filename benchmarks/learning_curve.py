"""How well the workbench ranks unread operations after 0, 25 and 50 reviews, with `chartsift train RUN`.

It reads the hospitals in DATA/charts, and five of those in cases/hospitals/read. Each is a folder with
notes.csv.gz, operations.csv, truth.csv and any tables of events. Each quarter of its patients is set aside in
turn. The reviews are taken from the rest, with the truth as the decisions, and the order is scored on those
that were set aside.
"""

import argparse
import io
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from datetime import date
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score

from chartsift.cli import app
from chartsift.ml.harness.folds import patient_folds
from chartsift.runs.folder import open_run
from chartsift.surveillance.audit import audit_of, open_audit
from chartsift.surveillance.review.casebook import Casebook
from chartsift.surveillance.review.learned_order import operation_signs
from chartsift.surveillance.review.lessons import learn_order

READ = Path(__file__).parent / "cases" / "hospitals" / "read"
HOSPITALS = ("australian", "english", "indian", "us-county", "us-veterans")
REVIEWS, PARTS, SEED = (25, 50), 4, 0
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
    command = ["run", str(hospital / "notes.csv.gz"), "--rules=ssi-nhsn", *tables]
    command += [f"--operations={hospital / 'operations.csv'}", f"--out={out}", "--jobs=1"]
    with redirect_stdout(io.StringIO()):
        try:
            app.main(command)  # in this process, so that the pack is loaded once for all hospitals
        except SystemExit as ended:
            if ended.code:
                raise
    return Casebook(open_run(out))


def from_the_top(pool: pd.DataFrame, reviews: int) -> pd.DataFrame:
    return pool.sample(frac=1, random_state=SEED).nlargest(reviews, "score")


def with_an_audit(pool: pd.DataFrame, reviews: int) -> pd.DataFrame:
    """Flagged operations from the top, for up to two thirds of the reviews, and then an audit sample."""
    top = from_the_top(pool[pool["flagged"]], 2 * reviews // 3)["operation_id"]
    unread = pool.drop(columns=["draw", "band", "turn", "place"]).assign(eligible=True, label=np.nan)
    audit = audit_of(unread, None, []).enlarged(reviews - len(top), SEED, date.today())
    rows = audit.operations
    rows["label"] = rows["truth"].where(rows["operation_id"].isin(top) | rows["place"].notna())
    weights = audit.weights()
    is_whole = np.isclose(weights.sum(), len(rows))  # as for `weighted_labels`
    return rows.assign(sample_weight=weights if is_whole else np.nan).dropna(subset="label")


def trials(casebook: Casebook, truth: pd.Series) -> Iterator[dict]:
    ids, found = casebook.verdicts["operation_id"], operation_signs(casebook)
    rows = open_audit(casebook).operations
    rows = rows.assign(truth=rows["operation_id"].map(truth).astype(float)).dropna(subset="truth")
    for pool, aside in patient_folds(rows["patient_id"], rows["truth"].to_numpy(), PARTS, SEED):
        test = rows.iloc[aside]
        for read, reviews in product((from_the_top, with_an_audit), REVIEWS):
            labels = read(rows.iloc[pool], reviews)
            learned = learn_order(casebook, SEED, labels.assign(label=labels["truth"])).learned
            fitted = pd.Series(learned.scores(found), ids)[test["operation_id"]].round(6)
            orders = {"pack": test["score"], "ungated": fitted if learned.corrections else test["score"]}
            orders["workbench"] = orders["ungated" if learned.is_better else "pack"]
            trial = {"read": read.__name__.replace("_", " "), "reviews": reviews, "used": learned.is_better}
            for name, scores in orders.items():
                trial[f"AP {name}"] = average_precision_score(test["truth"], scores)
                trial[f"AUROC {name}"] = roc_auc_score(test["truth"], scores)
            yield trial


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hospitals", nargs="*", type=Path, help="Folders, in place of the five.")
    parser.add_argument("--data", type=Path)
    parser.add_argument("--quick", action="store_true", help="Only the first hospital.")
    given = parser.parse_args()
    shared = sorted(path.parent for path in given.data.glob("charts/*/truth.csv")) if given.data else []
    hospitals = [*shared, *(given.hospitals or (READ / name for name in HOSPITALS))]
    results = []
    for hospital in hospitals[: 1 if given.quick else None]:
        with tempfile.TemporaryDirectory() as scratch:
            casebook = casebook_of(hospital, Path(scratch) / "run")
            truth = pd.read_csv(hospital / "truth.csv", dtype={"operation_id": str}, index_col="operation_id")
            for name, counts in TRUTHS.items():
                own = trials(casebook, counts(truth))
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
    losses = table["AP gain"][table["AP gain"] < -1e-9]
    print(f"The workbench's order was worse than the pack's in {len(losses)} of {len(table)} trials.")
    print(*(f"  by {-loss:.3f}" for loss in losses), sep="\n")


if __name__ == "__main__":
    main()

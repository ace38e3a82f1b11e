"""Saves a small model of each kind that scikit-learn fits, or checks that saved ones score as they did.

CI runs `save FOLDER` under one release of scikit-learn and `check FOLDER` under another. The models in
format-2/ were saved in this way. They stand for what users have stored, so they are never written again.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import sklearn

import chartsift
from chartsift import Dataset, Feature

GRIDS = {
    "boosting": {"max_depth": 3, "max_iter": 5},
    "logistic": {"C": 1},
    "majority": {},
    "naive_bayes": {"alpha": 1},
    "random_forest": {"n_estimators": 4, "min_samples_leaf": 5},
    "rbf_svm": {"C": 1, "gamma": "scale"},
    "ridge": {"alpha": 1},
    "svm": {"C": 1},
    "tree_boosting": {"max_depth": 2, "n_estimators": 5},
}
PROTOCOL = {"outer_folds": 2, "inner_folds": 2, "bootstrap": 0}


def made_up_operations(rows, seed):
    random = np.random.default_rng(seed)
    ssi = random.random(rows) < 0.4
    table = pd.DataFrame({"operation_id": [f"op{n}" for n in range(rows)], "ssi": ssi})
    table["crp"] = np.where(random.random(rows) < 0.1, np.nan, random.normal(50 + 15 * ssi, 10).round(1))
    table["ward"] = random.choice(["North", "South"], rows)
    table["note"] = np.where(ssi ^ (random.random(rows) < 0.2), "Pus from the wound.", "The wound is dry.")
    table["note"] += [f" Bed {'x' * (2 + n % 30)}." for n in range(rows)]
    return table


def save(folder):
    folder.mkdir(parents=True)
    made_up_operations(10, 1).drop(columns="ssi").to_csv(folder / "new.csv", index=False)
    table = made_up_operations(120, 0).rename(columns={"operation_id": "episode_id", "ssi": "label"})
    features = [Feature("crp"), Feature("ward", "category"), Feature("note", "text")]
    sets = {"words": ["note"], "all": ["crp", "ward", "note"]}
    dataset = Dataset(table.assign(patient_id=table["episode_id"]), features, sets)
    for kind, grid in GRIDS.items():
        spec = {"name": kind, "grid": grid, "feature_sets": "words" if kind == "naive_bayes" else "all"}
        model = chartsift.train(dataset, models=[spec], protocol=PROTOCOL, jobs=1)
        model.save(folder / kind)
        model.predict(folder / "new.csv").to_csv(folder / f"{kind}.csv", index=False)


def check(folder, kind):
    scored = chartsift.load_model(folder / kind).predict(folder / "new.csv")
    expected = pd.read_csv(folder / f"{kind}.csv", keep_default_na=False)
    pd.testing.assert_frame_equal(scored[expected.columns], expected, check_dtype=False, rtol=0, atol=1e-9)


if __name__ == "__main__":
    action, folder = sys.argv[1], Path(sys.argv[2])
    if action == "save":
        save(folder)
    else:
        saved = json.loads((folder / "svm" / "model.json").read_bytes())["versions"]["scikit-learn"]
        assert saved.split(".")[:2] != sklearn.__version__.split(".")[:2], "the two releases are the same"
        for kind in GRIDS:
            check(folder, kind)
        print(
            f"{len(GRIDS)} models saved under scikit-learn {saved} score alike under {sklearn.__version__}."
        )

"""Wrote the runs, models and expected results in format-1/, from the files in format-1/site.

It ran once, with chartsift 0.1.0 and the deep extra, and works with no other release. It is kept to show
where the files come from. They stand for what users have stored, so they are never written again.
"""

import shutil
from contextlib import chdir
from itertools import count
from pathlib import Path

import pandas as pd

import chartsift
from chartsift.cli.app import main
from chartsift.nlp.corpus.run_folder import open_run
from chartsift.surveillance.review.opening import Sources
from chartsift.synthetic.demos import biomarker, bloodstream, fungal, hai, sepsis, ssi
from chartsift.synthetic.ward import encoder
from chartsift.workbench.app import create_app

STORED = Path(__file__).resolve().with_name("format-1")
HOME = Path("/tmp/format-1")  # runs and models record where their inputs were; the tests replace this
DECISIONS = [
    ("op1", "001", "Ada", {"ssi": "no"}),
    ("op1", "001", "Bo", {"ssi": "yes", "depth": "superficial", "onset": "2024-01-14", "replaces": 1}),
    ("op3", "003", "Ada", {"ssi": "no", "comment": "The line, not the wound: 38.5 °C."}),
    ("op4", "004", "Ada", {"ssi": "yes", "depth": "organ_space", "patos": "on"}),
    ("op5", "005", "Bo", {"ssi": "undecided", "comment": "Ask the surgeon."}),
]
PROTOCOL = {"outer_folds": 2, "inner_folds": 2, "bootstrap": 0, "holdout": None, "select": "all"}
NETWORK = {"trials": 1, "steps": 3, "hidden": 4, "epochs": 3, "learning_rate": 0.02, "dropout": 0.1}
# Each model's study, its feature set and its grid. Between them they use every encoder.
MODELS = {
    "logistic": ("ssi", "ALL", {"C": 0.01}),
    "majority": ("table", "all columns", {}),
    "naive_bayes": ("table", "text and context", {"alpha": 1}),
    "tree_boosting": ("table", "all columns", {"max_depth": 2, "n_estimators": 5}),
    "random_forest": ("biomarker", "ALL", {"n_estimators": 4, "min_samples_leaf": 5}),
    "svm": ("fungal", "ALL", {"C": 1}),
    "rbf_svm": ("hai", "SS-TFIDF 1000", {"C": 1, "gamma": 1.0}),
    "two_step": ("hai", "ALL", {"C": 1}),
    "ridge": ("sepsis", "ALL", {"alpha": 10}),
    "boosting": ("bloodstream-plain", "ALL", {"max_depth": 2, "max_iter": 8}),
    "bilstm": ("bloodstream", "ALL", NETWORK),
}
# Each study's generator, its sizes for training and for new data, and what is laid over its study file.
STUDIES = {
    "ssi": (ssi, 300, 4, "feature_sets: {ALL: [ND NM, lab_trend, vital_trend, restart, verdict]}"),
    "biomarker": (biomarker, 60, 2, "feature_sets: {ALL: [patient, labs, vitals, drugs]}"),
    "fungal": (fungal, 60, 4, "feature_sets: {ALL: [report]}"),
    "hai": (hai, 30, 3, "features: {record: {size: 20}}\nfeature_sets: {ALL: [record, mentions, onset]}"),
    "sepsis": (
        sepsis,
        150,
        3,
        "features: {words: {size: 3}, negation: {size: 3}}\nfeature_sets: {ALL: [BOTH, negation]}",
    ),
    "bloodstream-plain": (
        bloodstream,
        60,
        2,
        "features: {embeddings: remove, pairs: {kind: text, encoder: word_pairs}}\n"
        "feature_sets: {ALL: [STRUCTURED, tfidf, pairs], EMBEDDINGS: remove, "
        "STRUCTURED + EMBEDDINGS: remove}",
    ),
    "bloodstream": (bloodstream, 60, 2, "feature_sets: {ALL: [patient, vitals, embeddings]}"),
}


def cli(*arguments):
    try:
        main(list(arguments))
    except SystemExit as stop:
        assert not stop.code


def write_run(name, *options):
    cli("run", "notes.csv", "--operations=operations.csv", "--column=text=body", f"--out={name}", *options)
    for operation, patient, reviewer, form in DECISIONS:
        app, guard = create_app(Sources(Path(name)), None, reviewer)
        client = app.test_client()
        client.get("/try", query_string={"token": guard.token})
        form = form | {"patient_id": patient}
        saved = client.post(f"/operation?id={operation}", data=form, headers={"Origin": "http://localhost"})
        assert saved.status_code == 303
    expected = STORED / "expected" / name
    expected.mkdir(parents=True)
    cli("workbench", name, f"--export={expected / 'labels.csv'}")
    cli("rates", name, f"--out={name}-rates")
    for table in ("line_list", "rates", "weekly_counts"):
        shutil.copy(f"{name}-rates/{table}.csv", expected)
    for table in ("mentions", "documents", "episodes"):
        open_run(name).table(table).to_csv(expected / f"{table}.csv", index=False)
    shutil.copytree(name, STORED / "site" / name)


def write_cohort(generator, folder, seed, size):
    folder.mkdir(parents=True)
    if generator is ssi:
        ssi.PATIENTS = size
        ssi.write(folder, seed)
    else:
        generator.write(folder, seed, size)


def write_study(name):
    generator, size, new_size, changes = STUDIES[name]
    write_cohort(generator, HOME / "new" / name, 0, size)
    (HOME / "new" / name / "small.yaml").write_text(f"extends: study.yaml\n{changes}\n")
    for seed in count(1):  # until the few new patients have a row in every table
        write_cohort(generator, unseen := HOME / "unseen" / f"{name}-{seed}", seed, new_size)
        if len(list(unseen.glob("data/*"))) == len(list(HOME.glob(f"new/{name}/data/*"))):
            break
    shutil.copytree(unseen / "data", STORED / "new" / name)
    if name == "bloodstream":
        shutil.copytree(HOME / "new" / name / "encoder", STORED / "new" / name / "encoder")


def write_table():
    rows = pd.DataFrame({"operation_id": [f"op{n}" for n in range(66)]})
    rows["label"] = (rows.index % 3 == 0).astype(int)
    rows["crp"] = (rows.index * 37 % 50 + 25 * rows["label"]).where(rows.index % 9 > 0)
    rows["ward"] = [("North", "South", "East", "North")[n % 4] for n in rows.index]
    texts = ("Pus from the wound. No pain.", "No pus. The wound is dry.", "Pain, but no fever.")
    rows["note"] = [texts[(n + (n % 7 == 0)) % 3] for n in rows.index]
    (STORED / "new").mkdir()
    rows[60:].drop(columns="label").to_csv(STORED / "new" / "table.csv", index=False)
    rows[:60].to_csv(HOME / "table.csv", index=False)


def write_model(kind, study, feature_set, grid):
    source, new, columns = HOME / "new" / study / "small.yaml", STORED / "new" / study, {}
    if study == "table":
        source, new = HOME / "table.csv", STORED / "new" / "table.csv"
        columns = {"text": "note", "rules": "ssi"} if "text" in feature_set else {"ignore": "note"}
    models = [{"name": kind, "grid": grid, "feature_sets": [feature_set]}]
    chartsift.train(source, models=models, protocol=PROTOCOL, jobs=1, **columns).save(
        STORED / "models" / kind
    )
    scored = chartsift.load_model(STORED / "models" / kind).predict(new, jobs=1)
    scored.to_csv(STORED / "expected" / f"{kind}.csv", index=False)


if __name__ == "__main__":
    shutil.copytree(STORED / "site", HOME / "site")
    with chdir(HOME / "site"):
        write_run("parquet-run", "--rules=site.yaml")
        write_run("csv-run", "--format=csv")
        chartsift.features("study.yaml").to_csv(STORED / "expected" / "features.csv", index=False)
    encoder.SIZES.update(hidden_size=4, intermediate_size=4)
    write_table()
    for name in STUDIES:
        write_study(name)
    for kind, choices in MODELS.items():
        write_model(kind, *choices)

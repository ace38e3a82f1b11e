"""Text classification: accuracy on real chest X-ray reports, and the tuned grids against GridSearchCV."""

import argparse
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

from chartsift.ml.api import evaluate
from chartsift.ml.dataset import Feature
from chartsift.ml.encoders.text import WORD
from chartsift.ml.harness.folds import Splitter
from chartsift.ml.harness.grid_search import Contender, tune
from chartsift.ml.harness.matrices import Encoded, Sample
from chartsift.ml.models import find_model
from chartsift.ml.protocol import ModelSpec, Protocol
from chartsift.runs.corpus import run

PAPER = Protocol(outer_folds=10, select=["all"], downsample=None)
PARTS = ("accuracy", "rbf_svm", "tree_boosting")
RECORDS = 213  # as in the paper
SETTINGS = {"column": "record", "language": "english", "size": 1000, "terms": []}
COUNTS = Feature("record_tf", "text", "record", encoder="terms", settings=SETTINGS, column="record")


def timed(work):
    started = time.process_time()
    return work(), time.process_time() - started


def abnormal(reports):
    plain = make_pipeline(TfidfVectorizer(sublinear_tf=True), LinearSVC())
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    theirs = cross_val_score(plain, reports["text"], reports["abnormal"], cv=folds, scoring="roc_auc").mean()
    ours = evaluate(reports[["text", "abnormal"]], "abnormal", text="text", jobs=1)
    print(f"Abnormal or not, {len(reports):,} reports: AUROC (TF-IDF with LinearSVC: {theirs:.3f})")
    print(ours.metrics[["model", "feature_set", "auroc"]].round(3).to_string(index=False))


def pneumonia(reports):
    labels = reports["mesh"].str.contains("Pneumonia")
    documents = run(reports[["note_id", "text"]], rules="hai", jobs=1).documents.query("topic == 'pneumonia'")
    verdicts = reports["note_id"].map(documents.set_index("note_id")["label"])
    levels = verdicts.map({"negative": 0, "probable": 1, "positive": 2})
    rows = [
        {
            "classifier": name,
            "sensitivity": called[labels].mean(),
            "ppv": labels[called].mean(),
            "auroc": roc_auc_score(labels, levels),
            "auprc": average_precision_score(labels, levels),
        }
        for name, called in (("hai pack, positive", levels == 2), ("hai pack, or probable", levels >= 1))
    ]
    table = reports[["text"]].assign(label=labels)
    for rules, sets in (("core", ["text", "text and context"]), ("hai", ["text and context"])):
        metrics = evaluate(table, text="text", rules=rules, models="svm", feature_sets=sets, jobs=1).metrics
        names = metrics["feature_set"].replace({"text and context": f"text and context ({rules})"})
        rows += metrics.assign(classifier="SVM, " + names).to_dict("records")
    print(f"\nPneumonia, {labels.sum()} positives")
    shown = ["classifier", "sensitivity", "ppv", "auroc", "auprc", "auprc_low", "auprc_high"]
    print(pd.DataFrame(rows)[shown].round(3).to_string(index=False, na_rep=""))


def records_from(notes):
    """Real clinical words; the label, whether infection is named, only gives the search a target."""
    records = notes["text"].head(2 * RECORDS).groupby(np.arange(2 * RECORDS) // 2).agg("\n".join)
    labels = records.str.contains("infect|antibiotic|fever", case=False).astype(int)
    flipped = np.random.default_rng(0).random(RECORDS) < 0.15
    return pd.DataFrame({"patient_id": np.arange(RECORDS), "label": labels ^ flipped, "record": records})


def ready_matrices(sample, split):
    """Each inner fold's matrices, stacked, so that GridSearchCV gets the same numbers with no text work."""
    values, labels, folds = [], [], []
    for train, test in split.inner:
        fitted = Encoded.fit(sample[train], PAPER)
        unseen = Encoded.apply(fitted.encoders, sample[test])
        folds.append(np.split(sum(map(len, labels)) + np.arange(len(train) + len(test)), [len(train)]))
        values += [own.blocks[0].toarray() for own in (fitted, unseen)]
        labels += [sample.labels[train], sample.labels[test]]
    return np.vstack(values), np.concatenate(labels), folds


def plain_search(estimator, grid, data, labels, folds):
    search = GridSearchCV(estimator, grid, scoring="f1", cv=folds, refit=False)
    seconds = timed(lambda: search.fit(data, labels))[1]
    return {key.removeprefix("model__"): value for key, value in search.best_params_.items()}, seconds


def compare_grid(table, kind, changes):
    model, episodes = find_model(kind), table.drop(columns="record")
    grid, split = model.grid | changes, Splitter(episodes, PAPER).outer_splits()[0]
    entry = Contender(ModelSpec(name=kind, kind=kind, grid=grid), "", [COUNTS.name])
    sample, splitting = timed(lambda: Sample.of(table, episodes, [[COUNTS]]))
    [[(ours, _)]], tuning = timed(lambda: tune(sample, [split], [entry], PAPER, jobs=1))
    # GridSearchCV is not asked to refit, so neither is our refit counted.
    refitting = timed(
        lambda: model.fit(ours.candidate, Encoded.fit(sample[split.train], PAPER).rows(ours.columns), 0)
    )[1]
    seconds = splitting + tuning - refitting

    plain = {"ready matrices": plain_search(model.build(0), grid, *ready_matrices(sample, split))}
    if kind == "rbf_svm":  # for boosting, the work on text is small beside that on trees
        words = CountVectorizer(max_features=1000, token_pattern=WORD.pattern)
        pipeline = Pipeline([("words", words), ("model", model.build(0))])
        named = {f"model__{key}": choices for key, choices in grid.items()}
        plain["text"] = plain_search(pipeline, named, table["record"], table["label"], split.inner)
    for start, (chosen, theirs) in plain.items():
        print(
            f"{model.title:23} ours {seconds:6.1f}   GridSearchCV from {start:14} {theirs:6.1f}   "
            f"{theirs / seconds:5.1f}x   same choice: {chosen == ours.candidate}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--quick", action="store_true", help="a third of the reports, and smaller grids")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    reports = pd.read_csv(arguments.data / "radiology" / "chest-xray-reports.csv")
    reports = reports.iloc[:: 3 if arguments.quick else 1].reset_index(drop=True)
    if "accuracy" in arguments.parts:
        abnormal(reports)
        pneumonia(reports)
    table = records_from(pd.read_json(arguments.data / "mtsamples" / "notes.jsonl", lines=True))
    print(f"\nThe paper's grids on one outer fold of {RECORDS} records, CPU seconds")
    for kind, fewer in (
        ("rbf_svm", {"C": [1, 10]}),
        ("tree_boosting", {"n_estimators": [1, 3, 5, 10, 25, 50]}),
    ):
        if kind in arguments.parts:
            compare_grid(table, kind, fewer if arguments.quick else {})


if __name__ == "__main__":
    main()

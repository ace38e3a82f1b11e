"""Classifies complaints with Naive Bayes, trained and tested on a site's own labels: a model a syndrome."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from chartsift.errors import ChartsiftError
from chartsift.ml.dataset import Dataset, Feature
from chartsift.ml.evaluation import evaluate_dataset
from chartsift.ml.final_model import fit_best
from chartsift.ml.harness.matrices import Sample
from chartsift.ml.predictor import Predictor
from chartsift.surveillance.syndromic.complaints import TEXT, Syndrome
from chartsift.surveillance.syndromic.terms import TermCounts
from chartsift.tables import Column, Layout, ReadOptions, read_table
from chartsift.tables.layout import PATIENT_ALIASES
from chartsift.tables.origin import name_of
from chartsift.tables.values import FALSE, TRUE

MOST_TERMS = 30
MOST_SYNDROMES = 30
_FEATURE = Feature("text", "text", encoder="word_pairs")
# Counts need the natural share of each syndrome, so nothing is downsampled.
_PROTOCOL = {"select": "all", "downsample": None, "inner_folds": 3, "bootstrap": 200}
_NO_SYNDROME = {"", "other", "others", "none", "no_syndrome"}


class BayesClassifier:
    """`labels` are yes-or-no columns, one a syndrome; without them, a `syndrome` column names each row's."""

    method = "Naive Bayes, trained on your labels"

    def __init__(
        self,
        source: Any,
        labels: Sequence[str] = (),
        options: ReadOptions | None = None,
        jobs: int | None = None,
    ) -> None:
        table, syndromes = _read_labelled(source, labels, options)
        self.evaluations = {}
        for syndrome, label in syndromes.items():
            name = f"{syndrome} in {name_of(source)}"
            dataset = Dataset(
                table.assign(label=label),
                [_FEATURE],
                {"words": ["text"]},
                name=name,
                unit="complaint",
                outcome=syndrome,
            )
            self.evaluations[syndrome] = evaluate_dataset(dataset, ["naive_bayes"], _PROTOCOL, jobs)
        self._predictors = {
            name: fit_best(tested, jobs).predictor for name, tested in self.evaluations.items()
        }

    def classify(self, texts: pa.Array) -> dict[str, Syndrome]:
        table = pd.DataFrame({"text": texts.to_pylist()})
        sample = Sample.of(table, table[[]], [[_FEATURE]])
        return {name: _syndrome(predictor, sample) for name, predictor in self._predictors.items()}


def _syndrome(predictor: Predictor, sample: Sample) -> Syndrome:
    rows = predictor.rows(sample)
    present = predictor.verdicts(predictor.score(rows))["predicted"].to_numpy()
    # A syndrome's terms are the single words that are both common in it and rare outside it.
    without, within = predictor.estimator.feature_log_prob_
    encoder: Any = predictor.encoders[0]
    words = np.array(encoder.words, np.object_)[predictor.columns]
    telling = np.exp(within) * (within - without) * (within - without > np.log(5))
    ranked = np.argsort(-telling[: len(words)], kind="stable")
    chosen = [column for column in ranked if telling[column] > 0 and " " not in words[column]][:MOST_TERMS]
    held = sparse.csr_array(
        sparse.csr_array(rows.values)[:, chosen].multiply(present[:, None]), dtype=np.int32
    )
    held.eliminate_zeros()
    return Syndrome(present, TermCounts(words[chosen], held))


def _read_labelled(
    source: Any, labels: Sequence[str], options: ReadOptions | None
) -> tuple[pd.DataFrame, dict[str, pd.Series]]:
    named = Column("syndrome", required=True, aliases=("syndromes", "label", "labels", "category"))
    flags = [Column(label, "flag", required=True) for label in labels]
    patient = Column("patient_id", "id", aliases=PATIENT_ALIASES)
    given = read_table(source, Layout("labelled complaints", (TEXT, patient, *(flags or [named]))), options)
    syndromes = {_plain(label): given[label].astype("Int8") for label in labels} or _by_name(
        given["syndrome"]
    )
    if not 0 < len(syndromes) <= MOST_SYNDROMES:
        raise ChartsiftError(
            f'{name_of(source)}: "syndrome" should name from 1 to {MOST_SYNDROMES} syndromes, and names '
            f"{len(syndromes):,}; for a column of yes and no, add --label COLUMN"
        )
    rows = given.index.to_series().astype(str)
    patients = given["patient_id"].fillna("row " + rows) if "patient_id" in given else rows
    return pd.DataFrame({"episode_id": rows, "patient_id": patients, "text": given["text"]}), syndromes


def _by_name(cells: pd.Series) -> dict[str, pd.Series]:
    """An empty cell is unlabelled, not free of syndromes."""
    held = {cell: {_plain(name) for name in re.split(r"[;,|+]", cell)} for cell in cells.dropna().unique()}
    names = set().union(*held.values())
    if names <= {"", *TRUE, *FALSE}:
        return {}
    return {
        name: cells.map({cell: int(name in own) for cell, own in held.items()}).astype("Int8")
        for name in sorted(names - _NO_SYNDROME)
    }


def _plain(name: str) -> str:
    """Fit for a column and a folder, and the same however it is typed."""
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")

"""Finds rows that repeat one another, so that no model is tested on a copy of a row that it learned from."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from chartsift.ml.dataset import FOLD_GROUP, Dataset, Feature, is_blank
from chartsift.wording import counted

# Rows are also alike by chance, where there are only a few flags or a standard phrase. To keep all of those
# in one fold would hide from a model what it may fairly learn, so a common row counts as no copy.
COMMON_SHARE = 0.05
FEW_COPIES = 10
UNLIKELY = 0.5  # expected number of such rows, if the columns were independent
LONG_TEXT = 80  # characters; two people do not write the same by chance
LARGEST_GROUP = 0.25  # of the rows; a larger one leaves too little for the other folds


def _codes(column: pd.Series, feature: Feature) -> np.ndarray:
    """Number a column's values. Letter case and spacing make no difference."""
    if feature.kind in ("text", "category"):
        column = (
            column.astype("string").fillna("").str.lower().str.replace(r"\s+", " ", regex=True).str.strip()
        )
    return pd.factorize(column, use_na_sentinel=False)[0]


def _copies(table: pd.DataFrame, features: list[Feature]) -> pd.DataFrame:
    """List the rows that equal another in all these features.

    Each has its `row`, a `pattern` that its copies share, and whether it is too `unlikely` to be chance.
    """
    rows, patterns = np.arange(len(table)), np.zeros(len(table), dtype=np.int64)
    for feature in features:  # most rows are soon found to be unique, and are not looked at again
        codes = _codes(table[feature.source].iloc[rows], feature)
        patterns = pd.factorize(patterns * len(table) + codes)[0]
        repeated = np.bincount(patterns)[patterns] > 1
        rows, patterns = rows[repeated], patterns[repeated]
        if not len(rows):
            return pd.DataFrame({"row": rows, "pattern": patterns, "unlikely": False})

    distinct = np.ones(len(table), dtype=bool)
    distinct[rows[pd.Series(patterns).duplicated()]] = False
    expected, filled = np.full(len(rows), float(distinct.sum())), np.zeros(len(rows), dtype=bool)
    for feature in features:
        column = table[feature.source]
        codes = _codes(column, feature)
        expected *= np.bincount(codes, distinct)[codes[rows]] / distinct.sum()
        filled |= ~is_blank(column.iloc[rows])
        if feature.kind == "text":
            expected[column.iloc[rows].astype("string").fillna("").str.len().to_numpy() >= LONG_TEXT] = 0
    sizes, unlikely = np.bincount(patterns)[patterns], expected < UNLIKELY
    copied = filled & (sizes <= COMMON_SHARE * len(table)) & (unlikely | (sizes <= FEW_COPIES))
    return pd.DataFrame({"row": rows, "pattern": patterns, "unlikely": unlikely})[copied]


def _joined(patients: np.ndarray, copies: pd.DataFrame) -> np.ndarray:
    """Return a group for each row, such that a patient's rows share one, and so do a row's copies."""
    owners = pd.Series(patients[copies["row"]])
    firsts = owners.groupby([copies["by"].to_numpy(), copies["pattern"].to_numpy()]).transform("min")
    links = sparse.coo_matrix((np.ones(len(owners)), (owners, firsts)), (patients.max() + 1,) * 2)
    return connected_components(links, directed=False)[1][patients]


def with_copies_together(dataset: Dataset, features: list[Feature]) -> Dataset:
    """Return the dataset with a `FOLD_GROUP` column, if different patients' labelled rows are identical.

    Rows are identical if all their features are, or if they hold the same long text.
    """
    if "known_by" in dataset.table:  # prediction times of known patients, alike when little is known yet
        return dataset
    known = dataset.table["label"].notna().to_numpy()
    features = list({feature.source: feature for feature in features}.values())
    table = dataset.table if known.all() else dataset.table[known]
    if table.empty:
        return dataset
    found = [_copies(table, features)]
    if len(features) > 1:
        found += [_copies(table, [own]).query("unlikely") for own in features if own.kind == "text"]
    copies = pd.concat([own.assign(by=number) for number, own in enumerate(found)])
    patients = pd.factorize(table.get(FOLD_GROUP, table["patient_id"]), sort=True, use_na_sentinel=False)[0]
    limit = max(LARGEST_GROUP * len(table), np.bincount(patients).max())
    # Where patients have many rows, chance likenesses would chain them all into one group.
    if np.bincount(groups := _joined(patients, copies)).max() > limit:
        copies = copies[copies["unlikely"]]
        groups = _joined(patients, copies)
    if groups.max() == patients.max():
        return dataset
    owners = copies.assign(patient=patients[copies["row"]]).groupby(["by", "pattern"])["patient"]
    shared = copies["row"][owners.transform("nunique").to_numpy() > 1].nunique()
    remark = (
        f"{counted(shared, dataset.unit)} are each identical to another patient's; "
        "identical ones stay in one fold, and count as one patient in the intervals."
    )
    column = np.full(len(known), -1)
    column[known] = groups
    table = dataset.table.drop(columns=FOLD_GROUP, errors="ignore")
    table = pd.concat([table, pd.Series(column, table.index, name=FOLD_GROUP)], axis=1)
    return replace(dataset, table=table, remarks=[*dataset.remarks, remark])

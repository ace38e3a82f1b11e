"""Stops an evaluation whose features give the label away.

A column that was filled in because of the outcome, such as the depth of an SSI, makes any model look
perfect and is of no use on new episodes. An honest predictor, however strong, leaves the classes overlapping.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.stats import hypergeom

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.dataset import NUMERIC_KINDS, Dataset, Feature, is_blank
from chartsift.ml.encoders.columns import Category
from chartsift.ml.roles import FROM_NOTES, columns_named
from chartsift.wording import listed

MOST_ROWS = 5_000  # of each class; more would not change the verdict
FEWEST_ROWS = 3  # with one value; rarer values are judged together, as each alone would seem to tell all
FEW_VALUES = 12
BY_CHANCE = 1e-5
# How far the share of cases that a column marks must exceed the share of the others. A cut through a
# measure must do better, since the best of many cuts is flattered and honest tests come close.
APART, APART_BY_A_CUT = 0.9, 0.95
MOSTLY_CASES = 2 / 3  # of the marked rows
# A column also gives the label if it marks most cases and next to nothing else.
MOST_CASES, ONLY_CASES = 0.75, 0.98
# A detail such as the depth is often left empty even for a case, so fewer cases are enough to give it away.
CASES_WITH_A_DETAIL = 1 / 3
MOST_PARTS = 8  # flags that share the cases out among them, such as one for each depth


@dataclass
class Classes:
    """The rows that columns are judged on. The "cases" are the rarer class, which is nearly always so."""

    rows: np.ndarray
    cases: np.ndarray  # for each of those rows
    weight: float  # how many of the others each one here stands for, beside one case

    @classmethod
    def of(cls, labels: pd.Series) -> "Classes":
        known = labels.to_numpy(float, na_value=np.nan)
        sides = sorted((np.flatnonzero(known == label) for label in (1, 0)), key=len)
        random = np.random.default_rng(0)
        cases, others = (random.permutation(side)[:MOST_ROWS] for side in sides)
        weight = len(sides[1]) * len(cases) / max(len(others) * len(sides[0]), 1)
        rows = np.concatenate([cases, others])
        return cls(rows, np.arange(len(rows)) < len(cases), weight)

    def purity(self, found: np.ndarray, false: np.ndarray) -> np.ndarray:
        """Return the share of cases, in the whole table, among rows with these counts of each class."""
        return found / np.maximum(found + false * self.weight, 1e-9)

    def are_given_by(
        self, found: np.ndarray, false: np.ndarray, cut: bool = False, most: float = MOST_CASES
    ) -> bool:
        """Whether any of some ways to mark rows, which mark so many of each class, all but is the label."""
        cases, others = self.cases.sum(), (~self.cases).sum()
        purity = self.purity(found, false)
        gives = (found / cases - false / others >= (APART_BY_A_CUT if cut else APART)) & (
            purity >= MOSTLY_CASES
        )
        if not cut:
            gives |= (found / cases >= most) & (purity >= ONLY_CASES)
        if not gives.any():
            return False
        best = np.where(gives, found / cases - false / others, -1).argmax()
        return bool(hypergeom.sf(found[best] - 1, cases + others, cases, (found + false)[best]) < BY_CHANCE)

    def counts(self, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Count the cases and the others that have each code."""
        return np.bincount(codes, self.cases), np.bincount(codes, ~self.cases)

    def are_given_by_values(self, values: np.ndarray, most: float = MOST_CASES) -> bool:
        """Whether some set of these values marks the cases."""
        codes = pd.factorize(values, use_na_sentinel=False)[0] + 1
        found, false = self.counts(np.where(np.bincount(codes)[codes] < FEWEST_ROWS, 0, codes))
        order = np.argsort(-self.purity(found, false), kind="stable")
        return self.are_given_by(found[order].cumsum(), false[order].cumsum(), most=most)

    def are_given_by_numbers(self, numbers: np.ndarray) -> bool:
        """Whether a code that stands for "none", or a cut with the blanks on either side, marks the cases."""
        levels, codes, sizes = np.unique(numbers, return_inverse=True, return_counts=True)
        if self.are_given_by_values(codes if len(levels) <= FEW_VALUES else codes == sizes.argmax()):
            return True
        counts = np.array(self.counts(codes))
        below = counts[:, ~np.isnan(levels)].cumsum(axis=1)
        below = np.hstack([below, below + counts[:, np.isnan(levels)].sum(axis=1, keepdims=True)])
        found, false = np.hstack([below, counts.sum(axis=1, keepdims=True) - below])
        return self.are_given_by(found, false, cut=True)


def _how_it_tells(feature: Feature, rows: pd.DataFrame, classes: Classes) -> str | None:
    """Return the way in which a feature gives the label, as part of a sentence, or None if it does not."""
    column = rows[feature.source]
    most = CASES_WITH_A_DETAIL if feature.kind == "category" else MOST_CASES
    if classes.are_given_by_values(is_blank(column), most):
        return "by where it is blank"
    if feature.kind in NUMERIC_KINDS:
        tells = classes.are_given_by_numbers(column.to_numpy(float, na_value=np.nan))
    else:  # to tell the label from the words of a text is what a model is for
        tells = feature.kind == "category" and classes.are_given_by_values(Category.prepare(rows, [feature]))
    return "by its values" if tells else None


def _parts_of_label(features: list[Feature], rows: pd.DataFrame, classes: Classes) -> list[str]:
    """Return the flags that each mark only cases, if together they mark nearly each case exactly once."""
    parts = {}
    for feature in features:
        column = rows[feature.source]
        if feature.kind in ("binary", "category"):
            codes = pd.factorize(column, use_na_sentinel=False)[0]
            marked = codes != np.bincount(codes).argmax()
            found, false = (marked & classes.cases).sum(), (marked & ~classes.cases).sum()
            if found and classes.purity(found, false) >= APART:
                parts[feature.source] = marked
    if not 1 < len(parts) <= MOST_PARTS:
        return []
    once = np.sum(list(parts.values()), axis=0) == 1
    covered = once[classes.cases].mean() >= APART_BY_A_CUT
    return list(parts) if covered and classes.are_given_by_values(once) else []


def _leaks(table: pd.DataFrame, features: list[Feature]) -> Iterator[tuple[list[str], str]]:
    """Yield the columns that give the label, each with the way in which they do."""
    classes = Classes.of(table["label"])
    if not classes.cases.any():
        return
    by_source = {feature.source: feature for feature in features}
    rows, honest = table[list(by_source)].iloc[classes.rows], []
    for feature in by_source.values():
        if how := _how_it_tells(feature, rows, classes):
            yield [feature.source], f'"{feature.source}" alone all but gives the label, {how}'
        else:
            honest.append(feature)
    if parts := _parts_of_label(honest, rows, classes):
        yield parts, f"{listed(parts)} together spell out the label"


def _spelled_as_features(dataset: Dataset, names: Collection[str], option: str) -> set[str]:
    """Return the columns of the features that a user named, and refuse a name that is none."""
    sources, found = [feature.source for feature in dataset.features], set()
    for name in names:
        if not (columns := [name] if name in sources else columns_named(sources, [name])):
            raise ChartsiftError(
                f'{dataset.name}: no feature "{name}" to {option}{did_you_mean(name, sources)}'
            )
        found.update(columns)
    return found


def without_features(dataset: Dataset, names: Collection[str]) -> Dataset:
    """Return a study's dataset without the named features, and without the feature sets that this empties."""
    if not (columns := _spelled_as_features(dataset, names, "ignore")):
        return dataset
    features = [feature for feature in dataset.features if feature.source not in columns]
    kept = {feature.name for feature in features}
    sets = {name: [own for own in members if own in kept] for name, members in dataset.feature_sets.items()}
    if not any(sets.values()):
        raise ChartsiftError(f"{dataset.name}: no feature is left")
    return replace(
        dataset,
        table=dataset.table.drop(columns=list(columns)),
        features=features,
        feature_sets={name: members for name, members in sets.items() if members},
        remarks=[*dataset.remarks, f"Not features, as asked: {listed(sorted(columns))}."],
    )


def refuse_leaks(dataset: Dataset, features: list[Feature], trust: Collection[str]) -> Dataset:
    """Refuse features that all but give the label, unless the user trusts them.

    What a study finds in the notes is meant to give the label, and is trusted too. The dataset is returned
    with a remark on the trusted columns that do give it.
    """
    trusted = _spelled_as_features(dataset, trust, "trust")
    blocks = dataset.extras.get("note_blocks", ())
    trusted |= {own.source for own in features if own.block in blocks or FROM_NOTES.fullmatch(own.source)}
    problems, kept = [], []
    for columns, finding in _leaks(dataset.table, features):
        if not (doubted := [name for name in columns if name not in trusted]):
            kept += columns
            continue
        quoted = [name if name.isidentifier() else f'"{name}"' for name in doubted]
        drop, keep = (" ".join(f"--{option} {name}" for name in quoted) for option in ("ignore", "trust"))
        problems.append(
            f"{dataset.name}: {finding}, so every figure would be flattered. What is recorded because of the "
            f"outcome must be dropped: {drop}. What is really known beforehand can be kept: {keep}. "
            f"In Python, give ignore={doubted} or trust={doubted}"
        )
    if problems:
        raise ChartsiftError(*problems)
    if not kept:
        return dataset
    remark = (
        f"Kept, though they all but give the label: {listed(kept)}. "
        "The figures hold only if the label was decided without them."
    )
    return replace(dataset, remarks=[*dataset.remarks, remark])

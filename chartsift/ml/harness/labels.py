"""Finds the episodes that an evaluation can learn from, and accounts for the rest."""

from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from chartsift.errors import ChartsiftError
from chartsift.ml.dataset import Dataset
from chartsift.tables import Column, Layout, ReadOptions, match_ids, read_table
from chartsift.tables.layout import or_as_usual
from chartsift.tables.origin import name_of
from chartsift.wording import counted, listed

TableSource: TypeAlias = str | Path | pd.DataFrame  # a file, folder, glob or database URL, or the table
FEW = 30  # of the rarer class; below it, estimates swing widely
LABELS = Layout(
    "labels",
    (
        Column("episode_id", "id", aliases=("operation_id", "id"), required=True, filled=True),
        Column("label", "flag", required=True),
    ),
)


def labels_by_id(ids: pd.Series, labels: pd.Series, ours: pd.Series, name: str) -> pd.Series:
    """Return the labels that are filled in, indexed by id, with the ids spelt as they are in `ours`."""
    given = pd.DataFrame({"id": ids, "label": labels}).dropna().drop_duplicates()
    if torn := list(given["id"][given["id"].duplicated()]):
        raise ChartsiftError(
            f"{name}: labelled both positive and negative: {listed(torn)}; keep one row each"
        )
    return given.set_index("id")["label"].rename(match_ids(given["id"], ours))


def with_labels(dataset: Dataset, source: TableSource, options: ReadOptions | None = None) -> Dataset:
    """Return the dataset with its labels replaced by those in a table of ids and labels."""
    options = options or ReadOptions()
    read = [column.name for column in LABELS.columns]
    columns = {own: or_as_usual(theirs) for own, theirs in options.columns.items() if own in read}
    given, name = read_table(source, LABELS, options.model_copy(update={"columns": columns})), name_of(source)
    ours = dataset.table["episode_id"].astype(str)
    labels = labels_by_id(given["episode_id"], given["label"], ours, name).astype(int)
    strangers = int((~labels.index.isin(ours)).sum())
    if strangers == len(labels):
        raise ChartsiftError(
            f"{name}: none of its {len(labels):,} labels has the id of one of the {dataset.unit}s in "
            f"{dataset.name}; check that both use the same ids"
        )
    remark = f"Labels come from {name}"
    if strangers:
        remark += f", where {counted(strangers, 'id matches', 'ids match')} no {dataset.unit}"
    table = dataset.table.assign(label=ours.map(labels))
    return replace(dataset, table=table, remarks=[*dataset.remarks, f"{remark}."])


def in_order(table: pd.DataFrame) -> pd.DataFrame:
    """Sort episodes by patient and time, so that results do not depend on the order of the input."""
    keys = [key for key in ("patient_id", "time", "episode_id") if key in table]
    order = table[keys].reset_index(drop=True).sort_values(keys, kind="stable").index
    return (table if order.is_monotonic_increasing else table.iloc[order]).reset_index(drop=True)


def labelled(dataset: Dataset) -> Dataset:
    """Return the dataset of the episodes that have a label. One without is never taken as negative."""
    table, units = dataset.table, f"{dataset.unit}s"
    if "label" not in table or table["label"].isna().all():
        raise ChartsiftError(
            f"{dataset.name}: none of the {len(table):,} {units} has a label. Fill in the label column with "
            "1 and 0, or give a table of ids and labels with --labels"
        )
    flow, remarks = list(dataset.flow), list(dataset.remarks)
    if unlabelled := int(table["label"].isna().sum()):
        table = table[table["label"].notna()]
        flow.append(("Without a label, left out", unlabelled))
        left_out = counted(
            unlabelled, f"{dataset.unit} has no label and was", f"{units} have no label and were"
        )
        remarks.append(f"{left_out} left out.")
    table = in_order(table.assign(label=table["label"].astype(int)))
    positives = int(table["label"].sum())
    if positives in (0, len(table)):
        have, lack = ("positive", "negative") if positives else ("negative", "positive")
        raise ChartsiftError(
            f"{dataset.name}: only one class: all {len(table):,} labelled {units} are {have}. "
            f"A model needs both; label {lack} {units} too (a blank label is unknown, not negative)"
        )
    if (rarer := min(positives, len(table) - positives)) < FEW:
        word = "positives" if rarer == positives else "negatives"
        remarks.append(f"With only {rarer} {word} every figure is uncertain; label more.")
    if "window_open" in table and (still_open := int(table["window_open"].sum())):
        remarks.append(
            f"The data ends before the window does for {counted(still_open, f'labelled {dataset.unit}')}."
        )
    flow += [(f"Labelled {units}", len(table)), ("Positive", positives), ("Negative", len(table) - positives)]
    return replace(dataset, table=table, flow=flow, remarks=remarks)

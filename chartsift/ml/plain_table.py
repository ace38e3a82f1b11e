"""Makes a dataset of any table, so that models can be trained and used without a study file."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml import roles
from chartsift.ml.dataset import FOLD_GROUP, NUMERIC_KINDS, Dataset, Feature
from chartsift.ml.encoders.text import context_feature
from chartsift.ml.harness.labels import TableSource, with_labels
from chartsift.rules.loading import PackSource, load_pack
from chartsift.tables import Column, Layout, ReadOptions, read_table
from chartsift.tables.origin import MARK, is_synthetic, name_of
from chartsift.tables.values import without_blanks
from chartsift.wording import counted, listed

NO_PATIENTS = "No patient column: each row is taken as another patient (--column patient_id=NAME names one)."


@dataclass(frozen=True)
class Roles:
    """What the user says about a table's columns. The roles of the other columns are worked out."""

    label: str | None = None
    positive: str | None = None  # the label's value for a case, where it is not 1, true, yes or positive
    text: tuple[str, ...] = ()
    features: tuple[str, ...] = ()  # only these, beside any text
    ignore: tuple[str, ...] = ()  # kept to describe episodes, but never features
    trust: tuple[str, ...] = ()  # features, even if they repeat the label
    rules: PackSource | None = None  # the pack for the context of text; the core pack by default


def table_dataset(
    source: TableSource, given: Roles, labels: TableSource | None = None, options: ReadOptions | None = None
) -> Dataset:
    """Read a table to train on. Its labels are in the column that `given` names, or else in `labels`."""
    name, label, options = name_of(source), given.label or "label", options or ReadOptions()
    if labels is None:
        answer = Column(label, "flag" if given.positive is None else "text")
        frame = read_with_labels(source, Layout("table", [answer], keep_others=True), options)
    else:  # the table's own labels, under whatever name, are neither needed nor a feature
        others = dict(options.columns)
        theirs = others.pop("label", "").split("|")
        frame = read_table(source, options=options.model_copy(update={"columns": others}))
        label = next(iter(roles.columns_named(frame, [label, *theirs])), label)
    if frame.empty:
        raise ChartsiftError(f"{name}: has no rows")
    if label not in frame and (given.label or labels is None):
        hint = did_you_mean(label, frame) if given.label else "; name the label's column with --label COL"
        raise ChartsiftError(f'{name}: no column "{label}"{hint}')
    episodes, taken, remarks = _identify(frame.drop(columns=label, errors="ignore"))
    dataset = Dataset(episodes, [], {}, [("Rows read", len(frame))], remarks, name=name, unit="row")
    dataset.synthetic = is_synthetic(frame)
    dataset.outcome = f"a positive {given.label or 'label'}"
    if labels is None:
        episodes["label"] = as_labels(frame[label], given.positive, name)
    elif "episode_id" not in taken:
        raise ChartsiftError(f"{name}: --labels needs a column of distinct ids; add --column episode_id=NAME")
    else:
        dataset = with_labels(dataset, labels, options.model_copy(update={"sheet": None, "query": None}))
    barred = [label, *taken.values()]
    if dataset.table["patient_id"].is_unique:
        named = roles.columns_named(frame, [*given.text, *given.features, *given.trust])
        unnamed = (own for own in frame if own not in (*barred, *named))
        if found := next(
            (own for own in unnamed if roles.marks_patients(own, frame[own], dataset.table["label"])), None
        ):
            dataset = _grouped_by(dataset, frame[found], replacing=taken.get("patient_id"))
            barred.append(found)
    return _with_features(dataset, frame, given, barred)


def _grouped_by(dataset: Dataset, ids: pd.Series, replacing: str | None) -> Dataset:
    """Group the folds by a column that turned out to mark patients, as the known column never repeats."""
    groups = ids.astype("string").fillna("row " + dataset.table["episode_id"].astype(str))
    table = dataset.table.assign(**{FOLD_GROUP if replacing else "patient_id": groups})
    remarks = [
        own for own in dataset.remarks if own not in (NO_PATIENTS, f"Folds are grouped by {replacing}.")
    ]
    remark = (
        f"Folds are grouped by {ids.name}, which looks like a patient's id "
        "(--column patient_id=NAME names another)."
    )
    return replace(dataset, table=table, remarks=[remark, *remarks])


def _with_features(dataset: Dataset, frame: pd.DataFrame, given: Roles, barred: list[str]) -> Dataset:
    """Add the table's usable columns to the dataset as features, with a remark on those left out."""
    name = dataset.name
    text, chosen, ignored = (_resolve(frame, own, name) for own in (given.text, given.features, given.ignore))
    ignored += ["subclass"] if "subclass" in frame and "subclass" not in ignored else []
    if given.rules and not text:
        raise ChartsiftError(f"{name}: --rules reads a text; name its column with --text COL")
    if wrong := [own for own in text + chosen if own in (*barred, *roles.RESERVED)]:
        raise ChartsiftError(f'{name}: "{wrong[0]}" is the label, an id or the time, and cannot be a feature')
    settled = (*barred, *text, *chosen, *ignored, *[MARK] * dataset.synthetic)
    left_out = defaultdict(list)
    for own in (own for own in frame if own not in settled):
        if roles.columns_named([own], given.trust) and own not in roles.RESERVED:
            chosen.append(own)
        elif text or given.features:
            left_out["they were not asked for (--feature COL adds one)"].append(own)
        elif reason := roles.unfit_because(own, frame[own], dataset.table["label"]):
            left_out[reason].append(own)
        else:
            chosen.append(own)
    remarks = dataset.remarks + [f"Not features, as {why}: {listed(own)}." for why, own in left_out.items()]
    features = [Feature(own, roles.kind_of(frame[own])) for own in chosen]
    features += [Feature(own, "text") for own in text]
    if not features:
        raise ChartsiftError(f"{name}: no column can be a feature", *remarks)
    if categories := [feature.name for feature in features if feature.kind == "category"]:
        remarks.append(f"Read as categories: {listed(categories)}.")

    values = _values(frame, features, remarks)
    described = frame[[own for own in ignored if own not in dataset.table and own not in values]]
    in_context = [context_feature(f"{own} in context", own, load_pack(given.rules or "core")) for own in text]
    words = text + [feature.name for feature in in_context]
    sets = {"text": text, "text and context": words} if text else {}
    if chosen:
        sets["text and columns" if text else "all columns"] = words + chosen
    table = pd.concat([dataset.table, described, values], axis=1)
    return replace(dataset, table=table, features=features + in_context, feature_sets=sets, remarks=remarks)


def new_rows(source: TableSource, features: list[Feature], options: ReadOptions | None = None) -> Dataset:
    """Read a table to score, and check that it has the features that a model was trained on."""
    name, frame = name_of(source), read_table(source, options=options)
    features = list({feature.source: replace(feature, name=feature.source) for feature in features}.values())
    spellings = _resolve(
        frame, [feature.name for feature in features], name, ", which the model was trained on"
    )
    frame = frame.rename(columns={theirs: own.name for theirs, own in zip(spellings, features, strict=True)})
    numbers = [own.name for own in features if own.kind in NUMERIC_KINDS and frame[own.name].notna().any()]
    if words := [own for own in numbers if roles.kind_of(frame[own]) not in NUMERIC_KINDS]:
        raise ChartsiftError(
            f"{name}: the model was trained on numbers, but these hold text: {listed(words)}"
        )
    remarks: list[str] = []
    episodes, taken, _ = _identify(frame)
    episodes = episodes if "patient_id" in taken else episodes.drop(columns="patient_id")
    table = pd.concat([episodes, _values(frame, features, remarks)], axis=1)
    return Dataset(table, features, {}, remarks=remarks, synthetic=is_synthetic(frame), name=name, unit="row")


def read_with_labels(source: TableSource, layout: Layout, options: ReadOptions | None) -> pd.DataFrame:
    """Read a table that has a column of labels, and point to --positive if they are not yes or no."""
    try:
        return read_table(source, layout, options)
    except ChartsiftError as error:
        if "neither yes nor no" not in str(error):
            raise
        raise ChartsiftError(
            *error.problems[:3], "or say which value marks a case with --positive VALUE"
        ) from None


def as_labels(column: pd.Series, positive: str | None, name: str) -> pd.Series:
    """Return a column as 1, 0 or missing. `positive` is the value of a case, unless it was read as flags."""
    if positive is None:
        return column.astype("Int8")
    words = without_blanks(pa.array(column, pa.string())).to_pandas()
    matches = (words.str.lower() == positive.strip().lower()) | (
        roles.as_numbers(words) == roles.as_numbers(pd.Series([positive]))[0]
    )
    if not matches.any():
        raise ChartsiftError(f'{name}: no row has "{positive}" in "{column.name}"; check --positive')
    return matches.astype("Int8").mask(words.isna())


def _resolve(frame: pd.DataFrame, names: Sequence[str], name: str, why: str = "") -> list[str]:
    """Return the table's own spelling of each of these column names, or refuse those that it lacks."""
    found = {own: [own] if own in frame else roles.columns_named(frame, [own]) for own in names}
    if missing := [own for own, columns in found.items() if not columns]:
        raise ChartsiftError(
            *(f'{name}: no column "{own}"{why}{did_you_mean(own, frame)}' for own in missing)
        )
    return [columns[0] for columns in found.values()]


def _identify(frame: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, str], list[str]]:
    """Find the columns that say which episode, patient and time each row is about.

    Returns those columns under our names, the table's name for each, and remarks on how folds are grouped.
    """
    ids = roles.columns_named(frame, roles.EPISODE_NAMES)
    patients = roles.columns_named(frame, roles.PATIENT_NAMES)
    # With no patient column, rows that share a stay or a case must still stay on one side of every split.
    patients += [own for own in ids if frame[own].dropna().duplicated().any()]
    times = [own for own in frame if is_datetime64_any_dtype(frame[own])]
    # Results are matched back by any id, rather than by row numbers.
    keys = (
        ids
        + patients
        + [own for own in frame if roles.is_named_id(own, len(frame)) and not roles.is_prose(frame[own])]
    )
    candidates = {
        "episode_id": [own for own in keys if frame[own].is_unique and frame[own].notna().all()],
        "patient_id": patients,
        "time": roles.columns_named(times, roles.TIME_NAMES) or (times if len(times) == 1 else []),
        "window_open": [own for own in frame if own == "window_open" and is_bool_dtype(frame[own])],
    }
    taken = {ours: theirs[0] for ours, theirs in candidates.items() if theirs}
    episodes = pd.DataFrame({ours: frame[theirs] for ours, theirs in taken.items()}, index=frame.index)
    episodes["episode_id"] = (
        episodes["episode_id"].astype(str) if "episode_id" in taken else np.arange(1, len(frame) + 1)
    )
    episodes = episodes.assign(**{own: frame[own] for own in ids if own not in episodes})
    alone = "row " + episodes["episode_id"].astype(str)
    if "patient_id" not in taken:
        return episodes.assign(patient_id=alone), taken, [NO_PATIENTS]
    remarks = [f"Folds are grouped by {taken['patient_id']}."]
    if unknown := int(episodes["patient_id"].isna().sum()):
        remarks.append(
            f"{counted(unknown, 'row has', 'rows have')} no {taken['patient_id']}; "
            "each is taken as another patient."
        )
    return episodes.assign(patient_id=episodes["patient_id"].astype("string").fillna(alone)), taken, remarks


def _values(frame: pd.DataFrame, features: list[Feature], remarks: list[str]) -> pd.DataFrame:
    columns = {}
    for feature in features:
        column = frame[feature.name]
        if feature.kind in NUMERIC_KINDS and not is_numeric_dtype(column):
            column = roles.as_numbers(column)
            if lost := int(column.isna().sum() - frame[feature.name].isna().sum()):
                verdict = "are not numbers, and count" if lost > 1 else "is not a number, and counts"
                remarks.append(f"{counted(lost, 'value')} of {feature.name} {verdict} as missing.")
        columns[feature.name] = column
    return pd.DataFrame(columns)

"""From a study to its table of episodes and features."""

import re
from collections.abc import Mapping
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from chartsift.ehr.events import Events
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.dataset import IMPLAUSIBLE, Dataset, Feature
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns
from chartsift.ml.study.schema import Study
from chartsift.ml.study.study_file import load_study
from chartsift.windows.follow_up import by_day, end_of_data, window_states
from chartsift.windows.join import TICK
from chartsift.wording import counted

# In a cohort with more patients than this, a table that matches none of them has the wrong ids.
_FEW_PATIENTS = 20
# Among this many patients to score, it may be that nobody had, say, imaging or a culture.
_SMALL_MONTH = 150
_LONG = 200_000  # rows


class Built(NamedTuple):
    dataset: Dataset
    unmapped: pd.DataFrame  # every name, code and unit that could not be used: table, problem, value, rows


def features(
    study: str | Path | Study,
    tables: Mapping[str, str | Path | pd.DataFrame] | None = None,
    jobs: int | None = None,
) -> pd.DataFrame:
    """Compute a study's table of features, for a model or an analysis of your own.

    Args:
        study: A study file, a folder that holds `study.yaml`, or what `load_study` returned.
        tables: Paths or DataFrames to read in place of the study's files, by the name of the table.
        jobs: The most cores to use. By default, all of them are used.

    Returns:
        A row for each episode, with its ids, `time`, `label`, `window_open` and a column for each feature.
        `attrs` holds the `feature_sets`, as lists of columns, and the `remarks` on the data.

    Example:
        >>> from pathlib import Path
        >>> import chartsift
        >>> _ = Path("operations.csv").write_text("patient_id,operation_time,label\\np1,2024-03-01,1")
        >>> _ = Path("imaging.csv").write_text("patient_id,time,name\\np1,2024-03-08,CT abdomen")
        >>> _ = Path("study.yaml").write_text(
        ...     "{extends: ssi, tables: {operations: operations.csv, imaging: imaging.csv}}"
        ... )
        >>> chartsift.features("study.yaml")[["patient_id", "label", "imaging_ct"]]
          patient_id  label  imaging_ct
        0         p1      1           1
    """
    dataset = build_dataset(load_study(study).with_tables(tables or {}), jobs)
    dataset.table.attrs.update(feature_sets=dataset.feature_sets, remarks=dataset.remarks)
    return dataset.table


def find_onsets(study: str | Path | Study) -> pd.DataFrame:
    """Find when each patient met the study's `outcome`, without computing any features.

    Args:
        study: A study file, a folder that holds `study.yaml`, or what `load_study` returned.

    Returns:
        A row for each onset, with `patient_id`, `time` and, for a computed outcome, its `evidence`.
        `attrs["remarks"]` tells what could not be used.

    Raises:
        ChartsiftError: The study has no `outcome`.

    Example:
        >>> from pathlib import Path
        >>> import chartsift
        >>> _ = Path("onsets.csv").write_text("patient_id,time\\np1,2024-03-04 08:00")
        >>> _ = Path("study.yaml").write_text(
        ...     "{tables: {stays: stays.csv, onsets: onsets.csv}, episodes: {kind: schedule},"
        ...     " outcome: {kind: onsets}, features: {elapsed: {}}}"
        ... )
        >>> chartsift.find_onsets("study.yaml")
          patient_id                time
        0         p1 2024-03-04 08:00:00
    """
    study = load_study(study)
    if study.outcome is None:
        raise ChartsiftError(f'{study.source.name}: the study has no "outcome" to find onsets with')
    with Events(study.open_tables(), study.groups) as events:
        onsets = study.outcome.find(events)
    onsets.attrs["remarks"] = events.remarks
    return onsets


def build_dataset(study: str | Path | Study, jobs: int | None = None) -> Dataset:
    """Compute a study's episodes and features once, so that they can be evaluated many times.

    Args:
        study: A study file, a folder that holds `study.yaml`, or what `load_study` returned.
        jobs: The most cores to use. By default, all of them are used.

    Returns:
        A `Dataset`, which `evaluate` and `train` accept. Beside the `table` that `features` gives, it holds
        a description of each feature, the feature sets, the cohort's `flow` and the `remarks` on the data.

    Example:
        >>> from pathlib import Path
        >>> import chartsift
        >>> _ = Path("operations.csv").write_text("patient_id,operation_time,label\\np1,2024-03-01,1")
        >>> _ = Path("imaging.csv").write_text("patient_id,time,name\\np1,2024-03-08,CT abdomen")
        >>> _ = Path("study.yaml").write_text(
        ...     "{extends: ssi, tables: {operations: operations.csv, imaging: imaging.csv}}"
        ... )
        >>> chartsift.build_dataset("study.yaml").flow
        [('Operations', 1)]
    """
    return build(load_study(study), jobs).dataset


def build(study: Study, jobs: int | None = None, scoring: bool = False, compact: bool = False) -> Built:
    """Read a study's tables and compute its dataset, with a list of the values that could not be used.

    `scoring` says that the episodes are for a saved model, which knows how usual each table's rows are.
    With `compact`, a long table is held in single precision, in which the models would take it anyway.
    """
    with Events(study.feature_tables(), study.groups, jobs) as events:
        onsets = None
        if study.outcome:
            # Ids are spelled as in the first table read, and an outcome's tables lack most patients.
            events.frame(next(iter(study.episodes.layouts())))
            onsets = study.outcome.find(events)
        unit = study.episodes.following(study.pack) if study.follows_rules else study.episodes
        episodes = unit.build(events, onsets)
        table = episodes.table.reset_index(drop=True)
        if table.empty:
            steps = "; ".join(f"{step}: {count:,}" for step, count in episodes.flow)
            raise ChartsiftError(f"{study.source.where('episodes')}: the cohort is empty ({steps})")
        pa.default_memory_pool().release_unused()  # Arrow keeps what reading took, and NumPy cannot use it
        cohort = Cohort(table, events, unit, study.pack, study.home, jobs, study.known_templates)
        compact = compact and len(table) > _LONG
        described: list[Feature] = []
        values: dict[str, Any] = {}
        for name, block in study.features.items():
            block.build(cohort, columns := Columns(name, compact=compact))
            if clashes := [column for column in columns.values if column in values or column in table]:
                raise ChartsiftError(
                    f'{study.source.where("features", name)}: a column "{clashes[0]}" exists already; '
                    "rename this block"
                )
            described += columns.features
            values |= columns.values
        account, empty = _account_for_rows(cohort, scoring)
        remarks = [*study.remarks, *account, *events.remarks]
        if "window_open" not in table:
            table = table.assign(window_open=_window_open(cohort, remarks))
    notes = [name for name, layout in study.layouts.items() if "text" in (own.name for own in layout.columns)]
    dataset = Dataset(
        pd.concat([table, pd.DataFrame(values, copy=not compact)], axis=1),
        described,
        _feature_sets(study, described),
        episodes.flow,
        remarks,
        study.synthetic,
        name=study.name,
        unit=study.episodes.noun,
        outcome=study.label,
        extras=episodes.extras
        | ({"templates": sorted(cohort.template_digests)} if cohort.template_digests else {})
        | {"note_blocks": _blocks_reading(study, notes), "empty_blocks": _blocks_reading(study, empty)},
        set_titles=study.set_titles,
    )
    events.made.clear()
    pa.default_memory_pool().release_unused()
    return Built(dataset, pd.DataFrame(events.unmapped, columns=["table", "problem", "value", "rows"]))


def data_dictionary(dataset: Dataset) -> pd.DataFrame:
    """A row for each feature: what it means, how often it is missing, and the sets that hold it."""
    sets = {name: set(members) for name, members in dataset.feature_sets.items()}
    return pd.DataFrame(
        {
            "feature": feature.name,
            "block": feature.block,
            "kind": feature.kind,
            "description": feature.description,
            "missing": round(dataset.table[feature.source].isna().mean(), 4),
            "feature_sets": "; ".join(name for name, members in sets.items() if feature.name in members),
        }
        for feature in dataset.features
    )


def _blocks_reading(study: Study, tables: list[str]) -> list[str]:
    """The names of the blocks that read any of these tables."""
    return [name for name, block in study.features.items() if block.layouts().keys() & set(tables)]


def _may_be_empty(cohort: Cohort, name: str) -> bool:
    """Whether a table can have no row for any of a cohort's patients, and yet be the right table.

    Everyone has notes, and the ids of any other patients must at least look like those of the cohort.
    """
    ours = set(cohort.episodes["patient_id"])
    if len(ours) > _SMALL_MONTH or "text" in cohort.events.tables[name].schema.names:
        return False
    theirs = cohort.events.patients_of(name)
    shapes = [{re.sub(r"\d", "0", str(patient)) for patient in side} for side in (ours, theirs)]
    return not theirs or bool(shapes[0] & shapes[1])


def _account_for_rows(cohort: Cohort, scoring: bool) -> tuple[list[str], list[str]]:
    """Return remarks on the rows that were not used, and the tables that have none for the cohort.

    The remarks say what each filter removed, and count the patients that a table and the cohort do not share.
    """
    events, size = cohort.events, cohort.episodes["patient_id"].nunique()
    remarks = [
        f"{name}: {count:,} of {counted(table.rows, 'row')} removed, as {reason}."
        for name, table in events.tables.items()
        for reason, count in table.removed.items()
    ]
    absent, unmatched, empty = [], [], []
    for name, loaded in events.loaded.items():
        if name == "operations":  # the cohort's flow accounts for these
            continue
        [(shared, others, rows)] = events.rows(f"""
            SELECT count(*) FILTER (known), count(*) FILTER (NOT known), sum(n) FILTER (NOT known)
            FROM (SELECT patient_id IN (FROM {cohort.patients}) AS known, count(*) AS n
                  FROM {loaded} GROUP BY patient_id)""")
        if not shared and scoring and _may_be_empty(cohort, name):
            empty.append(name)
            remarks.append(
                f"{name}: no row is of any of the {counted(size, 'patient')}, so they are scored as having "
                "had none. If some did, check the extract and score again."
            )
        elif not shared and size > _FEW_PATIENTS:
            raise ChartsiftError(
                f"{events.tables[name].where}: no dated row is of any of the cohort's {size:,} patients; "
                "check that the table is whole and that its patient_id is the same kind of id"
            )
        absent += [f"{name} {size - shared:,}"] if shared < size and name not in empty else []
        unmatched += [f"{name} {others:,} ({counted(rows, 'row')})"] if others else []
    if absent:
        remarks.append(
            f"Of the cohort's {counted(size, 'patient')}, without any row in: {', '.join(absent)}."
        )
    if unmatched:
        remarks.append(f"Patient ids that are not in the cohort: {', '.join(unmatched)}.")
    return remarks, empty


def _window_open(cohort: Cohort, remarks: list[str]) -> np.ndarray:
    """Whether each episode's last window runs past the end of the data, or of a table whose extract lags."""
    events, times = cohort.events, cohort.episodes["time"]
    reached = end_of_data(by_day(times)) or times.max()
    until = events.last_time(reached)
    firsts = events.add(cohort.episodes.groupby("patient_id", as_index=False)["time"].min())
    for name, loaded in events.loaded.items():
        # The earliest episode is only there to tell whether the extract was shifted into the future.
        last = end_of_data(events.tally(name), None if reached > datetime.now() else times.min()) or until
        [(followed, earlier, everyone)] = events.rows(f"""
            SELECT count(*) FILTER (seen >= time), count(*) FILTER (time::DATE <= '{last.date()}'), count(*)
            FROM {firsts} LEFT JOIN (SELECT patient_id, max(time) AS seen FROM {loaded} GROUP BY ALL)
            USING (patient_id)""")
        # The chance that every patient who has later rows is among the earlier ones.
        if (earlier / everyone) ** followed < IMPLAUSIBLE:
            until = min(until, last)
            remarks.append(
                f"{name}: ends on {last:%Y-%m-%d}, before the other data; later windows count as open."
            )
    stops = [cohort.bounds(window)["stop"] for window in (cohort.window, *cohort.windows)]
    return window_states((pd.concat(stops, axis=1).max(axis=1) - TICK).dt.normalize(), until) == "open"


def _feature_sets(study: Study, described: list[Feature]) -> dict[str, list[str]]:
    names = [feature.name for feature in described]
    sets: dict[str, list[str]] = {}
    for name, entries in study.feature_sets.items():
        members: list[str] = []
        for at, entry in enumerate(entries):
            if entry in sets:
                members += sets[entry]
            elif entry in study.features:
                members += [feature.name for feature in described if feature.block == entry]
            elif matched := [feature for feature in names if fnmatchcase(feature, entry)]:
                members += matched
            else:
                raise ChartsiftError(
                    f"{study.source.where('feature_sets', name, at)}: "
                    f'no feature is called "{entry}"{did_you_mean(entry, names)}'
                )
        sets[name] = list(dict.fromkeys(members))
    return sets or {"ALL": names}

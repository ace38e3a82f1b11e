"""Gives each operation of a run, or of a table of labels, one status; and lists the cases."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.runs.folder import is_run, open_run
from chartsift.surveillance.review.casebook import Casebook
from chartsift.surveillance.review.sources import run_folder_in
from chartsift.surveillance.review.summaries import reviewed_operations
from chartsift.surveillance.review.verdicts import (
    CONFIRMED,
    DETAILS,
    FLAGGED,
    NO_OPERATION,
    NO_SSI,
    REOPENED,
    REPORTED,
    REVIEW,
    UNLABELLED,
    followed_until,
    procedure_titles,
    with_verdicts,
)
from chartsift.tables import OPERATIONS, Column, Layout, ReadOptions, match_ids, read_table
from chartsift.tables.layout import name_key
from chartsift.tables.origin import name_of
from chartsift.tables.spelling import spelt_alike
from chartsift.windows import Window
from chartsift.windows.follow_up import stray_dates, stray_remarks, window_states
from chartsift.wording import counted_remarks

USUAL_WINDOW = Window.model_validate({"from": "0d", "through": "30d"})

_OPERATION_ID, _PATIENT_ID, _TIME, _PROCEDURE = OPERATIONS.columns[:4]
_RISK = Column("expected_risk", "number", aliases=("expected", "predicted_risk"))
_RISKS = Layout(
    "expected risks", (_OPERATION_ID, replace(_RISK, required=True, aliases=(*_RISK.aliases, "risk")))
)
_FLAGS = ("positive", "probable")
# The columns that always get rates of their own, each with the names that it may have, the best first.
_SPLITS = {
    "category": ("nhsn_category", "category", "procedure_category", "proc_code"),
    "surgeon": ("surgeon", "primary_surgeon", "surgeon_name", "surgeon_id", "surgeon_code"),
}


@dataclass(frozen=True)
class RateCohort:
    """The operations that rates are made of, each with its status and the state of its window.

    `kinds` holds `confirmed`, `flagged` or both: the kinds of case that get a rate. The SIR is of the first.
    """

    operations: pd.DataFrame
    by: str
    as_of: pd.Timestamp
    kinds: list[str]
    remarks: list[str]

    def splits(self) -> dict[str, str]:
        """For `category` and `surgeon`, the column that holds it, where some operation has a value."""
        filled = {name_key(name): name for name in self.operations.dropna(axis=1, how="all").columns}
        found = {ours: [filled.get(name_key(name)) for name in names] for ours, names in _SPLITS.items()}
        return {ours: next(filter(None, columns)) for ours, columns in found.items() if any(columns)}

    def line_list(self) -> pd.DataFrame:
        """Confirmed cases, then flagged and reopened ones; within each, closed windows before open ones."""
        cases = self.operations[self.operations["status"].isin([CONFIRMED, FLAGGED])]
        if REOPENED in cases:
            cases = cases.assign(status=cases["status"].mask(cases[REOPENED], REOPENED))
        cases = cases.assign(days_to_onset=(cases["onset"] - cases["operation_time"].dt.normalize()).dt.days)
        columns = ["status", "window", "operation_id", "patient_id", "operation_time", "procedure", self.by]
        columns += [
            *DETAILS,
            "days_to_onset",
            "window_end",
            "flag",
            "evidence",
            *REVIEW,
            "nhsn_category",
            *REPORTED,
        ]
        cases = cases.astype({"days_to_onset": "Int64"}).filter(dict.fromkeys(columns))
        return cases.sort_values(["status", "window", "operation_time", "operation_id"])


def read_cohort(
    source: Any,
    options: ReadOptions | None = None,
    by: str = "procedure",
    as_of: date | None = None,
    expected: Any = None,
) -> RateCohort:
    """`source` is a run's folder, or a table of operations with a `label`. `expected` is a table of risks."""
    name = name_of(source)
    if isinstance(source, str | Path) and is_run(folder := run_folder_in(Path(source))):
        operations, latest, remarks = _from_run(folder, options)
    else:
        operations, latest, remarks = _from_table(source, options)
    if operations.empty:
        raise ChartsiftError(f"{name}: holds no operations")
    if "flag" not in operations and (operations["status"] == UNLABELLED).all():
        raise ChartsiftError(f'{name}: "label" is empty; give 1 for an SSI and 0 for none')
    operations["procedure"] = procedure_titles(operations)
    absent = {"depth": "string", "patos": "boolean", "onset": "datetime64[us]", "expected_risk": "float"}
    for column, kind in absent.items():
        if column not in operations:
            operations[column] = pd.Series(index=operations.index, dtype=kind)
    by = _grouping(operations, by, name)
    for column in {by, "depth"}:
        operations[column] = spelt_alike(operations[column].astype("string"))
    if expected is not None:
        operations["expected_risk"] = _risks(expected, operations["operation_id"], options)
    _check_risks(operations, name if expected is None else name_of(expected))

    until = pd.Timestamp(as_of or latest).normalize()
    operations["window"] = window_states(operations["window_end"], until)
    reviewed = "flag" not in operations or ("reviewer" in operations and operations["reviewer"].notna().any())
    waiting = (operations["status"] == FLAGGED).sum()
    kinds = [CONFIRMED] * bool(reviewed) + [FLAGGED] * bool(waiting or not reviewed)
    return RateCohort(operations, by, until, kinds, remarks + _remarks(operations, kinds))


def _from_run(folder: Path, options: ReadOptions | None) -> tuple[pd.DataFrame, date, list[str]]:
    run = open_run(folder)
    casebook = Casebook(run)
    operations = reviewed_operations(casebook)
    _mark_other_rows(operations, casebook.verdicts)
    risks = read_table(operations, Layout("operations", (_OPERATION_ID, _RISK)), options)
    operations["expected_risk"] = risks.get(_RISK.name, np.nan)
    counts = run.manifest.counts
    counted = {
        "Notes that the run could not read, whose infections may be missed": counts.get("errors"),
        "Decisions on operations that are not in this run, which are left out": len(casebook.strays()),
        "Cases that new evidence has reopened since their review": operations[REOPENED].sum(),
        "Cases on which two reviewers disagree, where the first decision counts": sum(
            case.is_disputed for case in casebook.cases().values()
        ),
        # A pack with a label for them keeps them out of the rates, which is remarked on.
        "Operations with no notes, which the rules could not flag": not run.pack.episodes[
            casebook.topic
        ].no_record
        and counts.get("operations_without_notes"),
    }
    remarks = counted_remarks(counted)
    return operations, followed_until(run), remarks


def _mark_other_rows(operations: pd.DataFrame, verdicts: pd.DataFrame) -> None:
    """A scan or an injection is no operation, even once a reviewer has said that it has no SSI."""
    others = operations["operation_id"].isin(verdicts["operation_id"][verdicts["status"] == NO_OPERATION])
    operations.loc[others & (operations["status"] != CONFIRMED), "status"] = NO_OPERATION


def _from_table(source: Any, options: ReadOptions | None) -> tuple[pd.DataFrame, date, list[str]]:
    label = Column("label", required=True, aliases=("ssi", "infection"))
    details = (
        Column("depth"),
        Column("patos", "flag"),
        Column("onset", "time"),
        Column("window_end", "time"),
    )
    patient = replace(_PATIENT_ID, required=False, filled=False)
    layout = Layout(
        "labels", (_OPERATION_ID, patient, _TIME, _PROCEDURE, label, _RISK, *details), keep_others=True
    )
    operations = read_table(source, layout, options).drop(columns=REOPENED, errors="ignore")
    words, remarks = operations["label"].astype("string").str.lower(), []
    from_rules = "rule" in operations or (words == "probable").any()  # an episodes table, not a reviewer's
    if from_rules and words.dropna().isin([*_FLAGS, "negative", "unknown"]).all():
        words = words.mask(words == "unknown")
        operations = operations.drop(columns=REVIEW, errors="ignore").assign(flag=words)
        is_case, kind = words.isin(_FLAGS), FLAGGED
    else:
        as_flag = Layout("labels", (_OPERATION_ID, replace(label, kind="flag")))
        if (is_unknown := words.str.strip().eq("unknown").fillna(False)).any():
            known = operations[["operation_id"]].assign(label=words.mask(is_unknown))
            words = read_table(known, as_flag)["label"].astype("boolean")
        else:
            words = read_table(source, as_flag, options)["label"].astype("boolean")
        operations = operations.drop(columns="flag", errors="ignore")
        is_case, kind = words.fillna(False), CONFIRMED
    operations["status"] = np.select([words.isna(), is_case.to_numpy(bool)], [UNLABELLED, kind], NO_SSI)
    if kind == FLAGGED and isinstance(source, str | Path) and is_run(folder := Path(source).parent):
        run = open_run(folder)  # only the run knows which rows of its episodes table are no operation
        if run.path("episodes").name == Path(source).name:
            _mark_other_rows(operations, with_verdicts(run))
    usual_end = USUAL_WINDOW.bounds(operations["operation_time"])[1] - timedelta(days=1)
    ends = operations.get("window_end", usual_end).dt.normalize()
    if "window_end" not in operations or ends.isna().any():
        remarks.append(
            'Where there is no "window_end", the window is taken to end 30 days after the operation.'
        )
    return operations.assign(window_end=ends.fillna(usual_end)), date.today(), remarks


def _grouping(operations: pd.DataFrame, by: str, name: str) -> str:
    ours = {"status", "flag", "label", "evidence", "window_end", "expected_risk", "operation_time", "month"}
    ours |= {REOPENED, "rule_score", "criteria", "quoted_evidence", "moved_from", "last_record"}
    ours |= {"operations", "observed", "expected", "sir", CONFIRMED, FLAGGED}  # columns of the rates
    columns = {name_key(column): column for column in operations if column not in {*ours, *DETAILS}}
    if "nhsn_category" in operations:
        columns.setdefault("category", "nhsn_category")
    columns["depth"] = "procedure"  # depth is of cases, not of operations, and always has its own table
    if name_key(by) not in columns:
        raise ChartsiftError(f'{name}: cannot group by "{by}"{did_you_mean(by, columns.values())}')
    return columns[name_key(by)]


def _risks(source: Any, operation_ids: pd.Series, options: ReadOptions | None) -> pd.Series:
    risks = read_table(source, _RISKS, options).set_index("operation_id")["expected_risk"]
    found = operation_ids.map(risks.rename(match_ids(risks.index, operation_ids)))
    if found.isna().all():
        raise ChartsiftError(
            f"{name_of(source)}: has a risk for none of the operations; check its operation ids"
        )
    return found


def _check_risks(operations: pd.DataFrame, name: str) -> None:
    wrong = operations[(operations["expected_risk"] < 0) | (operations["expected_risk"] > 1)]
    if len(wrong):
        operation, risk = wrong.iloc[0][["operation_id", "expected_risk"]]
        raise ChartsiftError(
            f"{name}: the expected risk of operation {operation} is {risk:g}; "
            "give a probability from 0 to 1, not a percentage"
        )


def _remarks(operations: pd.DataFrame, kinds: list[str]) -> list[str]:
    closed, remarks = operations[operations["window"] == "closed"], []
    status = closed["status"]
    riskless = closed.loc[~status.isin([UNLABELLED, NO_OPERATION]), "expected_risk"].isna()
    if closed.empty:
        remarks.append(
            "Every window is still open. If follow-up is complete to a later date, add --as-of DATE."
        )
    elif CONFIRMED not in kinds:
        remarks.append(
            "Nothing has been reviewed, so no case is confirmed. Do not report these as SSI rates."
        )
    waiting, unrated = CONFIRMED in kinds and (status == FLAGGED).sum(), riskless.sum()
    lacking = "record in their window" if "flag" in operations else "label"
    counted = {
        "Flagged cases that await review, and may yet raise the confirmed rates": waiting,
        f"Operations with no {lacking}, which are left out of the rates": (status == UNLABELLED).sum(),
        "Rows that are no operation, which are left out": (operations["status"] == NO_OPERATION).sum(),
        "Operations with no expected risk, which are left out of the SIR": unrated < len(riskless)
        and unrated,
    }
    times = operations["operation_time"]
    remarks += stray_remarks(times[stray_dates(times)], "Operations", "which need checking")
    return remarks + counted_remarks(counted)

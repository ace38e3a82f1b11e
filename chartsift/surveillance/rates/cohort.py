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
from chartsift.surveillance.review.reported_cases import reviewed_operations
from chartsift.surveillance.review.verdicts import (
    CONFIRMED,
    DETAILS,
    FLAGGED,
    NO_SSI,
    REOPENED,
    REPORTED,
    REVIEW,
    UNLABELLED,
    followed_until,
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


@dataclass(frozen=True)
class RateCohort:
    """`kinds` are the kinds of case that there is a rate of, the one for the SIR first."""

    operations: pd.DataFrame
    by: str
    as_of: pd.Timestamp
    kinds: list[str]
    remarks: list[str]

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
    if isinstance(source, str | Path) and is_run(source):
        operations, latest, remarks = _from_run(Path(source), options)
    else:
        operations, latest, remarks = _from_table(source, options)
    if operations.empty:
        raise ChartsiftError(f"{name}: holds no operations")
    if (operations["status"] == UNLABELLED).all():
        raise ChartsiftError(f'{name}: "label" is empty; give 1 for an SSI and 0 for none')
    absent = {"procedure": "string", "depth": "string", "patos": "boolean", "onset": "datetime64[us]"}
    for column, kind in (absent | {"expected_risk": "float"}).items():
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
        "Operations with no notes, which the rules could not flag": counts.get("operations_without_notes"),
    }
    remarks = counted_remarks(counted)
    return operations, followed_until(run), remarks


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
        words = read_table(source, as_flag, options)["label"].astype("boolean")
        operations = operations.drop(columns="flag", errors="ignore")
        is_case, kind = words.fillna(False), CONFIRMED
    operations["status"] = np.select([words.isna(), is_case.to_numpy(bool)], [UNLABELLED, kind], NO_SSI)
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
    ours |= {"operations", "observed", "expected", CONFIRMED, FLAGGED}  # columns of the rates
    columns = {name_key(column): column for column in operations if column not in {*ours, *DETAILS}}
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
    status, riskless = closed["status"], closed["expected_risk"].isna()
    if closed.empty:
        remarks.append(
            "Every window is still open. If follow-up is complete to a later date, add --as-of DATE."
        )
    elif CONFIRMED not in kinds:
        remarks.append(
            "Nothing has been reviewed, so no case is confirmed. Do not report these as SSI rates."
        )
    waiting, unrated = CONFIRMED in kinds and (status == FLAGGED).sum(), riskless.sum()
    counted = {
        "Flagged cases that await review, and may yet raise the confirmed rates": waiting,
        "Operations with no label, which are left out of the rates": (status == UNLABELLED).sum(),
        "Operations with no expected risk, which are left out of the SIR": unrated < len(closed) and unrated,
    }
    times = operations["operation_time"]
    remarks += stray_remarks(times[stray_dates(times)], "Operations", "which need checking")
    return remarks + counted_remarks(counted)

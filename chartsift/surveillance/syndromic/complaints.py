"""Reads chief complaints, and has each distinct one classified."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
import pandas as pd
import pyarrow as pa

from chartsift.errors import ChartsiftError
from chartsift.surveillance.alerts.counts import SITE
from chartsift.surveillance.syndromic.terms import TermCounts
from chartsift.tables import Column, Layout, ReadOptions, read_table
from chartsift.tables.origin import MARK, is_synthetic, name_of
from chartsift.tables.spelling import spelt_alike
from chartsift.windows.follow_up import stray_dates, stray_remarks
from chartsift.wording import counted_remarks

_COMPLAINT_NAMES = ("chief_complaint", "chief_complain", "presenting_complaint", "complaint", "cc")
_DATE_NAMES = (
    *("visit_date", "arrival_date", "triage_date", "admit_date", "visit_datetime", "arrival_datetime"),
    *("visit_time", "arrival_time", "triage_time", "intime", "datetime", "timestamp"),
)
TEXT = Column(
    "text", required=True, aliases=(*_COMPLAINT_NAMES, "reason_for_visit", "triage_text"), is_note=True
)
COMPLAINTS = Layout(
    "complaints",
    (
        Column("visit_id", "id", aliases=("stay_id", "encounter_id", "id")),
        Column("date", "time", aliases=_DATE_NAMES),
        SITE,
        TEXT,
        Column(MARK),  # for the mark of a demo's table
    ),
)


class Syndrome(NamedTuple):
    """For each text: whether it has the syndrome, and which of the syndrome's terms it holds."""

    present: np.ndarray
    terms: TermCounts


class Classifier(Protocol):
    method: str

    def classify(self, texts: pa.Array) -> dict[str, Syndrome]: ...


@dataclass(frozen=True)
class Classified:
    """`complaints` has a row a visit, and a column of 1 and 0 for each syndrome.

    `texts` are the distinct complaints, which `terms` follow; `text_rows` says which is each visit's.
    `dates` are the days on which the visits are counted: none for a stray date.
    """

    complaints: pd.DataFrame
    dates: pd.Series
    texts: pa.Array
    text_rows: np.ndarray
    terms: dict[str, TermCounts]
    method: str
    remarks: list[str]


def read_complaints(source: Any, options: ReadOptions | None = None) -> pd.DataFrame:
    table = read_table(source, COMPLAINTS, options)
    if table.empty:
        raise ChartsiftError(f"{name_of(source)}: holds no complaints")
    table["date"] = table["date"].dt.normalize() if "date" in table else pd.NaT
    if "site" in table:
        table["site"] = spelt_alike(table["site"])
    if not is_synthetic(table):
        table = table.drop(columns=MARK, errors="ignore")
    return table[[column.name for column in COMPLAINTS.columns if column.name in table]]


def classify(complaints: pd.DataFrame, classifier: Classifier) -> Classified:
    coded = pa.array(complaints["text"].fillna("").tolist(), pa.string()).dictionary_encode()
    rows = coded.indices.to_numpy()
    syndromes = classifier.classify(coded.dictionary)
    if taken := [column.name for column in COMPLAINTS.columns if column.name in syndromes]:
        raise ChartsiftError(f'a syndrome cannot be named "{taken[0]}", as a column of the complaints is')
    flags = {name: syndrome.present[rows].astype(np.int8) for name, syndrome in syndromes.items()}
    terms = {name: syndrome.terms for name, syndrome in syndromes.items()}
    table = pd.concat([complaints, pd.DataFrame(flags, complaints.index)], axis=1)
    dates = complaints["date"]
    strays = stray_dates(dates)
    remarks = _remarks(complaints)
    remarks += stray_remarks(dates[strays], "Complaints", "which are classified but not counted")
    return Classified(table, dates.mask(strays), coded.dictionary, rows, terms, classifier.method, remarks)


def _remarks(complaints: pd.DataFrame) -> list[str]:
    if complaints["date"].isna().all():
        return ["No dates, so no counts or alerts. If a column holds them, add --column date=NAME."]
    counted = {
        "Complaints with no date, which are classified but not counted": complaints["date"].isna().sum(),
        "Visits with no complaint text, which have no syndrome": complaints["text"].isna().sum(),
    }
    if "site" in complaints and complaints["site"].notna().any():
        counted["Complaints with no site, which count in the total only"] = complaints["site"].isna().sum()
    if "visit_id" in complaints:
        repeats = complaints["visit_id"].dropna().duplicated().sum()
        counted["Rows that repeat a visit's id, each of which is counted"] = repeats
    return counted_remarks(counted)

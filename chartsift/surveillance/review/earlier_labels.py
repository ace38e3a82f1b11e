"""Takes a site's earlier labels as decisions."""

from collections import defaultdict
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Any

from chartsift.errors import ChartsiftError
from chartsift.runs.overlooked_columns import found_and_other_columns
from chartsift.surveillance.review.casebook import Casebook, RunOperation
from chartsift.surveillance.review.decisions import (
    DEPTHS,
    DETECTIONS,
    SSI_DETAILS,
    DecisionBasis,
    ReviewDecision,
    SavedDecision,
)
from chartsift.surveillance.review.offers import site_depths
from chartsift.tables import OPERATIONS, Column, Layout, ReadOptions, match_ids, read_table
from chartsift.tables.origin import name_of
from chartsift.wording import counted, listed

_LABELS = Layout(
    "labels",
    (
        OPERATIONS.columns[0],
        *(replace(column, required=False, filled=False) for column in OPERATIONS.columns[1:4]),
        Column("label", "flag", required=True, aliases=("ssi", "infection")),
        Column("patos", "flag"),
        Column("onset", "time", aliases=("date_of_event", "event_date")),
        Column("organism", aliases=("organisms", "pathogen", "pathogens", "microorganism")),
        *map(Column, ("depth", "specific_site", "detected", "comment", "reviewer")),
    ),
)
# An export gives these in UTC and the rest in the hospital's own time, so they are read apart.
_REVIEW_TIMES = Layout("labels", (OPERATIONS.columns[0], Column("reviewed_at", "time")))
_NOT_STATED = ("", "unknown", "none", "na")


def import_labels(
    casebook: Casebook,
    source: Any,
    reviewer: str,
    options: ReadOptions | None = None,
    overwrite: bool = False,
) -> list[str]:
    """Save the table's labels, all or none, and return the sentences that say what became of its rows.

    `reviewer` stands for rows that name none. A decision that differs is replaced only with `overwrite`.
    """
    name, table = name_of(source), read_table(source, _LABELS, options)
    patients = {operation.patient_id for operation in casebook.operations.values()}
    for column, ours in (("operation_id", casebook.operations), ("patient_id", patients)):
        if column in table:
            table[column] = table[column].replace(match_ids(table[column].dropna(), ours))
    absent = [detail for detail in SSI_DETAILS if detail not in table]
    table = table.reindex(columns=[column.name for column in _LABELS.columns])
    in_utc = (options or ReadOptions()).model_copy(update={"timezone": "UTC"})
    table["reviewed_at"] = read_table(source, _REVIEW_TIMES, in_utc).get("reviewed_at")
    entries: dict[str, SavedDecision] = {}
    noted, problems = defaultdict(list), []
    for row in table.astype(object).where(table.notna(), None).to_dict("records"):
        given, operation = row["operation_id"], _operation_for(casebook, row)
        if row["label"] is None:
            noted["Left out, as they have no label"].append(given)
        elif not operation:
            noted["Left out, as the run has no such operation, or has it for another patient or day"].append(
                given
            )
        elif operation.operation_id in entries:
            problems.append(f"{name}: operation {given}: an earlier row is about the same operation")
        else:
            try:
                entries[operation.operation_id] = entry = _entry(casebook, operation, row, reviewer)
            except ChartsiftError as error:
                problems.append(f"{name}: operation {given}: {error}")
                continue
            # The site may have used a longer window than these rules do, so its label stands.
            if entry.decision.onset and entry.decision.onset > operation.window_end.date():
                noted["To check, as the infection is dated after the run's window"].append(given)
    if problems:
        raise ChartsiftError(*problems[:20], "Nothing was imported.")
    if not entries:
        raise ChartsiftError(f"{name}: has a label for none of the run's operations; check its ids")

    saved = []
    with casebook.store.adding() as add:
        cases = casebook.cases()
        for operation_id, entry in entries.items():
            standing = cases[operation_id].standing if operation_id in cases else None
            if standing and entry.decision.ssi:  # a table that lacks a detail does not take it back
                untold = [detail for detail in absent if getattr(entry.decision, detail) is None]
                kept = {detail: getattr(standing.decision, detail) for detail in untold}
                entry = replace(entry, decision=replace(entry.decision, **kept))
            if standing and _answer(standing.decision) == _answer(entry.decision):
                noted["Already decided in the same way"].append(operation_id)
            elif standing and not overwrite:
                noted["Kept as the workbench has them; --overwrite replaces them"].append(operation_id)
            else:
                saved.append(add(entry))
    with_ssi = sum(bool(entry.decision.ssi) for entry in saved)
    remarks = [f"{remark}: {len(ids):,} ({listed(ids, 5)})." for remark, ids in noted.items()]
    if any(entry.decision.ssi for entry in entries.values()):
        remarks += _unread_columns(source, options or ReadOptions(), absent)
    return [f"Imported {counted(len(saved), 'decision')}, {with_ssi:,} with an SSI, from {name}", *remarks]


def _unread_columns(source: Any, options: ReadOptions, lacking: list[str]) -> list[str]:
    """A sentence if the table lacks details of an SSI, and has columns that may hold them by other names."""
    layout = Layout("labels", (*_LABELS.columns, *map(Column, ("reviewed_at", "sample_weight"))))
    others = found_and_other_columns(source, layout, options)[1] if lacking else []
    if not others:
        return []
    return [
        f"Read without {listed(lacking)}. The other columns are {listed(others)}; "
        f"to use one, add --column {lacking[0]}=NAME and --overwrite."
    ]


def _operation_for(casebook: Casebook, row: dict[str, Any]) -> RunOperation | None:
    """The operation that the row describes, or else the one with its id, if the patient and day fit."""
    patient, time = row["patient_id"], row["operation_time"]
    if patient and time and row["procedure"]:
        described = DecisionBasis(time, row["procedure"], None, frozenset())
        if found := casebook.find(row["operation_id"], patient, described):
            return found
    found = casebook.operations.get(row["operation_id"])
    if not found or patient not in (None, found.patient_id):
        return None
    return found if not time or time.date() == found.operation_time.date() else None


def _entry(casebook: Casebook, operation: RunOperation, row: dict[str, Any], reviewer: str) -> SavedDecision:
    details = {}
    if row["label"]:
        details = {name: row[name] for name in SSI_DETAILS} | {"onset": row["onset"] and row["onset"].date()}
        details |= {"depth": _one_of(DEPTHS, row["depth"]), "detected": _one_of(DETECTIONS, row["detected"])}
        # A line list for NHSN gives the depth by the code of the site, such as DIP or IAB.
        site = (details["depth"] or details["specific_site"] or "").strip().upper()
        if depth := site_depths(casebook.run.pack).get(site):
            details |= {"depth": depth, "specific_site": details["specific_site"] or site}
    comment = row["comment"] or ""
    decision = ReviewDecision(*operation[:2], bool(row["label"]), comment=comment, **details)
    if decision.onset and decision.onset < (day := operation.operation_time.date()):
        raise ChartsiftError(f"the date of the infection is before the operation, on {day}")
    time = row["reviewed_at"]
    saved_at = time.to_pydatetime().replace(tzinfo=UTC) if time else datetime.now(UTC)
    basis = casebook.basis(operation, time.date() if time else date.max)
    return SavedDecision(0, row["reviewer"] or reviewer, saved_at.replace(microsecond=0), decision, basis)


def _one_of(values: tuple[str, ...], typed: str | None) -> str | None:
    """The value that is meant by "Organ/Space" or "deep incisional". Any other text comes back as it is."""
    letters = "".join(filter(str.isalpha, (typed or "").lower())).removesuffix("incisional")
    if letters in _NOT_STATED and not any(map(str.isdigit, typed or "")):
        return None
    return next((value for value in values if value.replace("_", "") == letters), typed)


def _answer(decision: ReviewDecision) -> tuple[Any, ...]:
    return decision.ssi, *(getattr(decision, name) or None for name in SSI_DETAILS)

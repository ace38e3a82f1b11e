"""The form on an operation's page: what it starts with, and how it is saved."""

import hashlib
from datetime import date
from typing import Any

from werkzeug.datastructures import MultiDict

from chartsift.errors import ChartsiftError
from chartsift.surveillance.review.case_evidence import keys_of
from chartsift.surveillance.review.casebook import Casebook
from chartsift.surveillance.review.decisions import SSI_DETAILS, ReviewDecision, SavedDecision
from chartsift.surveillance.review.offers import OfferedDetails
from chartsift.surveillance.review.verdicts import DETAILS

_ANSWERS = {"yes": True, "no": False, "undecided": None}


def starting_values(
    operation: dict[str, Any], standing: SavedDecision | None, offered: OfferedDetails, reviewer: str
) -> dict[str, Any]:
    """An SSI's details as saved, or else as offered. The answer is filled in only if it is one's own."""
    saved = standing.decision if standing and standing.decision.ssi else None
    if saved and all(getattr(saved, name) is None for name in SSI_DETAILS):  # a bare label that was imported
        saved = None
    values = {name: (vars(saved) if saved else operation)[name] for name in DETAILS}
    offers = {"specific_site": offered.site_by_depth.get(values["depth"]), "detected": offered.detected}
    offers["organism"] = "; ".join(offered.organisms)
    kept = {name: getattr(saved, name) for name in offers if saved and getattr(saved, name)}
    # A gap among saved details was left on purpose, unless new evidence, such as a culture, may fill it.
    values |= kept if kept and not operation["case"].new else offers | kept
    values["onset"] = values["onset"] and f"{values['onset']:%Y-%m-%d}"
    if standing and standing.reviewer == reviewer and not operation["case"].new:
        answer = next(word for word, ssi in _ANSWERS.items() if ssi is standing.decision.ssi)
        values |= {"ssi": answer, "comment": standing.decision.comment}
    return {name: value for name, value in values.items() if value}


def operations_stamp(casebook: Casebook, patient_id: str) -> str:
    """A value that changes when a rerun gives the ids of a patient's operations another meaning."""
    described = [own[:4] for own in casebook.operations_of(patient_id)]
    return hashlib.sha256(repr(described).encode()).hexdigest()[:12]


def save_form(casebook: Casebook, operation_id: str, form: MultiDict[str, str], reviewer: str) -> str:
    """Save what was sent. Returns the id of the operation, which is another if the infection was moved."""
    if form.get("reviewer", reviewer) != reviewer:
        raise ChartsiftError(f"this browser has since opened the address of {reviewer}; open your own again")
    if form.get("stamp") not in (None, operations_stamp(casebook, form.get("patient_id", ""))):
        raise ChartsiftError("the run has changed this patient's operations; check this one, and save again")
    seen = frozenset(form["seen"].split()) if "seen" in form else None
    if "second_read" in form:
        casebook.save_second_read(_decision(operation_id, form), reviewer, seen)
        return operation_id
    owner = (form.get("ssi") == "yes" and form.get("belongs_to")) or operation_id
    moved_from = operation_id if owner != operation_id else None
    if moved_from and seen is not None:
        seen |= keys_of(casebook.exhibits(owner))
    casebook.save(_decision(owner, form), reviewer, form.getlist("replaces", type=int), seen, moved_from)
    return owner


def _decision(operation_id: str, form: MultiDict[str, str]) -> ReviewDecision:
    if form.get("ssi") not in _ANSWERS:
        raise ChartsiftError("choose SSI, No SSI or Undecided")
    ssi, details = _ANSWERS[form["ssi"]], dict[str, Any]()
    if ssi:
        details = {name: form.get(name, "").strip() or None for name in SSI_DETAILS}
        details |= {"patos": "patos" in form, "organism": form.get("organism", "").strip()}
        try:
            details["onset"] = details["onset"] and date.fromisoformat(details["onset"])
        except ValueError:
            raise ChartsiftError("write the date of the infection as 2024-03-31") from None
    comment = form.get("comment", "").replace("\r\n", "\n").strip()
    return ReviewDecision(operation_id, form.get("patient_id", ""), ssi, comment=comment, **details)

"""The details of an SSI that the evidence suggests, for a reviewer to check."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from chartsift.episodes.criteria import fullest_names
from chartsift.rules.loading import Pack
from chartsift.surveillance.review.case_evidence import Exhibit
from chartsift.surveillance.review.sources import Review

# NHSN's codes for an infection of the primary and of a secondary incision.
_INCISION_SITES = {"superficial": ("SIP", "SIS"), "deep": ("DIP", "DIS")}
_ADMITTED_WITHIN = timedelta(days=1)  # an infection that is found in the emergency room leads to the stay


class OfferedDetails(NamedTuple):
    site_by_depth: dict[str, str]
    sites: list[str]  # all that the rules know
    organisms: list[str]
    detected: str | None


def offered_details(review: Review, operation: dict[str, Any], exhibits: list[Exhibit]) -> OfferedDetails:
    pack, deciding = review.run.pack, [own for own in exhibits if own.decides]
    category = operation["nhsn_category"]
    alike = [rule for name, rule in pack.procedures.items() if category and category in (name, rule.category)]
    places = {own.attributes.get("site") for own in deciding} - {None}
    is_secondary = bool(places) and places <= {site for rule in alike for site in rule.secondary_sites}
    by_depth = {depth: codes[is_secondary] for depth, codes in _INCISION_SITES.items()}
    named = [operation["specific_site"], *(own.attributes.get("organ_site") for own in deciding)]
    by_depth["organ_space"] = next(filter(None, [*named, *(rule.organ_space_site for rule in alike)]), "")

    grown = [
        *(operation["organisms"] or "").split("; "),
        *(own.attributes.get("organism") for own in exhibits),
    ]
    found_on = deciding[0].time.date() if deciding else None
    detected = _detection(review, operation, found_on) if found_on else None
    return OfferedDetails(by_depth, list(site_depths(pack)), fullest_names(filter(None, grown)), detected)


def site_depths(pack: Pack) -> dict[str, str]:
    """Each of NHSN's site codes that the pack knows, with the depth of an infection there."""
    organs = {rule.organ_space_site for rule in pack.procedures.values()}
    organs.update(pack.attributes["organ_site"].values if "organ_site" in pack.attributes else ())
    incisions = {code: depth for depth, codes in _INCISION_SITES.items() for code in codes}
    return incisions | dict.fromkeys(sorted(filter(None, organs)), "organ_space")


def _detection(review: Review, operation: dict[str, Any], found_on: date) -> str | None:
    """Where the patient was when the infection was first recorded, if the run knows of stays in hospital."""
    if not review.timeline or not review.timeline.stays:
        return None
    patient, operated_on = operation["patient_id"], operation["operation_time"].date()
    for first, last in review.timeline.stays.get(review.ids_in_events.get(patient, patient), ()):
        if first - _ADMITTED_WITHIN <= found_on <= last:
            return "admission" if first <= operated_on else "readmission"
    return "post_discharge"

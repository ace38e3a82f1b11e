"""What every page needs."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from flask import abort, current_app, g, request, url_for

from chartsift.authoring.watched_files import WatchedPack
from chartsift.report.frame import render
from chartsift.report.highlights import printable
from chartsift.surveillance.review.sources import LiveReview, Review
from chartsift.surveillance.review.worklist import Worklist, WorklistFilters


@dataclass(frozen=True)
class Bench:
    """What the app holds between requests: the run under review, if any, and the packs for Try."""

    live: LiveReview | None
    packs: dict[str, WatchedPack]  # by the name shown; the first is the default

    @property
    def reviewer(self) -> str:
        """The name of the reviewer whose address this request came through."""
        return g.reviewer


def bench() -> Bench:
    return current_app.config["BENCH"]


def current_review() -> Review | None:
    live = bench().live
    return live.current() if live else None


def required_review() -> tuple[Review, Worklist]:
    """The review, for a page that has no meaning without operations."""
    review = current_review()
    if review is None or review.worklist is None:
        abort(404, "There are no operations to review. Open a run that was made with --operations.")
    return review, review.worklist


def given_filters() -> tuple[WorklistFilters, dict[str, Any]]:
    """The filters, and the arguments that carry them to the next page."""
    given: dict[str, Any] = {
        name: request.args.get(name, type=date.fromisoformat if name in ("since", "until") else str)
        for name in vars(WorklistFilters())
    }
    kept = {name: value for name, value in given.items() if value and name != "reviewer"}
    return WorklistFilters(**kept, reviewer=bench().reviewer), kept


def page(template: str, title: str, review: Review | None, **values: Any) -> str:
    return render(
        f"workbench/{template}.html",
        title=title,
        synthetic=bool(review and review.worklist and review.worklist.synthetic),
        review=review,
        reviewer=bench().reviewer,
        tab=request.blueprint,
        url_for=url_for,
        printable=printable,
        **values,
    )

"""What every page needs."""

from dataclasses import dataclass
from typing import Any

from flask import current_app, request, url_for

from chartsift.authoring.watching import WatchedPack
from chartsift.report.frame import render
from chartsift.report.highlights import printable
from chartsift.surveillance.review.opening import LiveReview, Review


@dataclass(frozen=True)
class Bench:
    live: LiveReview | None
    packs: dict[str, WatchedPack]  # by the name shown; the first is the default
    reviewer: str


def bench() -> Bench:
    return current_app.config["BENCH"]


def current_review() -> Review | None:
    live = bench().live
    return live.current() if live else None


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

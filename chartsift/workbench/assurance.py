"""The pages that say how far a run can be trusted.

Audit draws the sample and shows what it has found, and Monitoring shows the feeds by week. Checks lists what
the run ignored or could not place, and decisions that have lost their operation.
"""

import json
from functools import lru_cache
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from chartsift.report.validation import measure_rows, monitoring_values
from chartsift.surveillance.accuracy import validate
from chartsift.surveillance.audit import USUAL_CHARTS, draw_audit, open_audit
from chartsift.surveillance.monitoring import monitor
from chartsift.surveillance.review.casebook import Casebook
from chartsift.workbench.pages import page, required_review

routes = Blueprint("assurance", __name__)
_SHOWN = 100  # rows of each list of checks


@routes.get("/audit")
def audit() -> str:
    review, worklist = required_review()
    found = validate(open_audit(worklist.casebook))
    sample = found.audit.sample()
    waiting = sample.loc[sample["label"].isna(), "operation_id"].tolist()
    return page(
        "audit",
        "Audit",
        review,
        validation=found,
        measures=measure_rows(found),
        drawn=len(sample),
        waiting=waiting,
        usual=USUAL_CHARTS,
    )


@routes.post("/audit")
def draw() -> ResponseReturnValue:
    casebook = required_review()[1].casebook
    charts, seed, known = (request.form.get(name, -1, type=int) for name in ("charts", "seed", "draws"))
    if charts < 1 or seed < 0:
        abort(400, "The number of charts must be a whole number from 1, and the seed one from 0.")
    if known == len(open_audit(casebook).draws):  # or the form came twice, or a colleague has just drawn
        draw_audit(casebook, charts, seed)
    return redirect(url_for(".audit"), 303)


@routes.get("/monitoring")
def monitoring() -> str:
    review, worklist = required_review()
    return page("monitoring", "Monitoring", review, **_monitoring_of(worklist.casebook))


@lru_cache(maxsize=1)
def _monitoring_of(casebook: Casebook) -> dict[str, Any]:
    """What the Monitoring page shows. It can be cached, as a changed run gets a new casebook."""
    return monitoring_values(monitor(casebook.run, casebook.verdicts))


@routes.get("/checks")
def checks() -> str:
    review, worklist = required_review()
    passages = review.check_tables["passages"]
    return page(
        "checks",
        "Checks",
        review,
        shown=_SHOWN,
        flagging=[row for row in passages if not row["template"]],
        templates=[row for row in passages if row["template"]],
        unattributed=review.check_tables["unattributed"],
        unread=review.check_tables["errors"],
        strays=worklist.casebook.strays(),
        operations_of=worklist.casebook.operations_of,
        pack_line=_pack_line,
    )


def _pack_line(verb: str, passage: str) -> str:
    return f"templates: {{{verb}: [{json.dumps(passage, ensure_ascii=False)}]}}"

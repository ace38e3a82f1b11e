"""The Checks page: what the run ignored or could not place, and decisions that have lost their operation."""

import json

from flask import Blueprint

from chartsift.workbench.pages import opened, page

routes = Blueprint("checks", __name__)
_SHOWN = 100  # rows of each list


@routes.get("/checks")
def lists() -> str:
    review, worklist = opened()
    passages = review.oversight["passages"]
    return page(
        "checks",
        "Checks",
        review,
        shown=_SHOWN,
        flagging=[row for row in passages if not row["template"]],
        templates=[row for row in passages if row["template"]],
        unattributed=review.oversight["unattributed"],
        unread=review.oversight["errors"],
        strays=worklist.casebook.strays(),
        operations_of=worklist.casebook.operations_of,
        pack_line=_pack_line,
    )


def _pack_line(verb: str, passage: str) -> str:
    return f"templates: {{{verb}: [{json.dumps(passage, ensure_ascii=False)}]}}"

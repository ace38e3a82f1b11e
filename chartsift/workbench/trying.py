"""The Try page: a note and its explanation, which follows the pack as it is saved."""

from datetime import datetime
from itertools import islice

from flask import Blueprint, abort, request

from chartsift.authoring.explaining import account_for
from chartsift.authoring.watching import Loaded
from chartsift.errors import ChartsiftError
from chartsift.report.explanation import Explanation
from chartsift.tables.markup import plain_text
from chartsift.workbench.pages import bench, current_review, page

routes = Blueprint("try", __name__)
_OFFERED = 100  # notes


def _chosen() -> tuple[str, Loaded]:
    packs = bench().packs
    name = request.values.get("pack") or next(iter(packs))
    if name not in packs:
        abort(404, "There is no such pack. Name your own with: chartsift workbench --rules FILE")
    return name, packs[name].current()


@routes.route("/try", methods=["GET", "POST"])
def note() -> str:
    review, (pack, loaded) = current_review(), _chosen()
    form = {name: request.form.get(name, "") for name in ("text", "why_not", "note_type")}
    note_id, explanation, problem = request.args.get("note", "").strip(), None, None
    time = request.form.get("time", type=datetime.fromisoformat)
    try:
        if note_id and review:
            found = review.notes.find(note_id)
            form["text"], time, form["note_type"] = found.text, found.note_time, found.note_type or ""
        if loaded.engine and form["text"].strip():
            question = form["why_not"].strip() or None
            explanation = Explanation(
                account_for(
                    loaded.engine, plain_text(form["text"]), time, question, note_type=form["note_type"]
                ),
                question,
            )
    except ChartsiftError as error:
        problem = str(error)
    return page(
        "try",
        "Try",
        review,
        form=form,
        time=time,
        note_id=note_id,
        offered=list(islice(review.labels.items(), _OFFERED)) if review else [],
        packs=list(bench().packs),
        pack=pack,
        loaded=loaded,
        explanation=explanation,
        problem=problem,
    )


@routes.get("/try/version")
def version() -> dict[str, str]:
    return {"version": _chosen()[1].version}

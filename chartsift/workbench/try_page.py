"""The Try page: a note and its explanation, which follows the pack as it is saved."""

from datetime import datetime
from itertools import islice

from flask import Blueprint, abort, request

from chartsift.authoring.note_account import account_for
from chartsift.authoring.watched_files import Loaded
from chartsift.errors import ChartsiftError
from chartsift.report.explanation import Explanation
from chartsift.surveillance.review.casebook import RunOperation
from chartsift.surveillance.review.note_index import ChartNote
from chartsift.surveillance.review.sources import Review
from chartsift.tables.markup import plain_text
from chartsift.workbench.pages import bench, current_review, given_filters, page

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
    note_id, found, explanation, problem = request.args.get("note", "").strip(), None, None, None
    _, kept = given_filters()
    time = request.form.get("time", type=datetime.fromisoformat)
    try:
        if note_id and review:
            found = review.notes.find(note_id)
            if request.method == "GET":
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
        found=found,
        kept=kept,
        came_with=kept | {name: value for name, value in request.args.items() if name == "operation"},
        differing=_differing(review, found, explanation) if review and found and explanation else None,
        is_edited=found and found.text.split() != form["text"].split(),
        operations=_operations(review, found) if review else [],
        offered=list(islice(review.labels.items(), _OFFERED)) if review else [],
        packs=list(bench().packs),
        pack=pack,
        loaded=loaded,
        explanation=explanation,
        problem=problem,
    )


def _differing(review: Review, found: ChartNote, explanation: Explanation) -> tuple[str, str] | None:
    """The note's label in the run and its label here, if they are not the same."""
    for verdict in explanation.account.parsed.verdicts:
        if verdict.topic == review.topic:
            in_run = review.labels.get(found.note_id, review.run.pack.documents[verdict.topic].default)
            return (in_run, verdict.label) if in_run and in_run != verdict.label else None
    return None


def _operations(review: Review, found: ChartNote | None) -> list[RunOperation]:
    """The operations to go back to: the one whose page led here, or else all of the note's patient's."""
    if not review.worklist:
        return []
    casebook = review.worklist.casebook
    if came_from := casebook.operations.get(request.args.get("operation", "")):
        return [came_from]
    return (
        casebook.operations_of(review.id_in_operations(found.patient_id))
        if found and found.patient_id
        else []
    )


@routes.get("/try/version")
def version() -> dict[str, str]:
    return {"version": _chosen()[1].version}

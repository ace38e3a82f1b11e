"""The Review pages: the ranked list, one operation's chart with its form, and the export."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from chartsift.authoring.explaining import account_for
from chartsift.errors import ChartsiftError
from chartsift.report.explanation import Explanation
from chartsift.report.highlights import highlight
from chartsift.surveillance.review.casebook import ConflictError
from chartsift.surveillance.review.chart import Chart, chart_of
from chartsift.surveillance.review.decisions import DEPTHS, ReviewDecision
from chartsift.surveillance.review.note_index import ChartNote
from chartsift.surveillance.review.opening import Review
from chartsift.surveillance.review.worklist import Worklist, WorklistFilters
from chartsift.tables import scratch_folder, write_table
from chartsift.workbench.pages import bench, current_review, page

routes = Blueprint("review", __name__)
PAGE_ROWS = 50
# Only so much evidence is marked in the page itself; any other note gets its marks when it is opened.
_NOTES_AT_ONCE, _CHARACTERS_AT_ONCE = 8, 8_000
_ANSWERS = {"yes": True, "no": False, "undecided": None}


def _opened() -> tuple[Review, Worklist]:
    review = current_review()
    if review is None or review.worklist is None:
        abort(404, "There are no operations to review. Open a run that was made with --operations.")
    return review, review.worklist


def _filters() -> tuple[WorklistFilters, dict[str, Any]]:
    """The filters, and the arguments that carry them to the next page."""
    given: dict[str, Any] = {
        name: request.args.get(name, type=date.fromisoformat if name in ("since", "until") else str)
        for name in vars(WorklistFilters())
    }
    kept = {name: value for name, value in given.items() if value}
    return WorklistFilters(**kept), kept


@routes.get("/")
def operations() -> ResponseReturnValue:
    review = current_review()
    if review is None or review.worklist is None:
        return redirect(url_for("try.note", token=request.args.get("token")))
    worklist, (filters, kept) = review.worklist, _filters()
    rows = worklist.select(filters)
    pages = max(1, -(-len(rows) // PAGE_ROWS))
    number = min(max(request.args.get("page", 1, type=int), 1), pages)
    start = (number - 1) * PAGE_ROWS
    return page(
        "operations",
        "Operations",
        review,
        worklist=worklist,
        operations=worklist.operations(rows[start : start + PAGE_ROWS]),
        counts=worklist.counts(filters),
        filters=filters,
        kept=kept,
        total=len(rows),
        start=start,
        number=number,
        pages=pages,
        saved=_just_saved(worklist),
    )


@routes.route("/operation", methods=["GET", "POST"])
def operation() -> ResponseReturnValue:
    review, worklist = _opened()
    operation_id, (filters, kept) = request.args.get("id", ""), _filters()
    row, problem, status = worklist.row_of(operation_id), None, 200
    if request.method == "POST":
        try:
            replaces = request.form.get("replaces", type=int)
            worklist.casebook.save(_decision(operation_id, request.form), bench().reviewer, [replaces or 0])
        except ChartsiftError as error:
            problem, status = str(error), 409 if isinstance(error, ConflictError) else 400
        else:
            following = worklist.next_waiting(row, filters)
            endpoint = ".operation" if following else ".operations"
            return redirect(url_for(endpoint, id=following, saved=operation_id, **kept), 303)

    # Read first: the form then never replaces an entry that its page did not show.
    history = worklist.casebook.case(operation_id).history[::-1]
    earlier, later = worklist.around(row, filters)
    current, *neighbours = worklist.operations([row, *earlier[-1:], *later[:1]])
    chart = chart_of(review, current, whole="whole" in request.args)
    form: Mapping[str, Any] = _form_for(current)
    replaces = history[0].number if history else None
    if problem and request.form.get("patient_id") == current["patient_id"]:
        form = request.form
        if status != 409:
            replaces = request.form.get("replaces", type=int)
    content = page(
        "operation",
        f"Operation {operation_id}",
        review,
        operation=current,
        chart=chart,
        marked=_first_evidence(review, chart),
        highlight=highlight,
        history=[entry for entry in history if entry.decision.patient_id == current["patient_id"]],
        replaces=replaces,
        form=form,
        depths=DEPTHS,
        problem=problem,
        kept=kept,
        place=len(earlier) + 1,
        total=len(earlier) + 1 + len(later),
        list_page=len(earlier) // PAGE_ROWS + 1,
        previous=neighbours[0] if len(earlier) else None,
        following=neighbours[-1] if len(later) else None,
        saved=_just_saved(worklist),
    )
    return content, status


@routes.get("/note")
def note() -> str:
    review, _ = _opened()
    return _highlighted(review, review.notes.find(request.args.get("id", "")))


@routes.get("/labels.csv")
def labels() -> Response:
    table = _opened()[1].casebook.labels()
    with scratch_folder() as folder:
        write_table(table, path := folder / "labels.csv")
        headers = {"Content-Disposition": "attachment; filename=labels.csv"}
        return Response(path.read_bytes(), mimetype="text/csv", headers=headers)


def _decision(operation_id: str, form: Mapping[str, str]) -> ReviewDecision:
    if form.get("ssi") not in _ANSWERS:
        raise ChartsiftError("choose SSI, No SSI or Undecided")
    ssi, patient = _ANSWERS[form["ssi"]], form.get("patient_id", "")
    comment = form.get("comment", "").replace("\r\n", "\n").strip()
    if not ssi:
        return ReviewDecision(operation_id, patient, ssi, comment=comment)
    try:
        onset = date.fromisoformat(form["onset"]) if form.get("onset") else None
    except ValueError:
        raise ChartsiftError("write the date of the infection as 2024-03-31") from None
    return ReviewDecision(
        operation_id, patient, ssi, form.get("depth") or None, "patos" in form, onset, comment
    )


def _form_for(operation: dict[str, Any]) -> dict[str, Any]:
    """The saved decision. The rules may suggest an SSI's details, but never the answer."""
    decision = operation["case"].standing and operation["case"].standing.decision
    details = vars(decision) if decision and decision.ssi else operation
    form = {
        "depth": details["depth"],
        "patos": details["patos"],
        "onset": details["onset"] and f"{details['onset']:%Y-%m-%d}",
    }
    if decision:
        answer = next(word for word, ssi in _ANSWERS.items() if ssi is decision.ssi)
        form |= {"ssi": answer, "comment": decision.comment}
    return {name: value for name, value in form.items() if value}


def _just_saved(worklist: Worklist) -> dict[str, Any] | None:
    saved = request.args.get("saved")
    return worklist.operations([worklist.row_of(saved)])[0] if saved else None


def _first_evidence(review: Review, chart: Chart) -> dict[str, Markup]:
    notes = [note for day in chart.days for note in day.notes if note.note_id in chart.evidence]
    texts, room = {}, _CHARACTERS_AT_ONCE
    for note in notes[:_NOTES_AT_ONCE]:
        if len(note.text) <= room:
            texts[note.note_id] = _highlighted(review, note)
            room -= len(note.text)
    return texts


def _highlighted(review: Review, note: ChartNote) -> Markup:
    """Read afresh, so that the marks fit the text even if it has changed since the run."""
    explanation = Explanation(account_for(review.engine, note.text, note.note_time, note_type=note.note_type))
    return highlight(note.text, explanation.highlights())

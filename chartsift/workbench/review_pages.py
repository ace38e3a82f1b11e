"""The Review pages: the ranked list, one operation's chart with its form, and the export."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from chartsift.errors import ChartsiftError
from chartsift.surveillance.audit import weighted_labels
from chartsift.surveillance.review.case_evidence import keys_of, leading_exhibits
from chartsift.surveillance.review.casebook import ConflictError, awaits_second_read
from chartsift.surveillance.review.chart import Chart, chart_of
from chartsift.surveillance.review.decisions import DEPTHS
from chartsift.surveillance.review.offers import offered_details
from chartsift.surveillance.review.summaries import reader_agreement
from chartsift.surveillance.review.worklist import DISAGREEMENTS, SECOND_READ, Worklist
from chartsift.tables import scratch_folder, write_table
from chartsift.workbench.decision_form import operations_stamp, save_form, starting_values
from chartsift.workbench.note_view import NoteViews
from chartsift.workbench.pages import bench, current_review, given_filters, page, required_review

routes = Blueprint("review", __name__)
PAGE_ROWS = 50
# Only so much is read again for the page itself; any other note gets all its marks when it is opened.
_NOTES_AT_ONCE, _CHARACTERS_AT_ONCE = 8, 8_000
_LONG_STAY = 100  # notes, whose page takes long enough as it is


@routes.get("/")
def operations() -> ResponseReturnValue:
    review = current_review()
    if review is None or review.worklist is None:
        return redirect(url_for("try.note", token=request.args.get("token")))
    worklist, (filters, kept) = review.worklist, given_filters()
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
        strays=len(worklist.casebook.strays()),
        is_team=len({bench().reviewer, *worklist.casebook.reviewers}) > 1,
        agreement=filters.show == DISAGREEMENTS and reader_agreement(worklist.casebook.cases().values()),
    )


@routes.route("/operation", methods=["GET", "POST"])
def operation() -> ResponseReturnValue:
    review, worklist = required_review()
    operation_id, (filters, kept) = request.args.get("id", ""), given_filters()
    casebook, row, problem = worklist.casebook, worklist.row_of(operation_id), None
    if request.method == "POST":
        try:
            saved = save_form(casebook, operation_id, request.form, filters.reviewer)
        except ChartsiftError as error:
            problem = error
        else:
            following = worklist.next_waiting(row, filters)
            endpoint = ".operation" if following else ".operations"
            return redirect(url_for(endpoint, id=following, saved=saved, **kept), 303)

    earlier, later = worklist.around(row, filters)
    current, *neighbours = worklist.operations([row, *earlier[-1:], *later[:1]])
    patient, case = current["patient_id"], current["case"]
    is_blind = filters.show == SECOND_READ and awaits_second_read(case, filters.reviewer)
    chart = chart_of(review, current, whole="whole" in request.args)
    views, offered = NoteViews(review, chart), offered_details(review, current, chart.exhibits)
    standing = None if is_blind else case.standing
    form: Mapping[str, Any] = starting_values(current, standing, offered, filters.reviewer)
    if problem and request.form.get("patient_id") == patient:
        form = request.form
    others = [own for own in casebook.operations_of(patient) if own.operation_id != operation_id]
    conflict = problem if isinstance(problem, ConflictError) else None
    content = page(
        "operation",
        f"Operation {operation_id}",
        review,
        operation=current,
        others=[(own, casebook.case(own.operation_id).standing) for own in others],
        is_blind=is_blind,
        standing=standing,
        chart=chart,
        leading=leading_exhibits(chart.exhibits, chart.new),
        views=views,
        marked=_first_evidence(views, chart),
        form=form,
        offered=offered,
        depths=DEPTHS,
        seen=" ".join(sorted(keys_of(chart.exhibits))),
        stamp=operations_stamp(casebook, patient),
        replacing=request.form.getlist("replaces", type=int),
        problem=problem,
        conflict=conflict,
        kept=kept,
        place=len(earlier) + 1,
        total=len(earlier) + 1 + len(later),
        list_page=len(earlier) // PAGE_ROWS + 1,
        previous=neighbours[0] if len(earlier) else None,
        following=neighbours[-1] if len(later) else None,
        saved=_just_saved(worklist),
    )
    return content, 409 if conflict else 400 if problem else 200


@routes.get("/note")
def note() -> str:
    review, worklist = required_review()
    [current] = worklist.operations([worklist.row_of(request.args.get("operation", ""))])
    chart, note_id = chart_of(review, current, whole=True), request.args.get("id", "")
    if note_id not in chart.notes:
        raise ChartsiftError(f'this patient has no note "{note_id}"')
    return NoteViews(review, chart).marked(chart.notes[note_id], every_finding=True)


@routes.get("/labels.csv")
def labels() -> Response:
    table = weighted_labels(required_review()[1].casebook)
    with scratch_folder() as folder:
        write_table(table, path := folder / "labels.csv")
        headers = {"Content-Disposition": "attachment; filename=labels.csv"}
        return Response(path.read_bytes(), mimetype="text/csv", headers=headers)


def _just_saved(worklist: Worklist) -> dict[str, Any] | None:
    """The operation that the last page saved, with this reviewer's entry on it."""
    saved = request.args.get("saved", "")
    history = worklist.casebook.case(saved).history if saved else []
    own = [entry for entry in history if entry.reviewer == bench().reviewer]
    return {"operation_id": saved, "entry": own[-1]} if own else None


def _first_evidence(views: NoteViews, chart: Chart) -> dict[str, Markup]:
    notes = [note for note in chart.notes.values() if note.note_id in chart.evidence]
    texts, room = {}, _CHARACTERS_AT_ONCE if len(chart.notes) < _LONG_STAY else 0
    for note in notes[:_NOTES_AT_ONCE]:
        if len(note.text) <= room:
            texts[note.note_id] = views.marked(note, every_finding=True)
            room -= len(note.text)
    return texts

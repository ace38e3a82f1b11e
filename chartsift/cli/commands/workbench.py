"""`chartsift workbench`"""

from getpass import getuser
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from chartsift.cli.options import Notes, Overwrite, rules_option
from chartsift.cli.table_options import reads_tables
from chartsift.errors import ChartsiftError
from chartsift.wording import counted


def register(app: Typer) -> None:
    app.command()(workbench)


@reads_tables
def workbench(
    folder: Annotated[
        Path | None, Argument(metavar="DIR", help="A run's folder, or the demo's. Without it, only Try.")
    ] = None,
    scores: Annotated[
        Path | None,
        Option(metavar="TABLE", help="What predict wrote, to rank by. By default the run's scores.csv."),
    ] = None,
    study: Annotated[
        Path | None, Option(metavar="FILE", help="A study whose cultures, drugs and imaging are shown.")
    ] = None,
    notes: Notes = None,
    rules: Annotated[str | None, rules_option("the run's, or ssi")] = None,
    reviewer: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Saved with each decision; repeat it for a team. By default your login."),
    ] = None,
    port: Annotated[
        int, Option(metavar="N", min=0, max=65535, show_default=False, help="By default a free one.")
    ] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    export: Annotated[
        Path | None, Option(metavar="FILE", help="Write the decisions as labels, and start nothing.")
    ] = None,
    labels: Annotated[
        str | None,
        Option("--import", metavar="LABELS", help="Take a table of labels as decisions, and start nothing."),
    ] = None,
    overwrite: Overwrite = False,
    *,
    reading: Any,
) -> None:
    """Review operations and try rules in your browser.

    The page Try reads --rules again whenever that file is saved.
    """
    if folder is None and (scores or study or notes or export or labels):
        raise ChartsiftError(
            "--scores, --study, --notes, --import and --export need a run: chartsift workbench DIR"
        )
    reviewers = list(dict.fromkeys(filter(None, map(str.strip, reviewer or ()))))
    if folder and labels:
        _import(folder, labels, reviewers[0] if reviewers else "imported", reading, overwrite)
    if folder and export:
        _export(folder, export, overwrite)
    if labels or export:
        return
    from chartsift.surveillance.review.sources import Sources
    from chartsift.workbench.app import create_app, serve

    sources = Sources(folder, notes, scores, study, reading) if folder else None
    if sources:
        print("Reading the run and its notes...", flush=True)
    serve(*create_app(sources, rules, *reviewers or [_login_name()]), port, not no_browser)


def _login_name() -> str:
    try:
        return getuser()
    except (KeyError, OSError):  # as in a container that runs under a bare user id
        raise ChartsiftError("there is no login name to save decisions under; add --reviewer NAME") from None


def _import(folder: Path, labels: str, reviewer: str, reading: Any, overwrite: bool) -> None:
    from chartsift.surveillance.review.earlier_labels import import_labels
    from chartsift.surveillance.review.sources import open_casebook

    print(*import_labels(open_casebook(folder), labels, reviewer, reading, overwrite), sep="\n")


def _export(folder: Path, path: Path, overwrite: bool) -> None:
    from chartsift.surveillance.audit import weighted_labels
    from chartsift.surveillance.review.sources import open_casebook
    from chartsift.tables.folders import check_file_free, result_file
    from chartsift.tables.writers import write_draft

    command = "workbench --export"
    check_file_free(path, overwrite, command)
    casebook = open_casebook(folder)
    labels = weighted_labels(casebook)
    if labels.empty and not path.exists():  # an earlier export must not outlive its decisions
        raise ChartsiftError(f"{folder}: none of its operations has been reviewed, so there are no labels")
    with result_file(path, overwrite, command) as draft:
        write_draft(labels, draft, path)
    reviewed = counted(len(labels), "reviewed operation")
    print(f"Wrote {reviewed}, {labels['label'].sum():,} with an SSI, to {path}")
    if strays := len(casebook.strays()):
        print(f"Left out {strays:,} on operations that are not in this run.")
    if reopened := sum(bool(case.new) and not case.ssi for case in casebook.cases().values()):
        print(f'Left out {reopened:,} of "No SSI" that new evidence has reopened.')

"""`chartsift predict`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Typer

from chartsift.cli.options import Jobs, Out, Overwrite, Tables
from chartsift.cli.table_options import reads_tables, table_files
from chartsift.wording import counted

if TYPE_CHECKING:
    from chartsift.tables import ReadOptions


@reads_tables
def predict(
    model: Annotated[Path, Argument(metavar="MODEL", help="The folder that train wrote.")],
    source: Annotated[
        str,
        Argument(
            metavar="DATA", help="For a study's model, a folder of new tables or a study file; else a table."
        ),
    ],
    out: Out,
    table: Tables = None,
    jobs: Jobs = None,
    overwrite: Overwrite = False,
    *,
    reading: "ReadOptions",
) -> None:
    """Rank new episodes with a saved model, giving the reasons for each."""
    from chartsift.ml.analyses.levels import patients_of
    from chartsift.ml.api import load_model
    from chartsift.tables import result_folder, write_table
    from chartsift.tables.origin import MARK

    tables = table_files(table or [])
    with result_folder(out, overwrite, "predict") as folder:
        trained = load_model(model)
        scored = trained.predict(source, tables, reading, jobs)
        write_table(scored, folder / "predictions.csv")
        if "tier" in scored:
            marks = {MARK: scored[MARK][0]} if MARK in scored else {}
            write_table(patients_of(scored).assign(**marks), folder / "patients.csv")
    for remark in scored.attrs["remarks"]:
        print(remark)
    origin = ", trained on synthetic data," if trained.card.synthetic else ""
    print(f"{trained.card.title}{origin} flagged {scored['flagged'].sum():,} of {len(scored):,} for review.")
    if "window_open" in scored and (still_open := scored["window_open"].sum()):
        print(f"{counted(still_open, 'has', 'have')} a window that is still open: score again later.")
    print(f"Wrote {out / 'predictions.csv'}" + (" and patients.csv" if "tier" in scored else ""))


def register(app: Typer) -> None:
    app.command()(predict)

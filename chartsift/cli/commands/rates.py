"""`chartsift rates`"""

from typing import Annotated, Any

from typer import Argument, Option, Typer

from chartsift.cli.options import AsOf, Out, Overwrite
from chartsift.cli.table_options import reads_tables


def register(app: Typer) -> None:
    app.command()(rates)


@reads_tables
def rates(
    source: Annotated[
        str,
        Argument(
            metavar="RUN_OR_TABLE", help="A run's folder or the demo's, or a table of labelled operations."
        ),
    ],
    out: Out,
    reading: Any,
    expected: Annotated[
        str | None, Option(metavar="TABLE", help="operation_id and expected_risk, for the SIR.")
    ] = None,
    by: Annotated[str, Option(metavar="COL", help="What to compare, such as surgeon.")] = "procedure",
    as_of: AsOf = None,
    overwrite: Overwrite = False,
) -> None:
    """Write a line list of SSIs, and their rates by month, procedure, depth and surgeon.

    Without --as-of, the operations of a table are taken to be followed up until today.
    """
    from chartsift.report.rates import rates_text, write_rates
    from chartsift.surveillance.rates.cohort import read_cohort
    from chartsift.surveillance.rates.tallies import ssi_rates
    from chartsift.tables import result_folder
    from chartsift.tables.origin import is_synthetic

    with result_folder(out, overwrite, "rates") as folder:
        cohort = read_cohort(source, reading, by, as_of, expected)
        found = ssi_rates(cohort)
        write_rates(cohort, found, folder)
    if is_synthetic(cohort.operations):
        print("On synthetic data:")
    print(*rates_text(cohort, found), *cohort.remarks, f"Report: {out / 'report.html'}", sep="\n")

"""`chartsift alerts`"""

from typing import Annotated, Any

from typer import Argument, Option, Typer

from chartsift.cli.options import Alpha, C3Limit, MinSd, Out, Overwrite
from chartsift.cli.table_options import reads_tables
from chartsift.surveillance.alerts import Limits
from chartsift.wording import counted


def register(app: Typer) -> None:
    app.command()(alerts)


@reads_tables
def alerts(
    source: Annotated[
        str, Argument(metavar="COUNTS", help="A table with date or week, count and perhaps site.")
    ],
    out: Out,
    reading: Any,
    alpha: Alpha = Limits.alpha,
    min_sd: MinSd = Limits.min_sd,
    c3_limit: C3Limit = Limits.c3_limit,
    absent_is_zero: Annotated[
        bool, Option("--absent-is-zero", help="A period without a row had no cases, and is not missing.")
    ] = False,
    overwrite: Overwrite = False,
) -> None:
    """Find unusual days or weeks in a series of counts."""
    from chartsift.report.alerts import write_alerts
    from chartsift.surveillance.alerts.counts import read_counts
    from chartsift.surveillance.alerts.detectors import DETECTORS
    from chartsift.tables import result_folder

    limits = Limits(alpha, min_sd, c3_limit)
    with result_folder(out, overwrite, "alerts") as folder:
        counts = read_counts(source, reading, absent_is_zero)
        table = counts.alerts(limits)
        write_alerts(counts, table, limits, folder)
    print(counted(table["date"].nunique(), counts.unit), *counts.remarks, sep="\n")
    for name, label in DETECTORS.items():
        alarms = table[f"{name}_alarm"].dropna()
        dates = table["date"][alarms.index[alarms == 1]]
        found = f"{len(dates):,}, the latest on {dates.max():%Y-%m-%d}" if len(dates) else "none"
        print(f"{label} alarms: {found if len(alarms) else 'the series is too short'}")
    print(f"Report: {out / 'report.html'}")

"""`chartsift validate`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from chartsift.cli.options import AsOf, Out, Overwrite
from chartsift.errors import ChartsiftError
from chartsift.wording import counted

_WARNINGS_SHOWN = 5


def register(app: Typer) -> None:
    app.command()(validate)


def validate(
    folder: Annotated[Path, Argument(metavar="DIR", help="A run's folder, or the demo's.")],
    out: Out,
    as_of: AsOf = None,
    overwrite: Overwrite = False,
) -> None:
    """Estimate what the rules find and miss, and check the feeds by week.

    The estimates come from the reviews and from the sample that audit draws.
    """
    from chartsift.report.validation import measure_rows, write_validation
    from chartsift.surveillance import accuracy
    from chartsift.surveillance.audit import open_audit
    from chartsift.surveillance.monitoring import monitor
    from chartsift.surveillance.review.sources import open_casebook
    from chartsift.tables import result_folder
    from chartsift.tables.origin import is_synthetic

    with result_folder(out, overwrite, "validate") as draft:
        casebook = open_casebook(folder)
        if casebook.verdicts.empty:
            raise ChartsiftError(f"{folder}: holds no operations")
        found = accuracy.validate(open_audit(casebook, as_of))
        weeks, synthetic = monitor(casebook.run, casebook.verdicts, as_of), is_synthetic(casebook.verdicts)
        write_validation(found, weeks, draft, synthetic)
    if synthetic:
        print("On synthetic data:")
    counts = found.counts
    operations = counted(counts.flagged + counts.unflagged, "operation")
    print(f"{operations}, {counts.flagged:,} flagged. In brackets: 95% intervals for these operations.")
    for row in measure_rows(found):
        print(f"{row['name']}: {row['value']}" + (f" ({row['here']})" if row["here"] else ""))
    print(*found.remarks, found.advice(), sep="\n")
    if found.has_charts_to_draw():
        later = f" --as-of {as_of:%Y-%m-%d}" if as_of and as_of > weeks.data_until else ""
        print(f"Draw charts with: chartsift audit {folder} --draw N{later}")
    if weeks.warnings:
        print(f"The feeds have {counted(len(weeks.warnings), 'warning')}; the latest come first:")
        print(*(f"  {warning}" for warning in weeks.warnings[:_WARNINGS_SHOWN]), sep="\n")
        if more := len(weeks.warnings[_WARNINGS_SHOWN:]):
            print(f"  and {more:,} more, in {out / 'monitoring.html'}")
    print(f"Report: {out / 'report.html'}")

"""`chartsift demo`: a whole study on synthetic patients."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from chartsift.cli.model_options import print_summary
from chartsift.cli.options import Jobs, Out, Overwrite, Seed
from chartsift.cli.progress import fold_progress
from chartsift.synthetic.demo import DEMOS, run_demo


def demo(
    name: Annotated[str, Argument(metavar="NAME", help=f"One of {', '.join(DEMOS)}.")] = "ssi",
    out: Out = Path("chartsift-demo"),
    seed: Seed = 0,
    jobs: Jobs = None,
    overwrite: Overwrite = False,
) -> None:
    """Write synthetic patients and their study file, run it, and write a report."""
    with fold_progress() as progress:
        evaluation, lines = run_demo(name, out, seed, jobs, overwrite, progress)
    if evaluation:
        print_summary(evaluation)
    print(
        *lines, f"Wrote the synthetic inputs and their results to {out}. Open {out / 'report.html'}", sep="\n"
    )


def register(app: Typer) -> None:
    app.command()(demo)

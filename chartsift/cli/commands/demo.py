"""`chartsift demo`: a whole study on synthetic patients."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from chartsift.cli.options import Jobs, Out, Overwrite, Seed
from chartsift.synthetic.demo import demo_names, run_demo


def demo(
    name: Annotated[str, Argument(metavar="NAME", help=f"One of {', '.join(demo_names())}.")] = "ssi",
    out: Out = Path("chartsift-demo"),
    seed: Seed = 0,
    jobs: Jobs = None,
    overwrite: Overwrite = False,
) -> None:
    """Write synthetic patients and their study file, run it, and write a report."""
    from chartsift.cli.modelling import _progress_bar, print_summary

    evaluation, lines = run_demo(name, out, seed, jobs, overwrite, _progress_bar)
    if evaluation:
        print_summary(evaluation)
    print(
        *lines, f"Wrote the synthetic inputs and their results to {out}. Open {out / 'report.html'}", sep="\n"
    )


def register(app: Typer) -> None:
    app.command()(demo)

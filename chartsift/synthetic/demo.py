"""Runs a demo: writes its synthetic inputs and study file, and evaluates that study."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from chartsift.plugins import load_listed

if TYPE_CHECKING:
    from chartsift.ml.evaluation import Evaluation
    from chartsift.ml.harness.grid_search import Progress

# Each demo in chartsift.synthetic.demos. These are names and not imports, so that `--help` loads no demo.
DEMOS = {
    "biomarker": "early_warning:BIOMARKER",
    "bloodstream": "early_warning:BLOODSTREAM",
    "fungal": "texts:FUNGAL",
    "hai": "texts:HAI",
    "sepsis": "early_warning:SEPSIS",
    "ssi": "ssi:DEMO",
    "syndromic": "texts:SYNDROMIC",
}
_COMMAND = "demo"


@dataclass(frozen=True)
class Demo:
    """What a demo does. Its functions work in a draft folder, whose files then move to their place."""

    write: Callable[[Path, int], None]  # (folder, seed): the inputs and study.yaml
    # (folder, jobs): for a demo that is no model study, writes report.html and gives lines to print.
    run: Callable[[Path, int | None], list[str]] | None = None
    # (folder, its final place, evaluation, jobs): writes anything else, and gives lines to print.
    finish: Callable[[Path, Path, "Evaluation", int | None], list[str]] | None = None


def find_demo(name: str) -> Demo:
    return load_listed("demo", name, DEMOS, "synthetic.demos")


def run_demo(
    name: str,
    out: Path,
    seed: int,
    jobs: int | None,
    overwrite: bool,
    progress: "Progress | None" = None,
) -> "tuple[Evaluation | None, list[str]]":
    """Run a demo, and return its evaluation if it has one, and the lines to print.

    An earlier demo in `out` is replaced without asking, unless someone has edited its files.
    """
    from chartsift.tables.authorship import Authorship
    from chartsift.tables.folders import CONTENTS, check_free, files_below, result_folder

    demo = find_demo(name)
    overwrite = overwrite or Authorship.read(out / CONTENTS).command == _COMMAND
    with result_folder(out, overwrite, _COMMAND) as folder:
        demo.write(folder, seed)
        check_free(out, overwrite, _COMMAND, files_below(folder))  # before the long part
        if demo.run:
            evaluation, lines = None, demo.run(folder, jobs)
        else:
            from chartsift.ml.api import evaluate
            from chartsift.report.evaluation import write_evaluation

            evaluation = evaluate(folder / "study.yaml", jobs=jobs, progress=progress)
            write_evaluation(evaluation, folder)
            lines = demo.finish(folder, out, evaluation, jobs) if demo.finish else []
    return evaluation, lines

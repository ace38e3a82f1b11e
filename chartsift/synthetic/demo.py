"""Runs a demo: writes its synthetic inputs and study file, and evaluates that study."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from chartsift.errors import ChartsiftError
from chartsift.plugins import load_module

if TYPE_CHECKING:
    from chartsift.ml.evaluation import Evaluation
    from chartsift.ml.harness.tuning import Progress

DEMOS = "synthetic.demos"
_DIGESTS = ".demo"


@dataclass(frozen=True)
class Demo:
    """The functions work in a draft folder, whose files then move to their place."""

    write: Callable[[Path, int], None]  # (folder, seed): the inputs and study.yaml
    # (folder, jobs): for a demo that is no model study, writes report.html and gives lines to print.
    run: Callable[[Path, int | None], list[str]] | None = None
    # (folder, its final place, evaluation, jobs): writes anything else, and gives lines to print.
    finish: Callable[[Path, Path, "Evaluation", int | None], list[str]] | None = None


def run_demo(
    name: str,
    out: Path,
    seed: int,
    jobs: int | None,
    overwrite: bool,
    progress: "Progress | None" = None,
) -> "tuple[Evaluation | None, list[str]]":
    """An earlier demo in `out` is replaced without asking, unless someone has edited its files."""
    from chartsift.tables import result_folder

    demo: Demo = load_module(DEMOS, name).DEMO
    with result_folder(out, overwrite or _is_untouched_demo(out)) as folder:
        demo.write(folder, seed)
        if demo.run:
            evaluation, lines = None, demo.run(folder, jobs)
        else:
            evaluation = _evaluate(folder, jobs, progress)
            lines = demo.finish(folder, out, evaluation, jobs) if demo.finish else []
        digests = {
            path.relative_to(folder).as_posix(): _digest(path) for path in folder.rglob("*") if path.is_file()
        }
        (folder / _DIGESTS).write_text(json.dumps(digests), "utf-8")
    return evaluation, lines


def _evaluate(folder: Path, jobs: int | None, progress: "Progress | None") -> "Evaluation":
    from chartsift.ml.api import evaluate
    from chartsift.report.evaluation import write_evaluation

    evaluation = evaluate(folder / "study.yaml", jobs=jobs, progress=progress)
    write_evaluation(evaluation, folder)
    return evaluation


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _is_untouched_demo(out: Path) -> bool:
    if not (out / _DIGESTS).is_file():
        return False
    for name, digest in json.loads((out / _DIGESTS).read_bytes()).items():
        if (out / name).is_file() and _digest(out / name) != digest:
            raise ChartsiftError(
                f"{out / name}: changed since the demo wrote it; "
                "add --overwrite to replace it, or choose another --out"
            )
    return True

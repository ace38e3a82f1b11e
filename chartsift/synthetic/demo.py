"""Runs a demo: writes its synthetic inputs and study file, and evaluates that study."""

import hashlib
import json
import pkgutil
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.synthetic import demos

if TYPE_CHECKING:
    from chartsift.ml.evaluation import Evaluation
    from chartsift.ml.tuning import Progress

_DIGESTS = ".demo"
_ProgressBar = Callable[[], AbstractContextManager["Progress | None"]]


@dataclass(frozen=True)
class Demo:
    """The functions work in a draft folder, whose files then move to their place."""

    write: Callable[[Path, int], None]  # (folder, seed): the inputs and study.yaml
    # (folder, jobs): for a demo that is no model study, writes report.html and gives lines to print.
    run: Callable[[Path, int | None], list[str]] | None = None
    # (folder, its final place, evaluation, jobs): writes anything else, and gives lines to print.
    finish: Callable[[Path, Path, "Evaluation", int | None], list[str]] | None = None


def demo_names() -> list[str]:
    return sorted(
        module.name for module in pkgutil.iter_modules(demos.__path__) if not module.name.startswith("_")
    )


def run_demo(
    name: str,
    out: Path,
    seed: int,
    jobs: int | None,
    overwrite: bool,
    progress_bar: _ProgressBar = nullcontext,
) -> "tuple[Evaluation | None, list[str]]":
    """An earlier demo in `out` is replaced without asking, unless someone has edited its files."""
    from chartsift.tables import result_folder

    if name not in demo_names():
        raise ChartsiftError(f'unknown demo "{name}"{did_you_mean(name, demo_names())}')
    demo: Demo = import_module(f"{demos.__name__}.{name}").DEMO
    with result_folder(out, overwrite or _is_untouched_demo(out)) as folder:
        demo.write(folder, seed)
        if demo.run:
            evaluation, lines = None, demo.run(folder, jobs)
        else:
            with progress_bar() as progress:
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

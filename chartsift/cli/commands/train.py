"""`chartsift train`: a model of a study or a table, a stage from notes, or a run's order of review."""

import inspect
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from chartsift.cli.model_options import modelling_command
from chartsift.cli.options import OptionalOut, rules_option
from chartsift.cli.table_options import READING_OPTIONS, read_options
from chartsift.errors import ChartsiftError

if TYPE_CHECKING:
    from chartsift.ml.evaluation import Evaluation

_HELP = """Fit a model to a study or a table, or learn from a run's reviews.

A study or a table is evaluated, and its best model is fitted on all labelled episodes and saved in --out.

A run's folder needs no --out: the pack's weights are fitted to the reviewers' decisions, and the workbench
ranks by them if cross-validation shows that they do better.
"""
_SOURCE = Argument(metavar="SOURCE", help="A study file, a table of features or notes, or a run's folder.")
_AS_STAGE = Option("--as-stage", help="Fit a light model to the rules' evidence in labelled notes, for run.")
_ALWAYS = ("source", "seed", "jobs", "overwrite")
_FOR_NOTES = ("out", "as_stage", "rules", "label", "positive", "labels", *READING_OPTIONS)


def _train(source: str, folder: Path, **options: Any) -> "Evaluation":
    from chartsift.ml.api import train
    from chartsift.ml.saved import write_model

    model = train(source, **options)
    write_model(model.card, model.fitted, folder)
    assert model.evaluation is not None
    return model.evaluation


def register(app: Typer) -> None:
    of_study = modelling_command("train", _train, "the model and its evaluation")

    def train(**given: Any) -> None:
        from chartsift.tables.folders import is_run

        source = Path(given["source"])
        if folder := next(
            (own for own in (source, source / "run") if os.path.isdir(own) and is_run(own)), None
        ):
            _refuse_others(given, (), "to a run, which keeps what it learns in its own folder")
            _learn_order(folder, given["seed"] or 0)
        elif given["out"] is None:
            raise ChartsiftError(
                f"{given['source']}: is no run's folder, so say with --out where the model goes"
            )
        elif given["as_stage"]:
            _refuse_others(given, _FOR_NOTES, "with --as-stage")
            _train_stage(given)
        else:
            of_study(**{name: value for name, value in given.items() if name != "as_stage"})

    # The options are those that `evaluate` has, but for these.
    changed = {
        "source": (Annotated[str, _SOURCE], inspect.Parameter.empty),
        "out": (OptionalOut, None),
        "rules": (Annotated[str | None, rules_option("core for --text, ssi for --as-stage")], None),
        "as_stage": (Annotated[bool, _AS_STAGE], False),
    }
    parameters = dict(inspect.signature(of_study).parameters)
    for name, (annotation, default) in changed.items():
        kind = parameters[name].kind if name in parameters else inspect.Parameter.KEYWORD_ONLY
        parameters[name] = inspect.Parameter(name, kind, default=default, annotation=annotation)
    train.__signature__ = inspect.Signature(list(parameters.values()))  # type: ignore[attr-defined]
    train.__annotations__ = {name: own.annotation for name, own in parameters.items()}
    app.command("train", help=_HELP)(train)


def _refuse_others(given: dict[str, Any], allowed: tuple[str, ...], where: str) -> None:
    """An option that would have no effect is never passed over in silence."""
    for name, value in given.items():
        if name not in (*_ALWAYS, *allowed) and value is not None and value is not False:
            raise ChartsiftError(f"--{name.replace('_', '-')} does not apply {where}; leave it out")


def _learn_order(folder: Path, seed: int) -> None:
    from chartsift.runs.folder import open_run
    from chartsift.surveillance.review.casebook import Casebook
    from chartsift.surveillance.review.learned_order import LEARNED_FILE
    from chartsift.surveillance.review.lessons import learn_order
    from chartsift.surveillance.review.sources import SCORES

    lesson = learn_order(Casebook(open_run(folder)), seed)
    lesson.learned.save(folder)
    print(*lesson.lines(), f"Wrote {folder / LEARNED_FILE}", sep="\n")
    if lesson.learned.is_better and (folder / SCORES).exists():
        print(f"While {folder / SCORES} is there, the workbench ranks by that instead.")


def _train_stage(given: dict[str, Any]) -> None:
    from chartsift.ml.note_stage import train_note_model
    from chartsift.tables import result_folder

    out, options = given["out"], read_options({name: given[name] for name in READING_OPTIONS})
    labels = {name: given[name] for name in ("label", "positive", "labels")}
    with result_folder(out, given["overwrite"], "train") as folder:
        model = train_note_model(
            given["source"], given["rules"] or "ssi", **labels, options=options, seed=given["seed"] or 0
        )
        model.write(folder)
    print(
        *model.lines(), f"Wrote the model to {out}. Use it with: chartsift run NOTES --stage {out}", sep="\n"
    )

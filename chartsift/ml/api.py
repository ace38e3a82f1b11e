"""`evaluate`, `train` and `load_model`, for a study file, any table, or a Dataset."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import ValidationError

from chartsift.errors import ChartsiftError
from chartsift.ml.analyses.levels import tiers_of
from chartsift.ml.dataset import Dataset
from chartsift.ml.evaluation import Evaluation, evaluate_dataset
from chartsift.ml.harness.grid_search import Progress
from chartsift.ml.harness.labels import with_labels
from chartsift.ml.plain_table import Roles, new_rows, table_dataset
from chartsift.ml.protocol import ModelSpec, Plan, Protocol
from chartsift.ml.saved import Card, read_model, write_model
from chartsift.ml.study.feature_table import build_dataset
from chartsift.ml.study.frozen_study import freeze_study, thaw_study
from chartsift.ml.study.schema import Study
from chartsift.ml.study.study_file import load_study
from chartsift.ml.training import Fitted, fit_best, score_episodes
from chartsift.tables import ReadOptions, result_folder
from chartsift.tables.origin import MARK, SYNTHETIC, name_of

Names = str | Sequence[str]
# Nothing is known about a plain table's columns, so keeping them all is among the choices.
TABLE_PLAN = Plan(protocol=Protocol(select=[15, 40, "all"]))
# On words, linear models are the fastest and among the best, and they gain from every negative.
TEXT_PLAN = Plan(
    models=[
        ModelSpec(name="svm", kind="svm", grid={"C": [0.1, 0.3, 1, 10]}),
        ModelSpec(name="logistic", kind="logistic", grid={"C": [1, 10, 100]}),
    ],
    protocol=Protocol(select=["all"], downsample=None, rank_by="auprc"),
)


def _tuple(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _is_study(source: Any) -> bool:
    return isinstance(source, str | Path) and Path(source).suffix.lower() in (".yaml", ".yml")


def _has_options(reading: ReadOptions | None) -> bool:
    return reading not in (None, ReadOptions())


def evaluate(
    source: Any,
    label: str | None = None,
    *,
    text: Names = (),
    rules: str | Path | None = None,
    features: Names = (),
    ignore: Names = (),
    positive: str | None = None,
    labels: Any = None,
    models: str | Sequence[str | dict[str, Any] | ModelSpec] = (),
    feature_sets: Names = (),
    protocol: Mapping[str, Any] | None = None,
    reading: ReadOptions | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Compare models under nested cross-validation.

    `source` is a study file, a table (a path or a DataFrame) with the column `label`, or a Dataset.
    `labels` is a table of ids and labels to use instead. `models`, `feature_sets` and the keys of
    `protocol` replace the study's own. `rules` is the pack that gives `text` its concepts and context.
    """
    positive = None if positive is None else str(positive)
    roles = Roles(label, positive, _tuple(text), _tuple(features), _tuple(ignore), rules)
    study = None
    if _is_study(source) or isinstance(source, Dataset):
        if roles != Roles() or (labels is None and _has_options(reading)):
            raise ChartsiftError(
                f"{name_of(source)}: a study names its own columns; --label and the like are for a table"
            )
        if isinstance(source, Dataset):
            plan, dataset = _plan(Plan(), models, protocol), source
        else:
            study = load_study(Path(source))
            plan = _plan(Plan(models=study.models, protocol=study.protocol), models, protocol)
            dataset = build_dataset(study, jobs)
        dataset = dataset if labels is None else with_labels(dataset, labels, reading)
    else:
        plan = _plan(TEXT_PLAN if text else TABLE_PLAN, models, protocol)
        if (holdout := plan.protocol.holdout) and holdout.values:
            roles = replace(roles, ignore=(*roles.ignore, holdout.column))
        dataset = table_dataset(source, roles, labels, reading)
    specs = [
        spec.model_copy(update={"feature_sets": list(_tuple(feature_sets))}) if feature_sets else spec
        for spec in plan.models
    ]
    return replace(evaluate_dataset(dataset, specs, plan.protocol, jobs, progress), study=study)


def _plan(own: Plan, models: Any, protocol: Mapping[str, Any] | None) -> Plan:
    """The source's plan with the caller's changes. A model given by name keeps the study's grid."""
    known = {spec.name: spec for spec in own.models}
    specs = [known.get(model, model) if isinstance(model, str) else model for model in _tuple(models)]
    try:
        return Plan.model_validate(
            {"models": specs or own.models, "protocol": dict(own.protocol) | dict(protocol or {})}
        )
    except ValidationError as error:
        raise ChartsiftError(*dict.fromkeys(found["msg"] for found in error.errors())) from None


@dataclass(repr=False)
class TrainedModel:
    card: Card
    fitted: Fitted
    evaluation: Evaluation | None = None  # not saved: it holds patients' data

    def __repr__(self) -> str:
        return f"<TrainedModel: {self.card.title}, from {self.card.trained_on}>"

    def save(self, folder: str | Path, overwrite: bool = False) -> None:
        with result_folder(folder, overwrite, "TrainedModel.save") as draft:
            write_model(self.card, self.fitted, draft)

    def predict(
        self,
        source: Any,
        tables: Mapping[str, Any] | None = None,
        reading: ReadOptions | None = None,
        jobs: int | None = None,
    ) -> pd.DataFrame:
        """New episodes, most likely first, with reasons. `attrs["remarks"]` holds what reading them showed.

        A model of a table takes a table. A model of a study takes a folder with files named as in that
        study, or another study file, of which only the paths are used; `tables` replaces paths by name.
        """
        if isinstance(source, Dataset):
            dataset = source
        elif self.card.study is not None:
            dataset = build_dataset(_new_study(self.card.study, source, tables or {}, reading), jobs)
        elif _is_study(source) or tables:
            raise ChartsiftError(
                "this model was trained on a single table; give it a table with the same columns"
            )
        else:
            dataset = new_rows(source, self.fitted.features, reading)
        scored = score_episodes(self.fitted, dataset)
        if "tiers" in dataset.extras:
            scored.insert(len(scored.columns) - 1, "tier", tiers_of(scored, *dataset.extras["tiers"]))
        if self.card.synthetic or dataset.synthetic:
            scored[MARK] = SYNTHETIC if dataset.synthetic else "model trained on synthetic data"
        return scored


def _new_study(frozen: str, source: Any, tables: Mapping[str, Any], reading: ReadOptions | None) -> Study:
    if _has_options(reading):
        raise ChartsiftError(
            "this model reads its tables as its study did; the options for reading do not apply"
        )
    paths = dict(tables)
    if _is_study(source):
        paths, source = load_study(Path(source)).locations | paths, Path(source).parent
    elif not (isinstance(source, str | Path) and Path(source).is_dir()):
        raise ChartsiftError(
            f"{name_of(source)}: this model was trained on a study; "
            "give a folder with the same tables, or a study file"
        )
    return thaw_study(frozen, Path(source), paths)


def train(source: Any, label: str | None = None, **options: Any) -> TrainedModel:
    """Evaluate, with the same arguments, then fit the best model on every labelled episode."""
    evaluation = evaluate(source, label, **options)
    card = Card(
        title=evaluation.title(evaluation.best),
        trained_on=evaluation.dataset.name,
        synthetic=evaluation.dataset.synthetic,
        performance=json.loads(evaluation.row(evaluation.best).to_json()),
        protocol=evaluation.protocol.model_dump(mode="json"),
        study=freeze_study(evaluation.study) if evaluation.study else None,
    )
    fitted = fit_best(evaluation, options.get("jobs"))
    # With few positives, the refit's threshold can lie far from those of the folds.
    evaluation.dataset.remarks.append(
        f"The saved model, fitted again on all labelled {evaluation.dataset.unit}s with a threshold of its "
        f"own, flags {fitted.flagged_share:.0%} of them."
    )
    return TrainedModel(card, fitted, evaluation)


def load_model(folder: str | Path) -> TrainedModel:
    """Read what `train` saved. No code in the folder is run."""
    return TrainedModel(*read_model(Path(folder)))

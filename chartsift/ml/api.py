"""The calls that evaluate, train and load models, for a study file, any table, or a `Dataset`."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ParamSpec, TypeGuard, TypeVar

import pandas as pd
from pydantic import ValidationError

from chartsift.errors import ChartsiftError
from chartsift.ml.analyses.levels import tiers_of
from chartsift.ml.dataset import Dataset
from chartsift.ml.evaluation import Evaluation, evaluate_dataset, guarded
from chartsift.ml.final_model import FinalModel, fit_best, score_episodes, with_saved_threshold
from chartsift.ml.harness.grid_search import Progress
from chartsift.ml.harness.labels import TableSource, with_labels
from chartsift.ml.harness.leaks import without_features
from chartsift.ml.plain_table import Roles, new_rows, table_dataset
from chartsift.ml.protocol import ModelSpec, Plan, Protocol
from chartsift.ml.saved import Card, read_model, write_model
from chartsift.ml.saved.patient_data import patient_data_in, warning
from chartsift.ml.study.feature_table import build
from chartsift.ml.study.frozen_study import freeze_study, thaw_study
from chartsift.ml.study.schema import Study
from chartsift.ml.study.study_file import load_study
from chartsift.rules.loading import PackSource
from chartsift.tables import ReadOptions, result_folder
from chartsift.tables.origin import MARK, SYNTHETIC, name_of

Item = TypeVar("Item")
Arguments = ParamSpec("Arguments")
Names = str | Sequence[str]
ModelChoice = str | Sequence[str | Mapping[str, object] | ModelSpec]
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


def _tuple(names: str | Sequence[Item]) -> tuple[str | Item, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _is_study(source: object) -> TypeGuard[str | Path]:
    return isinstance(source, str | Path) and Path(source).suffix.lower() in (".yaml", ".yml")


def _has_options(options: ReadOptions | None) -> bool:
    return options not in (None, ReadOptions())


def evaluate(
    source: TableSource | Dataset,
    label: str | None = None,
    *,
    text: Names = (),
    rules: PackSource | None = None,
    features: Names = (),
    ignore: Names = (),
    trust: Names = (),
    positive: str | int | None = None,
    labels: TableSource | None = None,
    models: ModelChoice = (),
    feature_sets: Names = (),
    protocol: Mapping[str, object] | None = None,
    options: ReadOptions | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Compare models under nested cross-validation, with folds that keep each patient's rows together.

    Args:
        source: A study file, a `Dataset`, or a table with one row for each episode, as a path or a
            DataFrame. `label`, `text`, `rules`, `features` and `positive` are only for a table.
        label: The column that holds the label. By default it is `label`.
        text: The columns of free text to classify.
        rules: The pack that gives `text` its concepts and context: a shipped pack's name, a path, a dict or
            a loaded pack. By default it is `core`, which marks context only.
        features: The only columns to use, beside any `text`. By default all that are fit for it are used.
        ignore: Columns that must not be features, such as one recorded because of the outcome.
        trust: Features to keep although they all but give the label, which otherwise stops the evaluation.
        positive: The label's value for a case, where it is not 1, true, yes or positive.
        labels: A table of episode ids and labels, to use in place of the source's own.
        models: The models to compare in place of the source's own, each as a name such as "logistic" or
            as in a study file: `{"name": "svm", "grid": {"C": [1, 10]}}`.
        feature_sets: The names of the only feature sets to compare.
        protocol: Keys of a study's `protocol` to change, such as `{"outer_folds": 5}`.
        options: How to read the table, or the table of `labels`.
        jobs: The number of cores to use. By default all are used.
        progress: A function that is called after each fold, with the numbers done and in all.

    Returns:
        The evaluation, with its `conclusion`, `metrics`, `predictions` and `importances`.

    Example:
        >>> import chartsift, pandas as pd
        >>> table = pd.DataFrame({"crp": [10, 25, 140, 140] * 15, "ssi": [0, 0, 0, 1] * 15})
        >>> evaluation = chartsift.evaluate(table, "ssi", models=["logistic", "svm"])
        >>> evaluation.metrics[["model", "sensitivity"]]
              model  sensitivity
        0  logistic          1.0
        1       svm          1.0
    """
    positive = None if positive is None else str(positive)
    roles = Roles(label, positive, _tuple(text), _tuple(features), _tuple(ignore), rules=rules)
    protocol = {**(protocol or {}), "trust": _tuple(trust)} if trust else protocol
    study = None
    if _is_study(source) or isinstance(source, Dataset):
        if roles != Roles(ignore=roles.ignore) or (labels is None and _has_options(options)):
            raise ChartsiftError(
                f"{name_of(source)}: a study names its own columns; --label and the like are for a table"
            )
        if isinstance(source, Dataset):
            plan, dataset = _plan(Plan(), models, protocol), source
        else:
            study = load_study(Path(source))
            plan = _plan(Plan(models=study.models, protocol=study.protocol), models, protocol)
            dataset = build(study, jobs, compact=True).dataset
        dataset = dataset if labels is None else with_labels(dataset, labels, options)
        dataset = without_features(dataset, roles.ignore)
    else:
        plan = _plan(TEXT_PLAN if text else TABLE_PLAN, models, protocol)
        if (holdout := plan.protocol.holdout) and holdout.values:
            roles = replace(roles, ignore=(*roles.ignore, holdout.column))
        dataset = table_dataset(source, replace(roles, trust=tuple(plan.protocol.trust)), labels, options)
    specs = [
        spec.model_copy(update={"feature_sets": list(_tuple(feature_sets))}) if feature_sets else spec
        for spec in plan.models
    ]
    dataset = guarded(dataset, specs, plan.protocol)
    return replace(evaluate_dataset(dataset, specs, plan.protocol, jobs, progress), study=study)


def _plan(own: Plan, models: ModelChoice, protocol: Mapping[str, object] | None) -> Plan:
    """Lay the caller's changes over the source's plan. A model given by name keeps the study's grid."""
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
    """A model that ranks new episodes, as `train` and `load_model` return it.

    Attributes:
        card: The model's `title`, what it was `trained_on`, its `performance` and its `protocol`. Its
            `patient_data` lists anything that makes the model unfit to share.
        fitted: The estimator, with all that was learned beside it.
        evaluation: The comparison that chose the model. It holds patients' data and is not saved, so a
            loaded model has None.
    """

    card: Card
    fitted: FinalModel
    evaluation: Evaluation | None = None

    def __repr__(self) -> str:
        mark = "; holds patient data" if self.card.patient_data else ""
        return f"<TrainedModel: {self.card.title}, from {self.card.trained_on}{mark}>"

    def save(self, folder: str | Path, overwrite: bool = False) -> None:
        """Write the model to a folder, as `model.json` and `model.npz`.

        A model that holds patient data also gets a `PATIENT-DATA.txt`, which says what it holds.

        Args:
            folder: The folder to write to. It is made if it does not exist.
            overwrite: Whether to replace a model that is already there.

        Example:
            >>> import chartsift, pandas as pd
            >>> table = pd.DataFrame({"crp": [10, 25, 140, 140] * 15, "ssi": [0, 0, 0, 1] * 15})
            >>> chartsift.train(table, "ssi", models="logistic").save("crp-model")
        """
        with result_folder(folder, overwrite, "TrainedModel.save") as draft:
            write_model(self.card, self.fitted, draft)

    def predict(
        self,
        source: TableSource | Dataset,
        tables: Mapping[str, TableSource] | None = None,
        options: ReadOptions | None = None,
        jobs: int | None = None,
    ) -> pd.DataFrame:
        """Rank new episodes, and give the reasons for each one's place.

        Args:
            source: For a model of a table, a table with the same columns. For a model of a study, a folder
                whose files are named as in that study, or another study file, of which only the paths are
                used. Either also takes a `Dataset` with the same features.
            tables: Tables of the study to read from elsewhere, by name, as in `{"labs": "march.csv"}`.
            options: How to read the table. A model of a study reads its tables as that study did.
            jobs: The number of cores to use. By default all are used.

        Returns:
            A row for each episode, the most likely first, with its `rank`, ids, `probability`, `flagged`
            and `reasons`. Remarks on the input are in its `attrs["remarks"]`.

        Example:
            >>> import chartsift, pandas as pd
            >>> table = pd.DataFrame({"crp": [10, 25, 140, 140] * 15, "ssi": [0, 0, 0, 1] * 15})
            >>> model = chartsift.train(table, "ssi", models="logistic")
            >>> new = pd.DataFrame({"operation_id": ["a", "b"], "crp": [12, 150]})
            >>> model.predict(new).loc[0, ["operation_id", "reasons"]].tolist()
            ['b', 'crp = 150']
        """
        if isinstance(source, Dataset):
            dataset = source
        elif self.card.study is not None:
            study = _new_study(self.card.study, source, tables or {}, options)
            dataset = build(study, jobs, scoring=True).dataset
        elif _is_study(source) or tables:
            raise ChartsiftError(
                "this model was trained on a single table; give it a table with the same columns"
            )
        else:
            dataset = new_rows(source, self.fitted.features, options)
        scored = score_episodes(self.fitted, dataset)
        if "tiers" in dataset.extras:
            scored.insert(len(scored.columns) - 1, "tier", tiers_of(scored, *dataset.extras["tiers"]))
        if self.card.synthetic or dataset.synthetic:
            scored[MARK] = SYNTHETIC if dataset.synthetic else "model trained on synthetic data"
        return scored


def _new_study(
    frozen: str, source: TableSource, tables: Mapping[str, TableSource], options: ReadOptions | None
) -> Study:
    """Return the study that a model holds, set to read the new tables."""
    if _has_options(options):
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


def _typed_like(_: Callable[Arguments, object]) -> Callable[[Callable[..., Item]], Callable[Arguments, Item]]:
    """Have editors and type checkers offer and check the arguments of the function that gets them."""
    return lambda function: function


@_typed_like(evaluate)
def train(source: TableSource | Dataset, label: str | None = None, **keywords: Any) -> TrainedModel:
    """Compare models as `evaluate` does, and then fit the best on every labelled episode.

    Args:
        source: A study file, a `Dataset`, or a table with one row for each episode.
        label: The column of a table that holds the label. By default it is `label`.
        **keywords: Any of the other arguments of `evaluate`, such as `models` or `ignore`.

    Returns:
        The model, ready to `predict` or `save`. Its `evaluation` tells how well it did.

    Example:
        >>> import chartsift, pandas as pd
        >>> table = pd.DataFrame({"crp": [10, 25, 140, 140] * 15, "ssi": [0, 0, 0, 1] * 15})
        >>> chartsift.train(table, "ssi", models="logistic")
        <TrainedModel: Logistic regression, from the table>
    """
    evaluation = evaluate(source, label, **keywords)
    fitted = fit_best(evaluation, keywords.get("jobs"))
    evaluation = with_saved_threshold(evaluation, fitted)
    card = Card(
        title=evaluation.title(evaluation.best),
        trained_on=evaluation.dataset.name,
        synthetic=evaluation.dataset.synthetic,
        performance=json.loads(evaluation.headline.to_json()),
        protocol=evaluation.protocol.model_dump(mode="json"),
        study=freeze_study(evaluation.study, evaluation.dataset.extras.get("templates", ()))
        if evaluation.study
        else None,
    )
    card.patient_data = patient_data_in(fitted.predictor, card.study, card.protocol)
    if card.patient_data:
        evaluation.dataset.remarks.append(warning(card.patient_data))
    return TrainedModel(card, fitted, evaluation)


def load_model(folder: str | Path) -> TrainedModel:
    """Read a model that was saved. No code in its folder is run.

    Args:
        folder: The folder that `chartsift train` or `TrainedModel.save` wrote.

    Returns:
        The model, ready to `predict`.

    Example:
        >>> import chartsift, pandas as pd
        >>> table = pd.DataFrame({"crp": [10, 25, 140, 140] * 15, "ssi": [0, 0, 0, 1] * 15})
        >>> chartsift.train(table, "ssi", models="logistic").save("saved-model")
        >>> chartsift.load_model("saved-model").card.title
        'Logistic regression'
    """
    return TrainedModel(*read_model(Path(folder)))

"""The `models:` and `protocol:` keys of a study file. The defaults are the SSI paper's protocol."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from chartsift.config import Settings
from chartsift.plugins import check_name

# Each kind of model, and its class in chartsift.ml.models. These are names and not imports, so that checking
# a study file loads no learning library.
MODEL_KINDS = {
    "bilstm": "bilstm:BiLstm",
    "boosting": "boosting:Boosting",
    "logistic": "linear:Logistic",
    "majority": "linear:Majority",
    "naive_bayes": "linear:NaiveBayes",
    "random_forest": "random_forest:RandomForest",
    "rbf_svm": "rbf_svm:RbfSvm",
    "ridge": "linear:Ridge",
    "svm": "linear:LinearSvm",
    "tree_boosting": "boosting:TreeBoosting",
    "two_step": "two_step:TwoStep",
}


def _typed(value: Any) -> Any:
    """YAML scalars arrive as text, but a model's settings are numbers, flags and words."""
    if not isinstance(value, str):
        return value
    for number in (int, float):
        with suppress(ValueError):
            return number(value)
    return {"none": None, "true": True, "false": False}.get(value.lower(), str(value))


def _none(value: Any) -> Any:
    return None if isinstance(value, str) and value.lower() in ("none", "no", "off", "false") else value


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


Off, Listed = BeforeValidator(_none), BeforeValidator(_listed)
Scoring = Literal["f1", "f05", "auroc", "auprc", "accuracy"]
Share = Annotated[float, Field(gt=0, le=1)]
Choices = Annotated[list[Annotated[Any, BeforeValidator(_typed)]], Listed, Field(min_length=1)]


class ModelSpec(Settings):
    """A model to evaluate: `svm`, or `{name: tuned, kind: svm, grid: {C: [1, 10]}}`."""

    name: str
    kind: str  # one of MODEL_KINDS; the name by default
    grid: dict[str, Choices] = Field(default_factory=dict)  # replaces the model's own values, by key
    feature_sets: Annotated[list[str], Listed] = Field(default_factory=list)  # all by default

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: Any) -> Any:
        data = {"name": data} if isinstance(data, str) else data
        return {"kind": data["name"], **data} if isinstance(data, dict) and "name" in data else data

    @model_validator(mode="after")
    def _known(self) -> Self:
        check_name("model", self.kind, MODEL_KINDS)
        return self


class Holdout(Settings):
    """Episodes kept apart for validation: those from a date on, or with given values in a column."""

    since: date | None = None
    column: str = "site"
    values: Annotated[list[str], Listed] = Field(default_factory=list)

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.since is None) == (not self.values):
            raise ValueError('a holdout needs either "since" (a date) or "values" (of "column"), not both')
        return self


class Target(Settings):
    """What the decision threshold should reach on the inner folds."""

    sensitivity: Share | None = None
    npv: Share | None = None

    @model_validator(mode="after")
    def _one_measure(self) -> Self:
        if (self.sensitivity is None) == (self.npv is None):
            raise ValueError('a threshold needs either "sensitivity" or "npv", not both')
        return self


class Protocol(Settings):
    """How models are tuned, tested and compared."""

    outer_folds: Annotated[Annotated[int, Field(ge=2)] | None, Off] = 3  # none: test on the holdout only
    inner_folds: int = Field(default=5, ge=1)  # 1: a single split that keeps a fifth apart
    scoring: Scoring = "f1"
    rank_by: Scoring = "f05"
    # Numbers of columns for chi-square selection to keep; the grid search chooses among them.
    select: Annotated[list[Annotated[int, Field(ge=1)] | Literal["all"]], Listed] = Field(
        default=[15, 40], min_length=1
    )
    downsample: Annotated[Annotated[float, Field(gt=0)] | None, Off] = 1.0  # negatives kept per positive
    max_missing: float = Field(default=0.25, ge=0, le=1)
    # Of two columns that correlate above this, the later is dropped before selection.
    max_correlation: Annotated[Share | None, Off] = None
    threshold: Target = Target(sensitivity=0.9)
    holdout: Holdout | None = None
    baseline: str | None = None  # the feature set that the others are tested against; the first by default
    # Features that all but give the label, and yet are known before the outcome is.
    trust: Annotated[list[str], Listed] = Field(default_factory=list)
    bootstrap: int = Field(default=1000, ge=0)
    seed: int = Field(default=0, ge=0, lt=2**32)

    @field_validator("select", mode="before")
    @classmethod
    def _no_selection(cls, value: Any) -> Any:
        return "all" if _none(value) is None else value

    @model_validator(mode="after")
    def _something_to_test_on(self) -> Self:
        if self.outer_folds is None and self.holdout is None:
            raise ValueError('without "outer_folds" there is nothing to test on; add a "holdout"')
        return self


def _distinct(models: list[ModelSpec]) -> list[ModelSpec]:
    names = [model.name for model in models]
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise ValueError(f'the model "{repeated[0]}" is listed twice; give one another "name"')
    return models


# A study embeds these as `models: Models = DEFAULT_MODELS` and `protocol: Protocol = Protocol()`.
Models = Annotated[list[ModelSpec], Listed, Field(min_length=1), AfterValidator(_distinct)]
DEFAULT_MODELS = [ModelSpec(name=name, kind=name) for name in ("random_forest", "svm", "logistic")]


class Plan(Settings):
    """The models and the protocol together, as `evaluate` and `train` take them."""

    models: Models = DEFAULT_MODELS
    protocol: Protocol = Protocol()

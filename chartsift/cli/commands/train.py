"""`chartsift train`"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from typer import Typer

from chartsift.cli.model_options import modelling_command

if TYPE_CHECKING:
    from chartsift.ml.evaluation import Evaluation


def _train(source: str, folder: Path, **options: Any) -> "Evaluation":
    from chartsift.ml.api import train
    from chartsift.ml.saved import write_model

    model = train(source, **options)
    write_model(model.card, model.fitted, folder)
    assert model.evaluation is not None
    return model.evaluation


def register(app: Typer) -> None:
    description = "Evaluate, then fit the best model on all labelled episodes and save it."
    app.command("train", help=description)(modelling_command("train", _train, "the model and its evaluation"))

"""`chartsift evaluate`"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from typer import Typer

from chartsift.cli.model_options import modelling_command

if TYPE_CHECKING:
    from chartsift.ml.evaluation import Evaluation


def _evaluate(source: str, folder: Path, **options: Any) -> "Evaluation":
    from chartsift.ml.api import evaluate

    return evaluate(source, **options)


def register(app: Typer) -> None:
    description = "Compare models on a study or a table, under nested cross-validation."
    app.command("evaluate", help=description)(
        modelling_command("evaluate", _evaluate, "metrics and predictions")
    )

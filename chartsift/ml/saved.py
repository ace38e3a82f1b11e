"""A model folder: `model.json`, which anyone can read, and `model.skops`, which runs no code on load.

The latter names Fitted, Predictor, Feature and the encoders by their modules, so those must not move.
"""

import json
import sys
import warnings
from dataclasses import asdict, dataclass, field, fields
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile

from sklearn.exceptions import InconsistentVersionWarning

from chartsift import __version__
from chartsift.errors import ChartsiftError
from chartsift.formats import check_format
from chartsift.inputs import as_input
from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import encoder_name
from chartsift.ml.models import find_model
from chartsift.ml.predictor import Predictor
from chartsift.ml.training import Fitted
from chartsift.plugins import load_module

FORMAT = 1
CARD, WEIGHTS = "model.json", "model.skops"


def _versions() -> dict[str, str]:
    libraries = {name: version(name) for name in ("scikit-learn", "skops", "numpy")}
    return {"chartsift": __version__, "python": sys.version.split()[0], **libraries}


@dataclass
class Card:
    """What a saved model is, how well it did, and how to build its features from new data."""

    title: str
    trained_on: str
    synthetic: bool
    performance: dict[str, Any]  # its row of metrics.csv
    protocol: dict[str, Any]
    study: str | None  # with its rules and groupings; None for a model of a plain table
    versions: dict[str, str] = field(default_factory=_versions)


def write_model(card: Card, fitted: Fitted, folder: Path) -> None:
    import skops.io  # slow to import, and evaluating needs none of it

    predictor, weights = fitted.predictor, skops.io.dumps(fitted, compression=ZIP_DEFLATED)
    content = {
        "format": FORMAT,
        "kind": predictor.kind,
        "encoders": sorted({encoder_name(feature) for feature in fitted.features}),
        "sha256": sha256(weights).hexdigest(),
        "threshold": float(predictor.probability(predictor.threshold)),
        "settings": predictor.candidate,
        **asdict(card),
        "features": [asdict(feature) for feature in fitted.features],
    }
    (folder / WEIGHTS).write_bytes(weights)
    (folder / CARD).write_text(json.dumps(content, indent=1, default=str), encoding="utf-8")


def read_model(path: Path) -> tuple[Card, Fitted]:
    """`path` is the folder, or either file in it."""
    folder = path.parent if path.name in (CARD, WEIGHTS) else path
    if not ((folder / CARD).is_file() and (folder / WEIGHTS).is_file()):
        raise ChartsiftError(
            f'{path}: not a model; give the folder that "chartsift train" wrote, with {CARD} and {WEIGHTS}'
        )
    try:
        content = json.loads(as_input(folder / CARD).read_bytes())
        check_format(folder / CARD, int(content["format"]), FORMAT)
        card = Card(**{own.name: content[own.name] for own in fields(Card)})
        _check_library(card, folder)
        return card, _read_weights(folder / WEIGHTS, content)
    except ChartsiftError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, BadZipFile):
        raise ChartsiftError(f"{folder}: the model is damaged; copy it again, or train it again") from None


def _check_library(card: Card, folder: Path) -> None:
    """An estimator from another release of scikit-learn may load and then score wrongly."""
    saved, ours = (".".join(own["scikit-learn"].split(".")[:2]) for own in (card.versions, _versions()))
    if saved != ours:
        raise ChartsiftError(
            f"{folder}: trained with scikit-learn {saved}, but {ours} is installed; train it again, "
            f'or run: pip install "scikit-learn=={saved}.*"'
        )


def _trusted(content: dict[str, Any]) -> list[str]:
    """Fixed by the installed modules: a file can name a model or an encoder, never a type."""
    encoders = [load_module("ml.encoders", name).ENCODER for name in content["encoders"]]
    own = [f"{kind.__module__}.{kind.__name__}" for kind in (Fitted, Predictor, Feature, *encoders)]
    return own + [name for part in (find_model(content["kind"]), *encoders) for name in part.trusted]


def _read_weights(path: Path, content: dict[str, Any]) -> Fitted:
    import skops.io
    from skops.io.exceptions import UntrustedTypesFoundException

    weights, trusted = as_input(path).read_bytes(), _trusted(content)
    if sha256(weights).hexdigest() != content["sha256"]:
        raise ChartsiftError(f"{path}: is damaged, or belongs to another {CARD}; copy both files again")
    try:
        with warnings.catch_warnings(action="ignore", category=InconsistentVersionWarning):  # a patch release
            fitted = skops.io.loads(weights, trusted=trusted)
    except UntrustedTypesFoundException:
        foreign = sorted(set(skops.io.get_untrusted_types(data=weights)) - set(trusted))
        raise ChartsiftError(
            f"{path}: not loaded, as it holds types that no chartsift model has: {', '.join(foreign)}"
        ) from None
    predictor = fitted.predictor
    sound = predictor.kind == content["kind"] and predictor.model.is_sound(
        predictor.estimator, max(1, len(predictor.columns))
    )
    if not sound:
        raise ChartsiftError(f"{path}: not loaded, as its estimator is malformed")
    return fitted

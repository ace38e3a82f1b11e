"""Writes and reads a model's folder.

It holds `model.json`, which anyone can read, and `model.skops`, which runs no code when it is loaded.
"""

import json
import sys
import warnings
from dataclasses import asdict, dataclass, field, fields
from hashlib import sha256
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from sklearn.exceptions import InconsistentVersionWarning

from chartsift import __version__
from chartsift.errors import ChartsiftError
from chartsift.formats import check_format
from chartsift.inputs import as_input
from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import encoder_name, find_encoder
from chartsift.ml.final_model import FinalModel
from chartsift.ml.models import find_model
from chartsift.ml.predictor import Predictor

FORMAT = 1
CARD, WEIGHTS = "model.json", "model.skops"
_SCHEMA = "schema.json"  # the member of a skops archive that names the classes
# Below chartsift.ml: the name that format 1 gives a class, and where the class is. Any other is where its
# name says. A class that is saved with a model needs an entry here when it moves or is renamed.
_STORED_NAMES = {
    "training.Fitted": "final_model.FinalModel",
    "encoders.category.Category": "encoders.columns.Category",
    "encoders.context_words.ContextWords": "encoders.text.ContextWords",
    "encoders.embedding.Embedding": "encoders.columns.Embedding",
    "encoders.numeric.Numeric": "encoders.columns.Numeric",
    "encoders.sentences.Sentences": "encoders.sentences.SentenceClassifier",
    "encoders.terms.Terms": "encoders.terms.BagOfWords",
    "encoders.word_pairs.WordPairs": "encoders.text.WordPairs",
    "encoders.word_vectors.WordVectors": "encoders.word_vectors.VectorSum",
}
_FROM_STORED = {f"chartsift.ml.{stored}": f"chartsift.ml.{ours}" for stored, ours in _STORED_NAMES.items()}
_TO_STORED = {ours: stored for stored, ours in _FROM_STORED.items()}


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


def _renamed(weights: bytes, names: dict[str, str], compression: int) -> bytes:
    """Return a copy of a skops archive in which these classes have their other names."""

    def rename(node: dict[str, Any]) -> dict[str, Any]:
        if name := names.get(f"{node.get('__module__')}.{node.get('__class__')}"):
            node["__module__"], _, node["__class__"] = name.rpartition(".")
        return node

    with ZipFile(BytesIO(weights)) as old, ZipFile(copy := BytesIO(), "w", compression) as new:
        new.writestr(_SCHEMA, json.dumps(json.loads(old.read(_SCHEMA), object_hook=rename)))
        for member in sorted(set(old.namelist()) - {_SCHEMA}):
            new.writestr(member, old.read(member))
    return copy.getvalue()


def write_model(card: Card, fitted: FinalModel, folder: Path) -> None:
    import skops.io  # slow to import, and evaluating needs none of it

    predictor, weights = fitted.predictor, _renamed(skops.io.dumps(fitted), _TO_STORED, ZIP_DEFLATED)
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


def read_model(path: Path) -> tuple[Card, FinalModel]:
    """Read and check a saved model, given its folder or either file in it."""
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
    """Refuse an estimator from another release of scikit-learn, which may load and then score wrongly."""
    saved, ours = (".".join(own["scikit-learn"].split(".")[:2]) for own in (card.versions, _versions()))
    if saved != ours:
        raise ChartsiftError(
            f"{folder}: trained with scikit-learn {saved}, but {ours} is installed; train it again, "
            f'or run: pip install "scikit-learn=={saved}.*"'
        )


def _trusted(content: dict[str, Any]) -> list[str]:
    """List the types that may be loaded. A file can name a model or an encoder, but never a type."""
    encoders = [find_encoder(name) for name in content["encoders"]]
    own = [f"{kind.__module__}.{kind.__name__}" for kind in (FinalModel, Predictor, Feature, *encoders)]
    return [*own, *find_model(content["kind"]).trusted, *(name for kind in encoders for name in kind.trusted)]


def _read_weights(path: Path, content: dict[str, Any]) -> FinalModel:
    import skops.io
    from skops.io.exceptions import UntrustedTypesFoundException

    weights, trusted = as_input(path).read_bytes(), _trusted(content)
    if sha256(weights).hexdigest() != content["sha256"]:
        raise ChartsiftError(f"{path}: is damaged, or belongs to another {CARD}; copy both files again")
    weights = _renamed(weights, _FROM_STORED, ZIP_STORED)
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

"""Writes and reads a model's folder.

The keys that this module gives to a model's parts are those of the stored format, so they stay the same
when a class or an attribute is renamed. `plain_files` holds the files themselves.
"""

import sys
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from chartsift import __version__
from chartsift.errors import ChartsiftError
from chartsift.ml.dataset import Feature
from chartsift.ml.encoders import encoder_name, find_encoder
from chartsift.ml.final_model import FinalModel
from chartsift.ml.predictor import Predictor
from chartsift.ml.saved import format_1
from chartsift.ml.saved.patient_data import (
    patient_data_in,
    settings_without_folders,
    study_without_folders,
    write_notice,
)
from chartsift.ml.saved.plain_files import ARRAYS, CARD, damage_reported, read_card, read_plain, write_plain

_CARD_KEYS = ("title", "trained_on", "synthetic", "performance", "protocol", "study", "versions")
_FINAL_KEYS = ("typical", "coverage", "flagged_share")
_PREDICTOR_KEYS = (
    *("kind", "candidate", "estimator", "columns", "relevance"),
    *("slope", "intercept", "threshold", "inner_score"),
)


def _versions() -> dict[str, str]:
    libraries = {name: version(name) for name in ("scikit-learn", "numpy")}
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
    versions: dict[str, str] = field(default_factory=_versions)  # for the record; loading needs none of them
    patient_data: list[str] = field(default_factory=list)  # what makes it unfit to share; usually nothing


def write_model(card: Card, fitted: FinalModel, folder: Path) -> None:
    """Write a model's files to a folder that exists."""
    predictor = fitted.predictor
    summary = {
        "kind": predictor.kind,
        "encoders": sorted({encoder_name(feature) for feature in fitted.features}),
        "threshold": float(predictor.probability(predictor.threshold)),
        "settings": predictor.candidate,
    }
    learned = {
        "features": [
            asdict(own) | {"settings": settings_without_folders(own.settings)} for own in fitted.features
        ],
        "encoders": [
            {"kind": encoder_name(own.features[0]), "features": [feature.name for feature in own.features]}
            | own.state()
            for own in predictor.encoders
        ],
        **{key: getattr(predictor, key) for key in _PREDICTOR_KEYS},
        **{key: getattr(fitted, key) for key in _FINAL_KEYS},
    }
    study = card.study and study_without_folders(card.study)
    write_plain(folder, summary | asdict(card) | {"study": study}, learned)
    write_notice(card.patient_data, folder)


def read_model(path: Path) -> tuple[Card, FinalModel]:
    """Read and check a saved model of any format, given its folder or either file in it."""
    folder = path.parent if path.name in (CARD, ARRAYS, format_1.WEIGHTS) else path
    content = read_card(folder)
    with damage_reported(folder):
        if content["format"] == 1:
            learned = format_1.read_learned(folder, content)
        else:
            content, learned = read_plain(folder)
        card, fitted = Card(**{key: content[key] for key in _CARD_KEYS}), _final_model(learned)
        predictor = fitted.predictor
        if not predictor.model.is_sound(predictor.estimator, max(1, len(predictor.origins))):
            raise ChartsiftError(f"{folder}: not loaded, as its estimator is malformed")
        if content["format"] == 1:
            card.patient_data = patient_data_in(predictor, card.study, card.protocol, of_format_1=True)
        else:
            card.patient_data = content["patient_data"]
        return card, fitted


def _final_model(learned: dict[str, Any]) -> FinalModel:
    features = {own["name"]: Feature(**own) for own in learned["features"]}
    encoders = [
        find_encoder(own["kind"]).restored([features[name] for name in own["features"]], own)
        for own in learned["encoders"]
    ]
    predictor = Predictor(encoders=encoders, **{key: learned[key] for key in _PREDICTOR_KEYS})
    rest = {key: learned[key] for key in _FINAL_KEYS}
    return FinalModel(predictor, features=list(features.values()), **rest)

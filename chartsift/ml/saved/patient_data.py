"""Keeps what is private out of a saved model, and says so where a model cannot do without it.

Rare words, names, rare categories and long numbers never get this far, as the encoders do not learn them.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

from chartsift.ml.encoders import FEWEST_PATIENTS, encoder_name
from chartsift.ml.predictor import Predictor
from chartsift.ml.roles import EPISODE_NAMES, PATIENT_NAMES, columns_named

NOTICE = "PATIENT-DATA.txt"
_ID_NAMES = (*PATIENT_NAMES, *EPISODE_NAMES, "admission_id", "patient_name")
_COMPARED_IN_SQL = re.compile(r"""(\w+)["\]`]?(?:\s*(?:=|<>|!=)|\s+(?:not\s+)?in\b)[\s(]*['\d]""", re.I)


def patient_data_in(
    predictor: Predictor, study: str | None, protocol: dict[str, Any], of_format_1: bool = False
) -> list[str]:
    """List the patient data that a model holds, each in a few words. Most models hold none."""
    held = []
    if predictor.model.holds_rows:
        held.append("rows of its training data")
    columns = list(_filtered_columns(json.loads(study)["study"])) if study else []
    if (holdout := protocol.get("holdout")) and holdout["values"]:
        columns.append(holdout["column"])
    if ids := dict.fromkeys(columns_named(columns, _ID_NAMES)):
        held.append(f"values of {' and '.join(ids)} that a filter, a query or the holdout names")
    kinds = {encoder_name(encoder.features[0]) for encoder in predictor.encoders}
    if of_format_1 and kinds - {"numeric", "embedding"}:
        held.append(f"words or categories that fewer than {FEWEST_PATIENTS} patients may share")
    return held


def _filtered_columns(settings: dict[str, Any]) -> Iterator[str]:
    """Yield the columns that a study's filters and queries compare with particular values."""
    for key, value in settings.items():
        if key in ("keep", "drop") and isinstance(value, dict):
            for column, values in value.items():
                if any("*" not in own for own in ([values] if isinstance(values, str) else values)):
                    yield column
        elif key == "query" and isinstance(value, str):
            yield from _COMPARED_IN_SQL.findall(value)
        elif isinstance(value, dict):
            yield from _filtered_columns(value)


def warning(held: list[str]) -> str:
    """Return the sentences that mark a model as patient data."""
    return f"This model is patient data: it holds {'; and '.join(held)}. Guard it as you do the records."


def write_notice(held: list[str], folder: Path) -> None:
    """Mark a model's folder, if the model holds patient data."""
    if held:
        (folder / NOTICE).write_text(warning(held) + "\n", encoding="utf-8")


def settings_without_folders(settings: dict[str, Any]) -> dict[str, Any]:
    """Cut the path of word vectors to its file's name, as the model holds the vectors that it needs."""
    if not settings.get("vectors"):
        return settings
    return settings | {"vectors": PureWindowsPath(settings["vectors"]).name}  # it knows both separators


def study_without_folders(study: str) -> str:
    """Take the trainer's folders out of a frozen study, as their names can tell of people and projects.

    Only a block of embeddings needs the study's own folder, in which it finds its transformer and its cache.
    """
    frozen = json.loads(study)
    blocks = frozen["study"].get("features", {})
    for name, block in blocks.items():
        blocks[name] = settings_without_folders(block) if isinstance(block, dict) else block
    kinds = {block.get("kind", name) if isinstance(block, dict) else name for name, block in blocks.items()}
    if "embeddings" not in kinds:
        frozen["home"] = ""
    return json.dumps(frozen, ensure_ascii=False)

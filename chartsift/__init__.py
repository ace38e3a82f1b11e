"""Find surgical site infections and other infections in clinical notes and EHR tables."""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

# Imported on first use, so that `import chartsift` and `--help` load neither spaCy nor pandas.
_PUBLIC = {
    "ChartsiftError": "chartsift.errors",
    "Dataset": "chartsift.ml.dataset",
    "Feature": "chartsift.ml.dataset",
    "NoteFeatures": "chartsift.ml.note_features",
    "Stage": "chartsift.nlp.stages",
    "StageMention": "chartsift.nlp.stages",
    "StageNote": "chartsift.nlp.stages",
    "build_dataset": "chartsift.ml.study.feature_table",
    "evaluate": "chartsift.ml.api",
    "explain": "chartsift.report.explanation",
    "features": "chartsift.ml.study.feature_table",
    "find_onsets": "chartsift.ml.study.feature_table",
    "load": "chartsift.nlp.pipelines.loading",
    "load_model": "chartsift.ml.api",
    "load_pack": "chartsift.rules.loading",
    "load_study": "chartsift.ml.study.study_file",
    "plain_text": "chartsift.tables.markup",
    "qualify": "chartsift.nlp.qualifying",
    "render_evaluation": "chartsift.report.evaluation",
    "run": "chartsift.runs.corpus",
    "score": "chartsift.annotations.scoring",
    "train": "chartsift.ml.api",
}
__all__ = list(_PUBLIC)


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'chartsift' has no attribute {name!r}")
    return getattr(import_module(_PUBLIC[name]), name)


def __dir__() -> list[str]:
    return __all__

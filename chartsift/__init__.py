"""Find surgical site infections and other infections in clinical notes and EHR tables."""

from importlib import import_module

__version__ = "0.2.0"

# Imported on first use, so that `import chartsift` and `--help` load neither spaCy nor pandas.
# Editors and type checkers read the same names in __init__.pyi.
_PUBLIC = {
    "ChartsiftError": "chartsift.errors",
    "Context": "chartsift.nlp.qualifying",
    "Dataset": "chartsift.ml.dataset",
    "Evaluation": "chartsift.ml.evaluation",
    "Explanation": "chartsift.report.explanation",
    "Feature": "chartsift.ml.dataset",
    "NoteFeatures": "chartsift.ml.note_features",
    "Pack": "chartsift.rules.loading",
    "ReadOptions": "chartsift.tables.layout",
    "Run": "chartsift.runs.folder",
    "RunResult": "chartsift.runs.corpus",
    "Score": "chartsift.annotations.comparison",
    "SparkResult": "chartsift.runs.spark",
    "Stage": "chartsift.nlp.stages",
    "StageMention": "chartsift.nlp.stages",
    "StageNote": "chartsift.nlp.stages",
    "Study": "chartsift.ml.study.schema",
    "TrainedModel": "chartsift.ml.api",
    "build_dataset": "chartsift.ml.study.feature_table",
    "evaluate": "chartsift.ml.api",
    "explain": "chartsift.report.explanation",
    "features": "chartsift.ml.study.feature_table",
    "find_onsets": "chartsift.ml.study.feature_table",
    "load": "chartsift.nlp.pipelines.loading",
    "load_model": "chartsift.ml.api",
    "load_pack": "chartsift.rules.loading",
    "load_study": "chartsift.ml.study.study_file",
    "open_run": "chartsift.runs.folder",
    "plain_text": "chartsift.tables.markup",
    "qualify": "chartsift.nlp.qualifying",
    "render_evaluation": "chartsift.report.evaluation",
    "run": "chartsift.runs.corpus",
    "run_spark": "chartsift.runs.spark",
    "score": "chartsift.annotations.scoring",
    "train": "chartsift.ml.api",
}
__all__ = list(_PUBLIC)


def __getattr__(name: str) -> object:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'chartsift' has no attribute {name!r}")
    return getattr(import_module(_PUBLIC[name]), name)


def __dir__() -> list[str]:
    return __all__

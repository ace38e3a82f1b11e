"""Find surgical site infections and other infections in clinical notes and EHR tables."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

# Each public name stands twice. Editors and type checkers read the imports. Python reads the table, and
# imports a name on first use, so that `import chartsift` and `--help` load neither spaCy nor pandas.
if TYPE_CHECKING:
    from chartsift.annotations.comparison import Score as Score
    from chartsift.annotations.scoring import score as score
    from chartsift.errors import ChartsiftError as ChartsiftError
    from chartsift.ml.api import TrainedModel as TrainedModel
    from chartsift.ml.api import evaluate as evaluate
    from chartsift.ml.api import load_model as load_model
    from chartsift.ml.api import train as train
    from chartsift.ml.dataset import Dataset as Dataset
    from chartsift.ml.dataset import Feature as Feature
    from chartsift.ml.evaluation import Evaluation as Evaluation
    from chartsift.ml.note_features import NoteFeatures as NoteFeatures
    from chartsift.ml.study.feature_table import build_dataset as build_dataset
    from chartsift.ml.study.feature_table import features as features
    from chartsift.ml.study.feature_table import find_onsets as find_onsets
    from chartsift.ml.study.schema import Study as Study
    from chartsift.ml.study.study_file import load_study as load_study
    from chartsift.nlp.pipelines.loading import load as load
    from chartsift.nlp.qualifying import Context as Context
    from chartsift.nlp.qualifying import qualify as qualify
    from chartsift.nlp.stages import Stage as Stage
    from chartsift.nlp.stages import StageMention as StageMention
    from chartsift.nlp.stages import StageNote as StageNote
    from chartsift.report.evaluation import render_evaluation as render_evaluation
    from chartsift.report.explanation import Explanation as Explanation
    from chartsift.report.explanation import explain as explain
    from chartsift.rules.loading import Pack as Pack
    from chartsift.rules.loading import load_pack as load_pack
    from chartsift.runs.corpus import RunResult as RunResult
    from chartsift.runs.corpus import run as run
    from chartsift.runs.folder import Run as Run
    from chartsift.runs.folder import open_run as open_run
    from chartsift.runs.spark import SparkResult as SparkResult
    from chartsift.runs.spark import run_spark as run_spark
    from chartsift.tables.layout import ReadOptions as ReadOptions
    from chartsift.tables.markup import plain_text as plain_text
else:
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

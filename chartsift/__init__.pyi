# The public names, as editors and type checkers see them. __init__.py imports each on first use.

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

__version__: str

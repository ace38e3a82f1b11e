"""Precision, recall and F1 of every model on every feature set, and the sign test between the leaders."""

from chartsift.ml.analyses.sign_test import FEWEST_FOLDS, sign_tests
from chartsift.ml.evaluation import Evaluation
from chartsift.report.sections import Section, fragment

ORDER = 12


def section(evaluation: Evaluation) -> Section | None:
    if len(evaluation.best.splits) < FEWEST_FOLDS or len(evaluation.ranked) < 2:
        return None
    ranked, leaders = evaluation.ranked, evaluation.leaders
    baselines = [own for own in ranked if own.feature_set == evaluation.baseline][:1]
    compared = list({(own.model, own.feature_set): own for own in leaders + baselines}.values())
    table = sign_tests(ranked)
    pairs = table.set_index(["model", "feature_set", "against_model", "against_feature_set"])
    return fragment(
        "sign_test.html",
        {"sign_test.csv": table},
        evaluation=evaluation,
        models={own.model: own.model_title for own in evaluation.results},
        feature_sets=list(dict.fromkeys(own.feature_set for own in evaluation.results)),
        rows={(own.model, own.feature_set): evaluation.row(own) for own in ranked},
        compared=compared,
        pairs=pairs.to_dict("index"),
    )

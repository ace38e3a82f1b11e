"""The first questions of one tree of the best forest."""

from typing import Any

from chartsift.ml.evaluation import Evaluation
from chartsift.report.sections import Section, fragment

ORDER = 40
LEVELS = 2


def section(evaluation: Evaluation) -> Section | None:
    result = next((own for own in evaluation.leaders if own.predictors[0].kind == "random_forest"), None)
    if result is None or not len(result.predictors[0].columns):
        return None
    predictor = result.predictors[0]
    trees = [member.tree_ for member in predictor.estimator.estimators_]
    roots = [tree.feature[0] for tree in trees]
    tree, origins = trees[roots.index(max(roots, key=roots.count))], predictor.origins
    binary = {
        feature.name for feature in evaluation.dataset.features if feature.kind in ("binary", "category")
    }

    def node(number: int, level: int) -> dict[str, Any]:
        weights = tree.weighted_n_node_samples
        shown = {"share": weights[number] / weights[0], "positive": tree.value[number, 0, 1], "branches": []}
        if level < LEVELS and tree.children_left[number] >= 0:
            encoder, column = origins[tree.feature[number]]
            limit = encoder.original(column, tree.threshold[number])
            plain = limit is None or encoder.sources[column] in binary
            shown["question"] = encoder.names[column] + ("?" if plain else f" above {limit:.4g}?")
            shown["meaning"] = encoder.description(column)
            children = {"Yes": tree.children_right[number], "No": tree.children_left[number]}
            shown["branches"] = [(answer, node(child, level + 1)) for answer, child in children.items()]
        return shown

    return fragment("tree.html", root=node(0, 0), title=evaluation.title(result), dataset=evaluation.dataset)

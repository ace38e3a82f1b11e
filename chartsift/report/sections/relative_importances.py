"""What gradient tree boosting splits on, relative to its most important feature."""

import pandas as pd

from chartsift.ml.evaluation import Evaluation
from chartsift.report.sections import Section, fragment

ORDER = 32
SHOWN = 20


def _importances(evaluation: Evaluation) -> pd.DataFrame | None:
    parts = []
    for result in evaluation.ranked:
        if result.predictors[0].kind == "tree_boosting":
            folds = [
                pd.Series(own.estimator["importances"][: len(own.columns)], own.names)
                for own in result.predictors
            ]
            total = pd.concat(folds).groupby(level=0).sum().sort_values(ascending=False, kind="stable")
            relative = (100 * total[total > 0] / total.max()).rename_axis("feature").rename("importance")
            parts.append(relative.reset_index().assign(model=result.model, feature_set=result.feature_set))
    return pd.concat(parts, ignore_index=True) if parts else None


def section(evaluation: Evaluation) -> Section | None:
    if (table := _importances(evaluation)) is None:
        return None
    # For each model, the best of the feature sets that have enough columns to rank.
    sizes = table.groupby(["model", "feature_set"], sort=False).size()
    chosen = sizes.ge(SHOWN).groupby("model", sort=False).idxmax()
    shown = table.groupby(["model", "feature_set"]).head(SHOWN).groupby(["model", "feature_set"])
    return fragment(
        "relative_importances.html",
        {"relative_importances.csv": table},
        tables={key: shown.get_group(key).to_dict("records") for key in chosen},
    )

"""What each feature set holds, as names such as "ND BIN" tell a reader nothing."""

from chartsift.ml.evaluation import Evaluation
from chartsift.report.sections import Section, fragment

ORDER = 18
EXAMPLES = 3


def section(evaluation: Evaluation) -> Section | None:
    dataset, baseline = evaluation.dataset, evaluation.baseline
    names = dict.fromkeys(result.feature_set for result in evaluation.results)
    if len(names) < 2:
        return None
    base = set(dataset.feature_sets[baseline])
    rows = []
    for name in names:
        features = dataset.features_in(name)
        extends = baseline in names and base < {feature.name for feature in features}
        own = [feature for feature in features if not (extends and feature.name in base)]
        # From first to last, as a set's blocks follow one another.
        spread = dict.fromkeys(step * (len(own) - 1) // (EXAMPLES - 1) for step in range(EXAMPLES))
        examples = [own[at].description or own[at].name for at in spread]
        rows.append({"name": name, "extends": extends, "count": len(own), "examples": examples})
    return fragment("feature_sets.html", rows=rows, baseline=baseline)

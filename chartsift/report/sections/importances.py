"""Permutation importances and mean coefficients."""

from chartsift.ml.evaluation import Evaluation
from chartsift.report.sections import Section, fragment

ORDER = 30
SHOWN = 10


def section(evaluation: Evaluation) -> Section:
    tables = []
    meanings = {feature.name: feature.description for feature in evaluation.dataset.features}
    for result in evaluation.leaders:
        own = evaluation.importances[evaluation.importances["model"] == result.model].head(SHOWN)
        widths = (own["importance"].clip(lower=0) / max(own["importance"].max(), 1e-9)).fillna(0)
        rows = own.assign(width=widths).to_dict("records")
        tables.append((evaluation.title(result), own["coefficient"].notna().any(), rows))
    return fragment("importances.html", tables=tables, meanings=meanings)

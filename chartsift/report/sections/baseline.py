"""The cohort table of an early-warning study."""

from chartsift.ml.analyses.baseline_table import baseline_table
from chartsift.ml.evaluation import Evaluation
from chartsift.report.sections import Section, fragment

ORDER = 15
PER_BLOCK = 4


def section(evaluation: Evaluation) -> Section | None:
    if "known_by" not in evaluation.sample.episodes or (table := baseline_table(evaluation.dataset)).empty:
        return None
    shown = table.drop_duplicates("feature").sort_values("p", kind="stable").groupby("block").head(PER_BLOCK)
    rows = table[table["feature"].isin(shown["feature"])].to_dict("records")
    return fragment(
        "baseline.html", {"cohort.csv": table}, rows=rows, dataset=evaluation.dataset, most=PER_BLOCK
    )

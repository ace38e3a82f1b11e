"""The cohort table of an early-warning study."""

import pandas as pd
from markupsafe import Markup

from chartsift.ml.analyses.baseline_table import baseline_table
from chartsift.ml.evaluation import Evaluation
from chartsift.report.sections import fragment

ORDER = 15
PER_BLOCK = 4


def tables(evaluation: Evaluation) -> dict[str, pd.DataFrame]:
    return (
        {"cohort.csv": baseline_table(evaluation.dataset)} if "known_by" in evaluation.sample.episodes else {}
    )


def section(evaluation: Evaluation) -> Markup | None:
    table = tables(evaluation).get("cohort.csv")
    if table is None or table.empty:
        return None
    shown = table.drop_duplicates("feature").sort_values("p", kind="stable").groupby("block").head(PER_BLOCK)
    rows = table[table["feature"].isin(shown["feature"])].to_dict("records")
    return fragment("baseline.html", rows=rows, dataset=evaluation.dataset, most=PER_BLOCK)

"""Errors by subclass, such as the kind of infection, or community-acquired among the negatives."""

import pandas as pd

from chartsift.ml.harness.comparison import Result

NOT_GIVEN = "(not given)"


def errors_by_subclass(result: Result) -> pd.DataFrame:
    """At the model's own cut-off. An episode with several subclasses, parted by ";", counts in each."""
    rows = result.predictions
    names = rows["subclass"].astype("string").fillna("").str.split(";").explode().str.strip()
    each = rows.loc[names.index].assign(written=names.where(names != "", NOT_GIVEN).to_numpy())
    each = each.assign(key=each["written"].str.casefold(), wrong=each["predicted"] != (each["label"] == 1))
    table = (
        each.drop_duplicates(["episode_id", "key"])
        .groupby(["label", "key"])
        .agg(subclass=("written", "min"), episodes=("wrong", "size"), errors=("wrong", "sum"))
        .reset_index("label")
    )
    table["error_rate"] = table["errors"] / table["episodes"]
    return table.sort_values(["label", "episodes"], ascending=False, kind="stable", ignore_index=True)

"""Names of groups, such as sites or procedures, that people type in several ways."""

from unicodedata import normalize

import pandas as pd


def spelt_alike(names: pd.Series) -> pd.Series:
    """Names that differ only in case, spacing or a full stop, all as the commonest of them."""
    spellings = (
        names.value_counts().sort_index().sort_values(ascending=False, kind="stable").index.to_series()
    )
    keys = spellings.map(lambda name: "".join(normalize("NFKC", name).casefold().split()).rstrip("."))
    return names.map(spellings.groupby(keys).transform("first")).astype("string")

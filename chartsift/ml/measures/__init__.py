"""Further columns of `metrics.csv`.

Each module here has `measure(predictions, dataset) -> dict[str, float]`, which is called for every row of
the comparison and returns nothing where it does not apply.
"""

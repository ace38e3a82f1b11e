"""The steps of `ml.evaluation.evaluate_dataset`: labels, folds, encoding, tuning and comparison."""

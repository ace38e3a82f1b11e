"""The steps of `ml.evaluation.evaluate`: labels, folds, encoding, tuning, calibration and comparison."""

"""The study file, and how it becomes a dataset: one row of features for each episode."""

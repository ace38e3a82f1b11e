"""A run's operations for review: their order, their charts and the reviewers' decisions."""

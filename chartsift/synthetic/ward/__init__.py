"""Synthetic inpatients who fall ill over time, for the early-warning demos."""

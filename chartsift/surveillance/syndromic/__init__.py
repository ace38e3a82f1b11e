"""Classifies emergency department complaints, and watches their counts and their words."""

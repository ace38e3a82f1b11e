"""Blocks of features, found by module name."""

"""Outcomes computed from events, found by module name."""

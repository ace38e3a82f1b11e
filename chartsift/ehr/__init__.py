"""Structured events: their tables, the groupings of their codes and names, and their values."""

"""Finds unusual days or weeks in a series of counts."""

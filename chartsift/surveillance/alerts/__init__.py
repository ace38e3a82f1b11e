"""Finds unusual days or weeks in a series of counts.

This module imports nothing heavy, so that `--help` can show the detectors' default settings.
"""

from dataclasses import dataclass
from math import isfinite

from chartsift.errors import ChartsiftError


@dataclass(frozen=True)
class Limits:
    """The detectors' settings: the chance of a false alarm, the least SD, and the limit of EARS C3."""

    alpha: float = 0.001
    min_sd: float = 0.75  # after a run of zeros, EARS then needs three cases
    c3_limit: float = 2.0

    def __post_init__(self) -> None:
        if not 1e-12 <= self.alpha < 0.5:
            raise ChartsiftError(f"--alpha is {self.alpha:g}; give a small probability, such as 0.001")
        for option, value in (("--min-sd", self.min_sd), ("--c3-limit", self.c3_limit)):
            if not (isfinite(value) and value >= 0):
                raise ChartsiftError(f"{option} is {value:g}; give a number that is 0 or more")

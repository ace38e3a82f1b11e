"""Whole charts that the rules were corrected on keep their verdicts. This measures no accuracy."""

import runpy
from pathlib import Path

import pytest

BENCHMARK = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "charts.py"))
FIRST, *OTHERS = sorted((BENCHMARK["HOSPITALS"] / "read").iterdir())


@pytest.mark.parametrize(
    "folder",
    [FIRST, *(pytest.param(own, marks=pytest.mark.slow) for own in OTHERS)],
    ids=lambda own: own.name,
)
def test_a_hospital_meets_the_targets(folder):
    counts = BENCHMARK["score"](BENCHMARK["with_tables"](folder), folder)
    assert counts["found"] >= 0.95 * counts["ssis"]
    assert counts["others_flagged"] <= 0.08 * counts["others"]
    assert counts["depth_right"] >= 0.88 * counts["ssis"]
    assert counts["onset_right"] >= 0.85 * counts["ssis"]
    assert counts["auroc"] >= 0.98

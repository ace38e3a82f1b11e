"""How often the 95% interval of `chartsift validate` holds the true sensitivity, in simulated hospitals.

Each draw makes a new hospital, whose every SSI is known, audits it and reads the charts as the scenario says.
"""

import argparse
from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from chartsift.surveillance.accuracy import measures, review_counts
from chartsift.surveillance.audit import Audit, audit_of


class Scenario(NamedTuple):
    operations: int = 2000
    sensitivity: float = 0.7
    charts: int = 200
    draws: int = 1  # operations come, and charts are drawn, in so many equal parts
    signal: float = 1.5  # how many SDs higher a missed SSI scores
    flagged_read: float = 1.0  # the share that is read, the highest scores first
    passed_over: float = 0.0  # the share of the sample's SSIs that a reviewer leaves undecided
    read_by_choice: int = 0  # the highest unflagged scores, read after the draw


SCENARIOS = {
    "70% found, 200 charts": Scenario(),
    "95% found, 60 charts": Scenario(sensitivity=0.95, charts=60),
    "all found": Scenario(sensitivity=1),
    "half of the unflagged read": Scenario(operations=600, charts=280),
    "half of the flagged read": Scenario(flagged_read=0.5),
    "charts skipped and chosen": Scenario(passed_over=0.5, read_by_choice=100),
    "scores blind, 3 draws of 20": Scenario(signal=0, charts=60, draws=3),
}


def audited(scenario: Scenario, random: np.random.Generator) -> tuple[Audit, float]:
    """An audit as the reviewers leave it, and the true sensitivity. One operation in 20 has an SSI."""
    size = scenario.operations
    ssi = random.random(size) < 0.05
    flagged = random.random(size) < np.where(ssi, scenario.sensitivity, 0.025)
    score = expit(random.normal(size=size) + scenario.signal * ssi + 4 * flagged - 4).round(2)
    names = {"operation_id": np.arange(size), "patient_id": np.arange(size), "procedure": "", "flag": ""}
    table = pd.DataFrame(names | {"operation_time": pd.Timestamp("2025"), "flagged": flagged, "score": score})
    audit = audit_of(table.assign(label=np.nan, eligible=True), None, [])
    for part in range(1, scenario.draws + 1):
        audit.operations["eligible"] = np.arange(size) < size * part / scenario.draws
        audit = audit.enlarged(scenario.charts // scenario.draws, int(random.integers(2**31)), date.min)
    read = audit.operations["place"].notna().to_numpy() & ~(
        ssi & (random.random(size) < scenario.passed_over)
    )
    order = np.argsort(-score, kind="stable")
    read[order[flagged[order]][: round(flagged.sum() * scenario.flagged_read)]] = True
    read[order[~flagged[order]][: scenario.read_by_choice]] = True
    audit.operations["label"] = np.where(read, ssi, np.nan)
    return audit, flagged[ssi].mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not used")
    parser.add_argument("--quick", action="store_true", help="50 draws in place of 500")
    draws = 50 if parser.parse_args().quick else 500
    print(f"{'':28}  held  none found   true  estimate  width  unweighted")
    for name, scenario in SCENARIOS.items():
        random, rows = np.random.default_rng(0), []
        for _ in range(draws):
            audit, truth = audited(scenario, random)
            counts = review_counts(audit)
            estimate, lower, upper, *_ = measures(counts)["sensitivity"]
            naive = counts.confirmed / audit.operations["label"].sum()
            none = not counts.strata["found"].any()
            rows.append((lower <= truth <= upper, none, truth, estimate, upper - lower, naive))
        row = "{:28}{:6.1%}{:12.0%}{:7.2f}{:10.2f}{:7.2f}{:12.2f}"
        print(row.format(name, *np.mean(rows, axis=0)), flush=True)


if __name__ == "__main__":
    main()

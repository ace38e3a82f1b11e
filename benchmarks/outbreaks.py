"""Outbreaks of known size, injected into quiet daily series: what each detector finds, and how soon.

Each series runs four years, of which the last two are scored. An outbreak lasts ten days, rises and falls,
and at its peak adds a stated number of SDs of the day-to-day noise. It is found if an alarm falls within it.
"""

import argparse

import numpy as np
import pandas as pd
from scipy.stats import norm

from chartsift.surveillance.alerts import Limits
from chartsift.surveillance.alerts.detectors import DETECTORS, detect

DATES = pd.date_range("2019-01-01", periods=4 * 365)
SCORED = 2 * 365
CURVE = np.array([0.2, 0.4, 0.7, 1.0, 1.0, 0.8, 0.6, 0.4, 0.2, 0.1])
APART = 120  # days between outbreaks, so that one is out of the baselines before the next
WEEK = np.array([1.35, 1.1, 1.0, 0.95, 0.95, 0.75, 0.9])
# name: mean count, weekday factors, height of the winter peak, variance-to-mean ratio
SERIES = {
    "flat, 20 a day": (20, np.ones(7), 0.0, 1.0),
    "weekdays, 20 a day": (20, WEEK, 0.0, 1.0),
    "weekdays and winter, 3 a day": (3, WEEK, 0.8, 1.0),
    "weekdays and winter, 60 a day, noisy": (60, WEEK, 0.8, 2.0),
}
SIZES = (2, 4)
MATCHED = 2.0  # false alerts a year


def quiet(random, level, week, winter, dispersion):
    """Counts and their SD. The winter peak is not a sine wave, which the CUSUM could fit exactly."""
    season = 1 + winter * np.exp(3 * (np.cos(2 * np.pi * (DATES.day_of_year.to_numpy() - 20) / 365.25) - 1))
    mean = level * week[DATES.day_of_week] * season
    rate = random.gamma(mean / (dispersion - 1), dispersion - 1) if dispersion > 1 else mean
    return random.poisson(rate), np.sqrt(dispersion * level * season)


def inject(random, counts, sd, size):
    starts = np.arange(SCORED, len(DATES) - APART // 2, APART)
    days = (starts + random.integers(0, APART // 3, len(starts)))[:, None] + np.arange(len(CURVE))
    counts = counts.copy()
    counts[days] += random.poisson(size * sd[days] * CURVE)
    return counts, days


def run(counts, limits):
    return detect(pd.Series(counts, index=DATES), False, limits)


def false_alerts(tables, detector):
    return 365 * np.mean([table[f"{detector}_alarm"].iloc[SCORED:].mean() for table in tables])


def matched_limits(calm, tables, detector):
    """Settings at which this detector gives the matched rate of false alerts on the quiet series."""
    if detector == "cusum":  # its statistic depends on the limit, so search
        alpha = MATCHED / 365
        for _ in range(3):
            rate = false_alerts([run(counts, Limits(alpha)) for counts in calm], detector)
            alpha *= MATCHED / max(rate, 0.1)
        return Limits(alpha)
    cut = np.quantile([table[detector].iloc[SCORED:] for table in tables], 1 - MATCHED / 365)
    return Limits(c3_limit=cut) if detector == "c3" else Limits(norm.sf(cut))


def score(tables, outbreaks, detector):
    alarms = np.concatenate(
        [
            table[f"{detector}_alarm"].to_numpy(bool, na_value=False)[days]
            for table, (_, days) in zip(tables, outbreaks, strict=True)
        ]
    )
    found = alarms.any(axis=1)
    return found.mean(), alarms[found].argmax(axis=1).mean() if found.any() else np.nan


def measure(kind, repeats, seed=0):
    """A row for each detector, at the default settings and at the matched rate of false alerts."""
    random = np.random.default_rng(seed)
    calm, sds = zip(*(quiet(random, *SERIES[kind]) for _ in range(repeats)), strict=True)
    outbreaks = {
        size: [inject(random, *pair, size) for pair in zip(calm, sds, strict=True)] for size in SIZES
    }
    defaults = [run(counts, Limits()) for counts in calm]
    settings = [("default", Limits(), list(DETECTORS))]
    settings += [("matched", matched_limits(calm, defaults, name), [name]) for name in DETECTORS]
    rows = []
    for setting, limits, detectors in settings:
        tables = [run(counts, limits) for counts in calm]
        injected = {size: [run(counts, limits) for counts, _ in outbreaks[size]] for size in SIZES}
        for name in detectors:
            row = {"setting": setting, "detector": name, "false a year": false_alerts(tables, name)}
            for size in SIZES:
                row[f"found, {size} SD"], row[f"days, {size} SD"] = score(
                    injected[size], outbreaks[size], name
                )
            rows.append(row)
    return pd.DataFrame(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not used: the series are simulated")
    parser.add_argument("--quick", action="store_true")
    repeats = 5 if parser.parse_args().quick else 30
    for kind in SERIES:
        print(f"\n{kind}\n{measure(kind, repeats).round(2).to_string(index=False)}")

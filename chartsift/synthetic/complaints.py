"""Synthetic chief complaints from two emergency departments, with weekdays, winters and two outbreaks."""

from pathlib import Path
from random import Random

import numpy as np
import pandas as pd

from chartsift.synthetic.prose import Prose

SITES = {"North": 0.6, "South": 0.4}
WEEK = np.array([1.2, 1.05, 1.0, 0.95, 0.95, 0.9, 0.95])
# Each kind's share of visits in summer, and how much that grows in midwinter.
KINDS = {"other": (0.885, 0.0), "flu": (0.03, 2.0), "respiratory": (0.04, 0.7), "diarrhoea": (0.025, 0.0)}
# The kind, the site, the days from its start to the end of the data, and the extra visits on each day.
OUTBREAKS = [("diarrhoea", "North", 60, [4, 9, 14, 11, 6, 3]), ("unforeseen", "South", 4, [3, 7, 10, 8])]


def complaints(days: int, each_day: float, seed: int) -> pd.DataFrame:
    """Make a table of complaints, in which `kind` is what each was written to show.

    The feed is down for three days in the middle.
    """
    random, prose = np.random.default_rng(seed), Prose(Path(__file__).with_suffix(".yaml"), Random(seed))
    dates = pd.date_range(end="2024-10-31", periods=days)
    winter = np.exp(3 * (np.cos(2 * np.pi * (dates.day_of_year.to_numpy() - 20) / 365) - 1))
    counts = {
        (kind, site): random.poisson(each_day * size * share * WEEK[dates.day_of_week] * (1 + rise * winter))
        for kind, (share, rise) in KINDS.items()
        for site, size in SITES.items()
    }
    for kind, site, before, extra in OUTBREAKS:
        counts.setdefault((kind, site), np.zeros(days, int))[days - before :][: len(extra)] += extra
    parts = [
        pd.DataFrame({"date": dates.repeat(count), "site": site, "kind": kind})
        for (kind, site), count in counts.items()
    ]
    table = pd.concat(parts, ignore_index=True)
    table = table[~table["date"].isin(dates[days // 2 :][:3])]
    table["date"] += pd.to_timedelta(random.integers(0, 24 * 60, len(table)), unit="min")
    table["text"] = [prose.write("complaint", {"kind": f"<{kind}>"}) for kind in table["kind"]]
    return table.sort_values("date", ignore_index=True)

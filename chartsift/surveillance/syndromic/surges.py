"""Single words that are suddenly common. A small cluster can hide in the divergence of a whole vocabulary."""

import numpy as np
import pandas as pd
from scipy.special import betainc

from chartsift.surveillance.alerts.ears import GUARD
from chartsift.surveillance.syndromic.terms import FEWEST_NAMED, MOST_NAMED, Terms, at, trailing

BASELINE = 28
FEWEST_DAYS = 7
RISE = 2  # common words swing with weekday and season, so only a share beyond twice the usual one counts


def word_surges(daily: Terms, visits: pd.Series, alpha: float) -> pd.DataFrame:
    """A row for each day with a surge: the leading word's count, the limit that it passed, and the words."""
    complaints = visits.fillna(0).to_numpy(int)
    earlier = trailing(len(visits), BASELINE + GUARD, GUARD + 1)
    baseline, baseline_complaints = earlier @ daily.counts, earlier @ complaints
    cells = daily.counts.tocoo()
    keep = (cells.data >= FEWEST_NAMED) & (earlier @ (complaints > 0) >= FEWEST_DAYS)[cells.row]
    day, word, count, before = cells.row[keep], cells.col[keep], cells.data[keep], at(baseline, cells)[keep]

    # Given a word's uses in all, those of today are binomial. Alpha is divided among all of today's words.
    exposure = complaints[day] / baseline_complaints[day]
    share, level = RISE * exposure / (RISE * exposure + 1), alpha / np.diff(daily.counts.indptr)[day]
    chance = betainc(count, before + 1, share)
    surge = chance < level
    columns = {
        "date": visits.index[day],
        "word": daily.names[word],
        "value": count,
        "usual": before * exposure,
    }
    found = pd.DataFrame(columns | {"chance": chance})[surge].sort_values(["date", "chance", "word"])
    found = found.groupby("date").head(MOST_NAMED)
    found["upper"] = [_limit(count[cell], before[cell], share[cell], level[cell]) for cell in found.index]
    found["words"] = [f"{row.word} ({row.value}, usually {row.usual:.0f})" for row in found.itertuples()]
    return found.groupby("date", as_index=False).agg({"value": "first", "upper": "first", "words": ", ".join})


def _limit(count: int, before: int, share: float, level: float) -> float:
    """The most uses of a surging word that would have raised no alarm."""
    fewer = np.arange(FEWEST_NAMED, count)
    return FEWEST_NAMED - 1 + float(np.sum(betainc(fewer, before + 1, share) >= level))

"""Changes in the words of complaints, which can show an outbreak that no syndrome covers.

Lexical shift is how far the words of one frame of days lie from those of the frame before. A small cluster
can hide in the divergence of a whole vocabulary, so single words are watched for surges too.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import betainc, gammainccinv

from chartsift.surveillance.alerts.detectors import GUARD
from chartsift.surveillance.syndromic.divergence import Divergence, divergence
from chartsift.surveillance.syndromic.terms import FEWEST_NAMED, MOST_NAMED, TermCounts, at, trailing

FRAMES = {
    "overlapping_weeks": "Overlapping weeks",
    "disjoint_weeks": "Disjoint weeks",
    "single_days": "Single days",
}
COLUMNS = ["date", "frame", "complaints", "jsd", "upper", "alarm", "words"]
BATCH = 100_000  # days' words at a time, which bounds the memory
MEMORY = 100  # earlier pairs that tell how much this series varies
PRIOR = 4  # the weight, in pairs, of the cautious guess that stands in for them at first


def lexical_shift(daily: TermCounts, visits: pd.Series, alpha: float) -> pd.DataFrame:
    """A row for each frame that can be compared, dated by its last day.

    `daily` and `visits` have a row for every calendar day. A nameless term is counted but never named.
    """
    totals = daily.counts.sum(axis=1)
    complaints = visits.fillna(0).to_numpy(int)
    # At worst a complaint's words always come together, which multiplies the variance by their number.
    caution = np.maximum(np.cumsum(totals) / np.maximum(np.cumsum(complaints), 1), 1)
    weekdays = pd.DatetimeIndex(visits.index).day_of_week.to_numpy()
    step = max(BATCH * len(visits) // max(daily.counts.nnz, 1), 1)
    tables = []
    for frame, wanted, new, old, shared in _frames(totals > 0, weekdays):
        days = np.flatnonzero(wanted & (new @ totals > 0) & (old @ totals > 0))
        history: dict[int, _Usual] = {}
        for start in range(0, len(days), step):
            batch = days[start : start + step]
            newer, older, both = (part[batch] @ daily.counts for part in (new, old, shared))
            found = divergence(newer, older, both)
            # Mondays differ from Sundays every week, so a single day is judged against its own weekday.
            groups = weekdays[batch] if frame == "single_days" else np.zeros(len(batch), int)
            usual = [history.setdefault(group, _Usual()) for group in groups]
            upper = _upper(found, usual, caution[batch], alpha)
            words = np.full(len(batch), "", object)
            for pair in np.flatnonzero(found.bits > upper).tolist():
                words[pair] = _drivers(
                    found, pair, newer[[pair]] + both[[pair]], older[[pair]] + both[[pair]], daily
                )
            size = (new + shared)[batch] @ complaints
            values = [visits.index[batch], frame, size, found.bits, upper, (words != "").astype(int), words]
            tables.append(pd.DataFrame(dict(zip(COLUMNS, values, strict=True))))
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=COLUMNS)


def _frames(
    has_words: np.ndarray, weekdays: np.ndarray
) -> Iterator[tuple[str, np.ndarray, sparse.csr_array, sparse.csr_array, sparse.csr_array]]:
    """The days on which each frame ends; and the days only in it, only in the one before, and in both."""
    size = len(has_words)
    every_day, today = np.ones(size, bool), trailing(size, 0, 0)
    nothing = sparse.csr_array((size, size), dtype=np.int32)
    seen = np.flatnonzero(has_words)
    day_before = sparse.csr_array((np.ones_like(seen[1:]), (seen[1:], seen[:-1])), (size, size))
    yield "overlapping_weeks", every_day, today, trailing(size, 7, 7), trailing(size, 6, 1)
    two_weeks_in = np.arange(size) >= 13
    yield (
        "disjoint_weeks",
        (weekdays == 6) & two_weeks_in,
        trailing(size, 6, 0),
        trailing(size, 13, 7),
        nothing,
    )
    yield "single_days", every_day, today, day_before, nothing


class _Usual:
    """The running centre and spread of earlier scores. Real words drift and cluster, unlike chance."""

    def __init__(self) -> None:
        self.weight = self.total = self.squares = 0.0

    def judge(self, score: float, caution: float) -> tuple[float, float]:
        """The centre and spread before this score, which is then learnt."""
        centre = max(self.total / (self.weight + PRIOR), 0)
        spread = max((self.squares + PRIOR * caution) / (self.weight + PRIOR), 1) ** 0.5
        # An outbreak must not dull the limit; but if every score is high, that is learnt in the end.
        ceiling = centre + 3.5 * spread
        score, weight = (score, 1.0) if score <= ceiling else (ceiling, 0.1)
        keep = 1 - 1 / MEMORY
        self.weight, self.total = keep * self.weight + weight, keep * self.total + weight * score
        self.squares = keep * self.squares + weight * (score - centre) ** 2
        return centre, spread


def _upper(found: Divergence, usual: list[_Usual], caution: np.ndarray, alpha: float) -> np.ndarray:
    """The limit, from a gamma distribution with chance's skew and the spread that this series has shown."""
    sd = np.sqrt(found.variance) + 1e-12
    scores = (found.bits - found.mean) / sd
    judged = [past.judge(*now) for past, *now in zip(usual, scores.tolist(), caution.tolist(), strict=True)]
    centre, spread = np.transpose(judged)
    shape = 4 / np.clip(found.third_moment / sd**3 * spread, 0.3, 4) ** 2
    return found.mean + sd * (centre + spread * (gammainccinv(shape, alpha) - shape) / np.sqrt(shape))


def _drivers(
    found: Divergence, pair: int, now: sparse.csr_array, before: sparse.csr_array, terms: TermCounts
) -> str:
    """The words that added most beyond chance, as in `rash (41, was 2)`."""
    mine = found.cells.row == pair
    columns, excess = found.cells.col[mine], found.excess[mine]
    newer, older, names = now.toarray()[0, columns], before.toarray()[0, columns], terms.names[columns]
    excess = np.where((np.maximum(newer, older) >= FEWEST_NAMED) & (names != ""), excess, 0)
    leading = np.flatnonzero(excess > max(excess.max() / 4, 0))
    named = sorted(leading, key=lambda word: (-excess[word], names[word]))[:MOST_NAMED]
    return ", ".join(f"{names[word]} ({newer[word]}, was {older[word]})" for word in named)


SURGE_BASELINE = 28
SURGE_FEWEST_DAYS = 7
# Common words swing with weekday and season, so only a share beyond twice the usual one counts.
SURGE_RISE = 2


def word_surges(daily: TermCounts, visits: pd.Series, alpha: float) -> pd.DataFrame:
    """A row for each day on which single words are suddenly common.

    It gives the leading word's count, the limit that it passed, and the words.
    """
    complaints = visits.fillna(0).to_numpy(int)
    earlier = trailing(len(visits), SURGE_BASELINE + GUARD, GUARD + 1)
    baseline, baseline_complaints = earlier @ daily.counts, earlier @ complaints
    cells = daily.counts.tocoo()
    keep = (cells.data >= FEWEST_NAMED) & (earlier @ (complaints > 0) >= SURGE_FEWEST_DAYS)[cells.row]
    day, word, count, before = cells.row[keep], cells.col[keep], cells.data[keep], at(baseline, cells)[keep]

    # Given a word's uses in all, those of today are binomial. Alpha is divided among all of today's words.
    exposure = complaints[day] / baseline_complaints[day]
    share, level = (
        SURGE_RISE * exposure / (SURGE_RISE * exposure + 1),
        alpha / np.diff(daily.counts.indptr)[day],
    )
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
    found["upper"] = [
        _surge_limit(count[cell], before[cell], share[cell], level[cell]) for cell in found.index
    ]
    found["words"] = [f"{row.word} ({row.value}, usually {row.usual:.0f})" for row in found.itertuples()]
    return found.groupby("date", as_index=False).agg({"value": "first", "upper": "first", "words": ", ".join})


def _surge_limit(count: int, before: int, share: float, level: float) -> float:
    """The most uses of a surging word that would have raised no alarm."""
    fewer = np.arange(FEWEST_NAMED, count)
    return FEWEST_NAMED - 1 + float(np.sum(betainc(fewer, before + 1, share) >= level))

"""Estimates how many SSIs the rules find, from the reviews and the audit sample.

Only charts that were drawn at random say anything about others. Every other unread chart, such as a flagged
case that still waits, is taken at its worst for one end of an interval and at its best for the other.
"""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from chartsift.bootstrap import ratio
from chartsift.surveillance.audit import Audit
from chartsift.surveillance.rates.intervals import TAIL, exact_interval
from chartsift.wording import counted, counted_remarks

MORE_CHARTS = (30, 60, 120, 250, 500, 1000)
_REPLICATES = 4000


class AuditEstimate(NamedTuple):
    """An estimate with two 95% intervals: for the operations audited, and for others like them."""

    estimate: float
    lower: float
    upper: float
    lower_for_others: float = np.nan
    upper_for_others: float = np.nan


@dataclass(frozen=True)
class ReviewCounts:
    """What has been read of the operations that the audit covers. In a projection, counts have fractions."""

    flagged: int
    confirmed: float  # the flagged operations with an SSI
    flagged_unread: int
    likely_confirmed: float  # with the unread ones, at the rate of those that were read
    unflagged: int
    missed_outside: int  # the SSIs among unflagged operations that are in no stratum
    unread_outside: int
    strata: pd.DataFrame  # as `Audit.strata` gives them


def review_counts(audit: Audit) -> ReviewCounts:
    rows = audit.operations[audit.operations["covered"]]
    flagged, outside = rows[rows["flagged"]], rows.loc[~rows["flagged"] & rows["band"].isna(), "label"]
    answers = flagged["label"]
    likely = answers.fillna(answers.groupby(flagged["flag"]).transform("mean")).fillna(answers.mean())
    return ReviewCounts(
        flagged=len(flagged),
        confirmed=int(answers.sum()),
        flagged_unread=int(answers.isna().sum()),
        likely_confirmed=likely.sum(skipna=False),
        unflagged=len(rows) - len(flagged),
        missed_outside=int(outside.sum()),
        unread_outside=int(outside.isna().sum()),
        strata=audit.strata(),
    )


def measures(counts: ReviewCounts) -> dict[str, AuditEstimate]:
    """The `sensitivity`, `ppv` and `work_saved` as shares, and the number of SSIs `missed`."""
    random, strata = np.random.default_rng(0), counts.strata
    fewest = strata["operations"].sum() - _most_in_strata(strata, False, random) + counts.missed_outside
    most = _most_in_strata(strata, True, random) + counts.missed_outside + counts.unread_outside
    # Until some of the sample is read, no estimate can be made of what the unread operations hold.
    is_blind = not strata["read"].any() and fewest.min() < most.max()
    estimate = np.nan if is_blind else strata["estimate"].sum() + counts.missed_outside
    missed = AuditEstimate(estimate, np.fmin(_lowest(fewest), estimate), np.fmax(_highest(most), estimate))

    least, likely = counts.confirmed, counts.likely_confirmed
    greatest, saved = least + counts.flagged_unread, counts.unflagged

    def share(part: float, rest: float, of_nothing: float = np.nan) -> float:
        return part / (part + rest) if part + rest else of_nothing

    def chance(part: float | np.ndarray, rest: float | np.ndarray) -> np.ndarray:
        part, rest = (random.standard_gamma(count, _REPLICATES) for count in (part, rest))
        return ratio(part, part + rest)

    sensitivity = AuditEstimate(
        share(likely, missed.estimate),
        share(least, missed.upper, 0),
        share(greatest, missed.lower, 1),
        _lowest(chance(least, most + 1)),
        _highest(chance(greatest + 1, fewest)),
    )
    return {
        "sensitivity": sensitivity,
        "ppv": _counted_share(likely, least, greatest, counts.flagged),
        "work_saved": _counted_share(saved, saved, saved, saved + counts.flagged),
        "missed": missed,
    }


def _counted_share(likely: float, least: float, greatest: float, whole: int) -> AuditEstimate:
    """A share that needs no sample, as it is a count that lies between two bounds."""
    if not whole:
        return AuditEstimate(np.nan, np.nan, np.nan)
    lower, upper = exact_interval(np.array([least, greatest]), np.array([whole, whole]))
    return AuditEstimate(likely / whole, least / whole, greatest / whole, lower[0], upper[1])


def _most_in_strata(strata: pd.DataFrame, ssi: bool, random: np.random.Generator) -> np.ndarray:
    """Draws of how many of the strata's operations have an SSI, or have none, that err on the high side.

    This is a Bayesian bootstrap in which each chart weighs as much as the unread operations that it stands
    for, with one more chart of the greatest weight on the high side, after Fay and Feuer (1997). For a
    single stratum it gives the exact hypergeometric bound, so it holds when no SSI is found at all.
    """
    columns = ["operations", "read", "found", "skipped", "known_clear" if ssi else "known_ssi"]
    size, read, found, skipped, known_not = strata[columns].to_numpy(float).T
    known = strata["known_ssi" if ssi else "known_clear"].sum()
    charts, such = read + skipped, (found if ssi else read - found) + skipped
    is_sampled = (charts > 0) & (size > strata[["known_ssi", "known_clear"]].sum(axis=1).to_numpy())
    total = np.full(_REPLICATES, such[is_sampled].sum() + (size - known_not)[~is_sampled].sum())
    if unread := round((size - charts)[is_sampled].sum()):
        charts, such = charts[is_sampled], such[is_sampled]
        weights = (size[is_sampled] - charts) / charts
        high, low = (
            random.standard_gamma(count, (_REPLICATES, len(count))) @ weights
            for count in (such, charts - such)
        )
        high += random.standard_exponential(_REPLICATES) * weights.max()
        total += random.binomial(unread, high / (high + low))
    return total.clip(known, (size - known_not).sum())


def _lowest(draws: np.ndarray) -> float:
    return float(np.quantile(draws, TAIL, method="lower"))


def _highest(draws: np.ndarray) -> float:
    return float(np.quantile(draws, 1 - TAIL, method="higher"))


def narrowing(audit: Audit) -> pd.DataFrame:
    """The interval of the sensitivity to expect after more reading, if SSIs turn up at the rates so far.

    Each row reads all that waits, and `more_drawn` charts besides. `charts_to_read` counts them all.
    """
    counts = review_counts(audit)
    rows: list[tuple[int, int, float, float]] = []
    same = Audit(audit.operations.assign(eligible=audit.operations["covered"]), audit.draws)
    shares = counts.strata["found"] / counts.strata["read"]
    overall = counts.strata["estimate"].sum() / max(counts.strata["operations"].sum(), 1)
    confirmed = counts.likely_confirmed
    for charts in (0, *MORE_CHARTS) if confirmed > 0 else ():  # with no SSI yet, there is no rate to go by
        larger = same.enlarged(charts, 0, date.min)
        strata, drawn = larger.strata(), larger.draws[-1].charts
        waiting = counts.flagged_unread + int(larger.sample()["label"].isna().sum())
        if not waiting or (charts and not drawn):
            continue
        share = shares.reindex(strata.index).fillna(overall)
        found, estimate = share * strata["drawn"], share * strata["operations"]
        strata = strata.assign(read=strata["drawn"], found=found, skipped=0, estimate=estimate)
        strata["known_ssi"] = np.maximum(strata["known_ssi"], found)
        strata["known_clear"] = np.maximum(strata["known_clear"], strata["drawn"] - found).clip(
            upper=strata["operations"] - strata["known_ssi"]
        )
        then = replace(counts, confirmed=confirmed, likely_confirmed=confirmed, strata=strata)
        expected = measures(replace(then, flagged_unread=0, unread_outside=0))["sensitivity"]
        if not rows or rows[-1][0] != drawn:
            rows.append((drawn, waiting, expected.lower, expected.upper))
    return pd.DataFrame(rows, columns=["more_drawn", "charts_to_read", "lower", "upper"])


@dataclass(frozen=True)
class Validation:
    """All that `chartsift validate` reports of a run's accuracy."""

    audit: Audit
    counts: ReviewCounts
    measures: dict[str, AuditEstimate]
    remarks: list[str]

    @cached_property
    def narrowing(self) -> pd.DataFrame:
        """What more reading would do for the sensitivity. It has no rows once that is exact."""
        plans, now = narrowing(self.audit), self.measures["sensitivity"]
        return plans[:0] if now.lower == now.upper else plans

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.measures.values(), pd.Index(self.measures, name="measure")).reset_index()

    def missed_cases(self) -> pd.DataFrame:
        """The SSIs that reviewers found and the rules did not flag, whether the audit covers them or not."""
        rows = self.audit.operations.assign(sample_weight=self.audit.weights())
        rows = rows.assign(in_sample=rows["place"].notna())[~rows["flagged"] & (rows["label"] == 1)]
        columns = ["operation_id", "patient_id", "operation_time", "procedure", "flag", "score"]
        return rows[[*columns, "in_sample", "sample_weight"]]

    def has_charts_to_draw(self) -> bool:
        """Whether some unflagged operation whose window has closed is neither read nor in the sample."""
        rows = self.audit.operations.query("eligible and not flagged")
        return bool((rows["label"].isna() & rows["place"].isna()).any())

    def advice(self) -> str:
        """A sentence on the least reading that would halve the interval, or on the most that was tried."""
        plans, now = self.narrowing, self.measures["sensitivity"]
        if not self.counts.likely_confirmed > 0:  # it is NaN until a flagged case is read
            return "No flagged case has been confirmed yet."
        if plans.empty and not self.counts.flagged_unread:
            return "Every chart has been read."
        if plans.empty:
            waiting = counted(self.counts.flagged_unread, "more flagged case")
            return f"Reading {waiting} would give the positive predictive value exactly."
        enough = plans[plans["upper"] - plans["lower"] <= (now.upper - now.lower) / 2]
        drawn, charts, lower, upper = (plans.tail(1) if enough.empty else enough).iloc[0]
        source = f", of which {drawn:,.0f} are still to be drawn," if drawn else ", which already wait,"
        effect = f"should narrow the sensitivity to about {lower:.0%} to {upper:.0%}"
        effect = "would give the sensitivity exactly" if np.isclose(lower, upper) else effect
        return f"Reading {counted(int(charts), 'more chart')}{source} {effect}."


def validate(audit: Audit) -> Validation:
    counts, rows = review_counts(audit), audit.operations
    strata, remarks = counts.strata, []
    if not audit.draws and counts.unread_outside:
        remarks.append("No audit sample has been drawn, so nothing says what the rules miss.")
    unsampled = strata.loc[strata["read"] == 0, "operations"].sum() + counts.unread_outside
    remarks += counted_remarks(
        {
            "Flagged cases that are unread, for which the intervals allow any answer": counts.flagged_unread,
            "Charts of the sample that are unread": (strata["drawn"] - strata["read"]).sum(),
            "Of those, charts that were passed over, for which the intervals allow any answer": strata[
                "skipped"
            ].sum(),
            "Unflagged operations that no chart of the sample stands for, for which the intervals allow any "
            "answer": bool(audit.draws) and unsampled,
            "Operations that came or closed after the last draw, which the next draw takes in": (
                rows["eligible"] & ~rows["covered"]
            ).sum(),
            "Rows left out, as the window is open or holds no record, or they are no operation": (
                ~rows["eligible"]
            ).sum(),
            "SSIs that the rules missed on operations that are left out": (
                ~rows["covered"] & ~rows["flagged"] & (rows["label"] == 1)
            ).sum(),
        }
    )
    return Validation(audit, counts, measures(counts), remarks)

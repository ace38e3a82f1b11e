"""From classified complaints to daily counts, lexical shift and one list of alerts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from chartsift.surveillance.alerts import Limits
from chartsift.surveillance.alerts.detectors import DETECTORS, detect
from chartsift.surveillance.syndromic.complaints import Classified
from chartsift.surveillance.syndromic.shift import lexical_shift, word_surges
from chartsift.surveillance.syndromic.terms import TermCounts, words_of

ALL_SITES, ALL_WORDS, SURGE = "(all)", "(all words)", "word_surge"
ALERT_COLUMNS = ["date", "site", "signal", "detector", "value", "upper", "words"]


@dataclass(frozen=True)
class ComplaintMonitoring:
    """What watching the complaints gave.

    `counts` has a row for each day, site and syndrome, `shift` one for each frame of days, and `alerts` one
    for each alarm.
    """

    counts: pd.DataFrame
    shift: pd.DataFrame
    alerts: pd.DataFrame


def monitor(classified: Classified, limits: Limits) -> ComplaintMonitoring | None:
    """Watch all sites together and each by itself. None if no complaint has a date."""
    dated = classified.complaints.filter(["site"]).assign(
        date=classified.dates, text_row=classified.text_rows
    )
    dated = dated.assign(blank=classified.complaints["text"].isna()).dropna(subset="date")
    if dated.empty:
        return None
    calendar = pd.date_range(dated["date"].min(), dated["date"].max(), name="date")
    dated["day"] = (dated["date"] - calendar[0]).dt.days
    words = words_of(classified.texts)
    counts, shifts, alerts = [], [], []
    for site, complaints, lacks_site in _sites(dated, calendar):
        visits = complaints.groupby("date").size().reindex(calendar)
        # Visits that all came without their text say nothing of a syndrome, and would lower its baseline.
        partial = lacks_site | complaints.groupby("date")["blank"].all().reindex(calendar, fill_value=False)
        placed = (complaints["text_row"].to_numpy(), complaints["day"].to_numpy(), len(calendar))
        vocabularies = {ALL_WORDS: words.summed(*placed)}
        surges = word_surges(vocabularies[ALL_WORDS], visits, limits.alpha)
        alerts.append(surges.assign(site=site, signal=ALL_WORDS, detector=SURGE))

        for syndrome, terms in classified.terms.items():
            vocabularies[syndrome] = _with_the_rest(terms).summed(*placed)
            present = classified.complaints[syndrome].loc[complaints.index] == 1
            count = present.groupby(complaints["date"]).sum().astype(float).reindex(calendar)
            table = detect(count.mask(partial), False, limits)
            known = {"visits": visits.astype("Int64"), "count": count.astype("Int64"), "partial": partial * 1}
            table = pd.DataFrame({"site": site, "syndrome": syndrome, **known}).join(table).reset_index()
            counts.append(table)
            cases = complaints[present]
            drivers = terms.summed(cases["text_row"].to_numpy(), cases["day"].to_numpy(), len(calendar))
            alerts.extend(_count_alerts(table, drivers))

        for signal, daily in vocabularies.items():
            table = lexical_shift(daily, visits, limits.alpha)
            table.insert(1, "site", site)
            table.insert(2, "signal", signal)
            shifts.append(table)
            alerts.append(table[table["alarm"] == 1].rename(columns={"frame": "detector", "jsd": "value"}))
    return ComplaintMonitoring(_joined(counts), _joined(shifts), _listed(alerts))


def _sites(dated: pd.DataFrame, calendar: pd.DatetimeIndex) -> Iterator[tuple[str, pd.DataFrame, pd.Series]]:
    """Each series' complaints, and the days on which its count is known to be incomplete."""
    whole = pd.Series(False, calendar)
    if "site" not in dated or dated["site"].nunique() < 2:
        yield ALL_SITES, dated, whole
        return
    # A total that lacks a busy site would lower the baseline. The sites that did report are still watched.
    visits = dated.groupby(["date", "site"]).size().unstack(fill_value=0).reindex(calendar, fill_value=0)
    usual = visits.shift().rolling(28, min_periods=1).mean()
    lacking = usual.where(visits == 0).sum(axis=1)
    beyond_chance = (lacking >= 10) & (lacking >= usual.sum(axis=1) / 10)
    yield ALL_SITES, dated, beyond_chance & (visits.sum(axis=1) > 0)
    for site, complaints in dated.groupby("site"):
        yield str(site), complaints, whole


def _with_the_rest(terms: TermCounts) -> TermCounts:
    """Add a nameless term for complaints that have none, so that a rise of all terms alike is a shift too."""
    rest = sparse.csr_array((terms.counts.sum(axis=1) == 0).astype(np.int32)[:, None])
    return TermCounts(np.append(terms.names, ""), sparse.hstack([terms.counts, rest], format="csr"))


def _count_alerts(table: pd.DataFrame, drivers: TermCounts) -> Iterator[pd.DataFrame]:
    judged = np.flatnonzero(table["c2"].notna())
    for name in DETECTORS:
        alarms = table[table[f"{name}_alarm"].fillna(0) == 1]
        alarms = alarms.rename(columns={"syndrome": "signal", "count": "value", f"{name}_upper": "upper"})
        # C3 sums three days, so it may alarm on one that has no case of its own.
        spans = [judged[judged <= day][-3:] if name == "c3" else np.array([day]) for day in alarms.index]
        words = [drivers.summed(days, np.zeros_like(days), 1).commonest(0) for days in spans]
        yield alarms.assign(detector=name, words=words)


def _joined(tables: list[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat([table for table in tables if len(table)] or tables[:1], ignore_index=True)


def _listed(alerts: list[pd.DataFrame]) -> pd.DataFrame:
    numbers = {"value": float, "upper": float}
    table = _joined([found.reindex(columns=ALERT_COLUMNS).astype(numbers) for found in alerts])
    return table.sort_values(["date", "site", "signal"], ignore_index=True)

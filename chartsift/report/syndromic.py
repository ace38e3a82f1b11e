"""The syndromic report: which days deserve a look and why, then the curves behind them."""

from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from chartsift.report.alerts import MOST_SITES, count_plot, count_plots
from chartsift.report.figures import ALERT, COLOURS, embed, legend_above, time_plot
from chartsift.report.frame import write_report
from chartsift.surveillance.alerts import Limits
from chartsift.surveillance.alerts.detectors import DETECTORS
from chartsift.surveillance.syndromic.complaints import Classified
from chartsift.surveillance.syndromic.daily_alerts import ALL_SITES, ALL_WORDS, SURGE, ComplaintMonitoring
from chartsift.surveillance.syndromic.outbreaks import alerted_days, outbreaks
from chartsift.surveillance.syndromic.shift import FRAMES
from chartsift.tables.origin import is_synthetic
from chartsift.wording import counted

LATEST_DAYS = 7
MOST_ROWS = 8
MOST_PEAKS = 3
_LABELS = (
    DETECTORS | {SURGE: "Word surge"} | {name: f"Shift: {label.lower()}" for name, label in FRAMES.items()}
)


def write_syndromic(
    classified: Classified, watched: ComplaintMonitoring | None, limits: Limits, folder: Path
) -> None:
    tables = {"classified": classified.complaints, **(vars(watched) if watched else {})}
    write_report(
        folder,
        "syndromic.html",
        {f"{name}.csv": table for name, table in tables.items()},
        title="Syndromic surveillance",
        synthetic=is_synthetic(classified.complaints),
        limits=limits,
        method=classified.method,
        remarks=classified.remarks,
        complaints=len(classified.complaints),
        totals={name: int(classified.complaints[name].sum()) for name in classified.terms},
        watched=watched and _watched(watched),
    )


def summary(classified: Classified, watched: ComplaintMonitoring | None) -> str:
    """Sum up the result for the terminal. It names no words of the complaints, as it may be logged."""
    complaints = classified.complaints
    totals = ", ".join(f"{name} {complaints[name].sum():,}" for name in classified.terms)
    lines = [f"{counted(len(complaints), 'complaint')}: {totals}", *classified.remarks]
    if watched:
        days = watched.alerts["date"].nunique()
        lines.append(f"{counted(len(watched.alerts), 'alert')} on {counted(days, 'day')}")
        for row in outbreaks(watched).head(3).itertuples():
            lines.append(f"Look at {row.date:%Y-%m-%d}: {row.signal}, site {row.site}")
    return "\n".join(lines)


def _watched(watched: ComplaintMonitoring) -> dict[str, Any]:
    counts, shift = watched.counts, watched.shift[watched.shift["site"] == ALL_SITES]
    together, apart = counts[counts["site"] == ALL_SITES], counts[counts["site"] != ALL_SITES]
    days, last = together.drop_duplicates("date"), together["date"].max()
    signals, runs = alerted_days(watched), outbreaks(watched)
    latest = signals[signals["date"] > last - pd.Timedelta(days=LATEST_DAYS)]
    busiest = apart.groupby("site")["visits"].sum().nlargest(MOST_SITES).index
    return {
        "first": days["date"].min(),
        "last": last,
        "missing": int(days["visits"].isna().sum()),
        "partial": int(days["partial"].sum()),
        "site_count": apart["site"].nunique(),
        "labels": _LABELS,
        "latest_days": LATEST_DAYS,
        "latest": latest.sort_values(["weight", "date"], ascending=False).head(MOST_ROWS).to_dict("records"),
        "latest_count": len(latest),
        "strongest": runs.head(MOST_ROWS).to_dict("records"),
        "run_count": len(runs),
        "peaks": [
            (run, _peak_plot(counts, run))
            for run in runs.head(MOST_PEAKS).to_dict("records")
            if run["signal"] != ALL_WORDS
        ],
        "all_sites": ALL_SITES,
        "syndromes": {
            name: [*count_plots(series, "Visits a day"), *_shift_plots(shift[shift["signal"] == name])]
            for name, series in together.groupby("syndrome", sort=False)
        },
        "words": _shift_plots(shift[shift["signal"] == ALL_WORDS]),
        "sites": {
            site: {
                name: count_plot(series, "Visits a day")
                for name, series in rows.groupby("syndrome", sort=False)
            }
            for site, rows in apart[apart["site"].isin(busiest)].groupby("site")
        },
    }


def _peak_plot(counts: pd.DataFrame, run: dict[Any, Any]) -> Markup:
    """The counts of an outbreak's own site, from five weeks before its peak to three weeks after."""
    series = counts[(counts["site"] == run["site"]) & (counts["syndrome"] == run["signal"])]
    near = (series["date"] - run["date"]).dt.days.between(-35, 21)
    return count_plot(series[near], "Visits a day", peak=run["date"])


def _shift_plots(shift: pd.DataFrame) -> list[Markup]:
    return [_shift_plot(frames, FRAMES[str(name)]) for name, frames in shift.groupby("frame", sort=False)]


def _shift_plot(frames: pd.DataFrame, label: str) -> Markup:
    axes, alarms = time_plot("Bits", 1.7), frames[frames["alarm"] == 1]
    axes.plot(
        frames["date"],
        frames["jsd"],
        lw=0.7,
        marker="." if len(frames) < 40 else "",
        label=f"Lexical shift, {label.lower()}",
    )
    axes.plot(frames["date"], frames["upper"], color=COLOURS[1], lw=0.5, alpha=0.8, label="Limit")
    axes.plot(alarms["date"], alarms["jsd"], "o", color=ALERT, ms=4, label="Alarm")
    legend_above(axes)
    return embed(axes, f"Jensen-Shannon divergence between {label.lower()}, with its limit and alarms")

"""Writes the report on a series of counts, and plots counts over time with their limits and alarms."""

from pathlib import Path

import pandas as pd
from markupsafe import Markup
from matplotlib.ticker import MaxNLocator

from chartsift.report.figures import ALERT, COLOURS, GRID, MUTED, embed, legend_above, time_plot
from chartsift.report.frame import write_report
from chartsift.surveillance.alerts import Limits
from chartsift.surveillance.alerts.counts import CountSeries
from chartsift.surveillance.alerts.detectors import DETECTORS

MOST_ROWS = 200
RECENT = 90  # periods; few enough for every limit to be told apart
MOST_SITES = 12
_LIMIT_COLOURS = dict(zip(DETECTORS, [COLOURS[2], COLOURS[3], COLOURS[4], COLOURS[1]], strict=True))


def write_alerts(counts: CountSeries, table: pd.DataFrame, limits: Limits, folder: Path) -> None:
    """Write `alerts.csv` from the detectors' table, and a page with the alarms and the plots."""
    files, table = {"alerts.csv": table}, table if "site" in table else table.assign(site="")
    flags = table[[f"{name}_alarm" for name in DETECTORS]].fillna(0)
    alarms = table[flags.any(axis=1)].sort_values("date", ascending=False, kind="stable")
    busiest = table.groupby("site")["count"].sum().nlargest(MOST_SITES).index
    write_report(
        folder,
        "alerts.html",
        files,
        title="Alerts",
        synthetic=counts.synthetic,
        unit=counts.unit,
        limits=limits,
        remarks=counts.remarks,
        detectors=DETECTORS,
        dates=table["date"].agg(["min", "max", "nunique"]).to_dict(),
        totals={label: int(flags[f"{name}_alarm"].sum()) for name, label in DETECTORS.items()},
        alarms=alarms.head(MOST_ROWS).fillna(dict.fromkeys(flags, 0)).to_dict("records"),
        alarm_count=len(alarms),
        site_count=table["site"].nunique(),
        plots={site: count_plots(table[table["site"] == site], f"Count a {counts.unit}") for site in busiest},
    )


def count_plots(series: pd.DataFrame, label: str) -> list[Markup]:
    """Plot the whole series and, where that is long, its latest stretch as well."""
    return [
        count_plot(part, label)
        for part in ([series, series.tail(RECENT)] if len(series) > RECENT else [series])
    ]


def count_plot(series: pd.DataFrame, label: str, peak: pd.Timestamp | None = None) -> Markup:
    """Plot counts and limits above a row of marks for each detector's alarms. The `peak` day gets a ring."""
    axes, dates, is_short = time_plot(label, 3.3), series["date"].to_numpy(), len(series) <= RECENT
    counts = series["count"].astype(float)
    axes.plot(
        dates,
        counts,
        color=COLOURS[0],
        lw=1.3 if is_short else 0.6,
        marker="." if is_short else "",
        label="Count",
    )
    axes.plot(dates, series["expected"], color="black" if is_short else MUTED, lw=0.6, label="Expected")
    for name in DETECTORS if is_short else ["cusum"]:
        style = {"lw": 0.9, "ls": "--"} if is_short else {"lw": 0.4, "alpha": 0.7}
        axes.plot(
            dates,
            series[f"{name}_upper"],
            color=_LIMIT_COLOURS[name],
            label=f"{DETECTORS[name]} limit",
            **style,
        )
    if peak is not None:
        is_peak = (series["date"] == peak).to_numpy()
        axes.plot(dates[is_peak], counts[is_peak], "o", color=ALERT, mfc="none", ms=9)
    # A limit far above every count may leave the plot.
    top = max(min(axes.get_ylim()[1], counts.max() * 2 + 8), 6)
    ticks = [tick for tick in MaxNLocator(4, integer=True).tick_values(0, top) if 0 <= tick <= top]
    rows = [-top * 0.1 * (row + 1) for row in range(len(DETECTORS))]
    for height, name in zip(rows, DETECTORS, strict=True):
        marked = dates[series[f"{name}_alarm"].to_numpy(bool, na_value=False)]
        axes.plot(marked, [height] * len(marked), "s" if is_short else "|", color=ALERT, ms=5)
    axes.axhspan(-top * 0.46, -top * 0.04, color=GRID, alpha=0.4, lw=0)
    axes.set_yticks(
        [*ticks, *rows],
        [*(f"{tick:,.0f}" for tick in ticks), *(f"{name.upper()} alarm" for name in DETECTORS)],
    )
    axes.set_ylim(-top * 0.46, top)
    legend_above(axes)
    return embed(axes, f"{label}, with the detectors' limits and alarms")

"""Writes the report on SSI rates: tables by month and group, a control chart and a funnel plot."""

from pathlib import Path

import numpy as np
import pandas as pd
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from chartsift.report.figures import ALERT, COLOURS, MUTED, embed, legend_above, new_plot
from chartsift.report.frame import write_report
from chartsift.surveillance.rates.cohort import RateCohort
from chartsift.surveillance.rates.intervals import control_limits
from chartsift.surveillance.rates.tallies import ALARM, WARNING, Rates
from chartsift.surveillance.review.verdicts import CONFIRMED
from chartsift.tables.origin import is_synthetic

MOST_NAMED = 12  # groups in a funnel plot; with more, only the outliers are named
_LIMITS = ((ALARM, "-", "99.7% limits"), (WARNING, ":", "95% limits"))


def write_rates(cohort: RateCohort, rates: Rates, folder: Path) -> None:
    cases = cohort.line_list()
    tables = {
        "line_list.csv": cases,
        "line_list.xlsx": cases,
        "rates.csv": rates.table(),
        "weekly_counts.csv": rates.weeks,
    }
    overall = rates.overall.to_dict("records")[0]
    closed = cohort.operations[cohort.operations["window"] == "closed"]
    confirmed = closed[closed["status"] == CONFIRMED]
    plots = {
        kind: [_control_chart(rates.months, kind, centre), _funnel_plot(rates.groups, rates.by, kind, centre)]
        for kind in cohort.kinds
        if (centre := overall[f"{kind}_rate"]) > 0
    }
    write_report(
        folder,
        "rates.html",
        tables,
        title="Surgical site infection rates",
        synthetic=is_synthetic(cohort.operations),
        cohort=cohort,
        overall=overall,
        by=rates.by,
        months=rates.months.to_dict("records"),
        groups=rates.groups.to_dict("records"),
        depths=confirmed["depth"].value_counts().to_dict(),
        patos=int(confirmed["patos"].sum()),
        plots=plots,
    )


def _control_chart(months: pd.DataFrame, kind: str, centre: float) -> Markup:
    axes, places = new_plot("Month of operation", size=(5.5, 3.8)), np.arange(len(months))
    edges = np.repeat(places, 2) + np.tile([-0.5, 0.5], len(places))
    _draw_limits(axes, edges, np.repeat(months["operations"].to_numpy(), 2), centre)
    _draw_rates(axes, places, months, kind, "o-")
    step = -(-len(months) // 6)
    axes.set_xticks(places[::step], months["month"][::step])
    return embed(axes, f"Control chart of the {kind} rate by month")


def _funnel_plot(groups: pd.DataFrame, by: str, kind: str, centre: float) -> Markup:
    groups = groups[groups["operations"] > 0]
    axes, widest = new_plot(f"Operations, by {by}", size=(5.5, 3.8)), groups["operations"].max() * 1.15 + 1
    sizes = np.unique(np.linspace(1, widest, 300).round())
    _draw_limits(axes, sizes, sizes, centre)
    _draw_rates(axes, groups["operations"].to_numpy(), groups, kind, "o")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    mouth = control_limits(centre, sizes[-1:], ALARM)[1][0]  # so that the limits are always in view
    axes.set(xlim=(0, widest), ylim=(0, min(max(groups[f"{kind}_rate"].max(), mouth) * 1.3, 1.05)))
    named = groups if len(groups) <= MOST_NAMED else groups[groups[f"{kind}_signal"] != ""]
    _name_points(axes, named[[f"{kind}_rate", "operations", by]])
    return embed(axes, f"Funnel plot of the {kind} rate by {by}")


def _name_points(axes: Axes, points: pd.DataFrame) -> None:
    """Label points that are given as rows of y, x and name. A label that would cover another moves up."""
    width, line = axes.get_xlim()[1], axes.get_ylim()[1] * 0.05
    taken: list[tuple[float, float, float]] = []
    for y, x, name in sorted(points.to_numpy().tolist()):
        label = str(name)[:28]
        length = len(label) * width * 0.014
        left, height = min(x + width * 0.01, width - length), y + line * 0.3
        for start, end, other in sorted(taken, key=lambda box: box[2]):
            if start < left + length and left < end and abs(other - height) < line:
                height = other + line
        taken.append((left, left + length, height))
        axes.text(left, height, label, fontsize=8)
        if height > y + line:
            axes.plot([x, x], [y, height], color=MUTED, lw=0.5)


def _draw_limits(axes: Axes, places: np.ndarray, sizes: np.ndarray, centre: float) -> None:
    axes.axhline(centre, color=MUTED, lw=1, label="Overall")
    for tail, style, label in _LIMITS:
        lower, upper = control_limits(centre, sizes, tail)
        axes.plot(places, upper, style, color=COLOURS[1], lw=1, label=label)
        axes.plot(places, lower, style, color=COLOURS[1], lw=1)
    legend_above(axes)


def _draw_rates(axes: Axes, places: np.ndarray, table: pd.DataFrame, kind: str, style: str) -> None:
    rates, beyond = table[f"{kind}_rate"].to_numpy(), (table[f"{kind}_signal"] != "").to_numpy()
    axes.plot(places, rates, style, color=COLOURS[0], ms=4, lw=1, clip_on=False)
    axes.plot(places[beyond], rates[beyond], "o", color=ALERT, ms=7, clip_on=not beyond.any())
    axes.set(ylabel=f"{kind.capitalize()} rate", ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1))

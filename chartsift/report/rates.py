"""Writes the report on SSI rates: tables by month and group, a control chart and a funnel plot."""

import math
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from chartsift.report.figures import ALERT, COLOURS, MUTED, embed, legend_above, new_plot
from chartsift.report.frame import write_report
from chartsift.surveillance.rates.cohort import RateCohort
from chartsift.surveillance.rates.tallies import ALARM, WARNING, Rates, limits_of, most_cases
from chartsift.surveillance.review.verdicts import CONFIRMED, FLAGGED
from chartsift.tables.origin import is_synthetic
from chartsift.wording import counted

MOST_NAMED = 12  # groups in a funnel plot; with more, only the outliers are named
_LIMITS = ((ALARM, "-", "99.7% limits"), (WARNING, ":", "95% limits"))
_SMALL = 0.25  # a group with under this share of a typical group's operations does not set a plot's scale
_SIR_NAMES = {"": "SIR of {} cases", "deep_": "SIR of {} deep and organ/space cases without PATOS"}

Row = dict[Any, Any]


class ShownFigure(NamedTuple):
    """A rate or an SIR in words. Its `value` is a range while cases are undecided."""

    value: str
    interval: str = ""


def _span(least: str, most: str) -> str:
    return least if least == most else f"{least} to {most}"


def shown_rate(row: Row, kind: str) -> ShownFigure:
    if not row["operations"]:
        return ShownFigure("–")
    top = "most" if kind == CONFIRMED else kind
    least, most = (f"{row[f'{end}_rate']:.1%}" for end in (kind, top))
    return ShownFigure(_span(least, most), f"{row[f'{kind}_lower']:.1%} to {row[f'{top}_upper']:.1%}")


def shown_sir(row: Row, sir: str) -> ShownFigure:
    if pd.isna(row[f"{sir}sir"]):
        return ShownFigure("–")
    least, most, lower, upper = (f"{row[f'{sir}sir{end}']:.2f}" for end in ("", "_most", "_lower", "_upper"))
    return ShownFigure(_span(least, most), f"{lower if row[f'{sir}observed'] else 'up'} to {upper}")


def _sir_names(rates: Rates, kind: str) -> dict[str, str]:
    """The SIRs that can be given. The deep one cannot if there are cases and none of them has a depth."""
    cases = rates.depths.set_index("depth")[kind]
    names = (
        list(_SIR_NAMES)[: 1 if 0 < cases["unknown"] == cases.sum() else 2] if "sir" in rates.overall else []
    )
    return {sir: _SIR_NAMES[sir].format(kind) for sir in names}


def rates_text(cohort: RateCohort, rates: Rates) -> list[str]:
    """The overall figures, as lines for a terminal."""
    [overall], kind = rates.overall.to_dict("records"), cohort.kinds[0]
    closed = counted(overall["operations"], "operation")
    lines = [f"{closed} with closed windows; {overall['open_operations']:,} still open"]
    if not overall["operations"]:
        return lines
    rate = "{} ({})".format(*shown_rate(overall, kind))
    if kind == CONFIRMED and overall[FLAGGED]:
        lines.append(f"Confirmed: {overall[CONFIRMED]:,}, with {overall[FLAGGED]:,} flagged and still unread")
        lines.append(f"Until they are read, the rate may be {rate}")
    else:
        lines.append(f"{kind.capitalize()}: {overall[kind]:,}, or {rate}")
    for sir, name in _sir_names(rates, kind).items():
        if (shown := shown_sir(overall, sir)).interval:
            is_range = overall[f"{sir}observed"] < overall[f"{sir}observed_most"]
            lines.append(
                f"{name}: {'between ' * is_range}{shown.value.replace('to', 'and')} ({shown.interval})"
            )
    return lines


def write_rates(cohort: RateCohort, rates: Rates, folder: Path) -> None:
    cases, kind = cohort.line_list(), cohort.kinds[0]
    tables = {
        "line_list.csv": cases,
        "line_list.xlsx": cases,
        "rates.csv": rates.table(),
        **{f"rates_by_{name}.csv": table for name, table in ({"depth": rates.depths} | rates.splits).items()},
        "weekly_counts.csv": rates.weeks,
    }
    overall = rates.overall.to_dict("records")[0]
    closed = cohort.operations[cohort.operations["window"] == "closed"]
    groups = {name: table for name, table in rates.splits.items() if cohort.splits()[name] != rates.by}
    has_cases = overall[CONFIRMED] + overall[FLAGGED] > 0
    write_report(
        folder,
        "rates.html",
        tables,
        title="Surgical site infection rates",
        synthetic=is_synthetic(cohort.operations),
        cohort=cohort,
        kind=kind,
        unread=kind == CONFIRMED and overall[FLAGGED],
        overall=overall,
        sirs=_sir_names(rates, kind),
        shown_rate=shown_rate,
        shown_sir=shown_sir,
        months=rates.months.to_dict("records"),
        depths=rates.depths.to_dict("records"),
        groups={
            name: table.to_dict("records") for name, table in (groups | {rates.by: rates.groups}).items()
        },
        patos=int(closed.loc[closed["status"] == CONFIRMED, "patos"].sum()),
        plots=[_control_chart(rates.months, kind), _funnel_plot(rates.groups, rates.by, kind)]
        if has_cases
        else [],
    )


def _control_chart(months: pd.DataFrame, kind: str) -> Markup:
    shown = _charted_months(months)
    axes, places = new_plot("Month of operation", size=(5.5, 3.8)), np.arange(len(shown))
    edges = np.repeat(places, 2) + np.tile([-0.5, 0.5], len(places))
    _draw_limits(axes, edges, np.repeat(shown["operations"].to_numpy(), 2), months, kind)
    _draw_rates(axes, places, shown, kind, "o-")
    rates = shown[f"{kind}_rate"]
    partial = rates.where((shown["open_operations"] > 0) & (rates <= axes.get_ylim()[1]))
    axes.plot(places, partial, "o", color="white", ms=3, mew=0, clip_on=False)
    latest_first = slice(None, None, -math.ceil(len(shown) / 6))
    axes.set_xticks(places[latest_first], shown["month"].to_numpy()[latest_first])
    return embed(axes, f"Control chart of the {kind} rate by month")


def _charted_months(months: pd.DataFrame) -> pd.DataFrame:
    """The busiest unbroken run of months, which leaves out stray dates, from its first rate to its last."""
    runs = pd.PeriodIndex(months["month"], freq="M").astype("int64") - np.arange(len(months))
    busiest = months[runs == months["operations"].groupby(runs).sum().idxmax()]
    rated = busiest.index[busiest["operations"] > 0]
    return busiest.loc[rated[0] : rated[-1]]


def _funnel_plot(groups: pd.DataFrame, by: str, kind: str) -> Markup:
    groups = groups[groups["operations"] > 0]
    axes, widest = new_plot(f"Operations, by {by}", size=(5.5, 3.8)), groups["operations"].max() * 1.15 + 1
    sizes = np.unique(np.linspace(1, widest, 300).round())
    _draw_limits(axes, sizes, sizes, groups, kind)
    _draw_rates(axes, groups["operations"].to_numpy(), groups, kind, "o")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.set_xlim(0, widest)
    named = groups if len(groups) <= MOST_NAMED else groups[groups[f"{kind}_signal"] != ""]
    named = named[named[f"{kind}_rate"] <= axes.get_ylim()[1]]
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


def _draw_limits(axes: Axes, places: np.ndarray, sizes: np.ndarray, table: pd.DataFrame, kind: str) -> None:
    least, most = (
        cases.sum() / table["operations"].sum() for cases in (table[kind], most_cases(table, kind))
    )
    if least < most:
        axes.axhspan(least, most, color=MUTED, alpha=0.15, lw=0, label="Overall")
    else:
        axes.axhline(least, color=MUTED, lw=1, label="Overall")
    for tail, style, label in _LIMITS:
        lower, upper = limits_of(table, kind, sizes, tail)
        axes.plot(places, upper, style, color=COLOURS[1], lw=1, label=label)
        axes.plot(places, lower, style, color=COLOURS[1], lw=1)
    legend_above(axes)


def _draw_rates(axes: Axes, places: np.ndarray, table: pd.DataFrame, kind: str, style: str) -> None:
    """Small groups do not set the scale. One that lies above it is an arrow at the top, with its counts."""
    sizes, rates = table["operations"].to_numpy(), table[f"{kind}_rate"].to_numpy()
    most, beyond = (most_cases(table, kind) / sizes).to_numpy(), (table[f"{kind}_signal"] != "").to_numpy()
    typical = np.median(np.repeat(sizes, sizes))  # the size of the group that a typical operation is in
    limit = limits_of(table, kind, np.array([typical]).round(), ALARM)[1][0]
    top = min(max(most[sizes >= _SMALL * typical].max(), limit) * 1.2, 1.05)
    is_above = rates > top
    axes.vlines(places, rates, most, color=COLOURS[0], alpha=0.4, lw=4)
    axes.plot(places, np.where(is_above, np.nan, rates), style, color=COLOURS[0], ms=4, lw=1, clip_on=False)
    if (marked := beyond & ~is_above).any():
        axes.plot(places[marked], rates[marked], "o", color=ALERT, ms=7, clip_on=False)
    for row in np.flatnonzero(is_above):
        axes.plot(places[row], top, "^", color=ALERT if beyond[row] else COLOURS[0], ms=7, clip_on=False)
        if is_above.sum() <= 3:
            words = f"{table[kind].iloc[row]} of {sizes[row]}"
            axes.annotate(
                words, (places[row], top), (0, -13), textcoords="offset points", ha="center", size=8
            )
    axes.set(ylabel=f"{kind.capitalize()} rate", ylim=(0, top))
    axes.yaxis.set_major_formatter(PercentFormatter(1))

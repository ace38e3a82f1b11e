"""Writes the table and the report on a series of counts."""

from pathlib import Path

import pandas as pd

from chartsift.report.frame import render, write_result_tables
from chartsift.report.series_plots import MOST_SITES, count_plots
from chartsift.surveillance.alerts.counts import CountSeries
from chartsift.surveillance.alerts.detectors import DETECTORS
from chartsift.surveillance.alerts.limits import Limits

MOST_ROWS = 200


def write_alerts(counts: CountSeries, table: pd.DataFrame, limits: Limits, folder: Path) -> None:
    write_result_tables({"alerts.csv": table}, counts.synthetic, folder)
    (folder / "report.html").write_text(_page(counts, table, limits), "utf-8")


def _page(counts: CountSeries, table: pd.DataFrame, limits: Limits) -> str:
    table = table if "site" in table else table.assign(site="")
    flags = table[[f"{name}_alarm" for name in DETECTORS]].fillna(0)
    alarms = table[flags.any(axis=1)].sort_values("date", ascending=False, kind="stable")
    busiest = table.groupby("site")["count"].sum().nlargest(MOST_SITES).index
    return render(
        "alerts.html",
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

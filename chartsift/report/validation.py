"""Writes the validation report and the monitoring page, and gives the workbench the same contents."""

from pathlib import Path
from typing import Any

import pandas as pd

from chartsift.report.frame import render, write_report
from chartsift.surveillance.accuracy import AuditEstimate, Validation
from chartsift.surveillance.monitoring import LATE_DAY, NOTE_TYPE, Monitoring

_NAMES = {
    "sensitivity": "Sensitivity",
    "ppv": "Positive predictive value",
    "work_saved": "Review work saved",
    "missed": "SSIs missed",
}
_MOST_TYPES, _MOST_TEMPLATES = 6, 50  # on the page, where a type with a warning is shown as well


def measure_rows(validation: Validation) -> list[dict[str, str]]:
    """Each measure in words: its `name`, its `value`, and its intervals `here` and for `others`."""

    def row(key: str, measure: AuditEstimate) -> dict[str, str]:
        def shown(value: float) -> str:
            return "" if pd.isna(value) else f"{value:,.0f}" if key == "missed" else f"{value:.1%}"

        value, lower, upper, *others = map(shown, measure)
        return {
            "name": _NAMES[key],
            "value": value or "not known",
            "here": lower and ("exact" if measure.lower == measure.upper else f"{lower} to {upper}"),
            "others": " to ".join(others) if all(others) else "",
        }

    return [row(key, measure) for key, measure in validation.measures.items()]


def monitoring_values(monitoring: Monitoring) -> dict[str, Any]:
    """What `monitoring_tables.html` shows."""
    types = [name for name in monitoring.feeds if str(name).startswith(NOTE_TYPE)]
    warned = list(dict.fromkeys(own.series for own in monitoring.warnings if own.series in types))
    hidden = set(types[_MOST_TYPES:]) - set(warned[:_MOST_TYPES])
    feeds = [name for name in monitoring.feeds if name not in hidden]
    unusual = monitoring.unusual.to_dict("records")
    weeks = [
        row | {"unusual": odd}
        for row, odd in zip(monitoring.table().to_dict("records"), unusual, strict=True)
    ]
    return {
        "monitoring": monitoring,
        "feeds": {name: max(monitoring.feeds[name].max(), 1) for name in feeds},
        "other_types": len(hidden),
        "weeks": weeks[::-1],
        "templates": monitoring.templates.head(_MOST_TEMPLATES).to_dict("records"),
        "late_day": LATE_DAY,
    }


def write_validation(validation: Validation, monitoring: Monitoring, folder: Path, synthetic: bool) -> None:
    strata, missed = validation.counts.strata.reset_index(), validation.missed_cases()
    sample = validation.audit.sample().astype({"label": "Int64"})
    columns = ["place", "operation_id", "patient_id", "operation_time", "procedure", "score", "draw", "band"]
    tables = {
        "accuracy.csv": validation.table(),
        "strata.csv": strata,
        "more_charts.csv": validation.narrowing,
        "audit_sample.csv": sample[[*columns, "label"]],
        "missed.csv": missed,
        "weekly.csv": monitoring.table(),
    }
    covered = validation.audit.operations.query("covered")["operation_time"]
    write_report(
        folder,
        "validation.html",
        tables,
        title="Validation of the rules",
        synthetic=synthetic,
        validation=validation,
        measures=measure_rows(validation),
        period=(covered.min(), covered.max()),
        strata=strata.sort_values(["draw", "lowest_score"], ascending=[True, False]).to_dict("records"),
        plans=validation.narrowing.to_dict("records"),
        missed=missed.to_dict("records"),
        warnings=len(monitoring.warnings),
    )
    page = render("monitoring.html", title="Monitoring", synthetic=synthetic, **monitoring_values(monitoring))
    (folder / "monitoring.html").write_text(page, "utf-8")

"""A table with a row for each patient and time, such as an hourly export with a column for each measure."""

from collections.abc import Iterable

import pandas as pd

from chartsift.ehr.events import Events
from chartsift.ehr.layouts import PATIENT
from chartsift.errors import ChartsiftError
from chartsift.tables import Column, Layout

HOUR_ZERO = pd.Timestamp("2000-01-01")  # where a table numbers each patient's hours and gives no dates
MOST_HOURS = 1_000_000


def rows_layout(columns: Iterable[Column]) -> Layout:
    times = (Column("time", "time", aliases=("prediction_time", "charttime")), Column("hour", "number"))
    return Layout("rows", (PATIENT, *times, *columns)).requiring("patient_id")


def timed_rows(events: Events, name: str) -> pd.DataFrame:
    """The table, read once, by patient and `time`."""
    if (name, "rows") not in events.made:
        table, source = events.frame(name), events.tables[name]
        given = next((column for column in ("time", "hour") if column in source.present), None)
        if given is None:
            raise ChartsiftError(
                f'{source.where}: no column "time" or "hour"; '
                "name it in the study, as in columns: {hour: MY_COLUMN}"
            )
        if given == "hour":
            table["time"] = HOUR_ZERO + pd.to_timedelta(
                table["hour"].where(table["hour"].abs() < MOST_HOURS), "h"
            )
        problems = {f'have no usable "{given}"': table["time"].isna()}
        problems[f"repeat a patient's {given}; merge them"] = table.duplicated(["patient_id", "time"])
        for problem, rows in problems.items():
            if rows.any():
                patient = table["patient_id"][rows].iloc[0]
                raise ChartsiftError(
                    f'{source.where}: rows ({rows.sum():,}), such as one of patient "{patient}", {problem}'
                )
        table = table.astype({"time": "datetime64[us]"})
        events.made[name, "rows"] = table.sort_values(["patient_id", "time"], ignore_index=True)
    return events.made[name, "rows"]

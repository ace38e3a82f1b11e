"""Tables with a row for each patient and time, such as an hourly export with a column for each measure."""

from collections.abc import Iterable

import pandas as pd
from pydantic import Field

from chartsift.ehr.events import Events
from chartsift.ehr.layouts import PATIENT
from chartsift.errors import ChartsiftError
from chartsift.ml.episodes.predictions import KEYS, Length, Prediction, named
from chartsift.ml.measures import monitored
from chartsift.ml.study.parts import Episodes
from chartsift.tables import Column, Layout
from chartsift.windows import Duration, duration

HOUR_ZERO = pd.Timestamp("2000-01-01")  # where a table numbers each patient's hours and gives no dates
MOST_HOURS = 1_000_000


def rows_layout(columns: Iterable[Column]) -> Layout:
    """The layout of a table with a patient, a time or an hour, and these further columns."""
    times = (Column("time", "time", aliases=("prediction_time", "charttime")), Column("hour", "number"))
    return Layout("rows", (PATIENT, *times, *columns)).requiring("patient_id")


def timed_rows(events: Events, name: str) -> pd.DataFrame:
    """The table of this name, in order of patient and `time`. It is read only once."""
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
        # The ids as they were read would keep all the file's other columns in memory with them.
        table["patient_id"] = table["patient_id"].astype("category").astype(table["patient_id"].dtype)
        # Most laboratory columns are nearly empty, and the table is kept until every feature is made.
        sparse = [name for name, own in table.items() if own.dtype == float and own.count() < len(own) / 2]
        table = table.astype({"time": "datetime64[us]"} | dict.fromkeys(sparse, pd.SparseDtype(float)))
        # Without a copy, the full columns would be views that keep the whole block of numbers alive.
        events.made[name, "rows"] = table.sort_values(["patient_id", "time"], ignore_index=True).copy()
    return events.made[name, "rows"]


class Rows(Prediction):
    """A prediction for each row of a table of patients and times, with any labels that the table has."""

    table: str = "rows"
    horizon: Length = "48h"  # for the labels of an outcome, and for how early a flag counts as a warning
    every: Length | None = None  # the rows' step, if they are regular; alerts are then counted
    snooze: Length = "12h"
    label_lead: Duration = "0h"  # the table's label turns on so long before the onset
    parts: int | None = Field(default=None, ge=2)  # adds `part`: the number in a patient's id, modulo this

    def layouts(self) -> dict[str, Layout]:
        return {self.table: rows_layout([Column("label", "flag"), Column("site", "id")])}

    def build(self, events: Events, onsets: pd.DataFrame | None) -> Episodes:
        rows, present = timed_rows(events, self.table), events.tables[self.table].present
        table = rows[[*KEYS, *({"site"} & set(present))]]
        if "time" not in present:
            table = table.assign(episode_id=named(rows["patient_id"], rows["hour"]))
        if self.parts and (onsets is not None or "label" in present):
            table = table.assign(
                part=_parts(table["patient_id"], self.parts, events.tables[self.table].where)
            )
        if onsets is None:
            labels = rows["label"].astype("boolean")
            table = table.assign(label=labels, onset=self._onsets(table, labels.fillna(False)))
        else:
            last = events.last_time(table["time"].max(), every_table=True)
            table = self.label(table.assign(followed_until=last), onsets, self.horizon)
        episodes = Episodes(table, [("Patients", table["patient_id"].nunique())])
        if self.every:
            episodes.extras = monitored(self.every, self.snooze, self.horizon)
        return self.finish(episodes, events, onsets)

    def _onsets(self, table: pd.DataFrame, positive: pd.Series) -> pd.Series:
        """For each row, the onset that its own run of positive labels marks, or else the next run."""
        patients = table["patient_id"]
        turns_on = positive & ~positive.groupby(patients).shift(fill_value=False)
        marks = (table["time"] + duration(self.label_lead)).where(turns_on).groupby(patients)
        return marks.ffill().where(positive, marks.bfill())


def _parts(patients: pd.Series, parts: int, where: str) -> pd.Series:
    ids = pd.Series(patients.unique())
    numbers = ids.str.extract(r"(\d+)\D*$")[0]
    if numbers.isna().any():
        raise ChartsiftError(
            f'{where}: "parts" needs a number in each patient id, '
            f'and "{ids[numbers.isna()].iloc[0]}" has none'
        )
    return patients.map({patient: int(number) % parts for patient, number in zip(ids, numbers, strict=True)})

"""One episode for each operation."""

from collections.abc import Collection, Iterator
from typing import Any, Self

import pandas as pd
import pyarrow as pa
from pydantic import PrivateAttr

from chartsift.ehr.events import Events
from chartsift.ehr.layouts import LABELS, OPERATIONS, PATIENTS
from chartsift.ehr.sources import Filters
from chartsift.episodes.procedures import detail_columns
from chartsift.episodes.verdicts import window_ends
from chartsift.errors import ChartsiftError
from chartsift.ml.harness.labels import labels_by_id
from chartsift.ml.study.parts import FOLLOW_UP, Episodes, StudyWindow, Unit, all_named, any_within
from chartsift.rules.loading import Pack
from chartsift.tables import Layout
from chartsift.windows import Duration, Window
from chartsift.wording import counted


class Operations(Filters, Unit):
    """One episode for each operation.

    `keep` and `drop` exclude operations from the cohort; those still count as reoperations.
    """

    noun = "operation"
    closes = True
    window: StudyWindow = StudyWindow.model_validate({"from": "2d", "through": FOLLOW_UP})
    exclude_death_within: Duration | None = None

    _pack: Pack | None = PrivateAttr(default=None)

    def following(self, pack: Pack) -> Self:
        unit = self.model_copy()
        unit._pack = pack
        return unit

    def layouts(self) -> dict[str, Layout]:
        deaths = {"patients": PATIENTS} if self.exclude_death_within else {}
        return {"operations": self.with_columns(OPERATIONS), **deaths}

    def optional_layouts(self) -> dict[str, Layout]:
        return {"labels": LABELS}

    def build(self, events: Events, onsets: pd.DataFrame | None) -> Episodes:
        table = read_operations(events)
        ends = {"window_end": window_ends(self._pack, table)} if self._pack else {}
        table = table.assign(time=table["operation_time"], **ends)
        table.insert(0, "episode_id", table["operation_id"])
        table["label"] = self._labels(events, table, onsets).astype("boolean").astype("Int8")
        episodes, source = Episodes(table, [("Operations", len(table))]), events.tables["operations"]
        for reason, stays in self.exclusions(table, source.present, source.where):
            episodes.keep(stays[episodes.table.index], reason)
        if self.exclude_death_within:
            episodes.keep(~self._died(events, episodes.table), f"death within {self.exclude_death_within}")
        described = [name for name in ("procedure", "site") if name in source.present]
        episodes.table = episodes.table[
            ["episode_id", "operation_id", "patient_id", "time", *ends, *described, "label"]
        ]
        return episodes

    def exclusions(
        self, table: pd.DataFrame, present: Collection[str], where: str
    ) -> Iterator[tuple[str, pd.Series]]:
        """For each filter, what it excludes in words, and whether each operation passes it."""
        for column, reason, test in self.tests():
            if column not in present:
                raise ChartsiftError(f'{where}: no column "{column}", by which the cohort is chosen')
            stays = test(pa.Array.from_pandas(table[column].astype(object)))
            yield reason, pd.Series(stays.to_numpy(False), table.index)

    def _labels(self, events: Events, table: pd.DataFrame, onsets: pd.DataFrame | None) -> pd.Series:
        if onsets is not None:
            return any_within(table, onsets, self.window)
        if "labels" not in events.tables:
            return table["label"]
        given, ours = events.frame("labels"), table["operation_id"]
        labels = labels_by_id(given["operation_id"], given["label"], ours, events.tables["labels"].where)
        if strays := int((~labels.index.isin(ours)).sum()):
            events.remarks.append(
                f"labels: {counted(strays, 'row names', 'rows name')} no operation of the operations table."
            )
        reviewed = ours.map(labels)
        return reviewed.astype("boolean").fillna(table["label"].astype("boolean"))

    def _died(self, events: Events, table: pd.DataFrame) -> pd.Series:
        patients, source = events.frame("patients"), events.tables["patients"]
        if "death_time" not in source.present:
            raise ChartsiftError(f'{source.where}: no column "death_time", which exclude_death_within needs')
        window = Window.model_validate({"from": "0d", "through": self.exclude_death_within})
        return any_within(table, patients.rename(columns={"death_time": "time"}), window)


def read_operations(events: Events) -> pd.DataFrame:
    """Every operation, by time. Without ids, a patient's procedures at one time are one operation."""
    table, source = events.frame("operations"), events.tables["operations"]
    if "operation_id" not in source.present:
        table = with_operation_ids(table)
    return table.sort_values(["operation_time", "operation_id"], ignore_index=True)


def with_operation_ids(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each patient and time, with an id made of both. It names all of their procedures."""
    keys, listed = ["patient_id", "operation_time"], ["procedure", *detail_columns(table).values()]
    special: dict[str, Any] = {"label": "max"} | dict.fromkeys(listed, all_named)
    merged = {name: special.get(name, "first") for name in table.columns.drop(keys)}
    kinds = {name: "boolean" if name == "label" else "string" for name in special if name in table}
    table = table.astype(kinds)
    table = table.groupby(keys, as_index=False).agg(merged) if merged else table.drop_duplicates()
    stamps = table["operation_time"].dt.strftime("%Y-%m-%dT%H:%M:%S").str.removesuffix("T00:00:00")
    return table.assign(operation_id=table["patient_id"] + "-" + stamps)

"""The episodes of a study beside its events: what blocks of features are computed from."""

from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from chartsift.ehr.events import Events, as_written
from chartsift.ehr.evidence_rows import event_evidence
from chartsift.ml.episodes.operations import read_operations
from chartsift.ml.study.notes import NoteEvidence, read_notes
from chartsift.ml.study.parts import Unit, episode_windows, follows_operation
from chartsift.ml.study.repeated_text import find_templates, fresh_counts, passage_digest
from chartsift.rules.loading import Pack
from chartsift.windows import Window, duration
from chartsift.windows.join import (
    NEVER,
    join_sql,
)


class Cohort:
    """What a block is given: the episodes, the events, and ways to bring them together.

    A block selects events with `within`, and turns them into a value for each episode with `total` or
    `by_group`. Methods that return text give SQL to put after FROM.
    """

    def __init__(
        self,
        episodes: pd.DataFrame,
        events: Events,
        unit: Unit,
        pack: Pack,
        home: Path,
        jobs: int | None,
        known_templates: Collection[str] = (),
    ) -> None:
        self.episodes, self.events, self.pack, self.jobs = episodes, events, pack, jobs
        self.window, self._closes = unit.window, unit.closes
        self.home = home  # the study file's folder, for files other than tables
        self.windows: dict[Window, str] = {}  # each that was used, with its table of bounds
        self.follows_rules = "window_end" in episodes and unit.kind == "operations"
        self.template_digests = set(known_templates)
        self._evidence: dict[str, NoteEvidence] = {}
        self._templates: dict[str, list[str]] = {}
        self._fresh: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self.episodes)

    @cached_property
    def patients(self) -> str:
        """The name of a table in the database that lists the cohort's patients."""
        return self.events.add(self.episodes[["patient_id"]].drop_duplicates())

    def bounds(self, window: Window | None) -> pd.DataFrame:
        """Each episode's window, as the window join takes it. None stands for the study's own window."""
        bounds = episode_windows(self.episodes, window or self.window)
        if self._closes:
            closed = episode_windows(self.episodes, self.window)["stop"]
            bounds["known_by"] = bounds["stop"].clip(lower=closed)
        return bounds if "known_by" in bounds else bounds.assign(known_by=NEVER)

    def within(self, source: str, window: Window | None, last: str = "time") -> str:
        """SQL for the events of `source` that count for each episode's window.

        They gain the columns `episode` (its row), `anchor`, `start`, `stop` and `day` (since the anchor).
        For events that last, `last` names the column at which they end.
        """
        window = window or self.window
        if window not in self.windows:
            bounds = self.bounds(window).assign(episode=np.arange(len(self)), anchor=self.episodes["time"])
            self.windows[window] = self.events.add(bounds)
        # Only a prediction must assume the worst of an event whose hour is unknown.
        source = source if "known_by" in self.episodes else as_written(source)
        return f"""(
            SELECT episode, anchor, start, stop, date_diff('day', anchor::DATE, e.time::DATE) AS day, e.*
            FROM {join_sql(source, self.windows[window], last)})"""

    def days_within(self, source: str, window: Window | None) -> str:
        """Like `within`, for events with an `end_time`: a row for each calendar `day` that they touch."""
        day = "date_diff('day', anchor::DATE, ({})::DATE)"
        first, last = (
            day.format("greatest(time, start)"),
            day.format("least(end_time, stop - INTERVAL 1 MICROSECOND)"),
        )
        return f"""(
            SELECT * EXCLUDE (day), unnest(generate_series({first}, {last})) AS day
            FROM {self.within(source, window, last="end_time")})"""

    def spread(
        self, rows: pd.DataFrame, keys: Sequence[Any], value: str = "value", empty: float = 0
    ) -> dict[Any, np.ndarray]:
        """Rows of `episode`, `grouped` and a value, as one array over the episodes for each key."""
        table = np.full((len(keys), len(self)), empty, dtype=float)
        at = pd.Index(keys).get_indexer(rows["grouped"])
        known = at >= 0
        table[at[known], rows["episode"].to_numpy(int)[known]] = rows[value].to_numpy(float, na_value=empty)[
            known
        ]
        return dict(zip(keys, table, strict=True))

    def by_group(
        self, source: str, keys: Sequence[str], aggregate: str = "count(*)", empty: float = 0
    ) -> dict[str, np.ndarray]:
        """An SQL aggregate of `source`, for each episode and each value of its `grouped` column."""
        rows = self.events.query(f"SELECT episode, grouped, {aggregate} AS value FROM {source} GROUP BY ALL")
        return self.spread(rows, keys, empty=empty)

    def total(self, source: str, aggregate: str = "count(*)", empty: float = 0) -> np.ndarray:
        """An SQL aggregate of `source` for each episode."""
        rows = self.events.query(
            f"SELECT episode, '' AS grouped, {aggregate} AS value FROM {source} GROUP BY episode"
        )
        return self.spread(rows, [""], empty=empty)[""]

    def days_to_stop(self, window: Window | None) -> np.ndarray:
        """The first day after each window: the day of something that never happened.

        Where windows follow the operations, it is the day after the longest, so that it is the same for all.
        """
        if self.follows_rules and follows_operation(window or self.window):
            rules = self.pack.episodes.values()
            windows = [rule.window for rule in rules] + [
                own.window for rule in rules for own in rule.other_windows
            ]
            longest = max(duration(own.through).days for own in windows)
            return np.full(len(self), longest + 1)
        return (
            self.bounds(window)["stop"].dt.ceil("D") - self.episodes["time"].dt.normalize()
        ).dt.days.to_numpy()

    def evidence(self, table: str = "notes") -> NoteEvidence:
        """What the study's rules find in the notes of these patients. They are read once."""
        if table not in self._evidence:
            self._evidence[table] = read_notes(
                self.events, table, self.episodes["patient_id"], self.pack, self.jobs, self.follows_rules
            )
        return self._evidence[table]

    def operations(self, window: Window | None) -> pd.DataFrame:
        """Every operation, each `known_by` the end of its window.

        Those that the cohort excludes are among them, since an infection may belong to one of those.
        """
        operations = read_operations(self.events)
        stop = self.bounds(window)["stop"].set_axis(self.episodes["episode_id"])
        known_by = stop.reindex(operations["operation_id"]).to_numpy()
        return operations.assign(known_by=np.fmax(known_by, operations["operation_time"].to_numpy()))

    def templates(self, table: str) -> list[str]:
        """The passages that are templates, as a run learns them or a saved model knows them."""
        if table not in self._templates:
            evidence, known = self.evidence(table).evidence, self.template_digests
            if self.follows_rules and "cultures" in self.events.tables:  # they bear a true passage out
                evidence = pa.concat_tables([evidence, event_evidence(self.events, ["cultures"])])
            self._templates[table] = find_templates(self.pack, evidence, self.operations(None), known)
            known.update(map(passage_digest, self._templates[table]))
        return self._templates[table]

    def counts(self, table: str, with_repeats: bool) -> str:
        """The name of the table of what the rules found, with or without template and copied text."""
        found = self.evidence(table)
        if with_repeats or not self.follows_rules:
            return found.counts
        if table not in self._fresh:
            self._fresh[table] = fresh_counts(
                self.events,
                self.pack,
                found.notes,
                found.counts,
                found.statements,
                found.evidence,
                self.templates(table),
            )
        return self._fresh[table]

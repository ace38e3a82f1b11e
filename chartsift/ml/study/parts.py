"""What a study is assembled from: an episode unit, an optional outcome, and blocks of features.

Each `kind` in a study file is a subclass of one of these, listed in `schema.KINDS`. Its fields are the keys
that the file may give it.
"""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
import pandas as pd
from pydantic import model_validator

from chartsift.config import Settings
from chartsift.ehr.events import Events
from chartsift.ehr.groupings import Groupings
from chartsift.errors import did_you_mean
from chartsift.ml.dataset import Feature, Kind
from chartsift.rules.loading import Pack
from chartsift.tables import Layout
from chartsift.windows import Window, duration
from chartsift.windows.join import TICK, WindowJoin

if TYPE_CHECKING:
    from chartsift.ml.study.cohort import Cohort


FOLLOW_UP = "follow_up"


class StudyWindow(Window):
    """A window that may run `through: follow_up`, to the last day on which the rules watch the operation.

    For episodes that have no such day, it ends on day 30.
    """

    follows: bool = False

    @model_validator(mode="before")
    @classmethod
    def _read_follow_up(cls, data: Any) -> Any:
        if not isinstance(data, dict) or data.get("through") != FOLLOW_UP:
            return data
        return data | {"through": max("30d", str(data.get("from", "0d")), key=duration), "follows": True}


def follows_operation(window: Window) -> bool:
    """Whether a window ends with each operation's own."""
    return isinstance(window, StudyWindow) and window.follows


class StudyPart(Settings):
    """An entry of a study file that has a `kind` and reads some of the study's tables."""

    answer_tables: ClassVar[tuple[str, ...]] = ("labels",)  # needed to learn, but not to predict
    kind: str

    def layouts(self) -> dict[str, Layout]:
        """The tables that this part reads, by their names in the study."""
        return {}

    def optional_layouts(self) -> dict[str, Layout]:
        """The tables that this part reads only if the study names them."""
        return {}

    def problems(self, groupings: Groupings) -> list[str]:
        """What is wrong with the part, as far as can be told without data."""
        return []


def unknown_groups(names: list[str], groupings: Groupings, kind: str) -> list[str]:
    """A message for each of the names that is no group of this kind."""
    known = groupings.groups(kind)
    return [f'no group "{name}" in {kind}{did_you_mean(name, known)}' for name in names if name not in known]


@dataclass
class Episodes:
    """The rows of a study, with the steps of the cohort's `flow` that led to them.

    `table` has `episode_id`, `patient_id`, `time` and a nullable `label`, and may have more. Windows start
    from `time`, and end from `end_time` if there is one. With a `known_by` column, features use only the
    events that had been stored by then. `window_end` is the last day of an operation's follow-up.
    """

    table: pd.DataFrame
    flow: list[tuple[str, int]] = field(default_factory=list)
    extras: dict[str, Any] = field(default_factory=dict)  # for the study's own measures and report sections

    def keep(self, stays: Any, reason: str) -> None:
        """Keep the episodes for which `stays` is true, and record in the flow why the others left."""
        before, self.table = len(self.table), self.table[stays]
        self.flow.append((f"After excluding {before - len(self.table):,}: {reason}", len(self.table)))


def episode_windows(episodes: pd.DataFrame, window: Window) -> pd.DataFrame:
    """Each episode's `patient_id`, `start`, `stop` and any `known_by`, as the window join takes them."""
    start, stop = window.bounds(episodes["time"])
    stop = window.bounds(episodes["end_time"])[1] if "end_time" in episodes else stop
    if follows_operation(window) and "window_end" in episodes:
        stop = episodes["window_end"] + timedelta(days=1)
    windows = episodes[["patient_id"]].assign(start=start, stop=stop)
    return windows.assign(known_by=episodes["known_by"] + TICK) if "known_by" in episodes else windows


def any_within(episodes: pd.DataFrame, events: pd.DataFrame, window: Window) -> pd.Series:
    """Whether each episode's window holds one of its patient's events."""
    return pd.Series(WindowJoin(episode_windows(episodes, window)).slices(events).filled, episodes.index)


class Unit(StudyPart):
    """The part that says what one row of the study is, such as an operation or a stay."""

    noun: ClassVar[str] = "episode"
    # Whether the episode is closed when its window ends, so that what is stored afterwards does not count.
    closes: ClassVar[bool] = False
    window: Window  # of the blocks that give none

    def following(self, pack: Pack) -> Self:
        """This unit, with each episode's `window_end` set by the pack, if its episodes have one."""
        return self

    def build(self, events: Events, onsets: pd.DataFrame | None) -> Episodes:
        """Make the episodes. `onsets` is what the study's outcome found, if it has one."""
        raise NotImplementedError


class StudyOutcome(StudyPart):
    """The part that finds in the events what the study predicts, such as severe sepsis."""

    def find(self, events: Events) -> pd.DataFrame:
        """A table with the `patient_id` and `time` of each onset."""
        raise NotImplementedError


@dataclass
class Columns:
    """The features of one block, in the order of the cohort's episodes. Each name starts with the block's."""

    block: str
    features: list[Feature] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)
    compact: bool = False  # True: numbers take half the memory, and keep seven digits

    def add(self, suffix: str, values: Any, kind: Kind, description: str, **more: Any) -> None:
        """Add a feature with a value for each episode. `more` are further fields of `Feature`."""
        name = f"{self.block}_{suffix}" if suffix else self.block
        self.features.append(Feature(name, kind, self.block, description, **more))
        types = {"binary": "int8", "count": "int64", "measure": "float64"}
        if self.compact and kind in types:
            types["measure"] = "float32"
            if kind == "count":
                types[kind] = np.min_scalar_type(-1 - int(np.abs(values).max())).name
        self.values[name] = np.asarray(values, types[kind]) if kind in types else values


class Block(StudyPart):
    """A part that gives features. Without a `window` of its own, it uses that of the unit."""

    first_format: ClassVar[int] = 1  # a study of an earlier format does not inherit it from a shipped one
    window: StudyWindow | None = None

    def build(self, cohort: "Cohort", columns: Columns) -> None:
        """Add this block's features for the cohort's episodes to `columns`."""
        raise NotImplementedError


class TableBlock(Block):
    """A block that reads one table."""

    layout: ClassVar[Layout]
    table: str

    def layouts(self) -> dict[str, Layout]:
        return {self.table: self.layout}


def all_named(values: pd.Series) -> str | None:
    """Each name in the cells of rows that are merged into one episode, as in "colectomy; ileostomy"."""
    return "; ".join(sorted({own.strip() for value in values.dropna() for own in value.split(";")})) or None

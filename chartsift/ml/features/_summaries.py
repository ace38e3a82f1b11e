"""What the blocks that summarise readings before a prediction time share."""

from typing import Annotated, Literal

import pandas as pd
from pydantic import Field

from chartsift.errors import ChartsiftError
from chartsift.ml.protocol import Listed
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.lookback import COUNTS, Summary
from chartsift.ml.study.parts import Block, Columns
from chartsift.windows import Window, duration
from chartsift.windows.join import WindowJoin

Statistic = Literal[
    "last", "hours_since", "count", "mean", "sd", "min", "max", "change", "step", "high", "low", "normal"
]
NEED_A_RANGE = ("high", "low", "normal")
_WORDS = {
    "last": "Last known {}",
    "hours_since": "Hours since the last {}",
    "count": "Number of readings of {}",
    "mean": "Mean {}",
    "sd": "Standard deviation of {}",
    "min": "Lowest {}",
    "max": "Highest {}",
    "change": "Change in {}",
    "step": "Latest step in {}",
    "high": "Number of high readings of {}",
    "low": "Number of low readings of {}",
    "normal": "Number of normal readings of {}",
}


def _join_for(cohort: Cohort, window: Window, block: str) -> WindowJoin:
    if "known_by" not in cohort.episodes:
        raise ChartsiftError(
            f'the block "{block}" looks back from prediction times; it needs episodes of the kind schedule, '
            "before_onset, positive_tests or rows"
        )
    if window not in cohort.events.made:
        cohort.events.made[window] = WindowJoin(cohort.bounds(window))
    return cohort.events.made[window]


class Summaries(Block):
    statistics: Annotated[list[Statistic], Listed] = Field(
        default=["last", "mean", "min", "max"], min_length=1
    )

    def summarise(
        self,
        events: pd.DataFrame,
        cohort: Cohort,
        columns: Columns,
        name: str,
        title: str,
        normal: tuple[float, float] | None = None,
    ) -> None:
        window = self.window or cohort.window
        slices = _join_for(cohort, window, columns.block).slices(events, ties="value")
        summary = Summary(events, slices, cohort.episodes["time"], normal)
        span = (
            f"in the last {window.start[1:]}"
            if not duration(window.through)
            else f"from {window.start} through {window.through}"
        )
        for statistic in dict.fromkeys(self.statistics):
            if normal or statistic not in NEED_A_RANGE:
                description = f"{_WORDS[statistic].format(title)} {span}"
                kind: Literal["count", "measure"] = "count" if statistic in COUNTS else "measure"
                columns.add(f"{name}_{statistic}", summary.compute(statistic), kind, description)

"""How long the patient has been at risk, such as the days with a central line so far."""

import pandas as pd

from chartsift.errors import ChartsiftError
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Block, Columns


class Elapsed(Block):
    def build(self, cohort: Cohort, columns: Columns) -> None:
        if "start" not in cohort.episodes:
            raise ChartsiftError(
                f'the block "{columns.block}" needs episodes of the kind schedule or before_onset'
            )
        days = (cohort.episodes["time"] - cohort.episodes["start"]) / pd.Timedelta(days=1)
        columns.add("days", days, "measure", "Days since the period at risk began")


PART = Elapsed

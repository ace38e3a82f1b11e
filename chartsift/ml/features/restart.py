"""Antibiotics begun afresh, which prophylaxis or a course that simply runs on is not."""

import numpy as np
from pydantic import Field

from chartsift.ehr.drugs import courses
from chartsift.ehr.layouts import DRUGS
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns, TableBlock
from chartsift.windows import Window, duration


class Restart(TableBlock):
    layout = DRUGS
    table: str = "drugs"
    clear_days: int = Field(default=2, ge=1, description="Days without any antibiotic that end a course.")

    def build(self, cohort: Cohort, columns: Columns) -> None:
        window = self.window or cohort.window
        first = duration(window.start).days
        wider = Window.model_validate({"from": f"{first - self.clear_days}d", "through": window.through})
        days = cohort.days_within(courses(cohort.events, self.table), wider)
        # The day of the operation counts as covered, as prophylaxis is often charted elsewhere.
        starts = f"""(
            SELECT episode, day FROM (SELECT DISTINCT episode, day FROM {days} WHERE antibiotic)
            QUALIFY (day - lag(day) OVER (PARTITION BY episode ORDER BY day) > {self.clear_days}) IS NOT false
                AND day >= {first} AND day NOT BETWEEN 0 AND {self.clear_days})"""
        day = cohort.total(starts, "min(day)", empty=np.nan)
        columns.add(
            "any", ~np.isnan(day), "binary", f"Antibiotics started after {self.clear_days} days without"
        )
        day = np.where(np.isnan(day), cohort.days_to_stop(window), day)
        columns.add(
            "day", day, "measure", "Day on which antibiotics restarted (the day after the window if never)"
        )


PART = Restart

"""Early against late values: fever and white cells rise after any operation, but should then settle."""

import numpy as np

from chartsift.ml.features.measurements import MeasurementBlock
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns
from chartsift.windows import Window


class Trend(MeasurementBlock):
    """`window` is the late period."""

    early: Window = Window.model_validate({"from": "0d", "through": "3d"})
    window: Window = Window.model_validate({"from": "4d", "through": "30d"})

    def build(self, cohort: Cohort, columns: Columns) -> None:
        source, titles = self.source(cohort), self.titles(cohort)
        early, late = (
            cohort.by_group(cohort.within(source, window), list(titles), "max(number)", empty=np.nan)
            for window in (self.early, self.window)
        )
        for name, title in titles.items():
            columns.add(f"{name}_early", early[name], "measure", f"Highest early {title}")
            columns.add(f"{name}_late", late[name], "measure", f"Highest late {title}")
            columns.add(
                f"{name}_change", late[name] - early[name], "measure", f"Late minus early peak of {title}"
            )
            # Most patients are home by then and have no late value, so this flag is never missing.
            if normal := cohort.events.groupings.measurements[name].normal:
                rose = (late[name] > normal[1]) & ~(late[name] <= early[name])
                columns.add(
                    f"{name}_rose", rose, "binary", f"Late {title} above normal and above its early peak"
                )


PART = Trend

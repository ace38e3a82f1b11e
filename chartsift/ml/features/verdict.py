"""The rules' own verdict on each operation, from what was known by the end of its window."""

import numpy as np

from chartsift.ehr.layouts import NOTES, OPERATIONS
from chartsift.episodes.verdicts import decide_episodes
from chartsift.ml.episodes.operations import read_operations
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns, TableBlock
from chartsift.tables import Layout


class Verdict(TableBlock):
    table: str = "notes"

    def layouts(self) -> dict[str, Layout]:
        return {self.table: NOTES, "operations": OPERATIONS}

    def build(self, cohort: Cohort, columns: Columns) -> None:
        stop, dates = cohort.bounds(self.window)["stop"], cohort.episodes["time"].dt.normalize()
        # With the excluded operations too, since an infection may belong to one of those.
        operations = read_operations(cohort.events)
        known_by = stop.set_axis(cohort.episodes["episode_id"]).reindex(operations["operation_id"]).to_numpy()
        operations["known_by"] = np.fmax(known_by, operations["operation_time"].to_numpy())
        verdicts, _ = decide_episodes(cohort.pack, cohort.evidence(self.table).evidence, operations)
        for topic, rule in cohort.pack.episodes.items():
            own = verdicts[verdicts["topic"] == topic].set_index("operation_id")
            own = own.reindex(cohort.episodes["episode_id"]).reset_index()
            inside = (own["onset"] < stop).to_numpy()
            for label in rule.labels:
                if label != rule.default:
                    holds = (own["label"] == label).to_numpy(bool, na_value=False)
                    columns.add(
                        f"{topic}_{label}",
                        holds & inside,
                        "binary",
                        f"The rules call the operation {label} for {topic}",
                    )
            day = np.where(inside, (own["onset"] - dates).dt.days, cohort.days_to_stop(self.window))
            columns.add(
                f"{topic}_first_day",
                day,
                "measure",
                f"Day of the first evidence of {topic} (the day after the window if none)",
            )


PART = Verdict

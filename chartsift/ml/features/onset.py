"""When each kind of infection first shows in a stay: on admission, or later."""

import numpy as np
from pydantic import Field

from chartsift.ehr.cultures import specimens
from chartsift.ehr.layouts import NOTES, STANDARD
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns, TableBlock
from chartsift.rules.schema import Texts
from chartsift.tables import Layout
from chartsift.windows import Duration, duration


class Onset(TableBlock):
    """Besides its features, it gives each stay an `onset`: late if any infection began late or is
    hospital-acquired by its nature, early if all began early, and otherwise none."""

    layout = NOTES
    table: str = "notes"
    after: Duration = "48h"
    topics: Texts  # of the study's pack, one for each kind of infection
    always_late: Texts = Field(default=[])  # topics, such as ssi, that are hospital-acquired by nature

    def optional_layouts(self) -> dict[str, Layout]:
        return {"cultures": STANDARD["cultures"]}

    def build(self, cohort: Cohort, columns: Columns) -> None:
        for topic in self.topics:
            if topic not in (known := cohort.pack.documents):
                raise ChartsiftError(
                    f'{columns.block}: the pack has no topic "{topic}"{did_you_mean(topic, known)}'
                )
        evidence, limit = cohort.evidence(self.table), duration(self.after).total_seconds()
        seconds = "min(epoch(time - anchor))"
        found = f"{cohort.within(evidence.notes, self.window)} JOIN {evidence.counts} USING (note_id)"
        keys = [f"{topic}_{label}" for topic in self.topics for label in ("positive", "probable")]
        first = cohort.by_group(f"{found} WHERE level = 'documents'", keys, seconds, empty=np.inf)
        early, late = np.zeros((2, len(cohort)), dtype=bool)
        for topic in self.topics:
            # A suspicion dates an infection only once a note confirms it.
            confirmed = np.isfinite(first[f"{topic}_positive"])
            began = np.minimum(first[f"{topic}_positive"], first[f"{topic}_probable"])
            is_late = confirmed & ((began > limit) | (topic in self.always_late))
            columns.add(
                f"{topic}_early", confirmed & ~is_late, "binary", f"{topic} within {self.after} of admission"
            )
            columns.add(f"{topic}_late", is_late, "binary", f"{topic} that counts as acquired in hospital")
            early, late = early | (confirmed & ~is_late), late | is_late
        # Cultures date the infections that the rules miss, in any language.
        if "cultures" in cohort.events.tables:
            taken = cohort.within(specimens(cohort.events, "cultures"), self.window)
            grew = cohort.total(f"{taken} WHERE grew", seconds, empty=np.inf)
            unnamed = np.isfinite(grew) & ~early & ~late
            early, late = early | (unnamed & (grew <= limit)), late | (unnamed & (grew > limit))
        columns.add(
            "late", late, "binary", f"Any infection that first showed more than {self.after} after admission"
        )
        cohort.episodes["onset"] = np.select([late, early], ["late", "early"], "none")


PART = Onset

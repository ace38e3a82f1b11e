"""Blocks of features from what the study's rules find in notes."""

import numpy as np
from pydantic import Field

from chartsift.ehr.cultures import specimens
from chartsift.ehr.layouts import NOTES, STANDARD
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.features.measurements import add_summaries
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.notes import Level, add_forms, findings
from chartsift.ml.study.parts import Columns, TableBlock
from chartsift.rules.schema import Texts
from chartsift.tables import Layout
from chartsift.windows import Duration, duration


class FindingBlock(TableBlock):
    """A block that counts what the rules find in notes."""

    layout = NOTES
    table: str = "notes"
    repeats: bool = False  # whether template and copied text count too

    def found(self, cohort: Cohort) -> str:
        """SQL for what was found in each episode's window."""
        notes = cohort.within(cohort.evidence(self.table).notes, self.window)
        return f"{notes} JOIN {cohort.counts(self.table, self.repeats)} USING (note_id)"


class RuleFindings(FindingBlock):
    """What the study's rules find in the notes, at one level, such as documents, mentions or codes."""

    level: Level
    codes: Texts = Field(default=[])  # for the level "codes": only these, with * for any ending

    def build(self, cohort: Cohort, columns: Columns) -> None:
        notes = cohort.within(cohort.evidence(self.table).notes, self.window)
        found = f"{self.found(cohort)} WHERE level = '{self.level}'"
        names = findings(cohort.pack, self.level, self.codes)
        add_forms(columns, names, cohort.by_group(found, list(names), "sum(found)"), cohort.total(notes))


class NoteValues(FindingBlock):
    """The minimum, median and maximum of each value that the rules take from the notes."""

    first_format = 2

    def build(self, cohort: Cohort, columns: Columns) -> None:
        pack = cohort.pack
        titles = {}
        for name, rule in pack.concepts.items():
            if rule.value and name not in pack.internal:
                unit = pack.measures[rule.value].unit if rule.value in pack.measures else ""
                titles[name] = f"{name.replace('_', ' ')} in the notes ({unit})".removesuffix(" ()")
        values = (
            f"(SELECT episode, grouped, value AS number FROM {self.found(cohort)} WHERE level = 'values')"
        )
        add_summaries(cohort, columns, values, titles)


class InfectionOnset(TableBlock):
    """When each kind of infection first shows in a stay: on admission, or later.

    The block also gives each stay an `onset`: late if any infection began late or is
    hospital-acquired by its nature, early if all began early, and otherwise none.
    """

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

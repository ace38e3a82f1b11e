"""What the study's rules find in the notes, at one level: documents, mentions or keywords."""

from chartsift.ehr.layouts import NOTES
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.notes import Level, add_forms, findings
from chartsift.ml.study.parts import Columns, TableBlock


class Rules(TableBlock):
    layout = NOTES
    table: str = "notes"
    level: Level

    def build(self, cohort: Cohort, columns: Columns) -> None:
        evidence = cohort.evidence(self.table)
        notes = cohort.within(evidence.notes, self.window)
        found = f"{notes} JOIN {evidence.counts} USING (note_id) WHERE level = '{self.level}'"
        names = findings(cohort.pack, self.level)
        add_forms(columns, names, cohort.by_group(found, list(names), "sum(found)"), cohort.total(notes))


PART = Rules

"""Statistics of each lab test or vital sign, over what had been stored by a prediction time."""

from chartsift.ehr.measurements import readings
from chartsift.ml.features._summaries import Summaries
from chartsift.ml.features.measurements import MeasurementBlock
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns


class Readings(Summaries, MeasurementBlock):
    def build(self, cohort: Cohort, columns: Columns) -> None:
        events = cohort.events
        rows = events.query(f"""
            SELECT grouped, patient_id, time, stored_time, number AS value
            FROM {readings(events, self.table).sql} WHERE patient_id IN (FROM {cohort.patients})""")
        positions = rows.groupby("grouped").indices
        for name, title in self.titles(cohort).items():
            own = rows.iloc[positions.get(name, [])]
            self.summarise(own, cohort, columns, name, title, events.groupings.measurements[name].normal)


PART = Readings

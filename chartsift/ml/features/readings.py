"""Statistics of each lab test or vital sign, over what had been stored by a prediction time."""

from chartsift.ehr.measurements import readings
from chartsift.ml.features._summaries import Summaries, lookback_of
from chartsift.ml.features.measurements import MeasurementBlock
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.lookback import History
from chartsift.ml.study.parts import Columns


class Readings(Summaries, MeasurementBlock):
    def build(self, cohort: Cohort, columns: Columns) -> None:
        events, lookback = cohort.events, lookback_of(cohort, columns.block)
        rows = events.query(f"""
            SELECT grouped, patient_id, time, stored_time, number AS value
            FROM {readings(events, self.table).sql} WHERE patient_id IN (FROM {cohort.patients})""")
        positions = rows.groupby("grouped").indices
        for name, title in self.titles(cohort).items():
            history = History(lookback, rows.iloc[positions.get(name, [])], ties="value")
            self.summarise(history, cohort, columns, name, title, events.groupings.measurements[name].normal)


PART = Readings

"""A prediction at each single positive result of a screening test, such as galactomannan or PCR."""

import pandas as pd

from chartsift.ehr.events import Events
from chartsift.ehr.layouts import event_layout
from chartsift.ml.episodes._prediction import KEYS, Length, Prediction
from chartsift.ml.lookback import known_at
from chartsift.ml.measures.triage import conclude
from chartsift.ml.parts import Episodes
from chartsift.tables import Column, Layout
from chartsift.windows import Window, duration

TESTS = event_layout(
    "tests",
    Column("positive", "flag", required=True, aliases=("result", "interpretation")),
    times=("collected_time", "collection_time"),
)


class PositiveTests(Prediction):
    """The prediction is made when the result is stored. Tests of one moment are one sample."""

    noun = "positive test"
    table: str = "tests"
    window: Window = Window.model_validate({"from": "-21d", "through": "0h"})
    horizon: Length = "7d"
    ill_for: Length = "36500d"
    repeat_within: Length = "14d"  # a second positive in a row, so soon, is no longer a single one

    def layouts(self) -> dict[str, Layout]:
        return {self.table: TESTS}

    @property
    def already_ill(self) -> str:
        return "after an onset"

    def build(self, events: Events, onsets: pd.DataFrame | None) -> Episodes:
        tests = events.query(
            f"SELECT patient_id, time, stored_time, positive FROM {events.table(self.table)}"
        )
        if blank := int(tests["positive"].isna().sum()):
            events.remarks.append(f"{self.table}: {blank:,} rows have no result, and are not used.")
        tests = tests.assign(known=known_at(tests)).dropna(subset="positive").astype({"positive": bool})
        positives = tests[tests["positive"]].groupby(KEYS, as_index=False)["known"].min()
        single = positives[~self._repeats(positives, tests)]
        table = single[["patient_id"]].assign(time=single["known"]).drop_duplicates(ignore_index=True)
        if onsets is not None:
            table["followed_until"] = events.last_time(tests["known"].max(), every_table=True)
        flow = [
            ("Patients tested", tests["patient_id"].nunique()),
            ("Samples with a positive result", len(positives)),
            (
                f"Second positives in a row within {self.repeat_within}, left out",
                len(positives) - len(single),
            ),
        ]
        episodes = Episodes(
            self.label(table, onsets, self.horizon), flow, {"triage": True, "conclude": conclude}
        )
        return self.finish(episodes, events, onsets)

    def _repeats(self, positives: pd.DataFrame, tests: pd.DataFrame) -> pd.Series:
        """Whether the sample before, of those with a result by then, was positive too."""
        pairs = positives.reset_index(names="row").merge(tests, on="patient_id", suffixes=("", "_before"))
        since = pairs["time"] - pairs["time_before"]
        recent = (since > pd.Timedelta(0)) & (since <= duration(self.repeat_within))
        pairs = pairs[recent & (pairs["known_before"] <= pairs["known"])].sort_values(
            ["time_before", "positive"]
        )
        return pairs.groupby("row")["positive"].last().reindex(positives.index, fill_value=False)


PART = PositiveTests

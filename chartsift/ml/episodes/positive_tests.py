"""A prediction at each single positive result of a screening test, such as galactomannan or PCR."""

import re

import numpy as np
import pandas as pd

from chartsift.ehr.events import Events
from chartsift.ehr.layouts import event_layout
from chartsift.ehr.phrases import words
from chartsift.errors import ChartsiftError
from chartsift.ml.episodes.predictions import KEYS, Length, Prediction
from chartsift.ml.measures import triage_conclusion
from chartsift.ml.study.parts import Episodes
from chartsift.tables import Column, Layout
from chartsift.windows import Window, duration
from chartsift.windows.join import TICK, WindowJoin, known_at
from chartsift.wording import counted

TESTS = event_layout(
    "tests",
    Column("result", required=True, aliases=("interpretation", "value", "positive")),
    times=("collected_time", "collection_time"),
)
_NUMBER = re.compile(r"(?P<sign>[<>]?)=?\s*(?P<value>\d*[.,]?\d+)")
_SPELLINGS = {
    True: "positive|pos|detected|reactive|yes|true|1|1 0",
    False: "negative|neg|not detected|undetected|non ?reactive|no|false|0|0 0",
    None: "equivocal|indeterminate|inconclusive|invalid|pending|cancell?ed|n ?a",
}


class PositiveTests(Prediction):
    """A prediction at each single positive result of a screening test, such as galactomannan or PCR.

    The prediction is made when the result is stored. Tests of one moment are one sample.
    """

    noun = "positive test"
    table: str = "tests"
    window: Window = Window.model_validate({"from": "-21d", "through": "0h"})
    horizon: Length = "7d"
    ill_for: Length = "36500d"
    repeat_within: Length = "14d"  # a second positive in a row, so soon, is no longer a single one
    positive_from: float | None = None  # for results that are numbers, such as a galactomannan index

    def layouts(self) -> dict[str, Layout]:
        return {self.table: TESTS}

    @property
    def already_ill(self) -> str:
        return "after an onset"

    def build(self, events: Events, onsets: pd.DataFrame | None) -> Episodes:
        tests = events.query(f"SELECT patient_id, time, stored_time, result FROM {events.table(self.table)}")
        distinct = tests["result"].dropna().unique()
        where = events.tables[self.table].where
        tests["positive"] = tests.pop("result").map(
            {result: self._read(result, where) for result in distinct}
        )
        if blank := int(tests["positive"].isna().sum()):
            events.remarks.append(f"{self.table}: left out {counted(blank, 'row')} with no clear result.")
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
            self.label(table, onsets, self.horizon), flow, {"triage": True, "conclude": triage_conclusion}
        )
        return self.finish(episodes, events, onsets)

    def _read(self, result: str, where: str) -> bool | None:
        number = _NUMBER.fullmatch(result)
        if number and self.positive_from is not None:
            value = float(number["value"].replace(",", "."))
            return value > self.positive_from or (value == self.positive_from and number["sign"] != "<")
        for meaning, spellings in _SPELLINGS.items():
            if re.fullmatch(spellings, words(result)):
                return meaning
        if number:
            raise ChartsiftError(f'{where}: some results are numbers; give "positive_from" under "episodes"')
        raise ChartsiftError(
            f"{where}: a result is not positive, negative, detected, not detected, equivocal or a number; "
            'spell it so, or leave such rows out with "keep" or "drop"'
        )

    def _repeats(self, positives: pd.DataFrame, tests: pd.DataFrame) -> np.ndarray:
        """Whether the sample before, of those with a result by then, was positive too."""
        start, stop = positives["time"] - duration(self.repeat_within), positives["time"]
        before = WindowJoin(positives.assign(start=start, stop=stop, known_by=positives["known"] + TICK))
        return before.slices(tests, ties="positive").pick(tests, latest=True)["positive"].eq(True).to_numpy()

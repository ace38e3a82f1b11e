"""Severe sepsis from events: the earliest times at which its definition is met, or its codes."""

from typing import Annotated, Self

import numpy as np
import pandas as pd
from pydantic import Field, model_validator

from chartsift.config import Settings
from chartsift.ehr.cultures import specimens
from chartsift.ehr.definitions import Definition, without_repeats
from chartsift.ehr.drugs import courses
from chartsift.ehr.events import Events
from chartsift.ehr.groupings import Group, plain_code
from chartsift.ehr.measurements import readings
from chartsift.rules.schema import Texts
from chartsift.windows import Duration, duration
from chartsift.windows.join import TICK, WindowJoin
from chartsift.wording import counted

_KEYS = ["patient_id", "time"]


class SignLimits(Settings):
    above: float | None = None
    below: float | None = None
    in_a_row: int = Field(default=1, ge=1)  # readings beyond the limit, all within `sign_lasts`

    @model_validator(mode="after")
    def _has_a_limit(self) -> Self:
        if self.above is None and self.below is None:
            raise ValueError('a measurement needs a limit, "above" or "below"')
        return self


Signs = Annotated[dict[str, Annotated[dict[str, SignLimits], Field(min_length=1)]], Field(min_length=1)]


class SepsisDefinition(Definition):
    """The thresholds of severe sepsis. `definitions.yaml` explains them and gives their defaults."""

    shipped_as = "severe_sepsis"
    specimens: Texts
    culture_lasts: Duration
    antibiotic_lasts: Duration
    sign_lasts: Duration
    inflammation_needed: int = Field(ge=0)
    inflammation: Signs
    organ_dysfunction: Signs
    codes: Texts
    code_follows_within: Duration
    repeats_after: Duration

    @property
    def measures(self) -> list[str]:
        signs = (*self.inflammation.values(), *self.organ_dysfunction.values())
        return list(dict.fromkeys(measure for sign in signs for measure in sign))

    def onsets(self, events: Events) -> pd.DataFrame:
        """Each onset's `patient_id`, `time`, signs or code (`evidence`), and whether it is only `coded`."""
        met, quiet = self._met(events), duration(self.repeats_after)
        found = without_repeats(met, quiet).assign(coded=False)
        if "diagnoses" in events.tables and len(
            coded := without_repeats(self._only_coded(events, met), quiet)
        ):
            found = pd.concat([found, coded.assign(coded=True)])
            events.remarks.append(
                f"Resting on a code alone: {len(coded):,} of {counted(len(found), 'onset')} of severe sepsis."
            )
        return found.sort_values(_KEYS, ignore_index=True)

    def _met(self, events: Events) -> pd.DataFrame:
        """Every moment at which a criterion begins and the whole definition holds."""
        measured = self._measured(events)
        signs = [
            {name: self._abnormal(measured, sign) for name, sign in kind.items()}
            for kind in (self.inflammation, self.organ_dysfunction)
        ]
        suspicion = self._suspicion(events)
        spans = [*suspicion, *signs[0].values(), *signs[1].values()]
        moments = pd.concat([own[_KEYS] for own in spans]).drop_duplicates().sort_values("time")
        for own in suspicion:
            moments = moments[_in_force(moments, own).to_numpy()]
        inflamed, failing = (
            pd.DataFrame({name: _in_force(moments, own) for name, own in kind.items()}) for kind in signs
        )
        met = ((inflamed.sum(axis=1) >= self.inflammation_needed) & failing.any(axis=1)).to_numpy()
        present = pd.concat([inflamed, failing], axis=1)[met]
        evidence = [", ".join(present.columns[row]) for row in present.to_numpy()]
        return moments[met].assign(evidence=pd.array(evidence, dtype="string"))

    def _suspicion(self, events: Events) -> list[pd.DataFrame]:
        taken = events.query(f"SELECT patient_id, time, grouped FROM {specimens(events, 'cultures')}")
        taken = taken[taken["grouped"].isin(self.specimens)]
        given = events.query(
            f"SELECT patient_id, time, end_time FROM {courses(events, 'drugs')} WHERE antibiotic"
        )
        return [
            taken.assign(until=taken["time"] + duration(self.culture_lasts)),
            given.assign(until=given["end_time"] + duration(self.antibiotic_lasts)),
        ]

    def _measured(self, events: Events) -> pd.DataFrame:
        sources = [readings(events, name) for name in ("labs", "vitals")]
        if absent := [name for name in self.measures if not any(name in own.groups for own in sources)]:
            events.remarks.append(
                f"Severe sepsis was decided without {', '.join(absent)}: no table holds them."
            )
        rows = " UNION ALL ".join(f"FROM {own.sql}" for own in sources)
        wanted = events.add(pd.DataFrame({"grouped": self.measures}))
        return events.query(f"""
            SELECT DISTINCT patient_id, time, grouped, number FROM ({rows})
            WHERE grouped IN (FROM {wanted}) ORDER BY ALL""")

    def _abnormal(self, measured: pd.DataFrame, sign: dict[str, SignLimits]) -> pd.DataFrame:
        lasts, parts = duration(self.sign_lasts), []
        for name, limits in sign.items():
            own = measured[measured["grouped"] == name]
            beyond = own["number"].gt(limits.above) | own["number"].lt(limits.below)
            lasting = beyond
            for back in range(1, limits.in_a_row):
                earlier = own.assign(beyond=beyond).groupby("patient_id").shift(back)
                lasting = lasting & earlier["beyond"].eq(True) & (own["time"] - earlier["time"] <= lasts)
            parts.append(own[lasting])
        found = pd.concat(parts)
        return found.assign(until=found["time"] + lasts)

    def _only_coded(self, events: Events, met: pd.DataFrame) -> pd.DataFrame:
        rows = events.query(
            f"SELECT patient_id, time, code FROM {events.table('diagnoses')} ORDER BY time, code"
        )
        group = Group(codes=self.codes)
        wanted = [code for code in rows["code"].dropna().unique() if group.has_code(plain_code(code))]
        coded = rows[rows["code"].isin(wanted)]
        # A code may have a date and no hour, or be entered before the last criterion comes in.
        explained = met.assign(
            time=met["time"] - duration(self.repeats_after),
            until=met["time"] + duration(self.code_follows_within),
        )
        coded = coded[~_in_force(coded, explained).to_numpy()]
        return coded[_KEYS].assign(evidence="code " + coded["code"].astype("string"))


def _in_force(moments: pd.DataFrame, spans: pd.DataFrame) -> pd.Series:
    """Whether any of the patient's spans, each from `time` through `until`, covers each moment."""
    held = WindowJoin(spans.assign(start=spans["time"], stop=spans["until"] + TICK)).slices(moments)
    begun, ended = (np.bincount(at, minlength=len(moments) + 1) for at in (held.first, held.end))
    return pd.Series((begun - ended).cumsum()[:-1] > 0, held.rows).sort_index()

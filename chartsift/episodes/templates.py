"""Learns which passages are templates: text that many patients share, whatever happened to them.

Pick-list answers and a surgeon's stock sentence repeat too, and are true each time. What tells them apart
is the rest of each chart. A true sentence comes days after an operation, among other signs of infection.
A template stands before an infection could show, in a great many charts, or where nothing bears it out.
"""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.episodes.specificity import GENERAL, SPECIFIC, sentence_wordings
from chartsift.evidence import EVIDENCE, NOTE_RECORD, NOTES_SOURCE, with_columns
from chartsift.nlp.names import NameReader
from chartsift.rules.conditions import parse_all
from chartsift.rules.loading import Pack
from chartsift.tables.ids import is_among
from chartsift.windows.join import WindowJoin

TEMPLATES = pa.schema({"passage": pa.string(), "patients": pa.int64(), "reason": pa.string()})
_FEW, _MANY = 3, 6  # patients: fewer share no template, and with fewer, chance explains much
_COMMON = 0.4  # of all the patients, which is more than ever have one infection
_OFTEN, _MOSTLY = 0.3, 0.7  # of the charts that share a passage
_EARLY = pd.Timedelta(days=2)
_BEFORE, _NEAR = pd.Timedelta(days=2), pd.Timedelta(days=7)  # around a passage
_FULL_CHART = 3  # notes; a shorter chart has no room to bear anything out
_ANSWER = 40  # characters; a sentence this short may be what was filled into a form
_UNSUPPORTED = "nothing else in these charts bears it out"
# A label with its value, or so few words that they are the value.
_ROW = r"[:|?\t]|^\W*\w+(?:\W+\w+){0,2}\W*$"
TEMPLATE_COLUMNS = [
    "patient_id",
    "source",
    "source_id",
    "time",
    "known_at",
    "concept",
    "negated",
    "passage",
    "sentence",
]


class _Tally(NamedTuple):
    """How many of the charts that share a passage are of each kind, and what kind of passage it is."""

    patients: int
    early: int  # it first stands before the operation, or too soon after it
    borne_out: int  # other words, or a culture, point to an infection around then
    full: int  # the chart has several notes
    silent: int  # the chart is long enough to show a sign or a treatment around then, and shows none
    denied: int  # the same note denies an infection
    is_telling: bool  # the passage would show an infection by itself
    is_sign: bool  # it would at least support one
    is_row: bool  # it is written like a row of a form
    is_answer: bool  # it is short enough to be what was filled into a form
    is_specific: bool  # its words tell of one patient
    is_at_surgery: bool  # it tells of what led to the operation, and so is early by nature

    def reason(self, everyone: int) -> str | None:
        """Why the passage is a template, or None if it may be true of each patient."""
        share, is_many = self.borne_out / self.patients, self.patients >= _MANY
        # Words that could be true need charts that are long enough to bear them out.
        is_judged = self.full >= self.patients * _MOSTLY or not (self.is_answer or self.is_specific)
        is_common = is_judged and self.patients >= everyone * (_COMMON if self.is_row else _COMMON / 2)
        is_acted_on = self.is_specific and self.silent < self.patients * _OFTEN
        if is_many and is_common and share < _MOSTLY and not is_acted_on:
            return "it stands in a great many charts"
        if self.early >= max(self.patients * _OFTEN, 2) and (self.is_telling or is_many):
            return None if self.is_at_surgery else "it often stands before an infection could show"
        if share >= _MOSTLY:
            return None
        if not self.is_telling or self.is_answer:
            is_idle = self.is_sign and not self.is_row and self.silent >= max(self.patients * _MOSTLY, _MANY)
            return _UNSUPPORTED if is_idle else None
        if self.is_specific:  # a surgeon's stock sentence may be all that a few charts say
            return _UNSUPPORTED if self.silent >= max(self.patients * _MOSTLY, _MANY) else None
        if self.denied * 2 > self.patients:
            return "the same notes deny an infection"
        return _UNSUPPORTED if self.silent >= max(self.patients * _OFTEN, 2) else None


def learn_templates(pack: Pack, evidence: Iterable[pa.Table], operations: pd.DataFrame) -> pd.DataFrame:
    """The passages that are templates, each with its number of patients and the reason, commonest first."""
    # A rule that only reads notes' verdicts has no `findings`, and takes those verdicts as they are.
    findings = [finding for rule in pack.episodes.values() for finding in rule.findings.values()]
    read = [(query.name, own) for own in findings for query in parse_all(own.source)]
    rows, operations = _rows_of(evidence if read else [], {name for name, _ in read}, operations)
    said = rows[rows["passage"].notna() & ~rows["negated"]]
    said = said.assign(sharers=said.groupby("passage", observed=True)["patient_id"].transform("nunique"))
    is_result = said["concept"].isin({name for name, own in read if own.filled_in})
    shared = said[(said["sharers"] >= _FEW) & ~is_result].sort_values(["time", "source_id"])
    if shared.empty:
        return TEMPLATES.empty_table().to_pandas()
    telling = {name for name, own in read if own.role == "infection"}
    bearing = {name for name, own in read if own.role != "background"}
    weighed = {name for name, own in read if own.bears_out}
    at_surgery = {name for name, own in read if own.role == "background" and own.window} - telling
    charts = shared.drop_duplicates(["passage", "patient_id"], ignore_index=True)
    charts = charts.assign(sentence=charts["sentence"].cat.remove_unused_categories())
    # Templates would bear each other out, so only events and words that few patients share count.
    # A note's verdict is neither: it may rest on the very passage that is judged.
    events = rows[(rows["source"] != NOTES_SOURCE) & ~rows["negated"]]
    signs = pd.concat([said[said["sharers"] < _FEW], events])
    treatments = rows[(rows["concept"].isin(weighed) | rows["source"].isin(weighed)) & ~rows["negated"]]
    is_borne_out = _has_near(
        charts,
        signs[
            signs["concept"].isin(telling)
            | (signs["concept"].isin(bearing) & (signs["source"] != NOTES_SOURCE))
        ],
    )
    notes = rows["patient_id"][rows["concept"] == NOTE_RECORD].value_counts()
    is_full = charts["patient_id"].map(notes).fillna(0) >= _FULL_CHART
    is_acted_on = _has_near(charts, pd.concat([signs[signs["concept"].isin(bearing)], treatments]))
    said_whole = [(sentence, sentence) for sentence in charts["sentence"].cat.categories]
    wordings = sentence_wordings(pack, said_whole)

    def names_any(concepts: set[str]) -> pd.Series:
        return charts["passage"].isin(shared["passage"][shared["concept"].isin(concepts)].unique())

    kinds = {
        "patients": 1,
        "early": _is_early(charts, operations),
        "borne_out": is_borne_out,
        "full": is_full,
        "silent": ~is_acted_on & is_full,
        "denied": is_among(charts["source_id"], pa.array(rows["source_id"][rows["negated"]], pa.string())),
        "is_telling": names_any(telling),
        "is_sign": names_any(bearing),
        "is_row": charts["sentence"].str.contains(_ROW),
        "is_answer": charts["sentence"].str.len() <= _ANSWER,
        "is_specific": charts["sentence"].isin([own[0] for own in said_whole if wordings[own] == SPECIFIC]),
        "is_at_surgery": names_any(at_surgery),
    }
    tallies = charts.assign(**kinds).groupby("passage", observed=True)[list(kinds)].sum()
    everyone = operations["patient_id"].nunique()
    tallies["reason"] = [_Tally(*row).reason(everyone) for row in tallies.itertuples(index=False)]
    found = tallies.dropna(subset="reason").reset_index()[TEMPLATES.names].astype({"passage": str})
    return found.sort_values(["patients", "passage"], ascending=[False, True], ignore_index=True)


def _rows_of(
    evidence: Iterable[pa.Table], concepts: set[str], operations: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The evidence of these concepts, on the patients who had operations, as far as it was known.

    A corpus gives millions of rows. So texts that repeat become categories, and patients become numbers,
    both in the rows and in the operations that come back with them.
    """
    wanted, parts = pa.array([NOTE_RECORD, *concepts], pa.string()), []
    for part in chain([EVIDENCE.empty_table()], evidence):
        is_read = pc.or_(*(pc.is_in(part[name], wanted) for name in ("concept", "source")))
        part = part.select(TEMPLATE_COLUMNS).filter(pc.and_(is_read, part["time"].is_valid()))
        for name in ("source", "concept", "passage", "sentence"):
            part = part.set_column(TEMPLATE_COLUMNS.index(name), name, part[name].dictionary_encode())
        parts.append(part)
    table, patients = pa.concat_tables(parts), pa.array(operations["patient_id"], pa.string())
    table = table.set_column(0, "patient_id", pc.index_in(table["patient_id"], patients))
    rows = table.filter(table["patient_id"].is_valid()).to_pandas()
    operations = operations.assign(patient_id=pc.index_in(patients, patients).to_numpy(False))
    if "known_by" in operations and len(rows):
        limits = operations.groupby("patient_id")["known_by"].max()
        rows = rows[rows["known_at"] < rows["patient_id"].map(limits)]
    return rows.drop(columns="known_at"), operations


def _has_near(charts: pd.DataFrame, rows: pd.DataFrame) -> np.ndarray:
    """Whether each chart has one of these rows around the time of its passage."""
    windows = charts[["patient_id"]].assign(start=charts["time"] - _BEFORE, stop=charts["time"] + _NEAR)
    return WindowJoin(windows).slices(rows).filled


def _is_early(charts: pd.DataFrame, operations: pd.DataFrame) -> pd.Series:
    first = charts["patient_id"].map(operations.groupby("patient_id")["operation_time"].min())
    return charts["time"].dt.normalize() - first.dt.normalize() <= _EARLY


def marked_templates(
    pack: Pack, evidence: pa.Table, templates: Collection[str], wordings: Mapping[int, str] | None = None
) -> pa.Table:
    """The evidence with its `template` column, as the pack's `templates` overrule it.

    It marks these passages, and the rows whose `wordings` are general.
    """
    is_general = np.zeros(len(evidence), bool)
    is_general[[row for row, wording in (wordings or {}).items() if wording == GENERAL]] = True
    is_template = pc.or_(pc.is_in(evidence["passage"], pa.array(list(templates), pa.string())), is_general)
    if pack.templates.ignore or pack.templates.count:
        ignored, counted = (
            _holds(pack, evidence, own) for own in (pack.templates.ignore, pack.templates.count)
        )
        is_template = pc.and_not(pc.or_(is_template, ignored), counted)
    return with_columns(evidence, template=is_template)


def _holds(pack: Pack, evidence: pa.Table, phrases: list[str]) -> pa.ChunkedArray:
    """A phrase may be quoted from the note, or from a listed passage, which lacks digits and punctuation."""
    found = []
    for column in (evidence["sentence"], evidence["passage"]):
        holding = NameReader(pack, column.drop_null().unique().to_pylist()).holding(phrases)
        found.append(pc.is_in(column, pa.array(holding, pa.string())))
    return pc.or_(*found)

"""The episode inferencer: a verdict for each operation, from the patient's evidence."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.episodes.attribution import Attribution, Operation
from chartsift.episodes.criteria import Criteria, OperationVerdict, answering
from chartsift.episodes.facts import SIDE, SITE, TAKEN_BACK, Fact, facts_by_patient, measured
from chartsift.episodes.procedures import Procedure, describe_operations
from chartsift.episodes.specificity import row_wordings
from chartsift.episodes.templates import learn_templates, marked_templates
from chartsift.evidence import NOTE_RECORD, evidence_table, with_columns
from chartsift.nlp.names import NameReader
from chartsift.rules.conditions import Query, parse_all, satisfy
from chartsift.rules.loading import Pack
from chartsift.rules.schema import FOLLOWED_UP
from chartsift.windows import Window, duration
from chartsift.windows.join import TICK, WindowJoin

_TIME = "datetime64[us]"
_FOLLOWS = timedelta(days=2)  # a record this long after a fact follows it up
Bounds = list[tuple[datetime, datetime]]  # for each operation: start <= time < stop


class Judged(NamedTuple):
    """A row for each operation and topic, and the evidence with the operation that each row counts for."""

    episodes: pd.DataFrame
    evidence: pa.Table


class _Link(NamedTuple):
    """That a row of the evidence counts for an operation, and as what."""

    row: int
    operation_id: str | None
    topic: str | None
    findings: list[str] | None
    criteria: list[str] | None


class _OtherWindow(NamedTuple):
    """One of a rule's `other_windows`, with an item for each operation in `applies` and `bounds`."""

    every: list[Query]
    some: list[Query]
    none: list[Query]
    reach: timedelta | None
    applies: list[bool]
    bounds: Bounds

    def is_for(self, fact: Fact, others: list[Fact]) -> bool:
        """Whether this window holds for the fact, given the other facts near it.

        Late pus of no stated depth gets the longer window if the fascia gave way that day.
        """
        if satisfy(self.every, [], self.none, answering([fact])) is None:
            return False
        near = [own for own in others if self.reach and abs(own.began - fact.began) <= self.reach]
        return satisfy([], self.some, [], answering([fact, *near])) is not None


def decide_episodes(
    pack: Pack, evidence: pa.Table, operations: pd.DataFrame, templates: Collection[str] | None = None
) -> Judged:
    """Label each operation under each of the pack's episode rules. The order of the rows has no effect.

    `templates` are the passages to ignore; by default they are learned from this evidence. Where
    `operations` has a `known_by` column, each operation is judged on what was known before that time.
    """
    operations = operations.sort_values(["patient_id", "operation_time", "operation_id"], ignore_index=True)
    if "procedure" not in operations:
        operations = operations.assign(procedure=None)
    if templates is None:
        templates = learn_templates(pack, [evidence], operations)["passage"]
    procedures = describe_operations(pack, operations)
    records = (
        evidence.select(["patient_id", "time", "known_at"])
        .rename_columns(["patient_id", "time", "stored_time"])
        .to_pandas()
    )
    evidence = evidence.filter(pc.not_equal(evidence["concept"], NOTE_RECORD))
    wordings = row_wordings(pack, evidence)
    evidence = marked_templates(pack, evidence, templates, wordings)
    evidence = pa.concat_tables([evidence, _operation_rows(pack, operations, procedures)])
    judges = [_Judge(pack, topic, operations, procedures) for topic in pack.episodes]
    episodes = pd.concat([judge.decide(evidence, records, wordings) for judge in judges], ignore_index=True)
    copied = np.zeros(len(evidence), bool)
    copied[[row for judge in judges for row in judge.copied]] = True
    links = [link for judge in judges for link in judge.links]
    taken_back = {row for judge in judges for row in judge.taken_back} - {link.row for link in links}
    links += [_Link(row, None, None, [TAKEN_BACK], None) for row in taken_back]
    return Judged(episodes, _linked(with_columns(evidence, copied=copied), links))


def window_ends(pack: Pack, operations: pd.DataFrame) -> pd.Series:
    """The last day of each operation's longest window, under any of the pack's episode rules."""
    procedures = describe_operations(pack, operations)
    stops = [_Judge(pack, topic, operations, procedures).stops for topic in pack.episodes]
    return (pd.Series(np.array(stops, _TIME).max(axis=0), operations.index) - TICK).dt.normalize()


def _known_of(procedure: Procedure) -> dict[str, str]:
    """What conditions can ask of the operation itself."""
    known = {"category": procedure.category, "organ_space_site": procedure.organ_space_site}
    return {name: value for name, value in known.items() if value}


def _as_known(facts: list[Fact], limit: datetime) -> list[Fact]:
    """The facts that were known before a time. A course or a stay that ran on is cut short there."""
    return [
        replace(fact, end_time=limit - TICK) if fact.end_time and fact.end_time >= limit else fact
        for fact in facts
        if fact.known_at < limit
    ]


def _linked(evidence: pa.Table, links: list[_Link]) -> pa.Table:
    """A row that counts for several operations, as a course of antibiotics may, stands once for each."""
    unlinked = np.setdiff1d(np.arange(len(evidence)), [link.row for link in links])
    rows = np.concatenate([np.array([link.row for link in links], int), unlinked])
    order = rows.argsort(kind="stable")
    places = pa.array(order, mask=order >= len(links))
    columns = {
        name: pa.array([link[at] for link in links], evidence.field(name).type).take(places)
        for at, name in enumerate(_Link._fields[1:], 1)
    }
    return with_columns(evidence.take(rows[order]), **columns)


def _operation_rows(pack: Pack, operations: pd.DataFrame, procedures: list[Procedure]) -> pa.Table:
    """A patient's later operations are evidence about the earlier ones, where a rule asks for them."""
    findings = [finding for own in pack.episode_findings.values() for finding in own.values()]
    is_read = any(text.startswith("operations") for finding in findings for text in finding.source)
    is_later = operations.duplicated("patient_id") & is_read
    rows = [row for row in np.flatnonzero(is_later) if procedures[row].is_operation]
    own = pa.Table.from_pandas(
        operations.loc[rows, ["patient_id", "operation_id", "operation_time", "procedure"]]
    )
    places = [{SITE: next(iter(procedures[row].sites), None), SIDE: procedures[row].side} for row in rows]
    columns = {"patient_id": own["patient_id"], "source_id": own["operation_id"], "text": own["procedure"]}
    columns |= {"source": "operations", "concept": "operations.later", "number": [0] * len(rows)}
    columns |= {"attributes": [[pair for pair in place.items() if pair[1]] for place in places]}
    return evidence_table(columns | dict.fromkeys(("time", "known_at"), own["operation_time"]), len(rows))


def _times(series: pd.Series) -> list[Any]:
    return series.to_numpy(_TIME).tolist()


class _Judge:
    """Decides one episode rule. Operations are known by their rows."""

    def __init__(self, pack: Pack, topic: str, operations: pd.DataFrame, procedures: list[Procedure]) -> None:
        self.pack, self.topic, self.operations, self.procedures = pack, topic, operations, procedures
        self.rule = rule = pack.episodes[topic]
        self.criteria, self.attribution = Criteria(pack, topic), Attribution(rule)
        self.names = operations["procedure"].astype("string").fillna("").tolist()
        self.name_reader = NameReader(pack, list(set(self.names)))
        self._bounds: dict[Window, Bounds] = {}
        self.others: list[_OtherWindow] = []
        for other in rule.other_windows:
            named = self.name_reader.holding(other.procedures) - self.name_reader.holding(other.unless)
            applies = [
                name in named or own.category in other.categories
                for name, own in zip(self.names, procedures, strict=True)
            ]
            every, some, none = (parse_all(texts) for texts in (other.all, other.any, other.none))
            reach = duration(other.within) if other.within else None
            self.others.append(_OtherWindow(every, some, none, reach, applies, self.bounds(other.window)))
        self.stops = [
            max([stop, *(other.bounds[row][1] for other in self.others if other.applies[row])])
            for row, (_, stop) in enumerate(self.bounds(rule.window))
        ]
        self.links: list[_Link] = []
        self.copied: list[int] = []
        self.taken_back: list[int] = []
        self.last_records: list[datetime | None] = []

    def bounds(self, window: Window) -> Bounds:
        if window not in self._bounds:
            start, stop = window.bounds(self.operations["operation_time"])
            self._bounds[window] = list(zip(_times(start), _times(stop), strict=True))
        return self._bounds[window]

    def decide(self, evidence: pa.Table, records: pd.DataFrame, wordings: dict[int, str]) -> pd.DataFrame:
        """Make this rule's rows of the episodes table.

        `records` has a row for each of the patients' notes and events.
        """
        self._follow_up(records)
        facts, table = facts_by_patient(self.pack, self.topic, evidence, wordings), self.operations
        treatments, by_patient = self.name_reader.holding(self.rule.treatments), defaultdict(list)
        for row, (patient, time) in enumerate(
            zip(table["patient_id"], _times(table["operation_time"]), strict=True)
        ):
            if patient in facts and self.procedures[row].is_operation:
                own = Operation(
                    row, time, self.stops[row], self.names[row] in treatments, self.procedures[row]
                )
                by_patient[patient].append(own)
        limits = _times(table["known_by"]) if "known_by" in table else [datetime.max] * len(table)
        quiet = {own: self.criteria.decide([], _known_of(own), {}).columns for own in set(self.procedures)}
        ids, rows = table["operation_id"].tolist(), [quiet[own] for own in self.procedures]
        for patient, operations in by_patient.items():
            for limit in sorted({limits[operation.row] for operation in operations}):
                known = _as_known(facts[patient], limit)
                for operation, verdict in self._verdicts(
                    known, [own for own in operations if own.time < limit]
                ):
                    if limits[operation.row] == limit:
                        rows[operation.row] = verdict.columns
                        self._link(ids[operation.row], verdict)
        return self._table(rows)

    def _verdicts(
        self, facts: list[Fact], operations: list[Operation]
    ) -> list[tuple[Operation, OperationVerdict]]:
        quiet = f"{self.topic}.{self.pack.documents[self.topic].default}"
        telling = [fact for fact in facts if fact.concept != quiet and fact.rule.role != "background"]
        copies = set(self.attribution.copies(telling, operations))
        self.copied += [row for fact in copies for row in fact.rows]
        retracted = set(self.attribution.retracted(facts))
        facts = [fact for fact in facts if fact not in retracted]
        dismissed = retracted.union(self.attribution.dismissed(facts))
        self.taken_back += [row for fact in dismissed for row in fact.rows]
        dropped = copies | dismissed
        self.attribution.date_by_their_notes(facts, operations)
        owned = defaultdict(list)
        for operation, fact in self.attribution.owners(
            [own for own in telling if own not in dropped], operations
        ):
            owned[operation].append(fact)
        verdicts = []
        for operation in operations:
            procedure, around = operation.procedure, {}
            for name, attribute in self.rule.attributes.items():
                if attribute.window:
                    start, stop = self.bounds(attribute.window)[operation.row]
                    around[name] = [fact for fact in facts if start <= fact.time < stop]
            background = self._background(facts, operation)
            counted = self._in_window(operation, owned[operation], background)
            own = sorted(counted + background, key=lambda fact: fact.began)
            verdicts.append((operation, self.criteria.decide(own, _known_of(procedure), around)))
        return verdicts

    def _in_window(self, operation: Operation, facts: list[Fact], background: list[Fact]) -> list[Fact]:
        """Those of an operation's own facts that began in time, each marked as followed up or not."""
        counted, others = [], facts + background
        for fact in facts:
            start, stop = self._window_for(operation, fact, others)
            if start <= fact.began < stop:
                is_followed = (self.last_records[operation.row] or fact.time) - fact.time > _FOLLOWS
                fact.attributes = fact.attributes | {FOLLOWED_UP: str(is_followed).lower()}
                counted.append(fact)
        return counted

    def _background(self, facts: list[Fact], operation: Operation) -> list[Fact]:
        """The facts that count for every operation whose window holds them, unless their site is another."""
        own = [fact for fact in facts if fact.rule.role == "background" and operation.agrees_with(fact, True)]
        own = [fact for fact in own if not fact.rule.dates_its_note]  # those have done their work
        found: list[Fact] = []
        for _, group in groupby(sorted(own, key=lambda fact: fact.finding), key=lambda fact: fact.finding):
            same = list(group)
            start, stop = self._window_for(operation, same[0], [])
            inside = (fact for fact in same if start <= fact.time < stop)
            found += measured(same, start, stop) if same[0].rule.measure else inside
        return found

    def _window_for(self, operation: Operation, fact: Fact, others: list[Fact]) -> tuple[datetime, datetime]:
        row = operation.row
        start, stop = self.bounds(fact.rule.window or self.rule.window)[row]
        if fact.rule.role == "background" and not fact.rule.window:
            stop = operation.window_stop
        elif not fact.rule.window and fact.attributes.get(SITE) not in operation.procedure.secondary_sites:
            for other in self.others:
                if other.applies[row] and other.is_for(fact, others):
                    start, stop = other.bounds[row]
                    break
        if fact.rule.after:
            start = max(
                start, datetime.combine(operation.day, datetime.min.time()) + duration(fact.rule.after)
            )
        return start, stop

    def _link(self, operation_id: str, verdict: OperationVerdict) -> None:
        links: dict[int, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for fact, criteria in verdict.criteria.items():
            for row in fact.rows:
                links[row][0].append(fact.finding)
                links[row][1].extend(name for name in criteria if name not in links[row][1])
        self.links += [_Link(row, operation_id, self.topic, *names) for row, names in links.items()]

    def _follow_up(self, records: pd.DataFrame) -> None:
        """Find each operation's last record within its window."""
        windows = self.operations.filter(["patient_id", "known_by"])
        windows["start"] = self.rule.window.bounds(self.operations["operation_time"])[0]
        windows["stop"] = pd.Series(self.stops, dtype=_TIME)
        records = records.dropna(subset="time")
        self.last_records = _times(WindowJoin(windows).slices(records).pick(records, latest=True)["time"])

    def _table(self, rows: list[dict[str, Any]]) -> pd.DataFrame:
        kinds = {name: "bool" if own.is_boolean else "string" for name, own in self.rule.attributes.items()}
        kinds = {"label": "string", **kinds, "onset": _TIME, "rule": "string", "evidence": "string"}
        added = {"window_end": _TIME, "last_record": _TIME, "category": "string", "score": "float64"}
        added |= {"criteria": "string", "organisms": "string", "specific_site": "string"}
        kinds |= {name: kind for name, kind in added.items() if name not in kinds}
        own = {"window_end": [stop - TICK for stop in self.stops], "last_record": self.last_records}
        own["category"] = [procedure.category for procedure in self.procedures]
        verdicts = pd.DataFrame(rows, columns=list(kinds))
        verdicts = verdicts.assign(**{k: v for k, v in own.items() if k not in self.rule.attributes}).astype(
            kinds
        )
        for name in ("onset", "window_end", "last_record"):
            verdicts[name] = verdicts[name].dt.normalize()
        if self.rule.no_record:
            is_unknown = verdicts["last_record"].isna() & (verdicts["label"] == self.rule.default)
            is_unknown |= np.array([not own.is_operation for own in self.procedures], bool)
            verdicts.loc[is_unknown, "label"] = self.rule.no_record
        known = self.operations[["patient_id", "operation_id", "operation_time"]].assign(topic=self.topic)
        return pd.concat([known, verdicts], axis=1)

"""The episode inferencer: a verdict for each operation, from the patient's evidence."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from chartsift.episodes.attribution import Attribution, Operation
from chartsift.episodes.facts import Fact, facts_by_patient
from chartsift.nlp.matching.matcher import Matcher, Pattern, tokens_of
from chartsift.rules.conditions import Decider, Ruling, case_name, parse_all, satisfy
from chartsift.rules.loading import Pack
from chartsift.windows import Window

Bounds = list[tuple[datetime, datetime]]


class Judged(NamedTuple):
    """A row for each operation and topic, and the evidence with the operation that each row counts for."""

    episodes: pd.DataFrame
    evidence: pa.Table


def decide_episodes(pack: Pack, evidence: pa.Table, operations: pd.DataFrame) -> Judged:
    """Label each operation under each of the pack's episode rules. The order of the rows has no effect.

    Where `operations` has a `known_by` column, each is judged on what was known before that time.
    """
    operations = operations.sort_values(["patient_id", "operation_time", "operation_id"], ignore_index=True)
    if "procedure" not in operations:
        operations = operations.assign(procedure=None)
    owners, topics = np.full((2, len(evidence)), None, object)
    copied, tables = np.zeros(len(evidence), bool), []
    for topic in pack.episodes:
        judge = _Judge(pack, topic, operations)
        tables.append(judge.decide(evidence))
        owners[list(judge.owners)] = operations["operation_id"].to_numpy(object)[list(judge.owners.values())]
        topics[list(judge.owners)], copied[judge.copied] = topic, True
    for name, values in {"operation_id": owners, "topic": topics, "copied": copied}.items():
        field = evidence.field(name)
        evidence = evidence.set_column(
            evidence.schema.get_field_index(name), field, pa.array(values, field.type)
        )
    return Judged(pd.concat(tables, ignore_index=True), evidence)


def _times(series: pd.Series) -> list[Any]:
    return series.to_numpy("datetime64[us]").tolist()


class _Judge:
    """Decides one episode rule. Operations are known by their rows."""

    def __init__(self, pack: Pack, topic: str, operations: pd.DataFrame) -> None:
        self.pack, self.topic, self.operations = pack, topic, operations
        self.rule = rule = pack.episodes[topic]
        self.decider, self.attribution = Decider(topic, rule), Attribution(rule)
        self.attributes = [Decider(*named) for named in rule.attributes.items()]
        self.usual = self._bounds(rule.window)
        self.others = [
            (
                list(map(parse_all, (other.all, other.any, other.none))),
                self._is_procedure(other.procedures),
                self._bounds(other.window),
            )
            for other in rule.other_windows
        ]
        self.own_windows = {
            name: self._bounds(named.window) for name, named in rule.attributes.items() if named.window
        }
        self.stops = [
            max([stop, *(bounds[row][1] for _, applies, bounds in self.others if applies[row])])
            for row, (_, stop) in enumerate(self.usual)
        ]
        self.owners: dict[int, int] = {}  # from a row of the evidence to the operation that it counts for
        self.copied: list[int] = []

    def _bounds(self, window: Window) -> Bounds:
        start, stop = window.bounds(self.operations["operation_time"])
        return list(zip(_times(start), _times(stop), strict=True))

    def _is_procedure(self, terms: list[str]) -> list[bool]:
        matcher = Matcher([Pattern(0, self.pack.expander().expand_all(terms))])
        procedures = self.operations["procedure"].astype("string").fillna("").tolist()
        tokens = tokens_of(names := list(set(procedures)))
        matched = {names[position] for position in tokens.sheet.note_at(matcher.find(tokens).start).tolist()}
        return [name in matched for name in procedures]

    def decide(self, evidence: pa.Table) -> pd.DataFrame:
        labels = self.pack.documents[self.topic].labels
        facts = facts_by_patient(evidence, {f"{self.topic}.{label}" for label in labels})
        table, by_patient = self.operations, defaultdict(list)
        columns = table["patient_id"].tolist(), _times(table["operation_time"])
        for row, (patient, time, treats) in enumerate(
            zip(*columns, self._is_procedure(self.rule.treatments), strict=True)
        ):
            if patient in facts:
                by_patient[patient].append(Operation(row, time, self.stops[row], treats))
        limits = _times(table["known_by"]) if "known_by" in table else [datetime.max] * len(table)
        rows = [self._verdict(0, [], [])] * len(table)
        for patient, operations in by_patient.items():
            for limit in {limits[operation.row] for operation in operations}:
                known = [fact for fact in facts[patient] if fact.known_at < limit]
                counted = self._counted(known, [own for own in operations if own.time < limit])
                for row in (own.row for own in operations if limits[own.row] == limit):
                    rows[row] = self._verdict(row, counted[row], known)
        return self._table(rows)

    def _counted(
        self, facts: list[Fact], operations: list[Operation]
    ) -> dict[int, list[tuple[datetime, Fact]]]:
        """For each of a patient's operations, the new facts that belong to it and lie in its window."""
        quiet = f"{self.topic}.{self.pack.documents[self.topic].default}"
        telling = [fact for fact in facts if fact.concept != quiet]
        copies = set(self.attribution.copies(telling))
        self.copied += [fact.row for fact in copies]
        counted = defaultdict(list)
        for operation, time, fact in self.attribution.owners(
            [f for f in telling if f not in copies], operations
        ):
            start, stop = self._window_for(operation.row, fact)
            if start <= time < stop:
                counted[operation.row].append((time, fact))
        return counted

    def _window_for(self, row: int, fact: Fact) -> tuple[datetime, datetime]:
        for (every, some, none), applies, bounds in self.others:
            if (
                applies[row]
                and satisfy(every, some, none, lambda query: [] if query.name in fact.names else None)
                is not None
            ):
                return bounds[row]
        return self.usual[row]

    def _verdict(self, row: int, counted: list[tuple[datetime, Fact]], facts: list[Fact]) -> dict[str, Any]:
        evidence = [fact for _, fact in counted]

        def decide(decider: Decider, among: Sequence[Fact]) -> Ruling:
            return decider.decide(lambda query: [fact for fact in among if query.name in fact.names] or None)

        label, case, deciding = decide(self.decider, evidence)
        verdict: dict[str, Any] = {"label": label}
        for decider in self.attributes:
            bounds = self.own_windows.get(decider.name)
            among = (
                [fact for fact in facts if bounds[row][0] <= fact.time < bounds[row][1]]
                if bounds
                else deciding
            )
            verdict[decider.name] = decider.value(decide(decider, among).label)
        if found := case is not None and bool(counted):
            self.owners |= dict.fromkeys((fact.row for fact in evidence), row)
        return verdict | {
            "onset": self._onset(counted, deciding) if found else None,
            "rule": case_name("episodes", self.topic, case),
            "evidence": "; ".join(fact.source_id for fact in evidence) if found else None,
        }

    def _onset(self, counted: list[tuple[datetime, Fact]], deciding: list[Fact]) -> datetime:
        """When the infection that gave the label began: a suspicion that led up to it counts."""
        onset = next((time for time, fact in counted if fact in deciding), counted[0][0])
        for time, _ in reversed(counted):
            if timedelta(0) < onset - time <= self.attribution.same_infection:
                onset = time
        return onset

    def _table(self, rows: list[dict[str, Any]]) -> pd.DataFrame:
        kinds = {name: "bool" if rule.is_boolean else "string" for name, rule in self.rule.attributes.items()}
        kinds = {
            "label": "string",
            **kinds,
            "onset": "datetime64[us]",
            "rule": "string",
            "evidence": "string",
        }
        verdicts = pd.DataFrame(rows, columns=list(kinds)).astype(kinds)
        last_day = pd.Series(self.stops, dtype="datetime64[us]") - timedelta(microseconds=1)
        known = self.operations[["patient_id", "operation_id", "operation_time"]].assign(topic=self.topic)
        table = pd.concat([known, verdicts], axis=1)
        return table.assign(onset=table["onset"].dt.normalize(), window_end=last_day.dt.normalize())

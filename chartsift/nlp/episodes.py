"""The episode inferencer: a verdict for each operation, from the verdicts of the patient's notes."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

import pandas as pd

from chartsift.errors import ChartsiftError
from chartsift.nlp.attribution import Note, Operation, attribute
from chartsift.nlp.documents import Decision
from chartsift.nlp.evidence import Query, parse_all, satisfy
from chartsift.nlp.matching.matcher import Matcher, Pattern, tokens_of
from chartsift.nlp.results import case_name
from chartsift.rules.loading import Pack
from chartsift.rules.schema import EpisodeRule
from chartsift.windows import Window, duration

# With the attributes of the pack's topics, the columns of the documents table that episodes read.
DOCUMENT_COLUMNS = [
    "note_id",
    "patient_id",
    "note_time",
    "topic",
    "label",
    "onset",
    "postop_day",
    "fingerprint",
]

Bounds = list[tuple[datetime, datetime]]


def document_columns(pack: Pack) -> list[str]:
    return list(
        dict.fromkeys(
            [*DOCUMENT_COLUMNS, *(name for topic in pack.documents.values() for name in topic.attributes)]
        )
    )


def decide_episodes(pack: Pack, documents: pd.DataFrame, operations: pd.DataFrame) -> pd.DataFrame:
    """A row for each operation and topic. The order of the input rows has no effect."""
    if not pack.episodes:
        raise ChartsiftError(f'the pack "{pack.name}" has no episodes rule, so it cannot label operations')
    operations = operations.sort_values(["patient_id", "operation_time", "operation_id"], ignore_index=True)
    if "procedure" not in operations:
        operations = operations.assign(procedure=None)
    tables = [
        _Episodes(pack, topic, rule, operations).decide(documents[documents["topic"] == topic])
        for topic, rule in pack.episodes.items()
    ]
    return pd.concat(tables, ignore_index=True)


def _times(series: pd.Series) -> list[Any]:
    return series.to_numpy("datetime64[us]").tolist()


class _Episodes:
    def __init__(self, pack: Pack, topic: str, rule: EpisodeRule, operations: pd.DataFrame) -> None:
        self.pack, self.topic, self.rule, self.operations = pack, topic, rule, operations
        self.decision = Decision(topic, rule)
        self.attributes = [Decision(*named) for named in rule.attributes.items()]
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

    def _bounds(self, window: Window) -> Bounds:
        start, stop = window.bounds(self.operations["operation_time"])
        return list(zip(_times(start), _times(stop), strict=True))

    def _is_procedure(self, terms: list[str]) -> list[bool]:
        expander = self.pack.expander()
        matcher = Matcher([Pattern(0, expander.expand_all(terms))])
        procedures = self.operations["procedure"].astype("string").fillna("").tolist()
        tokens = tokens_of(names := list(set(procedures)))
        matched = {names[position] for position in tokens.sheet.note_at(matcher.find(tokens).start).tolist()}
        return [name in matched for name in procedures]

    def decide(self, documents: pd.DataFrame) -> pd.DataFrame:
        notes = self._notes_by_patient(documents)
        by_patient = defaultdict(list)
        columns = self.operations["patient_id"].tolist(), _times(self.operations["operation_time"])
        for row, (patient, time, treats) in enumerate(
            zip(*columns, self._is_procedure(self.rule.treatments), strict=True)
        ):
            if patient in notes:
                by_patient[patient].append(Operation(row, time, self.stops[row], treats))

        rows = [self._verdict(0, [], [])] * len(self.operations)
        usual_label = self.pack.documents[self.topic].default
        gaps = duration(self.rule.same_infection), duration(self.rule.copied_within)
        for patient, operations in by_patient.items():
            counted = defaultdict(list)
            for operation, time, note in attribute(
                [n for n in notes[patient] if n.label != usual_label], operations, *gaps
            ):
                start, stop = self._window_for(operation.row, note)
                if start <= time < stop:
                    counted[operation].append((time, note))
            for operation in operations:
                rows[operation.row] = self._verdict(operation.row, counted[operation], notes[patient])
        return self._table(rows)

    def _notes_by_patient(self, documents: pd.DataFrame) -> dict[str, list[Note]]:
        """Only the notes that say something: a label or an attribute other than the default."""
        topic = self.pack.documents[self.topic]
        says = documents["label"] != topic.default
        for name, rule in topic.attributes.items():
            says |= documents[name].notna() & (
                documents[name] != Decision(name, rule).value(rule.default)
            ).fillna(True)
        chosen = documents[says & documents["note_time"].notna()].sort_values(["note_time", "note_id"])
        notes = defaultdict(list)
        for row, time, onset in zip(
            chosen.to_dict("records"), _times(chosen["note_time"]), _times(chosen["onset"]), strict=True
        ):
            facts = {f"{self.topic}.{row['label']}"}
            for name, rule in topic.attributes.items():
                facts.add(f"{name}.{str(row[name]).lower() if rule.is_boolean else row[name]}")
            postop_day = None if pd.isna(row["postop_day"]) else int(row["postop_day"])
            fingerprint = "" if pd.isna(row["fingerprint"]) else row["fingerprint"]
            notes[row["patient_id"]].append(
                Note(row["note_id"], time, row["label"], frozenset(facts), onset, postop_day, fingerprint)
            )
        return dict(notes)

    def _window_for(self, row: int, note: Note) -> tuple[datetime, datetime]:
        for (every, some, none), applies, bounds in self.others:
            if (
                applies[row]
                and satisfy(every, some, none, lambda query: [] if query.name in note.facts else None)
                is not None
            ):
                return bounds[row]
        return self.usual[row]

    def _verdict(self, row: int, counted: list[tuple[datetime, Note]], notes: list[Note]) -> dict[str, Any]:
        evidence = [note for _, note in counted]

        def decide(decision: Decision, among: Sequence[Note]) -> tuple[str | None, int | None, list[Note]]:
            def find(query: Query) -> list[Note] | None:
                return [note for note in among if query.name in note.facts] or None

            return decision.decide(find)

        label, case, deciding = decide(self.decision, evidence)
        verdict: dict[str, Any] = {"label": label}
        for decision in self.attributes:
            bounds = self.own_windows.get(decision.name)
            among = (
                [note for note in notes if bounds[row][0] <= note.time < bounds[row][1]]
                if bounds
                else deciding
            )
            verdict[decision.name] = decision.value(decide(decision, among)[0])
        found = case is not None and bool(counted)
        return verdict | {
            "onset": self._onset(counted, deciding) if found else None,
            "rule": case_name("episodes", self.topic, case),
            "evidence": "; ".join(note.note_id for note in evidence) if found else None,
        }

    def _onset(self, counted: list[tuple[datetime, Note]], deciding: list[Note]) -> datetime:
        """When the infection that gave the label began: a suspicion that led up to it counts."""
        onset = next((time for time, note in counted if note in deciding), counted[0][0])
        for time, _ in reversed(counted):
            if timedelta(0) < onset - time <= duration(self.rule.same_infection):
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

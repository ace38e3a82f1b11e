"""Finds the rows of the evidence table that an episode rule reads, as objects for deciding one patient."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.evidence import NOTES_SOURCE
from chartsift.nlp.names import NameReader
from chartsift.rules.conditions import Query, parse_all
from chartsift.rules.loading import Pack
from chartsift.rules.references import BITS
from chartsift.rules.schema import OPENS_NOTE, WORDING, EpisodeFinding

SITE, SIDE, LEVEL = "site", "side", "level"  # the attributes by which evidence is matched to an operation
ORGANISM, ORGAN_SITE = "organism", "organ_site"
LEVELS = ("superficial", "deep", "organ_space")
ASSUMED = ("basis", "assumed")  # marks a level that is only the likeliest, as no words state it
ELSEWHERE = "elsewhere"  # the site of what no operation can have caused, such as an IV or a pressure sore
TAKEN_BACK = "taken_back"  # in the `findings` of a row that a later note dismissed
_DAY = timedelta(days=1)
_OPENING = 80  # characters, which is about one line


@dataclass(slots=True, eq=False)
class Fact:
    """A row of the evidence table, as one of an episode rule's findings."""

    finding: str
    rule: EpisodeFinding
    rows: list[int]  # its position in the table; a measure of several events has those of all
    source: str
    source_id: str
    concept: str
    time: datetime
    end_time: datetime | None = None
    known_at: datetime = datetime.min
    onset: datetime | None = None
    postop_day: int | None = None
    value: float | None = None
    flags: int = 0
    attributes: dict[str, str] = field(default_factory=dict)
    fingerprints: list[str] = field(default_factory=list)  # of the sentences that it rests on
    began: datetime = datetime.min  # its time, or the earlier one that the note gives for it

    def answers(self, query: Query) -> bool:
        """Whether it meets a condition, which names its finding, its concept or an attribute's value."""
        if query.name != self.finding:
            attribute, _, value = query.name.partition(".")
            # A note's verdict calls the level its depth, and a condition may say either.
            found = self.attributes.get(attribute) or (attribute == "depth" and self.attributes.get(LEVEL))
            if query.name != self.concept and found != value:
                return False
        return not query.requirements or query.requirements.are_met(self.value, self.attributes)


_FIELDS = "source", "source_id", "concept", "time", "end_time", "known_at", "onset", "postop_day", "value"


def facts_by_patient(
    pack: Pack, topic: str, evidence: pa.Table, wordings: Mapping[int, str]
) -> dict[str, list[Fact]]:
    """Each patient's facts under the episode rule of this topic, in order of time. Templates give none.

    `wordings` says, by row, whether a sentence tells of one patient.
    """
    findings = pack.episode_findings[topic]
    readers = defaultdict(list)  # by the concept or table that they read
    for name, rule in findings.items():
        for query in parse_all(rule.source):
            readers[query.name].append((name, rule, query))
    names = pa.array(readers, pa.string())
    wanted = pc.or_(pc.is_in(evidence["concept"], names), pc.is_in(evidence["source"], names))
    flags = sum(evidence[flag].to_numpy() * bit for flag, bit in BITS.items())
    chosen = evidence.append_column("row", [np.arange(len(evidence))]).append_column("flags", [flags])
    chosen = chosen.filter(pc.and_not(pc.and_(wanted, evidence["time"].is_valid()), evidence["template"]))
    chosen = chosen.sort_by([(name, "ascending") for name in ("time", "source", "source_id", "number")])
    dated = _rows(
        evidence.filter(evidence["fingerprint"].is_valid()), "source_id", "number", "concept", "fingerprint"
    )
    sentences = {(note, number): (concept, fingerprint) for note, number, concept, fingerprint in dated}
    events = _EventNames(pack, findings, chosen.filter(pc.not_equal(chosen["source"], NOTES_SOURCE)))
    facts = defaultdict(list)
    others = "patient_id", "row", "flags", "attributes", "text", "start", "grounds", "fingerprint"
    for patient, row, flags, pairs, text, start, grounds, fingerprint, *own in _rows(
        chosen, *others, *_FIELDS
    ):
        source, note, concept, *_, value = own
        attributes, fingerprints = dict(pairs or ()), [fingerprint] if fingerprint else []
        if source != NOTES_SOURCE:
            attributes = events.attributes.get(text, {}) | attributes
        elif text is None:  # a note's verdict, which rests on mentions
            behind = [sentences[note, number] for number in grounds or () if (note, number) in sentences]
            fingerprints = [fingerprint for _, fingerprint in behind]
            if any(concept in readers for concept, _ in behind):
                continue  # the rule reads those mentions themselves
        else:
            attributes[OPENS_NOTE] = "true" if start < _OPENING else "false"
            attributes |= {WORDING: wordings[row]} if row in wordings else {}
        taken = set()
        for name, rule, query in (*readers.get(concept, ()), *readers.get(source, ())):
            if (
                name not in taken
                and query.accepts(flags, value, attributes)
                and events.ruled_out[name].isdisjoint([text, attributes.get(ORGANISM)])
            ):
                taken.add(name)
                fact = Fact(name, rule, [row], *own, flags, attributes, fingerprints)  # type: ignore[call-arg]
                fact.began = fact.time
                facts[patient].append(fact)
    return dict(facts)


class _EventNames:
    """What the pack's words say of the events' names, such as the site and the side of a specimen."""

    def __init__(self, pack: Pack, findings: Mapping[str, EpisodeFinding], events: pa.Table) -> None:
        organisms = pc.map_lookup(events["attributes"], ORGANISM, "first")
        names = NameReader(
            pack,
            pa.chunked_array([*events["text"].chunks, *organisms.chunks], pa.string())
            .drop_null()
            .unique()
            .to_pylist(),
        )
        # The first value counts, but "forearm IV site" is elsewhere whatever comes before.
        self.attributes = {
            name: dict([*reversed(values), *(own for own in values if own == (SITE, ELSEWHERE))])
            for name, values in names.attribute_values().items()
        }
        self.ruled_out = {name: names.holding(rule.unless) for name, rule in findings.items()}


def _rows(table: pa.Table, *names: str) -> Any:
    # NumPy makes datetimes many times faster than Arrow does.
    columns = [
        own.to_numpy().tolist() if pa.types.is_timestamp(own.type) else own.to_pylist()
        for own in table.select(names).columns
    ]
    return zip(*columns, strict=True)


def measured(events: list[Fact], start: datetime, stop: datetime) -> Iterator[Fact]:
    """One finding's events within a window, as a number of days or as courses, by the finding's `measure`.

    A course is a run of days with no break of over a day. It counts if it begins in the window.
    Consecutive days have no break at all, and only those inside the window count.
    """
    days: dict[date, list[Fact]] = defaultdict(list)
    for event in events:
        first, last = event.time.date(), min(event.end_time or event.time, stop + 100 * _DAY).date()
        for number in range((last - first).days + 1):
            days[first + number * _DAY].append(event)
    inside = [day for day in sorted(days) if start.date() <= day and datetime.combine(day, time()) < stop]
    runs = [inside]
    if events[0].rule.measure != "days":
        runs, is_course = [], events[0].rule.measure == "course"
        for day in sorted(days) if is_course else inside:
            if not runs or day - runs[-1][-1] > (2 * _DAY if is_course else _DAY):
                runs.append([])
            runs[-1].append(day)
        runs = [run for run in runs if run[0] in inside]
    for run in filter(None, runs):
        rows = list(dict.fromkeys(row for day in run for event in days[day] for row in event.rows))
        first_event = days[run[0]][0]
        yield replace(first_event, rows=rows, value=len(run), began=max(first_event.time, start))

"""Stage 6, the document inferencer: a verdict for each topic, from evidence anywhere in the note."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, as_bits, first_of_each, mask_of, members, ranks, rows
from chartsift.nlp.finding_times import Dater, least
from chartsift.nlp.mention_table import MentionTable
from chartsift.nlp.results import Dating, Mention, Verdict
from chartsift.rules.conditions import Decider, Query, Ruling, case_name, first_cases, parse_all
from chartsift.rules.loading import Pack
from chartsift.rules.references import NEGATED, NOTE_TYPE

_DATED_EVIDENCE = 20  # mentions; the first few date a verdict, which bounds the work on huge notes


class TopicDecider(Decider):
    """Decides a topic's label and its attributes."""

    def __init__(self, name: str, pack: Pack) -> None:
        rule = pack.documents[name]
        super().__init__(name, rule)
        self.attributes = [Decider(*attribute) for attribute in rule.attributes.items()]
        self.dater = Dater(rule) if name in pack.episodes else None
        # The mentions that the topic's episode rule reads.
        sources = [text for own in pack.episode_findings.get(name, {}).values() for text in own.source]
        self.observed = [own for own in parse_all(sources) if own.name in {*pack.concepts, *pack.mentions}]


class Rulings(NamedTuple):
    """How a topic, or one of its attributes, was decided in each note."""

    decider: Decider
    cases: Array  # for each note, the position of the case that held, or -1
    facts: Array  # the rows that met those cases, in order

    def is_default(self) -> Array:
        """Whether each note has the default label, which a case may give too."""
        return np.array([own == self.decider.rule.default for own in self.decider.labels]).take(self.cases)

    def outcomes(self) -> Array:
        """For each note, the position of its label in the decider's `labels`, which end in the default."""
        return self.cases % len(self.decider.labels)

    def rule_names(self) -> list[str]:
        """For each of the decider's `labels`, what the `rule` column calls its case."""
        positions = [*range(len(self.decider.cases)), None]
        return [case_name("documents", self.decider.name, case) for case in positions]


class TopicVerdicts(NamedTuple):
    """All that one topic concludes about the notes of a batch."""

    label: Rulings
    attributes: list[Rulings]
    observed: Array  # the rows that its episode rule reads
    datings: dict[int, Dating]  # by note, for those whose verdict has one


class Conclusions(NamedTuple):
    """What the two inferencers make of a batch."""

    table: MentionTable
    shown: Array  # the rows that a reader is shown, in order
    topics: list[TopicVerdicts]


def decide_documents(
    topics: list[TopicDecider], table: MentionTable, dates: bool = True
) -> list[TopicVerdicts]:
    """The verdicts of each topic, in the pack's order. With `dates`, the mentions are placed in time too."""
    count, decided = table.note_count, defaultdict[str, int](int)  # the notes with each verdict, as bits

    def find(query: Query, _: int) -> tuple[int, Array | None]:
        """The notes in which a condition holds, and the rows by which it does if it names mentions."""
        if query.name.startswith(NOTE_TYPE):
            return as_bits(table.has_type(query.name)), None
        if "." in query.name:  # an earlier verdict, such as ssi.positive
            return decided[query.name], None
        if not len(found := table.select(query)):
            return 0, None
        return as_bits(mask_of(table.note.take(found), count)), found

    def decide(decider: Decider) -> Rulings:
        cases, facts, left = np.full(count, -1), [], (1 << count) - 1
        for position, notes, found in list(first_cases(decider.cases, find, left)):
            cases[members(notes)], left = position, left & ~notes
            facts += [
                own[mask_of(members(met), count).take(table.note.take(own))]
                for met, own in found
                if own is not None
            ]
            decided[f"{decider.name}.{decider.labels[position]}"] |= notes
        decided[f"{decider.name}.{decider.rule.default}"] |= left
        if not facts:
            return Rulings(decider, cases, NOTHING)
        every = np.concatenate(facts)
        return Rulings(decider, cases, table.in_order(every.take(first_of_each(every))))

    verdicts = []
    for topic in topics:
        label, *attributes = map(decide, [topic, *topic.attributes])
        observed, datings = NOTHING, {}
        if topic.dater and dates:
            observed = np.concatenate([NOTHING, *map(table.select, topic.observed)])
            datings = _date(topic.dater, table, label, observed)
        verdicts.append(TopicVerdicts(label, attributes, observed, datings))
    return verdicts


def _date(dater: Dater, table: MentionTable, label: Rulings, observed: Array) -> dict[int, Dating]:
    """Date the evidence of the verdicts and what is observed, and give the dating of each note's verdict."""
    notes = table.note.take(label.facts)
    dated = label.facts[(ranks(notes) < _DATED_EVIDENCE) & ~label.is_default().take(notes)]
    due = np.concatenate([dated, observed[table.flags.take(observed) & NEGATED == 0]])
    dater.date(table, due[table.dating.take(due) == 0])
    of_notes = defaultdict(list)
    for note, dating in rows(table.note.take(dated), table.dating.take(dated)):
        of_notes[note].append(table.datings[dating])
    datings = {}
    for note, own in of_notes.items():
        onsets, days, fingerprints, *_ = zip(*own, strict=True)
        datings[note] = Dating(least(onsets), least(days), " ".join(sorted(set(fingerprints))))
    return datings


def verdicts_of(
    topics: list[TopicVerdicts], table: MentionTable, made: dict[int, Mention]
) -> Iterator[list[Verdict]]:
    """Each note's verdicts as objects. `made` has the mention of each row that they rest on."""

    def each_note(own: Rulings) -> Iterator[Ruling]:
        facts, labels = defaultdict(list), own.decider.labels
        for note, row in rows(table.note.take(own.facts), own.facts):
            facts[note].append(made[row])
        for note, case in enumerate(own.cases.tolist()):
            yield Ruling(labels[case], None if case < 0 else case, facts[note])

    by_topic = [
        {own.decider.name: each_note(own) for own in (topic.label, *topic.attributes)} for topic in topics
    ]
    for note in range(table.note_count):
        verdicts = []
        for topic, streams in zip(topics, by_topic, strict=True):
            rulings = {name: next(stream) for name, stream in streams.items()}
            attributes = {
                decider.name: decider.value(rulings[decider.name].label) for decider, _, _ in topic.attributes
            }
            name, dating = topic.label.decider.name, topic.datings.get(note, Dating())
            label, _, evidence = rulings[name]
            verdicts.append(Verdict(name, label or "", evidence, attributes, rulings, dating))
        yield verdicts

"""Writes what the rules concluded from notes as rows of the evidence table."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.evidence import EVIDENCE, NOTES_SOURCE, evidence_table
from chartsift.nlp.arrays import NOTHING, Array, any_of, first_of_each, integers, ranks, spread, where
from chartsift.nlp.documents import Conclusions, TopicVerdicts
from chartsift.nlp.mention_table import MentionTable
from chartsift.nlp.results import Dating, Details
from chartsift.rules.conditions import case_name
from chartsift.rules.loading import Pack
from chartsift.rules.references import BITS

Columns = dict[str, Any]


def texts(values: Iterable[str | None]) -> pa.Array:
    """An array of strings, even when there are none."""
    return pa.array(list(values), pa.string())


def mention_columns(table: MentionTable, mentions: Array) -> tuple[Array, list[Details], Array, Columns]:
    """What the mentions table and the evidence table share. A mention has a row for each of its codes.

    It gives each row's position among `mentions`, some details, which of those each row has, and columns.
    """
    used = any_of(own := table.details.take(mentions), len(table.said))
    said, own = [table.said[at] for at in where(used).tolist()], (used.cumsum() - 1).take(own)
    origin, more = np.arange(len(mentions)), integers([len(details.more_codes) for details in said])
    if more.any():
        origin, nth = spread(np.zeros_like(own), more.take(own) + 1)
        mentions, own = mentions.take(origin), own.take(origin)
        own = np.where(nth > 0, (more.cumsum() - more + len(said)).take(own) + nth - 1, own)
        said += [row for details in said for row in details.further_rows()]
    start, end, flags = (column.take(mentions) for column in (table.start, table.end, table.flags))
    base, names = table.sheet.starts.take(table.note.take(mentions)), texts(table.names.things)
    concepts, is_inferred = table.concept.take(mentions), table.supports.take(mentions) > 0
    rules = [pc.binary_join_element_wise(kind, names, ".") for kind in ("concepts", "mentions")]
    columns = {
        "start": start - base,
        "end": end - base,
        "text": pa.array(table.sheet.written(start, end), pa.string()),
        "concept": names.take(concepts),
        **{str(flag): flags & bit > 0 for flag, bit in BITS.items()},
        "rule": pa.concat_arrays(rules).take(concepts + len(names) * is_inferred),
        "inferred": is_inferred,
    }
    for position, name in enumerate(("value", "unit", "code")):
        columns[name] = pa.array([details[position] for details in said], EVIDENCE.field(name).type).take(own)
    return origin, said, own, columns


def evidence_rows(pack: Pack, concluded: Conclusions, notes: pa.Table) -> pa.Table:
    """Each note's telling verdicts, the mentions that episode rules read, and their grounds.

    `notes` has the id, the patient and the time of each note of the batch.
    """
    table, shown, topics = concluded
    telling = [_telling(table, topic) for topic in topics]
    hidden = [table.names[name] for name in pack.internal]
    is_listed = any_of(shown, len(table)) & ~any_of(integers(hidden), len(table.names)).take(table.concept)
    cited = [
        own.facts[is_telling.take(table.note.take(own.facts))]
        for topic, is_telling in zip(topics, telling, strict=True)
        for own in (topic.label, *topic.attributes)
    ]
    mentions = _with_grounds(
        table, np.concatenate([NOTHING, *cited, *(own.observed for own in topics)]), is_listed
    )
    origin, said, details, columns = mention_columns(table, mentions)
    told = [where(own) for own in telling]
    # A note's verdicts come first, and then its mentions.
    note = np.concatenate([*told, table.note.take(mentions.take(origin))])
    order, numbers = note.argsort(kind="stable"), np.empty(len(note), np.int32)
    numbers[order] = ranks(note.take(order))
    number_of = np.zeros(len(table), np.int32)
    number_of[mentions.take(origin)[::-1]] = numbers[len(note) - len(origin) :][::-1]  # a mention's first row

    def lists(owners: Array, grounds: Array, count: int) -> pa.Array:
        return pa.ListArray.from_arrays(owners.searchsorted(np.arange(count + 1)), number_of.take(grounds))

    parts = []
    for topic, own in zip(topics, told, strict=True):
        grounds = lists(own.searchsorted(table.note.take(topic.label.facts)), topic.label.facts, len(own))
        parts.append((len(own), _verdict_columns(topic, own) | {"grounds": grounds}))
    mentions = mentions.take(origin)
    attributes = [list(own.attributes.items()) for own in said]
    columns["attributes"] = pa.array(attributes, EVIDENCE.field("attributes").type).take(details)
    columns["grounds"] = lists(*_grounds(table, mentions, is_listed), len(mentions))
    columns["case"] = _case_names(pack, table, mentions)
    for name, values in zip(Dating._fields, zip(*table.datings, strict=True), strict=True):
        columns[name] = pa.array(values, EVIDENCE.field(name).type).take(table.dating.take(mentions))
    del columns["inferred"]
    columns = interleaved(
        [*parts, (len(mentions), columns)], {name: EVIDENCE.field(name).type for name in columns}, order
    )
    ids, patients, times = (
        notes[name].take(note.take(order)) for name in ("note_id", "patient_id", "note_time")
    )
    columns |= {
        "source": NOTES_SOURCE,
        "source_id": ids,
        "patient_id": patients,
        "time": times,
        "known_at": times,
    }
    return evidence_table(columns | {"number": numbers.take(order)}, len(order))


def interleaved(parts: list[tuple[int, Columns]], kinds: dict[str, pa.DataType], order: Array) -> Columns:
    """The rows of some parts, each given as its length and its columns, in this order.

    A column that a part lacks is null there. The parts are emptied on the way, which spares memory.
    """
    return {
        name: pa.chunked_array(
            [own.pop(name) if name in own else pa.nulls(length, kind) for length, own in parts], kind
        ).take(order)
        for name, kind in kinds.items()
    }


def _telling(table: MentionTable, topic: TopicVerdicts) -> Array:
    """Whether each note's verdict has evidence, or a label or an attribute other than the default."""
    is_telling = any_of(table.note.take(topic.label.facts), len(table.types))
    for own in (topic.label, *topic.attributes):
        is_telling |= ~own.is_default()
    return is_telling


def _verdict_columns(topic: TopicVerdicts, notes: Array) -> Columns:
    decider, cases = topic.label.decider, topic.label.cases.take(notes) % len(topic.label.decider.labels)
    positions = [*range(len(decider.cases)), None]
    labels = [
        [(own.decider.name, own.decider.labels[case]) for case in own.cases.take(notes).tolist()]
        for own in topic.attributes
    ]
    datings = [topic.datings.get(note, Dating()) for note in notes.tolist()]
    return {
        "concept": texts(f"{decider.name}.{label or ''}" for label in decider.labels).take(cases),
        **{str(flag): np.zeros(len(notes), bool) for flag in BITS},
        "attributes": [[own[at] for own in labels if own[at][1] is not None] for at in range(len(notes))],
        "rule": texts(case_name("documents", decider.name, case) for case in positions).take(cases),
        "case": texts(map(decider.rule.name_of, positions)).take(cases),
        "onset": [own.onset for own in datings],
        "postop_day": [own.postop_day for own in datings],
    }


def _case_names(pack: Pack, table: MentionTable, mentions: Array) -> pa.Array:
    firsts, names = np.zeros(len(table.names), np.int64), list[str | None]([None])
    for name, rule in pack.mentions.items():
        if name in table.names:
            firsts[table.names[name]] = len(names)
            names += [case.name for case in rule.cases]
    cases = table.case.take(mentions)
    return texts(names).take(np.where(cases < 0, 0, firsts.take(table.concept.take(mentions)) + cases))


def _with_grounds(table: MentionTable, mentions: Array, is_listed: Array) -> Array:
    """These rows, then their grounds, then the grounds of those, and so on. None comes twice."""
    found, is_found = [NOTHING], np.zeros(len(table), bool)
    while len(mentions := mentions[~is_found.take(mentions)]):
        found.append(mentions := mentions.take(first_of_each(mentions)))
        is_found[mentions] = True
        _, mentions = _grounds(table, mentions, is_listed)
    return np.concatenate(found)


def _grounds(table: MentionTable, mentions: Array, is_listed: Array) -> tuple[Array, Array]:
    """The rows that each came from, after its position. One that is not listed gives way to its own."""
    owners, grounds = table.support_of(mentions)
    while (is_hidden := ~is_listed.take(grounds)).any():
        counts, (_, further) = (
            np.where(is_hidden, table.supports.take(grounds), 1),
            table.support_of(grounds[is_hidden]),
        )
        owners, grounds = owners.repeat(counts), grounds.repeat(counts)
        grounds[is_hidden.repeat(counts)] = further
    distinct = first_of_each(owners * len(table) + grounds)
    return owners.take(distinct), grounds.take(distinct)

"""Writes what the rules concluded from notes as rows of the evidence table."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.evidence import EVIDENCE, NOTES_SOURCE, evidence_table
from chartsift.nlp.arrays import NOTHING, Array, first_of_each, integers, mask_of, ranks, spread, where
from chartsift.nlp.documents import Conclusions, TopicVerdicts
from chartsift.nlp.mention_table import MentionTable
from chartsift.nlp.results import Dating, Details
from chartsift.rules.loading import Pack
from chartsift.rules.references import BITS

Columns = dict[str, Any]


def texts(values: Iterable[str | None]) -> pa.Array:
    """An array of strings, even when there are none."""
    return pa.array(list(values), pa.string())


class MentionRows(NamedTuple):
    """What the mentions table and the evidence table share. A mention has a row there for each code."""

    mentions: Array  # for each row, its mention's row in the `MentionTable`
    details: Array  # for each row, the position of its details in `distinct_details`
    distinct_details: list[Details]
    columns: Columns


def mention_rows(table: MentionTable, mentions: Array) -> MentionRows:
    """The rows that these mentions have in results, in the same order."""
    is_used = mask_of(table.details.take(mentions), len(table.distinct_details))
    used = [table.distinct_details[at] for at in where(is_used).tolist()]
    details = (is_used.cumsum() - 1).take(table.details.take(mentions))
    if (more := integers([len(own.more_codes) for own in used])).any():
        owner, nth = spread(np.zeros_like(details), more.take(details) + 1)
        mentions, details = mentions.take(owner), details.take(owner)
        further = more.cumsum() - more + len(used)  # where the details of the further rows will start
        details = np.where(nth > 0, further.take(details) + nth - 1, details)
        used += [row for own in used for row in own.further_rows()]
    start, end, flags = (column.take(mentions) for column in (table.start, table.end, table.flags))
    base, names = table.sheet.starts.take(table.note.take(mentions)), texts(table.names.things)
    concepts, is_inferred = table.concept.take(mentions), table.supports.take(mentions) > 0
    rules = [pc.binary_join_element_wise(kind, names, ".") for kind in ("concepts", "mentions")]
    columns = {
        "start": start - base,
        "end": end - base,
        "text": table.sheet.written_column(start, end),
        "concept": names.take(concepts),
        **{str(flag): flags & bit > 0 for flag, bit in BITS.items()},
        "rule": pa.concat_arrays(rules).take(concepts + len(names) * is_inferred),
        "inferred": is_inferred,
    }
    for name in ("value", "unit", "code"):
        columns[name] = pa.array(map(attrgetter(name), used), EVIDENCE.field(name).type).take(details)
    return MentionRows(mentions, details, used, columns)


def evidence_rows(pack: Pack, concluded: Conclusions, notes: pa.Table) -> pa.Table:
    """Each note's telling verdicts, the mentions that episode rules read, and their grounds.

    `notes` has the id, the patient and the time of each note of the batch.
    """
    table, shown, topics = concluded
    telling = [_telling(table, topic) for topic in topics]
    hidden = [table.names[name] for name in pack.internal]
    is_listed = mask_of(shown, len(table)) & ~mask_of(integers(hidden), len(table.names)).take(table.concept)
    cited = [
        own.facts[is_telling.take(table.note.take(own.facts))]
        for topic, is_telling in zip(topics, telling, strict=True)
        for own in (topic.label, *topic.attributes)
    ]
    mentions = _with_grounds(
        table, np.concatenate([NOTHING, *cited, *(own.observed for own in topics)]), is_listed
    )
    mentions, details, distinct_details, columns = mention_rows(table, mentions)
    told = [where(own) for own in telling]
    # A note's verdicts come first, and then its mentions.
    note = np.concatenate([*told, table.note.take(mentions)])
    order, numbers = note.argsort(kind="stable"), np.empty(len(note), np.int32)
    numbers[order] = ranks(note.take(order))
    number_of = np.zeros(len(table), np.int32)
    number_of[mentions[::-1]] = numbers[len(note) - len(mentions) :][::-1]  # a mention's first row

    def lists(owners: Array, grounds: Array, count: int) -> pa.Array:
        """For each of so many rows, the numbers of its grounds. `owners` says in order whose each is."""
        return pa.ListArray.from_arrays(owners.searchsorted(np.arange(count + 1)), number_of.take(grounds))

    parts = []
    for topic, own in zip(topics, told, strict=True):
        grounds = lists(own.searchsorted(table.note.take(topic.label.facts)), topic.label.facts, len(own))
        parts.append((len(own), _verdict_columns(topic, own) | {"grounds": grounds}))
    attributes = [list(own.attributes.items()) for own in distinct_details]
    columns["attributes"] = pa.array(attributes, EVIDENCE.field("attributes").type).take(details)
    columns["grounds"] = lists(*_grounds(table, mentions, is_listed), len(mentions))
    columns["case"] = _case_names(pack, table, mentions)
    for name in Dating._fields:
        values = pa.array(map(attrgetter(name), table.datings), EVIDENCE.field(name).type)
        columns[name] = values.take(table.dating.take(mentions))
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
    is_telling = mask_of(table.note.take(topic.label.facts), table.note_count)
    for own in (topic.label, *topic.attributes):
        is_telling |= ~own.is_default()
    return is_telling


def _verdict_columns(topic: TopicVerdicts, notes: Array) -> Columns:
    """The rows of a topic's verdicts on these notes, without their grounds."""
    decider, cases = topic.label.decider, topic.label.outcomes().take(notes)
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
        "rule": texts(topic.label.rule_names()).take(cases),
        "case": texts(map(decider.rule.name_of, positions)).take(cases),
        "onset": [own.onset for own in datings],
        "postop_day": [own.postop_day for own in datings],
    }


def _case_names(pack: Pack, table: MentionTable, mentions: Array) -> pa.Array:
    """The name of the case by which each mention was concluded, or null."""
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
    """Pair these mentions with those that they came from: a position in `mentions`, and a row.

    A ground that is not listed in results, such as an internal step, gives way to its own grounds.
    """
    owners, grounds = table.support_of(mentions)
    while (is_hidden := ~is_listed.take(grounds)).any():
        counts = np.where(is_hidden, table.supports.take(grounds), 1)
        _, further = table.support_of(grounds[is_hidden])
        owners, grounds = owners.repeat(counts), grounds.repeat(counts)
        grounds[is_hidden.repeat(counts)] = further
    distinct = first_of_each(owners * len(table) + grounds)
    return owners.take(distinct), grounds.take(distinct)

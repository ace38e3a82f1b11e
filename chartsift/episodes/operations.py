"""Reads a run's operations, and labels them from its evidence in bounded memory."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.episodes.oversight import PASSAGES, UNATTRIBUTED, Oversight
from chartsift.episodes.templates import learn_templates
from chartsift.episodes.verdicts import Judged, decide_episodes
from chartsift.errors import ChartsiftError
from chartsift.evidence import EVIDENCE
from chartsift.rules.loading import Pack, PerPack
from chartsift.tables import OPERATIONS, ReadOptions, Zones, match_ids, read_table
from chartsift.tables.layout import PROCEDURE_DETAILS, or_as_usual

EPISODE_ORDER = ["topic", "patient_id", "operation_time", "operation_id"]
_EVIDENCE_AT_ONCE = 400_000  # rows, which one pass over the evidence brings into memory
_EVIDENCE_A_SHARE = 50_000  # rows, which are decided together

# Calls a function with each of so many tuples of arguments, perhaps on several cores, and keeps their order.
Caller = Callable[[Callable[..., Any], Iterable[tuple[Any, ...]], int], Iterator[Any]]


def read_operations(
    pack: Pack, source: Any, options: ReadOptions, zones: Zones, query: str | None = None
) -> pd.DataFrame:
    """Read the table of operations that the pack is to label.

    `options` are those of the notes, whose sheet and query cannot be the operations' too.
    """
    if not pack.episodes:
        raise ChartsiftError(f'the pack "{pack.name}" has no episodes rule, so it cannot label operations')
    return read_table(source, OPERATIONS, options_of_operations(options, query), zones)


def options_of_operations(options: ReadOptions, query: str | None = None) -> ReadOptions:
    """How to read the operations, given how the notes are read."""
    own = [column.name for column in (*OPERATIONS.columns, *PROCEDURE_DETAILS.columns)]
    columns = {ours: theirs for ours, theirs in options.columns.items() if ours in own}
    if "patient_id" in columns:  # the other name may be the notes' alone
        columns["patient_id"] = or_as_usual(columns["patient_id"])
    return options.model_copy(update={"columns": columns, "query": query, "sheet": None})


class Labelled(NamedTuple):
    """What a run learned about its operations."""

    episodes: pd.DataFrame
    operations: pd.DataFrame | None  # with any leading zeros that the notes show the patients' ids to have
    without_notes: set[str]  # the ids of the operations whose patient has no note at all
    passages: pa.Table = PASSAGES.empty_table()
    unattributed: pa.Table = UNATTRIBUTED.empty_table()
    templates: tuple[str, ...] = ()  # the passages that were learned to be templates

    def only(self, ids: Collection[str]) -> "Labelled":
        """The result with only these operations and their episodes."""
        assert self.operations is not None
        episodes, operations = (
            table[table["operation_id"].isin(ids)].reset_index(drop=True)
            for table in (self.episodes, self.operations)
        )
        return self._replace(
            episodes=episodes, operations=operations, without_notes=self.without_notes.intersection(ids)
        )


def label_operations(
    pack: Pack,
    evidence: Callable[[], Iterable[pa.Table]],
    operations: pd.DataFrame | None,
    write: Callable[[pa.Table], None],
    events: pa.Table,
    caller: Caller,
) -> Labelled:
    """Label the operations, and `write` all the evidence with the operation that each row counts for.

    Where there are operations, `evidence` must hold the notes' `note_records` too. A share of the patients
    is decided at a time, so it is asked for its tables several times. `events` are further rows, whose
    patients are spelled as in `operations`.
    """
    if operations is None:
        for table in evidence():
            write(table)
        return Labelled(no_episodes(pack), None, set())
    patients, size = set[str](), 0
    for table in evidence():
        patients.update(table["patient_id"].unique().to_pylist())
        size += len(table)
    operations, events = align_patients(operations, patients, events)
    templates = learn_templates(pack, chain(evidence(), [events]), as_in_notes(operations))
    oversight = Oversight(pack, templates)
    everyone = sorted({*patients, *operations["in_notes"]})
    size, tables = size + len(events), []
    for judged in decide_shares(
        pack, lambda: chain(evidence(), [events]), size, everyone, operations, templates["passage"], caller
    ):
        oversight.add(judged.evidence)
        tables.append(judged.episodes)
        write(judged.evidence)
    episodes = pd.concat(tables).sort_values(EPISODE_ORDER, ignore_index=True)
    in_notes = operations.pop("in_notes")
    without_notes = set(operations.loc[~in_notes.isin(patients), "operation_id"])
    lists = oversight.passages(), oversight.unattributed()
    return Labelled(episodes, operations, without_notes, *lists, tuple(templates["passage"]))


def decide_shares(
    pack: Pack,
    evidence: Callable[[], Iterable[pa.Table]],
    size: int,
    patients: list[str],
    operations: pd.DataFrame,
    templates: Collection[str],
    caller: Caller,
) -> Iterator[Judged]:
    """Decide these patients' operations, a share at a time. They have about `size` rows of evidence."""
    passes = size // _EVIDENCE_AT_ONCE + 1
    shares = size // passes // _EVIDENCE_A_SHARE + 1
    in_notes = pa.array(operations["in_notes"], pa.string())

    def rows_of(table: pa.Table, ids: pa.Array) -> pa.Table:
        return table.filter(pc.is_in(table["patient_id"], ids))

    def shares_of(held: pa.Array) -> Iterator[tuple[pa.Table, pd.DataFrame]]:
        pa.default_memory_pool().release_unused()  # or Arrow would keep what each step before has freed
        rows = pa.concat_tables(rows_of(part, held) for part in evidence())
        for own in (held[share::shares] for share in range(shares)):
            yield rows_of(rows, own).combine_chunks(), operations[pc.is_in(in_notes, own).to_numpy(False)]

    calls = (
        own for first in range(passes) for own in shares_of(pa.array(patients[first::passes], pa.string()))
    )
    return caller(partial(decide_share, pack, templates=list(templates)), calls, passes * shares)


def align_patients(
    operations: pd.DataFrame, patients: Iterable[str], events: pa.Table | None = None
) -> tuple[pd.DataFrame, pa.Table]:
    """The operations and the events, with their patients matched to the notes' `patients`.

    The operations regain any leading zeros that their ids lost, and get `in_notes`, the id that the notes
    use. The events take that id.
    """
    ids = operations["patient_id"]
    spellings = match_ids(ids.tolist(), patients)
    in_notes = ids.map(lambda patient: spellings.get(patient, patient)).astype(ids.dtype)
    events = EVIDENCE.empty_table() if events is None else events
    if spellings:
        respelled = [spellings.get(patient, patient) for patient in events["patient_id"].to_pylist()]
        events = events.set_column(0, "patient_id", pa.array(respelled, pa.string()))
    padded = ids.where(ids.str.len() >= in_notes.str.len(), in_notes)
    return operations.assign(patient_id=padded, in_notes=in_notes), events


def as_in_notes(operations: pd.DataFrame) -> pd.DataFrame:
    """Operations that `align_patients` gave, with their patients' ids spelled as the evidence spells them."""
    return operations.assign(patient_id=operations["in_notes"])


def decide_share(
    pack: Pack, evidence: pa.Table, operations: pd.DataFrame, templates: Collection[str]
) -> Judged:
    """Decide some patients' operations, as `align_patients` gave them, from all the evidence on them."""
    judged = decide_episodes(pack, evidence, as_in_notes(operations), templates)
    spellings = dict(zip(operations["in_notes"], operations["patient_id"], strict=True))
    patients = judged.episodes["patient_id"]
    judged.episodes["patient_id"] = patients.map(spellings).astype(patients.dtype)
    return judged


def no_episodes(pack: Pack) -> pd.DataFrame:
    """The columns of the episodes table, without rows."""
    return _empty_episodes(pack).copy()


@PerPack  # making it takes longer than a short run
def _empty_episodes(pack: Pack) -> pd.DataFrame:
    names = {"patient_id": pa.string(), "operation_id": pa.string(), "operation_time": pa.timestamp("us")}
    operations = pa.schema(names).empty_table().to_pandas()
    if pack.episodes:
        return decide_episodes(pack, EVIDENCE.empty_table(), operations).episodes
    return operations.assign(topic=operations["patient_id"], label=operations["patient_id"])

"""The rows of the evidence table as objects, for deciding one patient at a time."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


@dataclass(slots=True, eq=False)
class Fact:
    """One row of the evidence table. The fields are its columns, but for those with a comment."""

    row: int  # its position in the table
    source_id: str
    time: datetime
    known_at: datetime
    concept: str
    onset: datetime | None
    postop_day: int | None
    names: frozenset[str]  # what it answers to in a condition: ssi.positive, depth.deep
    fingerprints: list[str]  # of the sentences that it rests on


def facts_by_patient(evidence: pa.Table, concepts: set[str]) -> dict[str, list[Fact]]:
    """Each patient's rows that have one of these concepts and a time, in order of time."""
    wanted = pc.and_(
        pc.is_in(evidence["concept"], pa.array(concepts, pa.string())), evidence["time"].is_valid()
    )
    chosen = evidence.append_column("row", pa.array(np.arange(len(evidence)))).filter(wanted)
    chosen = chosen.sort_by([(name, "ascending") for name in ("time", "source_id", "number")])
    dated = evidence.filter(evidence["fingerprint"].is_valid())
    fingerprints = {
        (note, number): own for note, number, own in _rows(dated, "source_id", "number", "fingerprint")
    }
    facts = defaultdict(list)
    own = "row", "source_id", "time", "known_at", "concept", "onset", "postop_day"
    for patient, attributes, grounds, *fields in _rows(chosen, "patient_id", "attributes", "grounds", *own):
        fact = Fact(*fields, frozenset(), [])  # type: ignore[call-arg]
        fact.names = frozenset([fact.concept, *(f"{name}.{value}" for name, value in attributes or ())])
        sentences = (fingerprints.get((fact.source_id, number)) for number in grounds or ())
        fact.fingerprints = list(filter(None, sentences))
        facts[patient].append(fact)
    return dict(facts)


def _rows(table: pa.Table, *names: str) -> Any:
    # NumPy makes datetimes many times faster than Arrow does.
    columns = [
        own.to_numpy().tolist() if pa.types.is_timestamp(own.type) else own.to_pylist()
        for own in table.select(names).columns
    ]
    return zip(*columns, strict=True)

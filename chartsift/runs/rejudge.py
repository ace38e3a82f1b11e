"""Judges again the patients whom an update touched, and lists the verdicts that changed."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.episodes.operations import EPISODE_ORDER, align_patients, as_in_notes, decide_shares
from chartsift.episodes.oversight import PASSAGE_COLUMNS, UNATTRIBUTED, Oversight
from chartsift.episodes.procedures import detail_columns
from chartsift.episodes.templates import TEMPLATE_COLUMNS, learn_templates
from chartsift.evidence import EVIDENCE, NOTES_SOURCE, note_records, with_columns
from chartsift.rules.loading import Pack
from chartsift.runs.folder import Run
from chartsift.runs.kept_inputs import REPORTED
from chartsift.runs.ledger import LEDGER, OPERATIONS, TEMPLATES
from chartsift.runs.revision import Revision
from chartsift.runs.workers import call_in_order
from chartsift.tables.frames import as_arrow
from chartsift.tables.ids import is_among
from chartsift.tables.readers import to_frame

CHANGES = pa.schema(
    {"update": pa.int64(), "update_time": pa.timestamp("us"), "operation_id": pa.string()}
    | {"patient_id": pa.string(), "operation_time": pa.timestamp("us"), "topic": pa.string()}
    | {"previous_label": pa.string(), "label": pa.string(), "changed": pa.string()}
)
_JUDGED = dict.fromkeys(("template", "copied", "operation_id", "topic", "findings", "criteria"))
_EVENT_KEY = ["patient_id", "source_id", "number", "concept", "negated", "code"]
_EVIDENCE_A_PIECE = 100_000  # rows


class Rejudged(NamedTuple):
    episodes: pa.Table
    operations: pd.DataFrame  # those that are reported, with their patients' ids as in `episodes`
    without_notes: int
    templates: list[str]
    patients: int  # how many were judged


@dataclass
class Rejudging:
    """What an update knows once it has read the notes."""

    pack: Pack
    earlier: Run | None  # None if all the notes were read
    ledger: pa.Table  # of all the notes, old and new
    replaced: pa.Array  # the ids of the notes whose earlier rows go
    found: Callable[[], Iterator[pa.Table]]  # the evidence of the notes that were read
    touched: set[str]  # the patients of the notes that came and went

    def write(
        self, operations: pd.DataFrame, events: pa.Table, revision: Revision, jobs: int | None
    ) -> Rejudged:
        """Revise the tables `evidence`, `passages` and `unattributed`."""
        patients = self.ledger["patient_id"].unique()
        operations, events = align_patients(operations, patients.to_pylist(), events)
        rows = chain(self._earlier_rows(TEMPLATE_COLUMNS), self.found(), _records(self.ledger), [events])
        templates = learn_templates(self.pack, rows, as_in_notes(operations))
        if self.earlier:
            touched = self.touched | _of_changed_operations(self.earlier, operations)
            touched |= _of_changed_evidence(self.earlier, events, templates["passage"])
        else:
            touched = {*patients.to_pylist(), *operations["in_notes"]}
        ids = pa.array(sorted(touched), pa.string())
        theirs = self.ledger.filter(pc.is_in(self.ledger["patient_id"], ids))

        def evidence() -> Iterator[pa.Table]:
            earlier = (_as_read(table) for table in self._earlier_rows(None, ids))
            return chain(earlier, self.found(), _records(theirs), [events])

        oversight, episodes = Oversight(self.pack, templates), []
        revision.start("evidence", EVIDENCE, "patient_id", ids)
        size = _evidence_size(self.earlier, self.found, len(theirs), len(self.ledger)) + len(events)
        for judged in decide_shares(
            self.pack,
            evidence,
            size,
            ids.to_pylist(),
            operations,
            templates["passage"],
            partial(call_in_order, jobs),
        ):
            oversight.add(judged.evidence)
            revision.add("evidence", judged.evidence)
            episodes.append(as_arrow(judged.episodes))
        revision.finish("evidence")
        unattributed = UNATTRIBUTED.empty_table()
        if self.earlier:
            for table in self.earlier.scan("evidence", PASSAGE_COLUMNS):
                oversight.add_passages(_without(table, "patient_id", ids))
            unattributed = _without(self.earlier.arrow_table("unattributed"), "patient_id", ids)
            redone = operations["operation_id"][is_among(operations["in_notes"], ids)]
            stay = _without(
                self.earlier.arrow_table("episodes"), "operation_id", pa.array(redone, pa.string())
            )
            episodes.append(stay.cast(episodes[0].schema))  # versions of pandas differ in their type of text
        revision.replace("passages", oversight.passages())
        revision.replace("unattributed", oversight.unattributed(unattributed))
        left_out = pa.array(operations["operation_id"][~operations[REPORTED]], pa.string())
        table = _without(pa.concat_tables(episodes), "operation_id", left_out)
        reported = operations[operations[REPORTED]]
        return Rejudged(
            table.sort_by([(name, "ascending") for name in EPISODE_ORDER]),
            reported.drop(columns=["in_notes", REPORTED]).reset_index(drop=True),
            int((~is_among(reported["in_notes"], patients)).sum()),
            templates["passage"].tolist(),
            len(touched),
        )

    def _earlier_rows(
        self, columns: list[str] | None, patients: pa.Array | None = None
    ) -> Iterator[pa.Table]:
        """The rows of the notes that stay, each once, though it is stored once for each of its operations."""
        needed = columns and list(dict.fromkeys([*columns, "source", "source_id", "number"]))
        for table in self.earlier.scan("evidence", needed) if self.earlier else ():
            ids, numbers = table["source_id"], table["number"]
            is_first = np.ones(len(table), bool)
            if len(table) > 1:
                is_other = pc.or_(pc.not_equal(ids[1:], ids[:-1]), pc.not_equal(numbers[1:], numbers[:-1]))
                is_other = pc.or_(is_other, pc.not_equal(table["source"][1:], table["source"][:-1]))
                is_first[1:] = is_other.fill_null(True).to_numpy()
            stays = pc.and_not(pc.equal(table["source"], NOTES_SOURCE), pc.is_in(ids, self.replaced))
            if patients is not None:
                stays = pc.and_(stays, pc.is_in(table["patient_id"], patients))
            yield table.filter(pc.and_(stays, pa.array(is_first)))


def _evidence_size(
    earlier: Run | None, found: Callable[[], Iterator[pa.Table]], notes: int, all_notes: int
) -> int:
    """About how many rows of evidence the patients have who have these `notes` among `all_notes`."""
    stored = earlier.manifest.counts["evidence"] if earlier else 0
    return notes + stored * notes // max(all_notes, 1) + sum(map(len, found()))


def _records(ledger: pa.Table) -> Iterator[pa.Table]:
    for start in range(0, max(len(ledger), 1), _EVIDENCE_A_PIECE):
        yield note_records(ledger.slice(start, _EVIDENCE_A_PIECE))


def _as_read(evidence: pa.Table) -> pa.Table:
    """Stored rows as the engine gave them, before they were judged."""
    return with_columns(evidence, **_JUDGED)


def _without(table: pa.Table, key: str, values: pa.Array) -> pa.Table:
    return table.filter(pc.invert(pc.is_in(table[key], values.cast(table[key].type))))


def _of_changed_operations(earlier: Run, operations: pd.DataFrame) -> set[str]:
    """The patients of the operations that are new, or differ in anything that a verdict rests on."""
    patients = earlier.arrow_table(LEDGER, ["patient_id"])["patient_id"].unique().to_pylist()
    before, _ = align_patients(to_frame(earlier.arrow_table(OPERATIONS)), patients)
    names = ["in_notes", "patient_id", "operation_id", "operation_time", "procedure", "known_by", REPORTED]
    sides = []
    for table in (before, operations):
        details = {theirs: f"detail {ours}" for ours, theirs in detail_columns(table).items()}
        sides.append(table.filter([*names, *details]).rename(columns=details))
    return set(pd.concat(sides).drop_duplicates(keep=False)["in_notes"])


def _of_changed_evidence(earlier: Run, events: pa.Table, templates: Collection[str]) -> set[str]:
    """The patients whose events changed, or who have a passage that became a template or ceased to be one."""
    before = earlier.arrow_table(TEMPLATES)["passage"].to_pylist()
    patients = set()
    if passages := set(before).symmetric_difference(templates):
        patients.update(
            earlier.arrow_table("evidence", ["patient_id"], passage=passages)[0].unique().to_pylist()
        )
    if len(events) or earlier.manifest.tables:
        stored = earlier.arrow_table("evidence", _EVENT_KEY, source=earlier.manifest.tables)
        sides = [rows.select(_EVENT_KEY).to_pandas().drop_duplicates() for rows in (stored, events)]
        patients.update(pd.concat(sides).drop_duplicates(keep=False)["patient_id"])
    return patients


def changed_verdicts(pack: Pack, before: pa.Table, after: pa.Table, update: int) -> pa.Table:
    """A row for each verdict that is new or gone, or has another label, attribute or onset."""
    attributes = [name for rule in pack.episodes.values() for name in rule.attributes]
    names = dict.fromkeys(["patient_id", "label", *attributes, "onset"])
    names = {name: None for name in names if name in before.column_names and name in after.column_names}
    key = ["topic", "operation_id"]
    old, new = (to_frame(own.select([*key, "operation_time", *names])) for own in (before, after))
    both = new.merge(old, "outer", key, suffixes=("", " before"), indicator="side")
    changed = pd.Series("", both.index)
    for name in names:
        now, then = both[name].astype(object), both[f"{name} before"].astype(object)
        differs = now.where(now.notna(), None).to_numpy() != then.where(then.notna(), None).to_numpy()
        changed[differs] += f"{name}; "
    changed = changed.str.removesuffix("; ").mask(both["side"] == "left_only", "new")
    both = both.assign(
        update=update,
        update_time=datetime.now().replace(microsecond=0),
        patient_id=both["patient_id"].fillna(both["patient_id before"]),
        operation_time=both["operation_time"].fillna(both["operation_time before"]),
        previous_label=both["label before"],
        changed=changed.mask(both["side"] == "right_only", "gone"),
    )
    rows = both[both["changed"] != ""].sort_values(EPISODE_ORDER)
    return as_arrow(rows[CHANGES.names]).cast(CHANGES)

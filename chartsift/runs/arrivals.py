"""Sorts the notes that an update is given into those to read, those that the run has, and the faulty."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.errors import ChartsiftError
from chartsift.runs.folder import Run
from chartsift.runs.intake import (
    ERRORS,
    NO_TEXT,
    NoteBatch,
    note_batches,
    pack_table,
    unpack_table,
    with_repeats,
)
from chartsift.runs.latest_notes import latest_notes
from chartsift.runs.ledger import LEDGER, SourceVersions, digests, has_ids, places_in
from chartsift.tables import Layout, ReadOptions, Zones
from chartsift.tables.chunks import as_mask, quoted
from chartsift.tables.origin import name_of
from chartsift.tables.readers import missing
from chartsift.tables.values import is_blank

_REUSED = '"note_id": {} is that of another note, with another patient and time'
_REPEATED = '"note_id": {} is a duplicate of an earlier row\'s'


class Arrivals:
    """One pass over the source. Notes to read wait in `spool`, as a later file may still replace them."""

    def __init__(
        self,
        source: Any,
        layout: Layout,
        options: ReadOptions,
        zones: Zones,
        size: int,
        ledger: pa.Table,
        spool: Path,
        read_all: bool,
    ) -> None:
        """With `read_all`, a note is read even if the `ledger` has it as it is."""
        self._spooled: list[Path] = []
        self.counts: Counter[str] = Counter()  # what the reader counted
        known = np.sort(ledger["digest"].filter(pc.invert(ledger["failed"])).to_numpy())
        listing, waiting, place = [], [], 0
        for batch in note_batches(source, with_repeats(layout), options, zones, size):
            rows, own = batch.rows, digests(batch.rows)
            is_known = places_in(known, own) >= 0
            rows = rows.append_column("place", [np.arange(place, place + len(rows))])
            place += len(rows)
            listed = rows.drop_columns(["text", "note_type"]).append_column("digest", [own])
            # Taken, since a slice would hold on to all that it was cut from.
            listing.append(listed.append_column("is_known", [is_known]).take(np.arange(len(rows))))
            waiting.append(rows.filter(~is_known | read_all))
            self.counts.update(+batch.counts)
            if sum(part.nbytes for part in waiting) >= size:
                self._spool(waiting, spool)
        self._spool([rows[:0], *waiting], spool)
        self.versions = SourceVersions(source, options)
        table = pa.concat_tables(listing)
        rows, before = table.to_pandas(), ledger.take(pc.index_in(table["note_id"], ledger["note_id"]))
        is_outdated = as_mask(pc.less(self.versions.of(table["note_id"]), before["version"]))
        is_chosen = _choose(rows, before.to_pandas(), is_outdated)
        is_sound = (rows["error"].isna() | (rows["error"] == NO_TEXT)).to_numpy()
        is_same = is_chosen & is_sound & rows["is_known"].to_numpy()
        was_there = as_mask(before["digest"].is_valid())
        self._to_read = is_chosen & is_sound & (~is_same | read_all)
        is_replacing = is_chosen & ~is_same & was_there
        is_numbered = (rows["note_id"] == (rows["place"] + 1).astype(str)).all()
        if is_numbered and (was_there & ~is_same).any() and not has_ids(source, options):
            raise ChartsiftError(
                f'{name_of(source)}: no column "note_id", so its notes cannot be told from those that the '
                "run has; if it has another name, add --column note_id=NAME"
            )
        self.replaced: pa.Array = table["note_id"].filter(is_replacing).combine_chunks()
        self.unchanged: pa.Array = table["note_id"].filter(is_same).combine_chunks()
        self.chosen: pa.Array = table["note_id"].filter(is_chosen).combine_chunks()
        self.files: pa.Array = table["file"].unique()
        self.new = int((self._to_read & ~was_there).sum())
        # Those of the notes to read come with their batches.
        faulty = rows[rows["error"].notna() & ~self._to_read]
        self.errors = pa.Table.from_pandas(faulty[ERRORS.names], ERRORS, False).replace_schema_metadata()

    def _spool(self, waiting: list[pa.Table], spool: Path) -> None:
        self._spooled.append(spool / str(len(self._spooled)))
        self._spooled[-1].write_bytes(pack_table(pa.concat_tables(waiting).combine_chunks(), "lz4"))
        waiting.clear()

    def batches(self) -> Iterator[NoteBatch]:
        """At least one batch, of the notes that are new or changed."""
        for number, path in enumerate(self._spooled, 1):
            rows = unpack_table(path.read_bytes())
            path.unlink()
            rows = rows.filter(self._to_read[rows["place"].to_numpy()]).drop_columns("place")
            yield NoteBatch(rows, number / len(self._spooled))


def _choose(rows: pd.DataFrame, before: pd.DataFrame, is_outdated: np.ndarray) -> np.ndarray:
    """True for the row that stands for each id: the first in the last file that has it.

    `before` has what the run knows of each row's id. The `error` of `rows` is set for ids that are used
    twice, and cleared for earlier versions.
    """
    has_id = rows["note_id"].notna()
    ids = pd.Series(rows["note_id"].factorize()[0])
    names, was_there = ["patient_id", "note_time"], before["digest"].notna()
    first = rows[names].groupby(ids).transform("first")
    # A note may be moved to another patient or another day. With both changed, it is another note.
    is_reused = has_id.copy()
    for name in names:
        known = before[name].where(was_there, first[name])
        is_reused &= rows[name].notna() & known.notna() & (rows[name] != known)
    competing = has_id & ~is_reused & ~is_outdated
    files = pd.Series(rows["file"].factorize()[0]).where(competing)
    is_latest = competing & (files == files.groupby(ids).transform("max"))
    is_chosen = is_latest & ~ids.where(is_latest).duplicated()
    errors = rows["error"].astype(object).mask(has_id & ~is_latest, None)
    for where, cause in ((is_reused, _REUSED), (is_latest & ~is_chosen, _REPEATED)):
        errors[where] = [cause.format(quoted(own)) for own in rows["note_id"][where]]
    rows["error"] = errors
    return is_chosen.to_numpy()


def batches_again(run: Run, left_out: pa.Array, layout: Layout, size: int) -> Iterator[NoteBatch]:
    """A run's own notes as batches, to be read with other rules."""
    ledger, row = run.arrow_table(LEDGER, ["note_id", "digest"]), 1
    wanted = ledger["digest"].filter(pc.invert(pc.is_in(ledger["note_id"], left_out)))
    for table in latest_notes(run, wanted.to_numpy()):
        step = max(size * len(table) // max(table.nbytes, 1), 1)
        for start in range(0, len(table), step):
            rows = table.take(np.arange(start, min(start + step, len(table))))
            error = pa.nulls(len(rows), pa.string())
            for column in (own.name for own in layout.columns if own.filled):
                error = pc.coalesce(error, pc.if_else(is_blank(rows[column]), missing(column), None))
            rows = rows.append_column("file", pa.repeat(str(run.folder), len(rows)))
            rows = rows.append_column("row", [np.arange(row, row := row + len(rows))])
            yield NoteBatch(rows.append_column("error", error))

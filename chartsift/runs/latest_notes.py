"""Finds the text of each note of a run that was updated: in the run's own copies, or in its sources."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from chartsift.errors import ChartsiftError
from chartsift.runs.intake import note_batches, with_repeats
from chartsift.runs.ledger import TEXTS, digests, places_in
from chartsift.tables import NOTES, ReadOptions, Zones
from chartsift.tables.chunks import BLOCK_SIZE
from chartsift.wording import counted

if TYPE_CHECKING:
    from chartsift.runs.folder import Run


class NotesGoneError(ChartsiftError):
    """Some notes are no longer where the run read them. It is raised after all the others were given."""


def latest_notes(
    run: "Run", wanted: np.ndarray, moved_to: tuple[Any, ReadOptions] | None = None
) -> Iterator[pa.Table]:
    """The notes with the `wanted` digests. No other version of a note will do, as the offsets would not fit.

    `moved_to` is a further source, with its options.
    """
    wanted = np.sort(wanted)
    found, problems = np.zeros(len(wanted), bool), []

    def new_among(notes: pa.Table) -> pa.Table:
        places, rows = np.unique(places_in(wanted, digests(notes)), return_index=True)
        is_new = places >= 0
        is_new[is_new] = ~found[places[is_new]]
        found[places[is_new]] = True
        return notes.take(np.sort(rows[is_new]))

    def search(source: Any, options: ReadOptions) -> Iterator[pa.Table]:
        for batch in note_batches(
            source, with_repeats(NOTES), options, Zones(run.manifest.date_orders), BLOCK_SIZE
        ):
            yield new_among(batch.notes)

    if TEXTS in run.manifest.kept:
        yield from map(new_among, run.scan(TEXTS))
    if moved_to:
        yield from search(*moved_to)
    for source in run.sources:
        if found.all():
            return
        try:
            yield from search(source.address, source.options)
            problems.append(f"{source.address}: has been changed or written over since the run read it")
        except ChartsiftError as error:
            problems.append(str(error))
    if not found.all():
        raise NotesGoneError(
            *problems,
            f"{run.folder}: the text of {counted(int((~found).sum()), 'note')} is gone from there, but their "
            "results stay. If you have these notes elsewhere, give them to the run once more with --update.",
        )

"""Cues that reach beyond their sentence: the signs of a leaflet, and the retraction of a note."""

import re
from collections.abc import Iterator

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, among, changes, merged, rows, where, within
from chartsift.nlp.batch import Batch
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.cues import NO_CUES, Cues, placed

_GAP = 500  # characters; signs that are further apart belong to different passages
_LEAST_SIGNS = 2  # sentences with a cue that sets a flag
_LEAST_SENTENCES = 3  # with such a cue, or with one that only carries a passage on
_ENDS_LINE = re.compile(r"[\n\r\t]|  ")

_Covered = tuple[Array, Array, Array]  # the positions of signs, and the start and end of what each covers


def find_passages(scanner: Scanner, batch: Batch) -> tuple[Cues, Array, Array]:
    """The cues whose scope is a passage or the note, each with the start and end of a text that it covers."""
    sheet, table = batch.sheet, scanner.cue_table
    signs = placed(scanner, batch, scanner.passage_words.find(batch.tokens))
    if not len(signs.rule):
        return NO_CUES, NOTHING, NOTHING
    note, in_note = sheet.note_at(signs.start), table.in_note.take(signs.rule)
    counts = np.bincount(note[~in_note], minlength=len(sheet.starts))
    if not (is_due := in_note | (counts.take(note) >= _LEAST_SIGNS)).any():
        return NO_CUES, NOTHING, NOTHING
    signs, notes = signs.only(is_due), merged(note[is_due])
    sentences = batch.stretches(
        within(batch.sentence_starts, sheet.starts.take(notes), sheet.ends.take(notes))[1]
    )
    edges = placed(scanner, batch, scanner.passage_edges.find(batch.tokens, sentences))
    covered = [*_passages(scanner, batch, signs, edges), *_rests(scanner, batch, signs, edges)]
    sign, low, high = map(np.concatenate, zip(*covered, strict=True))
    order = np.lexsort((sign, table.in_note.take(signs.rule.take(sign))))
    return signs.take(sign.take(order)), low.take(order), high.take(order)


def _rests(scanner: Scanner, batch: Batch, signs: Cues, edges: Cues) -> Iterator[_Covered]:
    """A cue whose scope is the note runs to its edge, to a terminator, or to the next cue of its rule."""
    sheet, table = batch.sheet, scanner.cue_table
    for rule in merged(signs.rule[table.in_note.take(signs.rule)]).tolist():
        start, end, *_ = signs.take(own := where(signs.rule == rule))
        stops = edges.start[(table.in_note & table.ends[:, rule]).take(edges.rule)]
        # The start of a note counts as lying before a cue that opens it.
        stops = merged(sheet.starts - 1, sheet.ends, stops, start)
        low = np.maximum(stops.take(stops.searchsorted(start) - 1), sheet.starts.take(sheet.note_at(start)))
        high = stops.take(stops.searchsorted(end))
        yield own, low if table.backward[rule] else start, high if table.forward[rule] else end


def _passages(scanner: Scanner, batch: Batch, signs: Cues, edges: Cues) -> Iterator[_Covered]:
    """Each sign of a passage covers the text up to the next. No sentence with a terminator is covered."""
    table, starts = scanner.cue_table, batch.sentence_starts
    edges = edges.only(~table.in_note.take(edges.rule))
    # The rules whose signs set the same flags, and so make passages together.
    kinds: dict[int, list[int]] = {}
    for rule in merged(signs.rule[~table.in_note.take(signs.rule)]).tolist():
        kinds.setdefault(scanner.cues[rule].acts, []).append(rule)
    for _, rules in sorted(kinds.items()):
        stops = np.append(edges.sentence[table.ends[edges.rule, rules[0]]], len(starts))
        own = where(among(np.array(rules), signs.rule))
        signed = signs.sentence.take(own)
        marked = merged(signed, edges.sentence[~table.stops.take(edges.rule)])
        marked = marked[~among(stops, marked)]
        is_sign, low, note = (
            among(signed, marked),
            starts.take(marked),
            batch.sheet.note_at(starts.take(marked)),
        )
        opens_run = changes(note)
        opens_run[1:] |= low[1:] - starts.take(marked[:-1] + 1) > _GAP
        run = opens_run.cumsum()
        is_passage = (np.bincount(run) >= _LEAST_SENTENCES) & (np.bincount(run, is_sign) >= _LEAST_SIGNS)
        # A marked sentence is under the last sign, unless a terminator has come since.
        stop = stops.take(stops.searchsorted(marked))
        opens = opens_run | changes(stop)
        latest = np.maximum.accumulate(np.arange(len(marked)) * (is_sign | opens))
        covers = is_passage.take(run) & is_sign.take(latest)
        high, lasts = np.roll(low, -1), where(covers & np.roll(opens, -1))
        places = rows(marked.take(lasts), stop.take(lasts), batch.sheet.ends.take(note.take(lasts)))
        high[lasts] = [_last_end(batch, *place) for place in places]
        yield own.take(signed.searchsorted(marked.take(latest[covers]))), low[covers], high[covers]


def _last_end(batch: Batch, sentence: int, stop: int, note_end: int) -> int:
    """A passage's last sign covers the rest of its line, unless a terminator stands there."""
    plain, starts, end = batch.sheet.plain, batch.sentence_starts.data, sentence + 1
    limit = min(starts[end] + _GAP, note_end)
    while starts[end] < limit and not _ENDS_LINE.search(plain, starts[end] - 2, starts[end]):
        if end == stop:
            return starts[sentence + 1]
        end += 1
    return starts[end]

"""Cues that reach beyond their sentence: the signs of a leaflet, and the retraction of a note."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from chartsift.nlp.arrays import holder, integers, rows, spread, where
from chartsift.nlp.batch import Batch
from chartsift.nlp.compiled_pack import FIRST_CUE, Scanner
from chartsift.nlp.cues import Found, placed
from chartsift.nlp.matching.hits import Hits
from chartsift.nlp.modifiers import Modifiers

_GAP = 500  # characters; signs that are further apart belong to different passages
_LEAST_SIGNS = 2  # sentences with a cue that sets a flag
_LEAST_SENTENCES = 3  # with such a cue, or with one that only carries a passage on
_ENDS_LINE = re.compile(r"[\n\r\t]|  ")

_Stretch = tuple[Found, int, int]  # a cue, and the start and end of the text that it covers


def apply_passages(scanner: Scanner, batch: Batch) -> None:
    """Flag the mentions that lie in the reach of a cue whose scope is a passage or the note."""
    signs = _found(scanner, batch, scanner.passage_words.find(batch.tokens))
    if not signs:
        return
    mentions, starts = batch.mentions, batch.mentions.start.data
    notes: dict[int, list[Found]] = {}
    for sign, note in zip(signs, batch.sheet.note_at(integers([s[0] for s in signs])).tolist(), strict=True):
        notes.setdefault(note, []).append(sign)
    notes = {
        note: own
        for note, own in notes.items()
        if len(own) >= _LEAST_SIGNS or any(cue.scope == "note" for _, _, cue, _ in own)
    }
    if not notes:
        return
    chosen = integers(list(notes))
    bounds = batch.sheet.starts.take(chosen), batch.sheet.ends.take(chosen)
    firsts, lasts = (batch.sentence_starts.searchsorted(edge) for edge in bounds)
    sentences = batch.stretches(spread(firsts, lasts - firsts)[1])
    others = _found(scanner, batch, scanner.passage_edges.find(batch.tokens, sentences))
    added = []
    other_starts = [other[0] for other in others]
    for own, (first, last) in zip(notes.values(), rows(*bounds), strict=True):
        edges = others[bisect_left(other_starts, first) : bisect_left(other_starts, last)]
        for (start, end, cue, _), low, high in [
            *_passages(batch, own, edges),
            *_rest(own, edges, first, last),
        ]:
            modifier = (scanner.cues.index(cue), start, end, low, high, cue.sets, cue.clears)
            for mention in range(bisect_left(starts, low), bisect_left(starts, high)):
                if cue.is_general or cue.applies_to(mentions.names[mentions.concept[mention]]):
                    mentions.flags[mention] = (mentions.flags[mention] | cue.sets) & ~cue.clears
                    added.append((mention, *modifier))
    mentions.modifiers = mentions.modifiers.plus(
        Modifiers(scanner.modifying, integers(added).reshape(-1, 8).T)
    )


def _found(scanner: Scanner, batch: Batch, hits: Hits) -> list[Found]:
    if not len(hits.key):
        return []
    hits = placed(scanner, batch, hits)
    return [
        (start, end, scanner.cues[key - FIRST_CUE], sentence)
        for start, end, key, sentence in rows(*hits[:3], holder(batch.sentence_starts, hits.start))
    ]


def _rest(signs: list[Found], edges: list[Found], first: int, last: int) -> Iterator[_Stretch]:
    """A cue whose scope is the note runs to its edge, to a terminator, or to the next cue of its rule."""
    for cue in dict.fromkeys(cue for _, _, cue, _ in signs if cue.scope == "note"):
        own = [sign for sign in signs if sign[2] is cue]
        stops = [start for start, _, edge, _ in edges if edge.scope == "note" and edge.stops & cue.acts]
        stops = sorted([first, last, *stops, *(sign[0] for sign in own)])
        for sign in own:
            start, end = sign[:2]
            low = stops[max(bisect_left(stops, start) - 1, 0)] if cue.backward else start
            yield sign, low, stops[bisect_left(stops, end)] if cue.forward else end


def _passages(batch: Batch, signs: list[Found], edges: list[Found]) -> Iterator[_Stretch]:
    """Each sign of a passage covers the text up to the next. No sentence with a terminator is covered."""
    starts = batch.sentence_starts.data
    signs = [sign for sign in signs if sign[2].scope == "passage"]
    for flags in dict.fromkeys(cue.acts for _, _, cue, _ in signs):
        stops = sorted({at for _, _, cue, at in edges if cue.scope == "passage" and cue.stops & flags})
        marks = {edge[3]: edge for edge in edges if edge[2].scope == "passage" and not edge[2].stops}
        marks |= {sign[3]: sign for sign in reversed(signs) if sign[2].acts == flags}
        sentences = integers(sorted(marks.keys() - stops))
        gaps = batch.sentence_starts.take(sentences[1:]) - batch.sentence_starts.take(sentences[:-1] + 1)
        for run in np.split(sentences, where(gaps > _GAP) + 1):
            marked = run.tolist()
            if len(marked) < _LEAST_SENTENCES or sum(bool(marks[at][2].acts) for at in marked) < _LEAST_SIGNS:
                continue
            sign = None
            for sentence, following in pairwise([*marked, len(starts)]):
                sign = marks[sentence] if marks[sentence][2].acts else sign
                if sign is None:
                    continue
                later = bisect_right(stops, sentence)
                stop = stops[later] if later < len(stops) else len(starts)
                if following < stop:
                    yield sign, starts[sentence], starts[following]
                else:
                    yield sign, starts[sentence], starts[_last_end(batch, sentence, stop)]
                    sign = None


def _last_end(batch: Batch, sentence: int, stop: int) -> int:
    """A passage's last sign covers the rest of its line, unless a terminator stands there."""
    plain, starts, end = batch.sheet.plain, batch.sentence_starts.data, sentence + 1
    limit = min(
        starts[end] + _GAP, batch.sheet.ends.item(batch.sheet.note_at(integers([starts[sentence]]))[0])
    )
    while starts[end] < limit and not _ENDS_LINE.search(plain, starts[end] - 2, starts[end]):
        if end == stop:
            return sentence + 1
        end += 1
    return end

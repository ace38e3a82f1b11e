"""Finds the cues of the sentences that need them, and settles which of them act."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import numpy as np

from chartsift.nlp.arrays import Array, holder, rows, where
from chartsift.nlp.batch import Batch
from chartsift.nlp.compiled_pack import DATE, FIRST_CUE, CompiledCue, Scanner
from chartsift.nlp.dates import dates_around
from chartsift.nlp.layout.checklists import marks_an_item
from chartsift.nlp.layout.vocabulary import only_bullet
from chartsift.nlp.matching.folding import EMPTY_BOX, TICKED_BOX
from chartsift.nlp.matching.hits import NO_HITS, Hits, longest_per_rule
from chartsift.nlp.scopes import Scopes

Found = tuple[int, int, CompiledCue, int]  # a cue in the text: its start, its end, its rule and its sentence

_AT_START = re.compile(r"(?:[,;:(/]|  )\s*\Z")
_AT_END = re.compile(rf"\s*(?:[,;.!()|{EMPTY_BOX}{TICKED_BOX}]|\[(?!\*\*)|-\s|\Z)")
_SENTENCE_END = re.compile(r"[.\s]*")


def find_cues(scanner: Scanner, batch: Batch, sentences: Array) -> tuple[list[Found], Hits]:
    """In order, the cues of these sentences that set or clear a flag; and the dates that only end scopes."""
    hits, stopping = scanner.cue_words.find(batch.tokens, batch.stretches(sentences)), NO_HITS
    if len(anchors := hits.start[hits.key == DATE]):
        dates = Hits.of(list(_date_hits(scanner, batch, np.sort(anchors))))
        only_stops = scanner.only_stops.take(dates.key - FIRST_CUE)
        hits, stopping = hits.only(hits.key != DATE).plus(dates.only(~only_stops)), dates.only(only_stops)
    return [cue for cue in _unhidden(scanner, batch, placed(scanner, batch, hits)) if cue[2].acts], stopping


def find_scopes(scanner: Scanner, batch: Batch, sentences: Array, cues: list[Found], dates: Hits) -> Scopes:
    """What tells how far the cues reach in these sentences."""
    hits = scanner.scope_words.find(batch.tokens, batch.stretches(sentences))
    is_grammar = (hits.key >= 0) & (hits.key < FIRST_CUE)
    stopping = rows(*placed(scanner, batch, hits.only(~is_grammar).plus(dates))[:3])
    terminators = [cue[:3] for cue in cues if cue[2].stops]
    terminators += [(start, end, scanner.cues[key - FIRST_CUE]) for start, end, key in stopping]
    return Scopes(batch.sheet.plain, terminators, hits.only(is_grammar).in_order())


def _date_hits(scanner: Scanner, batch: Batch, anchors: Array) -> Iterator[tuple[int, int, int, int]]:
    sentences = batch.stretches(holder(batch.sentence_starts, anchors))
    times = [batch.times[note] for note in batch.sheet.note_at(anchors).tolist()]
    for date in dates_around(batch.sheet.plain, rows(anchors, *sentences), times):
        if date.least is None or date.most is None:
            continue
        for key in scanner.date_cues:
            cue = scanner.cues[key]
            is_old = cue.older_than is not None and date.least > cue.older_than
            if is_old or (cue.newer_than is not None and date.most <= cue.newer_than):
                yield date.start, date.end, FIRST_CUE + key, date.start


def placed(scanner: Scanner, batch: Batch, hits: Hits) -> Hits:
    """The longest of each rule, of those that are at the edge of a phrase where their rule asks for it."""
    if not len(hits.key):
        return hits
    if len(asked := where((hits.key >= 0) & scanner.needs_edge.take(hits.key - FIRST_CUE, mode="clip"))):
        start, end, key, _ = hits.take(asked)
        places = rows(key, start, end, *batch.stretches(holder(batch.sentence_starts, start)))
        stays = np.ones(len(hits.key), bool)
        stays[asked] = [
            _at_edge(batch.sheet.plain, scanner.cues[key - FIRST_CUE].at, *place) for key, *place in places
        ]
        hits = hits.only(stays)
    return longest_per_rule(hits)


def _at_edge(
    plain: str, edge: str | None, start: int, end: int, sentence_start: int, sentence_end: int
) -> bool:
    if edge == "item":
        return marks_an_item(plain, start, end)
    if edge == "end":
        return _AT_END.match(plain, end, sentence_end) is not None
    opens = start - sentence_start < 8 and only_bullet(plain[sentence_start:start])
    if edge == "both":
        return opens and _SENTENCE_END.fullmatch(plain, end, sentence_end) is not None
    return opens or _AT_START.search(plain, max(start - 6, sentence_start), start) is not None


def _unhidden(scanner: Scanner, batch: Batch, hits: Hits) -> list[Found]:
    """A longer cue, pseudo cues included, hides those inside it."""
    found = []
    outer_start = outer_end = -1
    for start, end, key, sentence in rows(*hits[:3], holder(batch.sentence_starts, hits.start)):
        cue = scanner.cues[key - FIRST_CUE]
        if cue.outside_sections and batch.sections.names[bisect_right(batch.sections.start.data, start) - 1]:
            continue
        if not cue.acts and _ends_in_mention(batch, start, end):
            continue
        if end > outer_end or (start == outer_start and end == outer_end):
            if cue.forward or cue.backward:
                outer_start, outer_end = start, end
            found.append((start, end, cue, sentence))
    return found


def _ends_in_mention(batch: Batch, start: int, end: int) -> bool:
    """As "no change" does in "no change in vision", which is then no pseudo cue."""
    starts = batch.mentions.start.data
    inside = batch.mentions.end[bisect_right(starts, start) : bisect_left(starts, end)]
    return any(mention_end >= end for mention_end in inside.tolist())

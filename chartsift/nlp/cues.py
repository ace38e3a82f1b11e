"""Finds the cues of the sentences that need them, and settles which of them act."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import numpy as np

from chartsift.nlp.arrays import Array, holder, rows, where
from chartsift.nlp.batch import Batch
from chartsift.nlp.dates import dates_around
from chartsift.nlp.layout import only_bullet
from chartsift.nlp.matching.hits import NO_HITS, Hits, longest_per_rule
from chartsift.nlp.scanning import DATE, FIRST_CUE, Cue, Scanner
from chartsift.nlp.scopes import Scopes

Found = tuple[int, int, Cue, int]  # a cue in the text: its start, its end, its rule and its sentence

_AT_START = re.compile(r"(?:[,;:(/]|  )\s*\Z")
_AT_END = re.compile(r"\s*(?:[,;.!()|\[\x01\x02]|-\s|\Z)")
_SENTENCE_END = re.compile(r"[.\s]*")


def find_cues(
    scanner: Scanner, batch: Batch, sentences: Array, leads: Array
) -> tuple[list[Found], dict[int, list[int]], Scopes]:
    """In order, the cues of these sentences that set or clear a flag; the items of each of these lead-ins
    that has one; and what tells their scopes."""
    starts = batch.sentence_starts
    hits = scanner.cue_words.find(batch.tokens, batch.stretches(sentences))
    sentence, key = holder(starts, hits.start), np.maximum(hits.key, ~hits.key)
    fits, is_minor = hits.end <= starts.take(sentence + 1), scanner.is_minor.take(key)
    cues = hits.only(fits & ~is_minor & (key != DATE))
    if len(anchors := hits.start[key == DATE]):
        cues = cues.plus(Hits.of(list(_date_hits(scanner, batch, np.sort(anchors)))))
    found = _unhidden(scanner, batch, _placed(scanner, batch, cues))
    if not (acting := [cue for cue in found if cue[2].acts]):
        return [], {}, Scopes("", [], NO_HITS)

    # Terminators and the words of lists are everywhere, and only matter where a scope runs.
    has_scope = np.zeros(len(starts), bool)
    has_scope[[cue[3] for cue in acting]] = True
    lists = {lead: list(batch.lead_ins.items(lead)) for lead in set(leads[has_scope.take(leads)].tolist())}
    has_scope[[item for items in lists.values() for item in items]] = True
    is_minor &= fits & has_scope.take(sentence)
    grammar = hits.only(is_minor & (key < DATE)).in_order()
    stopping = _placed(scanner, batch, hits.only(is_minor & (key > DATE)))
    terminators = [cue[:3] for cue in found if cue[2].stops]
    terminators += [(start, end, scanner.cues[key - FIRST_CUE]) for start, end, key in rows(*stopping[:3])]
    return acting, lists, Scopes(batch.sheet.plain, terminators, grammar)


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


def _placed(scanner: Scanner, batch: Batch, hits: Hits) -> Hits:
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

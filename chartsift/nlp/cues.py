"""Finds the cues of the sentences that need them, and settles which of them act."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from chartsift.nlp.arrays import Array, holder, rows, where, within
from chartsift.nlp.batch import Batch
from chartsift.nlp.compiled_pack import AT_BOTH, AT_END, AT_ITEM, AT_START, DATE, FIRST_CUE, Scanner
from chartsift.nlp.dates import dates_around
from chartsift.nlp.layout.checklists import marks_an_item
from chartsift.nlp.layout.vocabulary import only_bullet
from chartsift.nlp.matching.folding import EMPTY_BOX, TICKED_BOX
from chartsift.nlp.matching.hits import NO_HITS, Hits, longest_per_rule

_PHRASE_START = re.compile(r"(?:[,;:(/]|  )\s*\Z")
_PHRASE_END = re.compile(rf"\s*(?:[,;.!()|{EMPTY_BOX}{TICKED_BOX}]|\[(?!\*\*)|-\s|\Z)")
_SENTENCE_END = re.compile(r"[.\s]*")
_LONGEST_BULLET = 7  # characters


class Cues(NamedTuple):
    """Cues in the text, in order. `rule` is a position among the scanner's cues."""

    start: Array
    end: Array
    rule: Array
    sentence: Array

    def take(self, chosen: Array) -> "Cues":
        """The cues at these positions."""
        return Cues(*[column.take(chosen) for column in self])

    def only(self, mask: Array) -> "Cues":
        """The cues for which the mask is true."""
        return self if len(chosen := where(mask)) == len(mask) else self.take(chosen)


NO_CUES = Cues(*NO_HITS)


def find_cues(scanner: Scanner, batch: Batch, sentences: Array) -> tuple[Cues, Hits]:
    """The cues of these sentences that set or clear a flag; and the dates that only end scopes."""
    table = scanner.cue_table
    hits, stopping = scanner.cue_words.find(batch.tokens, batch.stretches(sentences)), NO_HITS
    if len(anchors := hits.start[hits.key == DATE]):
        dates = Hits.of(list(_date_hits(scanner, batch, np.sort(anchors))))
        only_stops = (table.stops & ~table.acts).take(dates.key - FIRST_CUE)
        hits, stopping = hits.only(hits.key != DATE).plus(dates.only(~only_stops)), dates.only(only_stops)
    cues = placed(scanner, batch, hits)
    return _acting(scanner, batch, cues) if len(cues.rule) else cues, stopping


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


def placed(scanner: Scanner, batch: Batch, hits: Hits) -> Cues:
    """The longest hits of each rule, of those at the edge of a phrase where their rule asks for that."""
    if not len(hits.key):
        return NO_CUES
    edges = scanner.cue_table.edge.take(hits.key - FIRST_CUE, mode="clip") * (hits.key >= 0)
    if len(asked := where(edges)):
        stays, edges = edges == 0, edges.take(asked)
        start, end = hits.start.take(asked), hits.end.take(asked)
        first, last = batch.stretches(holder(batch.sentence_starts, start))
        passing = batch.sheet.passing
        fitting = [
            passing(_opens_phrase, edges == AT_START, first, start),
            passing(_PHRASE_END.match, edges == AT_END, end, last),
            passing(_fills_sentence, edges == AT_BOTH, first, start, end, last),
            passing(marks_an_item, edges == AT_ITEM, start, end),
        ]
        stays[asked.take(np.concatenate(fitting))] = True
        hits = hits.only(stays)
    start, end, key, _ = longest_per_rule(hits)
    return Cues(start, end, key - FIRST_CUE, holder(batch.sentence_starts, start))


def _opens_sentence(plain: str, first: int, start: int) -> bool:
    return start == first or (start - first <= _LONGEST_BULLET and only_bullet(plain[first:start]))


def _opens_phrase(plain: str, first: int, start: int) -> object:
    return _opens_sentence(plain, first, start) or _PHRASE_START.search(plain, max(start - 6, first), start)


def _fills_sentence(plain: str, first: int, start: int, end: int, last: int) -> object:
    return _opens_sentence(plain, first, start) and _SENTENCE_END.fullmatch(plain, end, last)


def _acting(scanner: Scanner, batch: Batch, cues: Cues) -> Cues:
    """The cues that act. A longer cue, pseudo cues included, hides those inside it."""
    table, mentions = scanner.cue_table, batch.mentions
    acts, hides = table.acts.take(cues.rule), table.directed.take(cues.rule)
    if len(asked := where(table.outside_sections.take(cues.rule))):
        sections = holder(batch.sections.start, cues.start.take(asked)).tolist()
        barred = asked[[bool(batch.sections.names[section]) for section in sections]]
        acts[barred] = hides[barred] = False
    if len(pseudo := where(hides & ~acts)):
        # One that ends within a mention hides nothing, as "no change" in "no change in vision".
        ends = cues.end.take(pseudo)
        own, mention = within(mentions.start, cues.start.take(pseudo) + 1, ends)
        hides[pseudo.take(own[mentions.end.take(mention) >= ends.take(own)])] = False
    extent = (cues.end << 32) - cues.start  # is greater for a cue that ends later, or else starts sooner
    return cues.only(acts & (extent >= np.maximum.accumulate(extent * hides)))

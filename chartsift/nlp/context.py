"""Stage 4, ConText: flags each mention from the cues of its sentence, its list's lead-in and its section."""

import sys
from bisect import bisect_left, bisect_right
from typing import Any

import numpy as np

from chartsift.nlp.arrays import Array, among, changes, holder, integers, merged, where
from chartsift.nlp.batch import Batch
from chartsift.nlp.compiled_pack import CompiledCue, Scanner
from chartsift.nlp.cues import Found, find_cues, find_scopes
from chartsift.nlp.layout.vocabulary import BULLET
from chartsift.nlp.modifiers import Modifiers
from chartsift.nlp.passages import apply_passages
from chartsift.nlp.scopes import Scopes


def apply_context(scanner: Scanner, batch: Batch) -> None:
    """Set the section, flags and modifiers of the mentions, and the attributes that `with` gives them."""
    apply_cues(scanner, batch)
    scanner.constants.apply(batch)


def apply_cues(scanner: Scanner, batch: Batch) -> None:
    """Set the section, flags and modifiers of the mentions."""
    mentions = batch.mentions
    apply_sections(scanner, batch)
    if not len(mentions.start):
        return
    apply_passages(scanner, batch)
    sentences = mentions.sentence[changes(mentions.sentence)]
    leads = batch.lead_ins.before(sentences)
    cues, dates = find_cues(scanner, batch, merged(sentences, leads) if len(leads) else sentences)
    if not cues:
        return
    cued = {sentence for _, _, _, sentence in cues}
    lists = {lead: batch.lead_ins.items(lead) for lead in leads.tolist() if lead in cued}
    in_scope = integers(sorted(cued.union(*lists.values())))
    targets = _Targets(batch, find_scopes(scanner, batch, in_scope, cues, dates))
    targets.reach_back(cues)
    targets.reach_forward(cues)
    targets.hand_down(cues, lists)
    if mentions.names is not scanner.concept_names:
        targets.reach_within(cues, batch.sheet.plain, scanner.worded_concepts)
    keys = {cue: key for key, cue in enumerate(scanner.cues)}
    added = integers([(at, keys[cue], *rest) for at, cue, *rest in targets.added]).reshape(-1, 8).T
    modifiers = mentions.modifiers.plus(Modifiers(scanner.modifying, added))
    mentions.flags, mentions.modifiers = modifiers.settled(mentions.flags)


def apply_sections(scanner: Scanner, batch: Batch) -> None:
    """Set the section of each mention, and give it the flags that the section sets."""
    (starts, heading_ends, names), mentions = batch.sections, batch.mentions
    mentions.section = holder(starts, mentions.start)
    if len(names) == 1:
        return
    is_new = changes(mentions.section)
    named, own = [names[section] or "" for section in mentions.section[is_new].tolist()], is_new.cumsum() - 1
    flags = integers([scanner.section_flags.get(name, 0) for name in named]).take(own)
    if not len(flagged := where(flags > 0)):
        return
    mentions.flags |= flags
    section, sets = mentions.section.take(flagged), flags.take(flagged)
    rule = integers([scanner.section_keys.get(name, 0) for name in named]).take(own.take(flagged))
    start, end = starts.take(section), starts.take(section + 1)
    added = np.array([flagged, rule, start, heading_ends.take(section), start, end, sets, 0 * sets])
    earlier = mentions.modifiers
    mentions.modifiers = Modifiers(scanner.modifying, added)
    if len(earlier):  # a mention that comes from elsewhere may have its heading already
        is_heading = np.array([kind == "sections" for kind, _ in earlier.rules]).take(earlier.rule)
        is_repeat = is_heading & among((flagged << 32) + start, (earlier.mention << 32) + earlier.start)
        mentions.modifiers = mentions.modifiers.plus(earlier.take(where(~is_repeat)))


class _Targets:
    """Gives mentions the cues that reach them: their heads from the front, or their ends from behind.

    The next cue of the same rule takes over from the last, which keeps the work linear.
    """

    def __init__(self, batch: Batch, scopes: Scopes) -> None:
        self._mentions, self._scopes, self._edges = batch.mentions, scopes, batch.sentence_starts.data
        self._sentences, self._concepts = batch.mentions.sentence.data, batch.mentions.concept.data
        self._plain = batch.sheet.plain
        self.added: list[Any] = []
        self._by_head, self._heads = _ordered(batch.mentions.head)

    def reach_back(self, cues: list[Found]) -> None:
        floors: dict[CompiledCue, int] = {}
        by_end, ends = list[int](), list[int]()
        for start, end, cue, sentence in cues:
            if cue.backward:
                by_end, ends = (by_end, ends) if ends else _ordered(self._mentions.end)
                floor, floors[cue] = max(floors.get(cue, 0), self._edges[sentence]), start
                if (last := bisect_right(ends, start)) and ends[last - 1] > floor:
                    low = self._scopes.backward(cue, start, floor)
                    self._modify(
                        by_end[bisect_right(ends, low) : last], sentence, cue, start, end, low, start
                    )
            if cue.inside or not (cue.forward or cue.backward):
                self._modify(self._ahead(start, end), sentence, cue, start, end, start, end)

    def reach_forward(self, cues: list[Found]) -> None:
        ceilings: dict[CompiledCue, int] = {}
        heads, edges = self._heads, self._edges
        for start, end, cue, sentence in reversed(cues):
            if cue.forward:
                ceiling = edges[sentence + 1]
                if cue in ceilings and ceilings[cue] < ceiling:
                    ceiling = ceilings[cue]
                ceilings[cue] = end
                first = last = bisect_left(heads, end)
                if heads[first] < ceiling:
                    high = self._scopes.forward(cue, end, ceiling)
                    while heads[last] < high:
                        last += 1
                    self._modify(self._by_head[first:last], sentence, cue, start, end, end, high)

    def hand_down(self, cues: list[Found], lists: dict[int, dict[int, int]]) -> None:
        """A cue whose scope runs to the end of a lead-in runs on into its items, and into theirs."""
        last = {(lead, cue): (start, end) for start, end, cue, lead in cues if lead in lists and cue.forward}
        edges, scopes = self._edges, self._scopes
        for (lead, cue), (start, end) in last.items():
            reached = {lead} if scopes.forward(cue, end, edges[lead + 1]) == edges[lead + 1] else set()
            for item, parent in lists[lead].items():
                if parent not in reached:
                    continue
                # A tick chooses an item, and leaves it under its lead-in.
                low = bullet.end() if (bullet := BULLET.match(self._plain, edges[item])) else edges[item]
                high = scopes.until_terminator(cue, low, edges[item + 1])
                if high == edges[item + 1]:
                    reached.add(item)
                self._modify(self._ahead(low, high), item, cue, start, end, low, high)

    def reach_within(self, cues: list[Found], plain: str, own_concepts: set[str]) -> None:
        """A span that another tool found may take in its cue, as "no erythema" and "abscess ruled out" do.

        The cue must open or close the span, as "hernia without obstruction" is still a hernia.
        """
        mentions = self._mentions
        starts, ends = mentions.start.data, mentions.end.data
        by_end, ordered_ends = _ordered(mentions.end)
        for start, end, cue, sentence in cues:
            within = []
            if cue.forward and plain[end] != "-":  # a prefix is part of the name, as in "non-Hodgkin"
                within += [target for target in self._ahead(start, end) if ends[target] > end]
            if cue.backward and cue.reach != 1:  # and so is the last word of "heart rate"
                closed = by_end[bisect_right(ordered_ends, start) : bisect_right(ordered_ends, end + 1)]
                within += [target for target in closed if starts[target] < start]
            for target in within:
                if mentions.names[self._concepts[target]] not in own_concepts:
                    self._modify([target], sentence, cue, start, end, starts[target], ends[target])

    def _ahead(self, start: int, end: int) -> list[int]:
        return self._by_head[bisect_left(self._heads, start) : bisect_left(self._heads, end)]

    def _modify(self, targets: list[int], sentence: int, cue: CompiledCue, *places: int) -> None:
        if targets:
            names = self._mentions.names
            for target in targets:
                if self._sentences[target] == sentence and (
                    cue.is_general or cue.applies_to(names[self._concepts[target]])
                ):
                    self.added.append((target, cue, *places, cue.sets, cue.clears))


def _ordered(offsets: Array) -> tuple[list[int], list[int]]:
    """Their positions in order, and the offsets in order, with one more beyond any text."""
    order = offsets.argsort(kind="stable")
    return order.tolist(), [*offsets.take(order).tolist(), sys.maxsize]

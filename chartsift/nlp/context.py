"""Stage 4, ConText: flags each mention from the cues of its sentence, its list's lead-in and its section."""

import numpy as np

from chartsift.nlp.arrays import NOTHING, Array, among, changes, holder, integers, merged, where, within
from chartsift.nlp.batch import Batch
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.cues import Cues, find_cues
from chartsift.nlp.layout.vocabulary import BULLET
from chartsift.nlp.matching.hits import Hits
from chartsift.nlp.modifiers import Modifiers
from chartsift.nlp.passages import find_passages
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
    signs, lows, highs = batch.kept("passages", lambda: find_passages(scanner, batch))
    if len(lows):
        sign, mention = within(mentions.start, lows, highs)
        added = _modifiers(scanner, batch, mention, signs.take(sign), lows.take(sign), highs.take(sign))
        np.bitwise_or.at(mentions.flags, added.mention, added.sets)  # before any cue, as a section's are
        mentions.modifiers = mentions.modifiers.plus(added)
    sentences, items = batch.lead_ins.around(mentions.sentence[changes(mentions.sentence)])
    cues, dates = find_cues(scanner, batch, sentences)
    if len(cues.rule):
        reached = _Reaches(scanner, batch, cues).find(items, dates)
        mentions.modifiers = mentions.modifiers.plus(_modifiers(scanner, batch, *reached))
    if len(cues.rule) or len(lows):
        mentions.flags, mentions.modifiers = mentions.modifiers.settled(mentions.flags)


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


def _modifiers(
    scanner: Scanner, batch: Batch, mention: Array, cues: Cues, low: Array, high: Array
) -> Modifiers:
    """For pairs of a mention and a cue with its scope, a row if the cue applies to the mention's concept."""
    table, rule = scanner.cue_table, cues.rule
    sets, clears = table.sets.take(rule), table.clears.take(rule)
    columns = np.array([mention, rule, cues.start, cues.end, low, high, sets, clears])
    if len(asked := where(table.is_choosy.take(rule))):
        pairs = zip(rule.take(asked).tolist(), batch.mentions.named(mention.take(asked)), strict=True)
        skipped = asked[[not scanner.cues[own].applies_to(name) for own, name in pairs]]
        columns = np.delete(columns, skipped, axis=1)
    return Modifiers(scanner.modifying, columns)


class _Reaches:
    """Pairs cues with the mentions that they reach: by their heads from the front, by their ends from behind.

    A cue is given by its position. Each pair has a rank, which puts the modifiers of a mention in order.
    """

    def __init__(self, scanner: Scanner, batch: Batch, cues: Cues) -> None:
        self._scanner, self._batch, self._cues = scanner, batch, cues
        self._heads, self._tails = _ordered(batch.mentions.head), _ordered(batch.mentions.end - 1)
        self._pairs = [np.empty((6, 0), np.int64)]  # rank, cue, sentence, the scope's two ends, and mention
        # The next cue of the same rule in a sentence takes over from the last, which keeps the work linear.
        self._by_rule = by_rule = cues.rule.argsort(kind="stable")
        self._is_first = changes(((cues.rule << 32) + cues.sentence).take(by_rule))
        self._floor, self._ceiling = batch.stretches(cues.sentence)
        if len(repeats := where(~self._is_first)):
            earlier, later = by_rule.take(repeats - 1), by_rule.take(repeats)
            self._floor[later], self._ceiling[earlier] = cues.start.take(earlier), cues.end.take(later)

    def find(self, items: Array, dates: Hits) -> tuple[Array, Cues, Array, Array]:
        """The mention, the cue and the scope of each pair. `items` are the sentences that matter in lists."""
        cues, mentions = self._cues, self._batch.mentions
        self._reach_out(items, dates)
        if len(cue := where(self._scanner.cue_table.covers_itself.take(cues.rule))):
            start, end, _, sentence = cues.take(cue)
            self._add(self._heads, cue, cue, sentence, start, end)
        if mentions.names is not self._scanner.concept_names:
            self._reach_within()
        pairs = np.concatenate(self._pairs, axis=1)
        pairs = pairs.compress(mentions.sentence.take(pairs[-1]) == pairs[2], axis=1)
        _, cue, _, low, high, mention = pairs.take(pairs[0].argsort(kind="stable"), axis=1)
        return mention, cues.take(cue), low, high

    def _reach_out(self, items: Array, dates: Hits) -> None:
        """A scope is worked out only for a cue with a mention on its side, or with items under it."""
        batch, cues, table = self._batch, self._cues, self._scanner.cue_table
        heads, tails, is_forward = self._heads[0], self._tails[0], table.forward.take(cues.rule)
        ahead = is_forward & (heads.searchsorted(cues.end) < heads.searchsorted(self._ceiling))
        back = tails.searchsorted(self._floor) < tails.searchsorted(cues.start)
        back &= table.backward.take(cues.rule)
        first = last = NOTHING  # of each rule's cues in a lead-in
        if len(items):
            is_last = np.concatenate([self._is_first[1:], [True]])
            first, last = self._by_rule[self._is_first], self._by_rule[is_last]
            leads = is_forward.take(last) & among(batch.lead_ins.above.take(items), cues.sentence.take(last))
            first, last = first[leads], last[leads]
            ahead[last] = True
        if not len(sentences := cues.sentence[ahead | back]):
            return
        levels = list(batch.lead_ins.below(cues.sentence.take(last), items))
        scopes = Scopes(self._scanner, batch, merged(sentences, *[own for _, own in levels]), cues, dates)
        if len(cue := where(back)):
            end, _, rule, sentence = cues.take(cue)
            self._add(self._tails, cue, cue, sentence, scopes.backward(rule, end, self._floor.take(cue)), end)
        if len(cue := where(ahead)):
            _, start, rule, sentence = cues.take(cue)
            self._ceiling[cue] = end = scopes.forward(rule, start, self._ceiling.take(cue))
            self._add(self._heads, 2 * len(ahead) - cue, cue, sentence, start, end)
        if levels:
            self._hand_down(scopes, 3 * len(ahead) + first, last, levels)

    def _hand_down(self, scopes: Scopes, rank: Array, cue: Array, levels: list[tuple[Array, Array]]) -> None:
        """A cue whose scope runs to the end of a lead-in runs on into its items, and into theirs."""
        batch, cues = self._batch, self._cues
        runs_on = self._ceiling.take(cue) == batch.sentence_starts.take(cues.sentence.take(cue) + 1)
        for parent, item in levels:
            rank, cue, runs_on = rank.take(parent), cue.take(parent), runs_on.take(parent)
            start, end = batch.stretches(item)
            # A tick chooses an item, and leaves it under its lead-in.
            low = np.maximum(start, batch.sheet.match_ends(BULLET, start))
            high = scopes.until_terminator(cues.rule.take(cue), low, end)
            self._add(self._heads, rank, cue, item, low, np.where(runs_on, high, low))
            runs_on &= high == end

    def _reach_within(self) -> None:
        """A span that another tool found may take in its cue, as "no erythema" and "abscess ruled out" do.

        The cue must open or close the span, as "hernia without obstruction" is still a hernia.
        """
        table, mentions, cues = self._scanner.cue_table, self._batch.mentions, self._cues
        # A prefix is part of the name, as in "non-Hodgkin", and so is the last word of "heart rate".
        may_open = table.forward.take(cues.rule) & (self._batch.sheet.codes.take(cues.end) != ord("-"))
        may_close = (table.backward & (table.reach != 1)).take(cues.rule)
        for (offsets, order), may, beyond in (self._heads, may_open, 0), (self._tails, may_close, 1):
            cue, place = within(offsets, cues.start, np.where(may, cues.end + beyond, 0))
            if not len(cue):
                continue
            mention, own = order.take(place), cues.take(cue)
            start, end = mentions.start.take(mention), mentions.end.take(mention)
            holds = start < own.start if beyond else end > own.end
            holds &= [name not in self._scanner.worded_concepts for name in mentions.named(mention)]
            rank = 4 * len(may) + cue
            self._pairs.append(np.array([rank, cue, own.sentence, start, end, mention])[:, holds])

    def _add(self, places: tuple[Array, Array], *scopes: Array) -> None:
        """Pair the mentions with these scopes, which have the columns of a pair but the last."""
        scope, place = within(places[0], *scopes[-2:])
        self._pairs.append(np.array([*[column.take(scope) for column in scopes], places[1].take(place)]))


def _ordered(offsets: Array) -> tuple[Array, Array]:
    """An offset of each mention in order, and the positions of those mentions."""
    order = offsets.argsort(kind="stable")
    return offsets.take(order), order

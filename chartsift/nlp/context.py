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
        np.bitwise_or.at(
            mentions.flags, added.mention, added.sets
        )  # as a section's, they come before any cue's
        mentions.modifiers = mentions.modifiers.plus(added)
    sentences, items = batch.lead_ins.around(mentions.sentence[changes(mentions.sentence)])
    cues, dates = find_cues(scanner, batch, sentences)
    if len(cues.rule):
        mentions.modifiers = mentions.modifiers.plus(_Reaches(scanner, batch, cues).modifiers(items, dates))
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
    columns = np.array(
        [mention, rule, cues.start, cues.end, low, high, table.sets.take(rule), table.clears.take(rule)]
    )
    if len(asked := where(table.is_choosy.take(rule))):
        names = batch.mentions.names.take(batch.mentions.concept.take(mention.take(asked)))
        skips = [
            not scanner.cues[own].applies_to(name)
            for own, name in zip(rule.take(asked).tolist(), names, strict=True)
        ]
        columns = np.delete(columns, asked[skips], axis=1)
    return Modifiers(scanner.modifying, columns)


class _Places:
    """One offset of each mention, by which a scope holds it or not."""

    def __init__(self, offsets: Array) -> None:
        self._order = offsets.argsort(kind="stable")
        self._offsets = offsets.take(self._order)

    def any_in(self, lows: Array, highs: Array) -> Array:
        return self._offsets.searchsorted(lows) < self._offsets.searchsorted(highs)

    def held(self, lows: Array, highs: Array) -> tuple[Array, Array]:
        """The pairs of a scope and a mention that it holds, as their positions."""
        scope, place = within(self._offsets, lows, highs)
        return scope, self._order.take(place)


class _Reaches:
    """Finds the mentions that cues reach: their heads from the front, or their ends from behind."""

    def __init__(self, scanner: Scanner, batch: Batch, cues: Cues) -> None:
        self._scanner, self._batch, self._cues = scanner, batch, cues
        self._heads, self._tails = _Places(batch.mentions.head), _Places(batch.mentions.end - 1)
        # Rows of a rank, which puts a mention's modifiers in order; the mention; the cue; and its scope.
        self._found = [np.empty((5, 0), np.int64)]

    def modifiers(self, items: Array, dates: Hits) -> Modifiers:
        """`items` has the sentences that matter in lists, and `dates` those that end scopes."""
        scanner, batch, cues = self._scanner, self._batch, self._cues
        table, count = scanner.cue_table, len(cues.rule)
        # The next cue of the same rule takes over from the last, which keeps the work linear.
        by_rule = cues.rule.argsort(kind="stable")
        is_first = changes(((cues.rule << 32) + cues.sentence).take(by_rule))
        floor, ceiling = batch.stretches(cues.sentence)
        if len(repeats := where(~is_first)):
            earlier, later = by_rule.take(repeats - 1), by_rule.take(repeats)
            floor[later], ceiling[earlier] = cues.start.take(earlier), cues.end.take(later)
        is_forward = table.forward.take(cues.rule)
        ahead = is_forward & self._heads.any_in(cues.end, ceiling)
        back = table.backward.take(cues.rule) & self._tails.any_in(floor, cues.start)
        handed = firsts = NOTHING
        if len(items):
            firsts, handed = by_rule[is_first], by_rule[np.roll(is_first, -1)]
            leads = is_forward.take(handed) & among(
                batch.lead_ins.above.take(items), cues.sentence.take(handed)
            )
            firsts, handed = firsts[leads], handed[leads]
            ahead[handed] = True
        if len(sentences := cues.sentence[ahead | back]):
            levels = list(batch.lead_ins.below(cues.sentence.take(handed), items))
            scopes = Scopes(scanner, batch, merged(sentences, *[own for _, own in levels]), cues, dates)
            if len(cue := where(back)):
                end = cues.start.take(cue)
                self._add(
                    cue, cue, self._tails, scopes.backward(cues.rule.take(cue), end, floor.take(cue)), end
                )
            if len(cue := where(ahead)):
                start = cues.end.take(cue)
                ceiling[cue] = end = scopes.forward(cues.rule.take(cue), start, ceiling.take(cue))
                self._add(2 * count - cue, cue, self._heads, start, end)
            self._hand_down(scopes, 3 * count + firsts, handed, ceiling.take(handed), levels)
        if len(cue := where(table.covers_itself.take(cues.rule))):
            self._add(cue, cue, self._heads, cues.start.take(cue), cues.end.take(cue))
        if batch.mentions.names is not scanner.concept_names:
            self._reach_within(4 * count)
        found = np.concatenate(self._found, axis=1)
        _, mention, cue, low, high = found.take(found[0].argsort(kind="stable"), axis=1)
        return _modifiers(scanner, batch, mention, cues.take(cue), low, high)

    def _add(
        self, rank: Array, cue: Array, places: _Places, low: Array, high: Array, sentence: Array | None = None
    ) -> None:
        """Pair cues with the mentions in their scopes that are of their own sentence, or of the one given."""
        sentence = self._cues.sentence.take(cue) if sentence is None else sentence
        scope, mention = places.held(low, high)
        found = np.array([rank, rank, cue, low, high]).take(scope, axis=1)
        found[1] = mention
        self._found.append(
            found.compress(self._batch.mentions.sentence.take(mention) == sentence.take(scope), axis=1)
        )

    def _hand_down(
        self, scopes: Scopes, rank: Array, cue: Array, end: Array, levels: list[tuple[Array, Array]]
    ) -> None:
        """A cue whose scope runs to the end of a lead-in runs on into its items, and into theirs."""
        batch, cues = self._batch, self._cues
        runs_on = end == batch.sentence_starts.take(cues.sentence.take(cue) + 1)
        for parent, item in levels:
            rank, cue, runs_on = rank.take(parent), cue.take(parent), runs_on.take(parent)
            start, end = batch.stretches(item)
            # A tick chooses an item, and leaves it under its lead-in.
            low = np.maximum(start, batch.sheet.match_ends(BULLET, start))
            high = scopes.until_terminator(cues.rule.take(cue), low, end)
            self._add(rank, cue, self._heads, low, high * runs_on, item)
            runs_on &= high == end

    def _reach_within(self, rank: int) -> None:
        """A span that another tool found may take in its cue, as "no erythema" and "abscess ruled out" do.

        The cue must open or close the span, as "hernia without obstruction" is still a hernia.
        """
        table, mentions, cues = self._scanner.cue_table, self._batch.mentions, self._cues
        # A prefix is part of the name, as in "non-Hodgkin", and so is the last word of "heart rate".
        may_open = table.forward.take(cues.rule) & (self._batch.sheet.codes.take(cues.end) != ord("-"))
        may_close = (table.backward & (table.reach != 1)).take(cues.rule)
        opening, opened = self._heads.held(cues.start, cues.end * may_open)
        closing, closed = self._tails.held(cues.start, (cues.end + 1) * may_close)
        cue, mention = np.concatenate([opening, closing]), np.concatenate([opened, closed])
        if not len(cue):
            return
        start, end = mentions.start.take(mention), mentions.end.take(mention)
        holds = np.where(
            np.arange(len(cue)) < len(opening), end > cues.end.take(cue), start < cues.start.take(cue)
        )
        holds &= mentions.sentence.take(mention) == cues.sentence.take(cue)
        own = self._scanner.worded_concepts
        holds[holds] = [
            name not in own for name in mentions.names.take(mentions.concept.take(mention[holds]))
        ]
        self._found.append(np.array([rank + cue, mention, cue, start, end]).compress(holds, axis=1))

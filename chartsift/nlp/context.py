"""Stage 4, ConText: flags each mention from the cues of its sentence, its list's lead-in and its section."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from chartsift.nlp.cues import SentenceCues
from chartsift.nlp.layout import find_lead_ins
from chartsift.nlp.results import Mention, Modifier, Reading
from chartsift.nlp.scanning import CUES, DATES, Cue, Scan, Scanner

_START, _END, _HEAD = attrgetter("start"), attrgetter("end"), attrgetter("head")


def apply_context(scanner: Scanner, scan: Scan, reading: Reading) -> None:
    """Set the sentence, section, flags and modifiers of the reading's mentions, which must be in order."""
    if not reading.mentions:
        return
    starts = reading.sentence_starts
    by_sentence: dict[int, list[Mention]] = {}
    for mention in reading.mentions:
        mention.sentence = index = bisect_right(starts, mention.start) - 1
        if index in by_sentence:
            by_sentence[index].append(mention)
        else:
            by_sentence[index] = [mention]
    apply_sections(scanner, reading)
    reading.lead_ins = lead_ins = find_lead_ins(scan.folded.plain, starts, scan.labels, scanner.vocabulary)

    edges, wanted = [*starts, len(reading.text)], bytearray(len(reading.text))
    for index in (*by_sentence, *(lead_ins[item] for item in lead_ins.keys() & by_sentence.keys())):
        if not wanted[edges[index]]:
            wanted[edges[index] : edges[index + 1]] = b"1" * (edges[index + 1] - edges[index])
    hits = scan.hits_by_sentence(CUES, starts, wanted)
    dates = scan.hits_by_sentence(DATES, starts, wanted) if scan.literals[DATES] else {}
    cued = {
        index: SentenceCues(scanner, scan, reading, index, hits.get(index, []), dates.get(index))
        for index in hits.keys() | dates.keys()
    }
    inheriting = {item for item, lead in lead_ins.items() if lead in cued and cued[lead].still_open()}
    for index in (cued.keys() | inheriting) & by_sentence.keys():
        mentions = by_sentence[index]
        sentence = cued.get(index) or SentenceCues(scanner, scan, reading, index, [], None)
        reaching = sentence.modifiers(min(map(_END, mentions)), max(map(_HEAD, mentions)))
        if index in inheriting:
            reaching += sentence.inherited_from(cued[lead_ins[index]])
        if reaching:
            _apply(reaching, mentions)


def apply_sections(scanner: Scanner, reading: Reading) -> None:
    sections, mentions = reading.sections, reading.mentions
    offsets = list(map(_START, mentions))
    for position, (start, heading_end, name) in enumerate(sections):
        if name is None:
            continue
        end = sections[position + 1].start if position + 1 < len(sections) else len(reading.text)
        flags = scanner.section_flags.get(name, 0)
        modifiers = (Modifier("sections", name, start, heading_end, start, end, flags, 0),) if flags else ()
        for mention in mentions[bisect_left(offsets, start) : bisect_left(offsets, end)]:
            mention.section, mention.modifiers = name, modifiers
            mention.flags |= flags


def _apply(reaching: list[tuple[Cue, Modifier]], mentions: list[Mention]) -> None:
    by_head, by_end = sorted(mentions, key=_HEAD), sorted(mentions, key=_END)
    for cue, modifier in reaching:
        low, high = modifier.scope_start, modifier.scope_end
        if high <= modifier.start:  # behind the cue: the mention must end in the scope
            targets = by_end[bisect_right(by_end, low, key=_END) : bisect_right(by_end, high, key=_END)]
        else:
            targets = by_head[bisect_left(by_head, low, key=_HEAD) : bisect_left(by_head, high, key=_HEAD)]
        for mention in targets:
            if mention.concept not in cue.skips and (not cue.only or mention.concept in cue.only):
                mention.modifiers += (modifier,)
    for mention in mentions:
        if mention.modifiers:
            settle_flags(mention)


def settle_flags(mention: Mention) -> None:
    """Work out the flags, and keep only the modifiers that had a say in them."""
    sets = clears = 0
    for modifier in sorted(mention.modifiers, key=_START):
        if not modifier.sets or modifier.sets & ~clears:  # of two that clear each other, the first wins
            sets |= modifier.sets
            clears |= modifier.clears
    before = mention.flags | sets
    mention.flags = flags = before & ~clears
    if flags != before or len(mention.modifiers) > 1 or not sets:
        mention.modifiers = tuple(
            kept for kept in mention.modifiers if kept.sets & flags or kept.clears & before
        )

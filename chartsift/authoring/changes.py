"""What changes in a corpus when one pack takes the place of another."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chartsift.authoring.note_groups import in_groups, read_group
from chartsift.authoring.quotations import context, quote
from chartsift.authoring.traces import Tracer, flag_names
from chartsift.nlp.engine import Engine
from chartsift.nlp.results import Mention, ParsedNote
from chartsift.runs.note_stream import Note


class Change(NamedTuple):
    note_id: str
    kind: str  # label, added, removed, span, flags or attributes
    rule: str
    where: str
    name: str  # the topic, attribute or concept
    old: str
    new: str
    start: int | None
    end: int | None
    context: str


def find_changes(old: Engine, new: Engine, notes: Iterable[Note]) -> Iterator[Change]:
    for group in in_groups(notes):
        for note, before, after in zip(group, read_group(old, group), read_group(new, group), strict=True):
            if _labels(before) != _labels(after):
                yield from _label_changes(note, Tracer(old, before), Tracer(new, after))
            yield from _mention_changes(note, (old, before), (new, after))


def _labels(parsed: ParsedNote) -> list[tuple[object, ...]]:
    return [(verdict.topic, verdict.label, verdict.attributes) for verdict in parsed.verdicts]


def _located(note: Note, mention: Mention | None) -> tuple[int | None, int | None, str]:
    if not mention:
        return None, None, ""
    return mention.start, mention.end, context(note.text, mention.start, mention.end)


def _label_changes(note: Note, *tracers: Tracer) -> Iterator[Change]:
    """The labels that differ, each under the case that now holds or, where none does, the one that did."""
    old, new = ({decided.keys: decided for decided in tracer.decided} for tracer in tracers)
    for keys in old | new:
        labels = [(side[keys].label if keys in side else None) or "" for side in (old, new)]
        if labels[0] != labels[1]:
            sides = [(t, side[keys]) for t, side in ((tracers[1], new), (tracers[0], old)) if keys in side]
            tracer, decided = min(sides, key=lambda side: side[1].case is None)
            path = ("default",) if decided.case is None else ("cases", decided.case)
            rule, where = decided.case_name(decided.case), tracer.pack.where(*keys, *path)
            evidence = _located(note, next(iter(decided.evidence), None))
            yield Change(note.id, "label", rule, where, decided.name, labels[0], labels[1], *evidence)


def _mention_changes(note: Note, *sides: tuple[Engine, ParsedNote]) -> Iterator[Change]:
    old, new = ({(m.concept, m.start, m.end, m.twin): m for m in parsed.mentions} for _, parsed in sides)

    def change(kind: str, side: int, rule: str, mention: Mention, before: str, after: str) -> Change:
        where = sides[side][0].pack.where(*rule.split("."))
        return Change(note.id, kind, rule, where, mention.concept, before, after, *_located(note, mention))

    gone = {key: mention for key, mention in old.items() if key not in new}
    # A term that grew or shrank keeps one of its edges.
    edges = {(key[0], edge, key[edge]): key for key in gone for edge in (1, 2)}
    for key, mention in new.items():
        if before := old.get(key):
            is_inherited = mention.support and mention.flags == mention.support[0].flags
            if before.flags != mention.flags and not is_inherited:
                side, rule = _cause(before, mention)
                yield change("flags", side, rule, mention, _state(before), _state(mention))
            elif _own_attributes(before) != _own_attributes(mention):
                yield change("attributes", 1, mention.rule, mention, _state(before), _state(mention))
        elif (twin := edges.get((key[0], 1, key[1])) or edges.get((key[0], 2, key[2]))) in gone and twin:
            words = (f"{quote(note.text, m.start, m.end)} {_state(m)}" for m in (gone.pop(twin), mention))
            yield change("span", 1, mention.rule, mention, *words)
        else:
            yield change("added", 1, mention.rule, mention, "", _state(mention))
    for mention in gone.values():
        yield change("removed", 0, mention.rule, mention, _state(mention), "")


def _state(mention: Mention) -> str:
    codes = [f"code {code}" for code in mention.details.codes]
    attributes = [f"{name} {value}" for name, value in mention.details.attributes.items()]
    return ", ".join([flag_names(mention.flags) or "affirmed", *codes, *attributes])


def _own_attributes(mention: Mention) -> set[tuple[str, str]]:
    """A mention's attributes and codes, less the inherited ones, whose changes are told at their source."""
    inherited = mention.support[0].details.attributes if mention.support else {}
    codes = [] if mention.support else [("code", code) for code in mention.details.codes]
    return mention.details.attributes.items() - inherited.items() | set(codes)


def _cause(before: Mention, after: Mention) -> tuple[int, str]:
    """The side and the name of the cue or section that makes the difference, or else the mention's rule."""
    changed = before.flags ^ after.flags
    old, new = (
        {f"{cue.kind}.{cue.rule}" for cue in mention.modifiers if (cue.sets | cue.clears) & changed}
        for mention in (before, after)
    )
    for side, rules in ((1, new - old), (0, old - new), (1, new)):
        if rules:
            return side, min(rules)
    return 1, after.rule

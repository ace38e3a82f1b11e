"""Counts how often each rule of a pack fires in a corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chartsift.authoring.note_groups import in_groups, read_group
from chartsift.authoring.traces import Tracer, decision_case, decisions_in
from chartsift.nlp.compiled_pack import patterns_of
from chartsift.nlp.engine import Engine
from chartsift.nlp.matching.hits import longest_per_rule
from chartsift.nlp.matching.matcher import Matcher, by_text, tokens_of
from chartsift.nlp.results import ParsedNote
from chartsift.rules.loading import Pack
from chartsift.runs.note_stream import Note


class Firing(NamedTuple):
    rule: str
    where: str
    times: int
    notes: int
    affirmed: int | None  # of a concept's or a mention rule's mentions, those with no flag


def count_firings(engine: Engine, notes: Iterable[Note]) -> list[Firing]:
    """Count for each rule. A cue fires when it reaches a mention; one that does not act, when it matches."""
    pack = engine.pack
    silent = [name for name, cue in pack.cues.items() if not cue.acts]
    matcher = Matcher(patterns_of(enumerate(pack.cues[name] for name in silent), pack.expander()))
    times, in_notes, affirmed = Counter[str](), Counter[str](), Counter[str]()
    for parsed, matched in _read(engine, matcher, notes):
        tracer = Tracer(engine, parsed)
        cues = {cue[1:3] for found in parsed.mentions for cue in found.modifiers if cue.kind == "cues"}
        fired = [
            *(f"sections.{section.name}" for section in parsed.sections),
            *(mention.rule for mention in parsed.mentions),
            *(f"cues.{name}" for name, _ in cues),
            *(f"cues.{silent[key]}" for _, _, key in matched),
            *(decided.case_name(decided.case) for decided in tracer.decided),
        ]
        times.update(fired)
        in_notes.update(set(fired))
        affirmed.update(mention.rule for mention in parsed.mentions if not mention.flags)
    return [
        Firing(
            rule + label,
            where,
            times[rule],
            in_notes[rule],
            affirmed[rule] if rule.startswith(("concepts.", "mentions.")) else None,
        )
        for rule, label, where in _rules(pack)
    ]


def _read(
    engine: Engine, matcher: Matcher, notes: Iterable[Note]
) -> Iterator[tuple[ParsedNote, list[tuple[int, int, int]]]]:
    for group in in_groups(notes):
        tokens = tokens_of([note.text for note in group])
        matched = by_text(tokens.sheet, longest_per_rule(matcher.find(tokens)))
        yield from zip(read_group(engine, group, internal=True), matched, strict=True)


def _rules(pack: Pack) -> Iterator[tuple[str, str, str]]:
    for kind in ("sections", "cues", "concepts", "mentions"):
        for name in getattr(pack, kind):
            if kind == "concepts" and pack.concepts[name].counts_as:
                continue  # its mentions are counted with the other concept's
            yield f"{kind}.{name}", "", pack.where(kind, name)
    for keys, rule in decisions_in(pack):
        for position, case in enumerate(rule.cases):
            said = f" ({case.label}: {case.name})" if case.name else f" ({case.label})"
            yield decision_case(keys, position), said, pack.where(*keys, "cases", position)
        if rule.default:
            yield decision_case(keys, None), f" ({rule.default})", pack.where(*keys, "default")

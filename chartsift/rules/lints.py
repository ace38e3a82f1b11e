"""Finds what is valid in a pack but surely not meant: unused lists, idle cues, cases that cannot hold."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chartsift.config import texts_in
from chartsift.rules.loading import FROZEN_PACKS, Pack, shipped_name
from chartsift.rules.pack_checks import PATTERN_KINDS, TERM_KEYS, TERM_KINDS
from chartsift.rules.parsed import CONDITION_KEYS, texts_under
from chartsift.rules.procedure_entries import WORD_KEYS
from chartsift.rules.reachability import unreachable
from chartsift.rules.references import Reference
from chartsift.rules.schema import Take


class Lint(NamedTuple):
    where: str
    message: str


def lint(pack: Pack) -> Iterator[Lint]:
    yield from _misfits(pack)
    yield from _unused_lists(pack)
    yield from _unused_internals(pack)
    yield from _unused_sets(pack)
    yield from _idle_cues(pack)
    yield from _posix_classes(pack)
    yield from (Lint(*found) for found in unreachable(pack))


def _misfits(pack: Pack) -> Iterator[Lint]:
    for problem in pack.misfits:
        where, _, message = problem.partition(": ")
        yield Lint(where, f"this keeps the pack on the packs of {FROZEN_PACKS.name}: {message}")


def _unused_lists(pack: Pack) -> Iterator[Lint]:
    data = pack.source.data
    waiting: list[str] = [
        *texts_under(data, TERM_KINDS, TERM_KEYS),
        *texts_in([data.get("layout"), data.get("templates"), data.get("note_types")]),
    ]
    waiting += texts_under(data, ["procedures"], WORD_KEYS)
    used: set[str] = set()
    while waiting:
        for name in set(re.findall(r"\\.|\$(\w+)", waiting.pop())) & pack.lists.keys() - used:
            used.add(name)
            waiting += pack.lists[name]
    # A site need not use all that a shipped pack offers.
    *extended, own = pack.files
    others = [shipped_name(file) for file in extended if file.parent != own.with_suffix("")]
    offered = tuple(f"{name}:" for name in others if name)
    for name in pack.lists:
        if name not in used and not (where := pack.where("lists", name)).startswith(offered):
            yield Lint(where, f'the list "{name}" is not used; write ${name} in a term, or remove it')


def _names_read(pack: Pack) -> set[str]:
    data = pack.source.data
    conditions = texts_under(data, ("mentions", "documents", "episodes", "conditions"), CONDITION_KEYS)
    conditions += texts_under(data, ["concepts"], ["includes"])
    partners = [Take.parse(text).partner for text in texts_under(data, ("concepts", "mentions"), ["takes"])]
    return {Reference.parse(text).name for text in [*conditions, *partners] if text}


def _unused_sets(pack: Pack) -> Iterator[Lint]:
    for name in sorted(pack.conditions.keys() - _names_read(pack)):
        yield Lint(pack.where("conditions", name), f'no rule names the set "{name}"; use it or remove it')


def _unused_internals(pack: Pack) -> Iterator[Lint]:
    for name in sorted(pack.internal - _names_read(pack)):
        where = pack.where("concepts" if name in pack.concepts else "mentions", name)
        yield Lint(where, f'"{name}" is internal, but no mention rule reads it; use it or remove it')


def _idle_cues(pack: Pack) -> Iterator[Lint]:
    for name, cue in pack.cues.items():
        reaches = cue.model_fields_set & {"direction", "scope", "reach", "until", "only", "skips"}
        if reaches and not (cue.acts or cue.stops or cue.scope == "passage"):
            yield Lint(
                pack.where("cues", name),
                f'the cue "{name}" has "{min(reaches)}" but no effect; give it sets, clears, with or stops',
            )


def _posix_classes(pack: Pack) -> Iterator[Lint]:
    for regex in texts_under(pack.source.data, (*PATTERN_KINDS, "attributes"), ["regex"]):
        if found := re.search(r"(?<!\\)\[:(alnum|alpha|blank|digit|lower|punct|space|upper):\]", regex):
            yield Lint(regex.where, rf"Python reads {found[0]} letter by letter; write \d, \s, \w or [a-z]")

"""Finds what the schema cannot: bad terms, bad regexes, and names that nothing defines.

It reads the parsed YAML, whatever its shape, so that these come in the same pass as schema problems.
"""

import re
from collections.abc import Iterator
from typing import Any

from chartsift.config import texts_in
from chartsift.errors import did_you_mean
from chartsift.rules.condition_checks import condition_problems
from chartsift.rules.parsed import entries, texts_under
from chartsift.rules.procedure_entries import procedure_problems
from chartsift.rules.regexes import RegexTimeout, compile_regex
from chartsift.rules.schema import KINDS
from chartsift.rules.terms import MAX_LENGTH, Expander, Expansions, TermError

MAX_REGEXES = 5_000
_WAYS_TO_MATCH = {"terms", "regex", "dictionary", "older_than", "newer_than"}
PATTERN_KINDS = ("sections", "concepts", "cues")
TERM_KINDS = (*PATTERN_KINDS, "attributes", "episodes")
TERM_KEYS = ("terms", "unless", "keeps", "until", "procedures", "treatments")
# Columns of the documents and episodes tables, which an attribute may not take as its name.
_TAKEN = {"note_id", "patient_id", "operation_id", "note_time", "note_type", "topic", "label", "rule"}
_TAKEN |= {"evidence", "onset", "postop_day", "fingerprint", "section"}


def find_problems(pack: dict[str, Any], expansions: Expansions) -> Iterator[str]:
    """Fills `expansions` with the terms that stand for more than themselves, which the engine reuses."""
    yield from _name_problems(pack)
    yield from _term_problems(pack, expansions)
    yield from _regex_problems(pack)
    yield from condition_problems(pack)
    yield from procedure_problems(pack)


def _name_problems(pack: dict[str, Any]) -> Iterator[str]:
    attributes = [
        name
        for kind in ("documents", "episodes")
        for topic in entries(pack, kind).values()
        for name in entries(topic, "attributes")
    ]
    for name in [*attributes, *(name for kind in KINDS if kind != "layout" for name in entries(pack, kind))]:
        if not re.fullmatch(r"[^\W\d]\w*", name):
            yield f'{name.where}: the name "{name}" should be letters, digits and _, starting with a letter'
    for name in attributes:
        if name in _TAKEN or name in entries(pack, "documents"):
            yield f'{name.where}: "{name}" is already a column or a topic; rename the attribute'
    for name in entries(pack, "mentions"):
        if name in entries(pack, "concepts"):
            yield f'{name.where}: "{name}" is already a concept; rename the mention rule'
    for name in entries(pack, "conditions"):
        if name in entries(pack, "concepts") or name in entries(pack, "mentions"):
            yield f'{name.where}: "{name}" is already a concept or mention rule; rename the set of conditions'
    for kind in PATTERN_KINDS:
        for name, rule in entries(pack, kind).items():
            if isinstance(rule, dict) and not rule.keys() & _WAYS_TO_MATCH:
                hint = ", or terms: [] if a stage finds it" * (kind == "concepts")
                yield f'{name.where}: "{name}" has nothing to match; give it terms or regex{hint}'
    for name in entries(pack, "episodes"):
        if name not in (topics := entries(pack, "documents")):
            yield f'{name.where}: no topic "{name}" under documents{did_you_mean(name, topics)}'


def _term_problems(pack: dict[str, Any], expansions: Expansions) -> Iterator[str]:
    lists = {str(name): list(texts_in(terms)) for name, terms in entries(pack, "lists").items()}
    listed = [term for terms in lists.values() for term in terms]
    gapless = list(texts_in(list(entries(pack, "layout").values())))
    gapless += texts_under(pack, ["sections"], ["keeps"])
    terms_of_types = list(texts_in(list(entries(pack, "note_types").values())))
    terms_of_types += texts_in(list(entries(pack, "templates").values()))
    expander, reported = Expander(lists), set()
    for terms in (listed, gapless, terms_of_types, texts_under(pack, TERM_KINDS, TERM_KEYS)):
        for term in terms:
            try:
                if terms is gapless:
                    expander.phrases([term])
                elif (found := expander.expand(term)) and found[0].parts[0][:1] != [term]:
                    expansions[str(term)] = found
            except TermError as error:
                # A fault in a list is told at the list, not again at each use.
                if terms is listed or str(error) not in reported:
                    yield f"{term.where}: {error}"
                if terms is listed:
                    reported.add(str(error))
                if expander.exhausted:
                    return


def _regex_problems(pack: dict[str, Any]) -> Iterator[str]:
    patterns = texts_under(pack, (*PATTERN_KINDS, "attributes"), ["regex"])
    if len(patterns) > MAX_REGEXES:
        yield f"{patterns[MAX_REGEXES].where}: more than the limit of {MAX_REGEXES:,} regexes; use terms"
        return
    for pattern in patterns:
        if fault := regex_fault(str(pattern)):
            yield f'{pattern.where}: the regex "{pattern[:200]}" {fault}'


def regex_fault(pattern: str) -> str | None:
    if len(pattern) > MAX_LENGTH:
        return f"is longer than the limit of {MAX_LENGTH:,} characters"
    try:
        matches_nothing = compile_regex(pattern).match("")
    except (re.error, RecursionError, OverflowError, ValueError, RegexTimeout) as error:
        return f"cannot be read: {error}"
    return "matches empty text; make it need a character" if matches_nothing else None

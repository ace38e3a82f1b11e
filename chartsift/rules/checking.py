"""Finds what the schema cannot: bad terms, bad regexes, and names that nothing defines.

It reads the parsed YAML, whatever its shape, so that these come in the same pass as schema problems.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from chartsift.config import Text, texts_in
from chartsift.errors import did_you_mean
from chartsift.rules.backtracking import TooComplex, can_explode
from chartsift.rules.procedure_entries import procedure_problems
from chartsift.rules.references import PLACES, STATES, Reference
from chartsift.rules.regexes import compile_regex
from chartsift.rules.schema import KINDS
from chartsift.rules.terms import MAX_LENGTH, Expander, Expansions, TermError

MAX_REGEXES = 5_000
PATTERN_KINDS = ("sections", "concepts", "cues")
TERM_KINDS = (*PATTERN_KINDS, "episodes")
TERM_KEYS = ("terms", "unless", "keeps", "until", "procedures", "treatments")
CONDITION_KEYS = ("from", "all", "any", "none", "about", "rivals", "not_onset")
# Columns of the documents and episodes tables, which an attribute may not take as its name.
_TAKEN = {"note_id", "patient_id", "operation_id", "note_time", "note_type", "topic", "label", "rule"}
_TAKEN |= {"evidence", "onset", "postop_day", "fingerprint", "section"}


def find_problems(pack: dict[str, Any], expansions: Expansions) -> Iterator[str]:
    """Fills `expansions` with the terms that stand for more than themselves, which the engine reuses."""
    yield from _name_problems(pack)
    yield from _term_problems(pack, expansions)
    yield from _regex_problems(pack)
    yield from _reference_problems(pack)
    yield from procedure_problems(pack)


def _entries(holder: Any, key: str) -> dict[Text, Any]:
    found = holder.get(key) if isinstance(holder, dict) else None
    return found if isinstance(found, dict) else {}


def values_under(data: Any, keys: Collection[str]) -> Iterator[tuple[str, Text]]:
    """Each scalar that stands under one of these keys, at any depth outside examples."""
    if isinstance(data, list):
        for item in data:
            if not isinstance(item, str):
                yield from values_under(item, keys)
    elif isinstance(data, dict):
        for key, value in data.items():
            if key in keys and not isinstance(value, dict):
                items = value if isinstance(value, list) else [value]
                yield from ((key, item) for item in items if isinstance(item, Text))
            elif key != "examples":
                yield from values_under(value, keys)


def texts_under(pack: dict[str, Any], kinds: Iterable[str], keys: Collection[str]) -> list[Text]:
    """What the rules of these kinds have under these keys."""
    rules = [rule for kind in kinds for rule in _entries(pack, kind).values()]
    return [text for _, text in values_under(rules, keys)]


def _name_problems(pack: dict[str, Any]) -> Iterator[str]:
    attributes = [
        name
        for kind in ("documents", "episodes")
        for topic in _entries(pack, kind).values()
        for name in _entries(topic, "attributes")
    ]
    for name in [*attributes, *(name for kind in KINDS if kind != "layout" for name in _entries(pack, kind))]:
        if not re.fullmatch(r"[^\W\d]\w*", name):
            yield f'{name.where}: the name "{name}" should be letters, digits and _, starting with a letter'
    for name in attributes:
        if name in _TAKEN or name in _entries(pack, "documents"):
            yield f'{name.where}: "{name}" is already a column or a topic; rename the attribute'
    for name in _entries(pack, "mentions"):
        if name in _entries(pack, "concepts"):
            yield f'{name.where}: "{name}" is already a concept; rename the mention rule'
    for kind in PATTERN_KINDS:
        for name, rule in _entries(pack, kind).items():
            if isinstance(rule, dict) and not rule.keys() & {"terms", "regex", "older_than", "newer_than"}:
                yield f'{name.where}: "{name}" has nothing to match; give it terms or regex'
    for name in _entries(pack, "episodes"):
        if name not in (topics := _entries(pack, "documents")):
            yield f'{name.where}: no topic "{name}" under documents{did_you_mean(name, topics)}'


def _term_problems(pack: dict[str, Any], expansions: Expansions) -> Iterator[str]:
    lists = {str(name): list(texts_in(terms)) for name, terms in _entries(pack, "lists").items()}
    listed = [term for terms in lists.values() for term in terms]
    gapless = list(texts_in(list(_entries(pack, "layout").values())))
    gapless += texts_under(pack, ["sections"], ["keeps"])
    expander, reported = Expander(lists), set()
    for terms in (listed, gapless, texts_under(pack, TERM_KINDS, TERM_KEYS)):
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
    patterns = texts_under(pack, PATTERN_KINDS, ["regex"])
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
        regex = compile_regex(pattern)
        if can_explode(pattern):
            return (
                "can take exponential time, as a repeated group can match the same text in several ways; "
                "make the repeat inside it possessive (++ or *+), or end it with a separator"
            )
    except TooComplex:
        return "is too complex to be sure that it ends; split it into several"
    except (re.error, RecursionError, OverflowError, ValueError) as error:
        return f"cannot be read: {error}"
    return "matches empty text; make it need a character" if regex.match("") else None


def _labels(name: str, decision: Any, default: str | None = None) -> set[str]:
    cases = decision.get("cases") if isinstance(decision, dict) else None
    labels = [label for _, label in values_under(cases, ["label"])]
    default = decision.get("default", default) if isinstance(decision, dict) else default
    return {f"{name}.{label}" for label in [*labels, default] if label}


def _reference_problems(pack: dict[str, Any]) -> Iterator[str]:
    known: set[str] = set(_entries(pack, "concepts"))
    # A cue may name concepts that another pipeline finds, unless this pack has its own.
    for name in texts_under(pack, ["cues"], ["only", "skips"]):
        if known and name not in known:
            yield f'{name.where}: unknown concept "{name}"{did_you_mean(name, known)}'
    sections = {f"section.{name}" for name in _entries(pack, "sections")}
    mentions = _entries(pack, "mentions")
    for key, text in values_under(list(mentions.values()), CONDITION_KEYS):
        takes_place = key in ("all", "any", "none") or (
            key in ("about", "rivals") and text.endswith("@before")
        )
        yield from _check(text, known | set(mentions) | (sections if takes_place else set()), takes_place)
    yield from _circles(mentions)
    known |= set(mentions)
    verdicts: set[str] = set()
    for name, topic in _entries(pack, "documents").items():
        own = (
            {key: value for key, value in topic.items() if key != "attributes"}
            if isinstance(topic, dict)
            else {}
        )
        for decided, decision in {name: own, **_entries(topic, "attributes")}.items():
            for _, text in values_under(decision, CONDITION_KEYS):
                yield from _check(text, known | verdicts, takes_place=False)
            verdicts |= _labels(decided, decision, "negative" if decision is own else None)
    for name, rule in _entries(pack, "episodes").items():
        topic = _entries(pack, "documents").get(name)
        facts = _labels(name, topic, "negative").union(
            *(_labels(*attribute) for attribute in _entries(topic, "attributes").items())
        )
        for _, text in values_under(rule, ("all", "any", "none")):
            if text not in facts:
                yield f'{text.where}: unknown document verdict "{text}"{did_you_mean(text, facts)}'


def _check(text: Text, known: set[str], takes_place: bool) -> Iterator[str]:
    name, state, place, _, _ = Reference.parse(text)
    if name not in known:
        yield f'{text.where}: unknown concept "{name}"{did_you_mean(name, known)}'
    if state not in STATES:
        yield f'{text.where}: unknown state ":{state}"{did_you_mean(state, filter(None, STATES))}'
    if place and not takes_place:
        yield f'{text.where}: "@{place}" only works under all, any or none in a mention rule; remove it'
    elif place and place not in PLACES:
        yield f'{text.where}: unknown place "@{place}"{did_you_mean(place, PLACES)}'


def _circles(mentions: dict[Text, Any]) -> Iterator[str]:
    uses = {
        name: [Reference.parse(text).name for _, text in values_under(rule, CONDITION_KEYS)]
        for name, rule in mentions.items()
    }
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        first = next(name for name in mentions if name in error.args[1])
        yield f"{first.where}: mention rules depend on each other in a circle: {' > '.join(error.args[1])}"

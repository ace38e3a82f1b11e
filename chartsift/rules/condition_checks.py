"""Checks that every condition, `takes` and `with` in a pack names something that the pack defines."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from chartsift.config import Text, texts_in
from chartsift.errors import did_you_mean
from chartsift.rules.parsed import CONDITION_KEYS, entries, texts_under, values_under
from chartsift.rules.references import NO_VALUE, NOTE_TYPE, PLACES, STATES, Reference, handed_down
from chartsift.rules.schema import (
    BASELINE,
    EVENT_SOURCES,
    FLAGS,
    FOLLOWED_UP,
    OPENS_NOTE,
    THIS_OPERATION,
    WORDING,
    Take,
)

MAX_SET = 2_000  # conditions in a named set, with the sets within it written out
MAX_SET_DEPTH = 20
_LOGIC = ("all", "any", "none")
MENTION_COLUMNS = {"note_id", "start", "end", "text", "concept", "section", "rule", "cue", "inferred", *FLAGS}
MENTION_COLUMNS |= {"value", "unit", "code", "concept_id", "patient_id", "note_time", "note_type"}


def condition_problems(pack: dict[str, Any]) -> Iterator[str]:
    if faults := list(_set_problems(entries(pack, "conditions"))):
        yield from faults  # nothing that uses such a set can be written out
        return
    checker = _Checker(pack)
    yield from checker.attributes()
    yield from checker.cues()
    yield from checker.mentions()
    yield from checker.documents()
    yield from checker.episodes()


def _set_problems(sets: dict[Text, Any]) -> Iterator[str]:
    uses = {
        name: [Reference.parse(text).name for _, text in values_under(own, _LOGIC)]
        for name, own in sets.items()
    }
    if circle := _circle(uses, "sets of conditions"):
        yield circle
        return
    sizes: dict[str, int] = {}
    depths: dict[str, int] = {}
    for name in TopologicalSorter[Any](uses).static_order():
        sizes[name] = sum(sizes[own] for own in uses[name]) if name in uses else 1
        depths[name] = 1 + max((depths[own] for own in uses.get(name, ())), default=-1)
    for name in sets:
        if not uses[name]:
            yield f'{name.where}: "{name}" holds no condition; give it all, any or none'
        elif sizes[name] > MAX_SET or depths[name] > MAX_SET_DEPTH:
            yield f'{name.where}: "{name}" has more than {MAX_SET:,} conditions or {MAX_SET_DEPTH} levels'


def _circle(uses: dict[Text, list[str]], what: str) -> str | None:
    try:
        TopologicalSorter[Any](uses).prepare()
    except CycleError as error:
        first = next(name for name in uses if name in error.args[1])
        return f"{first.where}: {what} depend on each other in a circle: {' > '.join(error.args[1])}"
    return None


def _labels(name: str, decision: Any, default: str | None = None) -> set[str]:
    cases = decision.get("cases") if isinstance(decision, dict) else None
    labels = [label for _, label in values_under(cases, ["label"])]
    default = decision.get("default", default) if isinstance(decision, dict) else default
    return {f"{name}.{label}" for label in [*labels, default] if label}


def _cases(rule: Any) -> list[Any]:
    cases = rule.get("cases") if isinstance(rule, dict) else None
    return cases if isinstance(cases, list) else []


def _sources(finding: Any) -> Iterator[Text]:
    return texts_in(finding.get("from") if isinstance(finding, dict) else None)


class _Checker:
    def __init__(self, pack: dict[str, Any]) -> None:
        self.pack, self.sets = pack, entries(pack, "conditions")
        self.concepts: set[str] = set(entries(pack, "concepts"))
        self.found = self.concepts | set(entries(pack, "mentions"))
        self.types = {NOTE_TYPE + name for name in entries(pack, "note_types")}
        self.declared = {name: entries(own, "values") for name, own in entries(pack, "attributes").items()}
        rules = [
            own
            for kind in ("sections", "cues", "concepts", "mentions")
            for own in entries(pack, kind).values()
        ]
        rules += [case for rule in rules for case in _cases(rule)]
        self.given = [pair for rule in rules for pair in entries(rule, "with").items()]
        self.takes = [
            (text, Take.parse(text)) for text in texts_under(pack, ("concepts", "mentions"), ["takes"])
        ]
        # For each attribute its values, or None where they are a partner's words and may be anything.
        values: dict[str, set[str]] = {name: set(own) for name, own in self.declared.items()}
        for name, value in self.given:
            values.setdefault(name, set()).update(texts_in(value))
        self.values: dict[str, set[str] | None] = {**values}
        self.values |= {take.attribute: None for _, take in self.takes if take.part}

    def plain(self, text: Text) -> Iterator[Text]:
        """A condition or, if it names a set, all that is in that. Each keeps its own place in the pack."""
        if (name := Reference.parse(text).name) not in self.sets:
            yield text
            return
        for _, member in values_under(entries(self.pack, "conditions")[name], _LOGIC):  # type: ignore[index]
            yield from self.plain(Text.at(handed_down(text, member), member.where))

    def check(self, key: str, text: Text, known: set[str], takes_place: bool) -> Iterator[str]:
        """For a condition that stands under this key."""
        name, _, _, _, at_least = Reference.parse(text)
        if (named := self.sets.get(name)) is None:  # type: ignore[call-overload]
            yield from self._spelling(text, takes_place, known)
            if at_least > 1 and key not in _LOGIC:
                yield f'{text.where}: a count only works under all, any or none; remove it from "{text}"'
            return
        if faults := list(self._spelling(text, takes_place, {name})):
            yield from faults
            return
        members = list(values_under(named, _LOGIC))
        if key not in _LOGIC and (at_least > 1 or any(own != "any" for own, _ in members)):
            yield f'{text.where}: under "{key}" a set must have nothing but "any", and no count'
            return
        if at_least > max(sum(own == "any" for own, _ in members), 1):
            yield f'{text.where}: "{text}" counts the conditions under "any" in "{name}", which has fewer'
        for _, member in members:
            handed = Text.at(handed_down(text, member), member.where)
            may_place = takes_place or (
                key in ("about", "rivals") and Reference.parse(handed).place == "before"
            )
            for problem in self.check(key, handed, known, may_place):
                yield f"{problem} (as used at {text.where})"

    def _spelling(self, text: Text, takes_place: bool, known: set[str]) -> Iterator[str]:
        name, state, place, requirements, _ = Reference.parse(text)
        if not re.fullmatch(r"[\w.]*", name) and name not in known and re.search(r"[<>=]| (with|of) ", name):
            yield (
                f'{text.where}: cannot read the condition "{text}"; its parts stand in this order: '
                "2 of name:state@place >= 38 with side=left|right and site!=none"
            )
            return
        if name not in known:
            kind = "note type" if name.startswith(NOTE_TYPE) else "concept"
            yield f'{text.where}: unknown {kind} "{name}"{did_you_mean(name, [*known, *self.sets])}'
        elif "." in name and (requirements or text[:1].isdigit()):
            yield f'{text.where}: "{name}" is no mention, so it has no count, value or attributes to test'
        if state not in STATES:
            yield f'{text.where}: unknown state ":{state}"{did_you_mean(state, filter(None, STATES))}'
        if place and not takes_place:
            yield f'{text.where}: "@{place}" only works under all, any or none in a mention rule; remove it'
        elif place and place not in PLACES:
            yield f'{text.where}: unknown place "@{place}"{did_you_mean(place, PLACES)}'
        for attribute, _, wanted in requirements.attributes if requirements else ():
            if attribute == "code":
                continue
            if attribute not in self.values:
                yield f'{text.where}: unknown attribute "{attribute}"{did_you_mean(attribute, self.values)}'
            elif (values := self.values[attribute]) is not None:
                for value in sorted(wanted - values - {NO_VALUE}):
                    yield f'{text.where}: "{attribute}" has no value "{value}"{did_you_mean(value, values)}'

    def attributes(self) -> Iterator[str]:
        related = [Text.at(take.attribute, text.where) for text, take in self.takes if take.part]
        for name in [*self.declared, *(name for name, _ in self.given), *related]:
            if name in MENTION_COLUMNS:
                yield f'{name.where}: "{name}" is already a column of mentions; rename the attribute'
            elif name not in self.declared and not re.fullmatch(r"[^\W\d]\w*", name):
                yield f'{name.where}: "{name}" should be letters, digits and _, starting with a letter'
        for value in [
            *(own for values in self.declared.values() for own in values),
            *texts_in([v for _, v in self.given]),
        ]:
            if not re.fullmatch(r"[^\s|]+", value) or value == NO_VALUE:
                yield f'{value.where}: "{value}" cannot be a value; use one word, without |, other than none'
        for name, value in self.given:
            if (values := self.declared.get(name)) and isinstance(value, Text) and value not in values:
                hint = did_you_mean(value, values) or "; list it under attributes"
                yield f'{value.where}: "{name}" has no value "{value}"{hint}'
        for text, (attribute, _, partner) in self.takes:
            words = self.declared.get(attribute, {}).values()  # type: ignore[call-overload]
            if " " in attribute:
                yield f'{text.where}: write "side", "side from incision" or "specimen from words of culture"'
            elif attribute not in self.values:
                yield f'{text.where}: unknown attribute "{attribute}"{did_you_mean(attribute, self.values)}'
            elif not partner and not any(values_under(list(words), ("terms", "regex"))):
                yield f'{text.where}: no value of "{attribute}" has terms to take; list them under attributes'

    def cues(self) -> Iterator[str]:
        # A cue may name concepts that another pipeline finds, unless this pack has its own.
        for name in texts_under(self.pack, ["cues", "concepts"], ["only", "skips", "counts_as"]):
            if self.concepts and name not in self.concepts:
                yield f'{name.where}: unknown concept "{name}"{did_you_mean(name, self.concepts)}'

    def mentions(self) -> Iterator[str]:
        settings = self.types | {f"section.{name}" for name in entries(self.pack, "sections")}
        uses: dict[Text, list[str]] = {}
        for name, rule in (entries(self.pack, "concepts") | entries(self.pack, "mentions")).items():
            texts = [] if name in self.concepts else list(values_under(rule, CONDITION_KEYS))
            for _, text in values_under(rule, ["takes"]):
                if partner := Take.parse(text).partner:
                    texts.append(("takes", Text.at(partner, text.where)))
            for key, text in texts:
                is_pairing = key in ("about", "rivals")
                takes_place = key in (*_LOGIC, "takes") or (
                    is_pairing and Reference.parse(text).place == "before"
                )
                yield from self.check(
                    key, text, self.found | settings if takes_place else self.found, takes_place
                )
            read = [Reference.parse(own).name for _, text in texts for own in self.plain(text)]
            if name not in self.concepts:
                uses[name] = read
            elif rules := sorted(self.found.intersection(read) - self.concepts):
                yield f'{name.where}: a concept cannot take from a mention rule, such as "{rules[0]}"'
            yield from _repeated_names(rule)
        yield from filter(None, [_circle(uses, "mention rules")])

    def documents(self) -> Iterator[str]:
        known = self.found | self.types
        for name, topic in entries(self.pack, "documents").items():
            own = {key: topic[key] for key in topic if key != "attributes"} if isinstance(topic, dict) else {}
            for decided, decision in {name: own, **entries(topic, "attributes")}.items():
                for key, text in values_under(decision, CONDITION_KEYS):
                    yield from self.check(key, text, known, takes_place=False)
                yield from _repeated_names(decision)
                known |= _labels(decided, decision, "negative" if decision is own else None)

    def episodes(self) -> Iterator[str]:
        for name, rule in entries(self.pack, "episodes").items():
            topic = entries(self.pack, "documents").get(name)
            facts = _labels(name, topic, "negative").union(
                *(_labels(*attribute) for attribute in entries(topic, "attributes").items())
            )
            findings = entries(rule, "findings")
            known = facts | self.found | {*findings, THIS_OPERATION}
            known |= {f"{own}.{value}" for own, values in self.values.items() for value in values or ()}
            own = {key: rule[key] for key in rule if key != "findings"} if isinstance(rule, dict) else {}
            used = [
                *values_under(own, _LOGIC),
                *(("from", text) for one in findings.values() for text in _sources(one)),
            ]
            for text in (plain for _, one in used for plain in self.plain(one)):
                read, state, place, requirements, _ = Reference.parse(text)
                is_own = requirements and any(own in text for own in (FOLLOWED_UP, OPENS_NOTE, WORDING))
                if read in self.found and read not in findings and not is_own:
                    yield from self._spelling(text, False, known)
                elif (
                    (read not in known and read.partition(".")[0] not in EVENT_SOURCES)
                    or place
                    or state not in STATES
                ):
                    kind = "document verdict" if "." in read else "finding"
                    yield f'{text.where}: unknown {kind} "{text}"{did_you_mean(read, known)}'
            for _, text in values_under(list(findings.values()), ["dismissed_by"]):
                if text not in findings:
                    yield f'{text.where}: unknown finding "{text}"{did_you_mean(text, findings)}'
            weighed = {
                *findings,
                *self.found,
                BASELINE,
                *(label.partition(".")[2] for label in _labels(name, rule, "negative")),
            }
            for text in entries(rule, "weights"):
                if text not in weighed:
                    yield f'{text.where}: "{text}" is no label or finding{did_you_mean(text, weighed)}'
            yield from _repeated_names(rule)


def _repeated_names(rule: Any) -> Iterator[str]:
    seen = set()
    for _, name in values_under(_cases(rule), ["name"]):
        if name in seen:
            yield f'{name.where}: another case of this rule is already named "{name}"'
        seen.add(name)

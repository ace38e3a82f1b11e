"""Makes a pack of medspaCy's target, ConText and section rules, and names what cannot be carried over."""

import json
import re
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from chartsift.config import yaml_text
from chartsift.errors import ChartsiftError, did_you_mean, import_extra
from chartsift.inputs import as_input
from chartsift.rules.checking import regex_fault
from chartsift.rules.loading import load_pack, pack_from_yaml
from chartsift.rules.medspacy_format import DIRECTIONS, FILES, FLAG_OF, SECTION_FLAGS
from chartsift.rules.medspacy_tokens import Converted, NotCarried, as_term, convert_literal, convert_tokens
from chartsift.rules.schema import FLAGS, FORMAT
from chartsift.rules.terms import MAX_LENGTH, Expander, TermError
from chartsift.wording import counted

_DIRECTION_OF = {theirs: ours for ours, theirs in DIRECTIONS.items()}
_KEYS = {
    "target_rules": {"attributes"},
    "context_rules": {"direction", "allowed_types", "excluded_types", "max_scope"},
    "section_rules": set(),
}
_NAMED = 10
_LONGEST_REACH = 1000
_LONGEST_PHRASE = 12  # words; a longer one is not searched for the phrases inside it


class _Rule(BaseModel):
    model_config = ConfigDict(extra="allow")

    literal: str
    category: str
    pattern: str | list[dict[str, Any]] | None = None
    attributes: dict[str, Any] | None = None
    direction: str | None = None
    allowed_types: list[str] | None = None
    excluded_types: list[str] | None = None
    max_scope: int | None = Field(default=None, ge=1)


class Imported(NamedTuple):
    yaml: str
    counts: dict[str, tuple[int, int]]  # for each kind of rule: how many were carried over, of how many
    remarks: list[str]


def default_files() -> list[Path]:
    """The English ConText and section rules of the installed medspaCy."""
    spec = find_spec("medspacy") or import_extra("medspacy", "medspacy").__spec__
    folder = Path(str(spec and spec.origin)).parents[1] / "resources" / "en"
    return [folder / FILES["context_rules"], folder / FILES["section_rules"]]


def import_rules(files: Sequence[Path], name: str = "imported") -> Imported:
    rules = [found for path in files for found in _read(path)]
    builder = _Builder()
    counts = {}
    for kind in FILES:  # targets first, as cues may name them
        if own := [(where, rule) for its_kind, where, rule in rules if its_kind == kind]:
            counts[kind] = sum(builder.add(kind, *found) for found in own), len(own)
    builder.hide_inner_matches()
    pack: dict[str, Any] = {"format": FORMAT, "name": name}
    entries: dict[str, Any] = {kind: named for kind, named in builder.entries.items() if named}
    if "context_rules" in counts:  # in place of core's cues; its words for finding sentences are still needed
        core = load_pack("core")
        expander = core.expander()
        layout = core.layout.model_dump()
        entries["layout"] = {
            key: [
                new
                for term in terms
                for new in (map(as_term, expander.phrases([term])) if "$" in term else [term])
            ]
            for key, terms in layout.items()
        }
    else:
        pack["extends"] = ["core"]
        builder.remarks.append("No ConText rules were given, so the pack takes its cues from the core pack.")
    text = yaml_text(pack | entries, width=MAX_LENGTH)
    pack_from_yaml(text, f"{name}.yaml")
    return Imported(text, counts, [*builder.remarks, *builder.changes()])


def _read(path: Path) -> Iterator[tuple[str, str, _Rule]]:
    try:
        content = json.loads(as_input(path).read_bytes())
        json.dumps(content, ensure_ascii=False).encode()  # JSON can spell half a character
    except (ValueError, RecursionError) as error:
        raise ChartsiftError(f"{path}: cannot be read as JSON: {error}") from None
    if not isinstance(content, dict) or not content:
        raise ChartsiftError(
            f'{path}: should hold {{"target_rules": [...]}}, or context_rules or section_rules'
        )
    problems = []
    for kind, rules in content.items():
        if kind not in FILES or not isinstance(rules, list):
            problems.append(
                f'{path}: "{kind}" is not a list of rules{did_you_mean(kind, FILES.keys() - {kind})}'
            )
            continue
        for number, rule in enumerate(rules, 1):
            where = f"{path}: {kind.replace('_rules', ' rule')} {number}"
            try:
                yield kind, where, _Rule.model_validate(rule)
            except ValidationError as error:
                first = error.errors()[0]
                problems.append(": ".join([where, *map(str, first["loc"][:1]), first["msg"].lower()]))
    if problems:
        raise ChartsiftError(*problems)


def _identifier(category: str) -> str:
    name = re.sub(r"\W+", "_", category.strip())
    return name if re.match(r"[^\W\d]", name) else f"_{name}"


def _patterns(rule: _Rule) -> Converted:
    if isinstance(rule.pattern, list):
        found = convert_tokens(rule.pattern)
    else:
        found = convert_literal(rule.literal) if rule.pattern is None else Converted([], [rule.pattern], [])
    try:
        for term in found.terms:
            Expander({}).expand(term)
    except TermError as error:
        raise NotCarried(f"its pattern cannot be read: {error}") from None
    for regex in found.regex:
        if fault := regex_fault(regex):
            raise NotCarried(f"its regex {fault}")
    return found


class _Builder:
    """Rules that mean the same become one entry, with all their terms."""

    def __init__(self) -> None:
        self.entries: dict[str, dict[str, dict[str, Any]]] = {"sections": {}, "concepts": {}, "cues": {}}
        self.remarks: list[str] = []
        self._changed: dict[str, list[str]] = {}
        self._names: dict[tuple[str, str, str], str] = {}
        self._concepts: dict[str, list[str]] = {}  # by medspaCy's category, in capitals

    def add(self, kind: str, where: str, rule: _Rule) -> bool:
        where = f'{where} ("{rule.literal}")'
        try:
            terms, regex, changes = _patterns(rule)
            describe = {
                "target_rules": self._concept,
                "context_rules": self._cue,
                "section_rules": self._section,
            }
            entry = describe[kind](rule, changes)
        except NotCarried as reason:
            self.remarks.append(f"{where}: left out: {reason}")
            return False
        entry["terms"] |= dict.fromkeys(terms)
        entry["regex"] |= dict.fromkeys(regex)
        carried = _KEYS[kind] | {"literal", "category", "pattern"}
        if lost := [key for key, value in rule.model_dump().items() if value and key not in carried]:
            changes.append(f"{' and '.join(lost)} cannot be carried over")
        for change in dict.fromkeys(changes):
            self._changed.setdefault(change, []).append(where)
        return True

    def changes(self) -> Iterator[str]:
        """What befell many rules alike is told once."""
        for change, places in self._changed.items():
            yield from (f"{where}: {change}" for where in places[:_NAMED])
            if len(places) > _NAMED:
                yield f"and in {counted(len(places) - _NAMED, 'more rule')}: {change}"

    def _entry(self, kind: str, name: str, settings: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        settings = {key: value for key, value in settings.items() if value}
        key, entries = (kind, name, repr(settings)), self.entries[kind]
        if key not in self._names:
            self._names[key] = name if name not in entries else f"{name}_{len(entries) + 1}"
            entries[self._names[key]] = settings | {"terms": {}, "regex": {}, "unless": {}}
        return self._names[key], entries[self._names[key]]

    def _section(self, rule: _Rule, _: list[str]) -> dict[str, Any]:
        settings = {"sets": SECTION_FLAGS.get(rule.category), "anywhere": True}
        return self._entry("sections", _identifier(rule.category), settings)[1]

    def _concept(self, rule: _Rule, changes: list[str]) -> dict[str, Any]:
        attributes = dict(rule.attributes or {})
        flags = [flag for flag in FLAGS if attributes.pop(f"is_{flag}", False)]
        name, entry = self._entry("concepts", _identifier(rule.category), {"sets": flags})
        changes += [f"the attribute {attribute} cannot be carried over" for attribute in attributes]
        if name not in (names := self._concepts.setdefault(rule.category.upper(), [])):
            names.append(name)
            changes += [f'its category is now the concept "{name}"'] * (name != rule.category)
        return entry

    def _cue(self, rule: _Rule, changes: list[str]) -> dict[str, Any]:
        direction, flag = (
            (rule.direction or DIRECTIONS["both"]).strip().upper(),
            FLAG_OF.get(rule.category.strip().upper()),
        )
        if direction == "TERMINATE":  # it ends every scope, whatever its category
            return self._entry("cues", "terminator", {"stops": FLAGS})[1]
        if direction not in (known := [*_DIRECTION_OF, "PSEUDO"]):
            raise NotCarried(f'unknown direction "{direction}"; choose from {", ".join(known)} and TERMINATE')
        if direction == "PSEUDO" or not flag:
            if direction != "PSEUDO":
                changes.append(f"no flag stands for {rule.category}, so it only hides the cues inside it")
            return self._entry("cues", "pseudo", {})[1]
        only, skips = (self._named(types or []) for types in (rule.allowed_types, rule.excluded_types))
        if rule.allowed_types is not None and not only:
            raise NotCarried("no target rule has one of its allowed_types")
        if rule.max_scope:
            changes.append("max_scope now counts words, where it counted punctuation too")
        settings = {
            "sets": flag,
            "stops": None if only or skips else flag,  # the next cue of the same category ends a scope
            "direction": _DIRECTION_OF[direction],
            "scope": "sentence",
            "reach": min(rule.max_scope or 0, _LONGEST_REACH),
            "only": only,
            "skips": skips,
        }
        return self._entry("cues", f"{flag}_{_DIRECTION_OF[direction]}", settings)[1]

    def _named(self, types: list[str]) -> list[str]:
        if not self._concepts:  # another pipeline finds the entities
            return sorted(types)
        return sorted(name for kind in types for name in self._concepts.get(kind.upper(), ()))

    def hide_inner_matches(self) -> None:
        """medspaCy keeps only the longest match. Here concepts nest, and terminators work inside cues."""
        cues = self.entries["cues"]
        _add_unless(self.entries["concepts"], self.entries["concepts"])
        _add_unless({name: cues[name] for name in cues.keys() & {"terminator"}}, cues)
        for entries in self.entries.values():
            for name, entry in entries.items():
                entries[name] = {key: list(v) if isinstance(v, dict) else v for key, v in entry.items() if v}


def _phrases(entry: dict[str, Any]) -> Iterator[tuple[str, list[str]]]:
    for term in entry["terms"]:
        if " .." not in term:
            yield from ((term, re.findall(r"\w+|[^\w\s]", phrase)) for phrase in Expander({}).phrases([term]))


def _add_unless(inner: dict[str, dict[str, Any]], outer: dict[str, dict[str, Any]]) -> None:
    owners: dict[tuple[str, ...], set[str]] = {}
    for name, entry in inner.items():
        for _, words in _phrases(entry):
            owners.setdefault(tuple(words), set()).add(name)
    for name, entry in outer.items():
        for term, words in _phrases(entry):
            size = min(len(words), _LONGEST_PHRASE)
            inside = (tuple(words[start:end]) for start in range(size) for end in range(start + 1, size + 1))
            hidden = {owner for part in inside if len(part) < len(words) for owner in owners.get(part, ())}
            for owner in hidden - owners.get(tuple(words), set()) - {name}:
                inner[owner]["unless"][term] = None

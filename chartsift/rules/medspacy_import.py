"""Makes a pack of a medspaCy project's rules, and names what cannot be carried over."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from chartsift.config import yaml_text
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.rules.condition_checks import MENTION_COLUMNS
from chartsift.rules.loading import Pack, load_pack, pack_from_yaml
from chartsift.rules.medspacy_entries import Entry, Tags, free_name, identifier, phrases_around, whole_regexes
from chartsift.rules.medspacy_files import TAG_RULES, MedspacyRule, read_rules
from chartsift.rules.medspacy_format import DIRECTIONS, FILES, FLAG_OF, SECTION_FLAGS
from chartsift.rules.medspacy_phrases import Phrases, convert
from chartsift.rules.medspacy_tokens import NotCarried, Slot, TokenLabels, as_term, matching_all
from chartsift.rules.references import NO_VALUE
from chartsift.rules.schema import FLAGS, FORMAT
from chartsift.rules.terms import MAX_LENGTH, Expander
from chartsift.wording import counted

_DIRECTION_OF = {theirs: ours for ours, theirs in DIRECTIONS.items()}
_KEYS = {
    TAG_RULES: set(),
    "target_rules": {"attributes"},
    "context_rules": {"direction", "allowed_types", "excluded_types", "max_scope", "terminated_by"},
    "section_rules": set(),
}
_NAMED = 10
_LONGEST_REACH = 1000


class Imported(NamedTuple):
    yaml: str
    counts: dict[str, tuple[int, int]]  # for each kind of rule: how many have their effect, of how many
    remarks: list[str]


@dataclass
class _Conversion:
    """One rule on its way into the pack."""

    kind: str
    where: str
    rule: MedspacyRule
    phrases: Phrases = Phrases([], [], ())  # noqa: RUF009 (it is a tuple)
    changes: list[str] = field(default_factory=list)
    failure: str | None = None  # why it has no effect

    @property
    def category(self) -> str:
        return self.rule.category.strip().upper()

    @property
    def direction(self) -> str:
        return (self.rule.direction or DIRECTIONS["both"]).strip().upper()

    @property
    def meaning(self) -> Any:
        """Equal for rules that do the same with what they match."""
        own = self.rule.model_dump(include=_KEYS[self.kind] - {"direction"})
        return self.category, self.direction, {key: value or None for key, value in own.items()}


def import_rules(
    files: Sequence[Path],
    name: str = "imported",
    concept_tags: Sequence[Path] = (),
    flags: Mapping[str, str] | None = None,
    find_dead_terms: Callable[[Pack], Mapping[str, str]] = lambda pack: {},
) -> Imported:
    """Make a pack of the rules in medspaCy's JSON files.

    `concept_tags` has a concept tagger's rules. `flags` gives the flag that a category is to set.
    `find_dead_terms` tries the finished pack, and gives each term that cannot match, with the reason.
    """
    tag_files = {path.resolve() for path in concept_tags}
    found = [own for path in concept_tags for own in read_rules(path, are_tags=True)]
    found += [own for path in files if path.resolve() not in tag_files for own in read_rules(path)]
    conversions = [_Conversion(*own) for own in found]
    builder = _PackBuilder(conversions, _checked_flags(flags or {}, conversions))
    pack: dict[str, Any] = {"format": FORMAT, "name": name}
    entries = builder.build()
    remarks = [f"{own.where}: left out: {own.failure}" for own in conversions if own.failure]
    if builder.of_kind["context_rules"]:  # in place of core's cues; its words for sentences are still needed
        core = load_pack("core")
        expander = core.expander()
        entries["layout"] = {
            key: [
                new
                for term in terms
                for new in (map(as_term, expander.phrases([term])) if "$" in term else [term])
            ]
            for key, terms in core.layout.model_dump().items()
        }
    else:
        pack["extends"] = ["core"]
        remarks.append("No ConText rules were given, so the pack takes its cues from the core pack.")
    text = yaml_text(pack | entries, width=MAX_LENGTH)
    dead = find_dead_terms(pack_from_yaml(text, f"{name}.yaml"))
    for own in builder.of_kind["target_rules"]:
        if not (own.failure or own.phrases.regex) and all(term in dead for term in own.phrases.terms):
            own.failure = dead[own.phrases.terms[0]]
            remarks.append(f"{own.where}: has no effect: {own.failure}")
    counts = {
        kind: (sum(not own.failure for own in rules), len(rules))
        for kind, rules in builder.of_kind.items()
        if rules
    }
    return Imported(text, counts, [*remarks, *_changes(conversions), *builder.renamings])


def _checked_flags(flags: Mapping[str, str], conversions: list[_Conversion]) -> dict[str, str]:
    """The flag of each ConText category, section category or target attribute, by its name in capitals."""
    names = {own.category for own in conversions if own.kind in ("context_rules", "section_rules")}
    names |= {name.upper() for own in conversions for name in own.rule.attributes or ()}
    checked = {name.strip().upper(): flag.strip().lower().removeprefix("is_") for name, flag in flags.items()}
    problems = [
        f'--flag: no rule has the category or attribute "{name}"{did_you_mean(name, names)}'
        for name in checked
        if name not in names
    ]
    problems += [
        f'--flag: "{flag}" is no flag; choose from {", ".join(FLAGS)}'
        for flag in checked.values()
        if flag not in FLAGS
    ]
    if problems:
        raise ChartsiftError(*problems)
    return checked


def _changes(conversions: list[_Conversion]) -> Iterator[str]:
    """What befell many rules alike is told once."""
    changed = defaultdict(list)
    for own in conversions:
        carried = _KEYS[own.kind] | {"literal", "category", "pattern"}
        if lost := [key for key, value in own.rule.model_dump().items() if value and key not in carried]:
            own.changes.append(f"{' and '.join(lost)} cannot be carried over")
        for change in dict.fromkeys(own.changes) if not own.failure else ():
            changed[change].append(own.where)
    for change, places in changed.items():
        yield from (f"{where}: {change}" for where in places[:_NAMED])
        if len(places) > _NAMED:
            yield f"and in {counted(len(places) - _NAMED, 'more rule')}: {change}"


class _PackBuilder:
    """Goes through the rules in the order of medspaCy's components, as each may build on those before."""

    def __init__(self, conversions: list[_Conversion], flags: dict[str, str]) -> None:
        self.of_kind = {kind: [own for own in conversions if own.kind == kind] for kind in _KEYS}
        self.renamings: dict[str, None] = {}
        self._flags = flags
        self._entries: dict[str, dict[str, Entry]] = {"sections": {}, "concepts": {}, "cues": {}}
        self._by_meaning: dict[tuple[str, str, str], Entry] = {}
        self._concepts: dict[str, str] = {}  # the name of each target category
        self._cues: list[tuple[_Conversion, Entry]] = []
        self._tags = Tags([])
        self._expander = Expander({})

    def build(self) -> dict[str, Any]:
        """The pack's lists, sections, concepts and cues."""
        self._tags = Tags((own.rule.category, own.phrases) for own in self._read(TAG_RULES, TokenLabels()))
        self._expander = Expander(self._tags.lists)
        entities = defaultdict(list)
        for own in self._read("target_rules", TokenLabels(self._tags.slots)):
            self._concept(own).take(own.phrases)
            entities[own.rule.category].append(own.phrases)
        labels = TokenLabels(
            self._tags.slots, {name: Slot(whole_regexes(own)) for name, own in entities.items()}
        )
        for own in self._read("context_rules", labels):
            try:
                self._cues.append((own, self._cue(own)))
                self._cues[-1][1].take(own.phrases)
            except NotCarried as reason:
                own.failure = str(reason)
        for own in self._read("section_rules", labels):
            self._section(own).take(own.phrases)
        self._note_idle_tags()
        self._hide_within_longer_cues()
        lists = self._tags.lists | self._end_scopes()
        entries = {
            kind: {name: entry.as_data() for name, entry in named.items()}
            for kind, named in self._entries.items()
        }
        used = set(re.findall(r"\$(\w+)", repr([entries, list(lists.values())])))
        lists = {name: terms for name, terms in lists.items() if name in used}
        return {kind: named for kind, named in {"lists": lists, **entries}.items() if named}

    def _read(self, kind: str, labels: TokenLabels) -> list[_Conversion]:
        """The rules of one kind whose patterns carry over, and which no rule for the same words overrules."""
        for own in self.of_kind[kind]:
            try:
                own.phrases = convert(own.rule.literal, own.rule.pattern, labels, self._expander, own.changes)
            except NotCarried as reason:
                own.failure = str(reason)
        # Of matches with the same span, medspaCy keeps the first, and it runs the token patterns first.
        read = [own for own in self.of_kind[kind] if not own.failure]
        patterns = [own for own in read if isinstance(own.rule.pattern, list)]
        tests = [(matching_all("|".join(own.phrases.whole)), own) for own in patterns]
        first: dict[tuple[str, ...], _Conversion] = {}
        for own in [*patterns, *(own for own in read if not isinstance(own.rule.pattern, list))]:
            rivals = [other for test, other in tests if own.rule.pattern is None and test(own.rule.literal)]
            if (winner := first.setdefault(own.phrases.whole, [*rivals, own][0])).meaning != own.meaning:
                own.failure = f"medspaCy gives a phrase to one rule, and this one goes to {winner.where}"
        return [own for own in read if not own.failure]

    def _entry(self, kind: str, name: str, settings: dict[str, Any], own: _Conversion | None = None) -> Entry:
        if own:
            settings = settings | {"unless": list(self._tags.hiding(own.phrases.tags))}
        key = kind, name, repr({key: value for key, value in settings.items() if value})
        if key not in self._by_meaning:
            entry = self._by_meaning[key] = Entry(free_name(name, self._entries[kind]), settings)
            self._entries[kind][entry.name] = entry
        return self._by_meaning[key]

    def _section(self, own: _Conversion) -> Entry:
        flag = self._flags.get(own.category) or SECTION_FLAGS.get(own.rule.category)
        return self._entry("sections", identifier(own.rule.category), {"sets": flag, "anywhere": True})

    def _concept(self, own: _Conversion) -> Entry:
        category, concepts = own.rule.category, self._entries["concepts"]
        if category not in self._concepts:
            others = {other.rule.category for other in self.of_kind["target_rules"]} - {category}
            name = self._concepts[category] = free_name(identifier(category), [*concepts, *others])
            concepts[name] = Entry(name, {"exclusive": True})
            if name != category:
                self.renamings[f'The target category {category} is the concept "{name}".'] = None
        name, sets, constants = self._concepts[category], [], {}
        for attribute, value in (own.rule.attributes or {}).items():
            written = str(value).lower() if isinstance(value, bool) else re.sub(r"[\s|]+", "_", str(value))
            if (flag := self._flags.get(attribute.upper(), attribute.removeprefix("is_"))) in FLAGS:
                sets += [flag] * bool(value)
            elif isinstance(value, list | dict) or written in ("", NO_VALUE):
                own.changes.append(f"the attribute {attribute} cannot be carried over with this value")
            elif value is not None:
                constants[self._attribute(attribute, f"The target attribute {attribute}")] = written
        if not (sets or constants or self._tags.hiding(own.phrases.tags)):
            return concepts[name]
        settings = {"counts_as": name, "exclusive": True, "sets": sorted(set(sets)), "with": constants}
        return self._entry("concepts", "_".join([name, *([*sets, *constants] or ["tagged"])]), settings, own)

    def _attribute(self, name: str, described: str) -> str:
        ours = identifier(name)
        ours += "_attribute" * (ours in MENTION_COLUMNS)
        if ours != name:
            self.renamings[f'{described} is the attribute "{ours}".'] = None
        return ours

    def _flag(self, own: _Conversion) -> str | None:
        return self._flags.get(own.category) or FLAG_OF.get(own.category)

    def _cue(self, own: _Conversion) -> Entry:
        rule, flag = own.rule, self._flag(own)
        if own.direction == "TERMINATE":  # it ends every scope, whatever its category
            return self._entry("cues", "terminator", {"stops": list(FLAGS)}, own)
        if own.direction == "PSEUDO":
            return self._entry("cues", f"pseudo_{identifier(own.category.lower())}", {}, own)
        if own.direction not in _DIRECTION_OF:
            known = ", ".join([*_DIRECTION_OF, "PSEUDO"])
            raise NotCarried(f'unknown direction "{own.direction}"; choose from {known} and TERMINATE')
        only, skips = (self._named(types or []) for types in (rule.allowed_types, rule.excluded_types))
        if rule.allowed_types is not None and not only:
            raise NotCarried("no imported target rule has one of its allowed_types")
        if self._concepts and len(skips) == len(self._concepts):
            raise NotCarried("every imported target rule has one of its excluded_types")
        if rule.max_scope:
            own.changes.append("max_scope now counts words, where it counted punctuation too")
        name = identifier(own.category.lower())
        if not flag:
            name = self._attribute(name, f"The ConText category {own.category}")
            hint = f"to have it set a flag, give --flag {own.category}=negated or another"
            self.renamings[f'The ConText category {own.category} sets "{name}" to true; {hint}.'] = None
        settings = {
            "sets": flag,
            "with": None if flag else {name: "true"},
            "direction": _DIRECTION_OF[own.direction],
            "scope": "sentence",
            "reach": min(rule.max_scope or 0, _LONGEST_REACH),
            "only": only,
            "skips": skips,
            "until": sorted(category.upper() for category in rule.terminated_by or ()),  # settled later
        }
        name = FLAG_OF.get(own.category, name)
        return self._entry("cues", f"{name}_{_DIRECTION_OF[own.direction]}", settings, own)

    def _named(self, types: list[str]) -> list[str]:
        if not self.of_kind["target_rules"]:  # another pipeline finds the entities
            return sorted(types)
        wanted = {category.upper() for category in types}
        return sorted(name for category, name in self._concepts.items() if category.upper() in wanted)

    def _note_idle_tags(self) -> None:
        users = [own.phrases.tags for kind in FILES for own in self.of_kind[kind] if not own.failure]
        hiding = [tag for tags in set(users) for own in self._tags.hiding(tags).values() for tag in own]
        used = set(hiding).union(*users)
        for own in self.of_kind[TAG_RULES]:
            if not own.failure and own.rule.category not in used:
                own.failure = f"no imported rule uses the tag {own.rule.category}"

    def _hide_within_longer_cues(self) -> None:
        """medspaCy keeps only the longest cue. Our terminators neither hide other cues nor are hidden."""
        cues = list(self._entries["cues"].values())
        terminators = [entry for entry in cues if entry.name.startswith("terminator")]
        for entry in cues:
            outer = cues if entry in terminators else terminators
            if longer := phrases_around(entry, [own for own in outer if own is not entry], self._tags.lists):
                entry.settings["unless"] = [*entry.settings["unless"], *longer]

    def _end_scopes(self) -> dict[str, list[str]]:
        """A scope ends at the next cue of its own category and types, or of one under `terminated_by`.

        Returns the lists in which cues share their terms with the `until` of others.
        """

        def group(own: _Conversion) -> Any:
            types = own.rule.allowed_types or (), own.rule.excluded_types or ()
            return own.category, *(frozenset(map(str.upper, names)) for names in types)

        groups, groups_of_flag = defaultdict(dict), defaultdict(set)  # type: ignore[var-annotated]
        for own, entry in self._cues:
            if own.direction != "TERMINATE":
                groups[group(own)][entry.name] = entry
            groups_of_flag[entry.settings.get("sets")].add(group(own))
        lists: dict[str, list[str]] = {}
        list_names: dict[str, str] = {}
        for own, entry in {entry.name: (own, entry) for own, entry in self._cues}.values():
            if own.direction not in _DIRECTION_OF:
                continue
            named = entry.settings["until"]
            ending = [other for key, found in groups.items() if key[0] in named for other in found.values()]
            if any(other.regex for other in ending):
                own.changes.append(
                    "of the rules that terminated_by names, those that became regexes end no scope"
                )
            kin = [other for other in groups[group(own)].values() if other is not entry]
            if (flag := entry.settings["sets"]) and len(groups_of_flag[flag]) == 1:
                entry.settings["stops"] = flag  # which, unlike `until`, also knows the regexes
                kin = [other for other in kin if not other.settings.get("sets")]
            for other in [*ending, *kin]:
                if other.terms and other.name not in list_names:
                    list_names[other.name] = free_name(f"{other.name}_cues", [*self._tags.lists, *lists])
                    lists[list_names[other.name]] = list(other.terms)
                    other.terms = {f"${list_names[other.name]}": None}
            until = [f"${list_names[other.name]}" for other in [*ending, *kin] if other.terms]
            entry.settings["until"] = list(dict.fromkeys(until))
        return lists

"""Groups of drugs, tests, orders, specimens, organisms and codes, as shipped and as a site extends them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from chartsift.config import Settings, Source, Text, read_yaml
from chartsift.ehr.culture_wording import CultureWording
from chartsift.ehr.phrases import any_of, words
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.formats import known_format
from chartsift.rules.loading import PACKS
from chartsift.rules.overlay import overlay
from chartsift.rules.schema import Texts
from chartsift.rules.terms import REST_OF_WORD, Expander
from chartsift.rules.units import Scale
from chartsift.tables import Column, Layout, read_table

SHIPPED = Path(__file__).parent / "groups"
NAMES = PACKS / "names"  # the lists of antibiotics and organisms, which the rule packs extend
FORMAT = 1
IGNORED = "ignored"  # what this group matches is known to be of no interest, and joins no other group
KINDS = ("diagnoses", "drugs", "imaging", "encounters", "measurements", "specimens", "organisms")
_EXTENDED = (*KINDS, "unit_words", "culture_wording")  # what a site changes entry by entry
_MAP = Layout(
    "map",
    (
        Column("group", "text", required=True, aliases=("class",)),
        Column("name", "text"),
        Column("code", "id"),
    ),
    takes_options=False,
)


def plain_code(code: str) -> str:
    return code.replace(".", "").strip().upper()


class Group(Settings):
    description: str = ""
    terms: Texts = Field(default=[], description="Phrases, of which a name must hold one.")
    also: Texts = Field(default=[], description="If given, the name must hold one of these as well.")
    unless: Texts = Field(default=[], description="Phrases that keep a name out.")
    codes: Texts = Field(default=[], description="Codes; a closing * matches every code that starts so.")

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        return [re.compile(any_of(terms)) for terms in (self.terms, self.also, self.unless)]

    @cached_property
    def _codes(self) -> tuple[set[str], tuple[str, ...]]:
        codes = {plain_code(code) for code in self.codes}
        return codes, tuple(code[:-1] for code in codes if code.endswith("*"))

    def has_name(self, name: str) -> bool:
        terms, also, unless = self._patterns
        return bool(terms.search(name) and (not self.also or also.search(name)) and not unless.search(name))

    def has_code(self, code: str) -> bool:
        whole, starts = self._codes
        return code in whole or code.startswith(starts)


class DrugGroup(Group):
    antibiotic: bool = False
    routes: Texts = Field(default=[], description="Whole routes that put a row in the ignored group.")

    def has_route(self, route: str) -> bool:
        return words(route).replace(" ", "") in self._routes

    @cached_property
    def _routes(self) -> set[str]:
        return {words(route).replace(" ", "") for route in self.routes} - {""}


class Measure(Group, Scale):
    """A lab test or vital sign. Its terms are whole names: "hemoglobin" is not "hemoglobin A1c"."""


class Groupings(Settings):
    format: Annotated[int, known_format("file of groupings", FORMAT)] = FORMAT
    filler: Texts = Field(default=[], description="Words that do not matter in the name of a measurement.")
    unit_words: dict[str, Texts] = Field(default={}, description="Other spellings of each word of a unit.")
    culture_wording: CultureWording | None = None
    diagnoses: dict[str, Group] = Field(default={})
    drugs: dict[str, DrugGroup] = Field(default={})
    imaging: dict[str, Group] = Field(default={})
    encounters: dict[str, Group] = Field(default={})
    measurements: dict[str, Measure] = Field(default={})
    specimens: dict[str, Group] = Field(default={})
    organisms: dict[str, Group] = Field(default={})

    def groups(self, kind: str) -> dict[str, Any]:
        return {name: group for name, group in getattr(self, kind).items() if name != IGNORED}

    def titles(self, kind: str) -> dict[str, str]:
        """Each group in words."""
        return {
            name: group.description or name.replace("_", " ") for name, group in self.groups(kind).items()
        }

    def match(
        self, kind: str, name: str | None, code: str | None = None, detail: str | None = None
    ) -> list[str]:
        """The groups of a row, or [IGNORED]. `detail`, a route or specimen, can only get a row ignored."""
        ignored = getattr(self, kind).get(IGNORED)
        if kind == "organisms" and self.culture_wording and words(name or ""):
            name = self.culture_wording.grown(
                name or "",
                is_grouped=lambda text: any(group.has_name(text) for group in self.groups(kind).values()),
                is_ignored=lambda text: bool(ignored and ignored.has_name(text)),
            )
            if not name:
                return [IGNORED]
        if isinstance(ignored, DrugGroup) and ignored.has_route(detail or ""):
            return [IGNORED]
        name, code = words(name or "").replace("*", ""), plain_code(code or "")
        if ignored and (ignored.has_name(f"{name} {words(detail or '')}") or ignored.has_code(code)):
            return [IGNORED]
        named = self._measure_names.get(self._whole_name(name), []) if kind == "measurements" else None
        return [
            key
            for key, group in self.groups(kind).items()
            if group.has_code(code) or (group.has_name(name) if named is None else key in named)
        ]

    def _whole_name(self, name: str) -> frozenset[str]:
        return frozenset(name.split()) - set(self.filler)

    @cached_property
    def _measure_names(self) -> dict[frozenset[str], list[str]]:
        names: dict[frozenset[str], list[str]] = {}
        for key, measure in self.groups("measurements").items():
            for name in {self._whole_name(words(term)) for term in (key, *measure.terms)} - {frozenset()}:
                names.setdefault(name, []).append(key)
        return names


def load_groupings(files: Sequence[Path] = ()) -> Groupings:
    """The shipped groupings, with a site's files laid over them as packs are."""
    merged = Source("groupings", {})
    shared = (read_yaml(path).data["lists"] for path in NAMES.glob("*.yaml"))
    lists = Expander({name: terms for named in shared for name, terms in named.items()})
    for path in sorted(SHIPPED.glob("*.yaml")):
        overlay(merged, _written_out(read_yaml(path).data, lists), _EXTENDED)
    for path in files:
        source = read_yaml(path)
        if not isinstance(source.data, dict):
            raise ChartsiftError(f"{path}:1: groupings should hold keys such as drugs and measurements")
        if "format" in source.data:  # by itself, as a later file's would hide it
            replace(source, data={key: source.data[key] for key in source.data if key == "format"}).check(
                Groupings
            )
        maps = source.data.get("maps") or {}
        overlay(merged, {key: value for key, value in source.data.items() if key != "maps"}, _EXTENDED)
        if not isinstance(maps, dict):
            source.report(["maps"], '"maps" should name a table for each kind, as in drugs: classes.csv')
            maps = {}
        for kind, table in maps.items():
            if kind in KINDS:
                overlay(merged, {kind: _mapped(path.parent / str(table), merged.data.get(kind, {}))}, KINDS)
            else:
                source.report(["maps", kind], f'unknown kind "{kind}"{did_you_mean(kind, KINDS)}')
        merged.problems += source.problems
    return merged.validate(Groupings)


def _written_out(data: Any, lists: Expander) -> Any:
    """Shipped YAML with the phrases of each `$list` in its place.

    So a site can remove a single name from a group, and a saved model holds every name that it uses.
    """
    if isinstance(data, dict):
        return {key: _written_out(value, lists) for key, value in data.items()}
    if not isinstance(data, list):
        return data
    terms = []
    for term in data:
        if "$" in term:
            phrases = (words(phrase.replace(REST_OF_WORD, "*")) for phrase in lists.phrases([term]))
            terms += [Text.at(phrase, term.where) for phrase in dict.fromkeys(phrases)]
        else:
            terms.append(term)
    return terms


def _mapped(path: Path, known: dict[str, Any]) -> dict[Text, Any]:
    """A table of `group` with `name` or `code`, as additions to the groups."""
    table = read_table(path, _MAP).dropna(subset="group")
    keys = {"terms": "name", "codes": "code"}
    given = {key: column for key, column in keys.items() if column in table and table[column].notna().any()}
    if not given:
        raise ChartsiftError(f'{path}: a map needs a "name" or a "code" column beside "group"')
    layer = {}
    for group, rows in table.groupby(table["group"].map(lambda name: words(name).replace(" ", "_"))):
        lists = {Text.at(key, str(path)): rows[column].dropna().tolist() for key, column in given.items()}
        layer[Text.at(group, str(path))] = {Text.at("add", str(path)): lists} if group in known else lists
    return layer

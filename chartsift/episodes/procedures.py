"""Works out what each operation is: its category, the body sites where its infection can show, and its side.

The knowledge is in the pack's `procedures`. An entry there with a `category` is a kind of operation, one with
only `sites` is a part of the body, and one with only a `side` is a side. This module weighs what they say.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from chartsift.episodes.procedure_matching import CodeMatcher, NameMatch, NameMatcher
from chartsift.rules.loading import Pack, PerPack
from chartsift.rules.procedure_entries import code_key
from chartsift.rules.schema import ProcedureRule
from chartsift.tables.layout import PROCEDURE_DETAILS, ReadOptions, match_columns

if TYPE_CHECKING:
    import pandas as pd

OTHER = "OTH"  # the category of an operation that is in none of NHSN's
UNRANKED = 99

Row = tuple[str, str, str, str]  # an operation's name, code, category and side, each "" if it is not given

# A code or category that is a whole name, or stands before or after one: "KPRO - knee", "Knee (27447)".
_LABEL = re.compile(r"^\s*([\w.]+)\s*(?:$|:|-\s)|^(\d[\w.]{4,6})\s|[(\[]([\w.]+)[)\]]\s*$")
_SEVERAL = re.compile(r"\s*;\s*")  # between the values of one cell
_INHERITED = ("rank", "sites", "secondary_sites", "organ_space_site", "ignores_side")


@dataclass(frozen=True, slots=True)
class Procedure:
    """What is known of one row of a table of operations. The defaults describe a row that matched nothing."""

    category: str | None = None  # an NHSN code or OTH
    sites: tuple[str, ...] = ()  # where its infection can show, the main incision first
    secondary_sites: tuple[str, ...] = ()  # those of `sites` that belong to a donor or second incision
    side: Literal["left", "right"] | None = None
    rank: int = UNRANKED  # of several procedures on one trip, the lowest takes the infection
    is_operation: bool = True
    organ_space_site: str | None = None  # NHSN's usual code for an organ/space infection after it


def describe_operations(pack: Pack, operations: "pd.DataFrame") -> list[Procedure]:
    """A `Procedure` for each row, from any of the columns procedure, procedure_code, category and side."""
    details = detail_columns(operations)
    names = ["procedure", *(details.get(column.name) for column in PROCEDURE_DETAILS.columns)]
    columns = [_texts(operations[name]) if name in operations else [""] * len(operations) for name in names]
    rows: list[Row] = list(zip(*columns, strict=True))
    return procedure_reader(pack).describe(rows)


def detail_columns(operations: "pd.DataFrame") -> dict[str, str]:
    """The table's own names for those of procedure_code, category and side that it has."""
    found = match_columns(list(map(str, operations.columns)), PROCEDURE_DETAILS, ReadOptions())
    return {ours: operations.columns[places[0]] for ours, places in found.items()}


def as_codes(column: "pd.Series") -> "pd.Series":
    """A column as text. Codes lose the ".0" that a gap in the column gave them, but ICD-9's 74.0 stays."""
    return column.astype("string").str.strip().str.replace(r"^(\d{3,})\.0$", r"\1", regex=True)


def _texts(column: "pd.Series") -> list[str]:
    return as_codes(column).fillna("").tolist()


class ProcedureReader:
    """Describes operations by a pack's `procedures`."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._entries = {name: _completed(entry, pack) for name, entry in pack.procedures.items()}
        self._order = {name: place for place, name in enumerate(self._entries)}
        self._categories: dict[str, str] = {}  # the entry that stands for each category
        for name, entry in self._entries.items():
            if entry.category and (name == entry.category or entry.category.upper() not in self._categories):
                self._categories[entry.category.upper()] = name
        targets = {name.upper(): name for name in self._entries} | self._categories
        self._mapped = {
            code_key(code): targets[target.upper()]
            for entry in self._entries.values()
            if isinstance(entry.codes, dict)
            for code, target in entry.codes.items()
        }

    @cached_property
    def _codes(self) -> CodeMatcher:
        return CodeMatcher(self._entries)

    @cached_property
    def _names(self) -> NameMatcher:
        return NameMatcher(self._pack)

    def describe(self, rows: Sequence[Row]) -> list[Procedure]:
        """A `Procedure` for each row. Rows that are alike are worked out once."""
        distinct = set(rows)
        texts = list({text for name, _, _, side in distinct for text in (name, side) if text})
        matches = {"": NameMatch([], set())} | (self._names.match(texts) if texts else {})
        described = {row: self._describe(row, matches[row[0]], matches[row[3]].whole) for row in distinct}
        return [described[row] for row in rows]

    def _describe(self, row: Row, named: NameMatch, side_column: set[str]) -> Procedure:
        name, code, _, _ = row
        label = next((text for found in _LABEL.finditer(name) for text in found.groups() if text), "")
        if not (coded := self._coded(code)):
            # A name that lists several codes has no one label.
            code = label or name
            coded = self._coded(code)
        stated = self._stated(row, label) or (None if self._is_listed(coded) else named.first)
        if stated and not self._entries[stated].operation:
            return Procedure(is_operation=False)
        parts = self._procedures(named, coded, is_number=not re.search("[A-Za-z]", code))
        if stated:
            parts = self._under(stated, parts, named.whole | coded)
        if not parts and any(not self._entries[own].operation for own in named.whole | coded):
            return Procedure(is_operation=False)
        kinds = self._kinds(own for part in parts for own in part)
        lead = self._entries[stated] if stated else kinds[0] if kinds else ProcedureRule()
        placed = self._placed(parts, [named.whole, coded])
        return Procedure(
            category=lead.category,
            sites=tuple(dict.fromkeys(site for entry in placed for site in entry.sites)),
            secondary_sites=_secondary_sites(placed),
            side=None if placed and placed[0].ignores_side else self._side([side_column, named.whole, coded]),
            rank=UNRANKED if lead.rank is None else lead.rank,
            organ_space_site=lead.organ_space_site,
        )

    def _coded(self, codes: str) -> set[str]:
        """The entries that match the operations among one or more codes, or else any of the codes."""
        each = [self._codes.match(code) for code in _SEVERAL.split(codes) if code]
        operations = [own for own in each if all(self._entries[name].operation for name in own)]
        return set().union(*(operations if any(operations) else each))

    def _stated(self, row: Row, label: str) -> str | None:
        """The entry that the table or the site's own map gives outright."""
        name, code, category, _ = row
        # Within a name only capitals are a category, as "(neck)" and "her" are also words.
        label = label.upper() if label == name else label
        mapped = [self._mapped.get(code_key(own)) for own in _SEVERAL.split(code) if own]
        if not all(mapped):  # a code that is no operation says nothing of the others in its cell
            mapped = [own for own in mapped if own and self._entries[own].operation]
        choices = (
            [self._categories.get(own.upper()) for own in _SEVERAL.split(category)],
            mapped,
            [self._mapped.get(code_key(own)) for own in (name, label) if own],
            [self._categories.get(code.upper()) or self._categories.get(label)],
        )
        found = next((named for choice in choices if (named := list(filter(None, choice)))), [])
        return min(found, key=self._precedence, default=None)

    def _procedures(self, named: NameMatch, coded: set[str], is_number: bool) -> list[set[str]]:
        """The entries that match each of the row's operations, by its name or else by its code."""
        parts = [part for part in named.parts if self._kinds(part)]
        # "Cervical discectomy and fusion" has a word of its fusion in each part, so the whole name is read.
        if not all(map(self._stands_alone, named.parts)) or not any(map(self._is_listed, parts)):
            parts = [named.whole] if self._kinds(named.whole) else []
        if self._is_listed(coded):
            # A bare number may be a site's own code that only looks like a CPT or ICD-9 code.
            return parts if is_number and any(map(self._is_listed, parts)) else [coded]
        # The numbers of operations are listed in wide ranges, which hold bedside procedures too.
        is_doubted = is_number and any(not self._entries[name].operation for name in coded | named.whole)
        parts = parts or ([coded] if self._kinds(coded) and not is_doubted else [])
        return sorted(parts, key=lambda part: min(self._precedence(name) for name in part))

    def _stands_alone(self, part: set[str]) -> bool:
        """Whether a part of a name says both what was done and where, or is no operation."""
        entries = [self._entries[name] for name in part]
        is_placed = any(entry.sites for entry in entries)
        return (is_placed and bool(self._kinds(part))) or any(not entry.operation for entry in entries)

    def _under(self, stated: str, parts: list[set[str]], matched: set[str]) -> list[set[str]]:
        """The row's operations with the stated one first. The name may still narrow its sites."""
        category = self._entries[stated].category
        own = {name for name in matched if self._entries[name].category in (category, None)}
        if category == OTHER and parts:  # the name still tells where it was
            return parts
        others = [part for part in parts if self._is_listed(part) and not part & own - {*self._bodies(part)}]
        return [{stated, *own}, *others]

    def _kinds(self, names: Iterable[str]) -> list[ProcedureRule]:
        """The kinds of operation among these entries, by rank, and the narrower before their category."""
        kinds = [self._entries[name] for name in sorted(set(names), key=self._precedence)]
        return [entry for entry in kinds if entry.category]

    def _precedence(self, name: str) -> tuple[int, bool, int]:
        entry = self._entries[name]
        return UNRANKED if entry.rank is None else entry.rank, name == entry.category, self._order[name]

    def _is_listed(self, names: set[str]) -> bool:
        """Whether one of these entries is in a category of NHSN's."""
        return any(self._entries[name].category not in (None, OTHER) for name in names)

    def _bodies(self, names: set[str]) -> list[str]:
        """The parts of the body among these entries, in the pack's order."""
        bodies = (name for name in names if self._entries[name].sites and not self._entries[name].category)
        return sorted(bodies, key=self._order.__getitem__)

    def _placed(self, parts: list[set[str]], elsewhere: list[set[str]]) -> list[ProcedureRule]:
        """The entries that give the sites: each operation's kind, or else the body words that go with it."""
        placed: list[ProcedureRule] = []
        for part in parts:
            kinds = self._kinds(part)
            placed += [entry for entry in kinds if entry.sites]
            if (
                not kinds
                or not kinds[0].sites
                or any(not own.sites for own in kinds if own.category != OTHER)
            ):
                placed += [self._entries[name] for name in self._bodies(part)]
        bodies = next(filter(None, map(self._bodies, elsewhere)), [])
        return placed or [self._entries[name] for name in bodies]

    def _side(self, sources: list[set[str]]) -> Literal["left", "right"] | None:
        """The side in the first source that names any, unless it names both."""
        for names in sources:
            if sides := {side for name in names if (side := self._entries[name].side)}:
                return "left" if sides == {"left"} else "right" if sides == {"right"} else None
        return None


procedure_reader = PerPack(ProcedureReader)


def _completed(entry: ProcedureRule, pack: Pack) -> ProcedureRule:
    """The entry, with what it leaves out taken from the entry that is named after its category."""
    main = pack.procedures.get(entry.category or "", entry)
    return entry.model_copy(
        update={key: getattr(main, key) for key in _INHERITED if key not in entry.model_fields_set}
    )


def _secondary_sites(placed: list[ProcedureRule]) -> tuple[str, ...]:
    listed = [entry for entry in placed if entry.category not in (None, OTHER)]
    primary = {site for entry in listed for site in entry.sites if site not in entry.secondary_sites}
    return tuple(
        dict.fromkeys(site for entry in placed for site in entry.secondary_sites if site not in primary)
    )

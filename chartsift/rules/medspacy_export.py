"""A pack's concepts, cues and sections as medspaCy's rules, with a list of what those cannot say."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from chartsift.rules.loading import Pack
from chartsift.rules.medspacy_format import CATEGORIES, DIRECTIONS, OTHER_HEADING, SECTION_FLAGS
from chartsift.rules.medspacy_patterns import any_of, as_regexes, patterns
from chartsift.rules.schema import FLAGS, Cue
from chartsift.rules.terms import Expander

Rule = dict[str, Any]

# medspaCy takes a literal for a heading wherever it stands, even in running prose.
_OPENS = r"(?:\A|(?<=[\n\r])|(?<=[.!?:#*\n ] ))"
_BEFORE_COLON = _OPENS + r"{}(?:(?<=:)|[ *]*:)"
_ALONE = r"(?<![^\n\r])(?:{})(?=[ \t]*(?:[\n\r]|\Z))"


class Exported(NamedTuple):
    rules: dict[str, list[Rule]]
    remarks: list[str]


def section_rules(pack: Pack, expander: Expander) -> list[Rule]:
    rules, kept = [], []
    for name, section in pack.sections.items():
        if section.anywhere:
            rules += [
                found | {"category": name} for found in patterns(expander, name, section.terms, section.regex)
            ]
            continue
        kept += expander.expand_all(section.keeps)
        headings = as_regexes(expander.expand_all(section.terms))
        sources = [form.format(heading) for heading in headings for form in (_BEFORE_COLON, _ALONE)]
        rules += [
            {"literal": name, "category": name, "pattern": source} for source in sources + section.regex
        ]
    if not all(section.anywhere for section in pack.sections.values()):
        unknown = rf"{_OPENS}{f'(?!{any_of(kept)}:)' if kept else ''}(?-i:[A-Z])[a-z &/]{{1,40}}:"
        rules.append({"literal": OTHER_HEADING, "category": OTHER_HEADING, "pattern": unknown})
    return rules


def cue_settings(cue: Cue) -> Rule:
    """The settings of the ConText rule for a cue that sets or clears flags."""
    settings = {
        "direction": DIRECTIONS[cue.direction or "forward"],
        "max_scope": cue.reach,
        "allowed_types": [name for name in cue.only if name not in cue.skips],
        "excluded_types": [] if cue.only else cue.skips,
    }
    return {key: value for key, value in settings.items() if value}


def export_rules(pack: Pack) -> Exported:
    expander, lost = pack.expander(), _Losses(pack)
    targets = []
    for name, concept in pack.concepts.items():
        attributes = {"attributes": {f"is_{flag}": True for flag in concept.sets}} if concept.sets else {}
        for found in patterns(expander, name, concept.terms, concept.regex):
            targets.append(found | {"category": concept.counts_as or name} | attributes)
        lost.note(
            "concepts",
            name,
            {"unless": concept.unless, "takes": concept.takes, "with": concept.constants}
            | concept.own_matching,
        )
    for name, section in pack.sections.items():
        is_usual = section.sets == ([SECTION_FLAGS[name]] if name in SECTION_FLAGS else [])
        flags = f"sets (give the sectionizer span_attrs for {', '.join(section.sets) or 'no flag'})"
        lost.note(
            "sections",
            name,
            {
                flags: not is_usual,
                "until": section.until,
                "unless": section.unless,
                "with": section.constants,
            },
        )
    cues = list(_cue_rules(pack, expander, lost))
    for kind in ("mentions", "documents", "episodes"):
        if names := list(getattr(pack, kind)):
            lost.remarks.append(
                f"{pack.where(kind)}: medspaCy has no rules for {kind}; left out: {', '.join(names)}"
            )
    rules = {"target_rules": targets, "context_rules": cues, "section_rules": section_rules(pack, expander)}
    return Exported(rules, lost.remarks)


class _Losses:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.remarks: list[str] = []

    def note(self, kind: str, name: str, settings: dict[str, Any]) -> None:
        if lost := [setting for setting, is_lost in settings.items() if is_lost]:
            self.remarks.append(
                f"{self.pack.where(kind, name)}: {kind}.{name}: not carried over: {'; '.join(lost)}"
            )


def _role(cue: Cue) -> Rule | None:
    if cue.direction == "between" or ((cue.clears or cue.constants) and not cue.sets):
        return None
    if cue.at == "item" or cue.scope in ("passage", "note"):  # medspaCy sees one sentence at a time
        return None
    if cue.sets:
        return {"category": CATEGORIES[cue.sets[0]]} | cue_settings(cue)
    if not cue.stops:
        return {"category": "PSEUDO", "direction": "PSEUDO"}
    if cue.direction == "backward":  # in medspaCy it would cut the far commoner forward scopes as well
        return None
    if len(cue.stops) == 1:  # a pseudo cue ends the scopes of its own category alone
        return {"category": CATEGORIES[cue.stops[0]], "direction": "PSEUDO"}
    return {"category": "TERMINATOR", "direction": "TERMINATE"}


def _cue_rules(pack: Pack, expander: Expander, lost: _Losses) -> Iterator[Rule]:
    """medspaCy gives a phrase one meaning, so the first rule that has it keeps it."""
    taken: dict[str, Rule] = {}
    exceptions = []
    for name, cue in sorted(pack.cues.items(), key=lambda item: (not item[1].sets, -len(item[1].stops))):
        if (role := _role(cue)) is None:
            lost.note("cues", name, {"the whole rule": True})
            continue
        shared = set()
        for found in patterns(expander, name, cue.terms, cue.regex, cue.at):
            key = found.get("pattern") or found["literal"]
            if key not in taken:
                taken[key] = role
                yield found | role
            elif taken[key] != role and role["direction"] != taken[key]["direction"] != "TERMINATE":
                shared.add(found["literal"])
        exceptions += patterns(expander, f"not {name}", cue.unless)
        is_terminator = role["direction"] == "TERMINATE"
        lost.note(
            "cues",
            name,
            {
                "all flags but the first": cue.sets[1:],
                "clears": cue.clears,
                "with": cue.constants,
                "until": cue.until,
                "dates": cue.older_than or cue.newer_than,
                f"scope: {cue.scope} (it runs to the end of the sentence or its reach)": cue.sets
                and cue.scope != "sentence",
                "stops": cue.sets and set(cue.stops) - set(cue.sets),
                "the choice of flags to stop (it stops all)": is_terminator and len(cue.stops) < len(FLAGS),
                "direction": cue.stops and not cue.sets and cue.direction == "forward",
                "unless for this cue alone (it hides every cue inside it)": cue.unless,
                f"phrases that another cue has ({', '.join(sorted(shared))})": shared,
            },
        )
    for found in exceptions:
        if (key := found.get("pattern") or found["literal"]) not in taken:
            taken[key] = {"category": "PSEUDO", "direction": "PSEUDO"}
            yield found | taken[key]

"""Works out from the rules alone which attributes, with which values, each kind of mention can have."""

from chartsift.rules.condition_sets import alternatives
from chartsift.rules.references import Reference
from chartsift.rules.schema import PackFile, Take

Values = dict[str, list[str]]  # for each attribute; none where it holds a partner's words or code


def attribute_values(pack: PackFile) -> dict[str, Values]:
    """For each concept and mention rule that has rows in results."""
    known: dict[str, Values] = {}

    def of(name: str) -> Values:
        if name in known:  # which also ends a circle of concepts that take from each other
            return known[name]
        own = known[name] = {}

        def add(attribute: str, values: list[str]) -> None:
            own[attribute] = list(dict.fromkeys([*own.get(attribute, ()), *values]))

        rule = pack.concepts.get(name) or pack.mentions[name]
        given = [rule.constants]
        if name in pack.mentions:
            given += [case.constants for case in pack.mentions[name].cases]
            for source in pack.mentions[name].source:
                for attribute, values in of(Reference.parse(source).name).items():
                    add(attribute, values)
        elif name not in pack.internal:
            given += [section.constants for section in pack.sections.values()]
            cues = (cue for cue in pack.cues.values() if name in (cue.only or [name]))
            given += [cue.constants for cue in cues if name not in cue.skips]
        for attribute, value in (pair for constants in given for pair in constants.items()):
            add(attribute, [value])
        for attribute, part, partner in map(Take.parse, rule.takes):
            if partner is None:
                listed = pack.attributes[attribute].values.items()
                add(attribute, [value for value, words in listed if words.terms or words.regex])
                continue
            partners = [Reference.parse(text).name for text in alternatives([partner], pack)]
            add(attribute, partners if part == "name" else [])
            for other in [] if part else partners:
                add(attribute, of(other).get(attribute, []))
        return own

    return {name: of(name) for name in [*pack.concepts, *pack.mentions] if name not in pack.internal}

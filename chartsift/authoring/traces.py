"""Traces a verdict back through the rules to the words of the note."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from chartsift.authoring.note_mentions import NoteMentions
from chartsift.authoring.quotations import quote
from chartsift.authoring.term_hits import TermHit, dictionary_hits, finder_for
from chartsift.nlp.engine import Engine
from chartsift.nlp.matching.matcher import tokens_of
from chartsift.nlp.matching.tokens import Tokens
from chartsift.nlp.results import Mention, Modifier, ParsedNote, in_order
from chartsift.rules import schema
from chartsift.rules.conditions import Query, answer, case_name
from chartsift.rules.loading import Pack
from chartsift.rules.references import BITS, Reference

SHOWN = 3  # of several mentions that make the same point


class Step(NamedTuple):
    """One statement about the note, the place in the pack that it rests on, and its own grounds."""

    where: str
    text: str
    grounds: Sequence["Step"] = ()

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "Step"]]:
        yield depth, self
        for ground in self.grounds:
            yield from ground.walk(depth + 1)


class Decided(NamedTuple):
    """How a topic, or one of its attributes, was decided."""

    keys: tuple[str, ...]  # its path in the pack
    rule: schema.Decision
    label: str | None
    case: int | None
    evidence: list[Mention]

    @property
    def name(self) -> str:
        return self.keys[-1]

    def case_name(self, case: int | None) -> str:
        return decision_case(self.keys, case)

    def title(self, case: int | None) -> str:
        """The case as the `rule` column calls it, and then by its own name if it has one."""
        name = self.rule.name_of(case)
        return self.case_name(case) + (f' "{name}"' if name else "")


def decision_case(keys: tuple[str, ...], case: int | None) -> str:
    """The name of a case, as in `documents.ssi.case1`, or `documents.ssi.depth.default` for an attribute."""
    return case_name("documents", ".".join(keys[1::2]), case)


def decisions_in(pack: Pack) -> Iterator[tuple[tuple[str, ...], schema.Decision]]:
    """Each topic and attribute with its path in the pack, in the order in which they are decided."""
    for topic, rule in pack.documents.items():
        yield ("documents", topic), rule
        for name, attribute in rule.attributes.items():
            yield ("documents", topic, "attributes", name), attribute


def flag_names(bits: int) -> str:
    return ", ".join(name for name, bit in BITS.items() if bits & bit)


def effect_of(cue: Modifier, pack: Pack) -> str:
    effects = [
        f"{verb} {flag_names(bits)}" for verb, bits in (("sets", cue.sets), ("clears", cue.clears)) if bits
    ]
    if cue.kind == "cues" and cue.rule in pack.cues:
        effects += [f"gives {name} {value}" for name, value in pack.cues[cue.rule].constants.items()]
    return " and ".join(effects)


def case_title(rule: schema.MentionRule, case: int) -> str:
    return f'case "{name}"' if (name := rule.cases[case].name) else f"case {case + 1}"


class Tracer:
    """Puts into steps how one parsed note came by its mentions and verdicts."""

    def __init__(self, engine: Engine, parsed: ParsedNote) -> None:
        self.engine, self.pack, self.parsed = engine, engine.pack, parsed
        self.traced: dict[int, Mention] = {}  # by identity: the mentions that a chain has shown
        self._hits: dict[tuple[str, str, str], list[TermHit]] = {}
        self._term_places: dict[str, dict[tuple[int, int], str]] = {}
        rulings = {verdict.topic: verdict.rulings for verdict in parsed.verdicts}
        self.decided = [
            Decided(keys, rule, *rulings[keys[1]][keys[-1]]) for keys, rule in decisions_in(self.pack)
        ]
        self._verdicts = {f"{decided.name}.{decided.label}" for decided in self.decided} | parsed.types

    @cached_property
    def evidence(self) -> NoteMentions:
        return NoteMentions(self.engine, self.parsed)

    def find(self, query: Query) -> Sequence[Mention] | None:
        """Answers a document's condition."""
        return answer(query, self._find)

    def _find(self, query: Query) -> list[Mention] | None:
        return [] if query.name in self._verdicts else self.evidence.select(query) or None

    @cached_property
    def tokens(self) -> Tokens:
        return tokens_of([self.parsed.text])

    def hits(self, kind: str, name: str, key: str = "terms") -> list[TermHit]:
        if (kind, name, key) not in self._hits:
            self._hits[kind, name, key] = finder_for(self.engine, kind, name, key).find(self.tokens)[0]
            if (kind, key) == ("concepts", "terms") and self.pack.concepts[name].dictionary:
                self._hits[kind, name, key] += dictionary_hits(self.engine, name, self.tokens)
        return self._hits[kind, name, key]

    def quote(self, span: Mention | Modifier | TermHit) -> str:
        return quote(self.parsed.text, span.start, span.end)

    def describe(self, mention: Mention) -> str:
        value, unit, _, attributes, *_ = mention.details
        code = " and ".join(mention.details.codes)
        said = [*mention.flag_names, *([] if value is None else [f"{value:g} {unit or ''}".strip()])]
        said += [f"{name} {own}" for name, own in {"code": code, **attributes}.items() if own]
        return f"{mention.concept} {self.quote(mention)}" + (f" ({', '.join(said)})" if said else "")

    def verdict(self, decided: Decided) -> Step:
        """The case that held with its chain; for a default, the evidence that had the wrong flags."""
        said = f"{decided.title(decided.case)}: {decided.label}"
        if decided.case is None:
            wanted = {Reference.parse(text).name for text in decided.rule.wanted}
            near = {in_order(m): m for m in self.parsed.mentions if m.concept in wanted and m.flags}
            return Step(
                self.pack.where(*decided.keys, "default"),
                f"{said}, as no case holds",
                [self.flagged(mention) for mention in list(near.values())[:SHOWN]],
            )
        grounds = [self.chain(mention) for mention in decided.evidence[:SHOWN]]
        if more := len(decided.evidence) - len(grounds):
            grounds.append(Step("", f"and {more:,} more"))
        return Step(
            self.pack.where(*decided.keys, "cases", decided.case),
            f"{said}, by {conditions_text(decided.rule.cases[decided.case])}",
            grounds,
        )

    def chain(self, mention: Mention) -> Step:
        """A mention and all that it was concluded from. What an earlier chain showed is not repeated."""
        where, case = self.place_of(mention), mention.case
        said = self.describe(mention) + (
            "" if case is None else f", by its {case_title(self.pack.mentions[mention.concept], case)}"
        )
        is_new = id(mention) not in self.traced
        self.traced[id(mention)] = mention
        if not mention.support:
            return Step(where, said, self.cues_of(mention) + self.attributes_of(mention) if is_new else ())
        if not is_new:
            return Step(where, f"{self.describe(mention)}, as above")
        grounds: list[Step] = []
        for ground in {id(ground): ground for ground in mention.support}.values():
            if not grounds or in_order(ground) != in_order(mention) or id(ground) not in self.traced:
                grounds.append(self.chain(ground))
        return Step(where, said, grounds + self.attributes_of(mention))

    def flagged(self, mention: Mention) -> Step:
        return Step(
            self.place_of(mention),
            self.describe(mention),
            self.cues_of(mention) + self.attributes_of(mention),
        )

    def attributes_of(self, mention: Mention) -> list[Step]:
        """Where a mention got the attributes that it did not inherit, but for those that its cues tell."""
        inherited = mention.support[0].details.attributes if mention.support else {}
        steps = []
        for name, value in mention.details.attributes.items():
            origin = self.engine.scanner.constants.origin(mention, name)
            if origin is None or inherited.get(name) == value:
                continue
            if not isinstance(origin, Mention):
                if origin[0] != "cues":
                    said = f"{name} {value}, set by {origin[0]}.{origin[1]}"
                    steps.append(Step(self.pack.where(*origin, "with"), said))
            elif "." in origin.concept:  # the attribute's own words, as against a partner
                where = self.pack.where("attributes", name, "values", value)
                steps.append(Step(where, f"{name} {value}, from {self.quote(origin)}"))
            else:
                steps.append(Step(self.place_of(origin), f"{name} {value}, from {self.describe(origin)}"))
        return steps

    def place_of(self, mention: Mention) -> str:
        """The file and line of the term that matched, or of the case that held."""
        if not mention.support:
            term = self._terms(mention.concept).get((mention.start, mention.end))
            return term or self.pack.where("concepts", mention.concept)
        case = () if mention.case is None else ("cases", mention.case)
        return self.pack.where("mentions", mention.concept, *case)

    def _terms(self, concept: str) -> dict[tuple[int, int], str]:
        if concept not in self._term_places:
            names = [name for name, rule in self.pack.concepts.items() if rule.counts_as == concept]
            self._term_places[concept] = {
                (hit.start, hit.end): hit.term.where
                for name in [*names, concept]
                for hit in reversed(self.hits("concepts", name))
            }
        return self._term_places[concept]

    def cues_of(self, mention: Mention) -> list[Step]:
        return [self.cue(modifier) for modifier in mention.modifiers]

    def cue(self, cue: Modifier) -> Step:
        said = f"{cue.kind.removesuffix('s')} {cue.rule} {self.quote(cue)} {effect_of(cue, self.pack)}"
        scope = quote(self.parsed.text, cue.scope_start, cue.scope_end)
        return Step(self.pack.where(cue.kind, cue.rule), f"{said}; scope {scope}")


def conditions_text(case: schema.Conditions) -> str:
    parts = [f"{key} [{', '.join(names)}]" for key in ("all", "any", "none") if (names := getattr(case, key))]
    return ", ".join(parts) or "no condition"


def origins(pack: Pack, names: Sequence[str]) -> set[str]:
    """These names, and every rule and concept that they take their words from."""
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        name = Reference.parse(waiting.pop()).name
        if name not in found:
            found.add(name)
            waiting += pack.mentions[name].source if name in pack.mentions else []
    return found

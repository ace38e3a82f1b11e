"""Says why a rule did not fire on a note."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from chartsift.authoring.missing_values import why_no_value
from chartsift.authoring.note_mentions import Place
from chartsift.authoring.term_hits import TermHit
from chartsift.authoring.traces import SHOWN, Decided, Step, Tracer, case_title, origins
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.nlp.compiled_pack import FIRST_CUE
from chartsift.nlp.matching.matcher import by_text
from chartsift.nlp.mention_rules import on_same_words
from chartsift.nlp.results import Mention, in_order
from chartsift.rules import schema
from chartsift.rules.conditions import Query, answer
from chartsift.rules.references import NOTE_TYPE, Reference, Requirements

Find = Callable[[Query], Sequence[Mention] | None]

_PLACES = {
    "here": "on the same words",
    "phrase": "in the same phrase",
    "before": "before it in the sentence",
    "sentence": "in the same sentence",
    "nearby": "in a sentence nearby",
    "section": "in the same section",
    "earlier": "earlier in the note",
    "later": "later in the note",
    "note": "in the note",
}
_EDGES = {
    "start": "at the start of a phrase",
    "end": "at the end of a phrase",
    "both": "a whole sentence",
    "item": "in front of a checklist's item",
}


def why_not(tracer: Tracer, name: str) -> list[Step]:
    """Say why a rule (`cues.absent`), verdict (`ssi.positive`) or case (`documents.ssi.case2`) failed."""
    asker, pack = _Asker(tracer), tracer.pack
    answers = {
        "concepts": asker.concept,
        "mentions": asker.mention,
        "cues": asker.cue,
        "sections": asker.section,
    }
    steps, known = [], []
    for kind, ask in answers.items():
        for rule in getattr(pack, kind):
            known.append(rule)
            if name in (rule, f"{kind}.{rule}", f"{kind.removesuffix('s')}.{rule}"):
                steps.append(ask(rule))
    for rule, own in pack.mentions.items():
        for position, named in enumerate(own.cases):
            known += filter(None, [named.name])
            if name in (named.name, f"mentions.{rule}.case{position + 1}"):
                steps.append(asker.mention_case(rule, position))
    for decided in tracer.decided:
        for position, case in enumerate(decided.rule.cases):
            full = decided.case_name(position)
            names = (decided.name, f"{decided.name}.{case.label}", full, full.rpartition(".")[0])
            known += filter(None, [*names, case.name])
            if name in (*names, case.name):
                steps.append(asker.case(decided, position))
        if name in (f"{decided.name}.{decided.rule.default}", decided.case_name(None)):
            steps.append(tracer.verdict(decided))
    if not steps:
        raise ChartsiftError(
            f'no rule for notes is named "{name}" in "{pack.name}"{did_you_mean(name, known)}'
        )
    return steps


class _Asker:
    def __init__(self, tracer: Tracer) -> None:
        self.tracer, self.pack, self.parsed = tracer, tracer.pack, tracer.parsed
        self.present = tracer.evidence.by_name
        self.answered: set[str] = set()

    def _fired(self, kind: str, name: str, grounds: Sequence[Step]) -> Step:
        return Step(self.pack.where(kind, name), f"{kind}.{name} did fire", grounds)

    def _failed(self, kind: str, name: str, grounds: Sequence[Step]) -> Step:
        said = f"{kind}.{name} did not fire" + ("" if grounds else ": none of its terms is in the note")
        return Step(self.pack.where(kind, name), said, grounds)

    def _rejected(self, kind: str, name: str) -> Iterator[tuple[TermHit, Step | None]]:
        """The first few matches of a rule's terms, each with the `unless` phrase that blocks it."""
        tracer, covered, count = self.tracer, 0, 0
        for hit in tracer.hits(kind, name):
            if hit.start < covered or count >= SHOWN:
                continue
            covered, count = hit.end, count + 1
            blocks = (
                Step(
                    block.term.where,
                    f"{tracer.quote(hit)} is within {tracer.quote(block)}, which is under unless",
                )
                for block in tracer.hits(kind, name, "unless")
                if block.start < hit.end and hit.start < block.end
            )
            yield hit, next(blocks, None)

    def _matched(self, hit: TermHit, but: str) -> Step:
        return Step(hit.term.where, f"{self.tracer.quote(hit)} matches, but {but}")

    def concept(self, name: str) -> Step:
        if self.present[name]:
            return self._fired("concepts", name, [self._found(m) for m in self.present[name][:SHOWN]])
        but = "it runs over the end of a sentence"
        but += " or overlaps a longer mention" if self.pack.concepts[name].exclusive else ""
        grounds = [
            block or self._matched(hit, self._lacks_needed_value(name, hit) or but)
            for hit, block in self._rejected("concepts", name)
        ]
        return self._failed("concepts", name, grounds)

    def _found(self, mention: Mention) -> Step:
        step = self.tracer.flagged(mention)
        if reason := why_no_value(self.pack, self.parsed.text, mention):
            return step._replace(grounds=[Step("", f"it {reason}"), *step.grounds])
        return step

    def _lacks_needed_value(self, name: str, hit: TermHit) -> str | None:
        if not self.pack.concepts[name].needs_value:
            return None
        return why_no_value(self.pack, self.parsed.text, Mention(hit.start, hit.end, name, hit.start))

    def section(self, name: str) -> Step:
        if headings := [section for section in self.parsed.sections if section.name == name]:
            words = [Mention(start, end, "", start) for start, end, _ in headings[:SHOWN]]
            return self._fired("sections", name, [Step("", f"heading {self.tracer.quote(w)}") for w in words])
        but = "is not set apart as a heading, or the section before it keeps it"
        return self._failed(
            "sections",
            name,
            [block or self._matched(hit, but) for hit, block in self._rejected("sections", name)],
        )

    def cue(self, name: str) -> Step:
        tracer, rule = self.tracer, self.pack.cues[name]
        applied = {
            cue: None for m in self.parsed.mentions for cue in m.modifiers if cue[:2] == ("cues", name)
        }
        if applied:
            return self._fired("cues", name, [tracer.cue(cue) for cue in list(applied)[:SHOWN]])
        grounds = [block or self._idle_cue(name, hit) for hit, block in self._rejected("cues", name)]
        if not rule.acts and grounds:
            return Step(self.pack.where("cues", name), f"cues.{name} sets no flag of its own", grounds)
        if not grounds and (rule.older_than or rule.newer_than):
            lacking = "no date of that age is beside a mention"
            grounds = [Step("", lacking if self.parsed.note_time else "dates need the time of the note")]
        return self._failed("cues", name, grounds)

    def _idle_cue(self, name: str, hit: TermHit) -> Step:
        tracer, rule, parsed = self.tracer, self.pack.cues[name], self.parsed
        if not rule.acts:
            job = "ends the scope of other cues" if rule.stops else "hides the cues inside it"
            return Step(hit.term.where, f"{tracer.quote(hit)} matches, and {job}")
        # To learn the scope that the cue has, the first letter of each word is offered as a mention.
        # A whole word would not do: as a mention, it disarms a pseudo cue that ends in it.
        start, end = next(span for span in parsed.sentences if span[0] <= hit.start < span[1])
        probes = [
            Mention(word.start(), word.start() + 1, rule.only[0] if rule.only else "", word.start())
            for word in re.compile(r"\w+").finditer(parsed.text, start, end)
        ]
        tracer.engine.qualify(parsed.text, probes, parsed.note_time)
        for cue in (cue for probe in probes for cue in probe.modifiers):
            if cue[:3] == ("cues", name, hit.start):
                return Step(
                    hit.term.where, f"{tracer.cue(cue).text}, which holds no mention that it applies to"
                )
        scanner = tracer.engine.scanner
        [cues] = by_text(tracer.tokens.sheet, scanner.cue_words.find(tracer.tokens).in_order())
        for start, end, key in cues:
            outer = TermHit(start, end, hit.term)
            is_longer = start <= hit.start and hit.end <= end and outer != hit
            if is_longer and key >= FIRST_CUE:
                other = scanner.cues[key - FIRST_CUE].name
                said = f"{tracer.quote(hit)} is hidden by the longer cue {other} {tracer.quote(outer)}"
                return Step(self.pack.where("cues", other), said)
        edge = f"it is not {_EDGES[rule.at]}, or " if rule.at else ""
        return self._matched(hit, f"{edge}its scope is empty, or another cue clears what it sets")

    def mention(self, name: str) -> Step:
        tracer, rule = self.tracer, self.pack.mentions[name]
        if self.present[name]:
            tracer.traced.clear()
            return self._fired("mentions", name, [tracer.chain(m) for m in self.present[name][:SHOWN]])
        if name in self.answered:
            return Step(self.pack.where("mentions", name), f"mentions.{name} did not fire, as above")
        self.answered.add(name)
        if not (sources := self._sources(rule)):
            where = self.pack.where("mentions", name, "from")
            return self._failed("mentions", name, [self._needs(rule.source, where, default_state="any")])
        # Those that got as far as the cases are the nearest misses.
        attempts = [(self._unmet(rule, ("mentions", name), source), source) for source in sources]
        attempts.sort(key=lambda attempt: attempt[0] is not None)
        grounds = []
        for unmet, source in attempts[:SHOWN]:
            cases = [
                self._unmet(
                    case, ("mentions", name, "cases", position), source, f"{case_title(rule, position)} "
                )
                for position, case in enumerate([] if unmet else rule.cases)
            ]
            reasons = [reason for reason in [unmet, *cases] if reason]
            grounds.append(Step(tracer.place_of(source), f"from {tracer.describe(source)}", reasons))
        return self._failed("mentions", name, grounds)

    def _sources(self, rule: schema.MentionRule) -> list[Mention]:
        queries = [Query.parse(text, default_state="any") for text in rule.source]
        return sorted((m for query in queries for m in self.tracer.evidence.select(query)), key=in_order)

    def mention_case(self, name: str, position: int) -> Step:
        tracer, rule, keys = self.tracer, self.pack.mentions[name], ("mentions", name, "cases", position)
        where, said = self.pack.where(*keys), f"mentions.{name}, {case_title(rule, position)},"
        if held := [mention for mention in self.present[name] if mention.case == position]:
            tracer.traced.clear()
            return Step(where, f"{said} holds", [tracer.chain(mention) for mention in held[:SHOWN]])
        grounds = []
        concluded = {mention.start: mention.case for mention in self.present[name]}
        for source in self._sources(rule)[:SHOWN]:
            reason = self._unmet(rule, keys[:2], source) or self._unmet(rule.cases[position], keys, source)
            if reason is None and (first := concluded.get(source.start)) is not None:
                reason = Step(where, f"would hold, but {case_title(rule, first)} comes first")
            grounds.append(
                Step(tracer.place_of(source), f"from {tracer.describe(source)}", [reason] if reason else [])
            )
        return Step(where, f"{said} does not hold", grounds or [self.mention(name)])

    def _unmet(
        self, case: schema.MentionConditions, keys: tuple[str | int, ...], source: Mention, which: str = ""
    ) -> Step | None:
        """The first condition of a mention rule that does not hold from where the source stands."""
        tracer, place = self.tracer, Place(self.tracer.evidence, source)
        if case.is_ and all(place.find(Query.parse(text)) is None for text in on_same_words(case.is_)):
            return Step(self.pack.where(*keys, "is"), f"{which}needs these words to be {_either(case.is_)}")
        for name, text in zip(case.is_not, on_same_words(case.is_not), strict=True):
            if place.find(Query.parse(text)) is not None:
                return Step(
                    self.pack.where(*keys, "is_not"), f"{which}is ruled out, as these words are {name}"
                )
        for key, names in [*(("all", [text]) for text in case.all), ("any", case.any)]:
            if names and all(answer(Query.parse(text), place.find) is None for text in names):
                elsewhere = [step for text in names for step in self._elsewhere(text, place)][:SHOWN]
                return Step(self.pack.where(*keys, key), f"{which}needs {_either(names)}", elsewhere)
        for text in case.none:
            if (found := answer(Query.parse(text), place.find)) is not None:
                grounds = [tracer.chain(mention) for mention in found]
                return Step(self.pack.where(*keys, "none"), f"{which}is ruled out by {text}", grounds)
        about, rivals = ([Query.parse(text) for text in texts] for texts in (case.about, case.rivals))
        subject = partial(place.subject, look_back=case.look_back)
        if not about or subject(about, rivals):
            return None
        if subject(about, []) and (rival := subject(rivals, [])):
            said = f"{which}loses to the nearer rival {tracer.describe(rival)}"
            return Step(self.pack.where(*keys, "rivals"), said)
        reach = f" or the {case.look_back} before it" if case.look_back else ""
        return Step(
            self.pack.where(*keys, "about"), f"{which}needs {_either(case.about)} in the sentence{reach}"
        )

    def _elsewhere(self, text: str, place: Place) -> Iterator[Step]:
        """The nearest mention of the wanted name, and what keeps it from counting."""
        query, source = Query.parse(text), place.source
        if isinstance(text, schema.SetName):
            where, members = self.pack.where("conditions", query.name), text.members
            for names in _unmet_choices(members, query.at_least, place.find):
                grounds = [step for own in names for step in self._elsewhere(own, place)][:SHOWN]
                yield Step(where, f"{query.name} needs {_either(names)}", grounds)
            yield from self._ruled_out(members, where, place.find, f"{query.name} ")
            return
        if query.name.startswith(NOTE_TYPE):
            yield self._type_step(query.name)
        if query.at_least > 1 and (few := place.find(query._replace(at_least=1))):
            yield Step("", f"there are fewer than {query.at_least}", [self.tracer.flagged(few[0])])
            return
        others = [mention for mention in self.present[query.name] if mention is not source]
        if not others or query.place == "here":
            return
        nearest = min(others, key=lambda mention: abs(mention.start - source.start))
        step = self.tracer.flagged(nearest)
        if any(
            nearest is mention
            for mention in self.tracer.evidence.select(query._replace(at_least=1), source.flags)
        ):
            yield Step(step.where, f"{step.text} is not {_PLACES[query.place]}")
        else:
            yield step._replace(text=f"{step.text} {_shortfall(nearest, query, source.flags)}")

    def _type_step(self, name: str) -> Step:
        given = self.parsed.note_type
        said = (
            f'the note\'s type is "{given}"' if given else "the note has no type; give one with --note-type"
        )
        return Step(self.pack.where("note_types", name.removeprefix(NOTE_TYPE)), said)

    def _ruled_out(self, case: schema.Conditions, where: str, find: Find, which: str = "") -> Iterator[Step]:
        for text in case.none:
            if (found := answer(Query.parse(text), find)) is not None:
                yield Step(
                    where, f"{which}is ruled out by {text}", [self.tracer.chain(m) for m in found[:SHOWN]]
                )

    def _needs(self, names: Sequence[str], where: str, default_state: str = "") -> Step:
        """Follows each wanted name back, as long as the note has something that it could start from."""
        grounds = []
        for name, text in {Reference.parse(text).name: text for text in names}.items():
            query = Query.parse(text, default_state)
            if isinstance(text, schema.SetName):
                place = self.pack.where("conditions", name)
                unmet = _unmet_choices(text.members, query.at_least, self.tracer.find)
                grounds += [self._needs(own, place) for own in unmet]
                grounds += self._ruled_out(text.members, place, self.tracer.find, f"{name} ")
            elif name.startswith(NOTE_TYPE):
                grounds.append(self._type_step(name))
            elif self.present[name]:
                for mention in self.present[name][:SHOWN]:
                    step = self.tracer.flagged(mention)
                    grounds.append(step._replace(text=f"{step.text} {_shortfall(mention, query)}"))
            elif name in self.pack.concepts and self.tracer.hits("concepts", name):
                grounds.append(self.concept(name))
            elif name in self.pack.mentions and any(
                self.tracer.hits("concepts", origin)
                for origin in origins(self.pack, [name]) & self.pack.concepts.keys()
            ):
                grounds.append(self.mention(name))
        return Step(where, f"needs {_either(names)}" + ("" if grounds else ", which the note lacks"), grounds)

    def case(self, decided: Decided, position: int) -> Step:
        tracer, case = self.tracer, decided.rule.cases[position]
        where = self.pack.where(*decided.keys, "cases", position)
        grounds = [self._needs(names, where) for names in _unmet_choices(case, 1, tracer.find)]
        grounds += self._ruled_out(case, where, tracer.find)
        said = f"{decided.title(position)} ({case.label})"
        if grounds:
            return Step(where, f"{said} does not hold", grounds)
        if position == decided.case:
            return Step(where, f"{said} holds, and gives the verdict")
        return Step(where, f"{said} holds, but {decided.title(decided.case)} comes first")


def _unmet_choices(case: schema.Conditions, at_least: int, find: Find) -> list[list[str]]:
    """Each of `all` that is not met, and the rest of `any` if too few of those are."""
    every, some = (
        [text for text in own if answer(Query.parse(text), find) is None] for own in (case.all, case.any)
    )
    return [[text] for text in every] + ([some] if some and len(case.any) - len(some) < at_least else [])


def _shortfall(mention: Mention, query: Query, shared_flags: int = 0) -> str:
    """Why a mention of the wanted name does not meet a condition."""
    if mention.flags & (query.required | ~(query.allowed | shared_flags)) != query.required:
        return "is not in that state"
    comparisons, attributes = query.requirements or ((), ())
    for sign, number in comparisons:
        if not mention.details.meet(Requirements(((sign, number),), ())):
            return "has no value" if mention.details.value is None else f"is not {sign} {number:g}"
    for name, is_wanted, values in attributes:
        if not mention.details.meet(Requirements((), ((name, is_wanted, values),))):
            own = (
                " and ".join(mention.details.codes)
                if name == "code"
                else mention.details.attributes.get(name)
            )
            has = f"has {name} {own}" if own else f"has no {name}"
            return has + (f", and {' or '.join(sorted(values))} is wanted" if is_wanted else "")
    return f"counts, but {query.at_least} are needed"


def _either(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"one of {', '.join(names)}"

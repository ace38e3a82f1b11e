"""Runs a pack on PyRuSH and medspaCy's sectionizer, target matcher and ConText, under our inferencers."""

from collections.abc import Sequence
from copy import deepcopy
from datetime import datetime
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from chartsift.errors import ChartsiftError
from chartsift.nlp.arrays import integers
from chartsift.nlp.batch import Batch
from chartsift.nlp.compiled_pack import CompiledCue
from chartsift.nlp.engine import Engine, engine_for
from chartsift.nlp.matching.hits import prevailing
from chartsift.nlp.modifiers import Modifiers
from chartsift.nlp.parsed_notes import set_parsed
from chartsift.nlp.pipelines import doc_state
from chartsift.nlp.pipelines.components import Component, add_stages
from chartsift.nlp.pipelines.medspacy_views import import_medspacy
from chartsift.nlp.results import Mention, Modifier, ParsedNote, in_order
from chartsift.rules.loading import Pack
from chartsift.rules.medspacy_export import cue_settings, section_rules
from chartsift.rules.medspacy_format import CATEGORIES, FLAG_OF
from chartsift.rules.medspacy_patterns import patterns
from chartsift.rules.references import BITS, bits_of
from chartsift.rules.terms import Expander

medspacy = import_medspacy()

_GROUP = "medspacy_spans"  # concepts nest, which entities cannot
_RESULTS = "chartsift_medspacy_results"
_LIVE_OBJECTS = ("section", "sections", "modifiers", "context_graph", "target_rule")


class _PackMatcher(medspacy.common.medspacy_matcher.MedspacyMatcher):  # type: ignore[name-defined]
    """medspaCy's matcher keeps the longest of any two overlapping matches; a pack needs that within a rule.

    A rule's metadata holds its `key`, which is negative for an `unless` phrase, and whether a match of it
    `hides` those inside it.
    """

    def __call__(self, doc: Doc) -> list[tuple[int, int, int]]:
        hits, own = [], {}
        for match, start, end in super().__call__(doc):
            rule = self.rule_map[doc.vocab.strings[match]]
            # A rule that the user added afterwards is grouped by its category.
            own[match] = {"key": abs(hash(rule.category)), "hides": hasattr(rule, "direction")} | _ours(rule)
            hits.append((start, -end, own[match]["key"], match))
        hits.sort()
        kept, outer = [], (-1, -1)
        for position in prevailing((start, -minus_end, key) for start, minus_end, key, _ in hits):
            start, minus_end, _, match = hits[position]
            if not own[match]["hides"] or -minus_end > outer[1] or (start, -minus_end) == outer:
                outer = (start, -minus_end) if own[match]["hides"] else outer
                kept.append((match, start, -minus_end))
        return kept


def _ours(rule: Any) -> dict[str, Any]:
    return (rule.metadata or {}).get("chartsift", {})


def _matches(expander: Expander, key: int, name: str, rule: Any, **more: Any) -> list[dict[str, Any]]:
    def described(found: list[dict[str, Any]], key: int) -> list[dict[str, Any]]:
        return [item | {"metadata": {"chartsift": {"key": key, **more}}} for item in found]

    terms = patterns(expander, name, rule.terms, rule.regex, getattr(rule, "at", None))
    return described(terms, key) + described(patterns(expander, name, rule.unless), ~key)


def _category(cue: CompiledCue) -> str:
    """A cue ends the scope of an earlier one of its category, so only those that set a flag share one."""
    return CATEGORIES[cue.rule.sets[0]] if cue.sets else f"{cue.name}_{cue.stops}".upper()


def _context_rules(engine: Engine, expander: Expander) -> list[Any]:
    """Cues that need more than a direction and a reach (dates, `between`) are beyond ConText."""
    cues, rules = engine.scanner.cues, []
    for key, cue in enumerate(cues):
        if cue.rule.direction == "between":
            continue
        settings: dict[str, Any] = {"direction": "PSEUDO"}
        if cue.acts:
            facing = (
                other for other in cues if other.acts or (other.forward if cue.forward else other.backward)
            )
            ending = {_category(other) for other in facing if other.stops & cue.acts and not other.sets}
            settings = deepcopy(cue_settings(cue.rule)) | {"terminated_by": ending}
            for types in (settings.get("allowed_types", []), settings.get("excluded_types", [])):
                types += [name for name, own in engine.pack.concepts.items() if own.counts_as in types]
        for found in _matches(expander, key, cue.name, cue.rule, hides=not cue.only_stops):
            rules.append(medspacy.context.ConTextRule(category=_category(cue), **found, **settings))
    return rules


def _medspacy_stages(pack: Pack) -> Language:
    engine, expander = engine_for(pack), pack.expander()
    nlp = medspacy.load(medspacy_enable=["medspacy_tokenizer", "medspacy_pyrush"])
    sections = nlp.add_pipe("medspacy_sectionizer", config={"rules": None, "span_attrs": None})
    sections.add([medspacy.section_detection.SectionRule(**rule) for rule in section_rules(pack, expander)])

    targets = nlp.add_pipe(
        "medspacy_target_matcher", config={"result_type": "group", "span_group_name": _GROUP}
    )
    targets._TargetMatcher__matcher = _PackMatcher(nlp, prune=False)
    for key, (name, concept) in enumerate(pack.concepts.items()):
        if name not in pack.internal:  # our inferencers look those up themselves
            for setting in [setting for setting, is_used in concept.own_matching.items() if is_used]:
                where = pack.where("concepts", name, setting)
                raise ChartsiftError(f'{where}: the medspaCy engine has no "{setting}"; use the default one')
            found = _matches(expander, key, name, concept)
            targets.add([medspacy.target_matcher.TargetRule(category=name, **rule) for rule in found])

    settings = {"rules": None, "span_attrs": None, "input_span_type": "group", "span_group_name": _GROUP}
    context = nlp.add_pipe("medspacy_context", config=settings)
    context._ConText__matcher = _PackMatcher(nlp, prune=False)
    context.add(_context_rules(engine, expander))
    return nlp


def _with_results(parsed: ParsedNote, doc: Doc, engine: Engine) -> ParsedNote:
    """Add to the parsed note what medspaCy's components have found in its document."""
    batch, concepts = engine.batch_of([parsed.text]), engine.pack.concepts
    mentions = {
        doc_state.key_of(span): Mention(
            span.start_char,
            span.end_char,
            span.label_,
            span.start_char,
            bits_of(concepts[span.label_].sets) if span.label_ in concepts else 0,
        )
        for span in doc.spans[_GROUP]
    }
    parsed.mentions = sorted([*parsed.mentions, *mentions.values()], key=in_order)
    engine.add_context([parsed], batch, with_cues=False)
    for target, theirs in doc._.context_graph.edges:
        words, scope = (doc[slice(*span)] for span in (theirs.modifier_span, theirs.scope_span))
        if (key := _ours(theirs.rule).get("key")) is not None:
            cue = engine.scanner.cues[key]
            name, sets, clears = cue.name, cue.sets, cue.clears
        else:
            name, sets, clears = theirs.category.lower(), BITS.get(FLAG_OF.get(theirs.category), 0), 0  # type: ignore[arg-type]
        place = words.start_char, words.end_char, scope.start_char, scope.end_char
        mentions[doc_state.key_of(target)].modifiers += (Modifier("cues", name, *place, sets, clears),)
    found = list(mentions.values())
    table = Modifiers.listed((0, mention.modifiers) for mention in found)
    flags, table = table.settled(integers([mention.flags for mention in found]))
    kept = table.of(integers(range(len(found))), integers([0] * len(found)))
    for mention, own, modifiers in zip(found, flags.tolist(), kept, strict=True):
        mention.flags, mention.modifiers = own, modifiers
    if engine.scanner.constants.cues:  # what these give depends on the modifiers
        engine.add_context([parsed], batch, with_cues=False)
    if engine.scanner.overlaps.is_needed:
        parsed.mentions = engine.scanner.overlaps.settled(parsed.mentions, batch)
    return parsed


class Results(Component):
    """Puts plain values in the place of medspaCy's objects, so that the document can be saved."""

    def process(self, docs: list[Doc], parsed_notes: list[ParsedNote], batch: Batch) -> None:
        for doc, parsed in zip(docs, parsed_notes, strict=True):
            doc_state.store_sections(doc, _with_results(parsed, doc, self.engine))
            for key in [key for key in doc.user_data if key[0] == "._." and key[1] in _LIVE_OBJECTS]:
                del doc.user_data[key]
            del doc.spans[_GROUP]
            doc_state.claim_entities(doc, parsed.mentions)


@Language.factory(_RESULTS, default_config={"rules": "ssi"})
def make_results(nlp: Language, name: str, rules: str) -> Results:
    return Results(rules)


def medspacy_pipeline(pack: Pack) -> Language:
    return add_stages(_medspacy_stages(pack), [_RESULTS, "chartsift_mentions", "chartsift_documents"], pack)


class MedspacyEngine(Engine):
    """An engine whose first four stages are medspaCy's."""

    def __init__(self, pack: Pack) -> None:
        vars(self).update(vars(engine_for(pack)))
        doc_state.register_extensions()
        self._nlp = _medspacy_stages(pack)

    def scan(
        self, texts: list[str], times: list[datetime | None], note_types: Sequence[str | None] | None = None
    ) -> Batch:
        parsed_notes = [
            _with_results(doc_state.load_parsed_note(doc := self._nlp(text), text), doc, self)
            for text in texts
        ]
        set_parsed(batch := self.batch_of(texts), parsed_notes, with_lead_ins=True)
        batch.times, batch.note_types = times, note_types
        return batch

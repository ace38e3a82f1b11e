"""A spaCy component for each stage: a thin wrapper over the function that corpus runs call.

Components of ours that follow each other in `nlp.pipe` work as one chain, which reads each document once,
hands its parsed note from stage to stage, and stores the mentions at the end.
"""

import inspect
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from chartsift.errors import ChartsiftError
from chartsift.nlp.batch import NO_SECTIONS, Batch
from chartsift.nlp.concepts import find_concepts
from chartsift.nlp.engine import Engine, engine_for
from chartsift.nlp.parsed_notes import mentions_of, sections_of, sentences_of, set_sections, set_sentences
from chartsift.nlp.pipelines import doc_state
from chartsift.nlp.pipelines.medspacy_views import register_views, silence_pyrush
from chartsift.nlp.pipelines.plain_tokenizer import is_from_our_tokenizer, read_plain_text, text_of
from chartsift.nlp.results import ParsedNote, Verdict, in_order
from chartsift.nlp.sections import find_sections
from chartsift.nlp.sentences import split_sentences
from chartsift.nlp.staged_engine import StagedEngine
from chartsift.nlp.stages import StageSource, user_stages
from chartsift.nlp.text_groups import gathered
from chartsift.rules.loading import Pack, pack_from_yaml

OWN_STAGES = "chartsift_stages"
_GROUP_TOKENS = 300_000
# A group goes through every stage before the next comes, so its tokens and labels serve all six.
_last_batch: tuple[list[weakref.ref[Doc]], Engine, Batch] | None = None
_saved_pack = lru_cache(maxsize=4)(pack_from_yaml)


def _forget_batch(_: object) -> None:
    """The batch holds the text of its documents, which must not outlive any of them."""
    global _last_batch
    _last_batch = None


class Component:
    """Holds the rules, and saves them with the pipeline."""

    changes_mentions = True  # so that they must be stored after it

    def __init__(self, rules: str | Pack) -> None:
        doc_state.register_extensions()
        register_views()
        silence_pyrush()
        self.rules = rules
        self._engine: Engine | None = None

    @property
    def engine(self) -> Engine:
        # Built on first use: a saved pipeline brings its rules along, and the file it came from may be gone.
        self._engine = self._engine or engine_for(self.rules)
        return self._engine

    def __call__(self, doc: Doc) -> Doc:
        _run([self], [doc])
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        """Many documents at once, which is far faster."""
        chain = [self]
        while earlier := _component_behind(docs):
            chain, docs = [earlier[0], *chain], earlier[1]
        least = -(-_GROUP_TOKENS // batch_size)  # so that no group has more documents than that
        for group in gathered(docs, lambda doc: max(len(doc), least), _GROUP_TOKENS):
            if _is_whole(chain) and all(map(_is_fresh, group)):
                yield from _read_whole(self.engine, group)
            else:
                _run(chain, group)
                yield from group

    def process(self, docs: list[Doc], parsed_notes: list[ParsedNote], batch: Batch) -> None:
        """Do this stage's work on the parsed notes, and set on the documents all of it but the mentions."""
        raise NotImplementedError

    def batch_of(self, docs: list[Doc]) -> Batch:
        global _last_batch
        last = _last_batch
        if last is None or last[1] is not self.engine or [known() for known in last[0]] != docs:
            register_views()
            batch = self.engine.batch_of(list(map(text_of, docs)))
            last = _last_batch = [weakref.ref(doc, _forget_batch) for doc in docs], self.engine, batch
        return last[2]

    def _qualify_groups(
        self, docs: list[Doc], parsed_notes: list[ParsedNote], batch: Batch, with_cues: bool
    ) -> None:
        """Give context to the spans of other components' groups, which become no mentions."""
        targets = list(map(doc_state.group_targets, docs))
        if any(targets):
            grouped = [
                replace(parsed, mentions=sorted(own.values(), key=in_order))
                for parsed, own in zip(parsed_notes, targets, strict=True)
            ]
            self.engine.add_context(grouped, batch, with_cues)
            for doc, parsed, own in zip(docs, grouped, targets, strict=True):
                doc_state.store_group_targets(doc, own, parsed.text)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.engine.pack,)

    def to_bytes(self, **_: Any) -> bytes:
        return self.engine.pack.to_yaml().encode()

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        self.rules, self._engine = _saved_pack(data.decode()), None
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, "rules.yaml").write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **_: Any) -> Self:
        return self.from_bytes(Path(path, "rules.yaml").read_bytes())


def _component_behind(docs: Iterable[Doc]) -> tuple[Component, Iterable[Doc]] | None:
    """If this stream comes straight from one of our components and is untouched: that one, and its input.

    spaCy wraps each component in a generator, and only that shows what the call's `disable` has left.
    """
    is_spacys = inspect.isgenerator(docs) and docs.gi_code is spacy.util._pipe.__code__
    if not is_spacys or inspect.getgeneratorstate(docs) != inspect.GEN_CREATED:  # type: ignore[arg-type]
        return None
    given = inspect.getgeneratorlocals(docs)  # type: ignore[arg-type]
    return (given["proc"], given["docs"]) if isinstance(given.get("proc"), Component) else None


def _run(chain: list[Component], docs: list[Doc]) -> None:
    """Take the documents through these components in turn."""
    # A flag that was set on a span overrules every stage, so such documents are read anew for each.
    is_broken = len(chain) > 1 and any(map(doc_state.has_flags_set, docs))
    for part in [[component] for component in chain] if is_broken else [chain]:
        parsed_notes = list(map(doc_state.load_parsed_note, docs, part[0].batch_of(docs).sheet.texts))
        for component in part:
            component.process(docs, parsed_notes, component.batch_of(docs))
        if any(component.changes_mentions for component in part):
            for doc, parsed in zip(docs, parsed_notes, strict=True):
                doc_state.store_mentions(doc, parsed)


def _is_whole(chain: list[Component]) -> bool:
    """Whether these are the six stages of one engine, in their order."""
    kinds = SectionsComponent, SentencesComponent, ConceptsComponent, ContextComponent
    is_six = list(map(type, chain)) == [*kinds, MentionsComponent, DocumentsComponent]
    return is_six and len({component.engine for component in chain}) == 1


def _is_fresh(doc: Doc) -> bool:
    return is_from_our_tokenizer(doc) and doc_state.is_unread(doc)


def _read_whole(engine: Engine, docs: list[Doc]) -> Iterator[Doc]:
    """A short cut past `_run`: with nothing from elsewhere to take in, the engine reads as in a run."""
    times, types = list(map(doc_state.note_time, docs)), list(map(doc_state.note_type, docs))
    batch = engine.scan(list(map(text_of, docs)), times, types)
    register_views()
    for doc, parsed in zip(docs, engine.parse(batch), strict=True):
        doc_state.store_sections(doc, parsed)
        doc_state.mark_sentences(doc, parsed.sentence_starts)
        doc_state.store_mentions(doc, parsed, as_entities=True)
        _store_verdicts(doc, parsed.verdicts)
        yield doc


def _store_verdicts(doc: Doc, verdicts: list[Verdict]) -> None:
    doc_state.state(doc)["verdicts"] = {
        verdict.topic: {
            "label": verdict.label,
            **verdict.attributes,
            "rule": verdict.rule,
            "evidence": [[found.start, found.end, found.concept] for found in verdict.evidence],
        }
        for verdict in verdicts
    }


class SectionsComponent(Component):
    changes_mentions = False

    def process(self, docs: list[Doc], parsed_notes: list[ParsedNote], batch: Batch) -> None:
        find_sections(self.engine.scanner, batch)
        for doc, parsed, sections in zip(docs, parsed_notes, sections_of(batch), strict=True):
            parsed.sections = sections
            doc_state.store_sections(doc, parsed)
        self._qualify_groups(docs, parsed_notes, batch, with_cues=False)
        # There are mentions where it is placed last, as medspaCy's sectionizer usually is.
        if any(parsed.mentions for parsed in parsed_notes):
            self.engine.add_context(parsed_notes, batch, with_cues=False)
            for doc, parsed in zip(docs, parsed_notes, strict=True):
                if parsed.mentions:
                    doc_state.store_mentions(doc, parsed)


class SentencesComponent(Component):
    changes_mentions = False

    def process(self, docs: list[Doc], parsed_notes: list[ParsedNote], batch: Batch) -> None:
        set_sections(batch, (parsed.sections for parsed in parsed_notes))
        split_sentences(self.engine.scanner.vocabulary, batch)
        for doc, parsed, starts in zip(docs, parsed_notes, sentences_of(batch), strict=True):
            doc_state.set_sentences(doc, parsed, starts)


class ConceptsComponent(Component):
    def process(self, docs: list[Doc], parsed_notes: list[ParsedNote], batch: Batch) -> None:
        set_sentences(batch, (parsed.sentence_starts for parsed in parsed_notes))
        batch.sections = NO_SECTIONS
        find_concepts(self.engine.scanner, batch)
        for doc, parsed, found in zip(docs, parsed_notes, mentions_of(batch), strict=True):
            known = {(mention.start, mention.end, mention.concept) for mention in parsed.mentions}
            parsed.mentions += [new for new in found if (new.start, new.end, new.concept) not in known]
            parsed.mentions.sort(key=in_order)
            doc_state.claim_entities(doc, parsed.mentions)


class ContextComponent(Component):
    def process(self, docs: list[Doc], parsed_notes: list[ParsedNote], batch: Batch) -> None:
        self._qualify_groups(docs, parsed_notes, batch, with_cues=True)
        self.engine.add_context(parsed_notes, batch)


class OwnStages(Component):
    """Runs the user's stages. They are not saved with the pipeline, so that loading one runs no code."""

    stages: Iterable[StageSource] = ()

    def process(self, docs: list[Doc], parsed_notes: list[ParsedNote], batch: Batch) -> None:
        self.stages = stages = user_stages(self.stages)
        if not stages:
            raise ChartsiftError(
                f'stages are not saved with a pipeline; set nlp.get_pipe("{OWN_STAGES}").stages'
            )
        StagedEngine(self.engine, stages).run_stages(parsed_notes, batch)
        for doc, parsed in zip(docs, parsed_notes, strict=True):
            doc_state.renew_entities(doc, parsed.mentions)

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), {"stages": user_stages(self.stages)}


class MentionsComponent(Component):
    def process(self, docs: list[Doc], parsed_notes: list[ParsedNote], batch: Batch) -> None:
        for parsed in parsed_notes:
            parsed.mentions = [
                mention for mention in parsed.mentions if not (mention.support or mention.twin)
            ]
        self.engine.add_inferred(parsed_notes, batch)


class DocumentsComponent(Component):
    changes_mentions = False

    def process(self, docs: list[Doc], parsed_notes: list[ParsedNote], batch: Batch) -> None:
        for doc, verdicts in zip(docs, self.engine.verdicts_for(parsed_notes, batch), strict=True):
            _store_verdicts(doc, verdicts)


def add_stages(nlp: Language, stages: Iterable[str], pack: Pack) -> Language:
    for stage in stages:  # a config cannot hold a pack, only its name
        config = {"rules": pack.name} | ({"plain_text": True} if stage == STAGES[-1] else {})
        nlp.add_pipe(stage, config=config).rules = pack  # type: ignore[attr-defined]
    return nlp


def _factory(
    stage: str, component: type[Component], rules: str, assigns: list[str], requires: list[str]
) -> Any:
    def make(nlp: Language, name: str, rules: str, plain_text: bool = False) -> Component:
        if plain_text:  # a component's setting is saved with the pipeline, and a tokenizer's class is not
            read_plain_text(nlp)
        return component(rules)

    return Language.factory(
        f"chartsift_{stage}", default_config={"rules": rules}, assigns=assigns, requires=requires, func=make
    )


_FLAGS = [f"span._.is_{flag}" for flag in doc_state.BITS]
make_sections = _factory("sections", SectionsComponent, "core", ["span._.section_category"], [])
make_sentences = _factory("sentences", SentencesComponent, "core", ["doc.sents", "token.is_sent_start"], [])
make_concepts = _factory("concepts", ConceptsComponent, "ssi", ["doc.ents", "doc.spans"], ["doc.sents"])
make_context = _factory("context", ContextComponent, "core", _FLAGS, ["doc.sents", "doc.ents"])
make_stages = _factory("stages", OwnStages, "ssi", ["doc.ents", "doc.spans"], ["doc.sents"])
make_mentions = _factory("mentions", MentionsComponent, "ssi", ["doc.spans"], ["doc.sents", "doc.ents"])
make_documents = _factory("documents", DocumentsComponent, "ssi", ["doc._.verdicts"], ["doc.ents"])

STAGES = [
    f"chartsift_{stage}"
    for stage in ("sections", "sentences", "concepts", "context", "mentions", "documents")
]

"""A spaCy component for each stage: a thin wrapper over the function that corpus runs call."""

import weakref
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc

from chartsift.nlp.batch import Batch
from chartsift.nlp.concepts import find_concepts
from chartsift.nlp.documents import decide_documents
from chartsift.nlp.engine import Engine, engine_for
from chartsift.nlp.evidence import Evidence
from chartsift.nlp.pipelines import doc_state
from chartsift.nlp.pipelines.medspacy_views import register_views, silence_pyrush
from chartsift.nlp.readings import found_concepts, sections_of, sentences_of, set_sections, set_sentences
from chartsift.nlp.results import Reading, in_order
from chartsift.nlp.sections import find_sections
from chartsift.nlp.sentences import split_sentences
from chartsift.rules.loading import Pack, pack_from_yaml

# A document goes through every stage before the next comes, so its tokens and labels serve all six.
_last_batch: tuple[weakref.ref[Doc], Engine, Batch] | None = None
_saved_pack = lru_cache(maxsize=4)(pack_from_yaml)


class Component:
    """Holds the rules, and saves them with the pipeline."""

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

    def batch(self, doc: Doc) -> Batch:
        global _last_batch
        last = _last_batch
        if last is None or last[0]() is not doc or last[1] is not self.engine:
            register_views()
            last = _last_batch = weakref.ref(doc), self.engine, self.engine.batch_of(doc.text)
        return last[2]

    def reading(self, doc: Doc) -> Reading:
        return doc_state.load_reading(doc, self.batch(doc).sheet.texts[0])

    def __reduce__(self) -> tuple[type, tuple[Pack]]:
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


class Sections(Component):
    def __call__(self, doc: Doc) -> Doc:
        find_sections(self.engine.scanner, batch := self.batch(doc))
        doc_state.state(doc)["sections"] = list(map(tuple, sections_of(batch, 0)))
        if doc.has_annotation("ENT_IOB") and doc.ents:  # placed last, as medspaCy's sectionizer usually is
            self.engine.add_context(reading := self.reading(doc), batch, with_cues=False)
            doc_state.store_mentions(doc, reading)
        return doc


class Sentences(Component):
    def __call__(self, doc: Doc) -> Doc:
        set_sections(batch := self.batch(doc), doc_state.sections_of(doc))
        split_sentences(self.engine.scanner.vocabulary, batch)
        doc_state.set_sentences(doc, sentences_of(batch, 0)[0])
        return doc


class Concepts(Component):
    def __call__(self, doc: Doc) -> Doc:
        batch, reading = self.batch(doc), self.reading(doc)
        known = {(mention.start, mention.end, mention.concept) for mention in reading.mentions}
        set_sentences(batch, reading.sentence_starts)
        find_concepts(self.engine.scanner, batch)
        reading.mentions += [
            new for new in found_concepts(batch) if (new.start, new.end, new.concept) not in known
        ]
        reading.mentions.sort(key=in_order)
        doc_state.store_mentions(doc, reading, claim_entities=True)
        return doc


class Context(Component):
    def __call__(self, doc: Doc) -> Doc:
        self.engine.add_context(reading := self.reading(doc), self.batch(doc))
        doc_state.store_mentions(doc, reading)
        return doc


class Mentions(Component):
    def __call__(self, doc: Doc) -> Doc:
        reading = self.reading(doc)
        reading.mentions = [mention for mention in reading.mentions if not mention.support]
        doc_state.locate(reading)
        self.engine.add_inferred(reading, self.batch(doc))
        doc_state.store_mentions(doc, reading)
        return doc


class Documents(Component):
    def __call__(self, doc: Doc) -> Doc:
        reading = self.reading(doc)
        doc_state.state(doc)["verdicts"] = {
            verdict.topic: {
                "label": verdict.label,
                **verdict.attributes,
                "rule": verdict.rule,
                "evidence": [[found.start, found.end, found.concept] for found in verdict.evidence],
            }
            for verdict in decide_documents(self.engine.topics, reading, Evidence(reading.mentions))
        }
        return doc


def _factory(
    stage: str, component: type[Component], rules: str, assigns: list[str], requires: list[str]
) -> Any:
    def make(nlp: Language, name: str, rules: str) -> Component:
        return component(rules)

    return Language.factory(
        f"chartsift_{stage}", default_config={"rules": rules}, assigns=assigns, requires=requires, func=make
    )


_FLAGS = [f"span._.is_{flag}" for flag in doc_state.BITS]
make_sections = _factory("sections", Sections, "core", ["span._.section_category"], [])
make_sentences = _factory("sentences", Sentences, "core", ["doc.sents", "token.is_sent_start"], [])
make_concepts = _factory("concepts", Concepts, "ssi", ["doc.ents", "doc.spans"], ["doc.sents"])
make_context = _factory("context", Context, "core", _FLAGS, ["doc.sents", "doc.ents"])
make_mentions = _factory("mentions", Mentions, "ssi", ["doc.spans"], ["doc.sents", "doc.ents"])
make_documents = _factory("documents", Documents, "ssi", ["doc._.verdicts"], ["doc.ents"])

STAGES = [
    f"chartsift_{stage}"
    for stage in ("sections", "sentences", "concepts", "context", "mentions", "documents")
]

"""An annotation schema says which of the annotators' classes stand for which of a pack's rules."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from chartsift.annotations.model import Annotation, Classes, Corpus, Label
from chartsift.config import Settings, read_yaml
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.formats import known_format
from chartsift.rules.attribute_values import attribute_values
from chartsift.rules.loading import Pack
from chartsift.rules.references import Reference
from chartsift.rules.schema import FLAGS, Flag, Flags, Texts
from chartsift.tables.layout import name_key

FORMAT = 1
_SSI = Path(__file__).with_name("ssi_schema.yaml")
_LABEL, _STATUS = "Document_Label", "_Status"  # how a topic that no schema describes is annotated


class MentionClass(Settings):
    source: Texts = Field(alias="from", min_length=1)
    skip: Flags = Field([], description="Mentions with one of these flags are not annotated.")
    attributes: dict[str, dict[Flag | Literal["default"], str]] = Field(
        {}, description="Each takes the value of the first listed flag that the mention has."
    )
    copies: Texts = Field([], description="Attributes, value, unit or code, annotated by their names.")

    def values(self, flags: Collection[str]) -> dict[str, str]:
        chosen = {
            name: next((choices[flag] for flag in choices if flag in flags), choices.get("default"))
            for name, choices in self.attributes.items()
        }
        return {name: value for name, value in chosen.items() if value}


class DocumentClass(Settings):
    topic: str
    attribute: str
    labels: dict[str, str] = Field(
        default={}, description="The annotators' word for each of the pack's labels."
    )


class Schema(Settings):
    format: Annotated[int, known_format("schema", FORMAT)] = FORMAT
    mentions: dict[str, MentionClass] = Field({})
    documents: dict[str, DocumentClass] = Field({})

    def classes(self) -> Classes:
        classes = {
            kind: {
                name: list(dict.fromkeys(reversed(choices.values())))
                for name, choices in rule.attributes.items()
            }
            for kind, rule in self.mentions.items()
        }
        return classes | {
            kind: {rule.attribute: list(rule.labels.values())} for kind, rule in self.documents.items()
        }

    def for_classes(self, kinds: Iterable[str], pack: Pack) -> dict[str, MentionClass]:
        """Those of `kinds` that the schema describes, or that bear the name of one of the pack's rules."""
        known = {name_key(name): rule for name, rule in _own_classes(pack).items()}
        known |= {name_key(name): rule for name, rule in self.mentions.items()}
        return {kind: known[name_key(kind)] for kind in kinds if name_key(kind) in known}


def _own_classes(pack: Pack) -> dict[str, MentionClass]:
    """A class for each rule that the pack reports, with the five flags and the rule's attributes."""
    attributes: Any = {flag: {flag: "true", "default": "false"} for flag in FLAGS}
    return {
        name: MentionClass.model_validate({"from": [name], "attributes": attributes, "copies": list(own)})
        for name, own in attribute_values(pack).items()
    }


def load_schema(path: Path | str | None = None, pack: Pack | None = None) -> Schema:
    """The user's schema. Without one: the SSI schema, and for a pack's other topics the pack's own names."""
    source = read_yaml(Path(path or _SSI))
    schema = source.validate(Schema)
    if pack is None:
        return schema
    names = _own_classes(pack)
    if path:
        for kind, rule in schema.mentions.items():
            for name in sorted(set(rule.source) - set(names)):
                source.report(
                    ["mentions", kind, "from"], f'the pack reports no "{name}"{did_you_mean(name, names)}'
                )
            for name in sorted(set(rule.copies) - {*pack.mention_attributes, "value", "unit", "code"}):
                hint = did_you_mean(name, pack.mention_attributes)
                source.report(["mentions", kind, "copies"], f'the pack has no attribute "{name}"{hint}')
        for kind, topic in ((kind, found.topic) for kind, found in schema.documents.items()):
            if topic not in pack.documents:
                hint = did_you_mean(topic, pack.documents)
                source.report(["documents", kind, "topic"], f'the pack has no topic "{topic}"{hint}')
        if source.problems:
            raise ChartsiftError(*source.problems)
        return schema
    mentions = {kind: rule for kind, rule in schema.mentions.items() if set(rule.source) <= set(names)}
    documents = {
        kind: rule for kind, rule in schema.documents.items() if mentions and rule.topic in pack.documents
    }
    described = {rule.topic for rule in documents.values()}
    for topic, decision in pack.documents.items():
        if topic not in described:
            labels = {label: label for label in decision.labels}
            documents[topic + _STATUS] = DocumentClass(topic=topic, attribute=_LABEL, labels=labels)
            cited = (Reference.parse(text).name for text in decision.wanted)
            mentions |= {name: names[name] for name in cited if name in names}
    return Schema(mentions=mentions or names, documents=documents)


def lift_labels(corpus: Corpus, schema: Schema) -> None:
    """Turn the annotations that speak of a whole note into its labels."""
    rules = {name_key(kind): rule for kind, rule in schema.documents.items()}
    for document in corpus.documents.values():
        mentions = []
        for found in document.annotations:
            rule = rules.get(name_key(found.kind))
            if _LABEL in found.attributes:
                rule = DocumentClass(topic=found.kind.removesuffix(_STATUS), attribute=_LABEL)
            if rule is None:
                mentions.append(found)
            elif value := {name_key(k): v for k, v in found.attributes.items()}.get(name_key(rule.attribute)):
                ours = {theirs.casefold(): label for label, theirs in rule.labels.items()}
                label = ours.get(value.casefold(), value)
                document.labels.append(Label(rule.topic, label, found.annotator, found.comment))
            else:
                corpus.problems.append(
                    f"{corpus.name}: {document.id}: its {found.kind} has no {rule.attribute}"
                )
        document.annotations = mentions


def embed_labels(corpus: Corpus, schema: Schema) -> None:
    """Turn labels into annotations on a note's first word, as eHOST and brat annotate only spans."""
    rules = {rule.topic: (kind, rule) for kind, rule in schema.documents.items()}
    for document in corpus.documents.values():
        first_word = re.search(r"\S{1,30}", document.text or "")
        spans, quote = ((first_word.span(),), first_word[0]) if first_word else ((), "")
        for number, label in enumerate(document.labels, 1):
            plain = label.topic + _STATUS, DocumentClass(topic=label.topic, attribute=_LABEL)
            kind, rule = rules.get(label.topic, plain)
            attributes = {rule.attribute: rule.labels.get(label.value, label.value)}
            document.annotations.append(
                Annotation(
                    f"L{number}", kind, spans, quote, attributes, label.annotator, comment=label.reason
                )
            )
        document.labels = []

"""The attributes that `with` sets: on a concept, within a cue's scope, or throughout a section."""

from collections.abc import Iterable, Mapping

import numpy as np

from chartsift.nlp.arrays import rows, where
from chartsift.nlp.batch import Batch
from chartsift.nlp.modifiers import NO_MODIFIERS
from chartsift.nlp.results import NO_DETAILS, Mention, Modifier
from chartsift.rules.loading import Pack
from chartsift.rules.schema import Giving

Keys = tuple[str | int, ...]  # the path of a rule in its pack


def _giving(rules: Mapping[str, Giving]) -> dict[str, dict[str, str]]:
    return {name: rule.constants for name, rule in rules.items() if rule.constants}


class Constants:
    """Gives mentions the attributes of `with`.

    A concept's value wins over a cue's, the nearer cue's over the further, and any over a section's.
    """

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self.concepts, self.cues = _giving(pack.concepts), _giving(pack.cues)
        self.sections = _giving(pack.sections)

    def apply(self, batch: Batch) -> None:
        """Give their attributes to the batch's mentions, which must have their sections and modifiers."""
        if not (self.concepts or self.cues or self.sections):
            return
        mentions, section_names = batch.mentions, batch.sections.names
        names = mentions.names.tolist()
        is_due = np.array([name in self.sections for name in section_names]).take(mentions.section)
        if self.concepts:
            is_due |= np.array([name in self.concepts for name in names], bool).take(mentions.concept)
        if self.cues:
            is_due[mentions.modifiers.mention] = True
        due = where(is_due)
        for (position, concept, section), modifiers in zip(
            rows(due, mentions.concept.take(due), mentions.section.take(due)),
            (mentions.modifiers if self.cues else NO_MODIFIERS).of(due, np.zeros_like(due)),
            strict=True,
        ):
            layers = [self.sections.get(section_names[section] or "")]
            if modifiers:
                span = mentions.start.item(position), mentions.end.item(position)
                layers += [self.cues[cue.rule] for cue in self._giving_cues(*span, modifiers)]
            layers.append(self.concepts.get(names[concept]))
            if any(layers):
                details = mentions.details.get(position, NO_DETAILS)
                given = {name: value for layer in layers if layer for name, value in layer.items()}
                # What a mention has from elsewhere stays, unless a section gave it in an earlier pass.
                kept = {
                    name: value
                    for name, value in details.attributes.items()
                    if value != (layers[0] or {}).get(name)
                }
                mentions.details[position] = details._replace(attributes=given | kept)

    def _giving_cues(self, start: int, end: int, modifiers: Iterable[Modifier]) -> list[Modifier]:
        """Of the modifiers of a mention with this span, the cues that give attributes, the nearest last."""
        giving = [cue for cue in modifiers if cue.kind == "cues" and cue.rule in self.cues]
        return sorted(giving, key=lambda cue: -max(start - cue.end, cue.start - end, 0))

    def origin(self, mention: Mention, attribute: str) -> Mention | Keys | None:
        """What gave a mention this attribute: the words or partner that it took, or a rule with `with`."""
        while True:
            if (taken := dict(mention.taken).get(attribute)) is not None:
                return taken
            if not mention.support or (rule := self._pack.mentions.get(mention.concept)) is None:
                break
            if mention.case is not None and attribute in rule.cases[mention.case].constants:
                return "mentions", mention.concept, "cases", mention.case
            if attribute in rule.constants:
                return "mentions", mention.concept
            mention = mention.support[0]
        if attribute in self.concepts.get(mention.concept, ()):
            return "concepts", mention.concept
        for cue in reversed(self._giving_cues(mention.start, mention.end, mention.modifiers)):
            if attribute in self.cues[cue.rule]:
                return "cues", cue.rule
        if mention.section and attribute in self.sections.get(mention.section, ()):
            return "sections", mention.section
        return None

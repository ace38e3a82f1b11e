"""Runs the user's stages between context and the mention rules, and checks what they leave."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from datetime import datetime
from math import isfinite
from numbers import Integral, Real
from typing import Any, Self

import numpy as np

from chartsift.errors import ChartsiftError
from chartsift.nlp.arrays import holder, integers
from chartsift.nlp.batch import Batch
from chartsift.nlp.engine import Engine
from chartsift.nlp.parsed_notes import mentions_of, parsed_notes_of, set_mentions
from chartsift.nlp.results import NO_DETAILS, Mention, ParsedNote, in_order
from chartsift.nlp.stages import StageMention, StageNote, UserStage
from chartsift.rules.loading import Pack
from chartsift.rules.references import BITS, bits_of


class StagedEngine(Engine):
    """An engine that also runs the user's stages. It shares the tables of the one that it is made from."""

    def __init__(self, engine: Engine, stages: Sequence[UserStage]) -> None:
        vars(self).update(vars(engine))
        self._plain, self.stages = engine, stages
        self._keys = {name: key for key, name in enumerate(engine.pack.concepts)}
        for stage in stages:
            if stage.model and stage.model.concept not in self._keys:
                raise ChartsiftError(
                    f"the stage {stage.name} needs rules that read its probability; give {stage.model.rules} "
                    "as the rules, or a pack that extends it"
                )
        self._ids: Sequence[str | None] | None = None

    def __reduce__(self) -> Any:
        return type(self), (self._plain, self.stages)

    def for_notes(self, ids: Sequence[str | None]) -> Self:
        """The engine for one scan of notes with these ids, which only stages need."""
        own = type(self)(self._plain, self.stages)
        own._ids = ids
        return own

    def scan(
        self, texts: list[str], times: list[datetime | None], note_types: Sequence[str | None] | None = None
    ) -> Batch:
        batch = super().scan(texts, times, note_types)
        parsed_notes = list(parsed_notes_of(batch, mentions_of(batch)))
        self.run_stages(parsed_notes, batch)
        set_mentions(batch, (parsed.mentions for parsed in parsed_notes))
        found = batch.mentions
        found.concept = integers([self._keys[name] for name in found.names.tolist()])
        found.names, found.section = self.scanner.concept_names, holder(batch.sections.start, found.start)
        return batch

    def run_stages(self, parsed_notes: list[ParsedNote], batch: Batch) -> None:
        """Let each stage in turn change the mentions of the parsed notes, which are those of the batch."""
        ids = self._ids or [None] * len(parsed_notes)
        for stage in self.stages if parsed_notes else ():
            notes = list(map(_as_note, parsed_notes, ids))
            edits = [_Edits(self.pack, stage, *pair) for pair in zip(parsed_notes, notes, strict=True)]
            stage(tuple(notes))
            added = [replace(own.parsed, mentions=own.added()) for own in edits]
            if any(parsed.mentions for parsed in added):
                self.add_context(added, copy(batch))  # the batch keeps the mentions that it has
            for own in edits:
                own.settle()


def _as_note(parsed: ParsedNote, note_id: str | None) -> StageNote:
    mentions = [
        StageMention(
            *(found.start, found.end, found.concept),
            *(found.negated, found.uncertain, found.historical, found.hypothetical, found.family),
            value=found.details.value,
            unit=found.details.unit,
            code=found.details.code,
            attributes=dict(found.details.attributes),
        )
        for found in parsed.mentions
    ]
    sections = [(*parsed.section_span(section.start), section.name) for section in parsed.sections]
    return StageNote(
        parsed.text, mentions, parsed.sentences, sections, note_id, parsed.note_time, parsed.note_type
    )


class _Edits:
    """Carries what one stage did to a note over to the parsed note."""

    def __init__(self, pack: Pack, stage: UserStage, parsed: ParsedNote, note: StageNote) -> None:
        self.parsed, self._pack, self._stage, self._note = parsed, pack, stage, note
        self._note_id = note.note_id
        # The stage's own objects are held too, so that no new one can get the id of one that it dropped.
        self._before = {
            id(own): (own, found) for own, found in zip(note.mentions, parsed.mentions, strict=True)
        }
        self._pairs: dict[tuple[int, int, str], tuple[StageMention, Mention, Mention | None]] = {}

    def added(self) -> list[Mention]:
        """In order, the mentions that need context: the new ones, and those with another span or concept."""
        added = []
        if self._note.text != self.parsed.text:
            raise self._fault("changed the text")
        if not isinstance(self._note.mentions, list | tuple):
            raise self._fault("left something other than a list as the mentions")
        for own in self._note.mentions:
            if not isinstance(own, StageMention):
                raise self._fault(f"left a {type(own).__name__} among the mentions; use note.add")
            _, earlier = self._before.get(id(own), (None, None))
            for fault in self._faults(own, earlier):
                raise self._fault(fault)
            words = self.parsed.text[own.start : own.end]
            start = int(own.start) + len(words) - len(words.lstrip())
            place = start, start + len(words.strip()), str(own.concept)
            if place in self._pairs:  # found twice, it is one mention, and the later word on it holds
                found = self._pairs[place][1]
            elif earlier and (earlier.start, earlier.end, earlier.concept) == place:
                found = earlier
            else:
                rule = self._pack.concepts.get(own.concept)
                added.append(found := Mention(*place, start, bits_of(rule.sets) if rule else 0))
            self._pairs[place] = own, found, earlier
        return sorted(added, key=in_order)

    def settle(self) -> None:
        """Finish, once the added mentions have their context. What the stage itself said overrules that."""
        for own, found, earlier in self._pairs.values():
            flags = found.flags
            for flag, bit in BITS.items():
                wanted = getattr(own, flag)
                if wanted is not None and (earlier is None or bool(wanted) != bool(earlier.flags & bit)):
                    flags = flags | bit if wanted else flags & ~bit
            cleared, found.flags = found.flags & ~flags, flags
            found.modifiers = tuple(cue for cue in found.modifiers if not cue.sets or cue.sets & ~cleared)
            given = {
                "value": None if own.value is None else float(own.value),
                "unit": own.unit,
                "code": own.code,
            }
            attributes = dict(own.attributes)
            if found is not earlier:
                given = {name: value for name, value in given.items() if value is not None}
                attributes = {**found.details.attributes, **attributes}
            details = found.details._replace(attributes=attributes, **given)  # type: ignore[arg-type]
            if details.code != found.details.code:  # the stage's code replaces all of a dictionary's
                details = details._replace(concept_id=None, more_codes=())
            found.details = NO_DETAILS if details == NO_DETAILS else details
        self.parsed.mentions = sorted((found for _, found, _ in self._pairs.values()), key=in_order)

    def _faults(self, own: StageMention, earlier: Mention | None) -> Iterator[str]:
        text, pack = self.parsed.text, self._pack
        if not (isinstance(own.start, Integral) and isinstance(own.end, Integral)):
            yield "gave a span whose start and end are not whole numbers"
        if not 0 <= own.start < own.end <= len(text):
            yield f"gave the span ({own.start}, {own.end}), which is empty or not within the text"
        if text[own.start : own.end].isspace():
            yield f"gave the span ({own.start}, {own.end}), which holds only white space"
        if not isinstance(own.concept, str):
            yield "gave a concept that is not text"
        if not earlier or own.concept != earlier.concept:
            if own.concept not in pack.concepts:
                yield f"gave {self._quoted('concept', own.concept)}; list it under concepts, with terms: []"
            if own.concept in pack.internal:
                yield f'gave the concept "{own.concept}", which is internal'
        if not all(isinstance(getattr(own, flag), bool | np.bool_ | None) for flag in BITS):
            yield "gave a flag that is not True, False or None"
        if own.value is not None and not (isinstance(own.value, Real) and isfinite(own.value)):
            yield "gave a value that is not a number"
        texts = [own.unit or "", own.code or ""]
        if not isinstance(own.attributes, dict) or not all(
            isinstance(given, str) for given in [*texts, *own.attributes, *own.attributes.values()]
        ):
            yield "gave a unit, a code or an attribute that is not text"
        for name in own.attributes.keys() - set(earlier.details.attributes if earlier else ()):
            if name not in pack.mention_attributes:
                yield f"gave {self._quoted('attribute', name)}; list it under attributes"

    def _quoted(self, kind: str, name: str) -> str:
        """A name that the pack does not know is only shown if it cannot have been taken from the note."""
        is_safe = name.isidentifier() and name.lower() not in self.parsed.text.lower()
        return f'the unknown {kind} "{name}"' if is_safe else f"an unknown {kind}"

    def _fault(self, what: str) -> ChartsiftError:
        note = "" if self._note_id is None else f"note {self._note_id}: "
        return ChartsiftError(f"{note}the stage {self._stage.name} {what}")


def with_stages(engine: Engine, stages: Sequence[UserStage]) -> Engine:
    """The engine itself if there are no stages."""
    return StagedEngine(engine, stages) if stages else engine

"""Gathers what there is to say about one note, with what matters most first."""

from collections import Counter
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from chartsift.authoring.traces import Step, Tracer, origins
from chartsift.authoring.why_not import why_not
from chartsift.nlp.engine import Engine
from chartsift.nlp.results import Mention, ParsedNote, Verdict, in_order
from chartsift.rules.loading import Pack

_FEW = 20  # up to this many dictionary mentions are all listed


class Conclusion(NamedTuple):
    verdict: Verdict
    steps: list[Step]  # for the label, then for each attribute that a case decided


class Account(NamedTuple):
    engine: Engine
    parsed: ParsedNote
    conclusions: list[Conclusion]
    answers: list[Step]  # to the question why a rule did not fire
    decisive: list[Mention]  # the mentions in the chains to the verdicts
    listed: list[Mention]
    sections: list[Step]  # the listed mentions under their sections, each with its cues
    left_out: dict[str, int]  # how often each concept that is not listed was found

    @property
    def pack(self) -> Pack:
        return self.engine.pack


def account_for(
    engine: Engine,
    text: str,
    note_time: datetime | None = None,
    question: str | None = None,
    everything: bool = False,
    note_type: str | None = None,
) -> Account:
    parsed = engine.read(text, note_time, internal=True, note_type=note_type)
    tracer = Tracer(engine, parsed)
    conclusions = [
        Conclusion(
            verdict,
            [
                tracer.verdict(decided)
                for decided in tracer.decided
                if decided.keys[1] == verdict.topic and (decided.case is not None or len(decided.keys) == 2)
            ],
        )
        for verdict in parsed.verdicts
    ]
    decisive = [*tracer.traced.values(), *(m for verdict in parsed.verdicts for m in verdict.evidence)]
    answers = why_not(tracer, question) if question else []
    used, hidden = set(map(id, decisive)), frozenset() if everything else engine.pack.internal
    found = [m for m in parsed.mentions if not m.support and (m.concept not in hidden or id(m) in used)]
    listed = found
    if not everything and len(found) > _FEW and engine.pack.documents:
        wanted = [text for decided in tracer.decided for text in decided.rule.wanted]
        findings = origins(engine.pack, wanted)
        listed = [mention for mention in found if mention.concept in findings or id(mention) in used]
    left_out = Counter(m.concept for m in found) - Counter(m.concept for m in listed)
    sections = _by_section(tracer, listed, hidden)
    return Account(
        engine, parsed, conclusions, answers, decisive, listed, sections, dict(left_out.most_common())
    )


def _given(mention: Mention) -> str:
    """An inferred mention's name, with the attributes that its source lacks."""
    new = mention.details.attributes.items() - mention.support[0].details.attributes.items()
    return mention.concept + (f" ({', '.join(map(' '.join, sorted(new)))})" if new else "")


def _by_section(tracer: Tracer, mentions: list[Mention], hidden: frozenset[str]) -> list[Step]:
    inferred: dict[int, list[Mention]] = {}
    for mention in tracer.parsed.mentions:
        origin = mention
        while origin.support:
            origin = origin.support[0]
        if origin is not mention and mention.concept not in hidden:
            inferred.setdefault(id(origin), []).append(mention)
    steps = []
    for name, group in groupby(sorted(mentions, key=in_order), key=lambda mention: mention.section):
        rows = []
        for mention in group:
            step = tracer.flagged(mention)
            if gives := [_given(m) for m in inferred.get(id(mention), [])]:
                step = step._replace(text=f"{step.text}, which gives {', '.join(gives)}")
            rows.append(step)
        where = tracer.pack.where("sections", name) if name else ""
        steps.append(Step(where, f"section {name}" if name else "in no known section", rows))
    return steps

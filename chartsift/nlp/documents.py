"""Stage 6, the document inferencer: a verdict for each topic, from evidence anywhere in the note."""

from chartsift.nlp.finding_times import Dater, least
from chartsift.nlp.mention_index import MentionIndex
from chartsift.nlp.results import Dating, Mention, ParsedNote, Verdict, in_order
from chartsift.rules.conditions import Decider, Query, parse_all
from chartsift.rules.loading import Pack
from chartsift.rules.references import NEGATED

_DATED_EVIDENCE = 20  # mentions; the first few date a verdict, which bounds the work on huge notes


class TopicDecider(Decider):
    """Decides a topic's label and its attributes."""

    def __init__(self, name: str, pack: Pack) -> None:
        rule = pack.documents[name]
        super().__init__(name, rule)
        self.attributes = [Decider(*attribute) for attribute in rule.attributes.items()]
        self.reads = self.reads.union(*(attribute.reads for attribute in self.attributes))
        self.dater = Dater(rule) if name in pack.episodes else None
        # The mentions that the topic's episode rule reads.
        sources = [text for own in pack.episode_findings.get(name, {}).values() for text in own.source]
        self.observed = [own for own in parse_all(sources) if own.name in {*pack.concepts, *pack.mentions}]


def decide_documents(topics: list[TopicDecider], parsed: ParsedNote, evidence: MentionIndex) -> list[Verdict]:
    """The note's verdict for each topic, in the pack's order."""
    known = {name for name, found in evidence.items() if found}  # and verdicts, as topic.label
    known |= parsed.types

    def find(query: Query) -> list[Mention] | None:
        if query.name not in known:
            return None
        return [] if "." in query.name else evidence.select(query) or None

    verdicts, parsed.observed = [], []
    for topic in topics:
        rulings = {}
        for own in (topic, *topic.attributes):
            is_hopeless = own.needs is not None and own.needs.isdisjoint(known)
            ruling = own.by_default if is_hopeless else own.decide(find)
            if len(ruling.facts) > 1:
                ruling.facts[:] = sorted({id(found): found for found in ruling.facts}.values(), key=in_order)
            rulings[own.name] = ruling
            known.add(f"{own.name}.{ruling.label}")
        label, _, mentions = rulings[topic.name]
        attributes = {own.name: own.value(rulings[own.name].label) for own in topic.attributes}
        verdict = Verdict(topic.name, label or "", mentions, attributes, rulings)
        if topic.dater:
            observed = [
                own for query in topic.observed if query.name in known for own in evidence.select(query)
            ]
            parsed.observed += observed
            dated = mentions[:_DATED_EVIDENCE] if label != topic.rule.default else []
            for mention in dated + observed:
                if not mention.dating.fingerprint and (not mention.flags & NEGATED or mention in dated):
                    mention.dating = topic.dater.dating(mention, parsed, evidence)
            if dated:
                onsets, days, fingerprints, *_ = zip(*(own.dating for own in dated), strict=True)
                verdict.dating = Dating(least(onsets), least(days), " ".join(sorted(set(fingerprints))))
        verdicts.append(verdict)
    return verdicts

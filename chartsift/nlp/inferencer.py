"""Stage 5: gives mentions their attributes, and concludes new mentions from what stands around them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import repeat

from chartsift.nlp.arrays import Array, integers
from chartsift.nlp.attributes.takes import NoteTaker, Taker
from chartsift.nlp.attributes.words import AttributeWords, WordsWanted
from chartsift.nlp.batch import Batch
from chartsift.nlp.clauses import ClauseWords
from chartsift.nlp.compiled_pack import Scanner
from chartsift.nlp.concepts import find_internal
from chartsift.nlp.mention_index import MentionIndex
from chartsift.nlp.mention_rules import CompiledMentionRule, MentionRules
from chartsift.nlp.results import Mention, ParsedNote, in_order
from chartsift.rules.loading import Pack
from chartsift.rules.references import EVERY_FLAG


class Inferencer:
    def __init__(self, pack: Pack, scanner: Scanner) -> None:
        self.clause_words = ClauseWords(pack)
        self.rules, self._scanner = MentionRules(pack, self.clause_words), scanner
        self.taker = Taker(pack, scanner.constants, self.clause_words)
        self.taking_concepts = [name for name in self.taker if name in pack.concepts.keys() - pack.internal]
        self._public_rules = [name for name in self.rules if name not in pack.internal]
        self._internal_concepts = [name for name in pack.concepts if name in pack.internal]
        self.sources = self.rules.flags_read(self._public_rules)
        self.sources |= {name: set(range(EVERY_FLAG + 1)) for name in self.taking_concepts}
        self.has_internal_source = not pack.internal.isdisjoint(self.sources)

    def infer(
        self, batch: Batch, notes: Array, parsed_notes: list[ParsedNote], internal: bool = False
    ) -> list[MentionIndex]:
        """Adds to these parsed notes, and gives all that is then known of each."""
        always, sources = internal or self.has_internal_source, self.sources
        is_due = [
            always or any(m.flags in sources.get(m.concept, ()) for m in own.mentions) for own in parsed_notes
        ]
        hidden: Iterator[list[Mention]] = repeat([])
        if self._internal_concepts:
            hidden = find_internal(self._scanner, batch, notes[is_due])
        names = [*self._internal_concepts, *self.rules] if internal else self._public_rules
        words = AttributeWords(self._scanner, batch, self.taker.attributes)
        known: list[MentionIndex] = []
        put_off: dict[int, _Inference] = {}
        for note, parsed, has_source in zip(notes.tolist(), parsed_notes, is_due, strict=True):
            if not has_source:
                known.append(MentionIndex(parsed.mentions))
                continue
            evidence = _Inference(parsed, self, next(hidden), NoteTaker(self.taker, parsed, words, note))
            known.append(evidence)
            try:
                evidence.add_to_note(self.taking_concepts, names)
            except WordsWanted:
                put_off[note] = evidence
        words.find(integers(list(put_off)))
        for evidence in put_off.values():
            evidence.add_to_note(self.taking_concepts, names)
        return known


class _Inference(MentionIndex):
    """Evidence that runs a mention rule only when its mentions are first asked for."""

    def __init__(
        self, parsed: ParsedNote, inferencer: Inferencer, internal: list[Mention], taker: NoteTaker
    ) -> None:
        super().__init__(parsed.mentions)
        rules, self._taker = inferencer.rules, taker
        self._parsed, self._rules = parsed, rules
        self._names_in: dict[int, list[str]] = defaultdict(list)  # by sentence
        for mention in (*parsed.mentions, *internal):
            self._names_in[mention.sentence].append(mention.concept)
        hidden = MentionIndex(internal)
        self._anywhere = rules.made_possible([*self, *hidden]) << 1
        for name in parsed.types:
            self._anywhere |= rules.types.get(name, 0)
        self._masks: dict[int, int] = {}
        # A concept takes its attributes when first asked for, so that it can take them from another.
        self._waiting = hidden | {name: self.pop(name) for name in inferencer.taking_concepts if name in self}

    def add_to_note(self, taking_concepts: list[str], names: list[str]) -> None:
        """Add these concepts' twins and these names' mentions. After `WordsWanted` it can be called again."""
        added = [mention for name in taking_concepts for mention in self[name] if mention.twin]
        added += [mention for name in names for mention in self[name]]
        if added:
            self._parsed.mentions = sorted(self._parsed.mentions + added, key=in_order)

    def _possible_in(self, sentence: int) -> int:
        if sentence not in self._masks:
            self._masks[sentence] = self._anywhere | self._rules.made_possible(self._names_in[sentence])
        return self._masks[sentence]

    def __missing__(self, name: str) -> list[Mention]:
        rule = self._rules.get(name)
        found = self[name] = self._concluded_by(rule) if rule else list(self._waiting.get(name, ()))
        try:
            return self._taker.fill(name, found, self) if found else found
        except WordsWanted:
            del self[name]
            raise

    def _concluded_by(self, rule: CompiledMentionRule) -> list[Mention]:
        inferred: list[Mention] = []
        parsed, sources, covered = self._parsed, [], 0
        for source_name, required, allowed, _, bit, asked, _, _ in rule.sources:
            for mention in self[source_name] if bit & self._anywhere else ():
                if mention.flags & (required | ~allowed) == required and (not asked or mention.meets(asked)):
                    sources.append(mention)
        if len(sources) > 1:
            sources.sort(key=in_order)
        for source in sources:
            if source.start < covered and not _is_twin(source, inferred[-1].support[0]):
                continue
            possible = self._masks.get(source.sentence) or self._possible_in(source.sentence)
            if source.sentence in parsed.lead_ins:
                for lead_in in parsed.lead_ins_of(source.sentence):
                    possible |= self._possible_in(lead_in)
            if source.section in self._rules.sections:
                possible |= self._rules.sections[source.section]
            if concluded := rule.conclude(parsed, self, source, possible):
                inferred.append(concluded)
                covered = source.end
                if rule.gives:
                    concluded.give(rule.constants(concluded.case))
        return inferred


def _is_twin(mention: Mention, other: Mention) -> bool:
    return mention.twin > other.twin and (mention.concept, mention.start) == (other.concept, other.start)

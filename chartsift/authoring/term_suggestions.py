"""Proposes terms for a concept from the user's own notes: misspellings, word forms and synonyms."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import simplemma
import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from chartsift.authoring.quotations import context
from chartsift.authoring.similarity import WORD, Occurrence, WordIndex
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.nlp.compiled_pack import patterns_of
from chartsift.nlp.engine import Engine
from chartsift.nlp.matching.hits import longest_per_rule
from chartsift.nlp.matching.matcher import Matcher, by_text, tokens_of
from chartsift.nlp.text_groups import groups_of
from chartsift.rules.terms import REST_OF_WORD
from chartsift.runs.note_stream import Note

_SHORTEST = 5  # letters; a shorter word is one slip away from too many others
_TWO_SLIPS = 9  # letters from which a word may have two
_TRIED = 300  # occurrences of a near spelling that are tried in their context
_AROUND = 120  # characters


class Suggestion(NamedTuple):
    kind: str  # misspelling, word form or related
    term: str
    times: int
    reason: str
    note_id: str
    example: str


class Suggestions(NamedTuple):
    known: int  # how often the concept's own terms match
    proposed: list[Suggestion]


def suggest(engine: Engine, concept: str, notes: Iterable[Note], limit: int | None) -> Suggestions:
    """Up to `limit` of each kind, the likeliest first. None of them is matched by the concept already."""
    if concept not in engine.pack.concepts:
        raise ChartsiftError(
            f'"{engine.pack.name}" has no concept "{concept}"{did_you_mean(concept, engine.pack.concepts)}'
        )
    finder = _Finder(engine, concept, list(notes))
    spellings = sorted(finder.spellings(), key=lambda found: (-found.times, found.term))
    proposed = [
        *islice((found for found in spellings if found.kind == "misspelling"), limit),
        *islice((found for found in spellings if found.kind == "word form"), limit),
        *islice(finder.related({found.term for found in spellings}), limit),
    ]
    return Suggestions(len(finder.matches), proposed)


class _Finder:
    def __init__(self, engine: Engine, concept: str, notes: list[Note]) -> None:
        self.engine, self.concept, self.notes = engine, concept, notes
        pack, texts = engine.pack, [note.text for note in notes]
        self._matcher = Matcher(patterns_of([(0, pack.concepts[concept])], pack.expander()))
        self.matches = [
            Occurrence(position, start, end)
            for position, hits in enumerate(self._matches_in(texts))
            for start, end, _ in hits
        ]
        self.index = WordIndex(texts)

    def _matches_in(self, texts: list[str]) -> Iterator[list[tuple[int, int, int]]]:
        for group in groups_of(texts):
            tokens = tokens_of(texts[group])
            yield from by_text(tokens.sheet, longest_per_rule(self._matcher.find(tokens)))

    def _suggestion(self, kind: str, term: str, times: int, reason: str, at: Occurrence) -> Suggestion:
        note = self.notes[at.note]
        return Suggestion(kind, term, times, reason, note.id, context(note.text, at.start, at.end))

    def _near_words(self) -> Iterator[tuple[str, str, str]]:
        """The kind, a word of the notes, and the word of the concept that it may stand for."""
        pack = self.engine.pack
        expander = pack.expander()
        terms = expander.expand_all(pack.concepts[self.concept].terms)
        phrases = {phrase.lower() for term in terms for part in term.parts for phrase in part}
        own = sorted(
            {word for phrase in phrases if REST_OF_WORD not in phrase for word in WORD.findall(phrase)}
        )
        stem = snowballstemmer.stemmer("english").stemWord
        stems = {stem(word): word for word in reversed(own) if len(stem(word)) > 3}
        starts, counts = {word[:3] for word in own}, self.index.counts
        words = [word for word in counts if word.isalpha() and word not in own]
        forms = {word: stems[stem(word)] for word in words if word[:3] in starts and stem(word) in stems}
        yield from (("word form", word, source) for word, source in forms.items())
        for source in sorted(
            (word for word in own if len(word) >= _SHORTEST), key=lambda word: -counts[word]
        ):
            slips = 1 + (len(source) >= _TWO_SLIPS)
            for word, _, _ in process.extract(
                source, words, scorer=OSA.distance, score_cutoff=slips, limit=None
            ):
                # "injection" is no slip for "infection": it is a word in its own right.
                if word not in forms and not simplemma.is_known(word, "en"):
                    forms[word] = source
                    yield "misspelling", word, source

    def spellings(self) -> Iterator[Suggestion]:
        """A near word counts where the concept would match if it were spelt as the pack spells it."""
        for kind, word, source in self._near_words():
            found: dict[str, list[Occurrence]] = {}
            places = list(islice(self.index.occurrences(word), _TRIED))
            for at, as_is, margins in zip(
                places, self._covering(places, word), self._covering(places, source), strict=True
            ):
                if margins and not as_is:
                    whole = Occurrence(at.note, at.start - margins[0], at.end + margins[1])
                    words = self.notes[at.note].text[whole.start : whole.end].lower().split()
                    found.setdefault(" ".join(words), []).append(whole)
            for term, own in found.items():
                times = len(own) * self.index.counts[word] // len(places)
                yield self._suggestion(kind, term, times, f"like {source}", own[0])

    def _covering(self, places: list[Occurrence], word: str) -> Iterator[tuple[int, int] | None]:
        """With this word at each place: how far a match that holds it reaches before it and after it."""
        befores = [self.notes[at.note].text[max(at.start - _AROUND, 0) : at.start] for at in places]
        afters = [self.notes[at.note].text[at.end : at.end + _AROUND] for at in places]
        texts = [before + word + after for before, after in zip(befores, afters, strict=True)]
        for before, hits in zip(befores, self._matches_in(texts), strict=True):
            margins = ((len(before) - start, end - len(before) - len(word)) for start, end, _ in hits)
            yield next((pair for pair in margins if min(pair) >= 0), None)

    def related(self, taken: set[str]) -> Iterator[Suggestion]:
        """Words and pairs of words that stand where the concept's terms stand."""
        layout = self.engine.pack.layout
        grammar = [*layout.continues, *layout.verbs, *layout.conjunctions, *layout.alternatives]
        common = set(self.engine.pack.expander().phrases(grammar))
        seen = Counter[str]()
        for term, times, similarity, at in self.index.used_like(self.matches):
            words = term.split()
            if term in taken or common.intersection(words) or any(self._matches_in([term])):
                continue
            if len(words) > 1 and any(seen[word] for word in words):
                continue  # "wound edges" adds nothing to "edges"
            seen[term] += 1
            others = [m.concept for m in self.engine.read(term).mentions if m.end - m.start == len(term)]
            reason = f"similarity {similarity:.2f}" + (f", in {others[0]}" if others else "")
            yield self._suggestion("related", term, times, reason, at)

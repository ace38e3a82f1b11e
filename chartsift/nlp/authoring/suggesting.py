"""Proposes terms for a concept from the user's own notes: misspellings, word forms and synonyms."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import simplemma
import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.nlp.authoring.changes import context
from chartsift.nlp.authoring.similarity import WORD, Occurrence, WordIndex
from chartsift.nlp.authoring.term_hits import finder_for
from chartsift.nlp.corpus.note_stream import Note
from chartsift.nlp.engine import Engine
from chartsift.nlp.matching.matcher import tokens_of
from chartsift.rules.terms import REST_OF_WORD, Expander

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


def suggest(engine: Engine, concept: str, notes: Iterable[Note], limit: int = 15) -> Suggestions:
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
        self.terms, self.unless = (
            finder_for(engine.pack, "concepts", concept, k) for k in ("terms", "unless")
        )
        self.matches = [
            Occurrence(position, start, end)
            for position, note in enumerate(notes)
            for start, end in self._matches_in(note.text)
        ]
        self.index = WordIndex([note.text for note in notes])

    def _matches_in(self, text: str) -> Iterator[tuple[int, int]]:
        tokens, covered = tokens_of([text]), 0
        hits = self.terms.find(tokens)[0]
        blocks = self.unless.find(tokens)[0] if hits else []
        for start, end, _ in hits:
            if start >= covered and not any(start < block.end and block.start < end for block in blocks):
                covered = end
                yield start, end

    def _suggestion(self, kind: str, term: str, times: int, reason: str, at: Occurrence) -> Suggestion:
        note = self.notes[at.note]
        return Suggestion(kind, term, times, reason, note.id, context(note.text, at.start, at.end))

    def _near_words(self) -> Iterator[tuple[str, str, str]]:
        """The kind, a word of the notes, and the word of the concept that it may stand for."""
        pack = self.engine.pack
        expander = Expander(pack.lists)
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
            for at in islice(self.index.occurrences(word), _TRIED):
                text, floor = self.notes[at.note].text, max(at.start - _AROUND, 0)
                before, after = text[floor : at.start], text[at.end : at.end + _AROUND]
                if self._covering(before, word, after):
                    continue
                if margins := self._covering(before, source, after):
                    whole = Occurrence(at.note, at.start - margins[0], at.end + margins[1])
                    found.setdefault(" ".join(text[whole.start : whole.end].lower().split()), []).append(
                        whole
                    )
            tried = min(self.index.counts[word], _TRIED)
            for term, places in found.items():
                times = len(places) * self.index.counts[word] // tried
                yield self._suggestion(kind, term, times, f"like {source}", places[0])

    def _covering(self, before: str, word: str, after: str) -> tuple[int, int] | None:
        """How far a match that holds the word reaches before it and after it."""
        for start, end in self._matches_in(before + word + after):
            if start <= len(before) and len(before) + len(word) <= end:
                return len(before) - start, end - len(before) - len(word)
        return None

    def related(self, taken: set[str]) -> Iterator[Suggestion]:
        """Words and pairs of words that stand where the concept's terms stand."""
        layout = self.engine.pack.layout
        grammar = [*layout.continues, *layout.verbs, *layout.conjunctions, *layout.alternatives]
        common = set(Expander(self.engine.pack.lists).phrases(grammar))
        seen = Counter[str]()
        for term, times, similarity, at in self.index.used_like(self.matches):
            words = term.split()
            if term in taken or common.intersection(words) or any(self._matches_in(term)):
                continue
            if len(words) > 1 and any(seen[word] for word in words):
                continue  # "wound edges" adds nothing to "edges"
            seen[term] += 1
            others = [m.concept for m in self.engine.read(term).mentions if m.end - m.start == len(term)]
            reason = f"similarity {similarity:.2f}" + (f", in {others[0]}" if others else "")
            yield self._suggestion("related", term, times, reason, at)

"""Where single terms of a rule match, before any stage has judged the match."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from chartsift.config import Text, texts_in
from chartsift.nlp.engine import Engine
from chartsift.nlp.matching.exactness import Exactness, exactness_of
from chartsift.nlp.matching.matcher import Matcher, Pattern, by_text
from chartsift.nlp.matching.tokens import Tokens
from chartsift.rules.loading import Pack
from chartsift.rules.terms import Expander


class TermHit(NamedTuple):
    start: int
    end: int
    term: Text  # as the pack writes it, with its file and line


class TermFinder:
    """Unlike the engine, which only knows the rule behind a match, this knows the term."""

    def __init__(
        self,
        expander: Expander,
        terms: Sequence[Text],
        regexes: Sequence[Text] = (),
        exactness: Exactness | None = None,
    ) -> None:
        self._written = [*terms, *regexes]
        patterns = [Pattern(key, expander.expand(term), (), exactness) for key, term in enumerate(terms)]
        patterns += [Pattern(key, [], [regex]) for key, regex in enumerate(regexes, start=len(terms))]
        self._matcher = Matcher(patterns)

    def find(self, tokens: Tokens) -> list[list[TermHit]]:
        """The hits in each text, in order and the longest first."""
        return [
            [TermHit(start, end, self._written[key]) for start, end, key in dict.fromkeys(hits)]
            for hits in by_text(tokens.sheet, self._matcher.find(tokens).in_order())
        ]


def dictionary_hits(engine: Engine, concept: str, tokens: Tokens) -> list[TermHit]:
    """Where the terms of a concept's dictionaries match in one text."""
    key, found = list(engine.pack.concepts).index(concept), []
    for terms in filter(None, (engine.scanner.coded_terms, engine.scanner.internal_coded_terms)):
        hits = terms.find(tokens)
        [own] = by_text(tokens.sheet, hits.only(terms.concepts.take(hits.key) == key).in_order())
        found += [TermHit(start, end, Text.at(*terms.source_of(entry))) for start, end, entry in own]
    return found


def written(pack: Pack, kind: str, name: str, key: str) -> list[Text]:
    """The values under one key of a rule, each with its file and line."""
    return list(texts_in(pack.source.data[kind][name].get(key)))


_FINDERS: WeakKeyDictionary[Engine, dict[tuple[str, str, str], TermFinder]] = WeakKeyDictionary()


def finder_for(engine: Engine, kind: str, name: str, key: str = "terms") -> TermFinder:
    """The finder for a rule's terms and regexes, or for the phrases under another key, such as `unless`."""
    pack, finders = engine.pack, _FINDERS.setdefault(engine, {})
    if (kind, name, key) not in finders:
        regexes = written(pack, kind, name, "regex") if key == "terms" else []
        exactness = exactness_of(pack.concepts[name]) if kind == "concepts" else None
        finders[kind, name, key] = TermFinder(
            pack.expander(), written(pack, kind, name, key), regexes, exactness
        )
    return finders[kind, name, key]

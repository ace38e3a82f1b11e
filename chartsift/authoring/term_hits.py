"""Where single terms of a rule match, before any stage has judged the match."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from chartsift.config import Text, texts_in
from chartsift.nlp.engine import Engine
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

    def __init__(self, expander: Expander, terms: Sequence[Text], regexes: Sequence[Text] = ()) -> None:
        self._written = [*terms, *regexes]
        patterns = [Pattern(key, expander.expand(term)) for key, term in enumerate(terms)]
        patterns += [Pattern(key, [], [regex]) for key, regex in enumerate(regexes, start=len(terms))]
        self._matcher = Matcher(patterns)

    def find(self, tokens: Tokens) -> list[list[TermHit]]:
        """For each text, in order and the longest first."""
        return [
            [TermHit(start, end, self._written[key]) for start, end, key in dict.fromkeys(hits)]
            for hits in by_text(tokens.sheet, self._matcher.find(tokens).in_order())
        ]


def written(pack: Pack, kind: str, name: str, key: str) -> list[Text]:
    """The values under one key of a rule, each with its file and line."""
    return list(texts_in(pack.source.data[kind][name].get(key)))


_FINDERS: WeakKeyDictionary[Engine, dict[tuple[str, str, str], TermFinder]] = WeakKeyDictionary()


def finder_for(engine: Engine, kind: str, name: str, key: str = "terms") -> TermFinder:
    """For a rule's terms and regexes, or for the phrases under another key, such as `unless`."""
    pack, finders = engine.pack, _FINDERS.setdefault(engine, {})
    if (kind, name, key) not in finders:
        regexes = written(pack, kind, name, "regex") if key == "terms" else []
        finders[kind, name, key] = TermFinder(pack.expander(), written(pack, kind, name, key), regexes)
    return finders[kind, name, key]

"""Finds a pack's words in short names that are no notes, such as those of procedures and specimens."""

from functools import cached_property

from chartsift.nlp.engine import engine_for
from chartsift.nlp.matching.hits import longest_per_rule
from chartsift.nlp.matching.matcher import Matcher, Pattern, by_text, tokens_of
from chartsift.nlp.matching.tokens import Tokens
from chartsift.rules.loading import Pack


class NameReader:
    """Answers questions about a list of distinct names."""

    def __init__(self, pack: Pack, names: list[str]) -> None:
        self._pack, self._names = pack, names

    @cached_property
    def _tokens(self) -> Tokens:
        return tokens_of(self._names)

    def holding(self, terms: list[str]) -> set[str]:
        """The names in which any of these terms occurs."""
        if not terms or not any(self._names):
            return set()
        hits = Matcher([Pattern(0, self._pack.expander().expand_all(terms))]).find(self._tokens)
        return {self._names[position] for position in self._tokens.sheet.note_at(hits.start).tolist()}

    def attribute_values(self) -> dict[str, list[tuple[str, str]]]:
        """For each name, the attributes and values whose words it holds, in the order of the words."""
        values = [(name, value) for name, own in self._pack.attributes.items() for value in own.values]
        if not values or not any(self._names):
            return {}
        hits = longest_per_rule(engine_for(self._pack).scanner.attribute_words.find(self._tokens))
        found = by_text(self._tokens.sheet, hits)
        return {name: [values[key] for *_, key in own] for name, own in zip(self._names, found, strict=True)}

"""Lets the engine reuse the phrases that were written out to check a pack."""

from collections.abc import Mapping, Sequence

from chartsift.rules.terms import Expander, Term

Expansions = dict[str, list[Term]]  # of the terms that stand for more than themselves


class KnowingExpander(Expander):
    def __init__(self, lists: Mapping[str, Sequence[str]], known: Expansions) -> None:
        super().__init__(lists)
        self._known = known

    def expand(self, term: str) -> list[Term]:
        return self._known.get(term) or super().expand(term)

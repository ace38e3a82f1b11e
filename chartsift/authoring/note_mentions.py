"""Puts single conditions to a note that has been read, through the same code as the inferencers."""

from collections import defaultdict

import numpy as np

from chartsift.nlp.engine import Engine
from chartsift.nlp.results import Mention, ParsedNote
from chartsift.nlp.surroundings import Surroundings
from chartsift.rules.conditions import Query


class NoteMentions:
    """The mentions of one note, the inferred ones among them, as a table."""

    def __init__(self, engine: Engine, parsed: ParsedNote) -> None:
        self.table, self.mentions = engine.table_of([parsed], engine.batch_of([parsed.text])), parsed.mentions
        self.clause_words = engine.inferencer.clause_words
        self.row_of = {id(mention): row for row, mention in enumerate(parsed.mentions)}
        self.by_name = defaultdict[str, list[Mention]](list)
        for row, root in enumerate(parsed.mentions):
            self.by_name[root.concept].append(root)
            while root.support:
                root = root.support[0]
            self.table.root[row] = self.row_of.get(id(root), row)

    def select(self, query: Query, also_allowed: int = 0) -> list[Mention]:
        """The mentions anywhere in the note that answer a condition, or none if they are too few."""
        found = self.table.select(query._replace(allowed=query.allowed | also_allowed))
        return [self.mentions[row] for row in found.tolist()]


class Place:
    """Answers the conditions of a mention rule from where one mention stands."""

    def __init__(self, note: NoteMentions, source: Mention) -> None:
        self._note, self.source = note, source
        self._place = Surroundings(note.table, np.array([note.row_of[id(source)]]))

    def find(self, query: Query) -> list[Mention] | None:
        """The nearest mentions by which a condition holds, or None if it does not."""
        holds, matches = self._place.find(query, 1)
        if not holds or matches is None:
            return [] if holds else None
        return [self._note.mentions[row] for row in self._place.support([(holds, matches)])[0].tolist()]

    def subject(self, about: list[Query], rivals: list[Query], look_back: int) -> Mention | None:
        """The closest match, unless a rival is as close."""
        [row] = self._place.subjects(about, rivals, look_back, self._note.clause_words)
        return self._note.mentions[row] if row >= 0 else None

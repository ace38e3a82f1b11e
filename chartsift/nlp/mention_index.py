"""Looks up a note's mentions by name, state and place, for the two inferencers."""

from bisect import bisect_left
from collections.abc import Iterable

from chartsift.nlp.results import Mention
from chartsift.rules.conditions import Query

_FEW = 12  # mentions, which are tried sooner than searched


class MentionIndex(dict[str, list[Mention]]):
    """The mentions of each name, in order."""

    def __init__(self, mentions: Iterable[Mention]) -> None:
        self._selected: dict[tuple[object, ...], tuple[list[int], list[Mention]]] = {}
        for mention in mentions:
            if mention.concept in self:
                self[mention.concept].append(mention)
            else:
                self[mention.concept] = [mention]

    def __missing__(self, name: str) -> list[Mention]:
        return []

    def select(self, query: Query, also_allowed: int = 0) -> list[Mention]:
        """The mentions anywhere in the note that answer a condition, or none if they are too few."""
        required, asked = query.required, query.requirements
        tested = required | ~(query.allowed | also_allowed)
        found = [
            own
            for own in self[query.name]
            if own.flags & tested == required and (not asked or own.meets(asked))
        ]
        return found if len(found) >= query.at_least else []

    def around(self, query: Query, source: Mention, start: int, end: int) -> list[Mention]:
        """Within these offsets, the matches, or those next to the source. They may share its flags."""
        name, required, allowed, place, _, asked, at_least = query
        tested, mentions = required | ~(allowed | source.flags), self[name]
        if len(mentions) > _FEW:
            if (key := (name, required, tested, asked, at_least)) not in self._selected:
                chosen = self.select(query, source.flags)
                self._selected[key] = [mention.start for mention in chosen], chosen
            starts, mentions = self._selected[key]
            middle = bisect_left(starts, min(max(source.start, start), end))
            mentions = mentions[max(middle - at_least, 0) : middle + at_least + 1]
        found = []
        for mention in mentions:
            if (
                start <= mention.start < end
                and mention.flags & tested == required
                and (mention.end > source.start if place == "here" else mention is not source)
                and (not asked or mention.meets(asked))
            ):
                found.append(mention)
        return found if len(found) >= at_least else []


def distance(one: Mention, start: int, end: int) -> int:
    return max(one.start - end, start - one.end, 0)

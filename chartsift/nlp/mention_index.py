"""Looks up a note's mentions by name, state and place, for the two inferencers."""

from bisect import bisect_left
from collections.abc import Iterable

from chartsift.nlp.results import Mention
from chartsift.rules.conditions import Query

_FEW = 12  # mentions, which are tried sooner than searched
_SPARE = 4  # further mentions on each side, as the nearest may be a twin or in another clause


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
        return found if query.at_least == 1 else _if_enough(found, query.at_least)

    def around(self, query: Query, source: Mention, start: int, end: int) -> list[Mention]:
        """Within these offsets, the matches, or those next to the source. They may share its flags."""
        name, required, allowed, place, _, asked, at_least, _ = query
        tested, mentions = required | ~(allowed | source.flags), self[name]
        if len(mentions) > _FEW:
            if (key := (name, required, tested, asked, at_least)) not in self._selected:
                chosen = self.select(query, source.flags)
                self._selected[key] = [mention.start for mention in chosen], chosen
            starts, mentions = self._selected[key]
            middle = bisect_left(starts, min(max(source.start, start), end))
            mentions = mentions[max(middle - at_least - _SPARE, 0) : middle + at_least + _SPARE + 1]
        found = []
        for mention in mentions:
            if (
                start <= mention.start < end
                and mention.flags & tested == required
                and (mention.end > source.start if place == "here" else mention is not source)
                and (not asked or mention.meets(asked))
            ):
                found.append(mention)
        return found if at_least == 1 else _if_enough(found, at_least)


def _if_enough(found: list[Mention], at_least: int) -> list[Mention]:
    return found if len({mention.start for mention in found}) >= at_least else []  # twins count once


def distance(one: Mention, start: int, end: int) -> int:
    return max(one.start - end, start - one.end, 0)

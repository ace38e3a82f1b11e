"""Pairs the spans of two sides, each span at most once."""

from heapq import heappop, heappush
from typing import NamedTuple

from chartsift.annotations.model import Annotation, Span

Pair = tuple[Annotation, Annotation]


class Pairing(NamedTuple):
    exact: list[Pair]  # the same class and the same characters
    overlapping: list[Pair]  # the same class
    confused: list[Pair]  # overlapping, of different classes
    missed: list[Annotation]
    extra: list[Annotation]


def pair_spans(gold: list[Annotation], found: list[Annotation]) -> Pairing:
    waiting: dict[tuple[str, tuple[Span, ...]], list[Annotation]] = {}
    for span in found:
        waiting.setdefault((span.kind, span.spans), []).append(span)
    exact: list[Pair] = []
    by_kind: dict[str, tuple[list[Annotation], list[Annotation]]] = {}
    for span in gold:
        if twins := waiting.get((span.kind, span.spans)):
            alike = (at for at, twin in enumerate(twins[:10]) if twin.attributes == span.attributes)
            exact.append((span, twins.pop(next(alike, -1))))
        else:
            by_kind.setdefault(span.kind, ([], []))[0].append(span)
    for (kind, _), rest in waiting.items():
        by_kind.setdefault(kind, ([], []))[1].extend(rest)
    overlapping, missed, extra = [], [], []
    for sides in by_kind.values():
        pairs, left, right = _sweep(*sides)
        overlapping += pairs
        missed += left
        extra += right
    return Pairing(exact, overlapping, *_sweep(missed, extra))


def _overlap(first: Annotation, second: Annotation) -> bool:
    return any(a < d and c < b for a, b in first.spans for c, d in second.spans)


def _sweep(
    left: list[Annotation], right: list[Annotation]
) -> tuple[list[Pair], list[Annotation], list[Annotation]]:
    """The span that ends first takes the partner that ends first, which makes the most pairs."""
    if not left or not right:
        return [], left, right
    sides = left, right
    spans = [(*span.extent, side, at) for side in (0, 1) for at, span in enumerate(sides[side])]
    unopened = sorted(spans, reverse=True)
    opened: tuple[list[tuple[int, int]], ...] = [], []
    done: set[tuple[int, int]] = set()
    pairs: list[Pair] = []
    alone: tuple[list[Annotation], ...] = [], []
    for _, end, side, at in sorted(spans, key=lambda span: span[1]):
        if (side, at) in done:
            continue
        done.add((side, at))
        while unopened and unopened[-1][0] < end:
            _, its_end, its_side, its_at = unopened.pop()
            heappush(opened[its_side], (its_end, its_at))
        span, others, passed = sides[side][at], opened[1 - side], []
        while others:
            entry = heappop(others)
            if (1 - side, entry[1]) in done:
                continue
            if _overlap(span, partner := sides[1 - side][entry[1]]):
                done.add((1 - side, entry[1]))
                pairs.append((partner, span) if side else (span, partner))
                break
            passed.append(entry)  # it only lies in the gap of a split span
        else:
            alone[side].append(span)
        for entry in passed:
            heappush(others, entry)
    return pairs, alone[0], alone[1]

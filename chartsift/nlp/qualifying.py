"""Gives context to spans that something else has found."""

from collections.abc import Iterable
from datetime import datetime
from operator import index
from pathlib import Path
from typing import NamedTuple

from chartsift.errors import ChartsiftError
from chartsift.nlp.engine import engine_for
from chartsift.nlp.results import Mention
from chartsift.rules.loading import Pack


class Context(NamedTuple):
    negated: bool
    uncertain: bool
    historical: bool
    hypothetical: bool
    family: bool
    section: str | None
    cue: str | None


def qualify(
    text: str,
    spans: Iterable[tuple[int, int]],
    rules: str | Path | Pack = "core",
    note_time: datetime | None = None,
) -> list[Context]:
    """The context of each `(start, end)` span of a text, in the order given."""
    if not isinstance(text, str):
        raise ChartsiftError(f"the text should be a string, not {type(text).__name__}")
    try:
        targets = [Mention(index(start), index(end), "", index(start)) for start, end in spans]
    except (TypeError, ValueError):
        raise ChartsiftError("spans should be a list of (start, end) offsets, such as [(3, 6)]") from None
    for target in targets:
        if not 0 <= target.start < target.end <= len(text):
            raise ChartsiftError(
                f"the span ({target.start}, {target.end}) is not within a text of {len(text)} characters"
            )
    engine_for(rules).qualify(text, targets, note_time)
    return [
        Context(
            found.negated,
            found.uncertain,
            found.historical,
            found.hypothetical,
            found.family,
            found.section,
            found.cue(text),
        )
        for found in targets
    ]

"""Gives context to spans that something else has found."""

from collections.abc import Iterable
from datetime import datetime
from operator import index
from typing import NamedTuple

from chartsift.errors import ChartsiftError
from chartsift.nlp.engine import engine_for
from chartsift.nlp.results import Mention
from chartsift.rules.loading import PackSource
from chartsift.tables.markup import plain_text


class Context(NamedTuple):
    """What the words around a span say about it, as `qualify` gives it.

    Attributes:
        negated: The text denies it.
        uncertain: The text says that it is possible or suspected.
        historical: It lies in the patient's past.
        hypothetical: It has not happened, as in advice or a risk.
        family: It is about a relative.
        section: The name of the section that the span is in, if the pack knows its heading.
        cue: The rule and the words behind each flag, if any is set.
    """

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
    rules: PackSource = "core",
    note_time: datetime | None = None,
) -> list[Context]:
    """Judge the context of spans that something else has found, such as your own model.

    Args:
        text: The text of one note. If it has markup, the spans are judged in its plain text.
        spans: The `(start, end)` offsets of each span in the text as it is given.
        rules: A shipped pack's name, the path of your own, a dict, or a loaded pack.
        note_time: When the note was written, by which the dates in it are judged to be past.

    Returns:
        A `Context` for each span, in the order given.

    Example:
        >>> import chartsift
        >>> [context] = chartsift.qualify("No pus today.", [(3, 6)])
        >>> context.negated
        True
    """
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
    if (plain := plain_text(text)) == text:
        return _contexts(text, targets, rules, note_time)
    from chartsift.tables.markup.offsets import spans_in_plain_text

    moved = spans_in_plain_text(text, [(target.start, target.end) for target in targets])
    shown = [Mention(*span, "", span[0]) for span in moved if span]
    # A span within the markup itself has no place in the plain text, and is judged where it stands.
    hidden = [target for target, span in zip(targets, moved, strict=True) if not span]
    in_plain = iter(_contexts(plain, shown, rules, note_time))
    in_markup = iter(_contexts(text, hidden, rules, note_time) if hidden else [])
    return [next(in_plain if span else in_markup) for span in moved]


def _contexts(
    text: str, targets: list[Mention], rules: PackSource, note_time: datetime | None
) -> list[Context]:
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

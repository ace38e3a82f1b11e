"""Turns a note as a record system exported it into the plain text that its writer saw.

Each module here undoes one family of wrappings. It has `SIGNS`, patterns of which every note that it would
change matches one, and functions that return any other text as it is. The patterns are written so that both
Python and Arrow understand them, which lets one pass over a whole column find the few notes that need a
closer look.
"""

import re
from functools import cache

from chartsift.tables.markup import documents, encodings, escapes
from chartsift.tables.markup.encodings import NotTextError

__all__ = ["SIGNS", "NotTextError", "plain_text"]

_EACH_SIGN = (*encodings.SIGNS, *documents.SIGNS, *escapes.SIGNS)
SIGNS = "|".join(_EACH_SIGN)
# RTF and HTML come before the repair of characters, since they can spell a damaged one in their own way.
_STEPS = (
    encodings.from_packed,
    encodings.from_wide,
    encodings.refuse_binary,
    documents.from_rtf,
    escapes.from_hl7,
    escapes.from_backslashes,
    documents.from_html,
    escapes.from_entities,
    encodings.from_mojibake,
)
_MOST_LAYERS = 30


@cache
def _signs() -> list[re.Pattern[str]]:
    """Python finds each pattern by its first character many times faster than it tries them together."""
    return [re.compile(sign) for sign in _EACH_SIGN]


def plain_text(text: str) -> str:
    """Take HTML, RTF, escapes and the damage from a wrong encoding out of a note, as a run does.

    Args:
        text: The text of one note.

    Returns:
        The text that all offsets index. A plain note comes back unchanged, and so does a converted one.

    Raises:
        ChartsiftError: The note is not text at all, such as a PDF.

    Example:
        >>> import chartsift
        >>> chartsift.plain_text("<p>Wound <b>clean</b> &amp; dry.</p>").strip()
        'Wound clean & dry.'
    """
    for _ in range(_MOST_LAYERS):
        if not any(sign.search(text) for sign in _signs()):
            return text
        # One wrapping may hide another, so each change starts the steps again.
        unwrapped = next((changed for step in _STEPS if (changed := step(text)) != text), None)
        if unwrapped is None:
            return text
        text = unwrapped
    raise NotTextError("the note has too many layers of markup to be read; export it as plain text")

"""What can be told about a regex without running it."""

import re
from itertools import groupby

_parser = re._parser  # type: ignore[attr-defined]  # the standard library has no public regex parser


def required_literal(pattern: str) -> str:
    """Lower-case text that every match holds, or "" when there is none of a useful length."""
    runs = [
        "".join(chr(value) for _, value in items).lower()
        for is_literal, items in groupby(_parser.parse(pattern), lambda item: item[0] is _parser.LITERAL)
        if is_literal
    ]
    return max((run for run in runs if len(run) >= 3 and run.isascii()), key=len, default="")


def required_sign(pattern: str) -> str:
    """A character with no upper and lower case that every match holds, or ""."""
    signs = [chr(value) for kind, value in _parser.parse(pattern) if kind is _parser.LITERAL]
    return max((sign for sign in signs if sign.lower() == sign.upper() and sign != " "), default="")

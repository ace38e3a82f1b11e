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

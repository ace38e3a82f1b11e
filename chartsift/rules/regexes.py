"""Reads a pack's regexes, and tells what every match of one must hold."""

import re
import warnings
from functools import lru_cache
from itertools import groupby
from string import punctuation
from typing import Any

_parser = re._parser  # type: ignore[attr-defined]  # the standard library has no public regex parser


def compile_regex(pattern: str) -> re.Pattern[str]:
    # Python remarks on syntax that it may add one day, such as `[[a]`, and names no file or line of the pack.
    with warnings.catch_warnings(action="ignore"):
        return re.compile(pattern, re.IGNORECASE)


@lru_cache(maxsize=64)
def parse_regex(pattern: str) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return _parser.parse(pattern, re.IGNORECASE)


def required_literal(pattern: str) -> str:
    """Lower-case text that every match holds, or "" when there is none of a useful length."""
    runs = [
        "".join(chr(value) for _, value in items).lower()
        for is_literal, items in groupby(parse_regex(pattern), lambda item: item[0] is _parser.LITERAL)
        if is_literal
    ]
    return max((run for run in runs if len(run) >= 3 and run.isascii()), key=len, default="")


def required_sign(pattern: str) -> str:
    """A character with no upper and lower case that every match holds, or ""."""
    signs = [chr(value) for kind, value in parse_regex(pattern) if kind is _parser.LITERAL]
    return max((sign for sign in signs if sign.lower() == sign.upper() and sign != " "), default="")


def leading_sign(pattern: str) -> str:
    """The punctuation mark with which every match starts, or ""."""
    kind, value = next(iter(parse_regex(pattern)), (None, 0))
    return chr(value) if kind is _parser.LITERAL and chr(value) in punctuation else ""

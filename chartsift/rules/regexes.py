"""Runs a pack's regexes under a time limit, and tells what every match of one must hold."""

import math
import re
import string
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import regex

from chartsift.errors import ChartsiftError

SECONDS_ALLOWED = 2  # of CPU time, for one regex on one note
_CHARACTERS_A_SECOND = 100_000  # a long note is allowed more
_MOST_WAYS = 200_000  # to match at one place; a regex with no more needs no time limit there

_parser = re._parser  # type: ignore[attr-defined]  # the standard library has no public regex parser
_SHORTEST_WORD = 3  # characters; shorter ones are in nearly every note
_REPEATS = (_parser.MAX_REPEAT, _parser.MIN_REPEAT, _parser.POSSESSIVE_REPEAT)
# An escape, or else what is plain text to Python and syntax to the regex package: a brace that is no
# repeat, as in `a{e}`, and the colon of `[:alpha:]`.
_OTHER_DIALECT = re.compile(r"\\N\{[^}]*\}|\\.|(\{(?!\d*,?\d*\})|(?<=\[):)", re.DOTALL)


class RegexTimeout(ChartsiftError):
    """A regex ran out of time on a note. The message quotes the regex, and nothing of the note."""


class TimedRegex:
    """A regex in Python's syntax that ignores letter case, and raises `RegexTimeout` rather than hang."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        parse_regex(pattern)  # packs keep to Python's syntax, which medspaCy can run as well
        escaped = _OTHER_DIALECT.sub(lambda found: "\\" * bool(found[1]) + found[0], pattern)
        try:
            self._compiled = regex.compile(escaped, regex.IGNORECASE | regex.VERSION0)
        except regex.error as error:
            raise re.error(str(error)) from None
        self.groupindex = self._compiled.groupindex

    def match(self, text: str, start: int = 0) -> Any:
        """The match that starts at this offset, or None."""
        try:
            return self._compiled.match(text, start, timeout=_allowed(text))
        except TimeoutError:
            raise self._timeout() from None

    def find_all(self, text: str) -> list[Any]:
        """Every match that overlaps no earlier one."""
        try:
            return list(self._compiled.finditer(text, timeout=_allowed(text)))
        except TimeoutError:
            raise self._timeout() from None

    def match_each(self, texts: list[str], starts: list[int]) -> Iterator[Any]:
        """The match at each offset of each text, or None. Only for a regex that has an `opening_sign`."""
        return map(self._compiled.match, texts, starts)

    def _timeout(self) -> RegexTimeout:
        return RegexTimeout(
            f'the regex "{self.pattern[:200]}" ran out of time on this note, as its repeats can match the '
            "same text in many ways; make them possessive (++ or *+), or give them an upper limit"
        )


def _allowed(text: str) -> float:
    return SECONDS_ALLOWED + len(text) / _CHARACTERS_A_SECOND


@lru_cache(maxsize=512)
def compile_regex(pattern: str) -> TimedRegex:
    """A pack's regex, compiled once for both the check of the pack and the engine."""
    return TimedRegex(pattern)


@lru_cache(maxsize=64)
def parse_regex(pattern: str) -> Any:
    # Python remarks on syntax that it may add one day, such as `[[a]`, and names no file or line of the pack.
    with warnings.catch_warnings(action="ignore"):
        return _parser.parse(pattern, re.IGNORECASE)


def required_words(pattern: str) -> set[str]:
    """Lower-case texts of a useful length, one of which stands in every note with a match; or else none."""
    return _words(parse_regex(pattern))


def _words(items: Any) -> set[str]:
    options, runs = list[set[str]](), [""]
    for kind, value in items:
        if kind is _parser.LITERAL and " " <= chr(value) <= "~":
            runs[-1] += chr(value).lower()
        else:
            runs.append("")
        if kind in (_parser.SUBPATTERN, _parser.ASSERT) or (kind in _REPEATS and value[0]):
            options.append(_words(value[-1]))
        elif kind is _parser.BRANCH and all(choices := list(map(_words, value[1]))):
            options.append(set().union(*choices))
    options += [{run} for run in runs if len(run) >= _SHORTEST_WORD]
    return max(options, key=lambda words: min(map(len, words), default=0), default=set())


def required_sign(pattern: str) -> str:
    """A character with no upper and lower case that every match holds, or ""."""
    signs = [chr(value) for kind, value in parse_regex(pattern) if kind is _parser.LITERAL]
    return max((sign for sign in signs if sign.lower() == sign.upper() and sign != " "), default="")


def opening_sign(pattern: str) -> str:
    """The ASCII sign with which every match starts, if the regex is sure to be quick at each; or else ""."""
    items = parse_regex(pattern)
    sign = chr(items[0][1]) if len(items) and items[0][0] is _parser.LITERAL else ""
    return sign if sign in string.punctuation and _ways(items) <= _MOST_WAYS else ""


def _ways(items: Any) -> float:
    """A bound on the ways in which a part of a parsed regex can be tried at one place."""
    ways = 1.0
    for kind, value in items:
        if kind is _parser.BRANCH:
            ways *= sum(map(_ways, value[1]))
        elif kind in (_parser.SUBPATTERN, _parser.ASSERT, _parser.ASSERT_NOT):
            ways *= _ways(value[-1])
        elif kind in (_parser.MAX_REPEAT, _parser.MIN_REPEAT) and _ways(value[2]) == 1:
            ways *= value[1] - value[0] + 1
        elif kind not in (_parser.LITERAL, _parser.NOT_LITERAL, _parser.IN, _parser.ANY, _parser.AT):
            return math.inf
    return ways

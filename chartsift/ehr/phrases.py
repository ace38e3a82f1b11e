"""How names in tables are compared with the terms of groupings: as whole words, in any case."""

import re
import unicodedata
from collections.abc import Iterable


def words(text: str) -> str:
    """Lower case, with single spaces in place of punctuation."""
    return " ".join(re.findall(r"[^\W_]+\*?|%", unicodedata.normalize("NFKC", text).casefold()))


def any_of(terms: Iterable[str]) -> str:
    """A regular expression that finds any of the terms in `words`. `stem*` also matches longer words."""
    longest_first = sorted(filter(None, map(words, terms)), key=len, reverse=True)
    patterns = [re.escape(term).replace(r"\*", r"\w*") for term in longest_first]
    return rf"(?<!\w)(?:{'|'.join(patterns) or '(?!)'})(?!\w)"

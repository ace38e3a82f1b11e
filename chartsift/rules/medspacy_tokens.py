"""Turns spaCy's token patterns into terms or, where terms cannot say the same, into a regex."""

import re
from itertools import product
from typing import Any, NamedTuple

from chartsift.rules.terms import MAX_GAP, MAX_GAPS, MAX_LENGTH

_WORD_KEYS = ("LOWER", "TEXT", "ORTH", "NORM", "LEMMA")
_CLITIC = re.compile(r"n['’]t|['’](?:s|d|m|ll|re|ve)")  # tokens that no space comes before
_ANY = r"(?:\w+|[^\w\s])"
_KINDS = {
    "LIKE_NUM": r"\d+(?:[.,/]\d+)*",
    "IS_DIGIT": r"\d+",
    "IS_ALPHA": r"[^\W\d_]+",
    "IS_PUNCT": r"[^\w\s]",
}
_REPEATS = {"": (1, 1), "1": (1, 1), "?": (0, 1), "*": (0, MAX_GAP), "+": (1, MAX_GAP)}
_MOST_CLITICS = 4


class NotCarried(ValueError):
    """Says why a rule has no counterpart."""


class Converted(NamedTuple):
    terms: list[str]
    regex: list[str]
    changes: list[str]  # how it differs from the original


class _Token(NamedTuple):
    words: list[str]  # empty where only a regex can describe it
    regex: str
    least: int
    most: int


def as_term(literal: str) -> str:
    """With nothing in it that the term syntax would read."""
    return re.sub(r"[$(|)*\\]|(?<=\.)\.", r"\\\g<0>", " ".join(literal.lower().split()))


def convert_literal(literal: str) -> Converted:
    """A term takes any white space for a space, which would turn ": no" against "Wound:  no pus"."""
    if found := re.fullmatch(r"([^\w\s]) (\w[\w ]*)", literal.lower()):
        return Converted([], [rf"{re.escape(found[1])} ?{found[2]}\b"], [])
    return Converted([as_term(literal)], [], [])


def convert_tokens(pattern: list[dict[str, Any]]) -> Converted:
    changes: list[str] = []
    tokens = [found for spec in pattern if (found := _token(spec, changes))]
    if not any(token.least for token in tokens):
        raise NotCarried("its pattern needs no word")
    clitics = sum(any(map(_CLITIC.fullmatch, token.words)) for token in tokens)
    is_plain = all((t.words and t.most == 1) or (t.regex == _ANY and not t.least) for t in tokens)
    has_gap_at_edge = any(token.regex == _ANY for token in tokens) and not all(
        t.least for t in (tokens[0], tokens[-1])
    )
    if is_plain and len(tokens) == 1:
        return Converted(
            [term for word in tokens[0].words for term in _terms([tokens[0]._replace(words=[word])])],
            [],
            changes,
        )
    if is_plain and not has_gap_at_edge and clitics <= _MOST_CLITICS:
        terms = _terms(tokens)
        if max(map(len, terms)) <= MAX_LENGTH and sum(not token.words for token in tokens) <= MAX_GAPS:
            return Converted(terms, [], changes)
    return Converted([], [_regex(tokens)], changes)


def _token(spec: dict[str, Any], changes: list[str]) -> _Token | None:
    spec = {key.upper(): value for key, value in spec.items()}
    least, most = _repeats(str(spec.pop("OP", "")))
    if not spec:
        return _Token([], _ANY, least, most)
    if spec == {"IS_SPACE": True}:
        return None  # any white space may stand between the words of a term
    (key, value), *others = spec.items()
    if others:
        raise NotCarried(f"a token is tested for {' and '.join(spec)} at once")
    if key in _KINDS and value is True:
        changes += ["LIKE_NUM now finds only numbers written in digits"] * (key == "LIKE_NUM")
        return _Token([], _KINDS[key], least, most)
    if key not in _WORD_KEYS:
        raise NotCarried(f"a token is tested for {key}, which packs cannot see")
    if key == "LEMMA":
        changes.append("LEMMA now finds only the word itself; add its other forms, or end it in *")
    elif key in ("TEXT", "ORTH") and re.search(r"[^\W\d_]", str(value)):
        changes.append(f"{key} now ignores letter case")
    if isinstance(value, dict) and list(value) == ["REGEX"] and isinstance(value["REGEX"], str):
        return _Token([], _within_word(value["REGEX"]), least, most)
    words = value["IN"] if isinstance(value, dict) and list(value) == ["IN"] else [value]
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        tests = ", ".join(value) if isinstance(value, dict) else "something other than text"
        raise NotCarried(f"a token's {key} is tested with {tests}")
    if words and all(word.isspace() for word in words):
        return None
    possible = [w for w in words if len(w.split()) == 1 and (key != "LOWER" or w == w.lower())]
    if impossible := ", ".join(f'"{word}"' for word in words if word not in possible):
        reason = f"medspaCy never matches {impossible} as one {key} token"
        if not possible:
            raise NotCarried(reason)
        changes.append(f"{reason}, so that is left out")
    if not possible:
        raise NotCarried("a token has no words")
    possible = list(dict.fromkeys(word.lower() for word in possible))
    return _Token(possible, f"(?:{'|'.join(map(re.escape, possible))})", least, most)


def _repeats(operator: str) -> tuple[int, int]:
    if operator in _REPEATS:
        return _REPEATS[operator]
    if not (found := re.fullmatch(r"\{(\d{0,2})(,?)(\d{0,2})\}", operator)):
        raise NotCarried(f'the operator "{operator}" has no counterpart')
    least = int(found[1] or 0)
    return least, int(found[3] or MAX_GAP) if found[2] else least


def _within_word(regex: str) -> str:
    """spaCy searches within one token, so an anchor means the edge of the word."""
    # Escapes and character sets are passed over.
    meanings = {"^": r"(?<!\w)", "$": r"(?!\w)", ".": r"\S"}
    inner = re.sub(
        r"\\.|\[\^?\]?(?:\\.|[^\]])*\]|[$^.]",
        lambda found: meanings.get(found[0], found[0]),
        regex.removeprefix("(?i)"),
    )
    return rf"\w*?(?:{inner})\w*"


def _terms(tokens: list[_Token]) -> list[str]:
    """A term for each way of choosing between words that follow a space and words that do not."""
    ways = []
    for token in tokens:
        attached = [word for word in token.words if _CLITIC.fullmatch(word)]
        spaced = [word for word in token.words if word not in attached] + [""] * (not token.least)
        gap = [(" ", f"..{token.most}")] if not token.words else []
        ways.append(
            gap or [(joint, _choice(words)) for joint, words in ((" ", spaced), ("", attached)) if words]
        )
    terms = []
    for way in product(*ways):
        term = "".join(joint + words for joint, words in way if words)
        term = re.sub(r"(?: \.\.\d+){2,}", _one_gap, term)
        terms.append(term.strip() if term[0] == " " else f"*{term}" if term[0] in "n(" else term)
    return terms + [f"can{term}" for term in terms if re.match(r"not( |$)", term)]  # spaCy splits "cannot"


def _one_gap(gaps: re.Match[str]) -> str:
    return f" ..{min(sum(map(int, re.findall('[0-9]+', gaps[0]))), MAX_GAP)}"


def _choice(words: list[str]) -> str:
    return as_term(words[0]) if len(words) == 1 else f"({'|'.join(map(as_term, words))})"


def _regex(tokens: list[_Token]) -> str:
    edge = r"(?!\B\w)"  # not in the middle of a word
    pieces = []
    for token in tokens:
        opening = "" if any(map(_CLITIC.fullmatch, token.words)) else edge
        piece = rf"{opening}{token.regex}(?:{edge}|(?=n['’]t))\s*+"
        pieces.append(
            piece if (token.least, token.most) == (1, 1) else f"(?>{piece}){{{token.least},{token.most}}}"
        )
    return "".join(pieces)

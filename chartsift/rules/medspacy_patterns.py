"""Writes terms as the literals and regexes that medspaCy matches."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from chartsift.rules.medspacy_tokens import EDGE
from chartsift.rules.terms import MAX_LENGTH, REST_OF_WORD, Expander, Term

_SIGNS = r"(?:[^\w;:!?.\n]|\n(?!\s*\n)|\.(?!\s))*+"  # what a gap passes over: not the end of a sentence
_ATOM = re.compile(r"(?<=\w)[\s-]+(?=\w)|\s+|.", re.DOTALL)
_AT_START = r"(?:\A|(?<=[\n,;:(/])|(?<=[\n,;:./*-] )|(?<=  ))"
_AT_END = r"(?=\s*(?:[,;.!()|\[\n]|-\s|\Z))"
_LONGEST = MAX_LENGTH - 100  # leaves room for what is put around a regex

Pattern = dict[str, Any]  # "literal", and perhaps "pattern"


def patterns(
    expander: Expander, name: str, terms: Sequence[str], regexes: Sequence[str] = (), at: str | None = None
) -> list[Pattern]:
    """A literal for each plain phrase, and few regexes for all the rest, as each regex slows medspaCy."""
    expanded = expander.expand_all(terms)
    literals: dict[str, None] = {}
    rest = []
    for term in expanded:
        if at or term.gaps or any(REST_OF_WORD in phrase for phrase in term.parts[0]):
            rest.append(term)
        else:
            for phrase in term.parts[0]:
                literals |= dict.fromkeys([phrase.lower(), re.sub(r"(?<=\w)-", " ", phrase.lower())])
    before, after = _AT_START * (at == "start"), _AT_END * (at == "end")
    sources = [*as_regexes(rest), *regexes]
    return [{"literal": " ".join(phrase.split())} for phrase in literals] + [
        {"literal": name, "pattern": f"{before}(?:{source}){after}" if at else source} for source in sources
    ]


def as_regexes(terms: list[Term]) -> list[str]:
    """As few regexes for these terms as can be, each short enough to be imported again."""
    if not terms:
        return []
    if len(source := any_of(terms)) <= _LONGEST or len(terms) == 1:
        return [source]
    return as_regexes(terms[: len(terms) // 2]) + as_regexes(terms[len(terms) // 2 :])


def any_of(terms: list[Term]) -> str:
    """A regex that matches whole words, and prefers the longest phrase."""
    single = [phrase for term in terms if not term.gaps for phrase in term.parts[0]]
    choices = [_sequence(term) for term in terms if term.gaps] + ([_longest(single)] if single else [])
    return rf"(?=\S){EDGE}(?:{'|'.join(choices)})"


def _sequence(term: Term) -> str:
    source = _longest(term.parts[0])
    for gap, part in zip(term.gaps, term.parts[1:], strict=True):
        between = rf"(?:{_SIGNS}\w++){{0,{gap}}}?{_SIGNS[:-1]}?" if gap else r"[\s-]*"
        source += f"(?:{between}{_longest(filter(None, part))}){'?' * ('' in part)}"
    return source


def _longest(phrases: Iterable[str]) -> str:
    tree: dict[str, Any] = {}
    for phrase in phrases:
        node = tree
        for atom in _ATOM.findall(phrase.lower()):
            node = node.setdefault(_atom(atom), {})
        node[""] = {}
    return f"(?:{_branches(tree)}){EDGE}"


def _atom(atom: str) -> str:
    if atom.isspace() or atom == "-":
        return r"[\s-]+" if atom != "-" else r"(?:-\s*|(?<=\w)\s+)"
    return {REST_OF_WORD: r"\w*", "'": "['’]"}.get(atom) or re.escape(atom)


def _branches(node: dict[str, Any]) -> str:
    source = ""
    while len(node) == 1 and "" not in node:
        ((atom, node),) = node.items()
        source += atom
    # The rest of a word is tried after the letters, and stopping last of all.
    order = sorted(node, key=lambda atom: (not atom, atom == r"\w*", atom))
    choices = [atom and atom + _branches(node[atom]) for atom in order]
    return source + (f"(?:{'|'.join(choices)})" if any(choices) else "")

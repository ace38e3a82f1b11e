"""Finds terms and regexes that can never match, by trying each term on the phrases that it stands for."""

import re
from collections.abc import Iterator
from itertools import islice, product

from chartsift.config import Text
from chartsift.nlp.authoring.term_hits import TermFinder, finder_for, written
from chartsift.nlp.engine import Engine
from chartsift.nlp.matching.folding import for_regex
from chartsift.nlp.matching.matcher import tokens_of
from chartsift.rules.linting import Lint
from chartsift.rules.terms import REST_OF_WORD, Expander

_TRIED = 500  # phrases of one term
_REGEX_SYNTAX = re.compile(r"\\[bBdDsSwW]|\[\w-\w|\(\?[:=!<i]|^\^\w|\w\$$|\.\+|\w\{\d+(,\d*)?\}")


def dead_terms(engine: Engine) -> Iterator[Lint]:
    pack = engine.pack
    expander = Expander(pack.lists)
    for kind in ("sections", "concepts", "cues"):
        for name in getattr(pack, kind):
            unless = finder_for(pack, kind, name, "unless")
            for term in written(pack, kind, name, "terms"):
                if cause := _misspelt(term) or _unmatched(engine, kind, name, term, expander, unless):
                    yield Lint(term.where, f'the term "{term}" can never match: {cause}')
            for term in written(pack, kind, name, "unless"):
                if cause := _misspelt(term):
                    yield Lint(term.where, f'the phrase "{term}" can never match: {cause}')
            for regex in written(pack, kind, name, "regex"):
                if cause := _bad_character(regex):
                    yield Lint(regex.where, f"the regex {str(regex)!r} can never match: {cause}")


def _misspelt(term: str) -> str | None:
    if _REGEX_SYNTAX.search(term):
        return "terms are not regular expressions; put it under regex, in single quotes"
    return None


def _bad_character(regex: str) -> str | None:
    if "\b" in regex:
        return "within double quotes YAML makes a control character of \\b; use single quotes"
    outside_choices = re.sub(r"\[[^\]]*\]", "", regex)
    if "|" not in regex and for_regex(outside_choices) != outside_choices:
        return "notes are read with plain quotes, hyphens and spaces; write those"
    return None


def _phrases(term: str, expander: Expander) -> Iterator[str]:
    for found in expander.expand(term):
        for choice in product(*found.parts):
            for filler in dict.fromkeys(["", "x " if any(found.gaps) else ""]):
                words = (
                    filler * bool(gap) + part for gap, part in zip([0, *found.gaps], choice, strict=True)
                )
                yield " ".join(words).replace(REST_OF_WORD, "x")


def _unmatched(
    engine: Engine, kind: str, name: str, term: Text, expander: Expander, unless: TermFinder
) -> str | None:
    cause = "its list is empty"
    for tried, phrase in enumerate(islice(_phrases(term, expander), _TRIED), start=1):
        if blocks := unless.find(tokens_of([phrase]))[0]:
            cause = f'"{blocks[0].term}" under unless always blocks it ({blocks[0].term.where})'
        elif kind == "concepts" and not any(
            mention.concept == name
            for text in (phrase, phrase.lower(), f"x{phrase}")
            for mention in engine.read(text, internal=True).mentions
        ):
            cause = "it runs over the end of a sentence; use two concepts and a mention rule"
        else:
            return None
        if tried == _TRIED:
            return None
    return cause

"""Finds terms and regexes that can never match, by trying each term on the phrases that it stands for."""

import re
from collections.abc import Iterator
from itertools import islice, product

from chartsift.authoring.term_hits import finder_for, written
from chartsift.config import Text
from chartsift.nlp.engine import Engine
from chartsift.nlp.matching.folding import for_regex
from chartsift.nlp.matching.matcher import tokens_of
from chartsift.rules.lints import Lint
from chartsift.rules.loading import Pack
from chartsift.rules.pack_checks import PATTERN_KINDS
from chartsift.rules.terms import REST_OF_WORD, Expander

_TRIED = 500  # phrases of one term
_PLAIN = re.compile(r"[A-Za-z0-9]+( [A-Za-z0-9]+)*")  # no sentence can end within it
_REGEX_SYNTAX = re.compile(r"\\[bBdDsSwW]|\[\w-\w|\(\?[:=!<i]|^\^\w|\w\$$|\.\+|\w\{\d+(,\d*)?\}")


def dead_terms(engine: Engine) -> Iterator[Lint]:
    pack = engine.pack
    for kind in PATTERN_KINDS:
        for name in getattr(pack, kind):
            terms = written(pack, kind, name, "terms")
            unmatched = _unmatched(engine, kind, name, terms)
            for term in terms:
                if cause := _misspelt(term) or unmatched.get(term):
                    yield Lint(term.where, f'the term "{term}" can never match: {cause}')
            for term in written(pack, kind, name, "unless"):
                if cause := _misspelt(term):
                    yield Lint(term.where, f'the phrase "{term}" can never match: {cause}')
            for regex in written(pack, kind, name, "regex"):
                if cause := _bad_character(regex):
                    yield Lint(regex.where, f"the regex {str(regex)!r} can never match: {cause}")


def unmatched_concept_terms(pack: Pack) -> dict[str, str]:
    """Each term of the pack's concepts that can never match, with the reason."""
    engine = Engine(pack)
    return {
        str(term): cause
        for name in pack.concepts
        for term, cause in _unmatched(
            engine, "concepts", name, written(pack, "concepts", name, "terms")
        ).items()
    }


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


def _unmatched(engine: Engine, kind: str, name: str, terms: list[Text]) -> dict[Text, str]:
    """Why none of a term's phrases matches. Nearly every term's first does, so those are tried together."""
    expander, causes = engine.pack.expander(), {}
    firsts = {term: next(_phrases(term, expander), None) for term in terms}
    tried = [phrase for phrase in firsts.values() if phrase is not None]
    obstacles = dict(zip(tried, _obstacles(engine, kind, name, tried), strict=True))
    for term, first in firsts.items():
        if first is None:
            causes[term] = "its list is empty"
        elif obstacles[first]:
            phrases = list(islice(_phrases(term, expander), _TRIED))
            if len(phrases) < _TRIED and all(own := _obstacles(engine, kind, name, phrases)):
                causes[term] = own[-1]
    return causes


def _obstacles(engine: Engine, kind: str, name: str, phrases: list[str]) -> list[str]:
    """What keeps the rule from matching each phrase, or ""."""
    obstacles = [""] * len(phrases)
    doubtful = [
        at for at, phrase in enumerate(phrases) if kind == "concepts" and not _PLAIN.fullmatch(phrase)
    ]
    texts = [text for at in doubtful for text in (phrases[at], phrases[at].lower(), f"x{phrases[at]}")]
    parsed_notes = engine.read_many(texts, [None] * len(texts), internal=name in engine.pack.internal)
    # An exclusive concept's phrase may go to another, and `counts_as` gives its mentions another name.
    rule = engine.pack.concepts[name] if doubtful else None
    names = {name, rule.counts_as} if rule else set()
    names |= {
        key for key, other in engine.pack.concepts.items() if rule and rule.exclusive and other.exclusive
    }
    found = {
        doubtful[at // 3]
        for at, own in enumerate(parsed_notes)
        if any(m.concept in names for m in own.mentions)
    }
    for position in set(doubtful) - found:
        obstacles[position] = "it runs over the end of a sentence; use two concepts and a mention rule"
    if phrases and getattr(engine.pack, kind)[name].unless:
        for position, blocks in enumerate(finder_for(engine, kind, name, "unless").find(tokens_of(phrases))):
            if blocks:
                obstacles[position] = (
                    f'"{blocks[0].term}" under unless always blocks it ({blocks[0].term.where})'
                )
    return obstacles

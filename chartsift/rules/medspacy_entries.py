"""The entries of a pack that is being made from medspaCy's rules, and what must be settled between them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from chartsift.rules.medspacy_phrases import Phrases
from chartsift.rules.medspacy_tokens import EDGE, Slot, as_term, matching_all
from chartsift.rules.regexes import compile_regex
from chartsift.rules.terms import REST_OF_WORD, Expander, TermError

_LONGEST_PHRASE = 12  # words; a longer one is not searched for the phrases inside it


@dataclass
class Entry:
    """A section, concept or cue. Rules that mean the same share one, which has all their terms."""

    name: str
    settings: dict[str, Any]
    terms: dict[str, None] = field(default_factory=dict)
    regex: dict[str, None] = field(default_factory=dict)

    def take(self, phrases: Phrases) -> None:
        self.terms |= dict.fromkeys(phrases.terms)
        self.regex |= dict.fromkeys(phrases.regex)

    def as_data(self) -> dict[str, Any]:
        data = {key: value for key, value in self.settings.items() if value}
        return data | {
            key: list(own)
            for key, own in {"terms": self.terms, "regex": self.regex}.items()
            if own or (key == "terms" and not self.regex)
        }


def identifier(category: str) -> str:
    """The category in the characters that a pack's names may have."""
    name = re.sub(r"\W+", "_", category.strip())
    return name if re.match(r"[^\W\d]", name) else f"_{name}"


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name or, if it is taken, the name with the lowest number that is not."""
    used, number = set(taken), 2
    while name in used and f"{name}_{number}" in used:
        number += 1
    return f"{name}_{number}" if name in used else name


class Tags:
    """A concept tagger's categories. Each becomes a list of the pack, or a part of some regexes."""

    def __init__(self, rules: Iterable[tuple[str, Phrases]]) -> None:
        by_category = defaultdict(list)
        for category, phrases in rules:
            by_category[category].append(phrases)
        self.lists: dict[str, list[str]] = {}
        self.slots: dict[str, Slot] = {}
        self._terms = {
            category: list(dict.fromkeys(term for phrases in own for term in phrases.terms))
            for category, own in by_category.items()
        }
        for category, own in by_category.items():
            self.slots[category] = Slot(whole_regexes(own), tags=(category,))
            if not any(phrases.regex for phrases in own):
                name = free_name(identifier(category), self.lists)
                self.lists[name] = self._terms[category]
                self.slots[category] = self.slots[category]._replace(terms=(f"${name}",))
        self._longer: dict[str, dict[str, set[str]]] = {}

    def hiding(self, tags: frozenset[str]) -> dict[str, set[str]]:
        """The phrases that hold one of these tags' phrases but get another tag, with the tags that they get.

        The tagger keeps the longest match, so the "positive" of "not positive" may have no tag of its own.
        """
        found = {phrase: own for tag in sorted(tags) for phrase, own in self._longer_than(tag).items()}
        return {phrase: own for phrase, own in found.items() if own.isdisjoint(tags)}

    def _longer_than(self, tag: str) -> dict[str, set[str]]:
        if tag not in self._longer:
            regex = compile_regex(EDGE + self.slots[tag].regex + EDGE)
            is_own, self._longer[tag] = matching_all(self.slots[tag].regex), defaultdict(set)
            for other, terms in self._terms.items():
                for phrase in _phrases(terms, Expander({})) if other != tag else ():
                    if regex.find_all(phrase) and not is_own(phrase):
                        self._longer[tag][_written(phrase)].add(other)
        return self._longer[tag]


def whole_regexes(rules: Iterable[Phrases]) -> tuple[str, ...]:
    """The choices of a slot that stands for whatever these rules match."""
    return tuple(dict.fromkeys(regex for phrases in rules for regex in phrases.whole))


def _phrases(terms: Iterable[str], expander: Expander) -> Iterator[str]:
    for term in terms:
        try:
            yield from expander.phrases([term])
        except TermError:  # too many to write out
            continue


def _written(phrase: str) -> str:
    return as_term(phrase).replace(REST_OF_WORD, "*")


def phrases_around(inner: Entry, outer: Iterable[Entry], lists: dict[str, list[str]]) -> list[str]:
    """The longer phrases of the outer entries that hold a phrase of the inner one."""

    def words_of(entry: Entry) -> Iterator[tuple[str, tuple[str, ...]]]:
        for phrase in _phrases(entry.terms, Expander(lists)):
            yield phrase, tuple(re.findall(r"\w+|[^\w\s]", phrase))

    own, found = {words for _, words in words_of(inner)}, dict[str, None]()
    for phrase, words in (pair for entry in outer for pair in words_of(entry)):
        size = min(len(words), _LONGEST_PHRASE)
        inside = (words[start:end] for start in range(size) for end in range(start + 1, size + 1))
        if words not in own and not own.isdisjoint(inside):
            found[_written(phrase)] = None
    return list(found)

"""Finds the entries of a pack's `procedures` that a name or a code matches. Entries are known by name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import translate
from typing import NamedTuple

from chartsift.nlp.matching.matcher import Matcher, Pattern, by_text, tokens_of
from chartsift.rules.loading import Pack
from chartsift.rules.procedure_entries import WORD_KEYS
from chartsift.rules.schema import ProcedureRule
from chartsift.rules.terms import loose_words

_JOINS = re.compile(r"[;+|\n]|\s(?:and|with|plus)\s|\sw/", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[,()\[\]_:]")
# No ICD-10-PCS code holds I or O. Seven digits are more likely an id, unless they start as few ids do.
_ICD10PCS = re.compile(r"(?=0|.*[A-Z])(?=.*\d|.*ZZ)[0-9A-HJ-NP-Z]{7}")
_CPT = re.compile(r"(\d{5})((?:[-, ]+\w\w|LT|RT)*)")  # with any modifiers
_SIDES = {"LT": ["left"], "RT": ["right"], "50": ["left", "right"]}
_ICD9 = re.compile(r"\d\d?\.\d\d?|\d{3,4}")


class NameMatch(NamedTuple):
    """The entries that a name matches: in each of the procedures that it lists, and taken as a whole."""

    parts: list[set[str]]
    whole: set[str]
    first: str | None = None  # the entry that the name's first words settle it for


class NameMatcher:
    """Matches terms whose words may stand in any order."""

    def __init__(self, pack: Pack) -> None:
        numbers: dict[str, int] = {}
        # Under one word of each term: its key, its entry and all its words.
        self._terms: dict[int, list[tuple[str, str, set[int]]]] = defaultdict(list)
        for name, entry in pack.procedures.items():
            for key in WORD_KEYS:
                for term in getattr(entry, key):
                    words = {numbers.setdefault(word, len(numbers)) for word in loose_words(term)}
                    self._terms[max(words)].append((key, name, words))
        expander = pack.expander()
        self._matcher = Matcher([Pattern(number, expander.expand(word)) for word, number in numbers.items()])

    def match(self, names: Sequence[str]) -> dict[str, NameMatch]:
        """What each of the names matches."""
        parts = {name: _JOINS.split(name) for name in names}
        texts = list({text for name in names for text in (name, *parts[name])})
        if not texts:
            return {}
        tokens = tokens_of([_PUNCTUATION.sub(" ", text) for text in texts])
        hits = by_text(tokens.sheet, self._matcher.find(tokens))
        found = {text: self._held({hit[2] for hit in own}) for text, own in zip(texts, hits, strict=True)}

        def entries(text: str, name: str) -> set[str]:
            return found[text]["terms"] | (found[text]["hints"] - found[name]["unless"])

        opening = {
            text: self._held({word for start, _, word in own if start == 0})["starts"] - found[text]["unless"]
            for text, own in zip(texts, hits, strict=True)
        }
        return {
            name: NameMatch(
                [entries(part, name) for part in parts[name]],
                entries(name, name),
                min(opening[name], default=None) if len(parts[name]) == 1 else None,
            )
            for name in names
        }

    def _held(self, words: set[int]) -> dict[str, set[str]]:
        """For each key, the entries that have a term there which these words make up."""
        held: dict[str, set[str]] = {key: set() for key in WORD_KEYS}
        for word in words:
            for key, name, needed in self._terms.get(word, ()):
                if needed <= words:
                    held[key].add(name)
        return held


class CodeMatcher:
    """Matches ICD-10-PCS, CPT and ICD-9 procedure codes, which are told apart by their form."""

    def __init__(self, entries: Mapping[str, ProcedureRule]) -> None:
        self._icd10pcs = {name: _starts(entry.icd10pcs) for name, entry in entries.items() if entry.icd10pcs}
        self._icd9 = {name: _starts(entry.icd9) for name, entry in entries.items() if entry.icd9}
        self._cpt = [(span[:5], span[-5:], name) for name, entry in entries.items() for span in entry.cpt]
        self._sides = {entry.side: name for name, entry in entries.items() if not entry.category}

    def match(self, code: str) -> set[str]:
        """The entries that list the code. Text that is no code matches none."""
        code = code.strip().upper()
        if cpt := _CPT.fullmatch(code):
            sides = [side for own in re.findall(r"\w\w", cpt[2]) for side in _SIDES.get(own, ())]
            listing = {name for first, last, name in self._cpt if first <= cpt[1] <= last}
            return listing | {name for side, name in self._sides.items() if side in sides}
        if _ICD10PCS.fullmatch(code):
            return {name for name, starts in self._icd10pcs.items() if starts.match(code)}
        if _ICD9.fullmatch(code):
            # A spreadsheet drops the zeros at both ends of 03.09 and 36.10.
            digits = f"{float(code):05.2f}".replace(".", "") if "." in code else code
            return {name for name, starts in self._icd9.items() if starts.match(digits)}
        return set()


def _starts(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(translate(pattern.replace(".", "") + "*") for pattern in patterns))

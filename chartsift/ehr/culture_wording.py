"""Tells what a culture's result says grew from what it denies, as in "E. coli; no anaerobes"."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from pydantic import Field

from chartsift.config import Settings
from chartsift.ehr.phrases import any_of, words
from chartsift.rules.schema import Texts

_SENTENCE_END = re.compile(r"[;|\n]|(\w+)\.(?=\s)")
_CLAUSE_END = re.compile(r"([,:=()\[\]]|\s[-–—]+\s)")
IsAbout = Callable[[str], bool]


class CultureWording(Settings):
    """The words by which a laboratory denies an organism or remarks on it."""

    denies_next: Texts = Field(default=[], description='Denies the words after it, as "no" does.')
    denies_last: Texts = Field(default=[], description='Denies the words before it, as "negative" does.')
    traits: Texts = Field(default=[], description="Tests made on an organism that grew, such as mecA.")
    filler: Texts = Field(default=[], description="Words around a trait that name nothing.")
    in_names: Texts = Field(default=[], description='Phrases that deny nothing, such as "gram negative".')
    headings: Texts = Field(default=[], description="Phrases that name the test and not what grew.")
    affirms: Texts = Field(default=[], description="Words that keep a clause out of a denied list.")
    list_words: Texts = Field(default=[], description="Words before the last item of a list.")
    new_clause: Texts = Field(default=[], description="Words that start a clause as a comma does.")
    abbreviations: Texts = Field(default=[], description="Words whose full stop ends no sentence.")
    ungrouped: Texts = Field(default=[], description="Organisms that are in no group.")

    @cached_property
    def _find(self) -> dict[str, re.Pattern[str]]:
        found = {name: any_of(terms) for name, terms in self.model_dump().items()}
        more = f"(?: (?:{found['traits']}|{found['filler']}|{found['list_words']})){{0,8}}"
        found["trait_result"] = f"{found['traits']}{more} {found['denies_last']}(?! for\\b)"
        found["denial"] = f"(?P<name>{found['in_names']})|" + any_of([*self.denies_next, *self.denies_last])
        return {name: re.compile(pattern) for name, pattern in found.items()}

    def grown(self, result: str, is_grouped: IsAbout, is_ignored: IsAbout) -> str:
        """The words of a result that say what grew, or "" if nothing did.

        Beside a denial only a known organism counts, as the rest may be a remark such as "final report".
        """

        def is_organism(text: str) -> bool:
            return is_grouped(text) or bool(self._find["ungrouped"].search(text))

        stated, has_denial = [], False
        for sentence in self._sentences(result.replace("*", "")):
            clauses = self._clauses(sentence)
            remarks = [found for clause in clauses for found in self._find["trait_result"].findall(clause)]
            clauses = [" ".join(self._find["trait_result"].sub("", clause).split()) for clause in clauses]
            kept = [text for text in self._undenied(clauses, is_organism) if text and not is_ignored(text)]
            has_denial |= kept != [*filter(None, clauses)] or any(map(is_organism, remarks))
            has_denial |= bool(remarks) and not self._find["filler"].sub("", " ".join(kept)).strip()
            stated += kept
        text = " ".join(stated)
        named = " ".join(self._find["headings"].sub("", text).split())
        return "" if has_denial and not is_organism(named) else named or text

    def _sentences(self, result: str) -> Iterator[str]:
        start = 0
        for end in _SENTENCE_END.finditer(result):
            word = (end[1] or "").casefold()
            is_short = word.isalpha() and len(word) <= 2
            if not is_short and not self._find["abbreviations"].fullmatch(word):
                yield result[start : end.end()]
                start = end.end()
        yield result[start:]

    def _clauses(self, sentence: str) -> list[str]:
        parts = _CLAUSE_END.split(sentence)
        pieces = [words(parts[0])]
        for mark, piece in zip(parts[1::2], map(words, parts[2::2]), strict=True):
            is_result = mark not in ",)]" and self._find["denies_last"].fullmatch(piece)
            if is_result and self._find["traits"].search(pieces[-1]):  # "ESBL: negative"
                pieces[-1] += f" {piece}"
            else:
                pieces.append(piece)
        clauses = (clause.strip() for piece in pieces for clause in self._find["new_clause"].split(piece))
        return list(filter(None, clauses))

    def _undenied(self, clauses: list[str], is_organism: IsAbout) -> list[str]:
        """What is left of each clause of a sentence once the denied words are taken out."""
        kept = list(clauses)
        for place, clause in enumerate(clauses):
            cue = next((cue for cue in self._find["denial"].finditer(clause) if not cue["name"]), None)
            if not cue:
                continue
            before, after = clause[: cue.start()].strip(), clause[cue.end() :]
            looks_back = self._find["denies_last"].fullmatch(cue[0]) and not is_organism(after)
            if not looks_back:
                kept[place] = kept[place] and before
                # "No Salmonella, Shigella or Campylobacter"
                items = self._items(clauses[place + 1 :])
                if not before and (items > 1 or (items and self._ends_list(clauses[place + 1]))):
                    kept[place + 1 : place + 1 + items] = [""] * items
                continue
            kept[place] = ""
            earlier = clauses[:place][::-1]
            if before:  # "Salmonella, Shigella and Campylobacter not isolated"
                items = self._items(earlier) if self._ends_list(before) else 0
            else:  # "Staphylococcus aureus (MRSA): not detected"
                items = self._items(earlier)
            kept[place - items : place] = [""] * items
        return kept

    def _items(self, clauses: list[str]) -> int:
        """How many of the first clauses can be items of a list, having no verdict of their own."""
        for count, clause in enumerate(clauses):
            has_denial = any(not cue["name"] for cue in self._find["denial"].finditer(clause))
            if has_denial or not clause or self._find["affirms"].search(clause):
                return count
        return len(clauses)

    def _ends_list(self, clause: str) -> bool:
        return bool(self._find["list_words"].search(clause))

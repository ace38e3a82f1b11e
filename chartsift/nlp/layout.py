"""How a note is laid out: field labels, bullets, and lists under a lead-in."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from chartsift.nlp.folding import EMPTY_BOX, TICKED_BOX
from chartsift.rules.schema import Layout
from chartsift.rules.terms import Expander

BOX = rf"(?:[\[(] ?[ xX_{TICKED_BOX}]{{0,2}} ?[\])]|[{EMPTY_BOX}{TICKED_BOX}])"
BULLET = re.compile(
    rf"[-*>]+(?!ve\b)|#+(?!\d+\b(?![.):]))|\(?(?:\d\d?|[a-hA-H])\)|\d\d?\.(?!\d)|[a-h]\.\s\s|o\s\s|{BOX}"
)

_MAX_LABEL = 60  # characters
_MAX_LABEL_WORDS = 7
COLON = re.compile(r":(?!\d\d?\b(?<=\d:\d\d)|//)")
# Greedy, so it finds the last thing before a colon that a label can follow.
_BEFORE_LABEL = re.compile(
    r".*(?:[\n\r\t|]|  |[!?;,:] |(?<=\w\w|\W\d|.\W)\. |(?<=[a-z]{3})\.(?=[A-Z]))", re.DOTALL
)
_WHOLE_LINE_LABEL = re.compile(rf"[A-Z][A-Za-z]*+(?: [A-Za-z]++){{0,{_MAX_LABEL_WORDS - 1}}}+")
_CAPITALISED = re.compile(r"(?<= )[A-Z]")
_AFTER_COLON = re.compile(r":\s+")
_BEFORE_BULLET = re.compile(r"\n[ \t]*+(?=[-*]|1[.)])")
_LINE_BREAK = re.compile(r"\n|\r|  ")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


class Vocabulary:
    """A pack's layout words, in the forms that the splitter looks up."""

    def __init__(self, layout: Layout, expander: Expander) -> None:
        def words(terms: list[str]) -> frozenset[str]:
            return frozenset(phrase.lower() for phrase in expander.phrases(terms))

        self.abbreviations = words(layout.abbreviations)
        self.continues = words(layout.continues)
        self.resumes = words(layout.resumes)
        self.answers = words(layout.answers)
        choices = "|".join(map(re.escape, sorted(self.answers, key=len, reverse=True))) or "(?!)"
        short = (
            "|".join(re.escape(answer) for answer in sorted(self.answers, reverse=True) if len(answer) <= 3)
            or "(?!)"
        )
        # An answer that stands alone, as in "No" or "[x] No", and not the start of "No fever".
        self.answer = re.compile(
            rf"(?:{BOX} *(?:{short})|{choices})(?= *(?:[-.,;(\[\n\r{EMPTY_BOX}{TICKED_BOX}]|$)|  )", re.I
        )


def only_bullet(text: str) -> bool:
    return not text.strip() or BULLET.fullmatch(text.strip()) is not None


def find_labels(plain: str, vocabulary: Vocabulary) -> list[tuple[int, int]]:
    """The start and the colon of each heading or field name, also when a line has several."""
    labels = []
    for found in COLON.finditer(plain):
        colon = found.start()
        floor = colon - _MAX_LABEL if colon > _MAX_LABEL else 0
        line = plain.rfind("\n", floor, colon) + 1
        if line and _WHOLE_LINE_LABEL.fullmatch(plain, line, colon):  # the usual case, told quickly
            labels.append((line, colon))
            continue
        before = _BEFORE_LABEL.match(plain, floor, colon - 1)
        if not before and floor:
            continue
        start = before.end() if before else 0
        while plain[start] == " ":
            start += 1
        if plain[start - 2 : start] == ": ":  # the last field's value comes first
            label = plain[start:colon]
            value, _, rest = label.partition(" ")
            if capital := _CAPITALISED.search(label):
                is_one_heading = label.istitle() or label.isupper()
                start += capital.start() if value.lower() in vocabulary.answers or not is_one_heading else 0
            elif rest and value.lower() in vocabulary.answers:
                start += len(value) + 1
            elif rest and value.islower():
                start += label.rindex(" ") + 1
        elif plain[start - 2 : start] in (", ", "; ") and (
            not labels or colon - labels[-1][1] > _MAX_LABEL or plain.count(" ", start, colon) > 2
        ):
            continue  # prose, unless it follows another field
        elif plain[start].islower() and _ends_wrapped_prose(plain, start, vocabulary):
            continue
        if start < colon and plain.count(" ", start, colon) < _MAX_LABEL_WORDS:
            labels.append((start, colon))
    return labels


def _ends_wrapped_prose(plain: str, start: int, vocabulary: Vocabulary) -> bool:
    """As "noted" does in "if any of these are / noted:"."""
    before = plain[max(start - 20, 0) : start].lower().split()
    return bool(before) and before[-1] in vocabulary.continues and before[-1] not in vocabulary.answers


def find_lead_ins(
    plain: str, starts: list[int], labels: list[tuple[int, int]], vocabulary: Vocabulary
) -> dict[int, int]:
    """For each sentence in a list, the sentence that leads into the list, such as "Call if you have:"."""
    firsts = {found.end() for found in _AFTER_COLON.finditer(plain)}
    for found in _BEFORE_BULLET.finditer(plain):
        before = plain[max(found.start() - 20, 0) : found.start()].rstrip(". \r\n")
        if before.rpartition(" ")[2].lower() in vocabulary.continues:
            firsts.add(found.end())
    leads = [bisect_left(starts, first) - 1 for first in sorted(firsts.intersection(starts[1:]))]
    if not leads:
        return {}
    labelled, edges = {start for start, _ in labels}, [*starts, len(plain)]
    return {
        item: lead
        for lead, next_lead in pairwise([*leads, len(starts) - 1])
        for item in _items(plain, edges, lead, next_lead, labelled)
    }


def _items(plain: str, edges: list[int], lead: int, last: int, labelled: set[int]) -> Iterator[int]:
    bulleted = BULLET.match(plain, edges[lead + 1])
    previous = ""
    for index in range(lead + 1, last + 1):
        sentence = plain[edges[index] : edges[index + 1]]
        bullet = BULLET.match(sentence)
        if sentence[0] == "#" or (not bullet and edges[index] in labelled):
            return
        if previous and not (bulleted and bullet):
            gap = previous[len(previous.rstrip()) :]
            on_new_line = _LINE_BREAK.search(gap)
            # A further sentence on a bullet's line neither inherits nor ends the list.
            if (
                on_new_line
                if bulleted
                else not on_new_line or _BLANK_LINE.search(gap) or not _is_item(sentence, previous)
            ):
                return
        if bullet or not bulleted:
            yield index
        previous = sentence


def _is_item(sentence: str, previous: str) -> bool:
    """Whether a line with no bullet goes on with a list: it is brief, and ends as the last one did."""
    return sentence.count(" ") < 14 and sentence.rstrip().endswith(".") <= previous.rstrip().endswith(".")

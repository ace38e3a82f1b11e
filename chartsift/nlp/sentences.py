"""Stage 2, the sentence splitter: full stops, fields, and line breaks that are not mere wraps."""

import re
from functools import lru_cache
from itertools import groupby

from chartsift.nlp.layout import BOX, BULLET, Vocabulary, only_bullet
from chartsift.nlp.results import Section
from chartsift.nlp.scanning import Scan

# Most breaks are sure from their shape alone. The others end in the group that marks them as doubtful.
_BREAK = r"""
    [.!?\n\r\t](?:
        (?<=[a-z]{3}\.) %s (?: \s++(?=[A-Z]) | \n(?=\d) | \s*+\Z )
      | (?<=[\d)]{3}\.) \s++(?=[A-Z])
      | (?<=\n) (?: [ \t\r]*\n \s*+ (?![\[(\x01\x02])(?<![:?]\n\n) | (?=\d\d?\.\s) )
      | (?<=[.!?]) (?!(?<=\.)\d) (?<!\n\d\.) (?<![ .][a-z]\.(?=[a-z]\.|,)) [.!?]*+ ["')\]]*+ \s*+ ()
      | (?<![.!?]) (?<![A-Z]:\t(?=[ ](?:[A-Za-z]{2}|A[ ]))) (?<!\n\d\.\t) \s*+ ()
    )"""
_WORD = re.compile(r"[\w/']*")
_LAST_WORD = re.compile(r"[\w/'.]*")  # matched on reversed text
_BOX = re.compile(BOX)
_FULL_LINE = 50  # characters; a shorter line was not ended by the margin


@lru_cache(maxsize=16)
def _breaks(vocabulary: Vocabulary) -> re.Pattern[str]:
    endings = {word.partition(". ")[0] for word in vocabulary.abbreviations}
    by_length = groupby(sorted((word for word in endings if len(word) > 2), key=len), len)
    guards = "".join(rf"(?<!\b(?i:{'|'.join(map(re.escape, words))})\.)" for _, words in by_length)
    long_word = rf"(?<=[a-z]{{{max(map(len, endings), default=0) + 1}}}\.)"  # which needs no looking up
    return re.compile(_BREAK % f"(?:{long_word}|{guards})", re.VERBOSE | re.ASCII)


def split_sentences(vocabulary: Vocabulary, scan: Scan, sections: list[Section]) -> list[int]:
    """The start of each sentence; each runs to the next."""
    plain = scan.folded.plain
    fixed = {
        start
        for start, colon in scan.labels
        if not (
            colon - start <= 8 and "?" in plain[start - 4 : start] and vocabulary.answer.match(plain, start)
        )
    }
    fixed.update(section.start for section in sections if section.heading_end > section.start)
    heading_ends = {section.heading_end for section in sections}
    starts = [0]
    size, line_start = len(plain), 0
    for found in _breaks(vocabulary).finditer(scan.tabbed):
        if not found.lastindex:
            starts.append(found.end())
            continue
        at, after = found.span()
        if after == size:
            break
        mark = plain[at]
        if mark == ".":
            ends = _stop_ends(plain, starts[-1], at, after, vocabulary)
        elif mark in "!?":
            ends = _question_ends(plain, at, after, vocabulary)
        else:
            while at and plain[at - 1] == " ":
                at -= 1
            line_start = max(line_start, plain.rfind("\n", line_start, at) + 1)
            ends = at > starts[-1] and _break_ends(
                plain, starts[-1], line_start, at, after, heading_ends, vocabulary
            )
            line_start = after
        if ends:
            starts.append(after)
    if starts[-1] == size and size:
        starts.pop()
    # A label after a bullet or a number shares its sentence.
    fixed.difference_update(starts)
    return _with_fixed(plain, starts, fixed) if fixed else starts


def _with_fixed(plain: str, starts: list[int], fixed: set[int]) -> list[int]:
    merged = [0]
    for start in sorted(fixed.union(starts))[1:]:
        if start not in fixed or start - merged[-1] > 8 or not only_bullet(plain[merged[-1] : start]):
            merged.append(start)
    return merged


def _word_before(plain: str, at: int) -> str:
    found = _LAST_WORD.match(plain[max(at - 15, 0) : at][::-1])
    return found[0][::-1] if found else ""


def _word_at(plain: str, at: int) -> str:
    found = _WORD.match(plain, at, at + 20)
    return found[0] if found else ""


def _stop_ends(plain: str, start: int, at: int, after: int, vocabulary: Vocabulary) -> bool:
    gap = plain[at + 1 : after]
    if at - start < 3 and plain[start:at].isdigit():
        return False  # the number of a list item
    if gap.count("\n") > 1:
        return True
    word, following = _word_before(plain, at), _word_at(plain, after)
    if gap[:1] == ".":  # an ellipsis, or dots that lead to an answer
        return "\n" in gap or (following.istitle() and not vocabulary.answer.match(plain, after))
    if word.isdigit() and at - start < 8 and only_bullet(plain[start : at + 1]):
        return False
    if f"{word}. {following}".lower() in vocabulary.abbreviations:
        return False
    if word.lower() in vocabulary.abbreviations:
        return "\n" in gap and not following.islower()
    capitalised = following[:1].isupper() and (len(following) == 1 or not following.isupper())
    last = word.rpartition(".")[2]
    if len(last) == 1 and last.isalpha():  # an initial, as in "S. aureus" or "b.i.d."
        return bool(gap) and (capitalised or (len(gap) > 1 and not following.islower()) or "\n" in gap)
    if not gap.strip("\"')]"):  # the space is missing
        return following[:1].isalpha() and (capitalised or (len(last) > 2 and len(following) > 1))
    return True


def _question_ends(plain: str, at: int, after: int, vocabulary: Vocabulary) -> bool:
    if plain[at] == "?" and not (at and (plain[at - 1].isalnum() or plain[at - 1] == ")")):
        return False  # a query in front of a diagnosis
    return not vocabulary.answer.match(plain, after) and (
        plain[after - 1].isspace() or plain[after].isupper()
    )


def _break_ends(
    plain: str,
    start: int,
    line_start: int,
    at: int,
    after: int,
    heading_ends: set[int],
    vocabulary: Vocabulary,
) -> bool:
    """Whether white space ends the sentence that began at `start`, or only wraps it."""
    gap, last = plain[at:after], plain[at - 1]
    is_newline = "\n" in gap or "\r" in gap
    if vocabulary.answer.match(plain, after) and (last in ":?" or not is_newline or _BOX.match(plain, after)):
        return False
    if gap.count("\n") > 1:
        return True
    if BULLET.match(plain, after):
        return is_newline or not _BOX.match(plain, after) or last == ":"
    if last == ":":
        return is_newline or (plain[after].isupper() and plain[at - 2].islower())
    if at in heading_ends:
        return True
    if at - start < 8 and only_bullet(plain[start:at]):
        return False
    word, following = _word_before(plain, at), _word_at(plain, after)
    line = plain[max(start, line_start, at - 200) : at]
    if word.lower() in vocabulary.continues:
        is_answer = word.lower() in vocabulary.answers and line[: -len(word)].rstrip()[-1:] in tuple(
            ":?-.=])\x01\x02"
        )
        return is_answer
    if last in ",([/&" or (last == "-" and plain[at - 2].isalpha()):
        return False
    if following.lower() in vocabulary.resumes and not following.istitle():
        return False
    is_full = at - line_start >= _FULL_LINE
    if plain[after].islower():
        # Lists keep to one case, so a lower-case line after a capitalised start is prose.
        is_prose = plain[start].isupper() and ":" not in line
        return is_newline and not is_full and not is_prose
    if line.isupper() or following.isdigit():
        return not is_full
    return is_newline or not (following.isupper() and len(following) > 4 and plain[start].isupper())

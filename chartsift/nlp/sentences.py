"""Stage 2, the sentence splitter: full stops, fields, and line breaks that are not mere wraps."""

import re
from collections.abc import Iterator

from chartsift.nlp.arrays import Array, among, holder, integers, merged, rows
from chartsift.nlp.batch import Batch
from chartsift.nlp.layout.labels import NO_LABEL
from chartsift.nlp.layout.plain_breaks import FULL_LINE, page_line_starts, sort_breaks
from chartsift.nlp.layout.vocabulary import BOX, BULLET, Vocabulary, only_bullet
from chartsift.nlp.matching.folding import EMPTY_BOX, TICKED_BOX
from chartsift.nlp.matching.sheet import NOTE_END

# A stop, but not one inside a number or "b.i.d.", with what closes it; or white space between lines.
_BREAK = re.compile(r"""[.!?](?!(?<=\.)\d)(?<![ .][a-z]\.(?=[a-z]\.|,))[.!?]*+["')\]]*+\s*+|\s++""")
_WORD = re.compile(r"[\w/']*")
_LAST_WORD = re.compile(r"[\w/'.]*")  # matched on reversed text
_LIST_UNDER = re.compile(r":[ \r]*+\n\s*+([-*]|1[.)])?")
_PERCENTAGE = re.compile(r"<? ?\d\d?(?:\.\d+)? ?%(?! ?[A-Za-z])")
_BOX = re.compile(BOX)
_BEFORE_ANSWER = (*":?-.=])", EMPTY_BOX, TICKED_BOX)
_SHORT = 8  # characters, of a bullet or an answer's label


def split_sentences(vocabulary: Vocabulary, batch: Batch) -> None:
    sure, doubtful = sort_breaks(vocabulary, batch)
    starts = merged(sure, integers(list(_judge(vocabulary, batch, doubtful, sure))))
    starts = merged(_with_labels(vocabulary, batch, starts), _first_bullets(batch))
    batch.sentence_starts = batch.blocks.keep_rows_whole(starts)


def _first_bullets(batch: Batch) -> Array:
    """Those that follow their lead-in on its line, as where each line break became one space."""
    codes, colons = batch.sheet.codes, batch.labels.colons
    bullets = colons[codes.take(colons + 2) == ord("*")] + 2
    return bullets[(codes.take(bullets - 1) == ord(" ")) & (codes.take(bullets + 1) == ord(" "))]


def _judge(vocabulary: Vocabulary, batch: Batch, doubtful: Array, sure: Array) -> Iterator[int]:
    """Where a sentence starts after one of the doubtful breaks."""
    plain, heading_ends = batch.sheet.plain, set(batch.sections.heading_end.tolist())
    start = after = 0
    sure_starts, line_starts = sure.take(holder(sure, doubtful)), page_line_starts(batch.sheet, doubtful)
    for at, last_sure, line_start in rows(doubtful, sure_starts, line_starts):
        if at < after or not (found := _BREAK.match(plain, at)) or plain[found.end()] == NOTE_END:
            continue
        start, after, mark = max(start, last_sure), found.end(), plain[at]
        if mark == ".":
            ends = _stop_ends(plain, start, at, after, vocabulary)
        elif mark in "!?":
            ends = _question_ends(plain, at, after, vocabulary)
        else:
            ends = _break_ends(plain, start, line_start, at, after, heading_ends, vocabulary)
        if ends:
            yield (start := after)


def _with_labels(vocabulary: Vocabulary, batch: Batch, starts: Array) -> Array:
    """A heading or a label starts a sentence, but shares that of a bullet, and an answer's its question's."""
    plain, sections, labels = batch.sheet.plain, batch.sections, batch.labels
    headings = sections.start[sections.heading_end > sections.start]
    if not len(labels.starts) and not len(headings):
        return starts
    inside = (labels.starts != NO_LABEL) > among(starts, labels.starts)
    fixed = [
        start
        for colon, start in rows(labels.colons[inside], labels.starts[inside])
        if not (
            colon - start <= _SHORT
            and "?" in plain[start - 4 : start]
            and vocabulary.answer.match(plain, start)
        )
        and not _ends_wrapped_lead_in(plain, start, colon, vocabulary)
    ]
    firsts = merged(integers(fixed), headings[~among(starts, headings)])
    added = [0]
    for start, previous in rows(firsts, starts.take(holder(starts, firsts))):
        previous = max(previous, added[-1])
        if start - previous > _SHORT or not only_bullet(plain[previous:start]):
            added.append(start)
    return merged(starts, integers(added[1:]))


def _ends_wrapped_lead_in(plain: str, start: int, colon: int, vocabulary: Vocabulary) -> bool:
    """In capitals, the last words of "CALL IF YOU HAVE ANY OF THE / FOLLOWING:" look like a label."""
    if not (under := _LIST_UNDER.match(plain, colon)) or not plain[start:colon].isupper():
        return False
    line = plain[max(start - 2 * FULL_LINE, 0) : start].rstrip().rpartition("\n")[2]
    if len(line) < FULL_LINE or ":" in line:
        return False
    return bool(under[1]) or line.rpartition(" ")[2].lower() in vocabulary.continues


def _word_before(plain: str, at: int) -> str:
    found = _LAST_WORD.match(plain[at - 20 : at][::-1])
    return found[0][::-1] if found else ""


def _word_at(plain: str, at: int) -> str:
    found = _WORD.match(plain, at, at + 20)
    return found[0] if found else ""


def _stop_ends(plain: str, start: int, at: int, after: int, vocabulary: Vocabulary) -> bool:
    gap = plain[at + 1 : after]
    if gap.count("\n") > 1:
        return True
    first = at - 1 if plain[at - 2] == "\n" else start  # of its line or its sentence
    if at - first < 3 and plain[first:at].isdigit():
        return False  # the number of a list item
    word, following = _word_before(plain, at), _word_at(plain, after)
    if gap[:1] == ".":  # an ellipsis, or dots that lead to an answer
        return "\n" in gap or (following.istitle() and not vocabulary.answer.match(plain, after))
    if word.isdigit() and at - start < _SHORT and only_bullet(plain[start : at + 1]):
        return False
    if f"{word}. {following}".lower() in vocabulary.abbreviations:
        # "Drain no. 2" goes on, but "Fever? No. 2 drains remain" does not.
        is_answer = word.lower() in vocabulary.answers
        return is_answer and (
            "\n" in gap or plain[at - 12 : at - len(word)].rstrip().endswith(_BEFORE_ANSWER)
        )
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
    if plain[at] == "?" and not (plain[at - 1].isalnum() or plain[at - 1] == ")"):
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
    if not is_newline and _PERCENTAGE.match(plain, after):
        return False
    if BULLET.match(plain, after):
        # On one line, a box belongs to the words before it, unless those have their own box in front.
        return is_newline or not _BOX.match(plain, after) or last == ":" or bool(_BOX.match(plain, start))
    if last == ":":
        return is_newline or (plain[after].isupper() and plain[at - 2].islower())
    if at in heading_ends:
        return True
    if at - start < _SHORT and only_bullet(plain[start:at]):
        return False
    word, following = _word_before(plain, at), _word_at(plain, after)
    line = plain[max(start, line_start, at - 200) : at]
    if word.lower() in vocabulary.continues:
        return word.lower() in vocabulary.answers and line[: -len(word)].rstrip().endswith(_BEFORE_ANSWER)
    if last in ",([/&" or (last == "-" and plain[at - 2].isalpha()):
        return False
    if following.lower() in vocabulary.resumes and not following.istitle():
        return False
    is_full = at - line_start >= FULL_LINE
    if plain[after].islower():
        # Lists keep to one case, so a lower-case line after a capitalised start is prose.
        is_prose = plain[start].isupper() and ":" not in line
        return is_newline and not is_full and not is_prose
    if line.isupper() or following.isdigit():
        return not is_full
    return is_newline or not (following.isupper() and len(following) > 4 and plain[start].isupper())

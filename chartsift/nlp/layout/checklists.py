"""Tells the blank in front of a checklist's item from a masked or inaudible word. Both are underscores."""

import re

from chartsift.nlp.matching.folding import TICKED_BOX
from chartsift.nlp.matching.sheet import NOTE_END

_AROUND = 600  # characters within which the other items of a checklist are sought
_MASK = "___"  # MIMIC-IV writes exactly this for each name, age and date
_TICKED = rf"(?<![^\W_])(?:_+[xX{TICKED_BOX}]_*|[xX{TICKED_BOX}]_+|(?<!_)_ [xX] _(?!_))(?!\w)"
_TICK = re.compile(rf"{_TICKED}|^ *[xX] +[A-Z]", re.MULTILINE)
_AFTER_TICKED_ITEM = re.compile(rf"{_TICKED}[^.\n]*\Z")
_OPENS_ITEM = re.compile(r"(?:[\n\r\t|]|  |[:?] ) *(?:(?:[-*]|\d\d?[.)]) +)?\Z")
# A few words (two, without a capital) and no stop, colon or figure, up to the next blank or the line's end.
_WORD = r"[A-Za-z/(),'-]++"
_WORDS = rf"(?=[A-Z]){_WORD}(?: {_WORD}){{0,5}}+|(?=[a-z]){_WORD}(?: {_WORD})?+"
_ITEM = rf"_{{2,}}+ *+(?:{_WORDS})(?= *[\n\r\t{NOTE_END}]|  | _)"
_PLAIN_ITEM = re.compile(_ITEM)
_ITEM_AFTER = re.compile(rf"\s+{_ITEM}")
_ITEM_BEFORE = re.compile(rf"(?:^|\s\s|[:?] |_ [A-Z][a-z ]+ ){_ITEM}\s+_\Z", re.MULTILINE)
_MASK_IN_PROSE = re.compile(r"(?:[a-z]|\b[DM]r?s?\.) ___(?:[.,]| [a-z])|___[ -](?:year|y/?o\b)")
_PROSE = re.compile(rf"_+ +(?:[a-z]|[^_\n{NOTE_END}]*\.(?!\d))")


def marks_an_item(plain: str, start: int, end: int) -> bool:
    """Whether the mark at these offsets stands in front of an item of a checklist.

    It takes other items to show that: one that is ticked, or a neighbour that is as bare as this one.
    Where the text around has masks, bare neighbours are a list whose dates were masked.
    """
    low = max(start - _AROUND, 0)
    low = max(low, plain.rfind(NOTE_END, low, start))
    high = plain.find(NOTE_END, end, end + _AROUND) + 1 or end + _AROUND
    opens = _OPENS_ITEM.search(plain, start - 12, start) is not None
    item = _PLAIN_ITEM.match(plain, start, high)
    if not (opens or item or _AFTER_TICKED_ITEM.search(plain, max(low, start - 80), start)):
        return False
    if _TICK.search(plain, low, high):
        # A sentence under a checklist may well start with a masked name.
        return not _PROSE.match(plain, start, high) or not _is_set_apart(plain, low, start, high)
    if not item or (plain[start:end] == _MASK and _MASK_IN_PROSE.search(plain, low, high)):
        return False
    if opens and (plain[start:end] != _MASK or _ITEM_AFTER.match(plain, item.end(), high)):
        return True
    return _ITEM_BEFORE.search(plain, max(low, start - 80), start + 1) is not None


def _is_set_apart(plain: str, low: int, start: int, high: int) -> bool:
    """Whether this is a whole sentence that starts in lower case, or its paragraph holds no tick."""
    line = plain[start:high].partition("\n")[0]
    if line.lstrip("_ ")[:1].islower() and "." in line:
        return True
    return not _TICK.search(plain[low:start].rpartition("\n\n")[2] + plain[start:high].partition("\n\n")[0])

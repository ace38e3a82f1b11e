"""Turns a medspaCy rule's literal or pattern into terms or, where terms cannot say the same, into regexes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice, pairwise, product
from typing import Any, NamedTuple

from chartsift.rules.medspacy_tokens import (
    EDGE,
    NotCarried,
    Slot,
    TokenLabels,
    as_term,
    matching_all,
    piece_norms,
    read_token,
    split_words,
    word_slot,
)
from chartsift.rules.pack_checks import regex_fault
from chartsift.rules.terms import MAX_GAP, MAX_LENGTH, REST_OF_WORD, Expander, TermError

Slots = tuple[Slot, ...]

_MOST_VARIANTS = 200  # of one pattern, for the words that spaCy splits
_MOST_TERMS = 40  # for the repeats of one pattern
_MOST_REGEXES = 40  # that one long pattern is cut into
_MOST_TAGS_IN_A_ROW = 3


class Phrases(NamedTuple):
    """What one rule matches."""

    terms: list[str]
    regex: list[str]
    whole: tuple[str, ...]  # all of it as regexes of any length, which go into patterns that build on it
    tags: frozenset[str] = frozenset()  # the concept tags that it builds on


def convert(
    literal: str,
    pattern: str | list[dict[str, Any]] | None,
    labels: TokenLabels,
    expander: Expander,
    changes: list[str],
) -> Phrases:
    """The phrases of one rule. `expander` knows the tags' lists; `changes` is told how the result differs."""
    if isinstance(pattern, str):
        return _of_regex(pattern)
    if pattern is None:
        return _of_literal(literal, expander)
    slots = tuple(slot for spec in pattern if (slot := read_token(spec, labels, changes)))
    if not any(slot.least for slot in slots):
        # spaCy finds whatever is not empty, so each token in turn is the first that must be there.
        ways = [(slot._replace(least=1), *slots[at + 1 :]) for at, slot in enumerate(slots)]
        if not ways or any(slot.is_open for slot in slots):
            raise NotCarried("its pattern needs no word")
        return _of_variants([own for way in ways for own in _variants(way)], expander)
    return _of_variants(_variants(slots), expander)


def _of_regex(pattern: str) -> Phrases:
    if fault := regex_fault(pattern):
        raise NotCarried(f"its regex {fault}")
    # medspaCy's match runs on to the end of its last token.
    rounded = rf"(?:{pattern.removeprefix('(?i)')})(?:\B\w+)?"
    regex = pattern if regex_fault(rounded) else rounded
    return Phrases([], [regex], (rf"\w*?(?:{regex})",))


def _of_literal(literal: str, expander: Expander) -> Phrases:
    text = " ".join(literal.lower().replace("’", "'").split())
    try:
        expander.expand(term := as_term(text))
    except TermError as error:
        raise NotCarried(f"its literal cannot be read: {error}") from None
    words = re.findall(r"\w+(?:'\w+)*|\S", text)
    pieces = [piece for word in words for piece in _pieces(word)]
    variants = _variants(tuple(word_slot([piece]) for piece in pieces))
    whole = tuple(map(_regex, variants))
    # A term takes any white space for a space, which would turn ": no" against "Wound:  no pus".
    if found := re.fullmatch(r"([^\w\s]) (\w[\w ]*)", text):
        return Phrases([], [rf"{re.escape(found[1])} ?{found[2]}\b"], whole)
    if text.endswith("-"):
        return _of_variants(variants, expander)
    # "cannot" is also "can not", but nobody writes "do n't".
    others = _of_variants(variants[pieces == words or "'" in text :], expander)
    return Phrases(list(dict.fromkeys([term, *others.terms])), others.regex, whole)


def _pieces(word: str) -> tuple[str, ...]:
    found = re.fullmatch(r"(\d+)(\D+)", word)
    return split_words().get(word) or (found.groups() if found and found[2] in _units() else (word,))


def _of_variants(variants: list[Slots], expander: Expander) -> Phrases:
    terms, regexes = [], []
    for slots in variants:
        if own := _terms(slots, expander):
            terms += own
        else:
            regexes += _short_regexes(slots)
    for regex in regexes:
        if fault := regex_fault(regex):
            raise NotCarried(f"as a regex, its pattern {fault}")
    tags = frozenset(tag for slots in variants for slot in slots for tag in slot.tags)
    return Phrases(terms, regexes, tuple(map(_regex, variants)), tags)


# The words that spaCy splits are whole words in a note, so each needs its own variant of the pattern.


def _variants(slots: Slots) -> list[Slots]:
    """The pattern, and then the pattern with slots joined wherever they match the pieces of one word."""
    return list(dict.fromkeys(islice(_joined(slots, is_start=True), _MOST_VARIANTS)))


def _joined(slots: Slots, is_start: bool) -> Iterator[Slots]:
    yield slots
    for (before, after), joined in _joins(slots, is_start).items():
        yield from ((*before, joined, *rest) for rest in _joined(after, is_start=False))


def _joins(slots: Slots, is_start: bool) -> dict[tuple[Slots, Slots], Slot]:
    """The whole words that can stand for a run of slots, by the slots that come before and after it."""
    words = defaultdict(list)
    accepted = list(map(_accepted, slots))
    named = {piece for slot, own in zip(slots, accepted, strict=True) if not slot.is_open for piece in own}
    for word in sorted({word for piece in named for word in _words_by_piece()[piece]}):
        pieces = split_words()[word]
        for first, skipped in product(range(len(slots)), range(len(pieces))):
            # A pattern may start within a word, as "not" does in "cannot".
            if skipped and (not is_start or any(slot.least for slot in slots[:first])):
                continue
            for used in _alignments(slots, accepted, pieces[skipped:], first):
                if all(slots[at].is_open for at in used) or _is_chance(slots, used, pieces, skipped):
                    continue
                is_cut = skipped + len(used) < len(pieces)
                before = () if skipped else (*slots[:first], *_rest_of(slots[first]))
                after = () if is_cut else (*_rest_of(slots[used[-1]]), *slots[used[-1] + 1 :])
                words[before, after].append(word)
    found = {place: word_slot(own) for place, own in words.items()}
    for at, (number, unit) in enumerate(pairwise(slots)):
        units = [word for word in unit.words if word in _units()]
        digits = [word for word in number.words if word.isdigit()]
        if units and digits:
            found[slots[:at], slots[at + 2 :]] = word_slot(map("".join, product(digits, units)))
        elif units and not number.is_open and matching_all(number.regex)("10"):
            joined = Slot((rf"(?=\d){number.regex}{word_slot(units).regex}",))
            found[slots[:at], slots[at + 2 :]] = joined
    return found


def _alignments(
    slots: Slots, accepted: list[frozenset[str]], pieces: tuple[str, ...], at: int
) -> Iterator[list[int]]:
    """Each way in which slots from this one on take the pieces in turn, until either run out."""
    if pieces[0] not in accepted[at]:
        return
    if len(pieces) == 1 or not any(slot.least for slot in slots[at + 1 :]):
        yield [at]
    for following in range(at + 1, len(slots)) if len(pieces) > 1 else ():
        yield from ([at, *rest] for rest in _alignments(slots, accepted, pieces[1:], following))
        if slots[following].least:
            break


def _is_chance(slots: Slots, used: list[int], pieces: tuple[str, ...], skipped: int) -> bool:
    """Whether a rule meets a piece only by chance: "CA" is not in "can't", nor "d/c" in "I'd"."""
    piece = pieces[skipped]
    if len(used) > 1:
        return False
    is_stump = not skipped and piece_norms()[piece] != piece
    return len(piece) == 1 or piece.isdigit() or is_stump or (slots[used[0]].tags != () and len(slots) == 1)


def _rest_of(slot: Slot) -> Slots:
    """What is left of a repeated slot when one repeat has gone into a joined word."""
    return (slot._replace(least=max(slot.least - 1, 0), most=slot.most - 1),) if slot.most > 1 else ()


@lru_cache(maxsize=1024)
def _accepted(slot: Slot) -> frozenset[str]:
    if slot.words:
        return frozenset(word for word in slot.words if word in piece_norms())
    matches = matching_all(slot.regex)
    return frozenset(piece for piece in piece_norms() if matches(piece) or (slot.is_open and "'" in piece))


@cache
def _words_by_piece() -> dict[str, list[str]]:
    words = defaultdict(list)
    for word, pieces in split_words().items():
        for piece in pieces:
            words[piece].append(word)
    return words


@cache
def _units() -> frozenset[str]:
    """The units that spaCy splits from a number, as in "10mg"."""
    from spacy.lang.char_classes import LIST_UNITS

    return frozenset(unit.lower() for unit in LIST_UNITS if unit.isalpha())


def _terms(slots: Slots, expander: Expander) -> list[str]:
    """The terms for these slots, or none if terms cannot say it. They are far quicker than a regex."""
    repeated = sum(slot.most > 1 for slot in slots)
    ways = []
    for at, slot in enumerate(slots):
        starts_open = any("*" in term[:1] for term in _listed(slot, expander))
        # A hyphen after a word is no token of ours, so it can be passed over but not asked for.
        needs_hyphen = "-" in slot.words and at and not any(later.least for later in slots[at + 1 :])
        is_endless = slot.most > _MOST_TAGS_IN_A_ROW and not slot.tags
        if not slot.terms or is_endless or needs_hyphen or (starts_open and (at or slot.most > 1)):
            return []
        choices = [*slot.terms, *[""] * bool(at and "-" in slot.words)]
        one = choices[0] if len(choices) == 1 else f"({'|'.join(choices)})"
        most = min(slot.most, max(slot.least, _MOST_TAGS_IN_A_ROW - (repeated > 1)))
        if (slot.least, most) == (0, 1) and slot.words:
            ways.append([f"({'|'.join(dict.fromkeys([*choices, '']))})"])
        else:
            ways.append([" ".join([one] * count) for count in range(slot.least, most + 1)])
    terms = [" ".join(filter(None, way)) for way in islice(product(*ways), _MOST_TERMS + 1)]
    if len(slots) == 1 and slots[0].most == 1:
        terms = list(slots[0].terms)
    elif len(terms) > _MOST_TERMS:
        return []
    try:
        expander.expand_all(terms)
    except TermError:
        return []
    return terms


def _listed(slot: Slot, expander: Expander) -> list[str]:
    """The slot's terms, with each list giving way to its phrases."""
    if not slot.tags or not slot.terms:
        return list(slot.terms)
    found = expander.expand_all(slot.terms)
    return [phrase.replace(REST_OF_WORD, "*") for term in found for phrase in term.parts[0]]


def _regex(slots: Slots) -> str:
    """The regex for these slots, which has yet to be put between edges of words."""
    pieces = []
    for slot, following in zip(slots, [*slots[1:], None], strict=True):
        is_once = (slot.least, slot.most) == (1, 1)
        if is_once and following is None:
            joint = ""
        elif following and following.least and _are_words(slot) and _are_words(following):
            joint = r"\s+"
        elif slot.words and not any(word[-1].isalnum() for word in slot.words):
            joint = r"\s*"
        else:
            joint = rf"{EDGE}\s*+"
        # A long run of any tokens keeps to its line, as a match that leaves its sentence is lost.
        piece = r"(?<!\n)" * (slot.is_open and slot.most == MAX_GAP) + slot.regex + joint
        counts = "?" if (slot.least, slot.most) == (0, 1) else f"{{{slot.least},{slot.most}}}"
        pieces.append(piece if is_once else f"(?{':' if slot.most == 1 else '>'}{piece}){counts}")
    return "".join(pieces)


def _are_words(slot: Slot) -> bool:
    return bool(slot.words) and all(word.isalnum() for word in slot.words)


def _short_regexes(slots: Slots) -> list[str]:
    """One regex or, if that would be too long, several that share out the choices of the largest slots."""
    waiting, regexes = [slots], []
    while waiting:
        own = waiting.pop()
        largest = max(range(len(own)), key=lambda at: len(own[at].regex) * (len(own[at].regexes) > 1))
        choices = own[largest].regexes
        if len(regex := EDGE + _regex(own) + EDGE) <= MAX_LENGTH or len(choices) == 1:
            regexes.append(regex)
            continue
        for half in (choices[len(choices) // 2 :], choices[: len(choices) // 2]):
            waiting.append((*own[:largest], own[largest]._replace(regexes=half), *own[largest + 1 :]))
        if len(waiting) + len(regexes) > _MOST_REGEXES:
            raise NotCarried("its tokens have too many choices for a regex; use a mention rule")
    return regexes

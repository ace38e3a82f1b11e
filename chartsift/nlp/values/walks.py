"""Decides which of a passage's numbers belong to which of its names.

From each name, a walk goes forward over words that may lead to a number ("was still high at"). A word that
the pack does not know ends it, unless it stands in an aside ("on the morning of surgery"). After the first
number, the walk goes on through a series ("from 11 to 19"). Numbers before their name, and lists of names,
are tried first. Every walk has a greatest length, so the work is linear in the length of a note.
"""

from collections.abc import Iterator

from chartsift.nlp.values.name_lists import take_from_list
from chartsift.nlp.values.passage import HARMLESS, Passage
from chartsift.nlp.values.pieces import BOUNDS, SEPARATORS, Name

_REACH = 24  # pieces from a name to its number, or from one number to the next


def pair(passage: Passage) -> None:
    """Fill in the `values` of each name in the passage."""
    places = passage.named_places()
    for at in places:
        if not (piece := passage.pieces[at]).quantity:
            waiting = [name for name in piece.names if not _take_before(passage, at, name)]
            if waiting and not take_from_list(passage, at):
                for name in waiting:
                    _take_after(passage, at, name)
    for at in places:
        if not (piece := passage.pieces[at]).quantity:
            continue
        is_named = passage.has_role(at - 1, "other_names") or (
            passage.has_role(at - 2, "other_names") and passage.has_role(at - 1, "links")
        )
        is_free = not (piece.is_taken or is_named or passage.is_label(at))
        for name in piece.names:
            if is_free or name.start < piece.start:  # a regex that names its number is believed
                passage.take(name, at, at)


def _take_before(passage: Passage, at: int, name: Name) -> bool:
    """Takes the number of "84% neutrophils", "15.7 for WBC" or "a 3 cm liver mass"."""
    before, is_size = at - 1, passage.reader.measures[name.measure].is_size
    if is_size:
        while before > at - 7 and (
            passage.is_unknown(before) or passage.has_role(before, "fillers", "comma")
        ):
            before -= 1
        before -= passage.written(before) == "in"  # "3 cm in diameter"
        if passage.has_role(at - 1, "comma") or any(
            passage.has_role(own, "distances") for own in range(before, at)
        ):
            return False
    elif passage.written(before) in ("of", "for"):
        before -= 1
    if not (quantity := passage.pieces[before].quantity):
        return False
    is_shared = any(other.values for other in passage.pieces[at].names)
    if (passage.pieces[before].is_taken and not is_shared) or passage.is_label(before):
        return False
    has_unit = passage.reader.has_unit_of(name.measure, quantity)
    if not (values := passage.values(name, before, own_unit_only=not has_unit)):
        return False
    if not is_size:
        # In "weight 80 pulse 70" and "EF 60% sats 95%", each number follows its name.
        is_claimed = passage.is_unknown(before - 1) or passage.has_role(before - 1, "other_names", "name")
        following, _ = next(_walk(passage, at, name), (None, None))
        goes_on = (following in (at + 1, at + 2) and passage.has_role(at + 1, "comma")) or (
            following == at + 1
            and passage.has_role(at + 2, "name")
            and not passage.has_role(at + 3, "quantity", "links")
        )
        if following is not None and not goes_on and (is_claimed or not has_unit or following <= at + 2):
            return False
        if not has_unit and (
            passage.is_unknown(at + 1)
            or passage.has_role(before - 1, "asides")
            or sum(bool(passage.pieces[own].names) for own in range(at - 20, at + 20)) < 2  # in no row
        ):
            return False
    passage.take(name, at, before, values)
    return True


def _take_after(passage: Passage, at: int, name: Name) -> None:
    taken = list(_walk(passage, at, name))
    for position, (place, values) in enumerate(taken):
        # In "from 90 to 150 umol/L" the unit is written once, at the end.
        quantity = passage.pieces[place].quantity
        if quantity and not quantity.unit:
            for other, _ in taken[position + 1 : position + 4]:
                if (stated := passage.pieces[other].quantity) and stated.unit:
                    passage.pieces[place].quantity = quantity._replace(
                        unit=stated.unit, power=quantity.power or stated.power
                    )
                    if in_that_unit := passage.values(name, place):
                        values = in_that_unit
                    else:
                        passage.pieces[place].quantity = quantity
                    break
        passage.take(name, at, place, values)


def _walk(passage: Passage, at: int, name: Name) -> Iterator[tuple[int, list[float]]]:
    """The place and the values of the number that follows a name, and of each later one of its series."""
    last, previous = at, None
    while found := _next_number(passage, last, name, is_first=last == at):
        place, values = found
        quantity = passage.pieces[place].quantity
        if previous and quantity:
            earlier, written = previous
            ratio = abs(values[0] / quantity.numbers[0]) if quantity.numbers[0] else 1
            is_restated = passage.has_role(place - 1, "open") or passage.written(place - 1) in (
                "/",
                "or",
                "=",
            )
            if (
                is_restated
                and abs(values[0] - earlier) <= 0.03 * abs(earlier)
                and written != quantity.numbers[0]
            ):
                passage.pieces[place].is_taken, last = True, place  # "38.5 C (101.3 F)"
                continue
            if is_restated and len(quantity.numbers) > 1:  # "9.1 (12-16)"
                last = place
                continue
            earlier_ratio = abs(earlier / written) if written else ratio
            is_pair = bool(quantity.after_slash)
            if not quantity.unit and not is_pair and not 0.5 < ratio / (earlier_ratio or 1) < 2:
                return  # only plausible in another unit than the last
        yield found
        last, previous = place, (values[0], quantity.numbers[0]) if quantity else previous


def _next_number(passage: Passage, start: int, name: Name, is_first: bool) -> tuple[int, list[float]] | None:
    in_aside = is_linked = is_parted = in_series = False
    unknown = brackets = 0
    for at in range(start + 1, start + _REACH):
        piece = passage.pieces[at]
        roles = piece.roles
        if piece.quantity and not passage.is_label(at):
            if passage.reader.measures[name.measure].is_size and _opens_another(passage, at):
                return None
            has_unit = passage.reader.has_unit_of(name.measure, piece.quantity)
            if not piece.quantity.is_time or has_unit:
                values = passage.values(name, at)
                if values and _fits(passage, at, has_unit, is_first, in_aside, in_series, is_parted):
                    return at, values
                is_date = not piece.quantity.unit and (
                    piece.quantity.after_slash or piece.quantity.numbers[0] > 1900
                )
                if not (in_aside or brackets or is_date):
                    return None
        elif piece.names:
            # Of two names for one thing, as in "white cell (WBC) count", the later takes the number.
            return None
        elif "stop" in roles or ("other_names" in roles and not (in_aside and not _leads_on(passage, at))):
            return None
        elif "open" in roles:
            brackets += 1
        elif "close" in roles:
            if not brackets and not is_first:
                return None
            brackets, in_aside = max(brackets - 1, 0), False
        elif piece.word == "with" and ((in_aside and not is_first) or passage.written(at - 1) == ":"):
            in_aside = True
        elif not roles.isdisjoint(SEPARATORS):
            is_other_subject = piece.word in ("and", "or", "but", "while", "whereas")
            if is_first and is_other_subject and not (is_linked or in_aside):
                return None
            is_parted, in_aside = is_parted or at > start + 1 or not is_first, False
        elif "asides" in roles and not (roles & BOUNDS and passage.has_role(at + 1, "quantity")):
            in_aside = True
        elif "links" in roles or "series" in roles:
            is_linked, in_series = True, in_series or "series" in roles
            word = piece.word
            if word in ("at", "from") and not passage.has_role(at + 1, "quantity"):
                in_aside = True
            elif word not in ("of", "to") or (passage.has_role(at + 1, "quantity") and word == "to"):
                in_aside = False
        elif roles.isdisjoint(HARMLESS) and not piece.quantity and not in_aside:
            unknown += 1
            is_synonym = brackets and passage.has_role(at + 1, "close", "comma", "links") and is_first
            is_adjective = (
                is_linked
                and not is_parted
                and unknown <= 2
                and is_first
                and (
                    passage.written(at + 1) in ("at", "to", "from", "(")
                    or (passage.has_role(at + 1, "links") and passage.written(at + 1) != "of")
                )
            )
            if not (is_synonym or is_adjective or "labels" in roles):
                return None
    return None


def _opens_another(passage: Passage, at: int) -> bool:
    """Whether a size is that of a further thing, as in "an abscess in the pelvis and a 5 cm laceration"."""
    before, after = at - 1, at + 1
    while passage.has_role(before, "fillers", *BOUNDS):
        before -= 1
    if not passage.has_role(before, "conjunctions"):
        return False
    while passage.has_role(after, "fillers") and passage.written(after) != ".":
        after += 1
    has_article = any(passage.written(own) in ("a", "an") for own in range(before, at))
    return passage.has_role(after, "name") or (has_article and passage.is_unknown(after))


def _leads_on(passage: Passage, at: int) -> bool:
    return passage.has_role(at + 1, "quantity", "links")


def _fits(
    passage: Passage,
    at: int,
    has_unit: bool,
    is_first: bool,
    in_aside: bool,
    in_series: bool,
    is_parted: bool,
) -> bool:
    """Whether the number that a walk has come to is the name's."""
    piece = passage.pieces[at]
    if piece.quantity is None:
        return False
    is_pair = bool(piece.quantity.after_slash)
    if passage.has_role(at + 1, "name") and (is_parted or not is_first) and not _leads_on(passage, at + 1):
        return False  # it stands before its own name
    if has_unit or is_pair:
        is_share = piece.quantity.unit == "%" and (is_parted or in_aside or not is_first)
        names_other = passage.is_unknown(at + 1) or (
            passage.written(at + 1) == "of" and passage.is_unknown(at + 2)
        )
        if is_share and (
            names_other or (passage.has_role(at + 1, "other_names") and not _leads_on(passage, at + 1))
        ):
            return False  # "on 40% oxygen", "and 10% lymphocytes"
        if not is_first and passage.has_role(at - 1, "open") and passage.has_role(at + 1, "close"):
            return True
        return not (in_aside and passage.written(at - 1) in ("on", "with", "by", "for"))
    if in_aside and (
        passage.has_role(at - 1, "asides") or (passage.written(at - 1) == "of" and not is_first)
    ):
        return False
    if in_aside and not passage.has_role(at + 1, *SEPARATORS, "close", "asides", "name", "fillers"):
        return False
    if passage.written(at - 1) == "at" and passage.text[piece.start] == "0" and piece.end - piece.start == 4:
        return False  # a time of day
    if is_first:
        return not (is_parted and passage.is_unknown(at + 1))
    if passage.is_unknown(at + 1) or passage.has_role(at + 1, "other_names", "labels"):
        return False
    return in_series or passage.written(at - 1) in ("and", ",")

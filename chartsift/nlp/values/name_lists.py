"""Ties a list of names to a list of numbers by position, as in "sodium and potassium were 131 and 5.1"."""

from chartsift.nlp.values.passage import Passage
from chartsift.nlp.values.pieces import BOUNDS, SEPARATORS

_LIST_REACH = 60  # pieces from the first name to the first number


def take_from_list(passage: Passage, at: int) -> bool:
    """Pairs "sodium and potassium were 131 and 5.1", "BUN/Cr 20/1.2" and "H&H 9 and 27" by position."""
    names = passage.pieces[at].names
    is_double = len(names) > 1 and not any(
        passage.reader.measures[name.measure].after_slash for name in names
    )
    later, brackets, place, has_verb = 0, 0, at + 1, False
    while place < at + _LIST_REACH and "stop" not in (piece := passage.pieces[place]).roles:
        brackets += ("open" in piece.roles) - ("close" in piece.roles)
        if "quantity" in piece.roles and not passage.is_label(place):
            break
        if brackets <= 0 and not piece.roles.isdisjoint(SEPARATORS):
            if has_verb or piece.word in ("with", "but"):
                return False
            later += not passage.has_role(place + 1, "conjunctions", "quantity", "links", "in_order")
        has_verb |= piece.word in ("was", "were", "is", "are", "has", "had", "remained", ":")
        place += 1
    before = at - 1
    while passage.has_role(before, "fillers", "open") or passage.has_role(before + 1, "open"):
        before -= 1
    follows_name = passage.has_role(before, "comma", "conjunctions") and not passage.has_role(
        before - 1, "quantity"
    )
    if not (later or is_double or follows_name):
        return False
    items, end = _list_items(passage, place)
    says_so = any(passage.has_role(own, "in_order") for own in (*range(end, end + 4), *range(at, place)))
    is_last = follows_name and (says_so or passage.has_role(before - 1, "name", "other_names"))
    if not (later or is_double or is_last) or not items:
        return False
    quantity = passage.pieces[items[0][0]].quantity
    is_slashed = any(passage.reader.measures[name.measure].after_slash for name in names)
    if len(items) == 1 and quantity and quantity.after_slash and later + len(names) <= 2 and not is_slashed:
        beside_name = passage.has_role(at + 2, "name") if later else passage.has_role(before - 1, "name")
        if not (is_double or beside_name or says_so or "/" in map(passage.written, (at - 1, at + 1))):
            return False
        for position, name in enumerate(names, 2 - later - len(names)):
            half = quantity._replace(numbers=quantity.after_slash) if position else quantity
            passage.take(name, at, place, passage.reader.values(name.measure, half))
        return True
    needed = later + (len(names) if is_double else 1)
    if len(items) < max(needed, 2) or (later and not says_so and len(items) > needed + 2):
        return False
    if is_double:
        items = items[:needed]
        fits = [
            all(passage.values(name, item[0], True) for name, item in zip(names, order, strict=False))
            for order in (items, items[::-1])
        ]
        if fits == [False, True]:  # "H&H 41 and 14"
            items.reverse()
    for position, name in enumerate(names):
        item = items[len(items) - needed + (position if is_double else 0)]
        stated = (
            passage.pieces[item[-1]].quantity if len(item) > 1 else passage.pieces[items[-1][-1]].quantity
        )
        for own in item:
            written, values = passage.pieces[own].quantity, None
            if written and stated and not written.unit:
                shared = written._replace(unit=stated.unit, power=written.power or stated.power)
                values = passage.reader.values(name.measure, shared) if not written.after_slash else None
            passage.take(name, at, own, values or None)
    return True


def _list_items(passage: Passage, at: int) -> tuple[list[list[int]], int]:
    """The places of the numbers in each item of a list of numbers, and the place after it."""
    items: list[list[int]] = []
    while passage.has_role(at, "quantity") or (passage.pieces[at].quantity and items):
        items.append([at])
        at += 1
        if passage.written(at) == "to" and passage.has_role(at + 1, "quantity"):
            items[-1].append(at + 1)
            at += 2
        if passage.has_role(at, "open"):
            at = next((own + 1 for own in range(at, at + 10) if passage.has_role(own, "close")), at)
        following = at
        while passage.has_role(following, "comma", "conjunctions", *BOUNDS):
            following += 1
        if following == at or not passage.pieces[following].quantity or len(items) > _LIST_REACH:
            break
        at = following
    return items, at

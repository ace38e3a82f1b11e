"""Decides which of a passage's numbers belong to which of its names.

From each name, a walk goes forward over words that may lead to a number ("was still high at"). A word that
the pack does not know ends it, unless it stands in an aside ("on the morning of surgery"). After the first
number, the walk goes on through a series ("from 11 to 19"). Numbers before their name, and lists of names,
are tried first. Every walk has a greatest length, so the work is linear in the length of a note.
"""

from collections.abc import Iterator

from chartsift.nlp.values.pieces import Name, Piece, PieceCutter
from chartsift.nlp.values.quantities import Quantity, QuantityReader
from chartsift.rules.schema import PLAIN_NUMBER

_REACH = 24  # pieces from a name to its number, or from one number to the next
_LIST_REACH = 60
_BOUNDS = {"upper_bounds", "lower_bounds"}
_SEPARATORS = {"comma", "conjunctions", "stop"}
_HARMLESS = {"fillers", "links", "series", "open", "close", "date", *_BOUNDS}
_GRAMMAR = {*_HARMLESS, *_SEPARATORS, "asides", "in_order", "references", "weak_references", "labels"}
_EDGE = Piece(0, 0, frozenset({"stop"}))


class Passage:
    """One sentence. `pair` fills in the `values` of its names."""

    def __init__(self, text: str, names: list[Name], cutter: PieceCutter, reader: QuantityReader) -> None:
        self._text, self._cutter, self._reader = text, cutter, reader
        self._pieces = self._without_references(cutter.cut(text, names))
        self._sharing = {id(name) for piece in self._pieces if len(piece.names) > 1 for name in piece.names}

    def pair(self) -> None:
        context: set[str] = set()  # the roles that bear on all later numbers of the clause
        contexts = []
        for at, piece in enumerate(self._pieces):
            roles = piece.roles
            if piece.names and not piece.quantity:
                roles = frozenset(self._cutter.roles_in(self._text[piece.start : piece.end]) & {"blood"})
            if "stop" in roles:
                context &= {"other_specimens"}
            elif "blood" in roles and not self._is(at - 1, "other_specimens"):
                context.discard("other_specimens")
            if "asides" in roles:  # "for" makes a threshold only of the name that follows it
                roles -= {"thresholds"}
            context |= roles & {"instructions", "thresholds", "not_patient", "other_specimens"}
            contexts.append(frozenset(context))
        self._contexts = contexts
        for at, piece in enumerate(self._pieces):
            if piece.names and not piece.quantity:
                waiting = [name for name in piece.names if not self._take_before(at, name)]
                if waiting and not self._take_from_list(at):
                    for name in waiting:
                        self._take_after(at, name)
        for at, piece in enumerate(self._pieces):
            is_named = self._is(at - 1, "other_names") or (
                self._is(at - 2, "other_names") and self._is(at - 1, "links")
            )
            is_free = not (piece.is_taken or is_named or self._is_label(at))
            for name in piece.names if piece.quantity else ():
                if is_free or name.start < piece.start:  # a regex that names its number is believed
                    self._take(name, at, at)

    def _at(self, at: int) -> Piece:
        return self._pieces[at] if 0 <= at < len(self._pieces) else _EDGE

    def _is(self, at: int, *roles: str) -> bool:
        return not self._at(at).roles.isdisjoint(roles)

    def _written(self, at: int) -> str:
        return self._text[self._at(at).start : self._at(at).end].lower()

    def _is_unknown(self, at: int) -> bool:
        return self._at(at).roles.isdisjoint(_GRAMMAR) and not self._is(at, "quantity", "name")

    def _is_label(self, at: int) -> bool:
        """Whether the number is a day, a difference or the like, by the word before it."""
        before = at - 1
        while self._written(before) in ("about", "approximately", "~", "+"):
            before -= 1
        if self._written(before) == "and" and self._written(before - 2).endswith("s"):  # "days 1 and 2"
            before -= 2 * self._is(before - 1, "quantity")
        return self._is(before, "labels")

    def _without_references(self, pieces: list[Piece]) -> list[Piece]:
        """Leaves out reference ranges, each with the words that announce it."""
        self._pieces, kept, at = pieces, [], 0
        while at < len(pieces):
            announced = self._is(at, "references")
            ranges = self._is(at, "weak_references") or (
                self._written(at) == "rr" and self._is(at - 1, "open")
            )
            opens_bracket = self._is(at - 1, "open")
            end = at + 1
            while (
                (announced or ranges)
                and end < at + 8
                and not self._is(end, "quantity", "stop", "close", "name")
            ):
                end += 1
            quantity = self._at(end).quantity
            if quantity and (announced or ranges):
                is_range = (
                    len(quantity.numbers) > 1 or self._is(end - 1, *_BOUNDS) or self._written(end + 1) == "to"
                )
                says_was = any(self._written(own) in ("at", "with") for own in range(at, end))
                is_near = end <= at + 3 and (self._is(at - 1, *_SEPARATORS, "open", "quantity"))
                is_own = says_was or (not is_range and bool(pieces[at].names or not is_near))
                if not is_own and (announced or (is_near and (is_range or opens_bracket))):
                    at = end + (3 if self._written(end + 1) == "to" and self._is(end + 2, "quantity") else 1)
                    continue
            kept.append(pieces[at])
            at += 1
        return kept

    def _values(self, name: Name, at: int, own_unit_only: bool = False) -> list[float]:
        quantity, measure = self._at(at).quantity, self._reader.measures[name.measure]
        if not quantity or (quantity.is_time and not self._reader.has_unit_of(name.measure, quantity)):
            return []
        if measure.is_size and self._is(at + 1, "distances"):
            return []
        if measure.after_slash:
            if quantity.after_slash:
                quantity = quantity._replace(numbers=quantity.after_slash)
            elif self._shares_term(name):  # "BP 120" is the systolic pressure alone
                return []
        elif quantity.after_slash and not self._takes_slash(name, at, quantity):
            return []
        if len(quantity.numbers) > 1 and quantity.numbers[0] > 3 * quantity.numbers[1]:
            quantity = quantity._replace(numbers=quantity.numbers[:1])  # a dash that is only punctuation
        return self._reader.values(name.measure, quantity, own_unit_only)

    def _shares_term(self, name: Name) -> bool:
        return id(name) in self._sharing

    def _takes_slash(self, name: Name, at: int, quantity: Quantity) -> bool:
        """Whether "120/80" or "7/10" holds this measure first, and is no date."""
        is_date = quantity.numbers[0] <= 12 and not quantity.numbers[0] % 1 and not quantity.unit
        is_score = name.measure == PLAIN_NUMBER or not self._reader.measures[name.measure].unit
        return not is_date or (is_score and not self._is(at - 1, "asides"))

    def _take(self, name: Name, name_at: int, at: int, values: list[float] | None = None) -> None:
        """Gives the name this number, unless it is a threshold or was measured in something else."""
        piece, context = self._pieces[at], self._contexts[max(at, name_at)]
        piece.is_taken = True
        before = at - 1 - (self._written(at - 1) in ("of", "to"))
        bound = min(self._at(before).roles & _BOUNDS, default="")
        if self._written(at + 1) == "or" and self._written(at + 2) in ("above", "higher", "more", "greater"):
            bound = "lower_bounds"
        is_asked = "thresholds" in context or any(
            self._is(name_at - back, "thresholds") for back in (1, 2, 3)
        )
        if context & {"instructions", "not_patient"} or (bound and is_asked):
            return
        last = max(at, name_at)
        in_other = self._written(last + 1) == "in" and self._is(last + 2, "other_specimens")
        if name.in_blood and ("other_specimens" in self._contexts[name_at] or in_other):
            return
        lowest, highest = self._reader.measures[name.measure].normal or (-1e300, 1e300)
        for value in self._values(name, at) if values is None else values:
            # "Below 39" says nothing of a fever, while "CRP < 5" and "above 39" are as good as their number.
            is_vague = value > highest if bound == "upper_bounds" else bool(bound) and value < lowest
            if piece.quantity and not is_vague:
                name.values.append((value, piece.quantity, bound))

    def _take_before(self, at: int, name: Name) -> bool:
        """Takes the number of "84% neutrophils", "15.7 for WBC" or "a 3 cm liver mass"."""
        before, is_size = at - 1, self._reader.measures[name.measure].is_size
        if is_size:
            while before > at - 7 and (self._is_unknown(before) or self._is(before, "fillers", "comma")):
                before -= 1
            before -= self._written(before) == "in"  # "3 cm in diameter"
            if self._is(at - 1, "comma") or any(self._is(own, "distances") for own in range(before, at)):
                return False
        elif self._written(before) in ("of", "for"):
            before -= 1
        quantity = self._at(before).quantity
        is_shared = any(other.values for other in self._pieces[at].names)
        if not quantity or (self._at(before).is_taken and not is_shared) or self._is_label(before):
            return False
        has_unit = self._reader.has_unit_of(name.measure, quantity)
        if not (values := self._values(name, before, own_unit_only=not has_unit)):
            return False
        if not is_size:
            # In "weight 80 pulse 70" and "EF 60% sats 95%", each number follows its name.
            is_claimed = self._is_unknown(before - 1) or self._is(before - 1, "other_names", "name")
            following = next(self._walk(at, name), None)
            goes_on = (following in (at + 1, at + 2) and self._is(at + 1, "comma")) or (
                following == at + 1 and self._is(at + 2, "name") and not self._is(at + 3, "quantity", "links")
            )
            if following is not None and not goes_on and (is_claimed or not has_unit or following <= at + 2):
                return False
            is_among_results = sum(bool(piece.names) for piece in self._pieces[max(at - 20, 0) : at + 20]) > 1
            if not has_unit and (
                not is_among_results or self._is_unknown(at + 1) or self._is(before - 1, "asides")
            ):
                return False
        self._take(name, at, before, values)
        return True

    def _take_after(self, at: int, name: Name) -> None:
        taken: list[int] = []
        for place in self._walk(at, name):
            taken.append(place)
        for position, place in enumerate(taken):
            # In "from 90 to 150 umol/L" the unit is written once, at the end.
            quantity = self._pieces[place].quantity
            later = (self._pieces[other].quantity for other in taken[position + 1 : position + 4])
            if quantity and not quantity.unit and (stated := next((q for q in later if q and q.unit), None)):
                self._pieces[place].quantity = quantity._replace(
                    unit=stated.unit, power=quantity.power or stated.power
                )
                if not self._values(name, place):
                    self._pieces[place].quantity = quantity
            self._take(name, at, place)

    def _walk(self, at: int, name: Name) -> Iterator[int]:
        """The places of the number that follows a name, and of the rest of its series."""
        last, previous = at, None
        while (place := self._next_number(last, name, is_first=last == at)) is not None:
            quantity, values = self._pieces[place].quantity, self._values(name, place)
            if previous and quantity and values:
                earlier, written = previous
                ratio = abs(values[0] / quantity.numbers[0]) if quantity.numbers[0] else 1
                is_restated = self._is(place - 1, "open") or self._written(place - 1) in ("/", "or", "=")
                if (
                    is_restated
                    and abs(values[0] - earlier) <= 0.03 * abs(earlier)
                    and written != quantity.numbers[0]
                ):
                    self._pieces[place].is_taken, last = True, place  # "38.5 C (101.3 F)"
                    continue
                if is_restated and len(quantity.numbers) > 1:  # "9.1 (12-16)"
                    last = place
                    continue
                earlier_ratio = abs(earlier / written) if written else ratio
                is_pair = bool(quantity.after_slash)
                if not quantity.unit and not is_pair and not 0.5 < ratio / (earlier_ratio or 1) < 2:
                    return  # only plausible in another unit than the last
            yield place
            last, previous = place, (values[0], quantity.numbers[0]) if quantity and values else previous

    def _next_number(self, start: int, name: Name, is_first: bool) -> int | None:
        in_aside = is_linked = is_parted = in_series = False
        unknown = brackets = 0
        for at in range(start + 1, min(start + _REACH, len(self._pieces))):
            piece, roles = self._pieces[at], self._pieces[at].roles
            if piece.quantity and not self._is_label(at):
                has_unit = self._reader.has_unit_of(name.measure, piece.quantity)
                if not piece.quantity.is_time or has_unit:
                    if self._fits(at, name, has_unit, is_first, in_aside, in_series, is_parted):
                        return at
                    is_date = not piece.quantity.unit and (
                        piece.quantity.after_slash or piece.quantity.numbers[0] > 1900
                    )
                    if not (in_aside or brackets or is_date):
                        return None
            elif piece.names:
                # Of two names for one thing, as in "white cell (WBC) count", the later takes the number.
                return None
            elif "stop" in roles or ("other_names" in roles and not (in_aside and not self._leads_on(at))):
                return None
            elif "open" in roles:
                brackets += 1
            elif "close" in roles:
                if not brackets and not is_first:
                    return None
                brackets, in_aside = max(brackets - 1, 0), False
            elif self._written(at) == "with" and (
                (in_aside and not is_first) or self._written(at - 1) == ":"
            ):
                in_aside = True
            elif not roles.isdisjoint(_SEPARATORS):
                is_other_subject = self._written(at) in ("and", "or", "but", "while", "whereas")
                if is_first and is_other_subject and not (is_linked or in_aside):
                    return None
                is_parted, in_aside = is_parted or at > start + 1 or not is_first, False
            elif "asides" in roles and not (roles & _BOUNDS and self._is(at + 1, "quantity")):
                in_aside = True
            elif "links" in roles or "series" in roles:
                is_linked, in_series = True, in_series or "series" in roles
                word = self._written(at)
                if word in ("at", "from") and not self._is(at + 1, "quantity"):
                    in_aside = True
                elif word not in ("of", "to") or (self._is(at + 1, "quantity") and word == "to"):
                    in_aside = False
            elif roles.isdisjoint(_HARMLESS) and not piece.quantity and not in_aside:
                unknown += 1
                is_synonym = brackets and self._is(at + 1, "close", "comma", "links") and is_first
                is_adjective = (
                    is_linked
                    and not is_parted
                    and unknown <= 2
                    and is_first
                    and (
                        self._written(at + 1) in ("at", "to", "from", "(")
                        or (self._is(at + 1, "links") and self._written(at + 1) != "of")
                    )
                )
                if not (is_synonym or is_adjective or "labels" in roles):
                    return None
        return None

    def _leads_on(self, at: int) -> bool:
        return self._is(at + 1, "quantity", "links")

    def _fits(
        self,
        at: int,
        name: Name,
        has_unit: bool,
        is_first: bool,
        in_aside: bool,
        in_series: bool,
        is_parted: bool,
    ) -> bool:
        """Whether the number that a walk has come to is the name's."""
        piece = self._pieces[at]
        values = self._values(name, at)
        if not values and self._reader.measures[name.measure].after_slash:
            return False
        if not values or piece.quantity is None:
            return False
        is_pair = bool(piece.quantity.after_slash)
        if self._is(at + 1, "name") and (is_parted or not is_first) and not self._leads_on(at + 1):
            return False  # it stands before its own name
        if has_unit or is_pair:
            is_share = piece.quantity.unit == "%" and (is_parted or in_aside or not is_first)
            names_other = self._is_unknown(at + 1) or (
                self._written(at + 1) == "of" and self._is_unknown(at + 2)
            )
            if is_share and (names_other or (self._is(at + 1, "other_names") and not self._leads_on(at + 1))):
                return False  # "on 40% oxygen", "and 10% lymphocytes"
            if not is_first and self._is(at - 1, "open") and self._is(at + 1, "close"):
                return True
            return not (in_aside and self._written(at - 1) in ("on", "with", "by", "for"))
        if in_aside and (self._is(at - 1, "asides") or (self._written(at - 1) == "of" and not is_first)):
            return False
        if in_aside and not self._is(at + 1, *_SEPARATORS, "close", "asides", "name", "fillers"):
            return False
        if self._written(at - 1) == "at" and self._text[piece.start] == "0" and piece.end - piece.start == 4:
            return False  # a time of day
        if is_first:
            return not (is_parted and self._is_unknown(at + 1))
        if self._is_unknown(at + 1) or self._is(at + 1, "other_names", "labels"):
            return False
        return in_series or self._written(at - 1) in ("and", ",")

    def _take_from_list(self, at: int) -> bool:
        """Pairs "sodium and potassium were 131 and 5.1", "BUN/Cr 20/1.2" and "H&H 9 and 27" by position."""
        names = self._pieces[at].names
        is_double = len(names) > 1 and not any(
            self._reader.measures[name.measure].after_slash for name in names
        )
        later, brackets, place, has_verb = 0, 0, at + 1, False
        while place < min(at + _LIST_REACH, len(self._pieces)) and not self._is(place, "stop"):
            brackets += self._is(place, "open") - self._is(place, "close")
            if self._is(place, "quantity") and not self._is_label(place):
                break
            if brackets <= 0 and self._is(place, "comma", "conjunctions"):
                if has_verb or self._written(place) in ("with", "but"):
                    return False
                later += not self._is(place + 1, "conjunctions", "quantity", "links", "in_order")
            has_verb |= self._written(place) in ("was", "were", "is", "are", "has", "had", "remained", ":")
            place += 1
        items, end = self._list_items(place)
        says_so = any(self._is(own, "in_order") for own in (*range(end, end + 4), *range(at, place)))
        before = at - 1
        while self._is(before, "fillers") or self._is(before, "open") or self._is(before + 1, "open"):
            before -= 1
        follows_name = self._is(before, "comma", "conjunctions") and not self._is(before - 1, "quantity")
        is_last = follows_name and (says_so or self._is(before - 1, "name", "other_names"))
        if not (later or is_double or is_last) or not items:
            return False
        quantity = self._pieces[items[0][0]].quantity
        is_slashed = any(self._reader.measures[name.measure].after_slash for name in names)
        if (
            len(items) == 1
            and quantity
            and quantity.after_slash
            and later + len(names) <= 2
            and not is_slashed
        ):
            beside_name = self._is(at + 2, "name") if later else self._is(before - 1, "name")
            if not (is_double or beside_name or says_so or "/" in map(self._written, (at - 1, at + 1))):
                return False
            for position, name in enumerate(names, 2 - later - len(names)):
                half = quantity._replace(numbers=quantity.after_slash) if position else quantity
                self._take(name, at, place, self._reader.values(name.measure, half))
            return True
        needed = later + (len(names) if is_double else 1)
        if len(items) < max(needed, 2) or (later and not says_so and len(items) > needed + 2):
            return False
        if is_double:
            items = items[:needed]
            fits = [
                all(self._values(name, item[0], True) for name, item in zip(names, order, strict=False))
                for order in (items, items[::-1])
            ]
            if fits == [False, True]:  # "H&H 41 and 14"
                items.reverse()
        for position, name in enumerate(names):
            item = items[len(items) - needed + (position if is_double else 0)]
            stated = (
                self._pieces[item[-1]].quantity if len(item) > 1 else self._pieces[items[-1][-1]].quantity
            )
            for own in item:
                written, values = self._pieces[own].quantity, None
                if written and stated and not written.unit:
                    shared = written._replace(unit=stated.unit, power=written.power or stated.power)
                    values = self._reader.values(name.measure, shared) if not written.after_slash else None
                self._take(name, at, own, values or None)
        return True

    def _list_items(self, at: int) -> tuple[list[list[int]], int]:
        """The places of the numbers in each item of a list of numbers, and the place after it."""
        items: list[list[int]] = []
        while self._is(at, "quantity") or (self._at(at).quantity and items):
            items.append([at])
            at += 1
            if self._written(at) == "to" and self._is(at + 1, "quantity"):
                items[-1].append(at + 1)
                at += 2
            if self._is(at, "open"):
                at = next((own + 1 for own in range(at, at + 10) if self._is(own, "close")), at)
            following = at
            while self._is(following, "comma", "conjunctions", *_BOUNDS):
                following += 1
            if following == at or not self._at(following).quantity or len(items) > _LIST_REACH:
                break
            at = following
        return items, at
